#include "homework/problems/derivation_judge.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "formula/written.hpp"
#include "homework/problems/estimate_steps.hpp"
#include "homework/sheet/causes.hpp"
#include "homework/sheet/sentences.hpp"

namespace bayeskit::homework {
namespace {

using Case = DerivationCase;
using Point = Case::Point;

bool is_equal(double value, const Quantity& other) {
  return std::isfinite(value) && std::abs(value - other.value()) <= 1e-9 * std::abs(value);
}

bool is_constant(const Formula& formula) {
  return std::ranges::none_of(formula.nodes(),
                              [](const Formula::Node& node) {
                                return node.operation >= Formula::Operation::variable &&
                                       node.operation <= Formula::Operation::size;
                              }) &&
         std::isfinite(formula({}));
}

// Whether this side only gives a value to a few digits, as the last of "x̄ = 7/3 ≈ 2.33" does.
bool is_decimal_of(const Formula& side, double value) {
  if (!is_constant(side)) return false;
  const Written written = written_from(side);
  if (!written.unit || written.digits < 2) return false;
  const double unit = written.unit->value();
  const double cut = std::abs(value) - std::abs(written.value.value());
  return written.value.value() * value > 0 && cut >= -unit / 2 && cut < (unit < 1 ? unit : unit / 2);
}

}  // namespace

Derivation::Derivation(const Input& problem)
    : own_({read_estimation(problem), problem["data"].value()}), options_(problem["options"].value()) {}

const Case* Derivation::trial(const TrialPlan& plan) {
  const auto [place, is_new] = trials_.try_emplace(plan);
  std::optional<Case>& made = place->second;
  if (!is_new) return made ? &*made : nullptr;
  if (!empty_) {
    // Trials are drawn as 0 and 1, or from the labels that the problem's data turned out to hold.
    estimation::EstimateOptions options{estimation().options().family, estimation().options().prior};
    const auto labels = estimation().model().labels();
    if (auto* coin = std::get_if<Bernoulli>(&options.family)) coin->success.reset();
    if (auto* die = std::get_if<Categorical>(&options.family)) die->levels.emplace(labels.begin(), labels.end());
    empty_.emplace(estimation::RawData(), options);
  }
  try {
    made.emplace(Trial::draw(*empty_, plan));
  } catch (const Error&) {
    return nullptr;  // the family has no such sample
  }
  if (!made->has_probes() || !made->letters.is_like(own_.letters)) made.reset();
  return made ? &*made : nullptr;
}

const Case* Derivation::refute_on_trials(const Formula& formula, const Claim& claim, bool is_s_about_mu) {
  for (const TrialPlan& plan : plan_trials(options_, &formula)) {
    const Case* other = trial(plan);
    if (other != nullptr && !claim(*other, formula, is_s_about_mu) && !other->overflows(formula)) return other;
  }
  return nullptr;
}

const Case* Derivation::refute(const Formula& formula, const Claim& claim) {
  const Case* counter = &own_;
  for (const bool is_s_about_mu : {false, true}) {
    if (!claim(own_, formula, is_s_about_mu)) continue;
    if (letters().is_in_figures(formula)) return nullptr;
    counter = refute_on_trials(formula, claim, is_s_about_mu);
    const auto holds = [&](const Formula& general) {
      return refute_on_trials(general, claim, is_s_about_mu) == nullptr;
    };
    if (counter == nullptr || letters().any_generalisation(formula, holds)) return nullptr;
  }
  return counter;
}

bool Derivation::follows(const Formula& formula, const Formula& earlier, const Claim& claim) {
  if (!letters().has_figures(earlier)) return refute(formula, claim) == nullptr;
  return claim(own_, formula, false) || claim(own_, formula, true);
}

Mark Derivation::refuted(const Case& counter, const Text& otherwise) const {
  if (&counter == &own_) return {.remark = otherwise};
  return {.remark = say({"It fits these data, but a formula must hold for any sample, and it fails for {sample}.",
                         "它与本题数据相符，但公式应对任意样本成立，而取 {sample} 时它不成立。"},
                        {{"sample", counter.trial.describe()}})};
}

Mark Derivation::judge_log_likelihood(const std::string& typed) {
  return worst_of(letters().read(typed), [&](const Formula& formula) -> Mark {
    const Case* counter = refute(formula, [](const Case& on, const Formula& own, bool reading) {
      return on.agree(on.function_of(own, reading), on.truth(), true);
    });
    if (counter == nullptr) return {Verdict::correct};
    const Case::Function own = own_.function_of(formula, false);
    if (own_.agree([&](const Point& point) { return std::log(own(point)); }, own_.truth(), true)) {
      return {Verdict::wrong, {&causes::no_logarithm}};
    }
    return refuted(*counter, say({"It differs from the log-likelihood by more than a constant.",
                                  "它与对数似然函数相差的不只是一个常数。"}));
  });
}

Mark Derivation::judge_derivative(const std::string& typed, std::size_t parameter, const std::string& own_log) {
  return worst_of(letters().read(typed), [&](const Formula& side) { return judge_slope(side, parameter, own_log); });
}

Mark Derivation::judge_slope(const Formula& formula, std::size_t parameter, const std::string& own_log) {
  const Case* counter = refute(formula, [&](const Case& on, const Formula& own, bool reading) {
    return on.agree(on.function_of(own, reading), on.derivative_of(on.truth(), parameter));
  });
  if (counter == nullptr) return {Verdict::correct};
  if (!own_log.empty()) {
    const Formula earlier = letters().read(own_log).back();
    const auto is_its_slope = [&](const Case& on, const Formula& own, bool reading) {
      return on.agree(on.function_of(own, reading), on.derivative_of(on.function_of(earlier, reading), parameter));
    };
    if (follows(formula, earlier, is_its_slope)) return {Verdict::carried};
  }
  const Case::Function own = own_.function_of(formula, true);
  const Case::Function right = own_.derivative_of(own_.truth(), parameter);
  const estimation::Working working = estimation().likelihood().working();
  if (counter == &own_ && working.variables == "p" && working.terms.size() == 2) {
    const double failures = working.terms[1].value.value();
    if (own_.agree(own, [&](const Point& p) { return right(p) + 2 * failures / (1 - p[0]); })) {
      return {Verdict::wrong, {&causes::lost_minus}};
    }
  }
  const auto is_by_deviation = [&](const Case& on, const Formula& general, bool reading) {
    const Case::Function slope = on.derivative_of(on.truth(), parameter);
    return on.agree(on.function_of(general, reading),
                    [&](const Point& v) { return slope(v) * 2 * std::sqrt(v[parameter]); });
  };
  if (working.parameters[parameter].symbol == "v" && refute(formula, is_by_deviation) == nullptr) {
    return {Verdict::convention, {&causes::normal_by_deviation}};
  }
  return refuted(*counter, say({"It is not the derivative of the log-likelihood.", "它不是对数似然函数的导数。"}));
}

Mark Derivation::judge_estimator(const std::string& typed, std::size_t parameter, const std::string& own_log,
                                 const std::string& own_derivative) {
  std::vector<Formula> sides = letters().read_estimator(typed);
  const auto holds_parameter = [&](const Formula& side) { return letters().uses_parameter(side, parameter); };
  if (holds_parameter(sides.back())) {
    return {.remark = say({"An estimator is made of the data alone, so it cannot hold the parameter itself.",
                           "估计量只能由数据构成，不能含有待估参数本身。"})};
  }
  std::erase_if(sides, holds_parameter);
  while (sides.size() > 1 && is_decimal_of(sides.back(), own_.estimate_by(sides.front()))) sides.pop_back();
  const bool is_derivative = !own_derivative.empty();
  return worst_of(sides, [&](const Formula& side) {
    return judge_solution(side, parameter, is_derivative ? own_derivative : own_log, is_derivative);
  });
}

Mark Derivation::judge_solution(const Formula& formula, std::size_t parameter, const std::string& earlier,
                                bool is_derivative) {
  const estimation::Named right = estimation().mle()[parameter];
  const double value = own_.estimate_by(formula);
  const Case* counter = refute(formula, [&](const Case& on, const Formula& own, bool /*reading*/) {
    const auto solution = on.trial.solve({Method::mle, parameter});
    if (&on != &own_) return !solution || solution->accepts_clipped(on.estimate_by(own));
    return is_equal(value, right.value) || (value >= solution->accepted.lower && value <= solution->accepted.upper);
  });
  if (counter == nullptr) return {.verdict = Verdict::correct, .value = right.value};

  const Quantity own_value = counter == &own_ ? Quantity::approximate(value) : right.value;
  if (!earlier.empty()) {
    const Formula source = letters().read(earlier).back();
    const auto solves_it = [&](const Case& on, const Formula& own, bool reading) {
      const Case::Function function = on.function_of(source, reading);
      const double root = on.estimate_by(own);
      // A wrong equation may have no root on a trial, or have it at a pole.
      const auto [lower, upper] = on.trial.estimation.likelihood().domain(parameter);
      if (&on != &own_ && !(root > lower && root < upper)) return true;
      return on.has_root(is_derivative ? function : on.derivative_of(function, parameter), parameter, root);
    };
    if (follows(formula, source, solves_it)) return {.verdict = Verdict::carried, .value = own_value};
  }

  Mark mark = refuted(*counter, !std::isfinite(value)
                                    ? Text()
                                    : say({"On these data it comes to {value}, where the likelihood is not greatest.",
                                           "代入本题数据得 {value}，似然函数在该处并非最大。"},
                                          {{"value", format_number(value, 4)}}));
  mark.value = own_value;
  const std::vector<Slip> slips = mle_slips(estimation(), right);
  for (std::size_t i = 0; i < slips.size(); ++i) {
    const auto is_this_slip = [&](const Case& on, const Formula& own, bool /*reading*/) {
      const estimation::Estimates mle = on.trial.estimation.mle();
      if (mle.empty()) return true;
      const std::vector<Slip> there = mle_slips(on.trial.estimation, mle[parameter]);
      const bool is_defined = i < there.size() && std::isfinite(there[i].calculation.constant.value());
      return is_defined ? is_equal(on.estimate_by(own), there[i].calculation.constant) : &on != &own_;
    };
    if (!is_equal(value, slips[i].calculation.constant) || refute(formula, is_this_slip) != nullptr) continue;
    mark.causes.push_back(slips[i].cause);
    if (slips[i].cause->kind != Cause::Kind::mistake) mark = {Verdict::convention, mark.causes, {}, true, own_value};
  }
  return mark;
}

}  // namespace bayeskit::homework
