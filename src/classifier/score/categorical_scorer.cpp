#include "classifier/score/categorical_scorer.hpp"

#include "classifier/score/kernels.hpp"
#include "support/sort.hpp"

namespace bayeskit {

CategoricalScorer::CategoricalScorer(const Basis& basis)
    : Scorer(basis, basis.schema.offset(Group::categorical), basis.statistics.categories.size()) {
  for (std::size_t j = 0; j < width; ++j) {
    const CountTable& counts = basis.statistics.categories[j];
    Margins& margins = margins_.emplace_back(counts.class_totals(Levels::first), counts.level_totals());
    const std::size_t codes = column(j).levels->end();
    for (std::size_t code = Levels::first; code < codes; ++code) margins.levels += is_seen(j, code) ? 1 : 0;
    starts_.push_back(static_cast<std::uint32_t>(logs_.size()));
    logs_.resize(logs_.size() + codes * basis.stride);
    has_idle_codes_ |= margins.levels < static_cast<double>(codes - Levels::first);
    if (margins.levels == 0) continue;

    const double pseudo_count = basis.settings.pseudo_count(margins.levels);
    for (std::size_t c = 0; c < classes(); ++c) {
      const double total = margins.by_class[basis.classes[c]];
      if (total == 0) notes.push_back(no_values_note(column(j), basis.label(c)));
      for (std::size_t code = Levels::unknown; code < codes; ++code) {
        if (!has_factor(j, code)) continue;
        const double count = is_seen(j, code) ? counts.at(code, basis.classes[c]) : 0;
        logs_[starts_[j] + code * basis.stride + c] =
            basis.weight(offset + j) * std::log(smoothed(count, total, pseudo_count, margins.levels));
      }
    }
    if (takes_nearest(j)) lend_nearest_logs(j);
  }
}

bool CategoricalScorer::takes_nearest(std::size_t column) const {
  return this->column(column).follows_data && basis().schema.takes_nearest && basis().settings.unseen == Unseen::skip;
}

// In validation, a number may have a code although only held-out rows have it.
void CategoricalScorer::lend_nearest_logs(std::size_t column) {
  const Levels& levels = *this->column(column).levels;
  for (std::size_t code = Levels::first; code < levels.end(); ++code) {
    if (is_seen(column, code)) continue;
    const std::uint32_t nearest =
        levels.nearest(levels.value(code).number(), [&](std::uint32_t other) { return is_seen(column, other); });
    std::copy_n(logs(column, nearest), basis().stride, &logs_[starts_[column] + code * basis().stride]);
  }
}

bool CategoricalScorer::is_seen(std::size_t column, std::size_t code) const {
  const std::vector<double>& totals = margins_[column].by_level;
  return code >= Levels::first && (this->column(column).is_closed || (code < totals.size() && totals[code] > 0));
}

bool CategoricalScorer::has_factor(std::size_t column, std::size_t code) const {
  return is_seen(column, code) ||
         (code != Levels::missing && basis().settings.unseen == Unseen::smooth && margins_[column].levels > 0);
}

void CategoricalScorer::score(const Batch& batch, std::size_t first, std::size_t end, double* scores) const {
  add_categorical_logs({batch.rows(), basis().stride, scores}, &batch.codes[first], width, logs_.data(),
                       std::span(starts_).subspan(first, end - first));
}

Value CategoricalScorer::level(const Batch& batch, std::size_t row, std::size_t column) const {
  const std::uint32_t code = batch.codes[row * width + column];
  return code == Levels::unknown ? Value(batch.block.cell(row, offset + column))
                                 : this->column(column).levels->value(code);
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
        survey.unseen.push_back({row, &column(j), level(batch, row, j)});
      }
    }
  }
}

std::vector<Factor> CategoricalScorer::factors(std::size_t column, std::size_t code, const Value& level) const {
  std::vector<Factor> row;
  for (const std::uint32_t id : basis().classes) {
    const double count = is_seen(column, code) ? basis().statistics.categories[column].at(code, id) : 0;
    row.push_back(counted(column, level, count, margins_[column].by_class[id], margins_[column].levels));
  }
  return row;
}

std::vector<std::vector<Factor>> CategoricalScorer::explain(const Batch& batch, std::size_t column,
                                                            Notes& /*notes*/) const {
  const std::uint32_t code = batch.codes[column];
  if (!has_factor(column, code)) return {};
  return {factors(column, code, level(batch, 0, column))};
}

FittedColumn CategoricalScorer::table(std::size_t column, std::size_t most_rows) const {
  const Column& described = this->column(column);
  const Levels& levels = *described.levels;
  std::vector<std::uint32_t> codes = all_ids(levels.end());
  std::erase_if(codes, [&](std::uint32_t code) { return !is_seen(column, code); });
  if (!described.is_closed)
    sort_ids(codes, [&](auto left, auto right) { return label_precedes(levels.value(left), levels.value(right)); });
  FittedColumn result{described.name, described.family, codes.size(), {}};
  codes.resize(std::min(codes.size(), most_rows));
  for (const std::uint32_t code : codes) result.rows.push_back(factors(column, code, levels.value(code)));
  return result;
}

Scorer::Size CategoricalScorer::size(std::size_t column) const {
  const double levels = std::max(1.0, margins_[column].levels);
  return {levels - 1, std::log(levels)};
}

}  // namespace bayeskit
