#include "classifier/score/joint_scorer.hpp"

#include <cmath>
#include <numeric>
#include <span>

#include "classifier/score/score_loops.hpp"

namespace bayeskit {

JointScorer::JointScorer(const Basis& basis)
    : Scorer(basis.schema.offset(ColumnKind::joint), basis.schema.joints.size()), stride_(basis.stride) {
  const std::vector<double>& totals = basis.statistics.class_weights;
  const double all = std::accumulate(totals.begin(), totals.end(), 0.0);
  for (const JointColumn* joint : basis.schema.joints) {
    const std::size_t j = joint->index;
    const CountTable& counts = basis.statistics.joints[j];
    Margins& margins = margins_.emplace_back(counts.level_totals());
    for (std::size_t code = Levels::first; code < joint->end(); ++code) margins.levels += is_seen(j, code) ? 1 : 0;
    starts_.push_back(static_cast<std::uint32_t>(logs_.size()));
    logs_.resize(logs_.size() + joint->end() * stride_);
    for (std::size_t c = 0; c < basis.classes.size(); ++c) {
      const std::uint32_t id = basis.classes[c];
      const double added = pseudo_count(joint->smoothing, totals[id], all);
      const auto log_for = [&](double count) {
        return weighted(basis.weight(offset + j), std::log(smoothed(count, totals[id], added, margins.levels)));
      };
      const double for_none = log_for(0);  // which most combinations have in most classes
      for (std::size_t code = Levels::first; code < joint->end(); ++code) {
        const double count = counts.at(code, id);
        if (is_seen(j, code)) logs_[starts_[j] + code * stride_ + c] = count == 0 ? for_none : log_for(count);
      }
    }
  }
}

void JointScorer::score(const Batch& batch, std::size_t first, std::size_t end, double* scores) const {
  add_categorical_logs({batch.rows(), stride_, scores}, &batch.joint_codes[first], width, logs_.data(),
                       std::span(starts_).subspan(first, end - first));
}

}  // namespace bayeskit
