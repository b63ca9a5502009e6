#include "evaluation/em.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "classifier/explain/column_view.hpp"
#include "evaluation/stored_rows.hpp"
#include "numeric/random.hpp"
#include "numeric/softmax.hpp"
#include "support/limits.hpp"

namespace bayeskit::evaluation {
namespace {

constexpr Message no_classes{"missing-option",
                             "No row has a label, so say how many classes to look for, with the option classes.",
                             "没有任何一行带标签，请用 classes 选项给出类别数。"};
constexpr Message too_few_rows{
    "too-few-rows", "There are {classes} classes without a labelled row, but only {rows} rows without a label.",
    "有 {classes} 个类别没有带标签的行，但无标签的行只有 {rows} 行。"};
constexpr Message stopped{
    "em-stopped",
    "EM stopped where the next step would have lowered the likelihood. That happens when an estimate is not the maximum-likelihood one, such as a borrowed or unbiased variance.",
    "再迭代一步似然就会下降，EM 已在此停止。当估计不是最大似然估计（如借用的方差或无偏方差）时会出现这种情况。"};
constexpr Message unfinished{"em-not-converged",
                             "EM was still improving after {steps} steps. Raise maxIterations to go on.",
                             "迭代 {steps} 步后 EM 仍未收敛，可调大 maxIterations。"};

// Add-α smoothing is the MAP under a prior whose logarithm is α Σ log θ, and that sum is what EM climbs with the
// likelihood.
double log_smoothing_prior(const Predictor& predictor) {
  const Basis& basis = predictor.basis();
  double sum = 0;
  const auto add = [&](double pseudo_count, double log) { sum += pseudo_count > 0 ? pseudo_count * log : 0; };
  for (const Factor& prior : priors_of(predictor))
    add(predictor.counts_prior() ? basis.settings.class_alpha.value() : 0, prior.log);
  for (const CategoricalColumn* column : basis.schema.categories) {
    const std::size_t j = column->index;
    const auto& categories = predictor.categories();
    const double pseudo_count = basis.settings.pseudo_count(categories.margins(j).levels);
    for (std::size_t code = Levels::first; code < column->levels.end(); ++code) {
      for (std::size_t c = 0; categories.is_seen(j, code) && c < predictor.classes(); ++c)
        add(pseudo_count, categories.logs(j, code)[c]);
    }
  }
  for (const WordColumn* column : basis.schema.words) {
    const auto& words = predictor.words(*column);
    const double levels = words.levels();
    const double pseudo_count = basis.settings.pseudo_count(levels);
    const bool is_presence = column->model == EventModel::bernoulli;
    for (std::size_t word = 0; word < words.counts().by_word.size(); ++word) {
      for (std::size_t c = 0; words.is_seen(word) && c < predictor.classes(); ++c) {
        const auto [count, total] = words.share(word, basis.classes[c]);
        const double probability = smoothed(count, total, pseudo_count, levels);
        add(pseudo_count, std::log(is_presence ? probability * (1 - probability) : probability));
      }
    }
  }
  return sum;
}

struct Run {
  Statistics statistics;
  std::vector<double> trace{};
  bool converged = false;
  bool was_stopped = false;
  std::size_t repairs = 0;  // a class that collapses onto one value wins on likelihood, and is no answer
};

class Em {
 public:
  Em(Model& model, const StoredRows& rows)
      : schema_(model.schema()), settings_(model.settings()), rows_(rows), labelled_(plain_statistics(schema_)) {
    rows.add_to(labelled_);
    for (const Chunk& chunk : rows.chunks()) {
      for (const double weight : chunk.weights) total_weight_ += weight;
      for (const std::uint32_t row : chunk.membership.unlabelled) {
        if (chunk.weights[row] > 0) unlabelled_.emplace_back(&chunk, row);
      }
    }
    for (std::uint32_t id = 0; id < schema_.class_count(); ++id) {
      if (labelled_.class_weights[id] == 0) unseeded_.push_back(id);
    }
    if (unseeded_.size() > unlabelled_.size())
      fail(too_few_rows, {{"classes", unseeded_.size()}, {"rows", unlabelled_.size()}});
  }

  [[nodiscard]] bool is_random() const { return !unseeded_.empty(); }

  // A class without labels starts as one row, softened by as much weight again from all the rows.
  [[nodiscard]] Statistics start(Random& random) {
    Statistics statistics = labelled_;
    for (std::size_t i = 0; i < unseeded_.size(); ++i) {
      std::swap(unlabelled_[i], unlabelled_[i + random.below(static_cast<std::uint32_t>(unlabelled_.size() - i))]);
    }
    for (const Chunk& chunk : rows_.chunks()) {
      Membership membership;
      for (std::size_t i = 0; i < unseeded_.size(); ++i) {
        for (std::uint32_t row = 0; row < chunk.rows.size(); ++row) {
          const double weight = chunk.weights[row] / total_weight_ + (unlabelled_[i] == std::pair(&chunk, row) ? 1 : 0);
          if (weight > 0) membership.add(unseeded_[i], {row, 2 * weight});
        }
      }
      statistics.add(chunk.batch, membership);
    }
    return statistics;
  }

