#include <cmath>

#include "distributions/shapes/conjugate.hpp"

namespace bayeskit::estimation {
namespace {

// A product of bells in μ: the data's, the prior's, or both. They stay apart, so that a prior times a likelihood is
// their product exactly, and not only up to a factor.
class Normal final : public Shape {
 public:
  struct Bell {
    Quantity precision;
    Quantity center;
  };

  explicit Normal(std::vector<Bell> bells) : bells_(std::move(bells)) {
    for (const auto& [precision, center] : bells_) {
      precision_ += precision;
      center_ += precision * center;
    }
    if (precision_.sign() > 0) center_ /= precision_;
  }

  [[nodiscard]] double log_at(std::span<const double> point) const override {
    double sum = 0;
    for (const auto& [precision, center] : bells_) {
      const double distance = point[0] - center.value();
      sum -= precision.value() * distance * distance / 2;
    }
    return sum;
  }

  [[nodiscard]] Interval domain(std::size_t /*parameter*/) const override { return {-HUGE_VAL, HUGE_VAL}; }

  [[nodiscard]] Peak peak() const override {
    return is_proper() ? Peak{Peak::Kind::interior, {center_}} : Peak::flat();
  }

  [[nodiscard]] std::optional<Quantity> information(const Point& /*peak*/, std::size_t /*parameter*/) const override {
    return precision_;
  }

  [[nodiscard]] std::vector<std::string_view> prior_names() const override { return {"normal"}; }

  [[nodiscard]] SharedShape shape_of(const Prior& prior, const Place& place) const override {
    const auto* given = std::get_if<NormalPrior>(&prior);
    if (given == nullptr) return {};
    const auto& [mean, stated, deviation] = *given;
    place.forbid(stated && deviation, "variance", "standardDeviation");
    const Quantity variance = deviation ? pow(*deviation, 2) : required(stated ? &*stated : nullptr, place["variance"]);
    return normal_shape(1 / variance, mean);
  }

  [[nodiscard]] SharedShape times(const SharedShape& likelihood) const override {
    std::vector<Bell> bells = static_cast<const Normal&>(*likelihood).bells_;
    bells.insert(bells.end(), bells_.begin(), bells_.end());
    return std::make_shared<Normal>(bells);
  }

  [[nodiscard]] Penalty penalty() const override {
    return {
        "l2",
        say({"A normal prior is an L2 (ridge) penalty, strength × (μ − center)², whose strength is 1/(2τ²) for a prior variance τ².",
             "正态先验相当于 L2（岭）惩罚 strength × (μ − center)²；先验方差为 τ² 时，强度为 1/(2τ²)。"}),
        {{"strength", precision_ / 2}, {"center", center_}}};
  }

  [[nodiscard]] bool is_proper() const override { return precision_.sign() > 0; }

  [[nodiscard]] Mass area_over(const Shape& prior) const override {
    return Mass::from_log(log_area() - static_cast<const Normal&>(prior).log_area());
  }

  [[nodiscard]] Law marginal(std::size_t /*parameter*/) const override { return normal_law(center_, 1 / precision_); }

  [[nodiscard]] Distribution distribution() const override {
    return {"normal", {{"mean", center_}, {"variance", 1 / precision_}}};
  }
  [[nodiscard]] Prior with_parameters(std::span<const Quantity> own) const override {
    return NormalPrior{own[0], own[1]};
  }

 private:
  // Less ln √(2π), which cancels.
  [[nodiscard]] double log_area() const { return log_profile(0, center_.value()) - std::log(precision_.value()) / 2; }

  std::vector<Bell> bells_;
  Quantity precision_;
  Quantity center_;
};

}  // namespace

SharedShape normal_shape(const Quantity& precision, const Quantity& center) {
  return std::make_shared<Normal>(std::vector<Normal::Bell>{{precision, center}});
}

}  // namespace bayeskit::estimation
