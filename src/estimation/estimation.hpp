#pragma once

#include "distributions/estimator.hpp"
#include "table/table.hpp"

namespace bayeskit::estimation {

// One sample under one family and, if the options give one, a prior. Construction checks the input and reads the
// data; everything else is worked out when asked for.
class Estimation {
 public:
  // `data` is a list of values, a frequency table or a summary. `more_options` are keys that the caller reads itself.
  Estimation(const Input& data, const Input& options, Input::Names more_options = {});
  // `data` has a column of values, and may have a second of weights.
  Estimation(Table& data, const Input& options, Input::Names more_options = {});
  // The same family and prior on other data.
  [[nodiscard]] Estimation with(Sample sample) const;

  [[nodiscard]] Model& model() const { return *model_; }
  [[nodiscard]] const Sample& sample() const { return sample_; }
  [[nodiscard]] const Input& options() const { return options_; }
  [[nodiscard]] const std::vector<std::string>& parameters() const { return model_->parameters; }
  [[nodiscard]] const Shape& likelihood() const { return *likelihood_; }
  // Null without a prior.
  [[nodiscard]] const Shape* prior() const { return prior_.get(); }
  [[nodiscard]] const Shape* posterior() const { return posterior_.get(); }
  [[nodiscard]] bool has_flat_prior() const { return has_flat_prior_; }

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
  void start(Sample sample);
  void read_prior();
  void take(Sample sample);

  Input options_;
  std::shared_ptr<Model> model_;
  Sample sample_;
  SharedShape likelihood_;
  SharedShape prior_;
  SharedShape posterior_;
  double log_constant_ = 0;
  bool has_flat_prior_ = false;
};

// What `bayes.estimate` returns: `Estimate` in bindings/js/estimation/results.ts.
Value report(const Estimation& estimation);

// Lists of `DerivationStep`, as in that file. The MAP's is null without a prior.
Value derive_mle(const Estimation& estimation);
Value derive_map(const Estimation& estimation);

// The value of this name, if there is one.
std::optional<Quantity> find(const Estimates& estimates, std::string_view name);

}  // namespace bayeskit::estimation
