#include "classifier/score/loss.hpp"

#include <algorithm>

namespace bayeskit {

Loss::Loss(const Basis& basis) : classes_(basis.classes.size()) {
  const Costs& loss = basis.settings.loss;
  if (loss.empty()) return;
  const auto has = [](const auto& list, const std::string& name) {
    return std::ranges::any_of(list, [&](const auto& item) { return item.name == name; });
  };
  std::vector<std::string> labels;
  for (std::size_t c = 0; c < classes_; ++c) {
    labels.push_back(basis.label(c).spelled());
    if (has(loss, labels.back())) decisions.push_back(basis.label(c));
  }
  for (const auto& [decision, costs] : loss) {
    if (!std::ranges::contains(labels, decision)) decisions.emplace_back(decision);
  }
  for (const Label& decision : decisions) {
    const auto& [name, costs] = *std::ranges::find(loss, decision.spelled(), &Costs::value_type::name);
    // Being right costs nothing unless it is said to.
    for (const std::string& truth : labels)
      costs_.push_back(truth == name && !has(costs, truth) ? 0 : stated_for(costs, truth, Place("loss")[name]));
  }
}

}  // namespace bayeskit
