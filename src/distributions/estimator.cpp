#include "distributions/estimator.hpp"

#include "support/unicode.hpp"
#include "table/reading.hpp"

namespace bayeskit::estimation {

void Model::describe(std::string_view family, const Input& options) {
  density = Density::named(family, options);
  name = density->name;
  parameters.assign(density->parameter_names.begin(), density->parameter_names.end());
  settings.assign(density->setting_names.begin(), density->setting_names.end());
  support = say(density->support);
  is_discrete = density->is_discrete;
}

bool Model::supports(double x) const { return density->supports(x); }
std::optional<double> Model::code(std::string_view /*label*/) { return {}; }
void Model::close() {}
std::span<const std::string> Model::labels() const { return {}; }
Mass Model::base(const Quantity& /*x*/) const { return {}; }
std::optional<Mass> Model::constant(const Sample& sample) const { return sample.base; }

Point Model::moments(const Sample& sample) const {
  const Quantity matched = density->mle(Summary<Quantity>{sample.n, *sample.values.mean})[0];
  if (!std::isfinite(matched.value())) return {};
  return {matched};
}

std::optional<Quantity> Model::unbiased_variance(const Sample& /*sample*/) const { return {}; }

std::optional<Interval> Model::confidence(const Sample& /*sample*/, std::size_t /*parameter*/, double /*tail*/) const {
  return {};
}

void Model::restate(Estimates& /*estimates*/) const {}
Distribution Model::predictive(const Distribution& /*posterior*/) const { return {"mixture"}; }
std::size_t Model::free_parameters() const { return parameters.size(); }
bool Model::is_valid(std::span<const double> point) const { return density->is_valid({point.front(), point.back()}); }

bool marks_missing(std::string_view label) {
  static const Reading usual;
  return usual.is_missing(unicode::trim(label));
}

std::string read_label(const Input& input) {
  const Value& label = input.value();
  if (label.is_number()) return format_number(input.number());
  if (!label.is_string() && !label.is_boolean())
    input.reject({"a string, a number or a boolean", "字符串、数或布尔值"});
  return label.spelled();
}

}  // namespace bayeskit::estimation
