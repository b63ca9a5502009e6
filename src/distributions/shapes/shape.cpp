#include "distributions/shapes/shape.hpp"

#include <cmath>

namespace bayeskit::estimation {

std::vector<double> values_of(const Point& point) {
  std::vector<double> values;
  values.reserve(point.size());
  for (const Quantity& each : point) values.push_back(each.value());
  return values;
}

Peak Peak::flat() {
  return {.kind = Kind::several,
          .reason = {"The function is constant, so every value of the parameter is as good as any other.",
                     "函数为常数，参数取任何值都一样好。"}};
}

Mass Shape::at(const Point& point) const { return Mass::from_log(log_at(values_of(point))); }

double Shape::log_profile(std::size_t /*parameter*/, double x) const { return log_at({&x, 1}); }

std::optional<Quantity> Shape::information(const Point& /*peak*/, std::size_t /*parameter*/) const { return {}; }

std::optional<Quantity> Shape::sampling_variance(const Point& peak, std::size_t parameter) const {
  const auto own = information(peak, parameter);
  return own ? std::optional(1 / *own) : std::nullopt;
}

SharedShape Shape::times(const SharedShape& /*likelihood*/) const { return {}; }
Mass Shape::area_over(const Shape& /*prior*/) const { return Mass::from_log(NAN); }
Law Shape::marginal(std::size_t /*parameter*/) const { return {}; }
std::optional<Quantity> Shape::mean(std::size_t parameter) const { return marginal(parameter).mean; }
Distribution Shape::distribution() const { return {}; }

std::vector<std::string_view> Shape::prior_names() const { return {}; }
SharedShape Shape::shape_of(const Prior& /*prior*/, const Place& /*place*/) const { return {}; }

Penalty Shape::penalty() const {
  return {.explanation = say({"The MAP minimises the loss −ln L plus this regulariser, which is −ln of the prior.",
                              "最大后验估计使损失 −ln L 与该正则项（先验的负对数）之和最小。"})};
}

const Quantity& required(const Quantity* number, const Place& place) {
  if (number == nullptr) place.demand({"a number, a fraction or a percentage", "数、分数或百分数"});
  return *number;
}

}  // namespace bayeskit::estimation
