#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "homework/causes.hpp"
#include "homework/derivation_letters.hpp"
#include "homework/estimate_steps.hpp"
#include "homework/figures.hpp"
#include "homework/kinds.hpp"
#include "homework/verdicts.hpp"
#include "numeric/random.hpp"
#include "support/limits.hpp"

// Formulas are compared by their values at several points, so any equivalent form passes.
namespace bayeskit::homework {
namespace {

using estimation::Estimation;
using Point = Letters::Point;
using Function = std::function<double(const Point&)>;

constexpr StepKind log_step{
    "logLikelihood",
    {"Log-likelihood", "对数似然函数"},
    {"Multiply the probabilities of all the observations, and take the logarithm. Terms without the parameter may be dropped.",
     "把各观测值的概率相乘，再取对数。不含参数的项可以略去。"}};
constexpr StepKind derivative_step{"derivative",
                                   {"Derivative", "导数"},
                                   {"Differentiate the log-likelihood term by term, minding the chain rule.",
                                    "对对数似然函数逐项求导，注意链式法则。"}};
constexpr StepKind estimator_step{
    "estimator",
    {"Estimator", "估计量"},
    {"Set the derivative to zero and solve. If it is never zero, the maximum is at an end.",
     "令导数为 0 并求解。若导数恒不为 0，最大值在端点处取得。"}};

// The slope along one parameter, from four points around this one.
double slope(const Function& function, Point point, std::size_t parameter, double step) {
  const double center = point[parameter];
  const auto at = [&](double steps) {
    point[parameter] = center + steps * step;
    return function(point);
  };
  return (8 * (at(1) - at(-1)) - (at(2) - at(-2))) / (12 * step);
}

class Derivation {
 public:
  explicit Derivation(const Input& problem)
      : estimation(read_estimation(problem)), letters(estimation, problem["data"]) {
    for (const auto& estimate : estimation.mle()) peak_.push_back(estimate.value.value());
    peak_.resize(estimation.parameters().size(), 0.5);
    choose_probes();
  }

  [[nodiscard]] Mark judge_log_likelihood(const std::string& typed) const {
    const Formula formula = letters.read(typed);
    for (const bool reading : {false, true}) {
      if (agree(function_of(formula, reading), truth(), true)) return {Verdict::correct};
    }
    const Function own = function_of(formula, false);
    if (agree([&](const Point& point) { return std::log(own(point)); }, truth(), true))
      return {Verdict::wrong, {&causes::no_logarithm}};
    return {.remark = say({"It differs from the log-likelihood by more than a constant.",
                           "它与对数似然函数相差的不只是一个常数。"})};
  }

  [[nodiscard]] Mark judge_derivative(const std::string& typed, std::size_t parameter,
                                      const std::string& own_log) const {
    const Formula formula = letters.read(typed);
    const Function right = derivative_of(truth(), parameter);
    for (const bool reading : {false, true}) {
      if (agree(function_of(formula, reading), right)) return {Verdict::correct};
    }
    for (const bool reading : {false, true}) {
      if (!own_log.empty() &&
          agree(function_of(formula, reading), derivative_of(function_of(letters.read(own_log), reading), parameter))) {
        return {Verdict::carried};
      }
    }
    const Function own = function_of(formula, true);
    const estimation::Working working = estimation.likelihood().working();
    if (working.variables == "p" && working.terms.size() == 2) {
      const double failures = working.terms[1].value.value();
      if (agree(own, [&](const Point& p) { return right(p) + 2 * failures / (1 - p[0]); }))
        return {Verdict::wrong, {&causes::lost_minus}};
    }
    if (working.parameters[parameter].symbol == "v" &&
        agree(own, [&](const Point& v) { return right(v) * 2 * std::sqrt(v[parameter]); })) {
      return {Verdict::convention, {&causes::normal_by_deviation}};
    }
    return {.remark = say({"It is not the derivative of the log-likelihood.", "它不是对数似然函数的导数。"})};
  }

