#pragma once

#include "estimation/custom/definition.hpp"
#include "estimation/custom/slope.hpp"
#include "numeric/quadrature.hpp"
#include "numeric/random.hpp"

namespace bayeskit::estimation {

// A custom family at one value of its parameters. It must not outlive the definition.
class Instance {
 public:
  Instance(const Definition& definition, std::span<const double> point);

  // Whether every piece has room and no probability of a table is negative.
  [[nodiscard]] bool is_possible() const;
  [[nodiscard]] double normaliser() const;  // NaN where there is no such value, and 1 for a family without one
  [[nodiscard]] std::span<const Interval> extents() const { return extents_; }  // of the pieces of a density
  [[nodiscard]] Interval support() const { return {extents_.front().lower, extents_.back().upper}; }
  [[nodiscard]] double probability(std::size_t label) const;

  // The piece that holds x, or null in a gap. The first and last pieces are taken to go on for ever.
  [[nodiscard]] const Definition::Piece* piece_for(double x) const;
  [[nodiscard]] double log_density(double x) const;
  // How fast each slot changes as one parameter moves in `direction`, 1 or −1.
  [[nodiscard]] std::vector<double> motion(std::size_t parameter, int direction) const;
  [[nodiscard]] LogSlope<double> evaluate(const Formula& formula, double x, std::span<const double> motion) const;

  [[nodiscard]] double mode() const;
  struct Total {
    double value;
    double error;
  };
  [[nodiscard]] Total total() const;
  // The mean of a function of x. It is NaN where the sum or integral diverges, or cannot be trusted.
  [[nodiscard]] double expect(const RealFunction& function) const;
  // Whether `expect` meets all of the probability. No estimate of error sees a narrow peak that was stepped over.
  [[nodiscard]] bool finds_all_mass() const;
  void draw(Random& random, std::span<double> values) const;

 private:
  struct Masses {
    std::vector<double> values;
    std::vector<double> probabilities;
    double left_out = 0;
  };

  void place_pieces();
  void seek_normaliser();
  [[nodiscard]] Masses masses() const;
  [[nodiscard]] Integral integrate(const RealFunction& function) const;

  const Definition& definition_;
  mutable std::vector<double> variables_;  // whose last, x, is set for each evaluation
  std::vector<Interval> extents_;
  mutable std::optional<double> mode_;
  mutable std::optional<Integral> cumulative_;  // kept between draws
};

}  // namespace bayeskit::estimation
