#include "homework/problems/derivation/trial.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <string>

#include "estimation/data_reader.hpp"
#include "support/parse_double.hpp"
#include "support/sort.hpp"

namespace bayeskit::homework {
namespace {

using estimation::Estimates;
using estimation::Estimation;
using Operation = Formula::Operation;

constexpr std::array<double, ordinary_trials> ordinary_scales{1.5, -4, -1.5, 4, 2, -3, -1, 5};
constexpr std::size_t most_trials = 48;

// The standard trials already lie on both sides of a constant of everyday size.
void plan_around(std::vector<TrialPlan>& plans, double constant) {
  const double size = std::abs(constant);
  if (!std::isnormal(size) || (size >= 0.2 && size <= 10)) return;
  // A rate gives data of the inverse size.
  const double reach = std::min(4 * std::max(size, 1 / size), 1e9);
  for (const double scale : {reach, -reach, 1 / reach, -1 / reach}) plans.push_back({3, scale});
}

// These priors have edges, where the estimates change their form.
void plan_around(std::vector<TrialPlan>& plans, const estimation::Prior& prior) {
  if (const auto* pareto = std::get_if<estimation::ParetoPrior>(&prior)) {
    for (const double number : {pareto->shape.value(), pareto->scale.value()}) plan_around(plans, number);
  }
  const auto* listed = std::get_if<estimation::HypothesesPrior>(&prior);
  if (listed == nullptr) return;
  for (const estimation::ParameterValues& point : listed->values) {
    if (const auto* lone = std::get_if<Given<>>(&point)) {
      plan_around(plans, lone->value());
    } else {
      for (const auto& each : std::get<ByName<Given<>>>(point)) plan_around(plans, each.value.value());
    }
  }
  if (!listed->probabilities) return;
  for (const Quantity& chance : *listed->probabilities) plan_around(plans, chance.value());
}

// Without a corner, a formula that is right on a stretch of samples is right beyond it.
bool has_corner(const Formula& formula) {
  return std::ranges::any_of(formula.nodes(), [](const Formula::Node& node) {
    return node.operation == Operation::min || node.operation == Operation::max || node.operation == Operation::abs;
  });
}

// Parameters at which to draw a sample.
std::vector<double> choose_truth(const Estimation& empty, double scale, Random& random) {
  const estimation::SamplingModel& model = empty.model();
  if (model.takes_logarithm) scale = std::copysign(std::log1p(std::abs(scale)), scale);
  if (model.is_discrete) scale = std::clamp(scale, -1e4, 1e4);
  const double margin = model.is_formula ? 0.02 : 1e-5;
  std::vector<double> truth;
  double total = 0;
  for (std::size_t i = 0; i < empty.parameters().size(); ++i) {
    const auto [lower, upper] = empty.likelihood().domain(i);
    const double size = std::abs(scale) * (1 + random.uniform());
    const double share = std::clamp((scale > 0 ? size : 3) / (size + 3), margin, 1 - margin);
    truth.push_back(std::isfinite(upper - lower) ? std::lerp(lower, upper, share)
                    : std::isfinite(lower)       ? lower + size
                    : std::isfinite(upper)       ? upper - size
                                                 : std::copysign(size, scale));
    if (model.is_formula && model.statement().parameters[i].is_whole)
      truth.back() = std::ceil(std::min(truth.back(), 1e4));
    total += truth.back();
  }
  if (model.estimates_ends && truth.size() == 2) truth[1] = truth[0] + std::abs(truth[1]);
  if (!model.estimates_shares) return truth;
  for (double& share : truth) share /= total;
  return truth;
}

// As few digits as keep the values apart, so that a counter-example can be checked by hand.
void shorten(std::vector<double>& values, const estimation::SamplingModel& model) {
  for (int digits = 2; digits < 15 && !model.is_discrete; ++digits) {
    std::vector<double> rounded = values;
    for (double& value : rounded) value = parse_double(format_number(value, digits)).value_or(value);
    const auto is_inside = [&](double x) {
      return model.supports(std::nextafter(x, HUGE_VAL)) && model.supports(std::nextafter(x, -HUGE_VAL));
    };
    if (distinct(rounded).size() == values.size() && std::ranges::all_of(rounded, is_inside)) {
      values = rounded;
      return;
    }
  }
}

Estimates estimates_by(const Estimation& estimation, Method method) {
  if (method == Method::unbiased) {
    const auto variance = estimation.unbiased_variance();
    return variance ? Estimates{{estimation.parameters().back(), *variance}} : Estimates();
  }
  constexpr std::array methods{&Estimation::mle, &Estimation::moments, &Estimation::map, &Estimation::posterior_mean};
  return (estimation.*methods.at(static_cast<std::size_t>(method)))();
}

}  // namespace

Random TrialPlan::random() const { return Random(std::bit_cast<std::uint64_t>(scale) + size); }

std::vector<TrialPlan> plan_trials(const std::optional<estimation::Prior>& prior, const Formula* formula) {
  std::vector<TrialPlan> plans;
  plans.reserve(most_trials);
  for (const double scale : ordinary_scales) plans.push_back({plans.size(), scale, false});
  plans.insert(plans.end(), {{1, 0.3}, {2, -0.05}, {0, 0.05}, {1, -200}, {2, 30}, {20, -0.3}});
  if (prior) plan_around(plans, *prior);
  if (formula != nullptr && has_corner(*formula)) {
    double count = 0;
    for (const Formula::Node& node : formula->nodes()) {
      const double constant = node.operation == Operation::number ? node.number.value() : 0;
      plan_around(plans, constant);
      if (constant <= 500) count = std::max(count, constant);
    }
    // The constant may bound the sample's size, or a count that is a part of it.
    if (count > 2) plans.push_back({static_cast<std::size_t>(std::min(6 * count, 900.0)), 2});
  }
  plans.resize(std::min(plans.size(), most_trials));
  return plans;
}

Trial Trial::draw(const Estimation& empty, const TrialPlan& plan, std::optional<int> size) {
  estimation::SamplingModel& model = empty.model();
  const std::span<const std::string> labels = model.labels();
  Random random = plan.random();
  std::vector<double> values(size ? static_cast<std::size_t>(*size)
                                  : (model.is_discrete ? 6 : 3) + 3 * labels.size() + plan.size);
  std::vector<double> truth;
  // A question's own parameters may constrain each other, as the two ends of a support do. And what is an ordinary
  // size for most may, in an exponent, give one value every time.
  constexpr int attempts = 40;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    truth = choose_truth(empty, plan.scale * std::pow(0.7, attempt % 8), random);
    if (model.is_formula && !model.is_valid(truth) && attempt + 1 < attempts) continue;
    model.draw(random, truth, values);
    const bool is_constant = values.size() > 2 && std::ranges::min(values) == std::ranges::max(values);
    if (!model.is_formula || plan.is_far || !is_constant) break;
  }
  shorten(values, model);

