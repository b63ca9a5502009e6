#include "distributions/moments.hpp"

#include <cmath>
#include <optional>

namespace bayeskit {
namespace {

// Most columns are short decimals with whole weights. Counted in units of their last place they sum exactly in
// doubles, which is far cheaper than a fraction a cell.
std::optional<ExactSums> sum_short_decimals(const double* column, std::size_t stride,
                                            std::span<const WeightedRow> rows) {
  double scale = 1;
  double weight = 0;
  double sum = 0;
  double squares = 0;
  for (const auto& [row, times] : rows) {
    const double value = column[row * stride];
    if (std::isnan(value)) continue;
    for (; std::rint(value * scale) / scale != value; scale *= 10, sum *= 10, squares *= 100) {
      if (scale >= 1e7) return std::nullopt;
    }
    const double units = std::rint(value * scale);
    weight += times;
    sum += times * units;
    squares += times * units * units;
    if (times != std::trunc(times) || !(squares + weight < 0x1p53)) return std::nullopt;
  }
  const auto whole = [](double number) { return static_cast<std::int64_t>(number); };
  return ExactSums{whole(weight), Quantity::ratio(whole(sum), whole(scale)),
                   Quantity::ratio(whole(squares), whole(scale * scale))};
}

}  // namespace

void ExactSums::add(const Quantity& value, const Quantity& times) {
  const Quantity weighted = value * times;
  merge({times, weighted, weighted * value});
}

void ExactSums::add(const double* column, std::size_t stride, std::span<const WeightedRow> rows) {
  if (!is_exact()) return;
  if (const auto sums = sum_short_decimals(column, stride, rows)) return merge(*sums);
  for (const auto& [row, times] : rows) {
    if (!std::isnan(column[row * stride])) add(Quantity::decimal(column[row * stride]), Quantity::decimal(times));
    if (!is_exact()) return;
  }
}

void ExactSums::merge(const ExactSums& other, int sign) {
  weight += other.weight * sign;
  sum += other.sum * sign;
  squares += other.squares * sign;
}

Summary<Quantity> ExactSums::summary() const {
  if (weight.sign() <= 0) return {};
  const Quantity mean = sum / weight;
  return {weight, mean, squares - sum * mean};
}

Summary<Quantity> approximate(const Summary<double>& summary) {
  return {Quantity::decimal(summary.weight),      Quantity::approximate(summary.mean),
          Quantity::approximate(summary.scatter), Quantity::decimal(summary.least),
          Quantity::decimal(summary.greatest),    Quantity::approximate(summary.partner_mean)};
}

Moments moments_of(const Summary<Quantity>& summary) {
  const double scatter = summary.scatter.value();
  const double mean = summary.mean.value();
  const double weight = summary.weight.value();
  return {mean, weight, 0, scatter, scatter, weight * std::abs(mean)};
}

}  // namespace bayeskit
