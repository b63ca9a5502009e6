#include "formula/values.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "formula/median.hpp"
#include "formula/simplify.hpp"
#include "numeric/quadrature.hpp"
#include "numeric/special.hpp"
#include "support/limits.hpp"

namespace bayeskit::algebra {
namespace {

// Of the last entry that speaks of it, so that a later value replaces an earlier one.
const Values::Known* entry_for(const Expr& what, const Values& values) {
  const Values::Known* found = nullptr;
  for (const Values::Known& known : values.known) {
    if (known.what == what || (what.is(Kind::symbol) && known.what.is(Kind::power) && known.what[0] == what)) {
      found = &known;
    }
  }
  return found;
}

Quantity weight_of(const Values& values, std::size_t i) { return values.weights.empty() ? 1 : values.weights[i]; }

Quantity size_of(const Values& values) {
  if (const Values::Known* known = entry_for(sample_size(), values)) return known->value;
  Quantity total;
  for (std::size_t i = 0; i < values.sample.size(); ++i) total += weight_of(values, i);
  return values.sample.empty() ? Quantity::approximate(NAN) : total;
}

Quantity median_of(std::span<const Quantity> terms, const Values& values) {
  std::vector<double> numbers;
  std::vector<double> weights;
  for (const Quantity& term : terms) {
    weights.push_back(weight_of(values, numbers.size()).value());
    numbers.push_back(term.value());
  }
  const auto [low, high] = middle_terms(numbers, weights);
  return (terms[low] + terms[high]) / 2;
}

// `term` gives the operand at one observation.
Quantity statistic(Kind kind, const Values& values, const std::function<Quantity(const Quantity&)>& term) {
  if (values.sample.empty()) return Quantity::approximate(NAN);
  std::vector<Quantity> terms;
  terms.reserve(values.sample.size());
  for (const Quantity& x : values.sample) {
    // Most often a letter has no value, which the first term shows.
    if (std::isnan(terms.emplace_back(term(x)).value())) return terms.back();
  }
  if (kind == Kind::median) return median_of(terms, values);
  Quantity result = kind == Kind::sum ? 0 : kind == Kind::product ? 1 : terms[0];
  for (std::size_t i = 0; i < terms.size(); ++i) {
    if (kind == Kind::sum) {
      result += terms[i] * weight_of(values, i);
    } else if (kind == Kind::product) {
      result *= pow(terms[i], weight_of(values, i));
    } else if ((terms[i] < result) == (kind == Kind::least)) {
      result = terms[i];
    }
  }
  return result;
}

double log_choose(double all, double some) {
  return std::lgamma(all + 1) - std::lgamma(some + 1) - std::lgamma(all - some + 1);
}

double function_of(Kind kind, double first, double second) {
  // clang-format off
  switch (kind) {
    case Kind::power: return std::pow(first, second);
    case Kind::log: return std::log(first);
    case Kind::abs: return std::abs(first);
    case Kind::sign: return first > 0 ? 1 : first < 0 ? -1 : first;
    case Kind::factorial: return std::tgamma(first + 1);
    case Kind::gamma: return std::tgamma(first);
    case Kind::digamma: return digamma(first);
    case Kind::trigamma: return trigamma(first);
    case Kind::normal: return std::erfc(-first / std::numbers::sqrt2) / 2;
    case Kind::choose: return std::exp(log_choose(first, second));
    default: return (kind == Kind::min) == (first < second) || std::isnan(first) ? first : second;
  }
  // clang-format on
}

double add_up(const RealFunction& term, double lower, double upper) {
  constexpr int most_terms = 20'000;
  if (std::isinf(lower) && std::isinf(upper)) return add_up(term, 0, upper) + add_up(term, lower, -1);
  if (std::isinf(lower)) return add_up([&](double x) { return term(-x); }, -upper, HUGE_VAL);
  double total = 0;
  double size = 0;
  for (int step = 0, negligible = 0; step < most_terms; ++step) {
    const double x = std::ceil(lower) + step;
    if (x > upper || negligible == 5) return total;
    const double value = term(x);
    if (!std::isfinite(value)) break;
    total += value;
    size += std::abs(value);
    negligible = std::abs(value) < 1e-17 * size ? negligible + 1 : 0;
  }
  return NAN;
}

class Evaluator {
 public:
  explicit Evaluator(const Values& values) : values_(values) {}

  double at(const Expr& expr, double x) {
    const Kind kind = expr.kind();
    if (kind == Kind::number) return expr.number()->value();
    if (kind == Kind::observation) return x;
    if (kind == Kind::pi || kind == Kind::e) return kind == Kind::pi ? std::numbers::pi : std::numbers::e;
    if (kind == Kind::symbol || kind == Kind::size || expr.is_aggregate()) return remembered(expr);
    if (kind == Kind::integral || kind == Kind::series) return over_range(expr, at(expr[1], x), at(expr[2], x));
    if (kind == Kind::within) {
      const double value = at(expr[0], x), lower = at(expr[1], x);
      return value == lower || (value > lower && value < at(expr[2], x)) ? 1 : 0;
    }
    if (kind == Kind::power && expr[0].is(Kind::e)) return std::exp(at(expr[1], x));
    if (kind != Kind::add && kind != Kind::multiply) {
      return function_of(kind, at(expr[0], x), expr.operands().size() > 1 ? at(expr[1], x) : 0);
    }
    double result = kind == Kind::add ? 0 : 1;
    for (const Expr& operand : expr.operands()) {
      const double value = at(operand, x);
      // Outside a piece, its formula need not be defined.
      if (value == 0 && kind == Kind::multiply && operand.is(Kind::within)) return 0;
      result = kind == Kind::add ? result + value : result * value;
    }
    return result;
  }

