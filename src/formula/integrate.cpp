#include <algorithm>
#include <cmath>
#include <utility>

#include "formula/calculus.hpp"
#include "formula/series.hpp"
#include "formula/simplify.hpp"

// Three integrals are known: a power, Euler's Γ and his B. Any other is brought to those by substitution.
namespace bayeskit::algebra {
namespace {

using Found = std::optional<Expr>;

Expr gamma_of(const Expr& operand) { return apply(Kind::gamma, {simplify(operand)}); }

// a + bx, with b not 0.
struct Line {
  Expr constant;
  Expr slope;

  static std::optional<Line> of(const Expr& expr) {
    const auto coefficients = coefficients_of(expr, observation());
    if (!coefficients || coefficients->size() != 2) return {};
    return Line{(*coefficients)[0], (*coefficients)[1]};
  }
  [[nodiscard]] Expr root() const { return simplify(-constant / slope); }
};

// x^power e^(−rate x) (bracket)^bracket_power
struct Standard {
  Expr power = 0;
  Expr rate = 0;
  std::optional<Line> bracket{};
  Expr bracket_power = 0;

  static std::optional<Standard> of(const Expr& product) {
    const Expr x = observation();
    Standard form;
    for (const Expr& factor : factors_of(product)) {
      const Expr base = base_of(factor), exponent = exponent_of(factor);
      if (factor == 1) continue;
      if (exponent.has(x)) {
        const auto line = Line::of(exponent);
        if (base.has(x) || !line || line->constant != 0) return {};
        form.rate = form.rate - line->slope * log(base);
      } else if (base == x) {
        form.power = exponent;
      } else {
        if (form.bracket) return {};
        form.bracket = Line::of(base);
        if (!form.bracket) return {};
        form.bracket_power = exponent;
      }
    }
    return form;
  }
};

class Integrator {
 public:
  explicit Integrator(const Values& values) : values_(values) {}

  Found over(const Expr& integrand, const Expr& lower, const Expr& upper, int depth) {
    if (++attempts_ > 300) return {};
    if (integrand == 0 || lower == upper) return 0;
    if (at(lower) > at(upper)) return times(-1, over(integrand, upper, lower, depth));
    const auto [constant, rest] = part_factors(tidied(integrand), {x_});
    const Exprs corners =
        find_all(rest, [&](const Expr& part) { return (part.is(Kind::abs) || part.is(Kind::sign)) && part.has(x_); });
    if (!corners.empty()) return times(constant, around_corner(rest, corners[0], lower, upper, depth));
    Found found = standard(rest, lower, upper);
    if (const Expr sum = multiply_out(rest); !found && sum.is(Kind::add)) found = by_terms(sum, lower, upper, depth);
    if (!found && depth > 0) found = by_substitution(rest, lower, upper, depth - 1);
    return times(constant, found);
  }

 private:
  static Found times(const Expr& factor, const Found& found) { return found ? Found(factor * *found) : found; }
  static Found plus(const Found& one, const Found& other) { return one && other ? Found(*one + *other) : Found(); }
  [[nodiscard]] double at(const Expr& expr, double x = 0) const { return evaluate(expr, values_, x); }

  // After a substitution, each base and exponent is worked out afresh.
  [[nodiscard]] Expr tidied(const Expr& product) const {
    Exprs factors = factors_of(product);
    for (Expr& factor : factors) {
      if (!factor.has(x_)) continue;
      Expr exponent;
      for (const auto& [multiple, part] : like_terms(expand(exponent_of(factor)), {x_}))
        exponent = exponent + simplify(multiple) * part;
      const Expr base = base_of(factor);
      const Expr opened = base.is(Kind::add) ? multiply_out(base) : expand_logs(base);
      const bool has_fraction = base.is(Kind::add) && !coefficients_of(opened, x_);
      const Expr joined = has_fraction ? factorise(opened) : opened;
      factor = pow(part_factors(joined, {x_}).with.is(Kind::add) ? opened : joined, exponent);
    }
    return apply(Kind::multiply, std::move(factors));
  }

  // Of a function of x at an end of the range. A term that tends to anything but 0 or ±∞ must be defined there.
  [[nodiscard]] Expr limit(const Expr& function, const Expr& end) const {
    const double value = at(function, at(end));
    if (std::isinf(value)) return value > 0 ? infinity() : -infinity();
    if (end.is_infinite()) return part_terms(function, {x_}).without;
    return simplify(substitute(function, x_, end));
  }

  [[nodiscard]] Found standard(const Expr& product, const Expr& lower, const Expr& upper) const {
    const auto form = Standard::of(product);
    if (!form || (form->bracket && form->rate != 0)) return {};
    const Expr shape = simplify(form->power + 1);
    if (form->bracket) return lower == 0 ? beta(*form, shape, upper) : Found();
    if (form->rate != 0 && lower == 0 && upper.is_infinite()) return gamma_of(shape) / pow(simplify(form->rate), shape);
    const auto between = [&](const Expr& primitive) {
      // Where the integral converges, its primitive vanishes at infinity.
      const auto at_end = [&](const Expr& end) { return end.is_infinite() ? 0 : substitute(primitive, x_, end); };
      return at_end(upper) - at_end(lower);
    };
    if (form->rate == 0) return between(shape == 0 ? log(x_) : pow(x_, shape) / shape);
    if (!shape.is_whole() || *shape.number() < 1 || *shape.number() > 12) return {};
    Expr by_parts;
    for (Expr term = pow(x_, form->power) / form->rate; term != 0; term = differentiate(term, x_) / form->rate) {
      by_parts = by_parts - term;
    }
    return between(by_parts * exp(-form->rate * x_));
  }

