#include "models.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bayeskit::testing {

std::unique_ptr<Model> fitted(const Value& table, const Value& options) {
  auto rows = convert::read<LabelTable>(table);
  return Model::fit(rows, convert::read<FitOptions>({options, "options"}));
}

std::unique_ptr<Model> fitted(std::string_view table, std::string_view options) {
  return fitted(json(table).value(), json(options).value());
}

std::vector<double> probabilities(Model& model, const Value& table) {
  auto rows = convert::read<LabelTable>(table);
  return model.predict(rows).probabilities;
}

Explanation working(Model& model, std::string_view query) {
  LabelTable row(convert::read<NamedCells>(json(query)));
  return model.explain(row);
}

std::string codes_of(const Notes& notes) {
  std::string codes;
  for (const Note& note : notes) codes += (codes.empty() ? "" : " ") + note.code;
  return codes;
}

bool are_close(const std::vector<double>& left, const std::vector<double>& right, double tolerance) {
  return std::ranges::equal(left, right, [=](double a, double b) { return std::abs(a - b) <= tolerance; });
}

MatrixTable::MatrixTable(const Input& matrix, std::vector<double> labels, bool as_sparse) : labels_(std::move(labels)) {
  for (const Input& row : matrix.items()) cells_.append_range(row.numbers());
  rows = matrix.value().size();
  matrix_width = cells_.size() / rows;
  is_sparse = as_sparse;
  if (!labels_.empty()) names = {"y"};
}

Block MatrixTable::read(std::size_t first, std::size_t count, Selection columns) {
  count = std::min(count, rows - first);
  if (columns[0] != 0) return {first, count, 1, &labels_[first]};
  const double* cells = &cells_[first * matrix_width];
  if (!is_sparse) return {first, count, matrix_width, cells};
  entries_.clear();
  indices_.clear();
  starts_ = {0};
  for (std::size_t row = 0; row < count; ++row) {
    for (std::uint32_t j = 0; j < matrix_width; ++j, ++cells) {
      if (*cells == 0) continue;
      entries_.push_back(*cells);
      indices_.push_back(j);
    }
    starts_.push_back(static_cast<std::uint32_t>(entries_.size()));
  }
  return {.first_row = first,
          .rows = count,
          .width = matrix_width,
          .slots = entries_.data(),
          .row_starts = starts_.data(),
          .indices = indices_.data()};
}

}  // namespace bayeskit::testing
