#include <algorithm>
#include <cmath>

#include "evaluation/decisions/line.hpp"
#include "formula/simplify.hpp"
#include "formula/spelling.hpp"
#include "homework/problems/given/steps.hpp"
#include "homework/sheet/causes.hpp"
#include "numeric/random.hpp"

namespace bayeskit::homework {
namespace {

using algebra::Expr;
using Numbers = std::vector<double>;

constexpr StepKind boundary_step{
    "boundary",
    {"Decision boundary", "决策边界"},
    {"On the boundary, prior × product of densities is the same for both classes. Under a loss, compare the risks.",
     "在边界上，两个类别的先验与各密度之积相等。有损失函数时，应比较风险。"}};
constexpr std::size_t most_columns = 6;

// Three points in a row, the middle one on the boundary.
using Crossing = std::array<Numbers, 3>;

// Where seeded segments between the two decisions meet the boundary.
std::vector<Crossing> find_crossings(const decisions::Rule& rule, const std::vector<decisions::Line>& lines) {
  std::vector<Integral> laws;
  for (const decisions::Line& line : lines)
    laws.insert(laws.end(), {line.integrate(0, -HUGE_VAL, HUGE_VAL), line.integrate(1, -HUGE_VAL, HUGE_VAL)});
  const auto decide = [&](const Numbers& at) {
    Numbers logs(2);
    for (std::size_t j = 0; j < lines.size(); ++j)
      std::ranges::transform(logs, lines[j].log_scores(at[j]), logs.begin(), std::plus());
    return rule.choose(logs).decision;
  };
  Random random(1);
  std::vector<Crossing> crossings;
  for (int attempt = 0; attempt < 60 && crossings.size() < 8; ++attempt) {
    // Later attempts reach into the tails, for a class that is seldom chosen.
    const auto share = [&] { return 1 / (1 + std::exp((2 * random.uniform() - 1) * (3 + attempt / 3.0))); };
    std::array<Numbers, 2> ends;
    for (std::size_t k = 0; k < laws.size(); ++k) ends[k % 2].push_back(laws[k].quantile(share()));
    const auto along = [&](double part) {
      Numbers at = ends[0];
      for (std::size_t j = 0; j < at.size(); ++j) at[j] += part * (ends[1][j] - ends[0][j]);
      return at;
    };
    const int first = decide(ends[0]);
    if (first + decide(ends[1]) != 1) continue;
    std::array<double, 2> parts{0, 1};
    for (int halving = 0; halving < 45; ++halving) {
      const double middle = (parts[0] + parts[1]) / 2;
      parts[decide(along(middle)) == first ? 0 : 1] = middle;
    }
    const Crossing crossing{along(parts[0] - 0.02), along(parts[0]), along(parts[0] + 0.02)};
    if (decide(crossing[0]) + decide(crossing[2]) == 1) crossings.push_back(crossing);
  }
  return crossings;
}

// A column goes by its own name if a formula can hold that, and always by x_1, x_2, … and for two by x and y.
struct Axes {
  Notation notation;
  Numbers letters;
  std::vector<std::size_t> columns;  // of the variables after the letters
  algebra::Exprs shown;

  Axes(const decisions::Question& question, const ModelSymbols& symbols) : notation{names_of(symbols.letters)} {
    for (const auto& letter : symbols.letters.known) letters.push_back(letter.value.value());
    const auto declare = [&](const std::string& name, std::size_t column) {
      const auto is_same = [&](const std::string& other) { return algebra::symbol(other) == algebra::symbol(name); };
      if (!formula::is_name(formula::plain_text(name).text) || std::ranges::any_of(notation.variables, is_same)) return;
      notation.variables.push_back(name);
      columns.push_back(column);
    };
    const std::size_t count = question.features.size();
    for (std::size_t j = 0; j < count; ++j) {
      const std::string& name = question.features[j].name();
      if (std::ranges::all_of(name,
                              [](char each) { return std::isalnum(static_cast<unsigned char>(each)) || each == '_'; }))
        declare(name, j);
    }
    for (std::size_t j = 0; j < count; ++j) declare("x_" + std::to_string(j + 1), j);
    for (std::size_t j = 0; j < count && count == 2; ++j) declare(j == 0 ? "x" : "y", j);
    for (std::size_t j = 0; j < count; ++j) {
      const auto first = static_cast<std::size_t>(std::ranges::find(columns, j) - columns.begin());
      if (first < columns.size()) shown.push_back(algebra::symbol(notation.variables[letters.size() + first]));
    }
  }

