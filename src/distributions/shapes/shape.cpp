#include "distributions/shapes/shape.hpp"

#include <cmath>

#include "support/limits.hpp"
#include "table/number_reader.hpp"

namespace bayeskit::estimation {

Value by_name(const Estimates& estimates) {
  if (estimates.empty()) return {};
  Value object = Value::object();
  for (const auto& [name, value] : estimates) object.append(name, value);
  return object;
}

std::vector<double> values_of(const Point& point) {
  std::vector<double> values;
  values.reserve(point.size());
  for (const Quantity& each : point) values.push_back(each.value());
  return values;
}

Value to_value(const Distribution& distribution) {
  const Estimates& parameters = distribution.parameters;
  return Value::object(
      {{"family", distribution.family}, {"parameters", parameters.empty() ? Value::object() : by_name(parameters)}});
}

Peak Peak::flat() {
  return {.kind = Kind::several,
          .reason = {"The function is constant, so every value of the parameter is as good as any other.",
                     "函数为常数，参数取任何值都一样好。"}};
}

Mass Shape::at(const Point& point) const { return Mass::from_log(log_at(values_of(point))); }

double Shape::log_profile(std::size_t /*parameter*/, double x) const { return log_at({&x, 1}); }

std::optional<Quantity> Shape::information(const Point& /*peak*/, std::size_t /*parameter*/) const { return {}; }

std::vector<std::string_view> Shape::prior_names() const { return {}; }
SharedShape Shape::read_prior(const Input& /*prior*/) const { return {}; }

Penalty Shape::penalty() const {
  return {.explanation = say({"The MAP minimises the loss −ln L plus this regulariser, which is −ln of the prior.",
                              "最大后验估计使损失 −ln L 与该正则项（先验的负对数）之和最小。"})};
}

Quantity read_finite(const Input& input) {
  Quantity number = read_quantity(input);
  const double size = std::abs(number.value());
  if (size > limits::magnitude || (number.sign() != 0 && size < 1 / limits::magnitude)) {
    input.reject({"zero, or of a size from {least} to {most}", " 0，或绝对值在 {least} 到 {most} 之间的数"},
                 {{"least", 1 / limits::magnitude}, {"most", limits::magnitude}});
  }
  return number;
}

Quantity read_positive(const Input& input) {
  Quantity number = read_finite(input);
  if (number.sign() <= 0) input.reject({"more than zero", "正数"});
  return number;
}

Quantity read_non_negative(const Input& input) {
  Quantity number = read_finite(input);
  if (number.sign() < 0) input.reject({"zero or more", "非负数"});
  return number;
}

bool uses_second(const Input& first, const Input& second) {
  constexpr Message both{"conflicting-options", "Give {option} or {other}, not both.",
                         "{option} 与 {other} 只能给出一个。"};
  if (first && second) fail(both, {{"option", first.path()}, {"other", second.path()}});
  return static_cast<bool>(second);
}

}  // namespace bayeskit::estimation
