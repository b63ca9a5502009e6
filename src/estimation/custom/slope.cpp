#include "estimation/custom/slope.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include "numeric/special.hpp"

namespace bayeskit::estimation {
namespace {

using Operation = Formula::Operation;
using std::abs, std::exp, std::log, std::pow, std::sqrt;

// How exponentials are added up. Only plain sums keep a slope rational, or have one where a term is 0.
enum class Sums : std::uint8_t { plain, in_logarithms };

// The sum of two terms, as a multiple of the larger.
LogSlope<double> sum_of(const LogSlope<double>& one, const LogSlope<double>& other) {
  const auto& [small, large] = other.log < one.log ? std::tie(other, one) : std::tie(one, other);
  const double gap = small.log == -HUGE_VAL ? -HUGE_VAL : small.log - large.log;
  const double share = small.sign * large.sign * exp(gap);
  const bool cancels = share < -0.5;
  const double multiple = cancels ? -std::expm1(gap) : 1 + share;
  return {large.log + (cancels ? log(multiple) : std::log1p(share)), (large.slope + share * small.slope) / multiple,
          large.sign};
}

template <Number N>
class Differentiator {
 public:
  Differentiator(const Formula& formula, std::span<const N> variables, std::span<const N> motion, Sums sums)
      : nodes_(formula.nodes()), variables_(variables), motion_(motion), sums_(sums) {}

  [[nodiscard]] LogSlope<N> logarithm(std::size_t index) const {
    const Formula::Node& node = nodes_[index];
    switch (node.operation) {
      case Operation::e:
        return {1, 0};
      case Operation::exp: {
        const Sloped exponent = plain(node.left);
        return {exponent.value, exponent.slope};
      }
      case Operation::multiply:
        return combined(logarithm(node.left), logarithm(node.right), 1);
      case Operation::divide:
        return combined(logarithm(node.left), logarithm(node.right), -1);
      case Operation::root:
        return raised(logarithm(node.left), {N(1) / 2, 0});
      case Operation::power:
        return raised(logarithm(node.left), plain(node.right));
      case Operation::factorial:
      case Operation::gamma:
        return log_gamma(plain(node.left), node.operation == Operation::factorial ? 1 : 0);
      case Operation::choose: {
        const Sloped all = plain(node.left);
        const Sloped some = plain(node.right);
        return combined(combined(log_gamma(all, 1), log_gamma(some, 1), -1),
                        log_gamma({all.value - some.value, all.slope - some.slope}, 1), -1);
      }
      case Operation::negate:
        return negated(logarithm(node.left));
      case Operation::add:
      case Operation::subtract:
        return log_sum(node);
      default:
        return log_of(plain(index));
    }
  }

 private:
  struct Sloped {
    N value;
    N slope;
  };

  // Zero even where the other factor is infinite: what does not move has no slope.
  static N times(const N& maybe_zero, const N& other) { return maybe_zero == 0 ? N(0) : maybe_zero * other; }

  static LogSlope<N> log_of(const Sloped& number) {
    return {log(abs(number.value)), times(number.slope, 1 / number.value), number.value < 0 ? -1 : 1};
  }

  static LogSlope<N> negated(const LogSlope<N>& term) { return {term.log, term.slope, -term.sign}; }

  // Whether ordinary values of the variables may take it out of the range of doubles.
  [[nodiscard]] bool is_exponential(const Formula::Node& node) const {
    switch (node.operation) {
      case Operation::power:
        return nodes_[node.right].operation != Operation::number || is_exponential(nodes_[node.left]);
      case Operation::negate:
      case Operation::root:
        return is_exponential(nodes_[node.left]);
      case Operation::add:
      case Operation::subtract:
      case Operation::multiply:
      case Operation::divide:
        return is_exponential(nodes_[node.left]) || is_exponential(nodes_[node.right]);
      default:
        return is_found_as_logarithm(node.operation);
    }
  }

  static bool is_found_as_logarithm(Operation operation) {
    return operation == Operation::exp || operation == Operation::factorial || operation == Operation::gamma ||
           operation == Operation::choose;
  }

  [[nodiscard]] LogSlope<N> log_sum(const Formula::Node& node) const {
    const bool is_difference = node.operation == Operation::subtract;
    if constexpr (std::same_as<N, double>) {
      if (sums_ == Sums::in_logarithms && is_exponential(node))
        return sum_of(logarithm(node.left), is_difference ? negated(logarithm(node.right)) : logarithm(node.right));
    }
    const Sloped left = plain(node.left);
    const Sloped right = is_difference ? unary(Operation::negate, plain(node.right)) : plain(node.right);
    LogSlope<N> sum = log_of(binary(Operation::add, left, right));
    if constexpr (std::same_as<N, double>) {
      // A power such as (1 + θx)^(1/θ) magnifies the digits that adding 1 rounds away.
      if (const auto [small, large] = std::minmax(left.value, right.value); large == 1 && abs(small) < 1e-3)
        sum.log = std::log1p(small);
    }
    return sum;
  }

