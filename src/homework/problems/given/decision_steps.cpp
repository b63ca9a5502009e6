#include <algorithm>
#include <cmath>

#include "evaluation/decisions/boundary.hpp"
#include "evaluation/decisions/error_rate.hpp"
#include "formula/calculus.hpp"
#include "formula/simplify.hpp"
#include "formula/solved.hpp"
#include "homework/problems/given/steps.hpp"
#include "homework/sheet/causes.hpp"

namespace bayeskit::homework {
namespace {

using algebra::Expr;
using decisions::Line;
using decisions::Region;
using decisions::Rule;

constexpr StepKind boundary_step{
    "boundary",
    {"Decision boundary", "决策边界"},
    {"The decision changes where prior × density is the same for two classes, or where a density starts or stops. Under a loss, compare the risks.",
     "两个类别的先验与密度之积相等之处，或某个密度开始、结束之处，决策会改变。有损失函数时，应比较风险。"}};
constexpr StepKind class_error_step{
    "classErrorRate",
    {"Error rate in a class", "类条件错误率"},
    {"Add up, or integrate, this class's probability over the values at which another class is decided.",
     "在被判为其他类别的那些取值上，对该类别的概率求和或积分。"}};
constexpr StepKind error_step{
    "errorRate",
    {"Error rate", "错误率"},
    {"Weight each class's error rate by its prior, and add.", "把各类别的错误率按先验加权求和。"}};
constexpr StepKind loss_step{
    "expectedLoss",
    {"Expected loss", "期望损失"},
    {"Multiply the probability of each pair of a decision and a true class by its cost, and add.",
     "把每种决策与真实类别组合的概率乘以相应的损失，再求和。"}};

constexpr StepKind threshold_step{
    "threshold",
    {"Threshold", "判决阈值"},
    {"Write each decision's risk in this class's posterior p, and find the p at which deciding on it becomes the cheapest.",
     "用该类别的后验概率 p 写出各决策的风险，再求 p 为多少时判为该类别的风险开始成为最小。"}};

void take(Step& step, const Solved& solved) {
  step.value = solved;
  step.closed_form = solved.closed_form;
}

struct Crossing {
  std::string equation;  // empty where a density starts or stops
  std::optional<Expr> root;
};

// The formula of the point at which one region gives way to the next.
Crossing cross(const ModelSymbols& symbols, const Region& below, const Region& above) {
  const double at = above.from.value();
  const auto is_there = [&](const Expr& point) { return algebra::is_close(evaluate(point, symbols.letters), at); };
  for (const ModelSymbols::Pieces& pieces : symbols.densities[0]) {
    for (const auto& piece : pieces) {
      if (is_there(piece.lower) || is_there(piece.upper))
        return {"", is_there(piece.lower) ? piece.lower : piece.upper};
    }
  }
  const auto sides =
      symbols.balance(static_cast<std::size_t>(below.decision), static_cast<std::size_t>(above.decision));
  if (!sides || symbols.densities[0].empty()) return {};
  const auto side = [&](std::size_t i) {
    return (*sides)[i].weight * symbols.formula_near(symbols.densities[0][(*sides)[i].label], at);
  };
  Crossing crossing{print(side(0)).text + " = " + print(side(1)).text, {}};
  try {
    for (const Expr& zero : {expand(expand_logs(log(side(0))) - expand_logs(log(side(1)))), side(0) - side(1)}) {
      for (const Expr& root : solve(zero, algebra::observation()).roots) {
        if (!crossing.root && is_there(root)) crossing.root = simplify(root);
      }
    }
  } catch (const Error&) {
    return crossing;  // the algebra grew too large, so the boundary stays a decimal
  }
  return crossing;
}

// Gives each region's start as a formula, or else as its number.
algebra::Exprs add_boundaries(GivenWork& work, const Rule& rule, const Line& line, const std::vector<Region>& regions,
                              const Detail& detail) {
  const std::vector<std::size_t> starts = boundaries_of(regions, line);
  const std::vector<Region> unweighted =
      detail.slips ? regions_of(rule.with_even_priors(), line) : std::vector<Region>();
  const std::vector<std::size_t> unweighted_starts = boundaries_of(unweighted, line);
  algebra::Exprs points;
  for (const Region& region : regions) points.emplace_back(region.from);
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const Region& region = regions[starts[i]];
    Step step{.kind = &boundary_step, .level = i + 1, .level_is_implied = starts.size() == 1, .value = region.from};
    step.title = starts.size() == 1 ? math("x^*") : math("x^*_{#}", {figure(i + 1)});
    step.title.text = starts.size() == 1 ? "x*" : "x*" + std::to_string(i + 1);
    step.method = say(
        line.is_discrete()
            ? Phrase{"Give the first whole number at which the decision is the new one.",
                     "写出决策改变后的第一个整数。"}
            : Phrase{"Take logarithms of both sides and solve for x. Several boundaries are numbered from the lowest.",
                     "两边取对数后解出 x。有多个边界时，按从小到大编号。"});
    if (unweighted_starts.size() == starts.size())
      step.slips = {{&causes::no_prior, constant(unweighted[unweighted_starts[i]].from)}};
    const auto [equation, root] =
        line.is_discrete() ? Crossing() : cross(*work.symbols, regions[starts[i] - 1], region);
    if (!equation.empty()) {
      step.explanation = say({"The two decisions tie where {equation}.", "当 {equation} 时，两种决策打平。"},
                             {{"equation", equation}});
    } else if (root) {
      step.explanation = say({"A density starts, stops or jumps here.", "某个密度在此处开始、结束或跳跃。"});
    }
    take(step, settle(step.value, root, work.symbols->letters));
    const Index index = work.sheet.add(std::move(step));
    if (root) points[starts[i]] = work.formulas[index] = *root;
  }
  return points;
}

// The integral of a class's density over the regions in which another class is decided.
Expr error_integral(const ModelSymbols& symbols, std::size_t c, const std::vector<Region>& regions,
                    const algebra::Exprs& starts) {
  const auto value = [&](const Expr& end) { return evaluate(end, symbols.letters); };
  Expr total;
  for (std::size_t i = 0; i < regions.size(); ++i) {
    const auto decision = static_cast<std::size_t>(regions[i].decision);
    if (decision == c || decision >= symbols.priors.size()) continue;
    const Expr stop =
        i + 1 < regions.size() && regions[i + 1].from == regions[i].to ? starts[i + 1] : Expr(regions[i].to);
    for (const auto& piece : symbols.densities[0][c]) {
      const Expr& lower = value(piece.lower) >= value(starts[i]) ? piece.lower : starts[i];
      const Expr& upper = value(piece.upper) <= value(stop) ? piece.upper : stop;
      if (value(lower) < value(upper)) total = total + apply(algebra::Kind::integral, {piece.density, lower, upper});
    }
  }
  return total;
}

// `integrals` has each class's error rate, or is empty.
void add_error_rates(GivenWork& work, const Rule& rule, const decisions::ErrorRates& rates,
                     const algebra::Exprs& integrals) {
  Worksheet& sheet = work.sheet;
  const ModelSymbols& symbols = *work.symbols;
  std::vector<Index> terms;
  std::vector<Index> conditionals;
  std::vector<Math> shown;
  std::optional<Expr> overall = integrals.empty() ? std::nullopt : std::optional(Expr());
  for (std::size_t c = 0; c < rule.priors.size(); ++c) {
    const Label& label = rates.classes[c].label;
    Step step{.kind = &class_error_step,
              .label = label,
              .value = rates.classes[c].error_rate,
              .role = Role::factor,
              .scale = Scale::probability,
              .title = math("P(# | #)", {word("error"), word(label.spelled())})};
    if (!integrals.empty()) {
      step.working = print(integrals[c]);
      const Expr worked = simplify(integrate(integrals[c], symbols.letters));
      const bool is_found = can_be_typed(worked);
      if (is_found) take(step, settle(step.value, worked, symbols.letters));
      if (is_found) work.formulas[static_cast<Index>(sheet.steps.size())] = worked;
      overall = is_found && overall ? std::optional(*overall + symbols.priors[c] * worked) : std::nullopt;
    }
    shown.push_back(math("# · #", {figure(rule.priors[c]), figure(step.value)}));
    conditionals.push_back(sheet.add(std::move(step)));
    terms.push_back(
        sheet.derive({.calculation = product_of({sheet.add({.value = rule.priors[c]}), conditionals.back()})}));
  }
  Step step{.kind = &error_step,
            .calculation = sum_of(terms),
            .slips = {{&causes::unweighted_errors, sum_of(conditionals)}},
            .scale = Scale::probability,
            .title = math("P(#)", {word("error")}),
            .working = joined(shown, " + ")};
  take(step, settle(rates.overall, overall, symbols.letters));
  const Index index = sheet.add(std::move(step));
  if (overall) work.formulas[index] = *overall;
  if (rates.expected_loss) sheet.add({.kind = &loss_step, .value = *rates.expected_loss, .title = math("R")});
}

}  // namespace

