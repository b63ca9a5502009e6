#include "evaluation/calibration.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "evaluation/blend.hpp"
#include "evaluation/held_out_factors.hpp"
#include "evaluation/metrics.hpp"
#include "evaluation/validation.hpp"

namespace bayeskit::evaluation {
namespace {

// A weight a column is few parameters, so past this many logs a sample of the rows is enough.
constexpr double most_logs = 4'000'000;
constexpr double least_rows = 500;
// More columns than this share one weight.
constexpr std::size_t most_weights = 300;
// The accuracy that weights may lose by chance.
constexpr double slack = 0.002;

// Whatever its values are called, and in whatever unit, a copy of a column gives the same evidence on every row.
bool are_copies(const Logs& one, const Logs& other) {
  return std::ranges::equal(one, other, [](float a, float b) { return std::abs(a - b) <= 1e-4F * (1 + std::abs(a)); });
}

// On a few rows, different categories can give the same evidence by chance. Copies also group the rows alike.
bool group_alike(const Folds& folds, const Column& one, const Column& other) {
  if (one.kind != ColumnKind::categorical || other.kind != ColumnKind::categorical) return one.kind == other.kind;
  const auto first_rows = [&](const Column& column) {
    std::vector<double> cells = cells_of(folds.schema, column, folds.rows);
    std::vector<double> first(folds.schema.categories[column.index]->levels.end(), HUGE_VAL);
    for (std::size_t row = 0; row < cells.size(); ++row) {
      double& earliest = first[static_cast<std::size_t>(cells[row])];
      cells[row] = earliest = std::min(earliest, static_cast<double>(row));
    }
    return cells;
  };
  return first_rows(one) == first_rows(other);
}

// The held-out factors, with one bundle for each set of copies.
class Evidence {
 public:
  Evidence(const Specification& specification, const Folds& folds) : start_(specification.weights) {
    std::vector<Bundle> each;
    for (std::size_t factor = 0; factor < start_.factors.size(); ++factor) {
      if (start_.factors[factor] > 0) each.push_back({factor});
    }
    const auto logs_a_row = static_cast<double>((each.size() + 1) * folds.classes.size());
    const double rows = std::max(least_rows, most_logs / logs_a_row);
    factors_ = held_out_factors(specification, folds, each, rows / static_cast<double>(folds.labelled));

    std::vector<Logs> distinct;
    for (std::size_t i = 0; i < each.size(); ++i) {
      Logs& logs = factors_.bundles[i];
      const auto columns = folds.schema.factors();
      const auto is_original = [&](std::size_t set) {
        return are_copies(logs, distinct[set]) && group_alike(folds, *columns[each[i][0]], *columns[copies_[set][0]]);
      };
      std::size_t set = 0;
      while (set < distinct.size() && !is_original(set)) ++set;
      if (set == distinct.size()) distinct.push_back(std::move(logs));
      copies_.resize(distinct.size());
      copies_[set].push_back(each[i].front());
    }
    factors_.bundles = std::move(distinct);
    const Logs scores = factors_.scores();
    worth_of_a_row_ = factors_.examples.worth_of_a_row();
    drop_hopeless(factors_.examples, scores);
    power_ = best_power(factors_.examples, scores);
    tempered_loss_ = mark(factors_.examples, scores, power_).log_loss;
  }

  [[nodiscard]] double worth_of_a_row() const { return worth_of_a_row_; }

  // Copies are undone, and every score is raised to one power, which changes no other prediction.
  [[nodiscard]] Weights tempered() const { return weights_of(power_, std::vector(copies_.size(), power_)); }

  // A weight for each set of copies, if those gain more than so many free numbers would by chance.
  [[nodiscard]] std::optional<Weights> separate(bool tempers_prior) const {
    const auto count = static_cast<double>(copies_.size());
    if (copies_.size() > most_weights || factors_.examples.total_weight() < 30) return {};
    const double prior = tempers_prior ? power_ : 1;
    Logs base(factors_.prior.size());
    add_multiple(base, prior, factors_.prior);
    Blend blend(factors_.examples, std::move(base));
    for (const Logs& logs : factors_.bundles) {
      blend.add(
          {.logs = std::make_shared<const Logs>(logs), .weight = power_, .rest = power_, .stiffness = 2 / power_});
    }
    blend.fit(30);
    std::vector<double> powers;
    // A weight of 0 would drop the column, and with it the classes that it rules out.
    for (const Blend::Term& term : blend.terms()) powers.push_back(std::max(term.weight, 1e-3 * power_));
    const double by_chance = count / 2 - 1;
    if (tempered_loss_ - mark(factors_.examples, blend.scores()).log_loss < by_chance) return {};
    return weights_of(prior, powers);
  }

 private:
  [[nodiscard]] Weights weights_of(double prior, const std::vector<double>& powers) const {
    Weights weights = start_;
    weights.prior *= prior;
    for (std::size_t set = 0; set < copies_.size(); ++set) {
      for (const std::size_t factor : copies_[set])
        weights.factors[factor] *= powers[set] / static_cast<double>(copies_[set].size());
    }
    return weights;
  }

  Weights start_;
  HeldOutFactors factors_;
  std::vector<Bundle> copies_;
  double worth_of_a_row_ = 1;
  double power_ = 1;
  double tempered_loss_ = 0;
};

}  // namespace

Calibration calibrate(Model& model, Table& table, const FoldOptions& options) {
  const Specification current = specification_of(model);
  // Joint factors overlap by design, and mean nothing without their weights. Other models start afresh.
  Specification start = current;
  if (current.schema.joints.empty()) {
    start.weights.prior = 1;
    for (double& weight : start.weights.factors) weight = weight > 0 ? 1 : 0;
  }
  // The factors come from refitted folds, so leave-one-out stops at the most that there may be.
  FoldOptions refitted = options;
  if (options.leaves_one_out()) refitted.folds = Whole<2, most_folds>(most_folds);

  std::vector<Specification> candidates{current};
  std::vector<Metrics> results;
  double rows = 0;
  {
    const Folds folds(current.schema, table, refitted);
    const Evidence evidence(start, folds);
    rows = evidence.worth_of_a_row() * static_cast<double>(folds.labelled);
    // In the order of preference. A small weight on every column can let a full prior decide.
    for (const auto& weights :
         {evidence.separate(false), evidence.separate(true), std::optional(evidence.tempered())}) {
      if (weights) candidates.push_back({current.schema, current.settings, *weights});
    }
    for (const HeldOut& held_out : cross_validate(candidates, folds)) results.push_back(metrics(held_out));
  }
  const auto is_safe = [&, plain = results.back().accuracy](const Metrics& result) {
    return result.accuracy >= plain - slack && !may_do_harm(1 - plain, 1 - result.accuracy, rows);
  };
  std::size_t chosen = 1;
  while (chosen + 1 < results.size() && !is_safe(results[chosen])) ++chosen;

  const Weights& weights = candidates[chosen].weights;
  Calibration calibration{{},
                          weights.prior,
                          {results.front().log_loss, results[chosen].log_loss},
                          {results.front().accuracy, results[chosen].accuracy}};
  for (const Column* factor : current.schema.factors())
    calibration.weights.push_back({factor->name, weights.factors[current.schema.position(*factor)]});
  model.reweigh(weights);
  return calibration;
}

}  // namespace bayeskit::evaluation
