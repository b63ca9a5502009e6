#include "evaluation/tuning/joint_counter.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace bayeskit::evaluation {
namespace {

// The logarithm of a positive number, within 0.001: its exponent, and a cubic in its mantissa. Loops over it vectorise.
float rough_log(float number) {
  const auto bits = std::bit_cast<std::int32_t>(number);
  const float x = std::bit_cast<float>((bits & 0x7FFFFF) | 0x3F800000) - 1;
  return 0.693147F * static_cast<float>((bits >> 23) - 127) + x * (0.98620F + x * (-0.40680F + x * 0.11375F));
}

}  // namespace

JointCounter::JointCounter(const Examples& examples)
    : examples_(examples), scales_(examples.classes), own_scales_(examples.rows()), cell_of_(examples.rows()) {
  std::vector<double> sizes(examples.classes);
  double total = 0;
  for (std::size_t row = 0; row < examples.rows(); ++row) {
    sizes[examples.class_of[row]] += examples.weights[row];
    total += examples.weights[row];
  }
  const auto scale = [&](double size) { return static_cast<float>(size > 1e-6 ? total / size : 0); };
  for (std::size_t c = 0; c < examples.classes; ++c) scales_[c] = scale(sizes[c]);
  for (std::size_t row = 0; row < examples.rows(); ++row)
    own_scales_[row] = scale(sizes[examples.class_of[row]] - examples.weights[row]);
}

void JointCounter::count(std::span<const Grouping* const> parts) {
  const std::size_t rows = examples_.rows();
  const std::size_t classes = examples_.classes;
  cell_of_ = parts.front()->group_of;
  std::uint16_t* cells = cell_of_.data();
  std::size_t size = parts.front()->size;
  for (const Grouping* part : parts.subspan(1)) {
    const std::uint16_t* groups = part->group_of.data();
    const auto times = static_cast<std::uint16_t>(part->size);
    for (std::size_t row = 0; row < rows; ++row)
      cells[row] = static_cast<std::uint16_t>(cells[row] * times + groups[row]);
    size *= part->size;
  }
  counts_.assign(size * classes, 0);
  float* counts = counts_.data();
  const std::uint32_t* class_of = examples_.class_of.data();
  const float* weights = examples_.weights.data();
  for (std::size_t row = 0; row < rows; ++row) counts[cells[row] * classes + class_of[row]] += weights[row];
}

// One Newton step on the new weight, while the old ones may all shrink alike to make room for it.
double JointCounter::promise(std::span<const Confusion> confusions, double smoothing) const {
  const auto added = static_cast<float>(smoothing);
  constexpr float stiffness = 5;
  float slope = 0;
  float curvature = 0;
  float overlap = 0;
  float old_curvature = 1e-9F;
  for (const Confusion& each : confusions) {
    const float* counts = &counts_[cell_of_[each.row] * examples_.classes];
    const float own = (counts[each.truth] - examples_.weights[each.row]) * own_scales_[each.row];
    const float margin = rough_log((own + added) / (counts[each.rival] * scales_[each.rival] + added));
    slope += each.slope * margin;
    curvature += each.curvature * margin * margin;
    overlap += each.curvature * margin * each.margin;
    old_curvature += each.curvature * each.margin * each.margin;
  }
  return slope * std::abs(slope) / (2 * (curvature - overlap * overlap / old_curvature + stiffness));
}

Logs JointCounter::logs(double smoothing) const {
  const auto added = static_cast<float>(smoothing);
  const std::size_t classes = examples_.classes;
  std::vector<float> table = counts_;
  for (std::size_t at = 0; at < table.size(); at += classes) {
    for (std::size_t c = 0; c < classes; ++c) table[at + c] *= scales_[c];
  }
  for (float& each : table) each = rough_log(each + added);
  Logs result(examples_.rows() * classes);
  for (std::size_t row = 0; row < examples_.rows(); ++row) {
    const std::size_t cell = cell_of_[row] * classes;
    for (std::size_t c = 0; c < classes; ++c) result[row * classes + c] = table[cell + c];
    const std::size_t truth = examples_.class_of[row];
    result[row * classes + truth] =
        rough_log((counts_[cell + truth] - examples_.weights[row]) * own_scales_[row] + added);
  }
  return result;
}

}  // namespace bayeskit::evaluation