  [[nodiscard]] Mark judge_estimator(const std::string& typed, std::size_t parameter,
                                     std::span<const std::string* const> own) const {
    const Formula formula = letters.read_estimator(typed);
    if (letters.uses_parameter(formula, parameter)) {
      return {.remark = say({"An estimator is made of the data alone, so it cannot hold the parameter itself.",
                             "估计量只能由数据构成，不能含有待估参数本身。"})};
    }
    const estimation::Named right = estimation.mle()[parameter];
    const double value = letters.evaluate(formula, peak_, false);
    const auto equals = [&](const Quantity& other) {
      return std::abs(value - other.value()) <= 1e-9 * std::abs(value) && std::isfinite(value);
    };
    if (equals(right.value)) return {.verdict = Verdict::correct, .value = right.value};
    Mark mark{.value = Quantity::approximate(value)};
    Point point = peak_;
    point[parameter] = value;
    if (is_own_solution(point, parameter, own)) mark.verdict = Verdict::carried;
    for (const Slip& slip : mle_slips(estimation, right)) {
      if (mark.verdict == Verdict::carried || !equals(slip.calculation.constant)) continue;
      mark.causes.push_back(slip.cause);
      if (slip.cause->kind != Cause::Kind::mistake) mark.verdict = Verdict::convention;
    }
    if (mark.verdict == Verdict::wrong && std::isfinite(value)) {
      mark.remark = say({"On these data it comes to {value}, where the likelihood is not greatest.",
                         "代入本题数据得 {value}，似然函数在该处并非最大。"},
                        {{"value", format_number(value, 4)}});
    }
    return mark;
  }

  Estimation estimation;
  Letters letters;

 private:
  [[nodiscard]] Function truth() const {
    return [this](const Point& point) { return estimation.likelihood().log_at(point); };
  }
  [[nodiscard]] Function function_of(const Formula& formula, bool reading) const {
    return [this, formula, reading](const Point& point) { return letters.evaluate(formula, point, reading); };
  }
  [[nodiscard]] Function derivative_of(const Function& function, std::size_t parameter) const {
    return [this, function, parameter](const Point& point) {
      return slope(function, point, parameter, 1e-4 * scales_[parameter]);
    };
  }

  // Whether the student's own derivative, or failing that their log-likelihood's, changes sign at this point.
  [[nodiscard]] bool is_own_solution(Point point, std::size_t parameter,
                                     std::span<const std::string* const> own) const {
    const bool has_derivative = !own[1]->empty();
    if (!has_derivative && own[0]->empty()) return false;
    Function function = function_of(letters.read(*own[has_derivative ? 1 : 0]), true);
    if (!has_derivative) function = derivative_of(function, parameter);
    const double at_point = std::abs(function(point));
    point[parameter] += 1e-2 * scales_[parameter];
    return at_point < 1e-4 * std::abs(function(point));
  }

  [[nodiscard]] bool agree(const Function& own, const Function& right, bool up_to_constant = false) const {
    if (probes_.size() < 3) return false;
    const double own_base = up_to_constant ? own(probes_[0]) : 0;
    const double right_base = up_to_constant ? right(probes_[0]) : 0;
    double size = 0;
    for (const Point& probe : probes_) size = std::max(size, std::abs(right(probe) - right_base));
    // Wide enough for the six digits to which an irrational coefficient is shown.
    return std::ranges::all_of(probes_, [&](const Point& probe) {
      return std::abs(own(probe) - own_base - (right(probe) - right_base)) <= 2e-5 * size;
    });
  }

  // How far from the peak the log-likelihood has fallen by about 1 for each observation. Much further out one term
  // dwarfs the others, and a mistake in those would go unseen.
  [[nodiscard]] double reach_of(std::size_t parameter) const {
    const double start = peak_[parameter] == 0 ? 1 : 2 * std::abs(peak_[parameter]);
    double reach = start;
    for (int attempt = 0; attempt < 80; ++attempt) {
      double highest = -HUGE_VAL;
      for (const double side : {-1, 1}) {
        Point point = peak_;
        point[parameter] += side * reach;
        highest = std::max(highest, estimation.likelihood().log_at(point));
      }
      const double fall = (estimation.likelihood().log_at(peak_) - highest) / estimation.sample().n.value();
      if (fall > 0.1 && fall < 2) return reach;
      reach *= fall <= 0.1 ? 2 : 0.5;
    }
    return start;
  }

  // Seeded points around the peak at which the likelihood is smooth and not zero.
  void choose_probes() {
    std::vector<estimation::Interval> windows;
    for (std::size_t i = 0; i < peak_.size(); ++i) {
      const auto [lower, upper] = estimation.likelihood().domain(i);
      const double reach = std::isfinite(upper - lower) ? upper - lower : reach_of(i);
      windows.push_back({std::max(lower, peak_[i] - reach), std::min(upper, peak_[i] + reach)});
      scales_.push_back(windows[i].upper - windows[i].lower);
    }
    Random random(1);
    for (int attempt = 0; attempt < 200 && probes_.size() < 8; ++attempt) {
      Point point;
      for (std::size_t i = 0; i < peak_.size(); ++i)
        point.push_back(windows[i].lower + scales_[i] * (0.1 + 0.8 * random.uniform()));
      if (estimation.model().name == "categorical") {
        double total = 0;
        for (const double share : point) total += share;
        for (double& share : point) share /= total;
      }
      bool is_smooth = true;
      for (std::size_t i = 0; i < point.size(); ++i)
        is_smooth = is_smooth && std::isfinite(derivative_of(truth(), i)(point));
      if (is_smooth) probes_.push_back(point);
    }
  }