  // From 0 to the bracket's root, or to infinity where it has none on the way.
  [[nodiscard]] Found beta(const Standard& form, const Expr& shape, const Expr& upper) const {
    const Expr root = form.bracket->root();
    const Expr &power = form.bracket_power, scale = pow(form.bracket->constant, power);
    if (form.bracket->constant == 0) return {};
    if (upper.is_infinite()) {
      return scale * pow(simplify(-root), shape) * gamma_of(shape) * gamma_of(-power - shape) / gamma_of(-power);
    }
    if (simplify(root - upper) != 0) return {};
    return scale * pow(upper, shape) * gamma_of(shape) * gamma_of(power + 1) / gamma_of(shape + power + 1);
  }

  Found by_terms(const Expr& sum, const Expr& lower, const Expr& upper, int depth) {
    Found total = 0;
    for (const Expr& term : sum.operands()) {
      if (total) total = plus(total, over(term, lower, upper, depth));
    }
    return total;
  }

  Found around_corner(const Expr& integrand, const Expr& corner, const Expr& lower, const Expr& upper, int depth) {
    const auto side = [&](const Expr& from, const Expr& to) {
      const double low = at(from), high = at(to);
      const double inside = std::isfinite(high - low) ? (low + high) / 2
                            : std::isfinite(low)      ? low + 1
                                                      : std::fmin(high - 1, 0);
      const int sign = at(corner[0], inside) < 0 ? -1 : 1;
      return over(substitute(integrand, corner, sign * (corner.is(Kind::abs) ? corner[0] : 1)), from, to, depth);
    };
    for (const Expr& root : solve(corner[0], x_).roots) {
      if (at(root) > at(lower) && at(root) < at(upper)) return plus(side(lower, root), side(root, upper));
    }
    return side(lower, upper);
  }

  // The functions of x that may serve as the new variable, the most promising first.
  [[nodiscard]] Exprs candidates(const Expr& integrand, const Expr& lower, const Expr& upper) const {
    Exprs found;
    const auto add = [&](const Expr& function) {
      if (function != x_ && function.has(x_) && !std::ranges::contains(found, function)) found.push_back(function);
    };
    for (const Expr& factor : factors_of(integrand)) {
      const Expr base = base_of(factor), exponent = exponent_of(factor);
      const auto square = coefficients_of(exponent, x_);
      if (square && square->size() == 3 && (*square)[1] != 0) add(x_ + simplify((*square)[1] / (*square)[2] / 2));
      if (base.is(Kind::add) && Line::of(base)) add(base);
    }
    for (const Expr& logarithm : find_all(integrand, [](const Expr& part) { return part.is(Kind::log); }))
      add(logarithm);
    for (const Expr& factor : factors_of(integrand)) {
      for (const Expr& inner : {exponent_of(factor), base_of(factor)}) {
        for (const Expr& term : terms_of(inner)) add(part_factors(term, {x_}).with);
      }
      add(base_of(factor));
    }
    if (!lower.is_infinite()) add(x_ - lower);
    if (!upper.is_infinite()) add(upper - x_);
    return found;
  }

  Found by_substitution(const Expr& integrand, const Expr& lower, const Expr& upper, int depth) {
    const Expr u(Kind::symbol, {}, "#u");
    const bool has_negatives = at(lower) < 0;
    for (const Expr& function : candidates(integrand, lower, upper)) {
      // A power of x is monotonic on one side of 0 only.
      if (has_negatives && !Line::of(function) && !exponent_of(function).has(x_)) continue;
      const Exprs inverses = solve(function - u, x_).roots;
      if (inverses.empty()) continue;
      const Expr changed = substitute(integrand, function, u);
      const Expr whole = substitute(changed, x_, inverses[0]) * differentiate(inverses[0], u);
      if (Found found = over(substitute(whole, u, x_), limit(function, lower), limit(function, upper), depth)) {
        return found;
      }
    }
    if (!has_negatives) return {};
    const Expr mirrored = substitute(integrand, x_, -x_);
    if (at(upper) <= 0) return over(mirrored, -upper, -lower, depth + 1);
    return plus(over(mirrored, 0, -lower, depth + 1), over(integrand, 0, upper, depth + 1));
  }

  const Values& values_;
  Expr x_ = observation();
  int attempts_ = 0;
};

Found closed_form(const Expr& node, const Values& values) {
  const double expected = evaluate(node, values);
  if (!std::isfinite(expected)) return {};
  // The fewest substitutions give the plainest form.
  for (int depth = 0; depth <= (node.is(Kind::series) ? 0 : 3); ++depth) {
    try {
      const Found found = node.is(Kind::series) ? sum_of_series(node[0], node[1], node[2])
                                                : Integrator(values).over(node[0], node[1], node[2], depth);
      if (!found) continue;
      const Expr plain = simplify(reduce_gammas(*found));
      if (is_close(evaluate(plain, values), expected, 1e-6)) return shortest({plain, simplify(*found)});
    } catch (const Error&) {
      break;  // it grew too large
    }
  }
  return node.is_constant() ? recognise(expected) : Found();
}

}  // namespace

Expr integrate(const Expr& expr, const Values& values) {
  if (!expr.has(Kind::integral) && !expr.has(Kind::series)) return expr;
  const Expr inner = map_operands(expr, [&](const Expr& operand) { return integrate(operand, values); });
  return inner.is(Kind::integral) || inner.is(Kind::series) ? closed_form(inner, values).value_or(inner) : inner;
}

}  // namespace bayeskit::algebra
