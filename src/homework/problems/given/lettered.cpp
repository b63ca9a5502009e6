// A problem in letters is worked in numbers several times over. An answer is right if it agrees with them all.
#include <algorithm>
#include <cmath>

#include "formula/simplify.hpp"
#include "formula/spelling.hpp"
#include "homework/problems/given/steps.hpp"
#include "homework/sheet/address.hpp"
#include "homework/sheet/sentences.hpp"
#include "numeric/random.hpp"
#include "support/limits.hpp"

namespace bayeskit::homework {
namespace {

using algebra::Expr;

constexpr std::size_t trial_count = 5;

struct LetterRange {
  std::string name;
  std::optional<estimation::Interval> ends{};
};

std::vector<LetterRange> read_letters(const Letters& given, const Place& place) {
  std::vector<LetterRange> letters;
  if (const auto* ranged = std::get_if<ByName<estimation::RawData>>(&given)) {
    for (const auto& [name, ends] : *ranged) letters.push_back({name, read_range(ends, place[name])});
  } else {
    for (const std::string& name : std::get<std::vector<std::string>>(given)) letters.push_back({name});
  }
  limits::check(letters.size(), most_letters, {"letters", "字母"});
  if (letters.empty()) place.reject(std::vector<Label>(), {"at least one letter", "至少一个字母"});
  for (const LetterRange& letter : letters) {
    const std::string plain = formula::plain_text(letter.name).text;
    if (!formula::is_name(plain) || plain == "x") place.reject(letter.name, {"letters other than x", "x 以外的字母"});
  }
  return letters;
}

// A letter without a range is taken for a count if its name is a count's, and else for a probability. Where the problem
// refuses that, each letter is tried as either.
Quantity draw(const LetterRange& letter, bool is_guessing, Random& random) {
  const Quantity share = Quantity::ratio(3 + random.below(95), 101);
  const Quantity whole = 2 + random.below(8);
  if (!letter.ends) {
    const bool is_count = letter.name.size() == 1 && std::string_view("kmnKMN").contains(letter.name);
    return (is_guessing ? random.below(2) == 0 : is_count) ? whole : share;
  }
  const auto [lower, upper] = *letter.ends;
  if (std::isfinite(upper - lower))
    return Quantity::decimal(lower) + share * (Quantity::decimal(upper) - Quantity::decimal(lower));
  const Quantity size = is_guessing && random.below(2) == 0 ? share : whole;
  if (std::isfinite(lower)) return Quantity::decimal(lower) + size;
  return std::isfinite(upper) ? Quantity::decimal(upper) - size : size + share - 5;
}

struct Trials {
  Notation notation;
  std::vector<GivenWork> works;

  // What a step comes to in one trial, going on from the student's own earlier formulas where there are any.
  [[nodiscard]] double value_in(const GivenWork& work, const Calculation& calculation,
                                std::span<const std::string> wrong) const {
    std::vector<Quantity> inputs;
    for (const Index index : calculation.inputs) {
      const Step& input = work.sheet.steps[index];
      const bool is_own = index < wrong.size() && !wrong[index].empty();
      inputs.push_back(is_own ? Quantity::approximate(Formula(wrong[index], notation)(numbers_of(work)))
                       : !wrong.empty() && !input.calculation.inputs.empty()
                           ? Quantity::approximate(value_in(work, input.calculation, wrong))
                           : input.value);
    }
    return (calculation.rule ? calculation.rule(inputs) : calculation.constant).value();
  }

  static std::vector<double> numbers_of(const GivenWork& work) {
    std::vector<double> numbers;
    for (const auto& letter : work.symbols->letters.known) numbers.push_back(letter.value.value());
    return numbers;
  }

  static bool is_same(double own, double right) {
    return own == right || std::abs(own - right) <= (right == 0 ? 1e-12 : 1e-7 * std::abs(right));
  }

  [[nodiscard]] bool gives(const Expr& formula, Index index) const {
    return std::ranges::all_of(works, [&](const GivenWork& work) {
      return is_same(evaluate(formula, work.symbols->letters), work.sheet.steps[index].value.value());
    });
  }