  Point peak_;
  Point scales_;
  std::vector<Point> probes_;
};

// A step whose answer is the equation with its numbers, or for an estimator its symbols.
Step formula_step(const StepKind& kind, const estimation::Equation& equation, const Math& title,
                  const Letters& letters) {
  // A uniform's derivative comes with its sign, as in "… < 0".
  const auto side = [](const std::string& latex) {
    return from_latex(latex.substr(0, std::min(latex.find(" < "), latex.find(" > "))));
  };
  const bool in_symbols = &kind == &estimator_step;
  return {.kind = &kind,
          .title = title,
          .working = in_symbols ? Math() : side(equation.symbols),
          .formula = side(in_symbols ? equation.symbols : equation.numbers),
          .notation = letters.notation()};
}

}  // namespace

Worksheet work_derivation(const Input& problem, const Detail& detail) {
  const auto derivation = std::make_shared<const Derivation>(problem);
  const Estimation& estimation = derivation->estimation;
  const estimation::Working working = estimation.likelihood().working();
  if (estimation.prior() != nullptr)
    problem["options"]["prior"].reject({"absent, since a derivation is of the MLE", "空（推导题求的是极大似然估计）"});
  if (estimation.sample().empty()) problem["data"].reject({"at least one observation", "至少一个观测值"});
  limits::check(estimation.parameters().size(), limits::derived_parameters,
                {"parameters in a derivation", "推导题的参数"});
  const bool has_mle = !estimation.mle().empty();

  Worksheet sheet;
  Step first =
      formula_step(log_step, working.logarithm, from_latex("\\ell(" + working.variables + ')'), derivation->letters);
  first.method = say({"The likelihood is {function}.", "似然函数为 {function}。"},
                     {{"function", from_latex(working.function.symbols).text}});
  first.judge = [derivation](const std::string& typed, auto /*wrong*/) {
    return derivation->judge_log_likelihood(typed);
  };
  sheet.add(std::move(first));

  std::vector<Index> estimators;
  for (std::size_t i = 0; i < working.parameters.size(); ++i) {
    const estimation::Working::Parameter& parameter = working.parameters[i];
    Index before = 0;
    if (!parameter.derivative.empty()) {
      Step step = formula_step(derivative_step, parameter.derivative, math("∂ℓ/∂#", {from_latex(parameter.symbol)}),
                               derivation->letters);
      step.parameter = estimation.parameters()[i];
      step.calculation.inputs = {0};
      step.method = working.remark;
      step.judge = [derivation, i](const std::string& typed, auto wrong) {
        return derivation->judge_derivative(typed, i, wrong[0]);
      };
      before = sheet.add(std::move(step));
    }
    if (!has_mle) continue;
    const Quantity estimate = estimation.mle()[i].value;
    const Math in_full = is_short(estimate) ? figure(estimate) : decimal_figure(format_number(estimate.value(), 12));
    estimation::Equation solution = parameter.solution.empty() ? in_full.latex : parameter.solution;
    if (estimation.model().name == "categorical") solution.symbols = "\\frac{N_{" + std::to_string(i + 1) + "}}{n}";
    Step step =
        formula_step(estimator_step, solution, from_latex("\\hat{" + parameter.symbol + '}'), derivation->letters);
    step.parameter = estimation.parameters()[i];
    step.value = estimate;
    step.calculation.inputs = {before};
    step.judge = [derivation, i, before](const std::string& typed, auto wrong) {
      const std::string none;
      return derivation->judge_estimator(typed, i, std::array{&wrong[0], before == 0 ? &none : &wrong[before]});
    };
    estimators.push_back(sheet.add(std::move(step)));
  }
  add_mle_steps(sheet, estimation, detail, estimators);
  sheet.question = describe_estimation(problem);
  add_sentence(sheet.question, say({"Derive the maximum-likelihood estimate.", "推导极大似然估计。"}));
  return sheet;
}

}  // namespace bayeskit::homework
