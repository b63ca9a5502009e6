#include "distributions/shapes/smooth.hpp"

#include <array>
#include <cmath>

#include "numeric/special.hpp"

namespace bayeskit::estimation {
namespace {

class Smooth final : public Shape {
 public:
  explicit Smooth(SmoothLikelihood likelihood) : likelihood_(std::move(likelihood)) {}

  [[nodiscard]] double log_at(std::span<const double> point) const override {
    if (likelihood_.n.sign() == 0) return 0;
    const double value = likelihood_.logarithm(point);
    return std::isnan(value) ? -HUGE_VAL : value;
  }

  [[nodiscard]] double log_profile(std::size_t parameter, double x) const override {
    if (likelihood_.parameters == 1) return log_at({&x, 1});
    const double usual = likelihood_.peak.empty() ? 1 : likelihood_.peak[1 - parameter];
    const auto depth = [&](double log_ratio) {
      const double other = usual * std::exp(log_ratio);
      return std::min(-log_at(parameter == 0 ? std::array{x, other} : std::array{other, x}), 1e300);
    };
    // A walk downhill brackets the least depth, which may be in a very narrow valley.
    double step = depth(0.01) < depth(0) ? 0.01 : -0.01;
    while (std::abs(step) < 100 && depth(2 * step) < depth(step)) step *= 2;
    const double least = depth(find_minimum(depth, -0.01 * std::copysign(1.0, step), 2 * step));
    return least < 1e300 ? -least : -HUGE_VAL;
  }

  [[nodiscard]] Interval domain(std::size_t /*parameter*/) const override { return {0, HUGE_VAL}; }

  [[nodiscard]] Peak peak() const override {
    if (likelihood_.n.sign() == 0) return Peak::flat();
    if (likelihood_.peak.empty()) {
      return {.reason = {"The values are all equal, so the function rises for ever as the distribution narrows.",
                         "观测值全都相等，分布越集中，函数越大，没有上限。"}};
    }
    Peak top{Peak::Kind::interior};
    for (const double each : likelihood_.peak) top.point.push_back(Quantity::approximate(each));
    return top;
  }

  [[nodiscard]] std::optional<Quantity> information(const Point& peak, std::size_t parameter) const override {
    return Quantity::approximate(likelihood_.information(values_of(peak))[parameter][parameter]);
  }

  [[nodiscard]] std::optional<Quantity> sampling_variance(const Point& peak, std::size_t parameter) const override {
    return inverse_diagonal(likelihood_.information(values_of(peak)), parameter).transform(Quantity::approximate);
  }

  [[nodiscard]] bool is_proper() const override { return false; }
  [[nodiscard]] Obstacle why_improper() const override { return Obstacle::not_attempted; }

 private:
  SmoothLikelihood likelihood_;
};

}  // namespace

SharedShape smooth_shape(SmoothLikelihood likelihood) { return std::make_shared<Smooth>(std::move(likelihood)); }

}  // namespace bayeskit::estimation
