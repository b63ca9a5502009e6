#include "homework/problems/table_rows.hpp"

#include <algorithm>
#include <cmath>

#include "classifier/schema/labelled_reader.hpp"

namespace bayeskit::homework {

TableRows::TableRows(Model& model, Table& table) {
  const Basis& basis = model.predictor().basis();
  Schema& schema = model.schema();
  by_class_.resize(basis.classes.size());
  for (const Column* column : schema.inputs()) columns_.push_back({column->name});
  for (LabelledReader reader(schema, table, Purpose::query); reader.next();) {
    const auto& members = reader.membership().by_class;
    for (std::size_t c = 0; c < by_class_.size(); ++c) {
      if (basis.classes[c] >= members.size()) continue;
      for (const WeightedRow& member : members[basis.classes[c]]) {
        by_class_[c].push_back(static_cast<std::uint32_t>(reader.batch().block.first_row + member.row));
      }
    }
    read(schema, reader.batch());
  }
  schema.roll_back();
}

void TableRows::read(const Schema& schema, const Batch& batch) {
  for (std::size_t row = 0; row < batch.rows(); ++row) {
    for (Cells& cells : columns_) cells.by_row.emplace_back();
    const auto fill = [&](const Column* column) -> std::vector<Label>& {
      return columns_[schema.position(*column)].by_row.back().emplace();
    };
    for (const Column* column : schema.inputs().first(schema.offset(ColumnKind::categorical))) {
      if (!std::isnan(batch.numbers(column->kind).at(row, column->index))) fill(column);
    }
    for (const CategoricalColumn* column : schema.categories) {
      const std::uint32_t code = batch.codes[row * schema.categories.size() + column->index];
      if (code >= Levels::first) fill(column).push_back(column->levels.value(code));
    }
    for (const TextColumn* column : schema.texts) {
      const Documents& texts = batch.documents[column->index];
      if (texts.is_missing[row] != 0) continue;
      std::vector<Label>& words = fill(column);
      for (std::size_t i = texts.starts[row]; i < texts.starts[row + 1]; ++i)
        words.push_back(column->word(texts.words[i]));
    }
  }
}

TableRows::Rows TableRows::labelled() const {
  Rows rows;
  for (const Rows& some : by_class_) {
    for (const std::uint32_t row : some) {
      const auto place = std::ranges::lower_bound(rows, row);
      if (place == rows.end() || *place != row) rows.insert(place, row);
    }
  }
  return rows;
}

TableRows::Rows TableRows::having(std::size_t position, std::string_view column, const Label& level) const {
  const Cells& cells = *std::ranges::find(columns_, column, &Cells::column);
  Rows rows;
  for (const std::uint32_t row : by_class_[position]) {
    if (cells.by_row[row] && (level.is_missing() || std::ranges::contains(*cells.by_row[row], level)))
      rows.push_back(row);
  }
  return rows;
}

}  // namespace bayeskit::homework
