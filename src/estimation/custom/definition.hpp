#pragma once

#include <array>
#include <optional>

#include "estimation/custom/slope.hpp"
#include "estimation/options.hpp"
#include "numeric/quadrature.hpp"
#include "numeric/random.hpp"

namespace bayeskit::estimation {

// A question's own distribution with one parameter θ: a table of probabilities, or a density on a support. For a
// table, x is the position of a label.
class Definition {
 public:
  // Fails unless the options describe a distribution.
  Definition(const CustomFamily& family, const Place& place);

  std::string parameter;
  std::array<Quantity, 2> range;
  std::vector<std::string> labels;             // empty for a density
  std::vector<Formula> formulas;               // one a label, or the density
  std::array<std::optional<Formula>, 2> ends;  // of the support
  std::string latex;                           // of the density at x_i
  bool is_discrete = true;

  // Reads a further formula in θ, such as a prior.
  [[nodiscard]] Formula read_formula(const Label& text, const Place& place) const;
  // The values of the letters of any of these formulas.
  [[nodiscard]] Point variables(const Quantity& theta, const Quantity& x = 0) const;
  [[nodiscard]] std::span<const double> variables(double theta, double x = 0) const;  // until the next call

  [[nodiscard]] Interval interval() const { return {range[0].value(), range[1].value()}; }
  [[nodiscard]] const Formula& formula_for(double x) const;
  [[nodiscard]] Interval support(double theta) const;
  [[nodiscard]] bool is_support_fixed(std::size_t side) const { return !ends[side] || !ends[side]->uses(0); }

  // The mean of a function of x. It is NaN where the sum or integral diverges, or cannot be trusted.
  [[nodiscard]] double expect(double theta, const RealFunction& function) const;
  // Whether `expect` meets all of the probability. No estimate of error sees a narrow peak that was stepped over.
  [[nodiscard]] bool finds_all_mass(double theta) const;
  void draw(Random& random, double theta, std::span<double> values) const;

 private:
  struct Masses {
    std::vector<double> values;
    std::vector<double> probabilities;
    double left_out = 0;
  };

  void read_letters(const CustomFamily& family, const Place& place);
  void read_density(const CustomFamily& family, const Place& place);
  void check_table(const Place& table) const;
  void check_density(const Place& density) const;
  [[nodiscard]] double log_density(double x, double theta) const;
  [[nodiscard]] double mode(double theta) const;
  [[nodiscard]] Masses masses(double theta) const;
  [[nodiscard]] Integral integrate(double theta, const RealFunction& function) const;

  Notation notation_;
  Point constants_;
  mutable std::vector<double> variables_;
};

}  // namespace bayeskit::estimation
