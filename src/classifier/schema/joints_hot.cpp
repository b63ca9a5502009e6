// The part of Encoder that gives each row its combination of a joint factor's parts.
#include <algorithm>
#include <cmath>
#include <string>

#include "classifier/schema/encoder.hpp"

namespace bayeskit {
namespace {

// The number of cuts at or below x, by a search without branches: which half holds x is as good as random.
std::uint32_t bin_of(double x, const std::vector<double>& cuts) {
  std::size_t below = 0;
  for (std::size_t count = cuts.size(); count > 0; count /= 2)
    below += cuts[below + (count - 1) / 2] <= x ? (count + 1) / 2 : 0;
  return static_cast<std::uint32_t>(below);
}

// A list of tokens is the phrase that it spells.
std::uint32_t code_of_phrase(const Cell& cell, Levels& phrases, const Reading& reading, Purpose purpose) {
  if (cell.is_empty()) return Levels::missing;
  std::string text = cell.kind >= CellKind::text ? std::string(cell.text) : label_of(cell).spelled();
  std::ranges::replace(text, token_end, ' ');
  return phrases.code({CellKind::text, 0, text}, reading, purpose == Purpose::learn);
}

}  // namespace

std::uint32_t code_of_bin(double x, const std::vector<double>& cuts) {
  return std::isnan(x) ? Levels::missing : Levels::first + bin_of(x, cuts);
}

void Encoder::encode_joints(Purpose purpose) {
  const std::size_t rows = batch_.rows();
  const std::size_t stride = schema_.joints.size();
  batch_.joint_codes.resize(rows * stride);
  std::vector<std::uint32_t> keys(rows * JointColumn::most_parts + text_padding);
  std::vector<Slice> slices(rows);
  std::vector<std::uint32_t> ids(rows);
  const auto* bytes = reinterpret_cast<const char*>(keys.data());
  for (JointColumn* joint : schema_.joints) {
    const std::size_t width = joint->parts.size();
    for (std::size_t i = 0; i < width; ++i) {
      const auto& [column, levels, cuts] = joint->parts[i];
      if (column->kind == ColumnKind::words) {
        for (std::size_t row = 0; row < rows; ++row)
          keys[row] = code_of_phrase(batch_.block.cell(row, schema_.position(*column)), *levels, reading_, purpose);
        continue;
      }
      const NumberMatrix& numbers = batch_.numbers(column->kind);
      for (std::size_t row = 0; row < rows; ++row) {
        keys[row * width + i] = levels != nullptr ? batch_.codes[row * schema_.categories.size() + column->index]
                                                  : code_of_bin(numbers.at(row, column->index), cuts);
      }
    }
    const auto size = static_cast<std::uint32_t>(width * sizeof keys[0]);
    for (std::uint32_t row = 0; row < rows; ++row) slices[row] = {row * size, size};
    joint->combinations.find_all(bytes, slices, ids.data());
    for (std::size_t row = 0; row < rows; ++row) {
      if (ids[row] == Dictionary::absent && purpose == Purpose::learn)
        ids[row] = joint->combinations.intern({bytes + row * size, size});
      batch_.joint_codes[row * stride + joint->index] =
          ids[row] == Dictionary::absent ? Levels::unknown : Levels::first + ids[row];
    }
  }
}

}  // namespace bayeskit
