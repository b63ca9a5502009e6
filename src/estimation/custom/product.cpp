#include "estimation/custom/product.hpp"

#include <algorithm>
#include <cmath>

#include "estimation/custom/instance.hpp"
#include "support/sort.hpp"

namespace bayeskit::estimation {

FormulaProduct::FormulaProduct(std::shared_ptr<const Definition> family, std::vector<Observation> sample,
                               std::optional<PriorDensity> belief, std::shared_ptr<Growth> shared)
    : definition(std::move(family)),
      observations(std::move(sample)),
      prior(std::move(belief)),
      growth(std::move(shared)) {
  constexpr std::size_t most_points = 100'000;
  if (growth && growth->totals.size() > most_points) growth->totals.clear();
  if (!definition->labels.empty()) return;
  for (const Observation& each : observations) values_.push_back(each.value.value());
  values_ = distinct(std::move(values_));
}

const std::array<Quantity, 2>& FormulaProduct::range(std::size_t parameter) const {
  return prior && parameter == 0 ? prior->range : definition->parameters[parameter].range;
}

Interval FormulaProduct::domain(std::size_t parameter) const {
  return {range(parameter)[0].value(), range(parameter)[1].value()};
}

Height FormulaProduct::height(std::span<const double> at, std::size_t parameter, int direction) const {
  constexpr Height impossible{-HUGE_VAL, 0};
  for (std::size_t i = 0; i < at.size(); ++i) {
    if (at[i] < domain(i).lower || at[i] > domain(i).upper) return impossible;
  }
  const Instance instance(*definition, at);
  if (!observations.empty() && !instance.is_possible()) return impossible;
  if (!values_.empty()) {
    // An edge that is a fraction may round to the wrong side of an observation.
    const auto reaches = [](double room, double extreme) { return room >= -4e-15 * std::abs(extreme) - 1e-300; };
    if (!reaches(values_.front() - instance.support().lower, values_.front()) ||
        !reaches(instance.support().upper - values_.back(), values_.back())) {
      return impossible;
    }
  }
  const std::vector<double> motion = direction != 0 ? instance.motion(parameter, direction) : std::vector<double>();
  LogTotal fresh{};
  LogTotal& of_data = growth && !std::isnan(at[0]) ? growth->totals[at[0]][direction + 1] : fresh;
  const auto add = [&](LogTotal& total, const Formula& formula, double x, double weight) {
    const LogSlope<double> term = instance.evaluate(formula, x, motion);
    total.value += weight * term.log_value();
    total.slope += weight * term.slope;
    total.gross_slope += std::abs(weight * term.slope);
    ++total.factors;
  };
  for (const auto& [x, weight] : std::span(observations).subspan(of_data.factors)) {
    const Definition::Piece* piece = instance.piece_for(x.value());
    if (piece == nullptr) return impossible;
    add(of_data, piece->density, x.value(), weight.value());
  }
  LogTotal total = of_data;
  if (prior) add(total, prior->density, 0, 1);
  const bool is_level = std::isfinite(total.gross_slope) && std::abs(total.slope) <= 1e-15 * total.gross_slope;
  return {total.value, is_level ? 0 : total.slope};
}

std::span<const double> FormulaProduct::corners() const {
  for (const Definition::Piece& piece : definition->pieces) {
    if (std::ranges::contains(piece.density.nodes(), Formula::Operation::abs, &Formula::Node::operation))
      return values_;
  }
  return {};
}

Mass FormulaProduct::mass(const Point& point) const {
  const std::vector<double> at = values_of(point);
  const double logarithm = height(at, 0, 0).value;
  if (!(logarithm > -HUGE_VAL)) return Mass::of(0);
  if (definition->normaliser && definition->normaliser->is_sought) return Mass::from_log(logarithm);
  const Instance instance(*definition, at);
  Quantity product = 1;
  for (const auto& [x, weight] : observations) {
    if (!product.is_exact()) break;
    product *= pow(instance.piece_for(x.value())->density.exact(definition->variables(point, x)), weight);
  }
  return Mass::settled(product, logarithm);
}

// Where, along one parameter, this end of a piece meets one of these values.
std::vector<double> FormulaProduct::meetings(const Formula& end, std::span<const double> values, std::vector<double> at,
                                             std::size_t parameter) const {
  std::vector<double> variables = definition->variables(at);
  const auto position = [&](double theta) {
    variables[parameter] = theta;
    return end(variables);
  };
  const std::vector<double> points = survey(domain(parameter), std::array{values.front(), values.back()}, 1);
  std::vector<double> positions(points.size());
  std::ranges::transform(points, positions.begin(), position);
  std::vector<double> found;
  for (const double x : values) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      const double product = i > 0 ? (positions[i - 1] - x) * (positions[i] - x) : 0;
      if (product < 0 && std::isfinite(product))
        found.push_back(find_root([&](double theta) { return position(theta) - x; }, points[i - 1], points[i]));
      if (positions[i] == x) found.push_back(points[i]);
    }
  }
  return found;
}

