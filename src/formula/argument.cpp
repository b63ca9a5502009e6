#include "formula/argument.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "formula/calculus.hpp"
#include "formula/simplify.hpp"
#include "support/message.hpp"

namespace bayeskit::algebra {
namespace {

using Route = Maximum::Route;

constexpr Phrase by_root{"Setting the derivative to 0 gives {equation}, so {unknown} = {solution}.",
                         "令导数为 0，得 {equation}，解得 {unknown} = {solution}。"};
constexpr Phrase by_solver{
    "Setting the derivative to 0 gives {equation}. No formula solves this, so its root is found numerically.",
    "令导数为 0，得 {equation}。该方程没有显式解，只能用数值方法求根。"};
constexpr Phrase by_comparison{
    "No equation gives the maximum here. Compare the function's values where it jumps or bends and between those points.",
    "这里的最大值点不能由方程解出，应比较函数在各间断点、折点以及它们之间的取值。"};
constexpr Phrase by_lower_edge{
    "Every observation must lie in the support, so the function is 0 unless {conditions}. From there on it falls as {unknown} grows, so the maximum is at the least value allowed: {unknown} = {solution}.",
    "每个观测值都必须落在支撑集内，所以只有 {conditions} 时函数才不为 0。此后它随 {unknown} 增大而减小，因此在允许的最小值处取得最大值：{unknown} = {solution}。"};
constexpr Phrase by_upper_edge{
    "Every observation must lie in the support, so the function is 0 unless {conditions}. Up to there it rises with {unknown}, so the maximum is at the greatest value allowed: {unknown} = {solution}.",
    "每个观测值都必须落在支撑集内，所以只有 {conditions} 时函数才不为 0。在此范围内它随 {unknown} 增大而增大，因此在允许的最大值处取得最大值：{unknown} = {solution}。"};
constexpr Phrase by_plateau{
    "The function is 0 unless {conditions}, and is constant there. So every such {unknown} is a maximum, for example {unknown} = {solution}.",
    "只有 {conditions} 时函数才不为 0，且在此范围内为常数。因此其中任何 {unknown} 都是最大值点，例如 {unknown} = {solution}。"};
constexpr Phrase by_range_end{
    "The derivative is not 0 anywhere inside the range of {unknown}. The function rises toward one end, so the maximum is at {unknown} = {solution}.",
    "在 {unknown} 的取值范围内导数不为 0，函数向一端单调增加，因此最大值在端点 {unknown} = {solution} 处取得。"};
constexpr Phrase by_median{
    "The derivative counts the values above {unknown} less those below it, so it changes sign at the median: {unknown} = {solution}.",
    "导数正比于大于 {unknown} 的观测个数减去小于它的个数，因此在中位数处变号：{unknown} = {solution}。"};
constexpr Phrase by_multiplier{
    "The probabilities must add up to 1, so at the maximum every derivative equals one Lagrange multiplier. Each probability is then in proportion to the coefficient of its logarithm: {unknown} = {solution}.",
    "各概率之和必须为 1，所以在最大值点处各偏导数都等于同一个拉格朗日乘子，各概率与其对数项的系数成正比：{unknown} = {solution}。"};
constexpr Phrase out_of_range{" The root {root} is rejected, since it lies outside the range of {unknown}.",
                              "根 {root} 不在 {unknown} 的取值范围内，舍去。"};
constexpr Phrase not_highest{" The root {root} is rejected, since the function is not greatest there.",
                             "函数在根 {root} 处并非最大，舍去。"};

const Phrase& phrase_for(const Maximum::Parameter& found, bool is_level, bool is_at_lower_edge) {
  // clang-format off
  switch (found.route) {
    case Route::root: return by_root;
    case Route::edge: return is_at_lower_edge ? by_lower_edge : by_upper_edge;
    case Route::range_end: return by_range_end;
    case Route::median: return by_median;
    case Route::multiplier: return by_multiplier;
    case Route::plateau: return by_plateau;
    default: return is_level ? by_solver : by_comparison;
  }
  // clang-format on
}

// With the unknown on the left and few minus signs, or for a quadratic or worse with 0 on the right.
std::string equation_text(const Expr& zero, const Expr& unknown, const Style& style) {
  const Expr letter = base_of(unknown);
  const auto written = [&](const Expr& expr) {
    const auto [constant, rest] = part_terms(expr, {letter});
    if (like_terms(rest, {letter}).size() != 1) return print(expr, style).text + " = 0";
    return print(collect(rest, {letter}), style).text + " = " + print(multiply_out(-constant), style).text;
  };
  const std::string one = written(zero), other = written(multiply_out(-zero));
  const bool is_turned =
      like_terms(zero, {letter}).size() == 2 && std::ranges::count(other, '-') < std::ranges::count(one, '-');
  return is_turned ? other : one;
}

}  // namespace

Text argument_for(const Maximum::Parameter& found, const Statement::Parameter& parameter, const Values& values,
                  const Values& at_peak, const Style& style) {
  const Expr& unknown = parameter.symbol;
  const Style plain{.variable = style.variable};
  const bool has_figures = style.figures != nullptr;
  const auto worked = [&](const Expr& expr) { return has_figures ? simplify(with_values(expr, values)) : expr; };
  const std::string name = print(unknown).text;

  Text conditions;
  for (const Exprs* bounds : {&found.at_least, &found.at_most}) {
    for (const Expr& bound : *bounds) {
      const std::string condition = name + (bounds == &found.at_least ? " ≥ " : " ≤ ") + print(bound, plain).text;
      conditions = conditions.english.empty()
                       ? Text{condition, condition}
                       : say({"{one} and {other}", "{one} 且 {other}"}, {{"one", conditions}, {"other", condition}});
    }
  }
  const double slope = evaluate(found.derivative, at_peak);
  double size = 0;
  for (const Expr& term : terms_of(found.derivative)) size += std::abs(evaluate(term, at_peak));
  const bool is_level =
      !parameter.is_whole && (std::abs(slope) <= 1e-4 * size || terms_of(found.derivative).size() == 1);
  const bool is_at_lower_edge = found.at_most.empty() || (!found.at_least.empty() && slope < 0);

  Expr equation = found.equation;
  if (has_figures && found.route == Route::root) equation = solve(with_values(equation, values), unknown).equation;
  const std::optional<Expr>& solution = found.in_others ? found.in_others : found.solution;
  Text text = say(phrase_for(found, is_level && !found.derivative.has(Kind::sign), is_at_lower_edge),
                  {{"unknown", name},
                   {"equation", equation_text(equation, unknown, plain)},
                   {"conditions", conditions},
                   {"solution", solution ? print(worked(*solution), plain).text : ""}});
  for (const Expr& root : found.rejected) {
    const double value = evaluate(root, at_peak);
    if (!std::isfinite(value)) continue;
    const bool is_inside = value > evaluate(parameter.lower, at_peak) && value < evaluate(parameter.upper, at_peak);
    const Text remark =
        say(is_inside ? not_highest : out_of_range, {{"root", print(worked(root), plain).text}, {"unknown", name}});
    text = {text.english + remark.english, text.chinese + remark.chinese};
  }
  return text;
}

}  // namespace bayeskit::algebra
