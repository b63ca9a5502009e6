#include "estimation/custom/definition.hpp"

#include <algorithm>
#include <cmath>

#include "estimation/custom/search.hpp"
#include "formula/spelling.hpp"
#include "numeric/draws.hpp"
#include "support/limits.hpp"

namespace bayeskit::estimation {
namespace {

constexpr Message not_one{
    "not-a-distribution",
    "{option} must add up to 1 over its support, but at {parameter} = {at} it comes to {total}. Check its constant factor and the support.",
    "{option} 在支撑集上的总和或积分应为 1，但 {parameter} = {at} 时为 {total}。请检查常数因子和支撑集。"};
constexpr Message negative{
    "not-a-distribution",
    "{option} is negative or undefined at {parameter} = {at}. Check the formula, the support and the parameter's range.",
    "{parameter} = {at} 时 {option} 为负或没有定义。请检查公式、支撑集和参数的范围。"};

// Where a definition is checked. They avoid round numbers, at which a wrong formula may happen to be right.
constexpr std::array probes{0.19, 0.47, 0.83};

void check_ends(const std::vector<Label>& pair, const Place& place) {
  if (pair.size() != 2)
    place.reject(pair, {"two ends, with null for an open one", "两个端点（没有端点的一侧写 null）"});
}

double open_end(std::size_t side) { return side == 0 ? -HUGE_VAL : HUGE_VAL; }

}  // namespace

Definition::Definition(const CustomFamily& family, const Place& place) : parameter(family.parameter) {
  read_letters(family, place);
  const std::vector<Label>& given = family.range;
  check_ends(given, place["range"]);
  for (std::size_t side = 0; side < 2; ++side) {
    const Formula end = read_formula(given[side].is_missing() ? open_end(side) : given[side], place["range"][side]);
    if (end.uses(0)) place["range"][side].reject(given[side], {"free of the parameter", "不含参数的式子"});
    range[side] = end.exact(variables(Quantity()));
  }
  if (!(range[0] < range[1])) place["range"].reject(given, {"two ends, the lower first", "由小到大的两个端点"});
  if (!family.probabilities) {
    read_density(family, place);
    return;
  }
  place.forbid(family.density.has_value(), "density", "probabilities");
  place.forbid(family.support.has_value(), "probabilities", "support");
  place.forbid(family.discrete.has_value(), "probabilities", "discrete");
  limits::check(family.probabilities->size(), limits::custom_levels, {"values", "取值"});
  for (const auto& [label, text] : *family.probabilities) {
    labels.push_back(label);
    formulas.push_back(read_formula(text, place["probabilities"][label]));
  }
  latex = "P(x_i)";
  check_table(place["probabilities"]);
}

void Definition::read_letters(const CustomFamily& family, const Place& place) {
  const auto declare = [&](const std::string& name, const Place& where, const Label& found) {
    const std::string plain = formula::plain_text(name).text;
    if (!formula::is_name(plain) || plain == "x" || std::ranges::contains(notation_.variables, name)) {
      where.reject(found, {"named by a letter of its own, such as θ, and not x", "用 x 以外的独立字母命名，如 θ"});
    }
    notation_.variables.push_back(name);
  };
  declare(parameter, place["parameter"], parameter);
  limits::check(family.constants.size(), limits::custom_levels, {"constants", "常数"});
  for (const auto& [name, value] : family.constants) {
    declare(name, place["constants"][name], value.value());
    constants_.push_back(value);
  }
  variables_ = values_of(variables(Quantity()));
}

void Definition::read_density(const CustomFamily& family, const Place& place) {
  const Label density = family.density.value_or(Label());
  Notation with_x = notation_;
  with_x.variables.emplace_back("x");
  formulas.push_back(Formula::read({density, place["density"].path}, with_x));
  // Under a Σ, the parser writes x as x_i.
  const std::string summed = Formula("Σ[" + density.spelled() + ']', {notation_.variables, true}).latex();
  latex = summed.substr(summed.find(' ') + 1);
  is_discrete = family.discrete.value_or(false);
  if (family.support) check_ends(*family.support, place["support"]);
  for (std::size_t side = 0; side < 2 && family.support; ++side) {
    const Label& end = (*family.support)[side];
    if (!end.is_missing()) ends[side] = read_formula(end, place["support"][side]);
  }
  check_density(place["density"]);
}

Formula Definition::read_formula(const Label& text, const Place& place) const {
  return Formula::read({text, place.path}, notation_);
}

Point Definition::variables(const Quantity& theta, const Quantity& x) const {
  Point all{theta};
  all.append_range(constants_);
  all.push_back(x);
  return all;
}

std::span<const double> Definition::variables(double theta, double x) const {
  variables_.front() = theta;
  variables_.back() = x;
  return variables_;
}

const Formula& Definition::formula_for(double x) const {
  return formulas[labels.empty() ? 0 : static_cast<std::size_t>(x)];
}

Interval Definition::support(double theta) const {
  const auto end = [&](std::size_t side) { return ends[side] ? (*ends[side])(variables(theta)) : open_end(side); };
  return {end(0), end(1)};
}

double Definition::log_density(double x, double theta) const {
  return log_slope(formula_for(x), variables(theta, x), 0).log_value();
}

void Definition::check_table(const Place& table) const {
  for (const double theta : survey(interval(), {}, 1)) {
    for (std::size_t k = 0; k < formulas.size(); ++k) {
      if (formulas[k](variables(theta)) < -1e-12) {
        fail(negative, {{"option", table[labels[k]].path}, {"parameter", parameter}, {"at", format_number(theta, 4)}});
      }
    }
  }
  for (const double share : probes) {
    const double theta = ordinary_point(interval(), share);
    double total = 0;
    for (const Formula& each : formulas) total += each(variables(theta));
    if (!(std::abs(total - 1) < 1e-9)) {
      fail(not_one, {{"option", table.path},
                     {"parameter", parameter},
                     {"at", format_number(theta, 4)},
                     {"total", format_number(total, 6)}});
    }
  }
}

void Definition::check_density(const Place& density) const {
  for (const double share : probes) {
    const double theta = ordinary_point(interval(), share);
    const auto refuse = [&](const Message& message, double total) {
      fail(message, {{"option", density.path},
                     {"parameter", parameter},
                     {"at", format_number(theta, 4)},
                     {"total", format_number(total, 6)}});
    };
    const Interval within = support(theta);
    const bool has_room = is_discrete ? within.lower <= within.upper : within.lower < within.upper;
    if (!has_room) refuse(not_one, 0);
    for (const double place : {0.02, 0.3, 0.7, 0.98}) {
      const double x = ordinary_point(within, place);
      const double value = is_discrete ? std::max(std::floor(x), std::ceil(within.lower)) : x;
      if (value <= within.upper && std::isnan(log_density(value, theta))) refuse(negative, 0);
    }
    double total = 0;
    double error = 0;
    if (is_discrete) {
      const Masses all = masses(theta);
      for (const double probability : all.probabilities) total += probability;
      error = all.left_out;
    } else {
      const Integral integral = integrate(theta, [](double) { return 1.0; });
      total = integral.value;
      error = integral.error;
    }
    // A singularity at an end hides some of the integral from doubles, so a shortfall gets more room than an excess.
    const bool is_one = total <= 1 + 1e-6 + std::min(error, 0.01) && total >= 1 - 1e-6 - std::min(1000 * error, 0.1);
    if (!is_one) refuse(not_one, total);
  }
}

// Sums and integrals start from here, since the mass may be narrow and far from 0.
double Definition::mode(double theta) const {
  const auto depth = [&](double x) {
    const double logarithm = log_density(x, theta);
    return std::isnan(logarithm) ? 1e300 : std::clamp(-logarithm, -1e300, 1e300);
  };
  const std::vector<double> points = survey(support(theta), {&theta, 1}, 1);
  std::vector<double> depths(points.size());
  std::ranges::transform(points, depths.begin(), depth);
  const auto best = static_cast<std::size_t>(std::ranges::min_element(depths) - depths.begin());
  if (best == 0 || best + 1 >= points.size()) return points.empty() ? 0 : points[best];
  const double refined = find_minimum(depth, points[best - 1], points[best + 1]);
  return depth(refined) < depths[best] ? refined : points[best];
}

Definition::Masses Definition::masses(double theta) const {
  constexpr int most_terms = 20'000;
  Masses all;
  const auto add = [&](double x) {
    all.values.push_back(x);
    all.probabilities.push_back(std::fmax(0, std::exp(log_density(x, theta))));
    return all.probabilities.back();
  };
  for (std::size_t k = 0; k < labels.size(); ++k) add(static_cast<double>(k));
  if (!labels.empty()) return all;
  const auto [lower, upper] = support(theta);
  const double start = std::max(std::floor(mode(theta)), std::ceil(lower));
  for (const int direction : {1, -1}) {
    for (int step = direction > 0 ? 0 : 1; step <= most_terms; ++step) {
      const double x = start + direction * step;
      if (x < lower || x > upper) break;
      const double probability = add(x);
      if (step > 20 && probability < 1e-22) break;
      if (step == most_terms) all.left_out += probability * step;
    }
  }
  return all;
}

Integral Definition::integrate(double theta, const RealFunction& function) const {
  const auto [lower, upper] = support(theta);
  const auto weighted = [this, theta, function](double x) {
    const double density = std::exp(log_density(x, theta));
    return density > 0 ? density * function(x) : 0;
  };
  // A mode that the search left just short of an end is a pole at that end, which a cut so near would hide.
  double middle = mode(theta);
  for (const double end : {lower, upper}) {
    if (std::isfinite(end) && std::abs(middle - end) < 1e-10 * std::abs(end)) middle = end;
  }
  return {weighted, std::array{lower, middle, upper}};
}

double Definition::expect(double theta, const RealFunction& function) const {
  if (!is_discrete) {
    const Integral integral = integrate(theta, function);
    return integral.converges() && integral.magnitude > 0 ? integral.value : NAN;
  }
  const Masses all = masses(theta);
  double mean = all.left_out < 1e-13 && !all.values.empty() ? 0 : NAN;
  for (std::size_t i = 0; i < all.values.size(); ++i) {
    if (all.probabilities[i] > 0) mean += all.probabilities[i] * function(all.values[i]);
  }
  return mean;
}

bool Definition::finds_all_mass(double theta) const {
  return std::abs(expect(theta, [](double) { return 1.0; }) - 1) < 1e-5;
}

void Definition::draw(Random& random, double theta, std::span<double> values) const {
  if (is_discrete) {
    const Masses all = masses(theta);
    if (!all.values.empty()) draw_levels(random, all.probabilities, values);
    for (double& value : values) value = all.values.empty() ? NAN : all.values[static_cast<std::size_t>(value)];
    return;
  }
  const Integral integral = integrate(theta, [](double) { return 1.0; });
  for (double& value : values)
    value = integral.value > 0 && integral.converges() ? integral.quantile(random.uniform()) : NAN;
}

}  // namespace bayeskit::estimation
