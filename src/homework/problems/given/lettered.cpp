// A problem in letters is worked in numbers several times over. An answer is right if it agrees with them all.
#include <algorithm>
#include <cmath>

#include "formula/simplify.hpp"
#include "formula/spelling.hpp"
#include "homework/problems/given/steps.hpp"
#include "homework/problems/given/typed_density.hpp"
#include "homework/problems/kinds.hpp"
#include "homework/sheet/address.hpp"
#include "homework/sheet/sentences.hpp"
#include "numeric/random.hpp"
#include "support/limits.hpp"

namespace bayeskit::homework {
namespace {

using algebra::Expr;

constexpr std::size_t trial_count = 5;
constexpr std::size_t most_letters = 8;

struct LetterRange {
  std::string name;
  std::optional<std::array<double, 2>> ends{};
};

std::vector<LetterRange> read_letters(const Input& given) {
  std::vector<LetterRange> letters;
  limits::check(given.value().size(), most_letters, {"letters", "字母"});
  const std::vector<std::string> names =
      given.value().is_object() ? std::vector(given.keys().begin(), given.keys().end()) : given.strings();
  if (names.empty()) given.reject({"at least one letter", "至少一个字母"});
  for (std::size_t i = 0; i < names.size(); ++i) {
    LetterRange& letter = letters.emplace_back(names[i]);
    const std::string plain = formula::plain_text(letter.name).text;
    if (!formula::is_name(plain) || plain == "x") given.reject({"letters other than x", "x 以外的字母"});
    if (!given.value().is_object()) continue;
    const std::vector<Input> ends = given.field(i).items();
    const auto end = [&](std::size_t side, double open) { return ends[side] ? Formula::read(ends[side])({}) : open; };
    if (ends.size() == 2) letter.ends = {end(0, -HUGE_VAL), end(1, HUGE_VAL)};
    if (!letter.ends || !((*letter.ends)[0] < (*letter.ends)[1]))
      given.field(i).reject({"two ends, the lower first", "由小到大的两个端点"});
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

struct Substitution {
  Notation notation;
  std::vector<Quantity> numbers;

  [[nodiscard]] Value in(const Input& given) const {
    const Value& value = given.value();
    if (is_typed_density(value)) {
      Value constants = Value::object().assign(value.get("constants"));
      for (std::size_t i = 0; i < numbers.size(); ++i) constants.set(notation.variables[i], numbers[i].text());
      return Value(value).set("constants", constants);
    }
    if (value.is_string()) {
      const Quantity number = Formula::read(given, notation).exact(numbers);
      return number.is_exact() && !number.is_integer() ? Value(number.text()) : Value(number.value());
    }
    Value changed = value;
    for (std::size_t i = 0; value.is_object() && i < value.size(); ++i) {
      if (value.keys()[i] != "family") changed.set(value.keys()[i], in(given.field(i)));
    }
    return changed;
  }

  [[nodiscard]] Value problem(const Input& stated) const {
    Value result = without(stated.value(), {"letters"});
    for (const char* key : {"priors", "likelihoods", "loss"}) {
      if (stated[key]) result.set(key, in(stated[key]));
    }
    // Only the point at which a density is taken can be a letter.
    Value query = stated["query"].value();
    for (const std::string& column : stated["query"].keys()) {
      const Value by_class = stated["likelihoods"].value().get(column);
      const Value law = by_class.size() > 0 && by_class.is_object() ? by_class.at(0) : Value();
      if (is_typed_density(law) || law.get("family").is_string()) query.set(column, in(stated["query"][column]));
    }
    return stated["query"] ? result.set("query", query) : result;
  }
};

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
Trials make_trials(const Input& problem, const Detail& detail) {
  constexpr int most_attempts = 60;
  const std::vector<LetterRange> letters = read_letters(problem["letters"]);
  Trials trials{{.answer = true}, {}};
  for (const LetterRange& letter : letters) trials.notation.variables.push_back(letter.name);
  Random random(1);
  std::optional<Error> refusal;
  for (int attempt = 0; attempt < most_attempts && trials.works.size() < trial_count; ++attempt) {
    Substitution substitution{{trials.notation.variables}, {}};
    algebra::Values values;
    for (const LetterRange& letter : letters) {
      Quantity number = draw(letter, attempt >= 12, random);
      for (int tries = 0; tries < 9 && std::ranges::contains(substitution.numbers, number); ++tries)
        number = draw(letter, attempt >= 12, random);
      substitution.numbers.push_back(number);
      values.known.push_back({algebra::symbol(letter.name), number});
    }
    const Input numbers(substitution.problem(problem), problem.path());
    try {
      Detail wanted = detail;
      wanted.prose = detail.prose && trials.works.empty();  // only the first is shown
      GivenWork work = work_in_numbers(numbers, problem, values, wanted);
      const auto kinds = &Step::kind;
      if (trials.works.empty() || std::ranges::equal(work.sheet.steps, trials.works[0].sheet.steps, {}, kinds, kinds))
        trials.works.push_back(std::move(work));
    } catch (const Error& error) {
      if (!refusal) refusal = error;
    }
  }
  if (trials.works.empty()) throw Error(refusal->note());
  if (trials.works.size() < 3) {
    problem["letters"].reject({"given ranges within which the problem keeps its form, as in { p: [0, 1] }",
                               "使题目形式不变的取值范围，如 { p: [0, 1] }"});
  }
  return trials;
}

// The formulas that a step might be, for the trials to choose among.
class Candidates {
 public:
  Candidates(const Input& problem, const GivenWork& work) : problem_(problem), work_(work), symbols_(*work.symbols) {}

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
    const Input by_class = problem_["likelihoods"][step.column];
    const Input given = by_class[step.label.spelled()];
    const auto columns = problem_["likelihoods"].keys();
    const auto column = static_cast<std::size_t>(std::ranges::find(columns, step.column) - columns.begin());
    algebra::Exprs all;
    if (is_typed_density(given.value()) || given.value().get("family").is_string()) {
      if (step.level.kind != Label::Kind::number) return all;
      const Expr x = symbols_.read(problem_["query"][step.column], Quantity::decimal(step.level.number));
      for (const ModelSymbols::Pieces& pieces : symbols_.densities.at(column)) {
        for (const auto& piece : pieces) all.push_back(substitute(piece.density, algebra::observation(), x));
      }
      return all;
    }
    const auto figure = [&](const Input& field) {
      return symbols_.read(field, Quantity::decimal(field.value().number()));
    };
    if (!given.value().is_object()) all.push_back(figure(given));
    for (std::size_t i = 0; given.value().is_object() && i < given.keys().size(); ++i)
      all.push_back(figure(given.field(i)));
    all.push_back(1 - apply(algebra::Kind::add, all));
    return all;
  }

  const Input& problem_;
  const GivenWork& work_;
  const ModelSymbols& symbols_;
};

}  // namespace

Worksheet work_in_letters(const Input& problem, const Detail& detail) {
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
    if (!step.column.empty() && problem["query"][step.column].value().is_string() &&
        step.level.kind == Label::Kind::number) {
      step.title = math("p(# = # | #)",
                        {word(step.column), word(problem["query"][step.column].string()), word(step.label.spelled())});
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
