#include "evaluation/decisions/rule.hpp"

#include <algorithm>
#include <cmath>

#include "evaluation/column_choice.hpp"

namespace bayeskit::decisions {
namespace {

constexpr Message in_joint{
    "joint-column",
    "This model also counts \"{column}\" in bins or together with other columns, so no one distribution of it decides. Measure the model on data, or use one from fit.",
    "该模型还把“{column}”列分箱或与其他列合并计数，决策不取决于它的单个分布。请在数据上评估该模型，或改用 fit 得到的模型。"};

void refuse_joints(const Schema& schema, const Column& column) {
  for (const JointColumn* joint : schema.joints) {
    if (joint->weight > 0 && std::ranges::contains(joint->parts, &column, &JointColumn::Member::column))
      fail(in_joint, {{"column", column.name}});
  }
}

}  // namespace

Rule::Rule(const Predictor& of) : predictor(of), prior_weight(of.basis().weights.prior) {
  predictor.require_classes();
  for (const Factor& prior : priors_of(predictor)) priors.push_back(prior.value);
}

Rule Rule::with_even_priors() const {
  Rule even = *this;
  for (Quantity& prior : even.priors) prior = Quantity(1) / priors.size();
  return even;
}

Quantity Rule::cost(std::size_t decision, std::size_t truth) const {
  if (predictor.loss().decisions.empty()) return decision == truth ? 0 : 1;
  return predictor.loss().cost(decision, truth);
}

Rule::Choice Rule::choose(std::span<const double> logs) const {
  std::vector<double> shares(priors.size());
  for (std::size_t c = 0; c < shares.size(); ++c)
    shares[c] = weighted(prior_weight, std::log(priors[c].value())) + logs[c];
  const double top = std::ranges::max(shares);
  if (top == -HUGE_VAL) return {};
  for (double& share : shares) share = std::exp(share - top);
  std::vector<double> risks;
  predictor.loss().risks(shares.data(), risks);
  if (risks.empty()) {
    for (const double share : shares) risks.push_back(-share);
  }
  const double least = std::ranges::min(risks);
  Choice choice{nothing, HUGE_VAL};
  for (std::size_t d = 0; d < risks.size(); ++d) {
    if (choice.decision == nothing && risks[d] <= least + 1e-14 * std::abs(least)) {
      choice.decision = static_cast<int>(d);
    } else {
      choice.margin = std::min(choice.margin, risks[d] - least);
    }
  }
  return choice;
}

std::vector<Factor> Feature::curves() const {
  const FittedColumn fitted = view->table(1);
  return !fitted.rows.empty() && fitted.rows[0][0].curve ? fitted.rows[0] : std::vector<Factor>();
}

Question question_of(Model& model, const std::optional<std::string>& column, Table* given) {
  const Place place = "options.given";
  const std::vector<std::string> known = given != nullptr ? given->names : std::vector<std::string>();
  std::vector<Quantity> posteriors;
  if (!known.empty()) {
    for (const ClassWorking& working : model.explain(*given).classes) {
      if (!working.posterior) place.reject(known, {"possible under some class", "在某个类别下可能出现的取值"});
      posteriors.push_back(*working.posterior);
    }
  }
  Question question{Rule(model.predictor()), {}};
  if (!posteriors.empty()) {
    question.rule.priors = posteriors;
    question.rule.prior_weight = 1;
  }
  std::vector<std::string> all;
  std::vector<std::string> open;
  for (const Column* input : model.schema().inputs()) all.push_back(input->name);
  for (const std::string& name : known) place.allow(name, all);
  for (View& view : views_of(model.predictor())) {
    if (view->column.kind == ColumnKind::joint || std::ranges::contains(known, view->column.name)) continue;
    open.push_back(view->column.name);
    question.features.push_back({&model.predictor(), std::move(view)});
  }
  if (column) {
    if (const Column* named = model.schema().find(*column)) refuse_joints(model.schema(), *named);
    question.features = {question.features[evaluation::position_among(open, *column, "options.column")]};
    return question;
  }
  for (const Column* input : model.schema().inputs()) {
    if (!std::ranges::contains(known, input->name)) refuse_joints(model.schema(), *input);
  }
  return question;
}

}  // namespace bayeskit::decisions
