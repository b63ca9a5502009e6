#include "homework/problems/posterior_steps.hpp"

#include <algorithm>
#include <cmath>

#include "homework/sheet/causes.hpp"

namespace bayeskit::homework {
namespace {

constexpr StepKind score_step{
    "score",
    {"Score", "得分"},
    {"A class's score is its prior times the product of its factors.", "一个类别的得分是它的先验乘以各因子之积。"}};
constexpr StepKind log_step{"logScore",
                            {"Log score", "对数得分"},
                            {"Take the natural logarithm of the score, or add those of the prior and the factors.",
                             "对得分取自然对数，或把先验与各因子的对数相加。"}};
constexpr StepKind evidence_step{
    "evidence",
    {"Evidence", "证据因子"},
    {"The query belongs to one class or another, so its probability is the sum of the scores.",
     "样本必属于某个类别，因此它的概率等于各类别得分之和。"}};
constexpr StepKind posterior_step{
    "posterior",
    {"Posterior", "后验"},
    {"Posteriors must sum to 1, so divide the class's score by the sum of all the scores.",
     "后验概率之和必须为 1，因此用该类别的得分除以各类别得分之和。"}};
constexpr StepKind label_step{
    "label", {"Prediction", "预测类别"}, {"Pick the class with the greatest score.", "选择得分最大的类别。"}};
constexpr StepKind risk_step{"risk",
                             {"Risk", "条件风险"},
                             {"A decision's risk is its loss under each class, weighted by that class's posterior.",
                              "一个决策的风险是它在各类别下的损失按后验概率加权之和。"}};
constexpr StepKind prior_risk_step{
    "risk",
    {"Risk", "风险"},
    {"With nothing observed, a decision's risk is its loss under each class, weighted by that class's prior.",
     "没有观测时，一个决策的风险是它在各类别下的损失按先验概率加权之和。"}};
constexpr StepKind decision_step{"decision",
                                 {"Decision", "决策"},
                                 {"Pick the decision with the least risk, which need not be the most probable class.",
                                  "选择风险最小的决策，它不一定是概率最大的类别。"}};

using Indices = std::vector<Index>;

// Each of these gives a bit for every value that is best.
Quantity least(Values values) {
  double lowest = INFINITY;
  for (const Quantity& value : values) lowest = std::min(lowest, value.value());
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < values.size(); ++i)
    bits |= std::uint64_t{Loss::is_least(values[i].value(), lowest) ? 1U : 0U} << i;
  return bits;
}

Quantity greatest(Values values) {
  std::vector<Quantity> negated;
  for (const Quantity& value : values) negated.push_back(-value);
  return std::ranges::all_of(values, [](const Quantity& value) { return value.sign() == 0; }) ? 0 : least(negated);
}

Calculation weighted_sum(const std::vector<Quantity>& weights, const Indices& inputs) {
  const auto rule = [weights](Values own) {
    Quantity total;
    for (std::size_t i = 0; i < own.size(); ++i) total += weights[i] * own[i];
    return total;
  };
  return {rule, inputs};
}

Quantity bits_of(std::span<const std::size_t> positions) {
  std::uint64_t bits = 0;
  for (const std::size_t position : positions) bits |= std::uint64_t{1} << position;
  return bits;
}

// P(x) as if the features were independent overall, from the model's factors or from the raw counts.
Quantity product_of_marginals(const Explanation& explanation, bool from_counts) {
  Quantity result = 1;
  for (std::size_t j = 0; j < explanation.classes[0].factors.size(); ++j) {
    Quantity above;
    Quantity below;
    for (const ClassWorking& working : explanation.classes) {
      const Factor& factor = working.factors[j];
      const bool is_counted = from_counts && factor.counts;
      above += is_counted ? factor.counts->count : working.prior.value * factor.base.value_or(factor.value);
      below += is_counted ? factor.counts->total : working.prior.value;
    }
    result *= pow(above / below, explanation.classes[0].factors[j].power);
  }
  return result;
}

struct PosteriorSteps {
  Worksheet& sheet;
  const Explanation& explanation;
  const Detail& detail;
  Indices products{};
  Indices scores{};
  Indices logs{};
  Indices posteriors{};

  [[nodiscard]] Math shown(Index index) const { return detail.prose ? figure_of(sheet.steps[index]) : Math(); }
  [[nodiscard]] double log_unit() const { return detail.log_base == 0 ? 1 : std::log(detail.log_base); }
  [[nodiscard]] Math name(std::size_t c) const { return word(explanation.classes[c].label.spelled()); }

  void add_scores(std::span<const Index> priors) {
    for (std::size_t c = 0; c < priors.size(); ++c) {
      const ClassWorking& working = explanation.classes[c];
      Step step{.kind = &score_step,
                .label = working.label,
                .value = working.score,
                .log = working.log_score,
                .calculation = product_of({priors[c], products[c]}),
                .slips = {{&causes::no_prior, same_as(products[c])}},
                .role = Role::subtotal,
                .scale = sheet.steps[products[c]].scale,
                .one_digit = true,
                .title = math("P(#) P(x | #)", {name(c), name(c)})};
      if (detail.prose) step.working = math("# · #", {shown(priors[c]), shown(products[c])});
      // Someone who adds the factors may add the prior as well.
      const std::vector<Slip>& slips = sheet.steps[products[c]].slips;
      const auto added = std::ranges::find(slips, &causes::added, &Slip::cause);
      Indices terms = added != slips.end() ? added->calculation.inputs : Indices{products[c]};
      terms.push_back(priors[c]);
      step.slips.push_back({&causes::added, sum_of(std::move(terms)), 1});
      scores.push_back(sheet.add(std::move(step)));
    }
  }

