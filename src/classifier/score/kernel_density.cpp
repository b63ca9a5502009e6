#include "classifier/score/kernel_density.hpp"

#include <algorithm>

#include "distributions/gaussian.hpp"
#include "numeric/simd.hpp"

namespace bayeskit {
namespace {

using Entry = ValueCounts::Entry;

double total_count(std::span<const Entry> values) {
  double total = 0;
  for (const Entry& entry : values) total += entry.count;
  return total;
}

// Between the two order statistics around it, as R's default does.
double quantile(std::span<const Entry> values, double total, double share) {
  const double rank = share * std::max(0.0, total - 1);
  const auto at_rank = [&](double wanted) {
    for (const Entry& entry : values) {
      wanted -= entry.count;
      if (wanted < 0) return entry.value;
    }
    return values.back().value;
  };
  return std::lerp(at_rank(std::floor(rank)), at_rank(std::floor(rank) + 1), rank - std::floor(rank));
}

double exponent(double distance) { return Gaussian::exponent(distance, 0.0, Gaussian::curvature(1)); }

}  // namespace

double KernelDensity::usual_bandwidth(std::span<const Entry> values, double deviation) {
  const double total = total_count(values);
  const double from_quartiles = (quantile(values, total, 0.75) - quantile(values, total, 0.25)) / 1.34;
  return 0.9 * (from_quartiles > 0 ? std::min(deviation, from_quartiles) : deviation) * std::pow(total, -0.2);
}

KernelDensity::KernelDensity(std::span<const Entry> values, double bandwidth)
    : values_(values),
      bandwidth_(bandwidth),
      log_scale_(Gaussian::peak(1).value - std::log(bandwidth) - std::log(total_count(values))) {
  for (std::size_t first = 0, end = 0; first < values.size(); first = end) {
    while (end < values.size() && values[end].value - values[first].value <= bandwidth / 2) ++end;
    Box& box =
        boxes_.emplace_back(values.subspan(first, end - first), (values[first].value + values[end - 1].value) / 2);
    if (box.values.size() < 4) continue;
    box.series.resize(series_terms);
    for (const auto& [value, count] : box.values) {
      const double t = (value - box.centre) / bandwidth;
      double term = count * std::exp(exponent(t));
      for (std::size_t k = 0; k < series_terms; term *= t / static_cast<double>(++k)) box.series[k] += term;
    }
  }
}

double KernelDensity::log_density(double x) const {
  // Everything is relative to the nearest value's kernel, so a far query does not underflow.
  const auto above = std::ranges::lower_bound(values_, x, {}, &Entry::value);
  const double nearest = std::min(above == values_.end() ? INFINITY : above->value - x,
                                  above == values_.begin() ? INFINITY : x - (above - 1)->value) /
                         bandwidth_;
  const double top = exponent(nearest);
  if (std::isinf(top)) return top;
  const double reach =
      (std::sqrt(nearest * nearest + 80) * (1 + 1e-12) + 0.25) * bandwidth_;  // beyond it a kernel is below e⁻⁴⁰
  double sum = 0;
  for (auto box = std::ranges::lower_bound(boxes_, x - reach, {}, &Box::centre);
       box != boxes_.end() && box->centre <= x + reach; ++box) {
    const double u = (x - box->centre) / bandwidth_;
    if (box->series.empty() || std::abs(u) > 12) {
      for (const auto& [value, count] : box->values) sum += count * std::exp(exponent((x - value) / bandwidth_) - top);
      continue;
    }
    sum += simd::polynomial(box->series, u) * std::exp(exponent(u) - top);
  }
  return log_scale_ + top + std::log(sum);
}

}  // namespace bayeskit
