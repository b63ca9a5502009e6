#include "estimation/custom/moments.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "estimation/custom/instance.hpp"
#include "estimation/custom/search.hpp"
#include "numeric/linear.hpp"

namespace bayeskit::estimation {
namespace {

using Numbers = std::vector<double>;

class Matcher {
 public:
  Matcher(const Definition& definition, std::span<const Observation> observations, Point numbers)
      : definition_(definition), observations_(observations), numbers_(std::move(numbers)) {}

  // Matches the mean, or where that does not depend on the parameter the mean of x².
  [[nodiscard]] Point one_parameter(const Point& start) const {
    const Interval range = definition_.parameters[0].interval();
    const double one = excess({ordinary_point(range, 0.47)}, 1);
    const double other = excess({ordinary_point(range, 0.83)}, 1);
    const int order = std::abs(one - other) < 1e-9 * (1 + std::abs(one)) ? 2 : 1;
    const Quantity target = sample_moment(order);
    const auto gap = [&](double theta) { return excess({theta}, order, target.value()); };
    const bool is_inside = !start.empty() && start[0].value() > range.lower && start[0].value() < range.upper;
    auto root = root_near(gap, is_inside ? start[0].value() : ordinary_point(range, 0.47), range);
    if (!root || std::isnan(*root)) return {};
    const double residue = gap(*root);
    // A moment such as e^(−1/θ) underflows to its target before the end of the range, which is the true root.
    for (const double end : {range.lower, range.upper}) {
      if (residue == 0 && std::isfinite(end) && gap((*root + end) / 2) == 0) root = end;
    }
    // A change of sign may be a pole, or the edge of what can be integrated.
    const double scale = std::abs(target.value()) + std::abs(one - other);
    if (std::abs(residue) > 1e-6 * std::fmax(scale, 1) || !finds_all_mass({*root})) return {};
    // A moment that only tends to the target meets it by rounding, and then stays there.
    const double beyond = *root + std::copysign(std::max(std::abs(*root), 1.0) / 100, *root);
    const double rounding = std::clamp(1e-15 * std::abs(*root), 1e-14, 1e-5);
    if (std::abs(gap(beyond)) <= rounding * std::abs(target.value())) return {};
    const double found = without_residue(*root, range);
    if (numbers_.empty()) return {without_noise(found)};
    return {verified_fraction(found, [&](const Quantity& theta) { return is_exact_match({theta}, order); })};
  }

  // Newton's method on as many moments as there are parameters, taken about the sample's mean.
  [[nodiscard]] Point several_parameters(const Point& start) const {
    if (start.empty()) return {};
    const std::size_t size = start.size();
    const Quantity center = sample_moment(1);
    const double spread = std::sqrt(sample_moment(2, center).value());
    Numbers targets;
    for (int order = 1; order <= std::ssize(start); ++order) targets.push_back(sample_moment(order, center).value());
    const auto gaps_at = [&](const Numbers& at) {
      Numbers gaps;
      for (int order = 1; order <= std::ssize(at); ++order)
        gaps.push_back(excess(at, order, targets[gaps.size()], center.value()) / std::pow(spread, order));
      return gaps;
    };
    const auto size_of = [](const Numbers& gaps) {
      return std::accumulate(gaps.begin(), gaps.end(), 0.0, [](double sum, double gap) { return sum + std::abs(gap); });
    };

    Numbers at = values_of(start);
    Numbers gaps = gaps_at(at);
    // The distribution may have no such moments at the start, as a Pareto with a heavy tail has not.
    for (const Numbers& probe : definition_.probes()) {
      if (std::isnan(size_of(gaps))) gaps = gaps_at(at = probe);
    }
    for (int round = 0; round < 40 && size_of(gaps) > 1e-14; ++round) {
      SmallMatrix slopes(size, Numbers(size));
      for (std::size_t i = 0; i < size; ++i) {
        Numbers moved = at;
        moved[i] += 1e-7 * (at[i] == 0 ? spread : std::abs(at[i]));
        const Numbers changed = gaps_at(moved);
        for (std::size_t j = 0; j < size; ++j) slopes[j][i] = (gaps[j] - changed[j]) / (moved[i] - at[i]);
      }
      const auto step = solve_linear(slopes, gaps);
      const double before = size_of(gaps);
      for (int halvings = 0; step && halvings < 12 && !(size_of(gaps) < before); ++halvings) {
        Numbers next = at;
        for (std::size_t i = 0; i < size; ++i) next[i] += std::ldexp((*step)[i], -halvings);
        if (Numbers nearer = gaps_at(next); size_of(nearer) < before) std::tie(at, gaps) = std::tie(next, nearer);
      }
      if (!(size_of(gaps) < before)) break;
    }
    if (!(size_of(gaps) < 1e-8) || !finds_all_mass(at)) return {};

    for (std::size_t i = 0; i < size; ++i) at[i] = without_residue(at[i], definition_.parameters[i].interval());
    Point point;
    for (const double each : at) point.push_back(nearest_fraction(each, 1e-11));
    bool is_exact = !numbers_.empty();
    for (int order = 1; order <= std::ssize(point); ++order) is_exact = is_exact && is_exact_match(point, order);
    if (!is_exact) std::ranges::transform(at, point.begin(), without_noise);
    return point;
  }

