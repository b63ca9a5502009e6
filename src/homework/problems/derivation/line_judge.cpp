#include <algorithm>
#include <cmath>

#include "homework/problems/derivation/judges.hpp"
#include "homework/sheet/causes.hpp"

namespace bayeskit::homework {
namespace {

using Point = Surface::Point;
using Function = Surface::Function;
using Change = std::function<Function(const Surface&, const Function&)>;

Function as_it_is(const Surface& /*surface*/, const Function& function) { return function; }

Function logarithm_of(const Surface& /*surface*/, const Function& function) {
  return [function](const Point& point) { return std::log(function(point)); };
}

// That a formula, after a change, is the surface but for a constant.
Study::Claim is_surface(const Study& study, Method method, const Change& change) {
  return [&study, method, change](const Case& on, const Formula& formula, bool reading) {
    const Surface& surface = on.surface(method);
    return surface.agree(change(surface, study.vocabulary().function_of(formula, on, reading)), surface.truth(), true);
  };
}

// That a formula is the surface's derivative times a factor.
Study::Claim is_slope(const Study& study, const Target& target, const Function& factor = {}) {
  return [&study, target, factor](const Case& on, const Formula& formula, bool reading) {
    const Surface& surface = on.surface(target.method);
    const Function slope = surface.derivative_of(surface.truth(), target.parameter);
    return surface.agree(study.vocabulary().function_of(formula, on, reading),
                         [&](const Point& point) { return slope(point) * (factor ? factor(point) : 1); });
  };
}

// Whether a formula is the student's own earlier line after a change.
bool carries(Study& study, Method method, const Formula& formula, const std::string& earlier, const Change& change,
             bool up_to_constant) {
  if (earlier.empty()) return false;
  const Vocabulary& words = study.vocabulary();
  const Formula source = words.read(earlier).back();
  return study.follows(formula, source, method, [&](const Case& on, const Formula& own, bool reading) {
    const Surface& surface = on.surface(method);
    return surface.agree(words.function_of(own, on, reading), change(surface, words.function_of(source, on, reading)),
                         up_to_constant);
  });
}

bool leaves_out_prior(Study& study, Method method, const Formula& formula, const Study::Claim& of_likelihood) {
  return method == Method::map && study.refute(formula, Method::mle, of_likelihood) == nullptr;
}

// Whether it has b/(1 − p) where the derivative of b ln(1 − p) has its negative.
bool has_lost_minus(Study& study, const Target& target, const Formula& formula) {
  const Case& example = study.example();
  const Surface& surface = example.surface(target.method);
  if (surface.peak().size() != 1 || !surface.has_probes() || study.estimation().model().is_formula) return false;
  const Function own = study.vocabulary().function_of(formula, example, true),
                 right = surface.derivative_of(surface.truth(), 0);
  // Of a derivative a/p − b/(1 − p), two values give b.
  const auto cleared = [&](double p) { return right({p}) * p * (1 - p); };
  const double failures = cleared(0.25) / 2 - 1.5 * cleared(0.75);
  return surface.shape().domain(0).upper == 1 &&
         surface.agree(own, [&](const Point& p) { return right(p) + 2 * failures / (1 - p[0]); });
}

}  // namespace

Mark judge_likelihood(Study& study, Method method, const std::string& typed) {
  return worst_of(Formula::sides(typed, study.vocabulary().notation()), [&](const Formula& formula) -> Mark {
    const Case* counter = study.refute(formula, method, is_surface(study, method, logarithm_of));
    if (counter == nullptr) return {Verdict::correct};
    if (leaves_out_prior(study, method, formula, is_surface(study, Method::mle, logarithm_of))) {
      return {Verdict::wrong, {&causes::prior_not_multiplied}};
    }
    if (study.refute(formula, method, is_surface(study, method, as_it_is)) == nullptr) {
      return {Verdict::wrong, {&causes::logarithm_too_soon}};
    }
    return study.refuted(
        *counter, say(method == Method::map
                          ? Phrase{"It differs from the likelihood times the prior by more than a constant factor.",
                                   "它与似然和先验之积相差的不只是一个常数因子。"}
                          : Phrase{"It differs from the likelihood by more than a constant factor.",
                                   "它与似然函数相差的不只是一个常数因子。"}));
  });
}

Mark judge_logarithm(Study& study, Method method, const std::string& typed, const OwnLines& own) {
  return worst_of(study.vocabulary().read(typed), [&](const Formula& formula) -> Mark {
    const Case* counter = study.refute(formula, method, is_surface(study, method, as_it_is));
    if (counter == nullptr) return {Verdict::correct};
    if (carries(study, method, formula, own.likelihood, logarithm_of, true)) return {Verdict::carried};
    if (is_surface(study, method, logarithm_of)(study.example(), formula, false))
      return {Verdict::wrong, {&causes::no_logarithm}};
    if (leaves_out_prior(study, method, formula, is_surface(study, Method::mle, as_it_is))) {
      return {Verdict::wrong, {&causes::prior_not_multiplied}};
    }
    return study.refuted(
        *counter, say(method == Method::map
                          ? Phrase{"It differs from the log-likelihood plus the log-prior by more than a constant.",
                                   "它与对数似然和对数先验之和相差的不只是一个常数。"}
                          : Phrase{"It differs from the log-likelihood by more than a constant.",
                                   "它与对数似然函数相差的不只是一个常数。"}));
  });
}

Mark judge_derivative(Study& study, const Target& target, const std::string& typed, const OwnLines& own) {
  const Method method = target.method;
  const std::size_t parameter = target.parameter;
  return worst_of(study.vocabulary().read(typed), [&](const Formula& formula) -> Mark {
    const Case* counter = study.refute(formula, method, is_slope(study, target));
    if (counter == nullptr) return {Verdict::correct};
    const auto slope_of = [&](const Surface& surface, const Function& function) {
      return surface.derivative_of(function, parameter);
    };
    if (carries(study, method, formula, own.logarithm, slope_of, false)) return {Verdict::carried};
    if (counter == &study.example() && has_lost_minus(study, target, formula))
      return {Verdict::wrong, {&causes::lost_minus}};
    const auto by_deviation = [parameter](const Point& point) { return 2 * std::sqrt(point[parameter]); };
    if (study.posed().statement.parameters[parameter].symbol.is(algebra::Kind::power) &&
        study.refute(formula, method, is_slope(study, target, by_deviation)) == nullptr) {
      return {Verdict::convention, {&causes::normal_by_deviation}};
    }
    if (leaves_out_prior(study, method, formula, is_slope(study, {Method::mle, parameter}))) {
      return {Verdict::wrong, {&causes::prior_not_multiplied}};
    }
    return study.refuted(
        *counter, say(method == Method::map
                          ? Phrase{"It is not the derivative of the log-likelihood plus the log-prior.",
                                   "它不是对数似然与对数先验之和的导数。"}
                          : Phrase{"It is not the derivative of the log-likelihood.", "它不是对数似然函数的导数。"}));
  });
}

bool solves_own_lines(Study& study, const Target& target, const Formula& estimator, const OwnLines& own) {
  const bool is_derivative = !own.derivative.empty();
  if (!is_derivative && own.logarithm.empty()) return false;
  const Vocabulary& words = study.vocabulary();
  const Formula source = words.read(is_derivative ? own.derivative : own.logarithm).back();
  bool has_solved = false;
  const auto solves_it = [&](const Case& on, const Formula& formula, bool reading) {
    const Surface& surface = on.surface(target.method);
    const Function function = words.function_of(source, on, reading);
    const double root = words.function_of(formula, on)(surface.peak());
    // A wrong equation may have no root on a trial, or have it at a pole.
    const auto [lower, upper] = surface.shape().domain(target.parameter);
    const bool is_root = surface.has_root(is_derivative ? function : surface.derivative_of(function, target.parameter),
                                          target.parameter, root);
    has_solved = has_solved || is_root;
    return is_root || (&on != study.own() && !(root > lower && root < upper));
  };
  return study.follows(estimator, source, target.method, solves_it) && has_solved;
}

}  // namespace bayeskit::homework