  estimation::RawData data(values.begin(), values.end());
  for (std::size_t i = 0; i < values.size() && !labels.empty(); ++i) {
    data[i] = labels[static_cast<std::size_t>(values[i])];
    values[i] = parse_double(data[i].string).value_or(values[i]);
  }
  return {empty.with(read_sample(model, data, "sample")), values, truth, plan.is_far};
}

bool Trial::Solution::accepts(double number) const {
  const double slack = tolerance * (std::abs(value.value()) + 1e-3);
  return number >= accepted.lower - slack && number <= accepted.upper + slack;
}

bool Trial::Solution::accepts_clipped(double number) const {
  // A formula may pass through a pole on its way out of the range, so only a number inside it is evidence.
  return accepts(number) || (is_clipped() && !(number > range.lower && number < range.upper));
}

std::optional<Trial::Solution> Trial::solve(Method method, std::size_t parameter) const {
  const bool is_rough = is_far && estimation.model().is_formula;
  // Far out, the integral for a mean may barely converge.
  if (is_rough && method == Method::moments) return {};
  std::optional<Estimates>& estimates = solved.at(static_cast<std::size_t>(method));
  if (!estimates) estimates = estimates_by(estimation, method);
  const auto value = find(*estimates, estimation.parameters()[parameter]);
  if (!value) return {};
  Solution solution{.value = *value, .accepted = {value->value(), value->value()}, .tolerance = is_rough ? 1e-4 : 1e-7};
  if (method != Method::mle && method != Method::map) return solution;
  const estimation::Shape& shape = method == Method::mle ? estimation.likelihood() : *estimation.posterior();
  const estimation::Point plateau = shape.peak().plateau;
  if (!plateau.empty()) solution.accepted = {plateau[0].value(), plateau[1].value()};
  solution.range = estimation.model().likelihood({})->domain(parameter);
  return solution;
}

std::string Trial::describe(const std::string& variable) const {
  const std::size_t labels = estimation.model().labels().size();
  std::string listed;
  for (std::size_t i = 0; i < (labels > 0 ? labels : values.size()); ++i) {
    listed += i > 0 ? ", " : labels > 0 ? "" : variable + " = ";
    listed += labels > 0 ? "N_" + std::to_string(i + 1) + " = " + estimation.sample().count(i).text()
                         : format_number(values[i]);
  }
  return listed;
}

Mark worst_of(std::span<const Formula> sides, const std::function<Mark(const Formula&)>& judge) {
  Mark worst = judge(sides.back());
  for (const Formula& side : sides.first(sides.size() - 1)) {
    if (Mark mark = judge(side); mark.verdict > worst.verdict) worst = std::move(mark);
  }
  worst.latex = sides.back().latex();
  return worst;
}

}  // namespace bayeskit::homework