  [[nodiscard]] Mark judge_side(const Formula& formula, Index index, std::span<const std::string> wrong) const {
    const auto refuter = [&](const auto& right_in) {
      return std::ranges::find_if(works, [&](const GivenWork& work) {
        return !is_same(formula(numbers_of(work)), right_in(work, work.sheet.steps[index]));
      });
    };
    const auto counter = refuter([](const GivenWork&, const Step& step) { return step.value.value(); });
    if (counter == works.end()) return {Verdict::correct};
    const Step& first = works[0].sheet.steps[index];
    const auto carried = [&](const GivenWork& work, const Step& step) {
      return value_in(work, step.calculation, wrong);
    };
    if (!first.calculation.inputs.empty() && refuter(carried) == works.end()) return {Verdict::carried};
    Mark mark;
    for (std::size_t s = 0; s < first.slips.size() && mark.causes.empty(); ++s) {
      const auto slipped = [&](const GivenWork& work, const Step& step) {
        return s < step.slips.size() ? value_in(work, step.slips[s].calculation, {}) : NAN;
      };
      if (refuter(slipped) == works.end()) mark.causes = {first.slips[s].cause};
    }
    Text numbers;
    for (const auto& [letter, value] : counter->symbols->letters.known) {
      const std::string item = letter.name() + " = " + format_number(value.value(), 4);
      add_item(numbers, {item, item});
    }
    mark.remark = say({"For {numbers}, it gives {own}, but the answer is {right}.",
                       "取 {numbers} 时，它的值为 {own}，而答案应为 {right}。"},
                      {{"numbers", numbers},
                       {"own", format_number(formula(numbers_of(*counter)), 4)},
                       {"right", format_number(counter->sheet.steps[index].value.value(), 4)}});
    return mark;
  }

  [[nodiscard]] Mark judge(const std::string& typed, Index index, std::span<const std::string> wrong) const {
    std::vector<Mark> marks;
    if (works[0].sheet.steps[index].judge) {
      for (const GivenWork& work : works) marks.push_back(work.sheet.steps[index].judge(typed, {}));
    } else {
      for (const Formula& side : Formula::sides(typed, notation)) marks.push_back(judge_side(side, index, wrong));
    }
    return std::ranges::max(marks, {}, &Mark::verdict);
  }
};

// Trials that have other steps than the first, as when a boundary vanishes, are passed over.
Trials make_trials(const GivenProblem& problem, const Detail& detail) {
  constexpr int most_attempts = 60;
  const std::vector<LetterRange> letters = read_letters(*problem.letters, problem.place["letters"]);
  Trials trials{{.answer = true}, {}};
  for (const LetterRange& letter : letters) trials.notation.variables.push_back(letter.name);
  Random random(1);
  std::optional<Error> refusal;
  for (int attempt = 0; attempt < most_attempts && trials.works.size() < trial_count; ++attempt) {
    std::vector<Quantity> drawn;
    algebra::Values values;
    for (const LetterRange& letter : letters) {
      Quantity number = draw(letter, attempt >= 12, random);
      for (int tries = 0; tries < 9 && std::ranges::contains(drawn, number); ++tries)
        number = draw(letter, attempt >= 12, random);
      drawn.push_back(number);
      values.known.push_back({algebra::symbol(letter.name), number});
    }
    try {
      Detail wanted = detail;
      wanted.prose = detail.prose && trials.works.empty();  // only the first is shown
      GivenWork work = work_in_numbers(problem, values, wanted);
      const auto kinds = &Step::kind;
      if (trials.works.empty() || std::ranges::equal(work.sheet.steps, trials.works[0].sheet.steps, {}, kinds, kinds))
        trials.works.push_back(std::move(work));
    } catch (const Error& error) {
      if (!refusal) refusal = error;
    }
  }
  if (trials.works.empty()) throw Error(refusal->note());
  if (trials.works.size() < 3) {
    problem.place["letters"].reject(trials.notation.variables,
                                    {"given ranges within which the problem keeps its form, as in { p: [0, 1] }",
                                     "使题目形式不变的取值范围，如 { p: [0, 1] }"});
  }
  return trials;
}

// The formulas that a step might be, for the trials to choose among.
class Candidates {
 public:
  Candidates(const GivenProblem& problem, const GivenWork& work)
      : problem_(problem), work_(work), symbols_(*work.symbols) {}

  std::vector<std::optional<Expr>> known;  // of the steps so far

