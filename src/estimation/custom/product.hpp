#pragma once

#include <map>

#include "estimation/custom/formula_prior.hpp"
#include "estimation/custom/joint_search.hpp"
#include "estimation/custom/peak_search.hpp"

namespace bayeskit::estimation {

// The logarithms of some factors at one point, added up.
struct LogTotal : Height {
  double gross_slope = 0;
  std::size_t factors = 0;
};

// What the products of one parameter share as their sample grows. Searches and integrals keep returning to the same
// points, where only the new observations need adding.
struct Growth {
  std::map<double, std::array<LogTotal, 3>> totals;  // by the parameter, and then by the direction
  std::optional<double> cut;                         // that the last integral made near its peak
};

// A product of formulas in the parameters: one for each observation, and perhaps a prior.
class FormulaProduct {
 public:
  // For a table, the observations are the positions of labels with their counts.
  FormulaProduct(std::shared_ptr<const Definition> family, std::vector<Observation> sample,
                 std::optional<PriorDensity> belief, std::shared_ptr<Growth> shared = {});

  std::shared_ptr<const Definition> definition;
  std::vector<Observation> observations;
  std::optional<PriorDensity> prior;
  std::shared_ptr<Growth> growth;  // null unless the sample is one of a growing series

  [[nodiscard]] const std::array<Quantity, 2>& range(std::size_t parameter) const;
  [[nodiscard]] Interval domain(std::size_t parameter) const;
  // The logarithm, and its slope as one parameter moves in `direction`: 1, −1, or 0 for no slope.
  [[nodiscard]] Height height(std::span<const double> at, std::size_t parameter, int direction) const;
  [[nodiscard]] Mass mass(const Point& point) const;
  // Where the function is likely to bend sharply, rising.
  [[nodiscard]] std::span<const double> corners() const;

  // The function along one parameter, with the others as they are in `at`. Its results are not made exact.
  [[nodiscard]] Landscape along(std::vector<double> at, std::size_t parameter) const;
  [[nodiscard]] Terrain terrain() const;
  [[nodiscard]] Peak peak() const;

 private:
  [[nodiscard]] std::vector<double> meetings(const Formula& end, std::span<const double> values, std::vector<double> at,
                                             std::size_t parameter) const;
  [[nodiscard]] Quantity exact_slope(const Point& point, std::size_t parameter, int direction) const;
  [[nodiscard]] bool is_exact_top(const Point& point, std::size_t parameter) const;
  [[nodiscard]] Quantity exactly(Point point, std::size_t parameter, double value) const;
  [[nodiscard]] Point exactly(const Point& found) const;

  std::vector<double> values_;  // observed, rising, and none for a table
};

}  // namespace bayeskit::estimation
