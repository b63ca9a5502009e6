#include <cmath>

#include "distributions/shapes/conjugate.hpp"

namespace bayeskit::estimation {
namespace {

// v^(−n/2) exp(−(S + weight (μ − center)²) / 2v), where v is σ².
class InverseGamma final : public Shape {
 public:
  struct Mean {
    Coefficient weight;
    Coefficient center;
  };

  InverseGamma(Coefficient n, Coefficient scatter, std::optional<Mean> mean)
      : n_(std::move(n)), scatter_(std::move(scatter)), mean_(std::move(mean)) {}

  [[nodiscard]] double log_at(std::span<const double> point) const override {
    const double n = n_.value.value();
    const double squares = squares_about(point[0]);
    const double v = point.back();
    if (n == 0) return 0;
    if (v == 0) return squares > 0 ? -HUGE_VAL : HUGE_VAL;
    return -(n * std::log(v) + squares / v) / 2;
  }

  [[nodiscard]] double log_profile(std::size_t parameter, double x) const override {
    if (mean_ && parameter == 0) return log_at(std::array{x, squares_about(x) / n_.value.value()});
    return log_at(std::array{mean_ ? mean_->center.value.value() : 0, x});
  }

  [[nodiscard]] Interval domain(std::size_t parameter) const override {
    return {mean_ && parameter == 0 ? -HUGE_VAL : 0, HUGE_VAL};
  }

  [[nodiscard]] Peak peak() const override {
    if (n_.value.sign() == 0) return Peak::flat();
    Point point{scatter_.value / n_.value};
    if (mean_) point.insert(point.begin(), mean_->center.value);
    return {
        scatter_.value.sign() > 0 ? Peak::Kind::interior : Peak::Kind::unbounded,
        point,
        {"The values do not vary about the mean, so the function grows without bound as the variance falls to 0. The estimate is that end of the range, which is no longer a density.",
         "观测值相对于均值没有任何偏差，方差趋于 0 时函数无界增大。估计值取该端点，但此时分布已退化。"}};
  }

  [[nodiscard]] Working working() const override {
    const Equation squares =
        mean_ ? fill(R"(#1 + #2 \cdot (\mu - #3)^2)", {scatter_, mean_->weight, mean_->center}) : Equation(scatter_);
    const auto with = [&](std::string_view pattern) { return fill(pattern, {n_, squares, scatter_}); };
    Working working{
        mean_ ? R"(\mu, v)" : "v",
        with(R"(v^{-#1/2} \exp\left(-\frac{#2}{2 v}\right))"),
        with(R"(-\frac{#1}{2} \ln v - \frac{#2}{2 v})"),
        {scatter_},
        {{"v", with(R"(-\frac{#1}{2 v} + \frac{#2}{2 v^2})"), with(R"(\frac{#3}{#1})"),
          with(R"(-\frac{#1}{2 \hat{v}^2})")}},
        say({"Here v stands for σ². Differentiate by v itself, not by σ.",
             "这里 v 表示 σ²。应对 v 本身求导，而不是对 σ 求导。"}),
        {"This is the only stationary point, the function falls away toward every end of the range, and there the second derivatives are negative and no mixed derivative remains.",
         "这是唯一的驻点，函数在取值范围的各端都趋于 0；在该点处二阶导数为负，且没有非零的混合偏导数。"}};
    if (!mean_) return working;
    const auto of_mean = [&](std::string_view pattern) { return fill(pattern, {mean_->weight, mean_->center}); };
    working.terms = {mean_->weight, mean_->center, scatter_};
    working.parameters.insert(working.parameters.begin(), {R"(\mu)", of_mean(R"(\frac{#1 \cdot (#2 - \mu)}{v})"),
                                                           mean_->center, of_mean(R"(-\frac{#1}{\hat{v}})")});
    return working;
  }

  [[nodiscard]] std::optional<Quantity> information(const Point& peak, std::size_t parameter) const override {
    const Quantity& v = peak.back();
    if (v.sign() == 0) return {};
    return mean_ && parameter == 0 ? mean_->weight.value / v : n_.value / (2 * v * v);
  }

  [[nodiscard]] std::vector<std::string_view> prior_names() const override { return {name()}; }

  [[nodiscard]] SharedShape shape_of(const Prior& prior, const Place& /*place*/) const override {
    const auto make = [&](const auto& given, const std::optional<Mean>& mean) {
      const Coefficient n{R"(2 \alpha + )" + std::to_string(offset()), 2 * given.shape + offset()};
      return std::make_shared<InverseGamma>(n, Coefficient{R"(2 \beta)", 2 * given.scale}, mean);
    };
    if (const auto* given = std::get_if<InverseGammaPrior>(&prior); given != nullptr && !mean_) return make(*given, {});
    const auto* given = std::get_if<NormalInverseGammaPrior>(&prior);
    if (given == nullptr || !mean_) return {};
    return make(*given, Mean{{R"(\kappa)", given->kappa}, {R"(\mu_0)", given->mean}});
  }

