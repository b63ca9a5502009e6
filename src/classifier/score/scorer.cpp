#include "classifier/score/scorer.hpp"

namespace bayeskit {

Factor Scorer::factor(std::size_t position, const Value& level, const Quantity& value) const {
  Factor result;
  result.column = column(position).name;
  result.family = column(position).family;
  result.level = level;
  result.value = value;
  result.log = log(value).value();
  result.weight = basis_.weight(offset + position);
  return result;
}

Factor Scorer::counted(std::size_t position, const Value& level, double count, double total, double levels) const {
  const Quantity values = Quantity::decimal(levels);
  const Counts counts{basis_.statistics.exact_amount(count), basis_.statistics.exact_amount(total),
                      basis_.settings.pseudo_count(values), values};
  Factor result = factor(position, level, smoothed(counts.count, counts.total, counts.pseudo_count, values));
  result.counts = counts;
  return result;
}

LogTable Scorer::log_table(std::size_t column) const {
  LogTable result;
  for (const std::vector<Factor>& row : table(column, SIZE_MAX).rows) {
    if (row.front().curve) continue;
    result.levels.push_back(row.front().level);
    for (const Factor& cell : row) result.logs.push_back(cell.log);
  }
  return result;
}

Note no_values_note(const Column& column, const Value& label) {
  return note({"no-values-in-class",
               "Class \"{class}\" has no values in column \"{column}\", so every value is taken as equally likely.",
               "类别“{class}”在“{column}”列中没有任何值，因此各取值按等可能处理。"},
              {{"column", column.name}, {"class", label}});
}

}  // namespace bayeskit
