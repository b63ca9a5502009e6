#pragma once

#include "distributions/density.hpp"
#include "distributions/sample.hpp"
#include "distributions/shapes/shape.hpp"
#include "numeric/random.hpp"

namespace bayeskit::estimation {

// A family with its known settings, as `estimate` needs it. The classifier reaches none of this.
class Model {
 public:
  virtual ~Model() = default;

  std::string_view name;
  std::vector<std::string> parameters;     // those that are estimated
  std::vector<std::string_view> settings;  // the options that it reads
  std::shared_ptr<const Density> density;  // the classifier's view of a numeric family
  std::string formula;                     // of one observation x_i, in LaTeX
  Text support;
  int trials = 0;  // of one observation, where a summary may count successes and failures
  bool is_discrete = false;
  bool takes_labels = false;
  bool counts_labels = false;    // its likelihood needs `Sample::counts`
  bool keeps_values = false;     // its likelihood needs `Sample::observations`
  bool takes_logarithm = false;  // its statistic is ln x
  bool has_base = false;

  // The supported values must form an interval, or the whole numbers of one.
  [[nodiscard]] virtual bool supports(double x) const;
  // The number that stands for a label, or nothing for one outside the support.
  virtual std::optional<double> code(std::string_view label);
  // Called once the data are read, after which `code` takes no new label.
  virtual void close();
  // The labels by number, for a model whose samples are labels.
  [[nodiscard]] virtual std::span<const std::string> labels() const;
  // The factor of the density at x that has no parameter in it, such as 1/x!.
  [[nodiscard]] virtual Mass base(const Quantity& x) const;

  // The likelihood is the product of these two. A summary may leave the constant unknown.
  [[nodiscard]] virtual SharedShape likelihood(const Sample& sample) const = 0;
  [[nodiscard]] virtual std::optional<Mass> constant(const Sample& sample) const;

  // These take a sample that is not empty.
  // By default the family's MLE, which for most families matches the mean. Empty where there is no solution.
  [[nodiscard]] virtual Point moments(const Sample& sample) const;
  [[nodiscard]] virtual std::optional<Quantity> unbiased_variance(const Sample& sample) const;
  [[nodiscard]] virtual std::optional<Interval> confidence(const Sample& sample, std::size_t parameter,
                                                           double tail) const;

  // Adds other ways of stating an estimate, such as an exponential's mean.
  virtual void restate(Estimates& estimates) const;
  // The distribution of the next value under the conjugate posterior.
  [[nodiscard]] virtual Distribution predictive(const Distribution& posterior) const;
  [[nodiscard]] virtual std::size_t free_parameters() const;
  [[nodiscard]] virtual bool is_valid(std::span<const double> point) const;
  virtual void draw(Random& random, std::span<const double> point, std::span<double> values) const = 0;

 protected:
  // Takes the name, the parameters, the settings and the support from a numeric family.
  void describe(std::string_view family, const Input& options);
};

// A string, number or boolean among the options, as the key that it is known by.
std::string read_label(const Input& input);

// Whether it is blank, or a mark such as ? or NA. No such label is taken from the data unless the options name it.
bool marks_missing(std::string_view label);

// Each numeric family's file specialises this as its Model, constructed from the options.
template <class Chosen>
class Estimator;

}  // namespace bayeskit::estimation