  [[nodiscard]] SharedShape times(const SharedShape& likelihood) const override {
    const auto& data = static_cast<const InverseGamma&>(*likelihood);
    if (!mean_) return std::make_shared<InverseGamma>(data.n_ + n_, data.scatter_ + scatter_, mean_);
    // Completing the square in μ leaves a term for the distance between the two centers.
    const auto& [own_weight, own_center] = *mean_;
    const auto& [weight, center] = *data.mean_;
    const auto defined = [&](std::string_view pattern) {
      return fill(pattern, {weight, center, own_weight, own_center, data.scatter_, scatter_}).symbols;
    };
    const Coefficient total = weight + own_weight;
    const Coefficient middle{R"(\mu_n)",
                             (weight.value * center.value + own_weight.value * own_center.value) / total.value,
                             defined(R"(\frac{#1 #2 + #3 #4}{#1 + #3})")};
    const Coefficient scatter{
        "S_n",
        data.scatter_.value + scatter_.value +
            weight.value * own_weight.value / total.value * pow(center.value - own_center.value, 2),
        defined(R"(#5 + #6 + \frac{#1 #3}{#1 + #3} (#2 - #4)^2)")};
    return std::make_shared<InverseGamma>(data.n_ + n_, scatter, Mean{total, middle});
  }

  [[nodiscard]] Penalty penalty() const override {
    Estimates values{{"n", n_.value}, {"sumOfSquaredDeviations", scatter_.value}};
    if (mean_) values.insert(values.end(), {{"kappa", mean_->weight.value}, {"mean", mean_->center.value}});
    return {
        "pseudo-counts",
        say({"The prior adds imaginary observations: this many to the divisor of the variance and this much to the sum of squared deviations. Where the mean is estimated too, it adds kappa observations at the prior's mean.",
             "先验相当于加入虚拟观测：方差的分母和离差平方和各增加所列的数值；若同时估计均值，还相当于在先验均值处加入 kappa 个观测。"}),
        values};
  }

  [[nodiscard]] bool is_proper() const override { return shape().sign() > 0 && scatter_.value.sign() > 0; }

  [[nodiscard]] Mass area_over(const Shape& prior) const override {
    return Mass::from_log(log_area() - static_cast<const InverseGamma&>(prior).log_area());
  }

  [[nodiscard]] Law marginal(std::size_t parameter) const override {
    if (!mean_ || parameter == 1) return inverse_gamma_law(shape(), scale());
    return student_law(2 * shape(), mean_->center.value, scale() / (shape() * mean_->weight.value));
  }

  [[nodiscard]] Distribution distribution() const override {
    Estimates parameters{{"shape", shape()}, {"scale", scale()}};
    if (mean_) parameters.insert(parameters.end(), {{"mean", mean_->center.value}, {"kappa", mean_->weight.value}});
    return {name(), parameters};
  }

 private:
  [[nodiscard]] std::string_view name() const { return mean_ ? "normal-inverse-gamma" : "inverse-gamma"; }
  [[nodiscard]] int offset() const { return mean_ ? 3 : 2; }
  [[nodiscard]] Quantity shape() const { return (n_.value - offset()) / 2; }
  [[nodiscard]] Quantity scale() const { return scatter_.value / 2; }

  [[nodiscard]] double squares_about(double mu) const {
    const double distance = mean_ ? mu - mean_->center.value.value() : 0;
    return scatter_.value.value() + (mean_ ? mean_->weight.value.value() * distance * distance : 0);
  }

  // Less the mean's ln √(2π), which cancels.
  [[nodiscard]] double log_area() const {
    const double a = shape().value();
    return std::lgamma(a) - a * std::log(scale().value()) - (mean_ ? std::log(mean_->weight.value.value()) / 2 : 0);
  }

  Coefficient n_;
  Coefficient scatter_;
  std::optional<Mean> mean_;
};

}  // namespace

SharedShape inverse_gamma_shape(const Coefficient& n, const Coefficient& scatter,
                                const std::optional<Coefficient>& center) {
  return std::make_shared<InverseGamma>(n, scatter,
                                        center ? std::optional(InverseGamma::Mean{n, *center}) : std::nullopt);
}

}  // namespace bayeskit::estimation