 private:
  // Each is worked out once, or a Σ within a Σ would cost the square of the sample's size.
  double remembered(const Expr& expr) {
    const auto found = std::ranges::find(memory_, expr, &std::pair<Expr, double>::first);
    if (found != memory_.end()) return found->second;
    const double value = look_up(expr);
    memory_.emplace_back(expr, value);
    return value;
  }

  double look_up(const Expr& expr) {
    if (const Values::Known* known = entry_for(expr, values_)) {
      return std::pow(known->value.value(), 1 / at(exponent_of(known->what), 0));
    }
    if (expr.is(Kind::symbol)) return NAN;
    if (expr.is(Kind::size)) return size_of(values_).value();
    if (expr.is(Kind::mean)) return at(sum(expr[0]) / sample_size(), 0);
    const auto term = [&](const Quantity& x) { return Quantity::approximate(at(expr[0], x.value())); };
    return statistic(expr.kind(), values_, term).value();
  }

  double over_range(const Expr& expr, double lower, double upper) {
    const RealFunction body = [&](double x) { return at(expr[0], x); };
    if (std::isnan(lower) || std::isnan(upper)) return NAN;
    if (expr.is(Kind::series)) return add_up(body, lower, upper);
    if (lower >= upper) return 0;
    // A peak or a corner is likely to be at 0, or where a letter puts it.
    std::vector<double> cuts{lower, upper};
    Exprs centres = find_all(expr[0], [](const Expr& part) { return part.is(Kind::symbol); });
    if (std::isfinite(lower) || std::isfinite(upper)) centres.clear();
    centres.emplace_back(0);
    for (const Expr& centre : centres) {
      const double cut = at(centre, 0);
      if (cut > lower && cut < upper && !std::ranges::contains(cuts, cut)) {
        cuts.insert(std::ranges::upper_bound(cuts, cut), cut);
      }
    }
    const Integral integral(body, cuts);
    if (!integral.converges() || integral.magnitude == 0) return expr[0] == 0 ? 0 : NAN;
    return std::abs(integral.value) < 1e-12 * integral.magnitude ? 0 : integral.value;
  }

  const Values& values_;
  std::vector<std::pair<Expr, double>> memory_;
};

Expr statistic_with_values(const Expr& expr, const Values& values) {
  constexpr std::size_t most_written_out = 12;
  if (expr.is(Kind::mean)) return with_values(sum(expr[0]) / sample_size(), values);
  const Expr of_x = with_values(expr[0], values);
  const auto at = [&](const Quantity& x) { return substitute(of_x, observation(), x); };
  if (values.sample.empty()) return apply(expr.kind(), {of_x});
  if (!of_x.has(Kind::symbol)) {
    return statistic(expr.kind(), values, [&](const Quantity& x) {
      return values.sample.size() > limits::exact_rows ? Quantity::approximate(evaluate(of_x, values, x.value()))
                                                       : quantity_of(at(x));
    });
  }
  if (values.sample.size() > most_written_out || expr.kind() > Kind::product) return apply(expr.kind(), {of_x});
  Exprs terms;
  for (std::size_t i = 0; i < values.sample.size(); ++i) {
    const Expr term = at(values.sample[i]);
    terms.push_back(expr.is(Kind::sum) ? term * weight_of(values, i) : pow(term, weight_of(values, i)));
  }
  return apply(expr.is(Kind::sum) ? Kind::add : Kind::multiply, std::move(terms));
}

}  // namespace

Values Values::with(const Expr& what, const Quantity& value) const {
  Values more = *this;
  more.known.push_back({what, value});
  return more;
}

double evaluate(const Expr& expr, const Values& values, double x) { return Evaluator(values).at(expr, x); }

Expr with_values(const Expr& expr, const Values& values) {
  if (expr.is_constant()) return expr;
  if (const Values::Known* known = entry_for(expr, values)) {
    return known->what == expr ? known->value : pow(Expr(known->value), 1 / known->what[1]);
  }
  if (expr.is(Kind::size)) return values.sample.empty() ? expr : size_of(values);
  if (expr.is_aggregate()) {
    // Σ(x − μ)² is short as a polynomial in μ, however large the sample.
    const bool is_open = expr.is(Kind::sum) && with_values(expr[0], values).has(Kind::symbol);
    const Expr opened = is_open || values.sample.empty() ? expand(expr) : expr;
    return opened == expr ? statistic_with_values(expr, values) : with_values(opened, values);
  }
  return map_operands(expr, [&](const Expr& operand) { return with_values(operand, values); });
}

Quantity quantity_of(const Expr& expr, const Values& values) {
  const Expr exact = with_values(expr, values);
  return exact.is(Kind::number) ? *exact.number() : Quantity::approximate(evaluate(exact, values));
}

bool is_close(double one, double other, double tolerance) {
  return one == other || (std::isfinite(other) && std::abs(one - other) <= tolerance * (std::abs(other) + 1e-4));
}

}  // namespace bayeskit::algebra