  void add_logs() {
    for (std::size_t c = 0; c < scores.size(); ++c) {
      const ClassWorking& working = explanation.classes[c];
      Step step{.kind = &log_step,
                .label = working.label,
                .value = working.score == 1 ? 0 : Quantity::approximate(working.log_score / log_unit()),
                .calculation = {[unit = log_unit()](Values own) { return log(own[0]) / Quantity::approximate(unit); },
                                {scores[c]}},
                .scale = Scale::logarithm,
                .title = math("ln(#)", {sheet.steps[scores[c]].title})};
      if (detail.prose) step.working = math("ln#", {bracketed(shown(scores[c]))});
      logs.push_back(sheet.add(std::move(step)));
    }
  }

  Index add_evidence() {
    Step step{.kind = &evidence_step,
              .value = explanation.evidence,
              .log = explanation.log_evidence,
              .calculation = sum_of(scores),
              .slips = {{&causes::evidence_without_priors, sum_of(products)}},
              .role = Role::subtotal,
              .scale = sheet.scale_of(scores),
              .title = math("P(x)")};
    for (int habit = 0; detail.slips && habit < 2; ++habit) {
      step.slips.push_back({&causes::marginals, constant(product_of_marginals(explanation, habit == 1)), habit});
    }
    std::vector<Math> parts;
    for (const Index score : scores) parts.push_back(shown(score));
    step.working = joined(parts, " + ");
    return sheet.add(std::move(step));
  }

  // Where every score is zero they are undefined, but someone who smoothed will still have an answer.
  void add_posteriors(Index evidence) {
    for (std::size_t c = 0; c < scores.size(); ++c) {
      const ClassWorking& working = explanation.classes[c];
      Step step{.kind = &posterior_step,
                .label = working.label,
                .value = working.posterior.value_or(Quantity::approximate(NAN)),
                .log = working.log_score - explanation.log_evidence,
                .calculation = quotient_of(scores[c], evidence),
                .slips = {{&causes::score_as_posterior, same_as(scores[c])},
                          {&causes::likelihood_as_posterior, same_as(products[c])}},
                .scale = Scale::probability,
                .is_share = true,
                .is_listed = working.posterior.has_value(),
                .title = math("P(# | x)", {name(c)})};
      if (detail.prose) step.working = over(shown(scores[c]), shown(evidence));
      const auto from_logs = [c, unit = Quantity::approximate(log_unit())](Values own) {
        Quantity total;
        for (const Quantity& each : own) total += exp((each - own[c]) * unit);
        return 1 / total;
      };
      step.routes.push_back({from_logs, logs});
      posteriors.push_back(sheet.add(std::move(step)));
    }
  }

  void add_label() {
    Step step{.kind = &label_step,
              .value = bits_of(explanation.best),
              .calculation = {&greatest, scores},
              .routes = {{&greatest, logs}, {&greatest, posteriors}},
              .title = math("argmax P(c | x)")};
    for (const ClassWorking& working : explanation.classes) step.choices.push_back(working.label);
    // Between two classes, one posterior settles it.
    for (std::size_t c = 0; scores.size() == 2 && c < 2; ++c) {
      const auto rule = [c](Values own) {
        return greatest(c == 0 ? std::array{own[0], 1 - own[0]} : std::array{1 - own[0], own[0]});
      };
      step.routes.push_back({rule, {posteriors[c]}});
    }
    sheet.add(std::move(step));
  }
};

}  // namespace

void add_risk_steps(Worksheet& sheet, const Loss& loss, const std::vector<Index>& probabilities,
                    const Explanation* explanation, const Detail& detail) {
  const bool has_query = explanation != nullptr;
  Indices risks;
  for (std::size_t d = 0; d < loss.decisions.size(); ++d) {
    std::vector<Quantity> costs;
    std::vector<Math> parts;
    for (std::size_t c = 0; c < probabilities.size(); ++c) {
      Step& probability = sheet.steps[probabilities[c]];
      costs.push_back(loss.cost(d, c));
      if (detail.prose) parts.push_back(math("# · #", {short_figure(costs[c]), figure_of(probability)}));
      if (has_query) probability.role = Role::factor;
    }
    Step step{.kind = has_query ? &risk_step : &prior_risk_step,
              .label = loss.decisions[d],
              .calculation = weighted_sum(costs, probabilities),
              .title = math(has_query ? "R(# | x)" : "R(#)", {word(loss.decisions[d].spelled())}),
              .working = joined(parts, " + ")};
    if (detail.slips && loss.decisions.size() == costs.size()) {
      for (std::size_t c = 0; c < costs.size(); ++c) costs[c] = loss.cost(c, d);
      step.slips = {{&causes::transposed_loss, weighted_sum(costs, probabilities)}};
    }
    step.value = has_query ? explanation->risks[d].risk : sheet.calculate(step.calculation);
    risks.push_back(sheet.add(std::move(step)));
  }
  Step step{.kind = &decision_step,
            .calculation = {&least, risks},
            .title = math(has_query ? "argmin R(d | x)" : "argmin R(d)")};
  step.choices = loss.decisions;
  step.value = has_query ? bits_of(explanation->decisions) : sheet.calculate(step.calculation);
  sheet.add(std::move(step));
}

void add_posterior_steps(Worksheet& sheet, const Explanation& explanation, const Loss& loss,
                         std::span<const Index> priors, std::vector<Step> products, const Detail& detail) {
  PosteriorSteps builder{sheet, explanation, detail};
  for (Step& product : products) builder.products.push_back(sheet.add(std::move(product)));
  builder.add_scores(priors);
  builder.add_logs();
  builder.add_posteriors(builder.add_evidence());
  builder.add_label();
  if (!explanation.risks.empty()) add_risk_steps(sheet, loss, builder.posteriors, &explanation, detail);
}

}  // namespace bayeskit::homework
