#pragma once

#include "estimation/options.hpp"
#include "table/table.hpp"

namespace bayeskit::estimation {

// One sample under one family and, if the options give one, a prior. Construction checks the input and reads the
// data; everything else is worked out when asked for.
class Estimation {
 public:
  // The places are what errors call the options and the data.
  Estimation(const Data& data, const EstimateOptions& options, const Place& place = "options",
             const Place& data_place = "data");
  // `data` has a column of values, and may have a second of weights, which stands in for the option `weights`.
  Estimation(Table& data, const EstimateOptions& options);
  // With no data, under a model that `make_model` built from these options.
  Estimation(std::shared_ptr<SamplingModel> model, const EstimateOptions& options);
  // The same family and prior on other data.
  [[nodiscard]] Estimation with(SampleStatistics sample) const;

  [[nodiscard]] SamplingModel& model() const { return *model_; }
  [[nodiscard]] const SampleStatistics& sample() const { return sample_; }
  [[nodiscard]] const EstimateOptions& options() const { return *options_; }
  [[nodiscard]] const std::vector<std::string>& parameters() const { return model_->parameters; }
  [[nodiscard]] const Shape& likelihood() const { return *likelihood_; }
  // Null without a prior.
  [[nodiscard]] const Shape* prior() const { return prior_.get(); }
  [[nodiscard]] const Shape* posterior() const { return posterior_.get(); }
  [[nodiscard]] bool has_flat_prior() const { return prior_ && std::holds_alternative<FlatPrior>(*options_->prior); }

  // Each is empty where the estimate does not exist, is not unique, or needs a prior that was not given.
  [[nodiscard]] Estimates mle() const;
  [[nodiscard]] Estimates map() const;
  [[nodiscard]] Estimates posterior_mean() const;
  [[nodiscard]] Estimates moments() const;
  [[nodiscard]] std::optional<Quantity> unbiased_variance() const;

  // At a point in the order of `parameters`. It lacks a constant where a summary leaves that unknown.
  [[nodiscard]] double log_likelihood(std::span<const double> point) const;

  [[nodiscard]] Estimates named(const Point& point) const;

 private:
  void start(SampleStatistics sample, const Place& place = "options");
  void choose_prior(const Prior& prior, const Place& place);
  void take(SampleStatistics sample);

  std::shared_ptr<const EstimateOptions> options_;
  std::shared_ptr<SamplingModel> model_;
  SampleStatistics sample_;
  SharedShape likelihood_;
  SharedShape prior_;
  SharedShape posterior_;
  double log_constant_ = 0;
};

}  // namespace bayeskit::estimation

namespace bayeskit {

// The estimate of this name, if there is one.
template <std::derived_from<Quantity> Number>
std::optional<Number> find(const ByName<Number>& estimates, std::string_view name) {
  const auto found = std::ranges::find(estimates, name, &Keyed<Number>::name);
  return found == estimates.end() ? std::nullopt : std::optional(found->value);
}

}  // namespace bayeskit
