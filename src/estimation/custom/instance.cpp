#include "estimation/custom/instance.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "estimation/custom/search.hpp"
#include "numeric/draws.hpp"

namespace bayeskit::estimation {
namespace {

double one(double /*x*/) { return 1; }

}  // namespace

Instance::Instance(const Definition& definition, std::span<const double> point)
    : definition_(definition), variables_(definition.variables(point)) {
  place_pieces();
  if (definition.normaliser && definition.normaliser->is_sought) seek_normaliser();
}

void Instance::place_pieces() {
  mode_.reset();
  extents_.clear();
  for (const auto& [density, ends] : definition_.pieces) {
    extents_.push_back({ends[0] ? (*ends[0])(variables_) : -HUGE_VAL, ends[1] ? (*ends[1])(variables_) : HUGE_VAL});
    if (!definition_.labels.empty()) break;
  }
}

void Instance::seek_normaliser() {
  const auto excess_at = [&](double value) {
    variables_[definition_.normaliser->slot] = value;
    place_pieces();
    const auto [sum, error] = total();
    return error <= 1e-5 * std::abs(sum) ? sum - 1 : NAN;
  };
  // Most often it is a plain factor.
  const double as_factor = 1 / (excess_at(1) + 1);
  if (std::abs(excess_at(as_factor)) < 1e-10) return;
  const double root = root_near(excess_at, 1, {-HUGE_VAL, HUGE_VAL}).value_or(NAN);
  if (!(std::abs(excess_at(root)) < 1e-7)) variables_[definition_.normaliser->slot] = NAN;
}

double Instance::normaliser() const { return definition_.normaliser ? variables_[definition_.normaliser->slot] : 1; }

double Instance::probability(std::size_t label) const { return definition_.pieces[label].density(variables_); }

bool Instance::is_possible() const {
  if (std::isnan(normaliser())) return false;
  for (std::size_t k = 0; k < definition_.labels.size(); ++k) {
    if (probability(k) < -1e-12) return false;
  }
  for (std::size_t k = 0; k < extents_.size(); ++k) {
    const auto [lower, upper] = extents_[k];
    if (!(lower <= upper) || (k > 0 && extents_[k - 1].upper > lower + 1e-14 * std::abs(lower))) return false;
  }
  return true;
}

const Definition::Piece* Instance::piece_for(double x) const {
  const std::vector<Definition::Piece>& pieces = definition_.pieces;
  if (!definition_.labels.empty()) return &pieces[static_cast<std::size_t>(x)];
  const Definition::Piece* found = nullptr;
  const double slack = 4e-15 * std::abs(x);  // an end that is a fraction may round to the wrong side of x
  for (std::size_t k = 0; k < pieces.size(); ++k) {
    if ((k > 0 && x < extents_[k].lower - slack) || (k + 1 < pieces.size() && x > extents_[k].upper + slack)) continue;
    // A fixed end belongs to the piece that starts there. One that moves belongs to the higher piece, so that the
    // likelihood reaches the top of each of its jumps.
    const auto height = [&](const Definition::Piece& piece) { return evaluate(piece.density, x, {}).log_value(); };
    if (found == nullptr || definition_.is_discrete || !definition_.moves(pieces[k].ends[0]) ||
        !(height(*found) > height(pieces[k]))) {
      found = &pieces[k];
    }
  }
  return found;
}

LogSlope<double> Instance::evaluate(const Formula& formula, double x, std::span<const double> motion) const {
  variables_.back() = x;
  return log_slope<double>(formula, variables_, motion);
}

double Instance::log_density(double x) const {
  const Definition::Piece* piece = piece_for(x);
  return piece != nullptr ? evaluate(piece->density, x, {}).log_value() : -HUGE_VAL;
}

std::vector<double> Instance::motion(std::size_t parameter, int direction) const {
  std::vector<double> speeds(variables_.size());
  speeds[parameter] = direction;
  if (!definition_.normaliser || !definition_.normaliser->is_sought) return speeds;
  const auto [lower, upper] = definition_.parameters[parameter].interval();
  const double center = variables_[parameter];
  const double step = 1e-5 * std::min({std::max(std::abs(center), 1.0), center - lower, upper - center});
  const auto normaliser_at = [&](double value) {
    std::vector<double> point(variables_.begin(), variables_.begin() + std::ssize(definition_.parameters));
    point[parameter] = value;
    return Instance(definition_, point).normaliser();
  };
  speeds[definition_.normaliser->slot] =
      direction * (normaliser_at(center + step) - normaliser_at(center - step)) / (2 * step);
  return speeds;
}

// Sums and integrals start from here, since the mass may be narrow and far from 0.
double Instance::mode() const {
  if (mode_) return *mode_;
  const auto depth = [&](double x) {
    const double logarithm = log_density(x);
    return std::isnan(logarithm) ? 1e300 : std::clamp(-logarithm, -1e300, 1e300);
  };
  const std::vector<double> points = survey(support(), std::span(variables_).first(variables_.size() - 1), 1);
  std::vector<double> depths(points.size());
  std::ranges::transform(points, depths.begin(), depth);
  const auto best = static_cast<std::size_t>(std::ranges::min_element(depths) - depths.begin());
  if (best == 0 || best + 1 >= points.size()) return mode_.emplace(points.empty() ? 0 : points[best]);
  const double refined = find_minimum(depth, points[best - 1], points[best + 1]);
  return mode_.emplace(depth(refined) < depths[best] ? refined : points[best]);
}

Instance::Masses Instance::masses() const {
  constexpr int most_terms = 20'000;
  Masses all;
  const auto add = [&](double x) {
    all.values.push_back(x);
    all.probabilities.push_back(std::fmax(0, std::exp(log_density(x))));
    return all.probabilities.back();
  };
  for (std::size_t k = 0; k < definition_.labels.size(); ++k) add(static_cast<double>(k));
  if (!definition_.labels.empty()) return all;
  const auto [lower, upper] = support();
  const double start = std::max(std::floor(mode()), std::ceil(lower));
  for (const int direction : {1, -1}) {
    for (int step = direction > 0 ? 0 : 1; step <= most_terms; ++step) {
      const double x = start + direction * step;
      if (x < lower || x > upper) break;
      const double probability = add(x);
      const Definition::Piece* outermost = direction > 0 ? &definition_.pieces.back() : &definition_.pieces.front();
      if (step > 20 && probability < 1e-22 && piece_for(x) == outermost) break;
      if (step == most_terms) all.left_out += probability * step;
    }
  }
  return all;
}

Integral Instance::integrate(const RealFunction& function) const {
  const auto weighted = [this, function](double x) {
    const double density = std::exp(log_density(x));
    return density > 0 ? density * function(x) : 0;
  };
  std::vector<double> cuts;
  for (const auto& [lower, upper] : extents_) cuts.insert(cuts.end(), {lower, upper});
  // A mode that the search left just short of an end is a pole at that end, which a cut so near would hide.
  const auto is_beside = [&](double end) { return std::abs(mode() - end) < 1e-10 * std::abs(end); };
  if (std::ranges::none_of(cuts, is_beside)) cuts.insert(std::ranges::upper_bound(cuts, mode()), mode());
  return {weighted, cuts};
}

Instance::Total Instance::total() const {
  if (!definition_.is_discrete) {
    const Integral integral = integrate(one);
    return {integral.value, integral.error};
  }
  const Masses all = masses();
  return {std::reduce(all.probabilities.begin(), all.probabilities.end()), all.left_out};
}

double Instance::expect(const RealFunction& function) const {
  if (!definition_.is_discrete) {
    const Integral integral = integrate(function);
    return integral.converges() && integral.magnitude > 0 ? integral.value : NAN;
  }
  const Masses all = masses();
  double mean = all.left_out < 1e-13 && !all.values.empty() ? 0 : NAN;
  for (std::size_t i = 0; i < all.values.size(); ++i) {
    if (all.probabilities[i] > 0) mean += all.probabilities[i] * function(all.values[i]);
  }
  return mean;
}

bool Instance::finds_all_mass() const { return std::abs(expect(one) - 1) < 1e-5; }

void Instance::draw(Random& random, std::span<double> values) const {
  if (definition_.is_discrete) {
    const Masses all = masses();
    if (!all.values.empty()) draw_levels(random, all.probabilities, values);
    for (double& value : values) value = all.values.empty() ? NAN : all.values[static_cast<std::size_t>(value)];
    return;
  }
  if (!cumulative_) cumulative_ = integrate(one);
  const bool is_sound = cumulative_->value > 0 && cumulative_->converges();
  for (double& value : values) value = is_sound ? cumulative_->quantile(random.uniform()) : NAN;
}

}  // namespace bayeskit::estimation
