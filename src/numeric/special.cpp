#include "numeric/special.hpp"

#include "numeric/math_policy.hpp"

#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/special_functions/trigamma.hpp>
#include <boost/math/tools/minima.hpp>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <numbers>

// Quantiles are roots of the distribution functions. Boost's own inverses would double the size of this file's code.
namespace bayeskit {
namespace {

// Past this, a distribution is normal to the last digits of its quantiles, and the series converge slowly.
constexpr double nearly_normal = 1e10;

// ln(x / (1 − x)) at the quantile, which keeps its digits near both ends.
double beta_log_odds(double alpha, double beta, double probability) {
  const double center = std::log(alpha / beta);
  const double spread = std::sqrt(1 / alpha + 1 / beta);
  if (std::min(alpha, beta) > nearly_normal) return center + spread * normal_quantile(probability);
  const auto excess = [&](double log_odds) {
    const double nearer_end = 1 / (1 + std::exp(std::abs(log_odds)));
    return log_odds < 0 ? boost::math::ibeta(alpha, beta, nearer_end) - probability
                        : (1 - probability) - boost::math::ibeta(beta, alpha, nearer_end);
  };
  return rising_root(excess, center, std::min(2 * spread, 10.0));
}

}  // namespace

double gamma_upper_tail(double shape, double x) { return boost::math::gamma_q(shape, x); }

double find_root(const RealFunction& function, double lower, double upper) {
  std::uintmax_t most_steps = 200;
  const auto [left, right] = boost::math::tools::toms748_solve(std::cref(function), lower, upper,
                                                               boost::math::tools::eps_tolerance<double>(), most_steps);
  return (left + right) / 2;
}

double rising_root(const RealFunction& rising, double guess, double step) {
  const double direction = rising(guess) < 0 ? 1 : -1;
  double far = guess + direction * step;
  while (rising(far) * direction < 0) {
    if (std::abs(far) > 1e4) return far;
    guess = far;
    step *= 2;
    far += direction * step;
  }
  return find_root(rising, std::min(guess, far), std::max(guess, far));
}

double find_minimum(const RealFunction& function, double lower, double upper) {
  std::uintmax_t most_steps = 100;
  // Brent's tolerance has an absolute part, so the search is over shares of the interval.
  const auto along = [&](double share) { return function(std::lerp(lower, upper, share)); };
  return std::lerp(lower, upper, boost::math::tools::brent_find_minima(along, 0.0, 1.0, 26, most_steps).first);
}

double digamma(double x) { return boost::math::digamma(x); }
double trigamma(double x) { return boost::math::trigamma(x); }

double normal_quantile(double probability) {
  return rising_root([&](double z) { return std::erfc(-z / std::numbers::sqrt2) / 2 - probability; }, 0, 2);
}

double student_quantile(double freedom, double probability) {
  if (freedom > nearly_normal || probability == 0.5) return normal_quantile(probability);
  // ν/(ν + t²) is Beta(ν/2, 1/2).
  const double both_tails = 2 * std::min(probability, 1 - probability);
  return std::copysign(std::sqrt(freedom) * std::exp(-beta_log_odds(freedom / 2, 0.5, both_tails) / 2),
                       probability - 0.5);
}

double beta_quantile(double alpha, double beta, double probability) {
  return 1 / (1 + std::exp(-beta_log_odds(alpha, beta, probability)));
}

double gamma_quantile(double shape, double probability) {
  const double spread = 1 / std::sqrt(shape);
  if (shape > 1e6) {
    // The Cornish–Fisher expansion, whose next term is lost in rounding. Boost's series would take thousands of terms.
    const double z = normal_quantile(probability);
    const double skew = (z * z - 1) / 3 + spread * (z * z - 7) * z / 36;
    return shape + z / spread + skew - ((3 * z * z + 7) * z * z - 16) / (810 * shape);
  }
  const auto excess = [&](double log_ratio) {
    return boost::math::gamma_p(shape, shape * std::exp(log_ratio)) - probability;
  };
  return shape * std::exp(rising_root(excess, 0, std::min(2 * spread, 10.0)));
}

}  // namespace bayeskit