  [[nodiscard]] Run climb(const Statistics& start, std::size_t most_steps, double tolerance) const {
    Run run{start};
    Statistics current = labelled_;
    static_cast<void>(step(start, current));
    while (run.trace.size() < most_steps && !run.converged) {
      Statistics next = labelled_;
      const auto [objective, repairs] = step(current, next);
      const double gain = run.trace.empty() ? INFINITY : objective - run.trace.back();
      run.converged = !(gain > tolerance * total_weight_) || unlabelled_.empty();
      run.was_stopped = gain < -1e-10 * (total_weight_ + std::abs(objective));
      if (gain < 0) break;
      run.trace.push_back(objective);
      run.repairs = repairs;
      run.statistics = std::exchange(current, std::move(next));
    }
    run.statistics.rows = static_cast<double>(rows_.size());
    run.statistics.unlabelled_rows = 0;
    return run;
  }

 private:
  // Adds the rows without labels to `next` under their posteriors, and gives the objective of `current`.
  std::pair<double, std::size_t> step(const Statistics& current, Statistics& next) const {
    const Predictor predictor(schema_, current, settings_);
    const Basis& basis = predictor.basis();
    Compensated likelihood;
    std::vector<double> scores;
    Membership membership;
    for (const Chunk& chunk : rows_.chunks()) {
      predictor.score(chunk.batch, scores);
      for (std::size_t c = 0; c < predictor.classes(); ++c) {
        if (basis.classes[c] >= chunk.membership.by_class.size()) continue;
        for (const auto& [row, weight] : chunk.membership.by_class[basis.classes[c]])
          likelihood += weight * std::max(scores[row * basis.stride + c], -1e100);
      }
      if (chunk.membership.unlabelled.empty()) continue;
      std::vector<std::int32_t> best(chunk.rows.size());
      std::vector<double> log_evidence(chunk.rows.size());
      softmax(scores.data(), best.size(), predictor.classes(), best.data(), log_evidence.data());
      membership.clear();
      for (const std::uint32_t row : chunk.membership.unlabelled) {
        // Without smoothing, the labelled rows alone can rule out every class. Such a row starts out shared evenly.
        if (best[row] >= 0) likelihood += chunk.weights[row] * log_evidence[row];
        for (std::size_t c = 0; c < predictor.classes(); ++c) {
          const double share =
              best[row] < 0 ? 1 / static_cast<double>(predictor.classes()) : scores[row * predictor.classes() + c];
          if (share * chunk.weights[row] > 1e-150) membership.add(basis.classes[c], {row, share * chunk.weights[row]});
        }
      }
      next.add(chunk.batch, membership);
    }
    return {likelihood.high + log_smoothing_prior(predictor), notes_of(predictor).size()};
  }

  const Schema& schema_;
  const Settings& settings_;
  const StoredRows& rows_;
  Statistics labelled_;
  double total_weight_ = 0;
  std::vector<std::pair<const Chunk*, std::uint32_t>> unlabelled_;
  std::vector<std::uint32_t> unseeded_;
};

void declare_classes(Schema& schema, const EmSettings& settings) {
  const Place place = "options.classes";
  if (!settings.classes) {
    if (schema.class_count() == 0) fail(no_classes, {{"option", place.path}});
  } else if (const auto* labels = std::get_if<std::vector<Label>>(&*settings.classes)) {
    for (const Label& label : *labels) schema.labels.declare(label, schema.reading);
    limits::check(schema.class_count(), limits::classes, {"classes", "类别"});
    if (schema.class_count() == 0) fail(no_classes, {{"option", place.path}});
  } else {
    const std::size_t asked = std::get<0>(*settings.classes);
    const std::size_t count = whole_within(schema.class_count(), limits::classes, static_cast<double>(asked), place);
    for (int n = 1; schema.class_count() < count; ++n)
      schema.labels.declare("cluster " + std::to_string(n), schema.reading);
  }
}

EmResult run_em(std::unique_ptr<Model> model, Table& table, const EmSettings& settings) {
  EmResult result{std::move(model), {}, false, {}};
  Random random(settings.seed);
  Schema& schema = result.model->schema();
  const std::vector<StoredRows> stored = store_rows(schema, table, LabelUse::optional, {}, 1);
  schema.close_inferred_columns();
  declare_classes(schema, settings);
  Em em(*result.model, stored.front());
  std::optional<Run> best;
  for (std::size_t i = 0; i < (em.is_random() ? settings.restarts.value : 1); ++i) {
    Run run = em.climb(em.start(random), settings.max_iterations, settings.tolerance);
    if (!best || std::pair(best->repairs, run.trace.back()) > std::pair(run.repairs, best->trace.back()))
      best = std::move(run);
  }
  result.model->replace(std::move(best->statistics));
  result.trace = best->trace;
  result.converged = best->converged;
  if (best->was_stopped) result.notes.push_back(note(stopped));
  if (!best->converged) result.notes.push_back(note(unfinished, {{"steps", settings.max_iterations.value}}));
  return result;
}

}  // namespace

EmResult fit_em(Table& table, FitOptions options, const EmSettings& settings) {
  // With no classes to look for, a target that the table lacks is a misspelling.
  const bool needs_labels = !options.target.names.empty() && !settings.classes;
  if (options.target.names.empty()) {
    std::string target = "class";
    while (table.find(target) != Table::no_column) target += '_';
    options.target = target;
  }
  return run_em(Model::plan(table, options, needs_labels), table, settings);
}

EmResult fit_em(Table& table, const MatrixOptions& options, const EmSettings& settings) {
  return run_em(Model::plan_matrix(table, options), table, settings);
}

}  // namespace bayeskit::evaluation
