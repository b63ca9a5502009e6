#include "formula/sampling.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formula/calculus.hpp"
#include "formula/probes.hpp"
#include "formula/simplify.hpp"

namespace bayeskit::algebra {
namespace {

using Found = std::optional<Expr>;

// The variance of a sample variance needs this many.
constexpr std::size_t most_sums = 4;

Exprs statistics_in(const Expr& expr) {
  return find_all(expr, [](const Expr& part) { return part.is_aggregate(); });
}

class Sampler {
 public:
  Sampler(const Statement& statement, const Values& values) : statement_(statement), values_(values) {}

  Found mean(const Expr& statistic) {
    if (statement_.size == 1)
      return moment(substitute(statement_.sized(in_sums(statistic)), symbol(statement_.variable), x_));
    Expr total;
    for (const Expr& term : terms_of(expand(in_sums(statistic)))) {
      const auto [constant, random] = part_factors(term, statistics_in(term));
      const Found found = mean_of_product(random);
      if (!found) return {};
      total = total + constant * *found;
    }
    return total;
  }

 private:
  [[nodiscard]] Expr in_sums(const Expr& statistic) const {
    for (const Statement::Piece& piece : statement_.pieces) {
      if (statistic.is(Kind::symbol) && piece.count == statistic) return sum(statement_.indicator(piece));
    }
    const Expr inner = map_operands(statistic, [this](const Expr& operand) { return in_sums(operand); });
    return inner.is(Kind::mean) ? sum(inner[0]) / n_ : inner;
  }

  Expr moment(const Expr& of_x) {
    const auto found = std::ranges::find(moments_, of_x, &std::pair<Expr, Expr>::first);
    if (found != moments_.end()) return found->second;
    return moments_.emplace_back(of_x, simplify(integrate(statement_.expectation(of_x), values_))).second;
  }

  Found mean_of_product(const Expr& product) {
    const Exprs statistics = statistics_in(product);
    if (statistics.empty()) return product;
    if (std::ranges::any_of(statistics, [](const Expr& each) { return !statistics_in(each[0]).empty(); })) return {};
    if (statistics.size() == 1 && (statistics[0].is(Kind::least) || statistics[0].is(Kind::greatest))) {
      return mean_by_extreme(product, statistics[0]);
    }
    Exprs summands;
    for (const Expr& factor : factors_of(product)) {
      const Expr power = exponent_of(factor);
      if (!base_of(factor).is(Kind::sum) || !power.is_whole() || has_minus(power) || *power.number() > most_sums) {
        return product.is(Kind::power) ? mean_by_gamma(product[0], product[1]) : Found();
      }
      summands.insert(summands.end(), static_cast<std::size_t>(power.number()->value()), base_of(factor)[0]);
    }
    return summands.size() <= most_sums ? Found(mean_of_sums(summands, {})) : Found();
  }

  // Each sum's term comes from an observation that an earlier sum used, or from a new one. Different observations are
  // independent, and k of them can be chosen in n(n − 1)…(n − k + 1) ways.
  Expr mean_of_sums(std::span<const Expr> summands, Exprs by_observation) {
    Expr total = summands.empty() ? 1 : 0;
    for (std::size_t i = 0; i < by_observation.size(); ++i) {
      if (summands.empty()) {
        total = total * (n_ - i) * moment(by_observation[i]);
        continue;
      }
      Exprs joined = by_observation;
      joined[i] = joined[i] * summands[0];
      total = total + mean_of_sums(summands.subspan(1), std::move(joined));
    }
    if (summands.empty()) return total;
    by_observation.push_back(summands[0]);
    return total + mean_of_sums(summands.subspan(1), std::move(by_observation));
  }

  // A sum of n gamma variables has n times their shape. The terms are taken to be gamma if four moments say so.
  Found mean_by_gamma(const Expr& total, const Expr& power) {
    Expr term;
    for (const Expr& part : terms_of(expand(total))) {
      const auto [constant, random] = part_factors(part, statistics_in(part));
      if (random != 1 && !random.is(Kind::sum)) return {};
      term = term + constant * (random == 1 ? 1 / n_ : random[0]);
    }
    const Expr first = moment(term);
    const Expr scale = simplify((moment(term * term) - first * first) / first);
    const Expr shape = simplify(first / scale);
    Expr expected = first;
    for (int order = 2; order <= 4; ++order) {
      expected = expected * scale * (shape + order - 1);
      if (!is_close(evaluate(statement_.expectation(pow(term, order)), values_), evaluate(expected, values_), 1e-5))
        return {};
    }
    if (!statistics_in(power).empty() || (evaluate(scale, values_) < 0 && !power.is_whole())) return {};
    return pow(scale, power) * apply(Kind::gamma, {n_ * shape + power}) / apply(Kind::gamma, {n_ * shape});
  }

