#include "evaluation/decisions/rule.hpp"

#include <algorithm>
#include <cmath>

#include "table/value_table.hpp"

namespace bayeskit::decisions {

Rule::Rule(const Predictor& of) : predictor(of) {
  predictor.require_classes();
  for (const Factor& prior : priors_of(predictor)) priors.push_back(prior.value);
}

Quantity Rule::cost(std::size_t decision, std::size_t truth) const {
  if (predictor.loss().decisions.empty()) return decision == truth ? 0 : 1;
  return predictor.loss().cost(decision, truth);
}

Rule::Choice Rule::choose(std::span<const double> logs) const {
  std::vector<double> shares(priors.size());
  for (std::size_t c = 0; c < shares.size(); ++c) shares[c] = std::log(priors[c].value()) + logs[c];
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

Question read_question(Model& model, const Input& options) {
  options.allow({"column", "given"});
  const Input given = options["given"];
  const Input column = options["column"];
  std::vector<Quantity> posteriors;
  if (!given.keys().empty()) {
    ValueTable row = ValueTable::of_row(given);
    for (const ClassWorking& working : model.explain(row).classes) {
      if (!working.posterior) given.reject({"possible under some class", "在某个类别下可能出现的取值"});
      posteriors.push_back(*working.posterior);
    }
  }
  Question question{Rule(model.predictor()), {}};
  if (!posteriors.empty()) question.rule.priors = posteriors;
  std::vector<std::string_view> known;
  std::vector<std::string_view> open;
  for (View& view : views_of(model.predictor())) {
    const Feature feature{&model.predictor(), std::move(view)};
    known.emplace_back(feature.name());
    if (given[feature.name()]) continue;
    open.emplace_back(feature.name());
    question.features.push_back(feature);
  }
  given.allow(known);
  // A matrix's columns are known by number.
  const Input name(column.value().is_number() ? Value(column.value().spelled()) : column.value(), column.path());
  if (name) question.features = {question.features[name.choice(open)]};
  return question;
}

}  // namespace bayeskit::decisions
