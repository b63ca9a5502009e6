#include "distributions/shapes/conjugate.hpp"
#include "numeric/log_space.hpp"

namespace bayeskit::estimation {
namespace {

class Gamma final : public Shape {
 public:
  Gamma(Quantity events, Quantity exposure, std::string_view events_name, std::string_view exposure_name)
      : events_(std::move(events)),
        exposure_(std::move(exposure)),
        events_name_(events_name),
        exposure_name_(exposure_name) {}

  [[nodiscard]] double log_at(std::span<const double> point) const override {
    return (power(point[0], events_.value()) * e_to(-exposure_.value() * point[0])).value;
  }

  [[nodiscard]] Interval domain(std::size_t /*parameter*/) const override { return {0, HUGE_VAL}; }

  [[nodiscard]] Peak peak() const override {
    const int events = events_.sign();
    if (events < 0) {
      return {
          Peak::Kind::unbounded,
          {0},
          {"The exponent of λ is negative, so the density grows without bound as λ falls to 0. The estimate is that end of the range.",
           "λ 的指数为负，λ 趋于 0 时密度无界增大，因此估计值取该端点。"}};
    }
    if (exposure_.sign() == 0) {
      if (events == 0) return Peak::flat();
      return {.reason = {"Every value is 0, so the function rises for ever as λ grows.",
                         "所有观测值都为 0，函数随 λ 增大而无限增大。"}};
    }
    return {events == 0 ? Peak::Kind::boundary : Peak::Kind::interior,
            {events_ / exposure_},
            {"The derivative is negative for every λ, so the function is greatest at the boundary λ = 0.",
             "导数对一切 λ 都为负，因此函数在边界 λ = 0 处最大。"}};
  }

  [[nodiscard]] std::optional<Quantity> information(const Point& peak, std::size_t /*parameter*/) const override {
    if (peak[0].sign() == 0) return {};
    return events_ / (peak[0] * peak[0]);
  }

  [[nodiscard]] std::vector<std::string_view> prior_names() const override { return {"gamma"}; }

  [[nodiscard]] SharedShape shape_of(const Prior& prior, const Place& place) const override {
    const auto* given = std::get_if<GammaPrior>(&prior);
    if (given == nullptr) return {};
    place.forbid(given->rate && given->scale, "rate", "scale");
    const Quantity rate =
        given->scale ? 1 / *given->scale : required(given->rate ? &*given->rate : nullptr, place["rate"]);
    return gamma_shape(given->shape - 1, rate, events_name_, exposure_name_);
  }

  [[nodiscard]] SharedShape times(const SharedShape& likelihood) const override {
    const auto& data = static_cast<const Gamma&>(*likelihood);
    return gamma_shape(data.events_ + events_, data.exposure_ + exposure_, events_name_, exposure_name_);
  }

  [[nodiscard]] Penalty penalty() const override {
    return {
        "pseudo-counts",
        say({"The MAP is the MLE after imaginary observations are added to the data, which raise the power of λ by {events} and the multiple of −λ in the exponent by {exposure}.",
             "把虚拟观测加到数据上再求极大似然估计，就是最大后验估计：λ 的幂次增加 {events}，指数中 −λ 的系数增加 {exposure}。"},
            {{"events", events_}, {"exposure", exposure_}}),
        {{std::string(events_name_), events_}, {std::string(exposure_name_), exposure_}}};
  }

  [[nodiscard]] bool is_proper() const override { return exposure_.sign() > 0; }

  [[nodiscard]] Mass area_over(const Shape& prior) const override {
    const auto& before = static_cast<const Gamma&>(prior);
    return gamma_ratio(shape(), before.shape()) * raised(before.exposure_ / exposure_, before.shape()) /
           raised(exposure_, shape() - before.shape());
  }

  [[nodiscard]] Law marginal(std::size_t /*parameter*/) const override { return gamma_law(shape(), exposure_); }

  [[nodiscard]] Distribution distribution() const override {
    return {"gamma", {{"shape", shape()}, {"rate", exposure_}}, 1};
  }
  [[nodiscard]] Prior with_parameters(std::span<const Quantity> own) const override {
    return GammaPrior{own[0], own[1]};
  }

 private:
  [[nodiscard]] Quantity shape() const { return events_ + 1; }

  Quantity events_;
  Quantity exposure_;
  std::string_view events_name_;
  std::string_view exposure_name_;
};

}  // namespace

SharedShape gamma_shape(const Quantity& events, const Quantity& exposure, std::string_view events_name,
                        std::string_view exposure_name) {
  return std::make_shared<Gamma>(events, exposure, events_name, exposure_name);
}

}  // namespace bayeskit::estimation
