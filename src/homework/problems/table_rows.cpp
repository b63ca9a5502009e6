#include "homework/problems/table_rows.hpp"

#include <algorithm>
#include <cmath>

#include "classifier/schema/batch_reader.hpp"

namespace bayeskit::homework {

TableRows::TableRows(Model& model, Table& table) {
  const Basis& basis = model.predictor().basis();
  Schema& schema = model.schema();
  by_class_.resize(basis.classes.size());
  for (const Column* column : schema.inputs()) columns_.push_back({column});
  for (BatchReader reader(schema, table, Purpose::query, BatchReader::Labels::required); reader.next();) {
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
  for (std::size_t input = 0; input < columns_.size(); ++input) {
    const Group group = columns_[input].column->group;
    const std::size_t j = input - schema.offset(group);
    for (std::size_t row = 0; row < batch.rows(); ++row) {
      std::optional<Rows>& cell = columns_[input].by_row.emplace_back();
      if (group == Group::categorical) {
        const std::uint32_t code = batch.codes[row * schema.inputs(group).size() + j];
        if (code != Levels::missing) cell = Rows{code};
      } else if (group == Group::words) {
        const Documents& texts = batch.documents[j];
        if (texts.is_missing[row] == 0)
          cell = Rows(texts.words + texts.starts[row], texts.words + texts.starts[row + 1]);
      } else if (!std::isnan((group == Group::gaussian ? batch.gaussians : batch.densities).at(row, j))) {
        cell.emplace();
      }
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

TableRows::Rows TableRows::having(std::size_t position, std::string_view column, const Value& level) const {
  const Cells& cells = *std::ranges::find_if(columns_, [&](const Cells& each) { return each.column->name == column; });
  const Column& described = *cells.column;
  const std::uint32_t word =
      described.vocabulary && !level.is_null() ? described.vocabulary->words.find(level.string()) : 0;
  const auto is_wanted = [&](std::uint32_t code) {
    return described.vocabulary ? code == word : code >= Levels::first && described.levels->value(code) == level;
  };
  Rows rows;
  for (const std::uint32_t row : by_class_[position]) {
    if (cells.by_row[row] && (level.is_null() || std::ranges::any_of(*cells.by_row[row], is_wanted)))
      rows.push_back(row);
  }
  return rows;
}

}  // namespace bayeskit::homework
