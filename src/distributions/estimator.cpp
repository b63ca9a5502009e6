#include "distributions/estimator.hpp"

#include "support/unicode.hpp"
#include "table/reading.hpp"

namespace bayeskit::estimation {

void SamplingModel::adopt(const Density* family) {
  density.reset(family);
  name = density->name;
  parameters.assign(density->parameter_names.begin(), density->parameter_names.end());
  support = say(density->support);
  is_discrete = density->is_discrete;
}

void SamplingModel::set_known(std::size_t parameter, const char* letter, double value) {
  parameters.erase(parameters.begin() + static_cast<std::ptrdiff_t>(parameter));
  known.push_back({letter, value});
}

bool SamplingModel::supports(double x) const { return density->supports(x); }
std::optional<double> SamplingModel::code(std::string_view /*label*/) { return {}; }
void SamplingModel::close() {}
std::span<const std::string> SamplingModel::labels() const { return {}; }
Mass SamplingModel::base(const Quantity& /*x*/) const { return {}; }
std::optional<Mass> SamplingModel::constant(const SampleStatistics& sample) const { return sample.base; }

Point SamplingModel::moments(const SampleStatistics& sample) const {
  const Quantity matched = density->mle(Summary<Quantity>{sample.n, *sample.values.mean})[0];
  if (!std::isfinite(matched.value())) return {};
  return {matched};
}

std::optional<Quantity> SamplingModel::unbiased_variance(const SampleStatistics& /*sample*/) const { return {}; }

std::optional<Interval> SamplingModel::confidence(const SampleStatistics& /*sample*/, std::size_t /*parameter*/,
                                                  double /*tail*/) const {
  return {};
}

void SamplingModel::restate(Estimates& /*estimates*/) const {}
Distribution SamplingModel::predictive(const Distribution& /*posterior*/) const { return {"mixture"}; }
std::size_t SamplingModel::free_parameters() const { return parameters.size(); }
bool SamplingModel::is_valid(std::span<const double> point) const {
  return density->is_valid({point.front(), point.back()});
}

bool marks_missing(std::string_view label) {
  static const Reading usual;
  return usual.is_missing(unicode::trim(label));
}

}  // namespace bayeskit::estimation
