#include "evaluation/validation.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "evaluation/hold_out.hpp"
#include "evaluation/left_out.hpp"
#include "evaluation/metrics.hpp"

namespace bayeskit::evaluation {
namespace {

void predict(const Specification& specification, const Statistics& others, const StoredRows& fold, Recorder& recorder) {
  const Predictor predictor(specification.schema, others, specification.settings, specification.weights);
  std::vector<double> scores;
  for (const Chunk& chunk : fold.chunks()) {
    predictor.score(chunk.batch, scores);
    recorder.record(predictor, chunk, scores);
  }
}

// Most rows can be taken out of the one model of all the rows. The rest are folds of one row each.
void leave_one_out(const Specification& specification, const StoredRows& rows, Recorder& recorder) {
  Statistics statistics = plain_statistics(specification.schema);
  rows.add_to(statistics);
  const Predictor predictor(specification.schema, statistics, specification.settings, specification.weights);
  LeftOutScorer scorer(predictor);
  std::vector<double> scores;
  std::vector<std::vector<std::uint8_t>> needs_refit;
  std::vector<StoredRows> refitted;
  for (const Chunk& chunk : rows.chunks()) {
    const auto& marks = needs_refit.emplace_back(scorer.score(chunk, scores));
    recorder.record(predictor, chunk, scores, marks);
    for (std::uint32_t row = 0; row < marks.size(); ++row) {
      if (marks[row] != 0) refitted.emplace_back().append(chunk, std::array{row});
    }
  }
  if (refitted.empty()) return;
  Statistics base = plain_statistics(specification.schema);
  for (std::size_t i = 0; i < needs_refit.size(); ++i) {
    std::vector<std::uint32_t> chosen;
    for (std::uint32_t row = 0; row < needs_refit[i].size(); ++row) {
      if (needs_refit[i][row] == 0) chosen.push_back(row);
    }
    StoredRows kept;
    kept.append(rows.chunks()[i], chosen);
    kept.add_to(base);
  }
  hold_out(specification.schema, std::move(base), refitted,
           [&](const Statistics& others, const StoredRows& row) { predict(specification, others, row, recorder); });
}

}  // namespace

std::vector<HeldOut> cross_validate(std::span<const Specification> specifications, const Folds& folds) {
  std::vector<Recorder> recorders;
  while (recorders.size() < specifications.size()) recorders.emplace_back(folds);
  if (folds.leaves_one_out) {
    for (std::size_t i = 0; i < recorders.size(); ++i)
      leave_one_out(specifications[i], folds.rows.front(), recorders[i]);
  } else {
    hold_out(folds.schema, plain_statistics(folds.schema), folds.rows, [&](const auto& others, const auto& fold) {
      for (std::size_t i = 0; i < recorders.size(); ++i) predict(specifications[i], others, fold, recorders[i]);
    });
  }
  std::vector<HeldOut> results;
  results.reserve(recorders.size());
  for (Recorder& recorder : recorders) results.push_back(std::move(recorder.result));
  return results;
}

HeldOut cross_validate(const Specification& specification, Table& table, const FoldOptions& options) {
  return std::move(cross_validate({&specification, 1}, Folds(specification.schema, table, options)).front());
}

AlphaChoice choose_alpha(const Specification& specification, Table& table, const AlphaOptions& options) {
  if (options.alphas.empty() || options.alphas.size() > 100) {
    Place("options.alphas")
        .reject(std::vector<double>(options.alphas.begin(), options.alphas.end()),
                {"from 1 to 100 numbers", " 1 到 100 个数"});
  }
  std::vector<Specification> candidates;
  candidates.reserve(options.alphas.size());
  for (const double alpha : options.alphas)
    candidates.push_back({specification.schema, specification.settings.with({.alpha = alpha}), specification.weights});
  const std::vector<HeldOut> results = cross_validate(candidates, Folds(specification.schema, table, options.folds));

  AlphaChoice choice;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const Metrics figures = metrics(results[i]);
    choice.tried.push_back({options.alphas[i], figures.accuracy, figures.log_loss});
  }
  const auto cost = [&](const AlphaChoice::Tried& each) {
    return std::array{options.by == Criterion::accuracy ? -each.accuracy : 0, each.log_loss,
                      std::abs(std::log(each.alpha))};
  };
  choice.alpha = std::ranges::min(choice.tried, {}, cost).alpha;
  return choice;
}

}  // namespace bayeskit::evaluation
