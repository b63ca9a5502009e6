#pragma once

#include <functional>

#include "distributions/shapes/shape.hpp"
#include "numeric/special.hpp"

// Finding one number along a range that may be infinite, at a scale that nobody has stated.
namespace bayeskit::estimation {

// Whether they differ by no more than this share of the smaller.
bool is_near(double left, double right, double tolerance);

// Rising points of the range: its finite ends, even steps between them, and `per_decade` steps for each power of ten
// away from them and from 0. Any `extra` points within the range are among them.
std::vector<double> survey(const Interval& range, std::span<const double> extra, int per_decade);

// A zero of a function, sought outward from `start` toward both ends of the range. The function may be NaN in places.
std::optional<double> root_near(const RealFunction& function, double start, const Interval& range);

// An ordinary point of the range, for a share between 0 and 1.
double ordinary_point(const Interval& range, double share);

// 0 for what rounding leaves of it. Where 0 is an end of the range, as for a variance, the least number is a real one.
double without_residue(double number, const Interval& range);

// The simplest fraction within `tolerance` of a number, relative to its size, or else the number itself.
Quantity nearest_fraction(double number, double tolerance);
// The nearby fraction for which `holds` is true in exact arithmetic, or else the number itself.
Quantity verified_fraction(double number, const std::function<bool(const Quantity&)>& holds);

}  // namespace bayeskit::estimation