bool add_decision_steps(GivenWork& work, const decisions::Question& question, const Detail& detail) {
  const auto& [rule, features] = question;
  if (add_joint_boundary(work.sheet, question, *work.symbols, detail)) return true;
  std::optional<decisions::ErrorRates> rates;
  try {
    rates = error_rates(rule, features);
  } catch (const Error& error) {
    if (detail.prose && !detail.tables) work.sheet.notes.push_back(error.note());
    return false;
  }
  algebra::Exprs integrals;
  if (features.size() == 1 && !features[0].curves().empty()) {
    const Line line(features[0]);
    const std::vector<Region> regions = regions_of(rule, line);
    const algebra::Exprs starts = add_boundaries(work, rule, line, regions, detail);
    // Integrating in symbols is slow, and marking needs only the numbers.
    for (std::size_t c = 0; detail.prose && c < work.symbols->densities[0].size() && !line.is_discrete(); ++c)
      integrals.push_back(error_integral(*work.symbols, c, regions, starts));
  }
  add_error_rates(work, rule, *rates, integrals);
  return true;
}

// Against another decision, class c wins once p × what it saves if right is more than (1 − p) × what it adds if wrong.
void add_thresholds(GivenWork& work, const Rule& rule) {
  const ModelSymbols& symbols = *work.symbols;
  const auto value = [&](const Expr& expr) { return quantity_of(expr, symbols.letters); };
  for (std::size_t c = 0; c < 2 && symbols.priors.size() == 2; ++c) {
    const Label label = rule.answers()[c];
    Step step{.kind = &threshold_step, .label = label, .value = -1, .scale = Scale::probability};
    Expr formula;
    for (std::size_t d = 0; d < symbols.costs.size(); ++d) {
      const Expr adds = symbols.costs[c][1 - c] - symbols.costs[d][1 - c];
      const Expr saves = symbols.costs[d][c] - symbols.costs[c][c];
      const Quantity threshold = value(saves) > 0 ? value(adds) / value(adds + saves) : 1;
      if (value(adds) <= 0 || threshold <= step.value) continue;
      step.value = threshold;
      if (threshold < 1) formula = adds / (adds + saves);
      step.working =
          over(short_figure(value(adds)), math("# + #", {short_figure(value(adds)), short_figure(value(saves))}));
    }
    if (step.value <= 0 || step.value >= 1) continue;
    step.slips = {{&causes::transposed_loss, constant(1 - step.value)}};
    step.title = math("t(#)", {word(label.spelled())});
    step.method = say(
        {"Deciding on {class} is best when (1 − p) × its extra cost if wrong is less than p × what it saves if right.",
         "当 (1 − p) 乘以判错时多付的损失小于 p 乘以判对时省下的损失时，判为 {class} 最优。"},
        {{"class", label}});
    step.explanation =
        say({"Decide on {class} when its posterior is above this.", "{class} 的后验概率超过该值时，判为 {class}。"},
            {{"class", label}});
    work.formulas[work.sheet.add(std::move(step))] = formula;
  }
}

}  // namespace bayeskit::homework
