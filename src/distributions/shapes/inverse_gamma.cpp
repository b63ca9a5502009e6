#include <cmath>

#include "distributions/shapes/conjugate.hpp"

namespace bayeskit::estimation {
namespace {

// v^(−n/2) exp(−(S + weight (μ − center)²) / 2v), where v is σ².
class InverseGamma final : public Shape {
 public:
  struct Mean {
    Quantity weight;
    Quantity center;
  };

  InverseGamma(Quantity n, Quantity scatter, std::optional<Mean> mean)
      : n_(std::move(n)), scatter_(std::move(scatter)), mean_(std::move(mean)) {}

  [[nodiscard]] double log_at(std::span<const double> point) const override {
    const double n = n_.value();
    const double squares = squares_about(point[0]);
    const double v = point.back();
    if (n == 0) return 0;
    if (v == 0) return squares > 0 ? -HUGE_VAL : HUGE_VAL;
    return -(n * std::log(v) + squares / v) / 2;
  }

  [[nodiscard]] double log_profile(std::size_t parameter, double x) const override {
    if (mean_ && parameter == 0) return log_at(std::array{x, squares_about(x) / n_.value()});
    return log_at(std::array{mean_ ? mean_->center.value() : 0, x});
  }

  [[nodiscard]] Interval domain(std::size_t parameter) const override {
    return {mean_ && parameter == 0 ? -HUGE_VAL : 0, HUGE_VAL};
  }

  [[nodiscard]] Peak peak() const override {
    if (n_.sign() == 0) return Peak::flat();
    Point point{scatter_ / n_};
    if (mean_) point.insert(point.begin(), mean_->center);
    return {
        scatter_.sign() > 0 ? Peak::Kind::interior : Peak::Kind::unbounded,
        point,
        {"The values do not vary about the mean, so the function grows without bound as the variance falls to 0. The estimate is that end of the range, which is no longer a density.",
         "观测值相对于均值没有任何偏差，方差趋于 0 时函数无界增大。估计值取该端点，但此时分布已退化。"}};
  }

  [[nodiscard]] std::optional<Quantity> information(const Point& peak, std::size_t parameter) const override {
    const Quantity& v = peak.back();
    if (v.sign() == 0) return {};
    return mean_ && parameter == 0 ? mean_->weight / v : n_ / (2 * v * v);
  }

  [[nodiscard]] std::vector<std::string_view> prior_names() const override { return {name()}; }

  [[nodiscard]] SharedShape shape_of(const Prior& prior, const Place& /*place*/) const override {
    const auto make = [&](const auto& given, const std::optional<Mean>& mean) {
      return std::make_shared<InverseGamma>(2 * given.shape + offset(), 2 * given.scale, mean);
    };
    if (const auto* given = std::get_if<InverseGammaPrior>(&prior); given != nullptr && !mean_) return make(*given, {});
    const auto* given = std::get_if<NormalInverseGammaPrior>(&prior);
    if (given == nullptr || !mean_) return {};
    return make(*given, Mean{given->kappa, given->mean});
  }

  [[nodiscard]] SharedShape times(const SharedShape& likelihood) const override {
    const auto& data = static_cast<const InverseGamma&>(*likelihood);
    if (!mean_) return std::make_shared<InverseGamma>(data.n_ + n_, data.scatter_ + scatter_, mean_);
    // Completing the square in μ leaves a term for the distance between the two centers.
    const auto& [own_weight, own_center] = *mean_;
    const auto& [weight, center] = *data.mean_;
    const Quantity total = weight + own_weight;
    const Quantity middle = (weight * center + own_weight * own_center) / total;
    const Quantity scatter = data.scatter_ + scatter_ + weight * own_weight / total * pow(center - own_center, 2);
    return std::make_shared<InverseGamma>(data.n_ + n_, scatter, Mean{total, middle});
  }

  [[nodiscard]] Penalty penalty() const override {
    Estimates values{{"n", n_}, {"sumOfSquaredDeviations", scatter_}};
    Text added;
    if (mean_) {
      values.insert(values.end(), {{"kappa", mean_->weight}, {"mean", mean_->center}});
      added = say({" To the mean it adds κ = {kappa} observations at {mean}.",
                   "对均值而言，还相当于在 {mean} 处加入 κ = {kappa} 个观测。"},
                  {{"kappa", mean_->weight}, {"mean", mean_->center}});
    }
    return {
        "pseudo-counts",
        say({"The prior adds imaginary observations: {n} to the divisor of the variance, and {scatter} to the sum of squared deviations.{added}",
             "先验相当于加入虚拟观测：方差的分母增加 {n}，离差平方和增加 {scatter}。{added}"},
            {{"n", n_}, {"scatter", scatter_}, {"added", added}}),
        values};
  }

  [[nodiscard]] bool is_proper() const override { return shape().sign() > 0 && scatter_.sign() > 0; }

  [[nodiscard]] Mass area_over(const Shape& prior) const override {
    return Mass::from_log(log_area() - static_cast<const InverseGamma&>(prior).log_area());
  }

  [[nodiscard]] Law marginal(std::size_t parameter) const override {
    if (!mean_ || parameter == 1) return inverse_gamma_law(shape(), scale());
    return student_law(2 * shape(), mean_->center, scale() / (shape() * mean_->weight));
  }

  [[nodiscard]] Distribution distribution() const override {
    Estimates parameters{{"shape", shape()}, {"scale", scale()}};
    if (mean_) parameters.insert(parameters.end(), {{"mean", mean_->center}, {"kappa", mean_->weight}});
    return {name(), parameters};
  }
  [[nodiscard]] Prior with_parameters(std::span<const Quantity> own) const override {
    if (mean_) return NormalInverseGammaPrior{own[2], own[3], own[0], own[1]};
    return InverseGammaPrior{own[0], own[1]};
  }

 private:
  [[nodiscard]] std::string_view name() const { return mean_ ? "normal-inverse-gamma" : "inverse-gamma"; }
  [[nodiscard]] int offset() const { return mean_ ? 3 : 2; }
  [[nodiscard]] Quantity shape() const { return (n_ - offset()) / 2; }
  [[nodiscard]] Quantity scale() const { return scatter_ / 2; }

  [[nodiscard]] double squares_about(double mu) const {
    const double distance = mean_ ? mu - mean_->center.value() : 0;
    return scatter_.value() + (mean_ ? mean_->weight.value() * distance * distance : 0);
  }

  // Less the mean's ln √(2π), which cancels.
  [[nodiscard]] double log_area() const {
    const double a = shape().value();
    return std::lgamma(a) - a * std::log(scale().value()) - (mean_ ? std::log(mean_->weight.value()) / 2 : 0);
  }

  Quantity n_;
  Quantity scatter_;
  std::optional<Mean> mean_;
};

}  // namespace

SharedShape inverse_gamma_shape(const Quantity& n, const Quantity& scatter, const std::optional<Quantity>& center) {
  return std::make_shared<InverseGamma>(n, scatter,
                                        center ? std::optional(InverseGamma::Mean{n, *center}) : std::nullopt);
}

}  // namespace bayeskit::estimation
