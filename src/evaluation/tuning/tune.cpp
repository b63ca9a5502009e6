#include "evaluation/tuning/tune.hpp"

#include <optional>
#include <utility>

#include "evaluation/tuning/choices.hpp"
#include "evaluation/tuning/layout.hpp"
#include "evaluation/tuning/text_search.hpp"

namespace bayeskit::evaluation {
namespace {

// The untuned model's held-out scores.
struct Baseline {
  HeldOutFactors factors;
  Logs without_words;
  Logs scores;

  Baseline(Model& plain, Table& table, const TuningPlan& tuning) {
    const Specification specification = specification_of(plain);
    std::vector<Bundle> bundles(2);
    for (const Column* factor : plain.schema().factors())
      bundles[factor->kind == ColumnKind::words ? 1 : 0].push_back(plain.schema().position(*factor));
    factors = held_out_factors(specification, Folds(plain.schema(), table, tuning.folds, tuning.most_rows), bundles);
    without_words = sum_of(factors.prior, factors.bundles[0]);
    scores = factors.scores();
    factors.bundles.clear();
  }

  // Adds one fold's marks, and gives the power that was chosen without it.
  double test(std::size_t fold, Steps& steps) const {
    const double power = rounded(best_power(factors.outside(fold), scores));
    steps.marks[Steps::plain] += mark(factors.inside(fold), scores);
    steps.marks[Steps::plain_tempered] += mark(factors.inside(fold), scores, power);
    return power;
  }
};

// The step to stop at. A bolder model must be no worse than a plainer one on the test rows, and clearly better in one
// way.
Steps::Step last_step(const Steps& steps, Criterion by, bool changes_text, double worth_of_a_row) {
  const auto cost = [&](Steps::Step step) { return steps.marks[step].cost(by); };
  const auto loss = [&](Steps::Step step) { return steps.marks[step].log_loss; };
  Steps::Step step = loss(Steps::plain_tempered) < loss(Steps::plain) ? Steps::plain_tempered : Steps::plain;
  const auto is_surer = [&](Steps::Step bolder, double by_share) {
    return loss(bolder) < (1 - by_share) * loss(step) - 1;
  };
  const auto is_safe = [&](Steps::Step bolder) {
    const Marks& plain = steps.marks[Steps::plain];
    return cost(bolder) <= cost(step) &&
           (by == Criterion::log_loss ||
            !may_do_harm(plain.wrong / plain.total, cost(bolder) / plain.total, plain.total * worth_of_a_row));
  };
  if (is_safe(Steps::family_tempered) && (changes_text || is_surer(Steps::family_tempered, 0.1)))
    step = Steps::family_tempered;
  if (by == Criterion::log_loss) return is_surer(Steps::pairs, 0) ? Steps::pairs : step;
  const bool is_clear = cost(step) - cost(Steps::pairs) > by_luck(cost(step)) || is_surer(Steps::pairs, 0.03);
  return is_safe(Steps::pairs) && is_clear ? Steps::pairs : step;
}

Score score_of(const Marks& marks, double mean_weight) {
  return {1 - marks.wrong / marks.total, marks.log_loss / marks.total, marks.total * mean_weight};
}

Progress part_of(const Progress& whole, double from, double size) {
  return [&whole, from, size](double share) { whole(from + size * share); };
}

}  // namespace

Tuned tune(Table& table, const ModelOptions& options, const TuneSettings& settings, const Progress& progress) {
  progress(0);
  const auto* for_matrix = std::get_if<MatrixOptions>(&options);
  std::unique_ptr<Model> plain =
      for_matrix != nullptr ? Model::fit_matrix(table, *for_matrix) : Model::fit(table, std::get<FitOptions>(options));
  const TuningPlan tuning(*plain, table, options, settings);
  const Baseline baseline(*plain, table, tuning);
  const double text_end = plain->schema().words.empty() ? 0.1 : 0.75;
  const std::vector<TextChoice> texts = choose_text(*plain, table, tuning, part_of(progress, 0.05, text_end - 0.05));

  // The last trial's choices are the ones that are kept.
  Steps steps;
  std::optional<Layout> layout;
  Layout::Found found;
  double power = 1;
  const double trial_share = (0.95 - text_end) / static_cast<double>(texts.size());
  for (std::size_t trial = 0; trial < texts.size(); ++trial) {
    const double start = text_end + trial_share * static_cast<double>(trial);
    progress(start + 1e-9);
    if (trial == 0 || texts[trial] != texts[trial - 1]) layout.emplace(texts[trial].applied_to(*plain), table, tuning);
    power = baseline.test(tuning.test_fold(trial), steps);
    found = layout->search(tuning.test_fold(trial), baseline.without_words, steps,
                           part_of(progress, start, 0.99 * trial_share));
  }

  std::optional<Choice> text;
  if (!texts.back().changes_nothing()) text = texts.back().described(plain->schema());
  Steps::Step last = last_step(steps, settings.by, text.has_value(), baseline.factors.examples.worth_of_a_row());
  if (last == Steps::plain_tempered && power == 1) last = Steps::plain;
  Tuned tuned{std::move(plain),
              score_of(steps.marks[Steps::plain], baseline.factors.mean_weight),
              score_of(steps.marks[last], baseline.factors.mean_weight),
              {}};
  if (last == Steps::plain_tempered) {
    tuned.model->reweigh(tempered(specification_of(*tuned.model).weights, power));
  } else if (last != Steps::plain) {
    tuned.model = layout->finish(last == Steps::pairs ? found.full : found.tempered, table);
  }
  tuned.choices = describe(tuned.model->schema(), tuning, std::move(text), steps, last,
                           last == Steps::plain_tempered ? power : found.power);
  progress(1);
  return tuned;
}

}  // namespace bayeskit::evaluation
