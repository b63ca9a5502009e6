#include "distributions/shapes/law.hpp"

#include <cmath>

#include "distributions/gaussian.hpp"
#include "numeric/log_space.hpp"
#include "numeric/special.hpp"

namespace bayeskit::estimation {

Law beta_law(const Quantity& alpha, const Quantity& beta) {
  const Quantity total = alpha + beta;
  const double a = alpha.value();
  const double b = beta.value();
  // A categorical with one value is certain of it.
  if (b == 0) return {1, 0, [](double) { return 1.0; }, {}};
  const double log_area = std::lgamma(a) + std::lgamma(b) - std::lgamma(a + b);
  return {alpha / total, alpha * beta / (total * total * (total + 1)), [=](double p) { return beta_quantile(a, b, p); },
          [=](double x) { return (power(x, a - 1) * power(1 - x, b - 1)).value - log_area; }};
}

Law gamma_law(const Quantity& shape, const Quantity& rate) {
  const double a = shape.value();
  const double b = rate.value();
  return {shape / rate, shape / (rate * rate), [=](double p) { return a == 0 ? 0 : gamma_quantile(a, p) / b; },
          [=](double x) { return (power(b, a) * power(x, a - 1) * e_to(-b * x)).value - std::lgamma(a); }};
}

Law inverse_gamma_law(const Quantity& shape, const Quantity& scale) {
  const double a = shape.value();
  const double b = scale.value();
  Law law{{},
          {},
          [=](double p) { return b / gamma_quantile(a, 1 - p); },
          [=](double x) { return x > 0 ? a * std::log(b / x) - std::log(x) - b / x - std::lgamma(a) : -HUGE_VAL; }};
  if (shape > 1) law.mean = scale / (shape - 1);
  if (shape > 2) law.variance = *law.mean * *law.mean / (shape - 2);
  return law;
}

Law normal_law(const Quantity& mean, const Quantity& variance) {
  const Parameters<double> at{mean.value(), variance.value()};
  return {mean, variance, [=](double p) { return at[0] + std::sqrt(at[1]) * normal_quantile(p); },
          [=](double x) { return Gaussian::density(x, at).value; }};
}

Law student_law(const Quantity& freedom, const Quantity& location, const Quantity& squared_scale) {
  const double nu = freedom.value();
  const double center = location.value();
  const double scale = std::sqrt(squared_scale.value());
  const double log_peak =
      std::lgamma((nu + 1) / 2) - std::lgamma(nu / 2) - std::log(std::sqrt(nu * std::numbers::pi) * scale);
  Law law{{},
          {},
          [=](double p) { return center + scale * student_quantile(nu, p); },
          [=](double x) { return log_peak - (nu + 1) / 2 * std::log1p(std::pow((x - center) / scale, 2) / nu); }};
  if (freedom > 1) law.mean = location;
  if (freedom > 2) law.variance = squared_scale * freedom / (freedom - 2);
  return law;
}

Law pareto_law(const Quantity& shape, const Quantity& origin, const Quantity& reach) {
  const double a = shape.value();
  const double start = origin.value();
  const double unit = reach.value();
  const double edge = (origin + reach).value();
  Law law{{},
          {},
          [=](double p) { return start + unit * std::pow(unit > 0 ? 1 - p : p, -1 / a); },
          [=](double x) {
            if ((x - edge) * unit < 0) return -HUGE_VAL;
            return std::log(a / std::abs(unit)) - (a + 1) * std::log((x - start) / unit);
          }};
  if (shape > 1) law.mean = origin + reach * shape / (shape - 1);
  if (shape > 2) law.variance = reach * reach * shape / ((shape - 1) * (shape - 1) * (shape - 2));
  return law;
}

Interval proportion_interval(const Quantity& successes, const Quantity& failures, double tail) {
  const double s = successes.value();
  const double f = failures.value();
  return {s > 0 ? beta_quantile(s, f + 1, tail) : 0, f > 0 ? beta_quantile(s + 1, f, 1 - tail) : 1};
}

}  // namespace bayeskit::estimation
