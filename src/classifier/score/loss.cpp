#include "classifier/score/loss.hpp"

#include <algorithm>

#include "table/number_reader.hpp"

namespace bayeskit {

Loss::Loss(const Basis& basis) : classes_(basis.classes.size()) {
  const Input loss(basis.settings.loss, "loss");
  if (!loss) return;
  std::vector<std::string> labels;
  for (std::size_t c = 0; c < classes_; ++c) {
    labels.push_back(basis.label(c).spelled());
    if (loss[labels.back()]) decisions.push_back(basis.label(c));
  }
  for (const std::string& key : loss.keys()) {
    if (std::ranges::find(labels, key) == labels.end()) decisions.emplace_back(key);
  }
  for (const Value& decision : decisions) {
    const Input row = loss[decision.spelled()];
    // Being right costs nothing unless it is said to.
    for (const std::string& truth : labels)
      costs_.push_back(!row[truth] && truth == decision.spelled() ? 0 : read_quantity(row[truth]));
  }
}

}  // namespace bayeskit
