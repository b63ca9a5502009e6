#include "classifier/score/categorical_scorer.hpp"

#include "classifier/score/score_loops.hpp"

namespace bayeskit {

CategoricalScorer::CategoricalScorer(const Basis& basis)
    : Scorer(basis.schema.offset(ColumnKind::categorical), basis.statistics.categories.size()),
      basis_(basis),
      columns_(basis.schema.categories) {
  for (std::size_t j = 0; j < width; ++j) {
    const CountTable& counts = basis.statistics.categories[j];
    Margins& margins = margins_.emplace_back(counts.class_totals(Levels::first), counts.level_totals());
    const std::size_t codes = columns_[j]->levels.end();
    for (std::size_t code = Levels::first; code < codes; ++code) margins.levels += is_seen(j, code) ? 1 : 0;
    starts_.push_back(static_cast<std::uint32_t>(logs_.size()));
    logs_.resize(logs_.size() + codes * basis.stride);
    has_idle_codes_ |= margins.levels < static_cast<double>(codes - Levels::first);
    if (margins.levels == 0) continue;

    const double pseudo_count = basis.settings.pseudo_count(margins.levels);
    for (std::size_t c = 0; c < basis.classes.size(); ++c) {
      const double total = margins.by_class[basis.classes[c]];
      for (std::size_t code = Levels::unknown; code < codes; ++code) {
        if (!has_factor(j, code)) continue;
        const double count = is_seen(j, code) ? counts.at(code, basis.classes[c]) : 0;
        logs_[starts_[j] + code * basis.stride + c] =
            weighted(basis.weight(offset + j), std::log(smoothed(count, total, pseudo_count, margins.levels)));
      }
    }
    if (columns_[j]->follows_data && basis.schema.takes_nearest && basis.settings.unseen == Unseen::skip)
      lend_nearest_logs(j);
  }
}

// In validation, a number may have a code although only held-out rows have it.
void CategoricalScorer::lend_nearest_logs(std::size_t column) {
  const Levels& levels = columns_[column]->levels;
  for (std::size_t code = Levels::first; code < levels.end(); ++code) {
    if (is_seen(column, code)) continue;
    const std::uint32_t nearest =
        levels.nearest(levels.value(code).number, [&](std::uint32_t other) { return is_seen(column, other); });
    std::copy_n(logs(column, nearest), basis_.stride, &logs_[starts_[column] + code * basis_.stride]);
  }
}

bool CategoricalScorer::is_seen(std::size_t column, std::size_t code) const {
  const std::vector<double>& totals = margins_[column].by_level;
  return code >= Levels::first && (columns_[column]->is_closed || (code < totals.size() && totals[code] > 0));
}

bool CategoricalScorer::has_factor(std::size_t column, std::size_t code) const {
  return is_seen(column, code) ||
         (code != Levels::missing && basis_.settings.unseen == Unseen::smooth && margins_[column].levels > 0);
}

void CategoricalScorer::score(const Batch& batch, std::size_t first, std::size_t end, double* scores) const {
  add_categorical_logs({batch.rows(), basis_.stride, scores}, &batch.codes[first], width, logs_.data(),
                       std::span(starts_).subspan(first, end - first));
}

Label CategoricalScorer::level(const Batch& batch, std::size_t row, std::size_t column) const {
  const std::uint32_t code = batch.codes[row * width + column];
  return code == Levels::unknown ? label_of(batch.block.cell(row, offset + column))
                                 : columns_[column]->levels.value(code);
}

void CategoricalScorer::for_each_unseen(const Batch& batch, const CellVisitor& visit) const {
  if (!has_idle_codes_ && !has_unknown(batch.codes)) return;
  for (std::size_t row = 0; row < batch.rows(); ++row) {
    for (std::size_t j = 0; j < width; ++j) {
      const std::uint32_t code = batch.codes[row * width + j];
      if (code != Levels::missing && !is_seen(j, code)) visit(row, offset + j);
    }
  }
}

void CategoricalScorer::survey(const Batch& batch, Survey& survey) const {
  for (std::size_t row = 0; row < batch.rows(); ++row) {
    for (std::size_t j = 0; j < width; ++j) {
      const std::uint32_t code = batch.codes[row * width + j];
      if (is_seen(j, code)) {
        survey.is_known[row] = 1;
      } else if (code != Levels::missing) {
        survey.unseen.push_back({row, columns_[j], level(batch, row, j)});
      }
    }
  }
}

}  // namespace bayeskit