  [[nodiscard]] algebra::Exprs of(Index index) const {
    const Step& step = work_.sheet.steps[index];
    algebra::Exprs all;
    if (work_.formulas.contains(index)) all.push_back(work_.formulas.at(index));
    if (index < symbols_.priors.size()) all.push_back(symbols_.priors[index]);
    if (!step.column.empty()) all.append_range(of_factor(step));
    algebra::Exprs inputs;
    for (const Index input : step.calculation.inputs) {
      if (known[input]) inputs.push_back(*known[input]);
    }
    if (!inputs.empty() && inputs.size() == step.calculation.inputs.size()) {
      all.insert(all.end(), {apply(algebra::Kind::multiply, inputs), apply(algebra::Kind::add, inputs),
                             inputs[0] / inputs.back(), expand_logs(log(inputs[0]))});
      for (const algebra::Exprs& costs : symbols_.costs) {
        Expr risk;
        for (std::size_t c = 0; c < std::min(costs.size(), inputs.size()); ++c) risk = risk + costs[c] * inputs[c];
        all.push_back(risk);
      }
    }
    all.emplace_back(step.value);
    return all;
  }

 private:
  // A figure of the class's own, what those leave over, or its density at the query.
  [[nodiscard]] algebra::Exprs of_factor(const Step& step) const {
    const WrittenDistribution& given = problem_.distribution(step.column, step.label);
    algebra::Exprs all;
    if (given.is_density()) {
      if (step.level.kind != Label::Kind::number) return all;
      const Expr x = symbols_.read(problem_.asked(step.column), Quantity::decimal(step.level.number));
      std::size_t column = 0;
      while (problem_.likelihoods[column].name != step.column) ++column;
      for (const ModelSymbols::Pieces& pieces : symbols_.densities.at(column)) {
        for (const auto& piece : pieces) all.push_back(substitute(piece.density, algebra::observation(), x));
      }
      return all;
    }
    const auto add = [&](const Label& figure) {
      all.push_back(symbols_.read(figure, Quantity::decimal(figure.number)));
    };
    if (given.constant) add(*given.constant);
    for (const auto& figure : given.figures) add(figure.value);
    all.push_back(1 - apply(algebra::Kind::add, all));
    return all;
  }

  const GivenProblem& problem_;
  const GivenWork& work_;
  const ModelSymbols& symbols_;
};

}  // namespace

Worksheet work_in_letters(const GivenProblem& problem, const Detail& detail) {
  const auto trials = std::make_shared<const Trials>(make_trials(problem, detail));
  const GivenWork& first = trials->works[0];
  Worksheet sheet{.steps = first.sheet.steps, .notes = first.sheet.notes, .doubts = first.sheet.doubts};
  Candidates candidates(problem, first);
  for (Index index = 0; index < sheet.steps.size(); ++index) {
    Step& step = sheet.steps[index];
    std::optional<Expr>& formula = candidates.known.emplace_back();
    for (const Expr& candidate : detail.prose ? candidates.of(index) : algebra::Exprs()) {
      if (!formula && trials->gives(candidate, index)) formula = simplify(candidate);
    }
    step.slips.clear();
    step.routes.clear();
    step.role = Role::none;
    step.working = {};
    if (step.is_choice()) {
      // A choice that turns on the letters has no one answer.
      const auto differs = [&](const GivenWork& work) { return work.sheet.steps[index].value != step.value; };
      if (std::ranges::any_of(trials->works, differs)) step.kind = nullptr;
      step.calculation = {};
    }
    if (step.kind == nullptr || step.is_choice()) continue;
    if (formula && !step.judge) step.formula = print(*formula);
    if (detail.prose && step.formula.text.empty()) step.is_listed = false;
    if (const Label asked = problem.asked(step.column);
        asked.kind == Label::Kind::string && step.level.kind == Label::Kind::number) {
      step.title = math("p(# = # | #)", {word(step.column), word(asked.string), word(step.label.spelled())});
    }
    if (!step.judge)
      step.notation =
          say({"A formula in {letters}.", "用 {letters} 写出的公式。"}, {{"letters", trials->notation.variables}});
    step.judge = [trials, index](const std::string& typed, auto wrong) { return trials->judge(typed, index, wrong); };
  }
  if (detail.prose) describe_given(sheet, problem, first.asks_for_errors);
  return sheet;
}

}  // namespace bayeskit::homework