  // The greatest of n values has the density n F^(n − 1) f, and the least has 1 − F for F.
  Found mean_by_extreme(const Expr& function, const Expr& extreme) {
    if (statement_.is_discrete || statement_.pieces.size() > 1) return {};
    auto [density, lower, upper, count] = statement_.pieces[0];
    if (extreme[0] == apply(Kind::abs, {x_}) && lower == -upper) {
      density = density + substitute(density, x_, -x_);
      lower = 0;
    } else if (extreme[0] != x_) {
      return {};
    }
    const Expr t(Kind::symbol, {}, "#t");
    const double low = evaluate(lower, values_), high = evaluate(upper, values_);
    const double inside = std::isfinite(high - low) ? (low + high) / 2
                          : std::isfinite(low)      ? low + 1
                                                    : std::fmin(high - 1, 0);
    const Expr tail = integrate(
        apply(Kind::integral, extreme.is(Kind::greatest) ? Exprs{density, lower, t} : Exprs{density, t, upper}),
        values_.with(t, Quantity::approximate(inside)));
    if (tail.has(Kind::integral)) return {};
    const Expr law = with_known_signs(statement_, n_ * pow(factorise(substitute(tail, t, x_)), n_ - 1) * density);
    return integrate(apply(Kind::integral, {substitute(function, extreme, x_) * law, lower, upper}), values_);
  }

  const Statement& statement_;
  const Values& values_;
  Expr x_ = observation();
  Expr n_ = sample_size();
  std::vector<std::pair<Expr, Expr>> moments_;
};

struct Mode {
  Expr place;
  double height;
};

// At one value of the parameters. Nothing if the density is higher somewhere that has no formula.
std::optional<Mode> highest_of(const Statement& statement, std::span<const Exprs> candidates, const Values& values) {
  constexpr int points = 400;
  Mode best{0, 0};
  double highest_seen = 0;
  for (std::size_t k = 0; k < candidates.size(); ++k) {
    const auto& [density, lower, upper, count] = statement.pieces[k];
    const double low = evaluate(lower, values), high = evaluate(upper, values);
    for (const Expr& candidate : candidates[k]) {
      const double place = evaluate(candidate, values), there = evaluate(density, values, place);
      if (std::isfinite(place) && place >= low && place <= high && there > best.height) best = {candidate, there};
    }
    for (int step = 1; step < points; ++step) {
      const double point = point_within(low, high, static_cast<double>(step) / points, 1e4);
      highest_seen = std::fmax(highest_seen, evaluate(density, values, point));
    }
  }
  if (best.height == 0 || highest_seen > best.height * (1 + 1e-9)) return {};
  return Mode{simplify(best.place), best.height};
}

}  // namespace

std::optional<Expr> expected_value(const Statement& statement, const Expr& statistic, const Values& values) {
  const Found mean = Sampler(statement, values).mean(statistic);
  return mean ? Found(simplify(statement.sized(*mean))) : mean;
}

std::optional<Expr> sampling_variance(const Statement& statement, const Expr& statistic, const Values& values) {
  Sampler sampler(statement, values);
  const Found mean = sampler.mean(statistic);
  const Found square = mean ? sampler.mean(statistic * statistic) : mean;
  return square ? Found(simplify(statement.sized(reduce_gammas(*square) - pow(simplify(*mean), 2)))) : square;
}

Expr fisher_information(const Statement& statement, const Expr& unknown, const Values& values) {
  Expr total;
  for (const Statement::Piece& piece : statement.pieces) {
    const Expr score = differentiate(logarithm_of(statement, piece.density), unknown);
    // The second derivative is the easier to integrate, but it misses a corner.
    const Expr term = score.has(Kind::sign) ? score * score : -differentiate(score, unknown);
    total = total + Statement{statement.parameters, {piece}, statement.is_discrete}.expectation(term);
  }
  return simplify(integrate(total, values));
}

std::optional<Expr> mode_of(const Statement& statement, const Values& values) {
  if (statement.is_discrete) return {};
  const Expr x = observation();
  std::vector<Exprs> candidates;
  for (const auto& [density, lower, upper, count] : statement.pieces) {
    if (!density.has(x)) return {};
    Exprs& own = candidates.emplace_back(solve(differentiate(logarithm_of(statement, density), x), x).roots);
    for (const Expr& corner : find_all(density, [](const Expr& part) { return part.is(Kind::abs); }))
      own.append_range(solve(corner[0], x).roots);
    own.insert(own.end(), {lower, upper});
  }
  std::optional<Mode> mode = highest_of(statement, candidates, values);
  // A pole counts only where no value of the parameters gives a finite peak, as a gamma's mode is for shapes over 1.
  for (const Values& probe : probes_of(statement, values, 8, 30)) {
    const std::optional<Mode> other = mode ? highest_of(statement, candidates, probe) : std::nullopt;
    if (!other || std::isinf(other->height)) continue;
    if (std::isinf(mode->height)) mode = other;
    if (mode->place != other->place) return {};
  }
  return mode ? Found(mode->place) : Found();
}

}  // namespace bayeskit::algebra
