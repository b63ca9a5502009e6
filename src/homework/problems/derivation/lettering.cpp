#include "homework/problems/derivation/lettering.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "formula/print.hpp"
#include "formula/spelling.hpp"

namespace bayeskit::homework {
namespace {

using algebra::Expr;

// `whole` is from 2 to 9. Within two ends it gives a share that is neither a half nor the complement of another's.
Quantity number_within(const estimation::Interval& range, int whole, bool is_negated) {
  if (std::isfinite(range.upper - range.lower)) {
    const Quantity lower = Quantity::decimal(range.lower);
    return lower + (Quantity::decimal(range.upper) - lower) * Quantity::ratio(10 * whole - 7, 100);
  }
  if (std::isfinite(range.lower)) return Quantity::decimal(range.lower) + whole;
  if (std::isfinite(range.upper)) return Quantity::decimal(range.upper) - whole;
  return is_negated ? -whole : whole;
}

void respell(Label& formula, const Place& place, const Notation& notation, const std::string& variable) {
  if (formula.kind != Label::Kind::string) return;
  Expr tree = algebra::tree_of(Formula::read({formula, place.path}, notation));
  for (const std::string& name : formula::in_both_cases(variable)) {
    if (std::ranges::count(notation.variables, name) == 1)
      tree = substitute(tree, algebra::symbol(name), algebra::observation());
  }
  formula = print(tree).text;
}

void respell(estimation::PiecewiseFormula& formula, const Place& place, const Notation& notation,
             const std::string& variable) {
  auto* pieces = std::get_if<std::vector<estimation::PieceOption>>(&formula);
  if (pieces == nullptr) return respell(std::get<Label>(formula), place, notation, variable);
  for (std::size_t i = 0; i < pieces->size(); ++i) respell((*pieces)[i].is, place[i]["is"], notation, variable);
}

void add_names(std::vector<std::string>& letters, const estimation::CustomFamily& family) {
  for (std::size_t i = 0; family.parameters && i < family.parameters->size(); ++i)
    letters.push_back((*family.parameters)[i].name);
  for (const auto& constant : family.constants) letters.push_back(constant.name);
  if (family.parameter) letters.push_back(*family.parameter);
  if (family.normalise) letters.push_back(*family.normalise);
}

}  // namespace

estimation::EstimateOptions options_in_x(const FormulaProblem& problem, estimation::EstimateOptions options,
                                         std::vector<std::string> letters) {
  const std::string variable = formula::plain_text(problem.variable).text;
  if (variable == "x") return options;
  auto* own = std::get_if<estimation::CustomFamily>(&options.family);
  if (own != nullptr) add_names(letters, *own);
  for (std::string& letter : letters) letter = base_of(algebra::symbol(letter)).name();
  if (!formula::is_letter(variable) || variable == "n" || variable == "e" || std::ranges::contains(letters, variable)) {
    problem.place["variable"].reject(problem.variable, {"one letter that has no other meaning, such as y or Z",
                                                        "一个没有其他含义的字母，如 y 或 Z"});
  }
  if (own == nullptr) return options;
  letters.append_range(formula::in_both_cases(variable));
  if (!std::ranges::contains(letters, "x")) letters.emplace_back("x");
  if (own->density) respell(*own->density, problem.place["options"]["density"], {letters}, variable);
  if (own->cdf) respell(*own->cdf, problem.place["options"]["cdf"], {letters}, variable);
  return options;
}

Lettering::Lettering(const LettersProblem& problem)
    : problem_{.variable = problem.variable, .place = problem.place},
      options_(problem.options),
      may_use_n_(problem.n && problem.n->value == 1) {
  const Place place = problem.place["letters"];
  if (const auto* ranged = std::get_if<ByName<estimation::RawData>>(&problem.letters)) {
    for (const auto& [name, ends] : *ranged) declare(name, place[name]).range = read_range(ends, place[name]);
  } else {
    const auto& names = std::get<std::vector<std::string>>(problem.letters);
    for (std::size_t i = 0; i < names.size(); ++i) declare(names[i], place[i]);
  }
  declared_ = letters_.size();
  for (const auto& [option, text] : options_.texts) {
    if (!spells_number(text)) take_text(option, text);
  }
  const bool is_custom = std::holds_alternative<estimation::CustomFamily>(as_written().family);
  for (Letter& letter : std::span(letters_).first(declared_)) {
    letter.is_constant = is_custom;
    const auto holds_it = [&](const auto& written) { return written.value.has(algebra::symbol(letter.name)); };
    if (!is_custom && std::ranges::none_of(written_, holds_it))
      place.reject(letter.name, {"letters that the options use", "选项中用到的字母"});
  }
}

Lettering::Letter& Lettering::declare(const std::string& name, const Place& place) {
  const std::string plain = formula::plain_text(name).text;
  const bool is_name = formula::is_name(plain) && !plain.contains('%') && (plain != "n" || may_use_n_) &&
                       plain != "x" && plain != problem_.variable;
  const auto known =
      !is_name ? letters_.end() : std::ranges::find(letters_, algebra::symbol(name).name(), &Letter::name);
  if (known != letters_.end()) return *known;
  if (!is_name || letters_.size() == most_letters) {
    place.reject(name,
                 {"a number, or a letter or its square, such as a or σ^2: at most {most} letters, and neither n nor x",
                  "数、字母或字母的平方（如 a 或 σ^2）；至多 {most} 个字母，且不能是 n 或 x"},
                 {{"most", most_letters}});
  }
  return letters_.emplace_back(algebra::symbol(name).name());
}

void Lettering::take_text(const std::string& option, std::string_view text) {
  const bool is_squared = text.ends_with("^2") || text.ends_with("²");  // each is two bytes
  if (is_squared) text.remove_suffix(2);
  Letter& letter = declare(std::string(text), problem_.place["options"][option]);
  constexpr std::array locations{"knownMean", "knownLogMean", "knownMin", "knownMax", "prior.mean"};
  letter.is_location = letter.is_location || std::ranges::contains(locations, option);
  written_.push_back({option, pow(algebra::symbol(letter.name), is_squared ? 2 : 1)});
}

std::optional<Expr> Lettering::written_for(const std::string& option) const {
  const auto found = std::ranges::find(written_, option, &Keyed<Expr>::name);
  if (found != written_.end()) return found->value;
  for (const Letter& letter : letters_) {
    if (letter.is_constant && option == "constants." + letter.name) return algebra::symbol(letter.name);
  }
  return {};
}

algebra::Values Lettering::numbers_for(const TrialPlan& plan) const {
  // Whole numbers from 2 up, all different, suit every setting and tell the letters apart.
  std::array wholes{2, 3, 4, 5, 6, 7, 8, 9};
  Random random = plan.random();
  for (std::uint32_t i = 1; i < wholes.size(); ++i) std::swap(wholes.at(i), wholes.at(random.below(i + 1)));
  algebra::Values numbers;
  for (const Letter& letter : letters_) {
    const bool is_negated = plan.is_far && plan.size % 2 == 1 && (letter.is_location || letter.range);
    const Quantity number = number_within(letter.range.value_or(estimation::Interval{-HUGE_VAL, HUGE_VAL}),
                                          wholes.at(numbers.known.size()), is_negated);
    numbers.known.push_back({algebra::symbol(letter.name), number});
  }
  return numbers;
}

WrittenOptions Lettering::as_written() const {
  ByName<double> figures;
  for (const auto& each : written_) figures.push_back({each.name, 2});
  return {options_.with_numbers(figures), options_.texts};
}

estimation::EstimateOptions Lettering::options_with(const algebra::Values& numbers) const {
  ByName<double> figures;
  for (const auto& [option, letter] : written_) figures.push_back({option, evaluate(letter, numbers)});
  std::vector<std::string> names;
  for (const Letter& letter : std::span(letters_).first(declared_)) names.push_back(letter.name);
  estimation::EstimateOptions options = options_in_x(problem_, options_.with_numbers(figures), names);
  if (auto* own = std::get_if<estimation::CustomFamily>(&options.family)) {
    for (std::size_t i = 0; i < names.size(); ++i) set_constant(*own, names[i], numbers.known[i].value.value());
  }
  return options;
}

}  // namespace bayeskit::homework