  [[nodiscard]] Numbers variables(const Numbers& at) const {
    Numbers all = letters;
    for (const std::size_t column : columns) all.push_back(at[column]);
    return all;
  }
};

// Whether the two sides of an equation change places at every crossing. A lone side is set against 0.
bool passes_through(const std::string& typed, const Axes& axes, const std::vector<Crossing>& crossings) {
  const std::string line = formula::plain_text(typed).text;
  const std::size_t sign = line.rfind('=');
  const std::string before = line.substr(0, sign);
  const Formula left(before.substr(before.rfind('=') + 1), axes.notation);
  const Formula right(sign == std::string::npos ? "0" : line.substr(sign + 1), axes.notation);
  const auto gap = [&](const Numbers& at) { return left(axes.variables(at)) - right(axes.variables(at)); };
  const double tolerance = line.contains('.') ? 0.1 : 1e-5;  // decimals may be rounded
  return crossings.size() >= 4 && std::ranges::all_of(crossings, [&](const Crossing& each) {
           return gap(each[0]) * gap(each[2]) < 0 &&
                  std::abs(gap(each[1])) <= tolerance * std::abs(gap(each[2]) - gap(each[0]));
         });
}

// The logarithm of the ratio of the two sides, scaled so that its first term has no number.
Expr discriminant(const ModelSymbols& symbols, const std::array<ModelSymbols::Side, 2>& sides, const Axes& axes) {
  Expr total;
  for (const auto& [label, weight] : sides) {
    Expr logarithm = expand_logs(log(weight));
    for (std::size_t j = 0; j < symbols.densities.size(); ++j) {
      const Expr own = expand_logs(log(symbols.densities[j][label][0].density));
      logarithm = logarithm + substitute(own, algebra::observation(), axes.shown[j]);
    }
    total = label == sides[0].label ? total + logarithm : total - logarithm;
  }
  const auto [constant, rest] = part_terms(expand(total), axes.shown);
  const Quantity scale = rest == 0 ? 1 : coefficient_of(terms_of(rest)[0]);
  return collect(expand(rest / scale), axes.shown) + simplify(expand(constant / scale));
}

}  // namespace

bool add_joint_boundary(Worksheet& sheet, const decisions::Question& question, const ModelSymbols& symbols,
                        const Detail& detail) {
  const auto& [rule, features] = question;
  if (rule.answers().size() != 2 || features.size() < 2 || features.size() > most_columns) return false;
  std::vector<decisions::Line> lines;
  for (std::size_t j = 0; j < features.size(); ++j) {
    const std::vector<ModelSymbols::Pieces>& laws = symbols.densities[j];
    if (laws.empty() || features[j].curves()[0].curve->density->is_discrete ||
        features[j].curves()[1].curve->density->is_discrete)
      return false;
    // Where a density starts or stops, the boundary is more than one equation.
    if (laws[0].size() > 1 || laws[1].size() > 1 || laws[0][0].lower != laws[1][0].lower ||
        laws[0][0].upper != laws[1][0].upper)
      return false;
    lines.emplace_back(features[j]);
  }
  const Axes axes(question, symbols);
  const auto sides = symbols.balance(0, 1);
  const std::vector<Crossing> crossings = find_crossings(rule, lines);
  if (!sides || axes.shown.size() < features.size()) return false;
  const Math equation = print(discriminant(symbols, *sides, axes)) + Math{" = 0", " = 0"};
  if (crossings.size() < 4 || !passes_through(equation.text, axes, crossings)) return false;

  const decisions::Rule even = rule.with_even_priors();
  const auto unweighted =
      detail.slips && even.priors != rule.priors ? find_crossings(even, lines) : std::vector<Crossing>();
  const auto judge = [=](const std::string& typed, auto /*wrong*/) -> Mark {
    if (passes_through(typed, axes, crossings)) return {Verdict::correct};
    if (passes_through(typed, axes, unweighted)) return {Verdict::wrong, {&causes::no_prior}};
    return {.remark =
                say({"The two classes do not tie everywhere on that curve.", "在该曲线上，两个类别并非处处打平。"})};
  };
  std::vector<std::string> names;
  for (const Expr& each : axes.shown) names.push_back(each.name());
  sheet.add({.kind = &boundary_step,
             .judge = judge,
             .title = math("g(x)"),
             .formula = equation,
             .notation = say({"An equation in {names}.", "关于 {names} 的方程。"}, {{"names", names}}),
             .method = say({"Take logarithms, so that each column gives one term, and cancel what the classes share.",
                            "两边取对数，使每一列各成一项，再消去两个类别相同的部分。"})});
  return true;
}

}  // namespace bayeskit::homework
