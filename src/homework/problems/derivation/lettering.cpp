#include "homework/problems/derivation/lettering.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "formula/print.hpp"
#include "formula/spelling.hpp"
#include "homework/problems/kinds.hpp"
#include "support/untyped.hpp"

namespace bayeskit::homework {
namespace {

using algebra::Expr;

constexpr std::size_t most_letters = 8;

bool may_hold_letters(const std::string& key) {
  return key == "prior" || key == "trials" || key == "constants" || key.starts_with("known");
}

// That of a field or an item, as the families' letters name their options.
std::string path_to(const Value& whole, std::size_t index, const std::string& path) {
  if (whole.is_list()) return path + '[' + std::to_string(index) + ']';
  return (path.empty() ? "" : path + '.') + whole.keys()[index];
}

estimation::Interval read_range(const estimation::RawData& ends, const Place& place) {
  const auto end = [&](std::size_t side, double open) {
    if (ends[side].is_missing() || (ends[side].kind == Label::Kind::number && std::isinf(ends[side].number)))
      return open;
    return Formula::read({ends[side], place[side].path}).constant().value();
  };
  const estimation::Interval range =
      ends.size() == 2 ? estimation::Interval{end(0, -HUGE_VAL), end(1, HUGE_VAL)} : estimation::Interval{};
  if (!(range.lower < range.upper)) {
    place.reject(std::vector<Label>(ends), {"two ends, the lower first, with null for an open one",
                                            "由小到大的两个端点（没有端点的一侧写 null）"});
  }
  return range;
}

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

// Rewrites each formula among these options, where a piece keeps its own under `is`.
Value respelled(const Value& option, const Place& place, const Notation& notation, const std::string& variable) {
  if (option.is_list()) {
    Value pieces = Value::list();
    for (std::size_t i = 0; i < option.size(); ++i) {
      Value piece = option.at(i);
      if (piece.is_object()) piece.set("is", respelled(piece.get("is"), place[i]["is"], notation, variable));
      pieces.push(piece);
    }
    return pieces;
  }
  if (!option.is_string()) return option;
  Expr tree = algebra::tree_of(Formula::read({option, place.path}, notation));
  for (const std::string& name : formula::in_both_cases(variable)) {
    if (std::ranges::count(notation.variables, name) == 1)
      tree = substitute(tree, algebra::symbol(name), algebra::observation());
  }
  return print(tree).text;
}

}  // namespace

Value options_in_x(const FormulaProblem& problem, std::vector<std::string> letters) {
  Value options = without(problem.options, {"language"});
  const std::string variable = formula::plain_text(problem.variable).text;
  if (variable == "x") return options;
  const Value own = options;
  for (const Value& named : {own.get("parameters"), own.get("constants")}) letters.append_range(named.keys());
  for (const Value& name : {own.get("parameter"), own.get("normalise")}) {
    if (name.is_string()) letters.push_back(name.string());
  }
  for (std::string& letter : letters) letter = base_of(algebra::symbol(letter)).name();
  if (!formula::is_letter(variable) || variable == "n" || variable == "e" || std::ranges::contains(letters, variable)) {
    problem.place["variable"].reject(problem.variable, {"one letter that has no other meaning, such as y or Z",
                                                        "一个没有其他含义的字母，如 y 或 Z"});
  }
  letters.append_range(formula::in_both_cases(variable));
  if (!std::ranges::contains(letters, "x")) letters.emplace_back("x");
  for (const char* key : {"density", "cdf"}) {
    if (!own.get(key).is_null())
      options.set(key, respelled(own.get(key), problem.place["options"][key], {letters}, variable));
  }
  return options;
}

Lettering::Lettering(const LettersProblem& problem)
    : place_(problem.place["options"]), may_use_n_(problem.n && problem.n->value == 1), variable_(problem.variable) {
  const Place place = problem.place["letters"];
  const bool is_custom = problem.options.get("family") == "custom";
  if (const auto* ranged = std::get_if<ByName<estimation::RawData>>(&problem.letters)) {
    for (const auto& [name, ends] : *ranged) declare(name, place[name]).range = read_range(ends, place[name]);
  } else {
    const auto& names = std::get<std::vector<std::string>>(problem.letters);
    for (std::size_t i = 0; i < names.size(); ++i) declare(names[i], place[i]);
  }
  std::vector<std::string> constants;
  for (Letter& letter : letters_) {
    letter.is_constant = is_custom;
    constants.push_back(letter.name);
  }
  options_ = without(options_in_x(problem, constants), {"success"});
  for (const std::string& key : options_.keys()) {
    if (may_hold_letters(key)) find_letters(options_.get(key), key);
  }
  for (const std::string& name : constants) {
    const auto holds_it = [&](const auto& written) { return written.value.has(algebra::symbol(name)); };
    if (!is_custom && std::ranges::none_of(written_, holds_it)) {
      place.reject(name, {"letters that the options use", "选项中用到的字母"});
    }
  }
}

Lettering::Letter& Lettering::declare(const std::string& name, const Place& place) {
  const std::string plain = formula::plain_text(name).text;
  const bool is_name = formula::is_name(plain) && !plain.contains('%') && (plain != "n" || may_use_n_) &&
                       plain != "x" && plain != variable_;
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

void Lettering::find_letters(const Value& option, const std::string& path) {
  if (path.ends_with(".family") || path.ends_with(".density")) return;
  if (option.is_object() || option.is_list()) {
    for (std::size_t i = 0; i < option.size(); ++i) find_letters(option.at(i), path_to(option, i, path));
    return;
  }
  std::string_view text = option.string();
  if (!option.is_string() || Quantity::parse(text.substr(0, text.find('%')))) return;
  const bool is_squared = text.ends_with("^2") || text.ends_with("²");  // each is two bytes
  if (is_squared) text.remove_suffix(2);
  Letter& letter = declare(std::string(text), place_.path + '.' + path);
  constexpr std::array locations{"knownMean", "knownLogMean", "knownMin", "knownMax", "prior.mean"};
  letter.is_location = letter.is_location || std::ranges::contains(locations, path);
  written_.push_back({path, pow(algebra::symbol(letter.name), is_squared ? 2 : 1)});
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

Value Lettering::filled(const Value& option, const std::string& path, const algebra::Values& numbers) const {
  if (!option.is_object() && !option.is_list()) {
    const auto written = written_for(path);
    return written ? evaluate(*written, numbers) : option;
  }
  Value result = option.is_list() ? Value::list() : Value::object();
  for (std::size_t i = 0; i < option.size(); ++i) {
    const Value item = filled(option.at(i), path_to(option, i, path), numbers);
    option.is_list() ? result.push(item) : result.append(option.keys()[i], item);
  }
  return result;
}

estimation::EstimateOptions Lettering::options_with(const algebra::Values& numbers) const {
  Value options = options_;
  for (const std::string& key : options_.keys()) {
    if (may_hold_letters(key)) options.set(key, filled(options_.get(key), key, numbers));
  }
  for (std::size_t i = 0; i < letters_.size(); ++i) {
    if (!letters_[i].is_constant) continue;
    options.set("constants",
                Value::object().assign(options.get("constants")).set(letters_[i].name, numbers.known[i].value.value()));
  }
  return typed<estimation::EstimateOptions>({options, place_.path});
}

}  // namespace bayeskit::homework