Landscape FormulaProduct::along(std::vector<double> at, std::size_t parameter) const {
  Landscape landscape{.range = domain(parameter), .corners = values_, .exactly = Quantity::approximate};
  for (const Definition::Piece& piece : definition->pieces) {
    for (std::size_t side = 0; side < 2 && !values_.empty(); ++side) {
      const std::optional<Formula>& end = piece.ends[side];
      if (!end || !end->uses(parameter)) continue;
      if (&end == &definition->end(side)) {
        landscape.edges.append_range(
            meetings(*end, {side == 0 ? &values_.front() : &values_.back(), 1}, at, parameter));
      } else {
        landscape.jumps.append_range(meetings(*end, values_, at, parameter));
      }
    }
  }
  landscape.edges = distinct(std::move(landscape.edges));
  landscape.jumps = distinct(std::move(landscape.jumps));
  landscape.is_whole = definition->parameters[parameter].is_whole;
  landscape.height = [this, at, parameter](double theta, int direction) mutable {
    at[parameter] = theta;
    return height(at, parameter, direction);
  };
  return landscape;
}

Terrain FormulaProduct::terrain() const {
  Terrain terrain{
      .height = [this](std::span<const double> at, std::size_t i, int direction) { return height(at, i, direction); },
      .along = [this](const std::vector<double>& at, std::size_t i) { return highest(along(at, i)); },
      .observed = values_};
  std::vector<double> scales;
  if (!values_.empty()) {
    const double least = values_.front();
    const double greatest = values_.back();
    const double width = greatest - least;
    const double middle = values_[values_.size() / 2];
    scales = {least - width / 4,      least / 2,         middle,   greatest + width / 4, width,
              4 * std::abs(greatest), width * width / 8, 1 / width};
  }
  for (std::size_t i = 0; i < definition->parameters.size(); ++i) {
    const Interval within = domain(i);
    std::vector<double> guesses = scales;
    for (const double share : {0.07, 0.29, 0.61}) guesses.push_back(ordinary_point(within, share));
    std::erase_if(guesses, [&](double guess) { return !(guess > within.lower && guess < within.upper); });
    terrain.guesses.push_back(distinct(std::move(guesses)));
  }
  return terrain;
}

Quantity FormulaProduct::exact_slope(const Point& point, std::size_t parameter, int direction) const {
  Point motion(parameter + 1);
  motion[parameter] = direction;
  const Instance instance(*definition, values_of(point));
  Quantity total = prior ? log_slope<Quantity>(prior->density, definition->variables(point), motion).slope : 0;
  for (const auto& [x, weight] : observations) {
    const Definition::Piece* piece = instance.piece_for(x.value());
    if (piece == nullptr) return Quantity::approximate(NAN);
    total += weight * log_slope<Quantity>(piece->density, definition->variables(point, x), motion).slope;
  }
  return total;
}

// Whether, in exact arithmetic, this parameter is at an end, an edge, a corner or a zero of the derivative.
bool FormulaProduct::is_exact_top(const Point& point, std::size_t parameter) const {
  if (!point[parameter].is_exact()) return false;
  if (definition->parameters[parameter].is_whole || std::ranges::contains(range(parameter), point[parameter]))
    return true;
  for (const Definition::Piece& piece : definition->pieces) {
    for (const std::optional<Formula>& end : piece.ends) {
      if (!end || !end->uses(parameter)) continue;
      const Quantity position = end->exact(definition->variables(point));
      const auto is_there = [&](const Observation& each) { return each.value.is_exact() && each.value == position; };
      if (position.is_exact() && std::ranges::any_of(observations, is_there)) return true;
    }
  }
  if ((definition->normaliser && definition->normaliser->is_sought) ||
      !std::ranges::all_of(observations, [](const Observation& each) { return each.value.is_exact(); })) {
    return false;
  }
  const Quantity ahead = exact_slope(point, parameter, 1);
  const Quantity behind = exact_slope(point, parameter, -1);
  return ahead.is_exact() && behind.is_exact() ? ahead <= 0 && behind <= 0 : ahead < 0 && behind < 0;
}

Quantity FormulaProduct::exactly(Point point, std::size_t parameter, double value) const {
  for (const Quantity& end : range(parameter)) {
    if (end.value() == value) return end;
  }
  const Quantity verified =
      verified_fraction(without_residue(value, domain(parameter)), [&](const Quantity& candidate) {
        point[parameter] = candidate;
        return is_exact_top(point, parameter);
      });
  return verified.is_exact() ? verified : Quantity::approximate(value);
}

Point FormulaProduct::exactly(const Point& found) const {
  for (const double tolerance : {1e-11, 1e-8}) {
    Point all;
    for (const Quantity& each : found)
      all.push_back(nearest_fraction(without_residue(each.value(), domain(all.size())), tolerance));
    bool holds = height(values_of(all), 0, 0).value > -HUGE_VAL;
    for (std::size_t i = 0; i < all.size(); ++i) holds = holds && is_exact_top(all, i);
    if (holds) return all;
  }
  // One parameter may be rational beside others that are not, as a mean is beside a deviation. Those others are put a
  // little out, so that a fraction passes only if it does not depend on them.
  Point point = found;
  for (std::size_t turn = 0; turn < 2 * point.size(); ++turn) {
    Point others = point;
    for (Quantity& each : others) {
      if (!each.is_exact()) each = nearest_fraction(each.value() * 1.0123, 1e-5);
    }
    const std::size_t i = turn % point.size();
    if (!point[i].is_exact()) point[i] = exactly(others, i, point[i].value());
  }
  return point;
}

Peak FormulaProduct::peak() const {
  if (observations.empty() && !prior) return Peak::flat();
  if (definition->parameters.size() > 1) {
    Peak top = highest(terrain());
    if (!top.point.empty()) top.point = exactly(top.point);
    return top;
  }
  Landscape landscape = along({0}, 0);
  landscape.exactly = [this](double theta) { return exactly(Point(1), 0, theta); };
  return highest(landscape);
}

}  // namespace bayeskit::estimation
