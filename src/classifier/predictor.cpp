#include "classifier/predictor.hpp"

#include <algorithm>

#include "classifier/score/categorical_scorer.hpp"
#include "classifier/score/given_scorer.hpp"
#include "classifier/score/numeric_scorer.hpp"
#include "classifier/score/word_scorer.hpp"
#include "numeric/simd.hpp"
#include "numeric/softmax.hpp"
#include "support/sort.hpp"

namespace bayeskit {
namespace {

constexpr Message empty_model{"empty-model", "The model has no labelled rows yet. Give it some with update.",
                              "模型还没有任何带标签的行，请先用 update 添加。"};
constexpr Message unseen_value{"unseen-value",
                               "no training row had \"{value}\". Set unseen to \"skip\" or \"smooth\" to allow that.",
                               "训练数据中没有出现过“{value}”。若要允许，请把 unseen 设为 “skip” 或 “smooth”。"};
constexpr Message unsmoothed_complement{
    "conflicting-options", "The complement model divides by its probabilities, so it needs alpha or m above zero.",
    "补集（complement）模型要除以概率，因此 alpha 或 m 必须大于零。"};

Basis basis_of(const Schema& schema, const Statistics& statistics, const Settings& settings,
               std::span<const double> weights) {
  std::vector<std::uint32_t> classes = all_ids(statistics.class_weights.size());
  std::erase_if(classes, [&](std::uint32_t id) { return statistics.class_weights[id] == 0; });
  sort_ids(classes, [&](auto left, auto right) { return label_precedes(schema.label(left), schema.label(right)); });
  const std::size_t stride = simd::padded(classes.size());
  return {schema, statistics, settings, std::move(classes), stride, weights};
}

bool is_complement(const Column* column) {
  return column->vocabulary && column->vocabulary->model == WordModel::complement;
}

}  // namespace

Predictor::Predictor(const Schema& schema, const Statistics& statistics, const Settings& settings,
                     std::span<const double> weights)
    : basis_(basis_of(schema, statistics, settings, weights)), loss_(basis_) {
  if (std::ranges::any_of(schema.inputs(), is_complement) && settings.pseudo_count(1.0) == 0)
    fail(unsmoothed_complement);
  if (classes() == 0) return;
  prepare_priors();
  for (const Group group : {Group::gaussian, Group::density}) {
    if (!schema.inputs(group).empty()) scorers_.emplace_back(new NumericScorer(basis_, group));
  }
  if (!statistics.categories.empty()) scorers_.emplace_back(new CategoricalScorer(basis_));
  for (std::size_t index = 0; index < statistics.words.size(); ++index)
    scorers_.emplace_back(new WordScorer(basis_, index));
  if (!schema.inputs(Group::given).empty()) scorers_.emplace_back(new GivenScorer(basis_));
}

void Predictor::prepare_priors() {
  const auto& [schema, statistics, settings, ids, stride, weights] = basis_;
  const Input given(settings.class_prior, "classPrior");
  // The complement model is there to undo the pull of large classes, so on its own it takes no prior from their sizes.
  const bool only_complement = !schema.inputs().empty() && std::ranges::all_of(schema.inputs(), is_complement);
  Quantity total;
  for (const std::uint32_t id : ids) total += statistics.exact_amount(statistics.class_weights[id]);
  for (const std::uint32_t id : ids) {
    Factor& prior = priors_.emplace_back();
    if (given.value().is_object()) {
      prior.value = read_probability(given[schema.label(id).spelled()]);
    } else if (given || only_complement) {
      prior.value = Quantity(1) / classes();
    } else {
      prior.counts =
          Counts{statistics.exact_amount(statistics.class_weights[id]), total, settings.class_alpha, classes()};
      prior.value = smoothed(prior.counts->count, total, settings.class_alpha, prior.counts->levels);
    }
    prior.log = log(prior.value).value();
    log_priors_.push_back(prior.log);
  }
  log_priors_.resize(stride);
}

void Predictor::require_classes() const {
  if (classes() == 0) fail(empty_model);
}

std::vector<Value> Predictor::answers() const {
  std::vector<Value> result = loss_.decisions;
  for (std::size_t c = 0; loss_.decisions.empty() && c < classes(); ++c) result.push_back(basis_.label(c));
  return result;
}

void Predictor::score(const Batch& batch, std::vector<double>& scores) const {
  require_classes();
  const std::size_t size = batch.rows() * basis_.stride;
  if (scores.size() != size) scores.resize(size);
  simd::repeat(log_priors_, scores);
  for (const auto& scorer : scorers_) scorer->score(batch, 0, scorer->width, scores.data());
}

Survey Predictor::survey(const Batch& batch) const {
  Survey result{std::vector<std::uint8_t>(batch.rows()), {}};
  for (const auto& scorer : scorers_) scorer->survey(batch, result);
  if (basis_.settings.unseen == Unseen::error && !result.unseen.empty()) {
    const auto& [row, column, value] = *std::ranges::min_element(result.unseen, {}, &Survey::Stranger::row);
    fail_at(batch.table, batch.block.first_row + row, column->name, cell_of(value), unseen_value);
  }
  return result;
}

void Predictor::decide(Outcomes& outcomes) const {
  std::vector<double> risks;
  for (std::size_t row = 0; row < outcomes.best.size(); ++row) {
    std::int32_t& best = outcomes.best[row];
    if (best == Outcomes::impossible) continue;
    const double* probabilities = &outcomes.probabilities[row * classes()];
    if (probabilities[best] < basis_.settings.min_probability * (1 - 1e-12)) {
      best = Outcomes::no_match;
    } else if (!loss_.decisions.empty()) {
      loss_.risks(probabilities, risks);
      const double least = std::ranges::min(risks);
      for (best = 0; !Loss::is_least(risks[static_cast<std::size_t>(best)], least);) ++best;
    }
  }
}

void Predictor::predict(const Batch& batch, Outcomes& outcomes, bool wants_probabilities) const {
  score(batch, outcomes.probabilities);
  conclude(batch, outcomes, wants_probabilities);
}

void Predictor::conclude(const Batch& batch, Outcomes& outcomes, bool wants_probabilities) const {
  const Settings& settings = basis_.settings;
  const bool decides = settings.min_probability > 0 || !loss_.decisions.empty();
  const std::size_t rows = batch.rows();
  if (outcomes.best.size() != rows) outcomes.best.resize(rows);
  if (wants_probabilities || decides || rows > 1) {
    softmax(outcomes.probabilities.data(), rows, classes(), outcomes.best.data());
  } else {
    outcomes.best[0] = first_top(outcomes.probabilities.data(), classes());
  }
  if (decides) decide(outcomes);
  if (!settings.require_evidence && settings.unseen != Unseen::error) return;
  const Survey found = survey(batch);
  for (std::size_t row = 0; settings.require_evidence && row < rows; ++row) {
    if (found.is_known[row] == 0 && outcomes.best[row] >= 0) outcomes.best[row] = Outcomes::no_match;
  }
}

void Predictor::for_each_column(const std::function<void(const Scorer&, std::size_t)>& visit) const {
  // Each scorer has its columns in the table's order, so the next column is the next of one of them.
  std::vector<std::size_t> next(scorers_.size());
  for (const Column& column : basis_.schema.columns) {
    for (std::size_t i = 0; i < scorers_.size(); ++i) {
      if (next[i] < scorers_[i]->width && &scorers_[i]->column(next[i]) == &column) visit(*scorers_[i], next[i]++);
    }
  }
}

}  // namespace bayeskit