 private:
  // Quadrature proves nothing exactly, so a density's estimate stays a decimal.
  static Quantity without_noise(double root) { return Quantity::approximate(nearest_fraction(root, 1e-13).value()); }

  [[nodiscard]] Quantity sample_moment(int order, const Quantity& center = 0) const {
    Quantity total;
    Quantity n;
    for (const auto& [x, weight] : observations_) {
      total += pow((numbers_.empty() ? x : numbers_[static_cast<std::size_t>(x.value())]) - center, order) * weight;
      n += weight;
    }
    return total / n;
  }

  // The mean of (x − center)^order, less `target`, which is taken off inside the integral, where it cannot cancel.
  // Between the values of a whole-number parameter it is a polynomial of that order, as a binomial's is in its trials.
  [[nodiscard]] double excess(Numbers at, int order, double target = 0, double center = 0) const {
    for (std::size_t i = 0; i < at.size(); ++i) {
      const Definition::Parameter& parameter = definition_.parameters[i];
      if (!(at[i] >= parameter.interval().lower && at[i] <= parameter.interval().upper)) return NAN;
      const double share = at[i] - std::floor(at[i]);
      if (!parameter.is_whole || share == 0) continue;
      // Neville's scheme, on the whole numbers from the one below.
      Numbers through;
      for (at[i] = std::floor(at[i]); std::ssize(through) <= order; ++at[i])
        through.push_back(excess(at, order, target, center));
      for (std::size_t degree = 1; degree < through.size(); ++degree) {
        for (std::size_t k = 0; k + degree < through.size(); ++k)
          through[k] =
              std::lerp(through[k], through[k + 1], (share - static_cast<double>(k)) / static_cast<double>(degree));
      }
      return through[0];
    }
    const Instance instance(definition_, at);
    if (!instance.is_possible()) return NAN;
    return instance.expect([&](double x) {
      const double value = (numbers_.empty() ? x : numbers_[static_cast<std::size_t>(x)].value()) - center;
      return (order == 1 ? value : order == 2 ? value * value : value * value * value) - target;
    });
  }

  [[nodiscard]] bool finds_all_mass(Numbers at) const {
    for (std::size_t i = 0; i < at.size(); ++i) at[i] = definition_.parameters[i].is_whole ? std::round(at[i]) : at[i];
    return Instance(definition_, at).finds_all_mass();
  }

  [[nodiscard]] bool is_exact_match(const Point& point, int order) const {
    Quantity gap = sample_moment(order);
    for (std::size_t k = 0; k < numbers_.size(); ++k)
      gap -= pow(numbers_[k], order) * definition_.pieces[k].density.exact(definition_.variables(point));
    return gap.is_exact() && gap.sign() == 0;
  }

  const Definition& definition_;
  std::span<const Observation> observations_;
  Point numbers_;  // a table's labels
};

}  // namespace

Point match_moments(const Definition& definition, std::span<const Observation> observations, const Point& start) {
  Point numbers;
  for (const std::string& label : definition.labels) {
    const auto number = Quantity::parse(label);
    if (!number) return {};
    numbers.push_back(*number);
  }
  const Matcher matcher(definition, observations, numbers);
  return definition.parameters.size() == 1 ? matcher.one_parameter(start) : matcher.several_parameters(start);
}

}  // namespace bayeskit::estimation
