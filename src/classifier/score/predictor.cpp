#include "classifier/score/predictor.hpp"

#include <algorithm>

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

Basis basis_of(const Schema& schema, const Statistics& statistics, const Settings& settings, Weights weights) {
  std::vector<std::uint32_t> classes = all_ids(statistics.class_weights.size());
  std::erase_if(classes, [&](std::uint32_t id) { return statistics.class_weights[id] == 0; });
  sort_ids(classes, [&](auto left, auto right) { return label_precedes(schema.label(left), schema.label(right)); });
  const std::size_t stride = simd::padded(classes.size());
  return {schema, statistics, settings, std::move(classes), stride, std::move(weights)};
}

bool is_complement(const WordColumn* column) { return column->model == EventModel::complement; }

}  // namespace

Predictor::Predictor(const Schema& schema, const Statistics& statistics, const Settings& settings, Weights weights)
    : basis_(basis_of(schema, statistics, settings, std::move(weights))), loss_(basis_) {
  if (std::ranges::any_of(schema.words, is_complement) && settings.pseudo_count(1.0) == 0) fail(unsmoothed_complement);
  if (classes() == 0) return;
  prepare_priors();
  if (!schema.gaussians.empty()) scorers_.push_back(&gaussians_.emplace(basis_, ColumnKind::gaussian));
  if (!schema.densities.empty()) scorers_.push_back(&densities_.emplace(basis_, ColumnKind::density));
  if (!schema.categories.empty()) scorers_.push_back(&categories_.emplace(basis_));
  for (const WordColumn* column : schema.words)
    scorers_.push_back(words_.emplace_back(std::make_unique<WordScorer>(basis_, *column)).get());
  for (const Scorer* scorer : schema.given_scorers) scorers_.push_back(scorer);
  if (!schema.joints.empty()) scorers_.push_back(&joints_.emplace(basis_));
}

bool Predictor::counts_prior() const {
  const Schema& schema = basis_.schema;
  // The complement model is there to undo the pull of large classes, so on its own it takes no prior from their sizes.
  const bool only_complement = !schema.words.empty() && schema.words.size() == schema.inputs().size() &&
                               std::ranges::all_of(schema.words, is_complement);
  return basis_.settings.class_prior.rule == ClassPrior::Rule::counted && !only_complement;
}

Quantity Predictor::stated_prior(std::size_t position) const {
  const auto& [rule, shares] = basis_.settings.class_prior;
  if (rule != ClassPrior::Rule::stated) return Quantity(1) / classes();
  return stated_for(shares, basis_.label(position).spelled(), "classPrior");
}

void Predictor::prepare_priors() {
  const std::vector<double>& counts = basis_.statistics.class_weights;
  double total = 0;
  for (const std::uint32_t id : basis_.classes) total += counts[id];
  const bool is_counted = counts_prior();
  log_priors_.resize(basis_.stride);
  for (std::size_t c = 0; c < classes(); ++c) {
    const double share =
        smoothed(counts[basis_.classes[c]], total, basis_.settings.class_alpha.value(), static_cast<double>(classes()));
    log_priors_[c] = weighted(basis_.weights.prior, is_counted ? std::log(share) : log(stated_prior(c)).value());
  }
}

void Predictor::require_classes() const {
  if (classes() == 0) fail(empty_model);
}

std::vector<Label> Predictor::answers() const {
  std::vector<Label> result = loss_.decisions;
  for (std::size_t c = 0; loss_.decisions.empty() && c < classes(); ++c) result.push_back(basis_.label(c));
  return result;
}

void Predictor::score(const Batch& batch, std::vector<double>& scores) const {
  require_classes();
  const std::size_t size = batch.rows() * basis_.stride;
  if (scores.size() != size) scores.resize(size);
  simd::repeat(log_priors_, scores);
  for (const Scorer* scorer : scorers_) scorer->score(batch, 0, scorer->width, scores.data());
}

Survey Predictor::survey(const Batch& batch) const {
  Survey result{std::vector<std::uint8_t>(batch.rows()), {}};
  for (const Scorer* scorer : scorers_) scorer->survey(batch, result);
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

void Predictor::predict(const Batch& batch, Outcomes& outcomes, Wanted wanted) const {
  score(batch, outcomes.probabilities);
  conclude(batch, outcomes, wanted);
}

void Predictor::conclude(const Batch& batch, Outcomes& outcomes, Wanted wanted) const {
  const Settings& settings = basis_.settings;
  const bool decides = settings.min_probability > 0 || !loss_.decisions.empty();
  const std::size_t rows = batch.rows();
  if (outcomes.best.size() != rows) outcomes.best.resize(rows);
  for (std::size_t row = 0; wanted == Wanted::log_scores && row < rows; ++row) {
    outcomes.log_scores.resize(rows * classes());
    std::copy_n(&outcomes.probabilities[row * basis_.stride], classes(), &outcomes.log_scores[row * classes()]);
  }
  if (wanted != Wanted::best || decides || rows > 1) {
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

}  // namespace bayeskit
