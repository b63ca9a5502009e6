#pragma once

#include "distributions/density.hpp"
#include "distributions/sample.hpp"
#include "distributions/shapes/shape.hpp"
#include "formula/statement.hpp"
#include "formula/values.hpp"
#include "numeric/random.hpp"

namespace bayeskit::estimation {

// A letter of a formula that is no parameter.
struct Letter {
  std::string option;  // that gave its value, such as "knownVariance", "constants.c" or "prior.alpha"
  algebra::Expr what;  // a symbol, or a power of one such as σ²
  Quantity value;
};

// The letter whose value makes a custom family's total 1.
struct NormalisingLetter {
  algebra::Expr what;
  std::optional<algebra::Expr> closed_form;  // which stands for it in the statement, if it holds a parameter
  bool is_numerical;                         // it holds a parameter and has no closed form, so nothing can be derived
};

// A family with its known settings, as `estimate` needs it. The classifier reaches none of this.
class SamplingModel {
 public:
  virtual ~SamplingModel() = default;

  std::string_view name;
  std::vector<std::string> parameters;  // those that are estimated
  std::vector<Letter> letters;          // the other numbers in its formula
  std::optional<NormalisingLetter> normaliser;
  std::vector<std::string_view> known_keys;  // the options that can make a parameter known
  std::shared_ptr<const Density> density;    // the classifier's view of it, if it can be a numeric column
  Text support;
  int trials = 0;  // of one observation, where a summary may count successes and failures
  bool is_discrete = false;
  bool takes_labels = false;
  bool counts_labels = false;      // its likelihood needs `SampleStatistics::counts`
  bool keeps_values = false;       // its likelihood needs `SampleStatistics::observations`
  bool takes_logarithm = false;    // `SampleStatistics::statistics` are those of ln x
  bool takes_complement = false;   // its likelihood needs the mean of ln(1 − x)
  bool has_base = false;           // its values are whole, and their mass has a factor without a parameter: `base`
  bool has_rate = false;           // its parameter is easily mistaken for its reciprocal
  bool is_waiting_time = false;    // its MLE is the reciprocal of a mean
  bool is_formula = false;         // the question defines it, so it is maximised and drawn by search
  bool estimates_shares = false;   // it has one probability for each label
  bool estimates_ends = false;     // its parameters are the ends of its support
  bool predicts_by_means = false;  // its parameters are the outcomes' probabilities, so their means are the predictive

  // The supported values must form an interval, or the whole numbers of one.
  [[nodiscard]] virtual bool supports(double x) const;
  // The number that stands for a label, or nothing for one outside the support.
  virtual std::optional<double> code(std::string_view label);
  // As `code`, for a label that the options name.
  virtual std::optional<double> declare(std::string_view label) { return code(label); }
  // Called once the data are read, after which `code` takes no new label.
  virtual void close();
  // Promises that each sample from now on begins with the one before, and is done with before the next.
  virtual void expect_growth() {}
  // The labels by number, for a model whose samples are labels.
  [[nodiscard]] virtual std::span<const std::string> labels() const;
  // The factor of the mass at x that has no parameter in it, such as 1/x!. Values are tallied for it, so x is whole.
  [[nodiscard]] virtual Mass base(const Quantity& x) const;

  // The family in symbols, with a parameter for each of `parameters`.
  [[nodiscard]] virtual algebra::Statement statement() const;
  // What its letters, its counts and the statistics in its formulas come to on this sample.
  [[nodiscard]] virtual algebra::Values figures(const SampleStatistics& sample) const;

  // The likelihood is this shape times `constant`, which a summary may leave unknown.
  [[nodiscard]] virtual SharedShape likelihood(const SampleStatistics& sample) const = 0;
  [[nodiscard]] virtual std::optional<Mass> constant(const SampleStatistics& sample) const;

  // The next three need a sample that is not empty.
  // The moment estimate: by default the family's MLE, which for most families matches the mean. Empty where there is no
  // solution.
  [[nodiscard]] virtual Point moments(const SampleStatistics& sample, const Shape& likelihood) const;
  [[nodiscard]] virtual std::optional<Quantity> unbiased_variance(const SampleStatistics& sample) const;
  [[nodiscard]] virtual std::optional<Interval> confidence(const SampleStatistics& sample, std::size_t parameter,
                                                           double tail) const;

  // Adds other ways of stating an estimate, such as an exponential's mean.
  virtual void restate(Estimates& estimates) const;
  // The distribution of the next value under the conjugate posterior.
  [[nodiscard]] virtual Distribution predictive(const Distribution& posterior) const;
  [[nodiscard]] virtual std::size_t free_parameters() const;
  [[nodiscard]] virtual bool is_valid(std::span<const double> point) const;
  virtual void draw(Random& random, std::span<const double> point, std::span<double> values) const = 0;

 protected:
  // Takes the name, the parameters and the support from a numeric family.
  template <class Chosen>
  void describe(const Chosen& family) {
    if constexpr (requires { family.mle(Summary<double>()); }) density.reset(new DensityOf(family));
    name = Chosen::name;
    support = say(family.support());
    is_discrete = Chosen::is_discrete;
    adopt(Chosen::parameters, family.in_symbols());
  }
  // Stops estimating this parameter.
  void set_known(std::size_t parameter, std::string_view option, const Quantity& value);
  // The row of a statement for the label of this number.
  [[nodiscard]] algebra::Statement::Piece row(std::size_t label, const algebra::Expr& probability) const;

 private:
  void adopt(std::span<const ParameterDescription> described, const DensityText& text);

  std::vector<ParameterDescription> estimated_;
  DensityText text_;
};

// Such as λ, or σ² as a power.
algebra::Expr symbol_of(const ParameterDescription& parameter);
// N_1, N_2, … for the positions 0, 1, …
algebra::Expr numbered(std::string_view letter, std::size_t position);

// Whether it is blank, or a mark such as ? or NA. No such label is taken from the data unless the options name it.
bool marks_missing(std::string_view label);

// Each family's file specialises this as its SamplingModel, constructed from the family and the place of its options.
template <class Chosen>
class Estimator;

}  // namespace bayeskit::estimation
