#include <algorithm>
#include <cmath>
#include <vector>

#include "formula/written.hpp"
#include "homework/problems/derivation/judges.hpp"
#include "homework/problems/estimate_steps.hpp"
#include "homework/sheet/causes.hpp"

namespace bayeskit::homework {
namespace {

bool is_equal(double value, const Quantity& other) {
  return std::isfinite(value) && std::abs(value - other.value()) <= 1e-9 * std::abs(value);
}

bool is_constant(const Formula& formula) {
  const auto is_letter = [](const Formula::Node& node) {
    return node.operation >= Formula::Operation::variable && node.operation <= Formula::Operation::size;
  };
  return std::ranges::none_of(formula.nodes(), is_letter) && std::isfinite(formula({}));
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

// The mistake or convention of answering by one method when asked for another.
const Cause* confusion(Method wanted, Method used) {
  if (used == wanted) return nullptr;
  if (used == Method::unbiased) return wanted <= Method::moments ? &causes::unbiased_variance : nullptr;
  if (wanted == Method::moments || used == Method::moments) {
    return wanted == Method::mle || used == Method::mle ? &causes::moments_for_mle : nullptr;
  }
  if (wanted == Method::mle || used == Method::mle) return &causes::mle_for_map;
  return used == Method::map ? &causes::posterior_mode : &causes::posterior_mean;
}

// For a problem in letters, where a formula is right if it agrees with the solver on every trial.
class InLetters {
 public:
  InLetters(Study& study, const Formula& formula) : study_(study), formula_(formula) {}

  Mark judge(const Target& target, const OwnLines& own) {
    if (!study_.exists(target)) return {.remark = say({"This estimator does not exist.", "该估计量不存在。"})};
    const Case* counter = refute(target);
    if (counter == nullptr) {
      if (refute(target, true) == nullptr) return {Verdict::correct};
      return {.verdict = Verdict::correct,
              .remark = say({"Where it falls outside the parameter's range, the estimate is the end of the range.",
                             "当它超出参数的范围时，估计值应取范围的端点。"})};
    }
    if (solves_own_lines(study_, target, formula_, own)) return {Verdict::carried};
    Mark mark;
    if (const Cause* cause = diagnose(target)) {
      mark.causes = {cause};
      if (cause->kind != Cause::Kind::mistake) mark.verdict = Verdict::convention;
    }
    const double value = value_on(*counter);
    mark.remark = say(std::isfinite(value) ? Phrase{"For {sample}, it gives {own}, but the estimate is {right}.",
                                                    "取 {sample} 时，它的值为 {own}，而估计值应为 {right}。"}
                                           : Phrase{"For {sample}, it is undefined, but the estimate is {right}.",
                                                    "取 {sample} 时，它没有定义，而估计值应为 {right}。"},
                      {{"sample", counter->describe()},
                       {"own", format_number(value, 6)},
                       {"right", format_number(counter->solve(target)->value.value(), 6)}});
    return mark;
  }

 private:
  [[nodiscard]] double value_on(const Case& on) const { return study_.vocabulary().function_of(formula_, on)({}); }

  // The first sample on which the formula is wrong. With `strictly`, an estimate at an end of the range counts too.
  const Case* refute(const Target& target, bool strictly = false) {
    const Case* clipped = nullptr;
    bool agrees_inside = false;
    for (const TrialPlan& plan : study_.plans(&formula_)) {
      const Case* on = study_.trial(plan);
      const auto solution = on != nullptr ? on->solve(target) : std::nullopt;
      if (!solution || (plan.is_far && study_.vocabulary().overflows(formula_, *on, {}))) continue;
      const double value = value_on(*on);
      if (!solution->accepts_clipped(value)) return on;
      if (!solution->accepts(value)) clipped = on;
      agrees_inside = agrees_inside || !solution->is_clipped();
    }
    return strictly || !agrees_inside ? clipped : nullptr;
  }

  const Cause* diagnose(const Target& target) {
    for (const Method used : {Method::mle, Method::map, Method::posterior_mean, Method::unbiased, Method::moments}) {
      const Cause* cause = confusion(target.method, used);
      const Target other{used, target.parameter, target.function};
      if (cause != nullptr && study_.exists(other) && refute(other) == nullptr) return cause;
    }
    const auto is_reciprocal = [&](const Case* on) {
      const auto solution = on->solve(target);
      return !solution || solution->is_clipped() || solution->accepts(1 / value_on(*on));
    };
    return std::ranges::all_of(study_.ordinary(), is_reciprocal) ? &causes::rate_for_mean : nullptr;
  }

  Study& study_;
  const Formula& formula_;
};

// For a problem with data, where the other parameters stand for their estimates.
class OnData {
 public:
  OnData(Study& study, const Target& target) : study_(study), own_(*study.own()), target_(target) {}

  Mark judge(const std::string& typed, const OwnLines& lines) {
    std::vector<Formula> sides = Formula::sides(typed, study_.vocabulary().notation());
    const algebra::Expr letter = study_.posed().statement.letters()[target_.parameter];
    const auto holds_parameter = [&](const Formula& side) { return study_.vocabulary().uses(side, letter); };
    if (holds_parameter(sides.back())) {
      return {.remark = say({"An estimator is made of the data alone, so it cannot hold the parameter itself.",
                             "估计量只能由数据构成，不能含有待估参数本身。"})};
    }
    std::erase_if(sides, holds_parameter);
    while (sides.size() > 1 && is_decimal_of(sides.back(), value_of(sides.front(), own_))) sides.pop_back();
    return worst_of(sides, [&](const Formula& side) { return judge_side(side, lines); });
  }

 private:
  [[nodiscard]] double value_of(const Formula& formula, const Case& on) const {
    return study_.vocabulary().function_of(formula, on)(on.estimates(target_.method));
  }

  const Case* refute(const Formula& formula, const Target& target) {
    return study_.refute(formula, Method::mle, [&](const Case& on, const Formula& general, bool /*reading*/) {
      const auto solution = on.solve(target);
      const double value = value_of(general, on);
      if (&on != &own_) return !solution || solution->accepts_clipped(value);
      // The solver of a question's own family is good to fewer digits.
      const bool is_near =
          solution && on.trial.estimation.model().is_formula && !solution->value.is_exact() && solution->accepts(value);
      return solution && (is_near || is_equal(value, solution->value) ||
                          (value >= solution->accepted.lower && value <= solution->accepted.upper));
    });
  }

  Mark judge_side(const Formula& formula, const OwnLines& lines) {
    const Quantity right = own_.solve(target_)->value;
    const Case* counter = refute(formula, target_);
    if (counter == nullptr) return {.verdict = Verdict::correct, .value = right};
    const double value = value_of(formula, own_);
    const Quantity own_value = counter == &own_ ? Quantity::approximate(value) : right;
    if (solves_own_lines(study_, target_, formula, lines)) return {.verdict = Verdict::carried, .value = own_value};

    const Phrase missed = target_.method == Method::mle
                              ? Phrase{"On these data it comes to {value}, where the likelihood is not greatest.",
                                       "代入本题数据得 {value}，似然函数在该处并非最大。"}
                              : Phrase{"On these data it comes to {value}, which is not the estimate.",
                                       "代入本题数据得 {value}，与估计值不符。"};
    Mark mark =
        study_.refuted(*counter, std::isfinite(value) ? say(missed, {{"value", format_number(value, 4)}}) : Text());
    mark.value = own_value;
    if (target_.method == Method::mle) {
      add_slips(mark, formula);
    } else if (refute(formula, {Method::mle, target_.parameter}) == nullptr) {
      mark.causes = {confusion(target_.method, Method::mle)};
    }
    return mark;
  }

  void add_slips(Mark& mark, const Formula& formula) {
    const auto slips_on = [&](const Case& on) {
      const estimation::Estimates mle = on.trial.estimation.mle();
      return mle.empty() ? std::vector<Slip>() : mle_slips(on.trial.estimation, mle[target_.parameter]);
    };
    const std::vector<Slip> slips = slips_on(own_);
    for (std::size_t i = 0; i < slips.size(); ++i) {
      const auto is_this_slip = [&](const Case& on, const Formula& general, bool /*reading*/) {
        const std::vector<Slip> there = slips_on(on);
        const bool is_defined = i < there.size() && std::isfinite(there[i].calculation.constant.value());
        return is_defined ? is_equal(value_of(general, on), there[i].calculation.constant) : &on != &own_;
      };
      if (study_.refute(formula, Method::mle, is_this_slip) != nullptr) continue;
      mark.causes.push_back(slips[i].cause);
      if (slips[i].cause->kind != Cause::Kind::mistake) mark = {Verdict::convention, mark.causes, {}, true, mark.value};
    }
  }

  Study& study_;
  const Case& own_;
  const Target& target_;
};

}  // namespace

Mark judge_estimator(Study& study, const Target& target, const std::string& typed, const OwnLines& own) {
  if (study.own() != nullptr) return OnData(study, target).judge(typed, own);
  return worst_of(Formula::sides(typed, study.vocabulary().data_notation()),
                  [&](const Formula& side) { return InLetters(study, side).judge(target, own); });
}

}  // namespace bayeskit::homework
