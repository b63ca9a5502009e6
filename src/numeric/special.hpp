#pragma once

#include <functional>

// Boost.Math behind plain functions, since it is slow to compile and large to link.
namespace bayeskit {

// Each takes a probability strictly between 0 and 1.
double normal_quantile(double probability);
double student_quantile(double freedom, double probability);
double beta_quantile(double alpha, double beta, double probability);
double gamma_quantile(double shape, double probability);  // at a rate of 1

// P(X > x) for X of this shape and a rate of 1.
double gamma_upper_tail(double shape, double x);

double digamma(double x);
double trigamma(double x);

using RealFunction = std::function<double(double)>;

// A zero of a function whose signs differ at the two ends, to the last digit or so.
double find_root(const RealFunction& function, double lower, double upper);
// The zero of a rising function of a logarithm, sought outward from a guess. It gives up past ±10⁴, where the number
// itself is 0 or infinite as a double.
double rising_root(const RealFunction& rising, double guess, double step);
// A local minimum between the two, to about half of the digits.
double find_minimum(const RealFunction& function, double lower, double upper);

}  // namespace bayeskit
