#include "homework/problems/derivation/case.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "homework/sheet/sentences.hpp"
#include "numeric/quadrature.hpp"
#include "support/parse_double.hpp"

namespace bayeskit::homework {

Case::Case(Trial sample, const Posed& posed, const algebra::Values& numbers)
    : trial(std::move(sample)),
      values(estimation::symbolic(trial.estimation).values),
      posed_(&posed),
      numbers_(numbers) {
  if (trial.values.empty()) stand_in_for_values();
  if (values.sample.empty()) {
    for (const double x : trial.values) values.sample.push_back(Quantity::decimal(x));
    for (const double weight : weights_) values.weights.push_back(Quantity::decimal(weight));
  }
  values.known.append_range(numbers.known);
  for (const Count& count : posed.counts) {
    double total = 0;
    for (std::size_t i = 0; i < trial.values.size(); ++i) {
      if (count.holds(trial.values[i], values)) total += weights_.empty() ? 1 : weights_[i];
    }
    values.known.push_back({count.letter, Quantity::decimal(total)});
  }
  if (posed.statement.size == 1) values.known.push_back({algebra::symbol(posed.statement.variable), values.sample[0]});
}

// The distinct values with their weights, or else two values that have the same sufficient statistics.
void Case::stand_in_for_values() {
  const estimation::SampleStatistics& sample = trial.estimation.sample();
  const estimation::SamplingModel& model = trial.estimation.model();
  const auto add = [&](double x, const Quantity& weight) {
    if (weight.sign() == 0) return;
    trial.values.push_back(x);
    weights_.push_back(weight.value());
  };
  if (model.trials == 1) {
    add(1, sample.sum());
    add(0, sample.n - sample.sum());
  }
  for (std::size_t k = 0; model.trials == 0 && k < model.labels().size(); ++k) {
    add(parse_double(model.labels()[k]).value_or(k), sample.count(k));
  }
  if (!trial.values.empty()) return;
  for (const estimation::Observation& each : sample.observations) add(each.value.value(), each.weight);
  if (!trial.values.empty() || sample.empty()) return;
  if (model.estimates_ends) {
    add((sample.least ? *sample.least : *sample.greatest).value(), sample.n / 2);
    add((sample.greatest ? *sample.greatest : *sample.least).value(), sample.n / 2);
    return;
  }
  const bool has_spread = model.density && model.density->needs_spread && sample.statistics.scatter;
  const double reach = has_spread ? std::sqrt((*sample.statistics.scatter / sample.n).value()) : 0;
  const double mean = sample.statistics.mean.value_or(0).value();
  for (const double value : {mean - reach, mean + reach})
    add(model.takes_logarithm ? std::exp(value) : value, sample.n / 2);
}

const Surface& Case::surface(Method method) const {
  std::optional<Surface>& made = surfaces_.at(method == Method::map ? 1 : 0);
  if (!made)
    made.emplace(method == Method::map ? *trial.estimation.posterior() : trial.estimation.likelihood(),
                 trial.estimation);
  return *made;
}

std::vector<double> Case::estimates(Method method) const {
  std::vector<double> point;
  for (std::size_t i = 0; i < trial.estimation.parameters().size(); ++i) {
    const auto solution = trial.solve(method, i);
    if (!solution) return {};
    point.push_back(solution->value.value());
  }
  return point;
}

std::optional<Trial::Solution> Case::solve(const Target& target) const {
  if (!target.function) return trial.solve(target.method, target.parameter);
  const std::vector<double> point = estimates(target.method);
  if (point.empty() || (target.method == Method::posterior_mean && trial.is_far)) return {};
  const double value = target.method == Method::posterior_mean ? posterior_mean_of(*target.function)
                                                               : evaluate(*target.function, at(point));
  if (!std::isfinite(value)) return {};
  return Trial::Solution{
      .value = Quantity::approximate(value), .accepted = {value, value}, .tolerance = trial.is_far ? 1e-4 : 1e-6};
}

double Case::posterior_mean_of(const algebra::Expr& function, double x) const {
  const algebra::Exprs unknowns = posed_->statement.unknowns();
  const auto holds = [&](const algebra::Expr& unknown) { return function.has(base_of(unknown)); };
  const auto own = std::ranges::find_if(unknowns, holds);
  if (own == unknowns.end()) return evaluate(function, values, x);
  const estimation::Shape* posterior = trial.estimation.posterior();
  if (posterior == nullptr || !posterior->is_proper() || std::ranges::count_if(unknowns, holds) > 1) return NAN;
  const auto parameter = static_cast<std::size_t>(own - unknowns.begin());
  const estimation::Law law = posterior->marginal(parameter);
  if (!law.log_density) return NAN;
  const auto [lower, upper] = posterior->domain(parameter);
  // A support that moves with the parameter ends the posterior at its peak, or at a far quantile.
  std::vector<double> cuts{lower, upper};
  for (const double cut : {surface(Method::map).peak()[parameter], law.quantile(1e-12), law.quantile(1 - 1e-12)}) {
    const auto is_near = [&](double other) { return algebra::is_close(cut, other, 1e-6); };
    if (cut > lower && cut < upper && std::ranges::none_of(cuts, is_near))
      cuts.insert(std::ranges::upper_bound(cuts, cut), cut);
  }
  algebra::Values at_point = values.with(*own, 0);
  const Integral integral(
      [&](double theta) {
        at_point.known.back().value = Quantity::approximate(theta);
        const double density = std::exp(law.log_density(theta));
        return density > 0 ? density * evaluate(function, at_point, x) : 0;
      },
      cuts);
  return integral.converges() ? integral.value : NAN;
}

Text Case::describe(std::span<const double> point) const {
  std::string first = point.empty() ? trial.describe(posed_->statement.variable) : "";
  for (std::size_t i = 0; i < point.size(); ++i) {
    first += (i > 0 ? ", " : "") + posed_->print(posed_->statement.parameters[i].symbol).text + " = " +
             format_number(point[i], 6);
  }
  if (!point.empty() && !posed_->statement.size) first += ", n = " + trial.estimation.sample().n.text();
  Text text{first, first};
  for (const auto& [letter, value] : numbers_.known) {
    const std::string shown = letter.name() + " = " + format_number(value.value());
    add_item(text, {shown, shown});
  }
  return text;
}

}  // namespace bayeskit::homework