  static LogSlope<N> combined(const LogSlope<N>& left, const LogSlope<N>& right, int power) {
    return {left.log + power * right.log, left.slope + power * right.slope, left.sign * right.sign};
  }

  static LogSlope<N> raised(const LogSlope<N>& base, const Sloped& exponent) {
    const double sign = base.sign > 0 ? 1 : std::pow(-1.0, value_of(exponent.value));
    return {std::isnan(sign) ? inexact<N>(sign) : times(exponent.value, base.log),
            times(exponent.value, base.slope) + times(exponent.slope, base.log), sign < 0 ? -1 : 1};
  }

  static LogSlope<N> log_gamma(const Sloped& argument, int offset) {
    const double at = value_of(argument.value) + offset;
    return {inexact<N>(std::lgamma(at)), argument.slope == 0 ? N(0) : argument.slope * inexact<N>(digamma(at))};
  }

  [[nodiscard]] Sloped plain(std::size_t index) const {
    const Formula::Node& node = nodes_[index];
    const Operation operation = node.operation;
    if (operation == Operation::variable)
      return {variables_[node.left], node.left < motion_.size() ? motion_[node.left] : N(0)};
    if (operation == Operation::number) return {as<N>(node.number), 0};
    if (operation < Operation::negate)
      return {inexact<N>(operation == Operation::e ? std::numbers::e : std::numbers::pi), 0};
    if (operation == Operation::log) {
      const LogSlope<N> inner = logarithm(node.left);
      return {inner.sign > 0 ? inner.log : inexact<N>(NAN), inner.slope};
    }
    if (is_found_as_logarithm(operation)) {
      const LogSlope<N> whole = logarithm(index);
      return {exp(whole.log), times(whole.slope, exp(whole.log))};
    }
    return operation < Operation::add ? unary(operation, plain(node.left))
                                      : binary(operation, plain(node.left), plain(node.right));
  }

  static Sloped unary(Operation operation, const Sloped& operand) {
    const auto& [value, slope] = operand;
    if (operation == Operation::root) return {sqrt(value), times(slope, 1 / (2 * sqrt(value)))};
    if (operation == Operation::percent) return {value / 100, slope / 100};
    if (operation == Operation::negate || value < 0) return {-value, -slope};
    return {value, value == 0 ? abs(slope) : slope};
  }

  static Sloped binary(Operation operation, const Sloped& left, const Sloped& right) {
    const auto& [a, da] = left;
    const auto& [b, db] = right;
    switch (operation) {
      case Operation::add:
        return {a + b, da + db};
      case Operation::subtract:
        return {a - b, da - db};
      case Operation::multiply:
        return {a * b, times(da, b) + times(db, a)};
      case Operation::divide:
        return {a / b, times(da, 1 / b) - times(db, a / (b * b))};
      case Operation::power: {
        const N value = pow(a, b);
        return {value, (da == 0 ? N(0) : da * times(b, pow(a, b - 1))) + (db == 0 ? N(0) : db * times(value, log(a)))};
      }
      default:
        return (operation == Operation::min) == (a == b ? da < db : a < b) ? left : right;
    }
  }

  std::span<const Formula::Node> nodes_;
  std::span<const N> variables_;
  std::span<const N> motion_;
  Sums sums_;
};

}  // namespace

template <Number N>
double LogSlope<N>::log_value() const {
  return sign > 0 || value_of(log) == -HUGE_VAL ? value_of(log) : NAN;
}

template <Number N>
LogSlope<N> log_slope(const Formula& formula, std::span<const N> variables, std::span<const N> motion) {
  const auto with = [&](Sums sums) {
    return Differentiator<N>(formula, variables, motion, sums).logarithm(formula.nodes().size() - 1);
  };
  LogSlope<N> result = with(Sums::in_logarithms);
  // Over Quantity every sum is plain already.
  if constexpr (std::same_as<N, double>) {
    if (std::isnan(result.slope)) result.slope = with(Sums::plain).slope;
  }
  return result;
}

template struct LogSlope<double>;
template LogSlope<double> log_slope(const Formula&, std::span<const double>, std::span<const double>);
template LogSlope<Quantity> log_slope(const Formula&, std::span<const Quantity>, std::span<const Quantity>);

}  // namespace bayeskit::estimation
