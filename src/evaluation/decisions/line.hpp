#pragma once

#include "evaluation/decisions/rule.hpp"
#include "numeric/quadrature.hpp"

namespace bayeskit::decisions {

// A numeric column: each class's density along the number line.
class Line {
 public:
  // Fails for a column that is not numeric.
  explicit Line(const Feature& feature);

  [[nodiscard]] std::size_t classes() const { return curves_.size(); }
  [[nodiscard]] bool is_discrete() const { return curves_[0].curve->density->is_discrete; }
  [[nodiscard]] const Curve& curve(std::size_t c) const { return *curves_[c].curve; }
  [[nodiscard]] double log_density(std::size_t c, double x) const;
  // Of every class, as the model weighs them.
  [[nodiscard]] std::vector<double> log_scores(double x) const;

  // For a continuous column. Where a class's density may start, stop or peak: rising, and from −∞ to ∞.
  [[nodiscard]] std::vector<double> landmarks(std::size_t c) const;
  [[nodiscard]] Integral integrate(std::size_t c, double from, double to) const;
  [[nodiscard]] Quantity probability(std::size_t c, const Quantity& from, const Quantity& to) const;

  // For a discrete column: the whole numbers that hold all of every class's probability, but for a negligible part.
  struct Wholes {
    double first;
    double last;
    bool is_complete;  // whether they are the whole support
  };
  [[nodiscard]] Wholes wholes() const;

 private:
  Feature feature_;
  std::vector<Factor> curves_;
  const NumericScorer* kernels_ = nullptr;  // for a kernel column
};

}  // namespace bayeskit::decisions
