#include "classifier/schema/encoder.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "numeric/simd.hpp"
#include "support/limits.hpp"

namespace bayeskit {
namespace {

constexpr Message outside_support{"outside-support",
                                  "{value} is impossible in a {family} column, where a value must be {support}.",
                                  "{family} 列的值应为{support}，不可能是 {value}。"};
constexpr Message undeclared{
    "undeclared-level",
    "\"{value}\" is not one of the column's values ({levels}). Correct it, or make the column categorical with all its levels.",
    "“{value}”不在该列的取值（{levels}）之中。请更正，或把该列设为 categorical 并列出全部取值。"};

}  // namespace

Encoder::Encoder(Schema& schema, const Table* table) : schema_(schema), reading_(schema.reading) {
  batch_.table = table;
  batch_.documents.resize(schema.words.size());
  if (table == nullptr) return;
  // Values are matched as they were at `fit`, but a file has its own decimal mark and may have its own markers.
  reading_.decimal = table->reading.decimal;
  if (table->reading.missing != Reading().missing && table->reading.missing != reading_.missing) {
    for (const std::string& marker : table->reading.missing) reading_.missing.push_back(marker);
  }
}

void Encoder::reject(std::size_t row, std::size_t input, const Message& problem, Fields details) const {
  fail_at(batch_.table, batch_.block.first_row + row, schema_.inputs()[input]->name, batch_.block.cell(row, input),
          problem, details);
}

NumberReader& Encoder::reader(std::size_t input) {
  while (readers_.size() <= input) {
    const Column& column = *schema_.inputs()[readers_.size()];
    readers_.push_back({.table = batch_.table, .name = column.name, .reading = &reading_, .notation = column.notation});
  }
  return readers_[input];
}

void Encoder::encode_numbers(std::span<NumericColumn* const> columns, NumberMatrix& matrix) {
  const Block& block = batch_.block;
  const std::size_t offset = schema_.position(*columns.front());
  if (block.kinds == nullptr && block.width == columns.size() && !schema_.has_percentages()) {
    matrix.cells = block.slots;
  } else {
    matrix.storage.resize(block.rows * columns.size());
    matrix.cells = matrix.storage.data();
    if (!blank_.empty()) simd::fill(matrix.storage, NAN);
    for (std::size_t j = 0; j < columns.size(); ++j) {
      if (!blank_.contains(offset + j)) reader(offset + j).read(block, offset + j, &matrix.storage[j], columns.size());
    }
  }
  matrix.stride = columns.size();

  const std::size_t cells = block.rows * columns.size();
  const std::size_t large = simd::find_larger(matrix.cells, cells, limits::magnitude);
  if (large < cells) reject(large / columns.size(), offset + large % columns.size(), number_too_large);
  if (columns.front()->kind == ColumnKind::gaussian) return;
  // A query outside the support would score zero in every class, which says less than naming it does.
  for (std::size_t j = 0; j < columns.size(); ++j) {
    const Density& density = *columns[j]->density;
    for (std::size_t row = 0; row < block.rows; ++row) {
      if (std::isnan(matrix.at(row, j)) || density.supports(matrix.at(row, j))) continue;
      reject(row, offset + j, outside_support, {{"family", density.name}, {"support", say(density.support)}});
    }
  }
}

bool Encoder::encode_counting_codes() {
  const Block& block = batch_.block;
  const std::size_t cells = block.rows * block.width;
  batch_.codes.resize(cells);
  limits_.resize(4 * block.width);
  for (std::size_t j = 0; j < block.width; ++j) limits_[j] = schema_.categories[j]->levels.counting();
  for (std::size_t i = block.width; i < limits_.size(); ++i) limits_[i] = limits_[i - block.width];
  std::uint32_t* codes = batch_.codes.data();
  return block.integers != nullptr ? simd::to_codes({block.integers, cells}, limits_, Levels::first, codes)
                                   : simd::to_codes({block.slots, cells}, limits_, Levels::first, codes);
}

void Encoder::encode_categories(Purpose purpose) {
  const auto& columns = schema_.categories;
  const Block& block = batch_.block;
  const std::size_t stride = columns.size();
  batch_.codes.resize(block.rows * stride);
  static_assert(Levels::missing == 0);
  if (!blank_.empty()) std::memset(batch_.codes.data(), 0, batch_.codes.size() * sizeof(std::uint32_t));
  const bool are_numbers = block.kinds == nullptr && block.width == stride && blank_.empty();
  if (are_numbers && encode_counting_codes()) return;
  for (std::size_t j = 0; j < stride; ++j) {
    CategoricalColumn& column = *columns[j];
    const std::size_t input = schema_.offset(ColumnKind::categorical) + j;
    if (blank_.contains(input)) continue;
    std::uint32_t* codes = &batch_.codes[j];
    if (column.edges) {
      scratch_.resize(block.rows);
      reader(input).read(block, input, scratch_.data(), 1);
      for (std::size_t row = 0; row < block.rows; ++row) {
        if (std::isinf(scratch_[row])) reject(row, input, number_too_large);
        codes[row * stride] = code_of_bin(scratch_[row], *column.edges);
      }
      continue;
    }
    std::size_t known = 0;
    while (are_numbers && known < block.rows && codes[known * stride] != 0) ++known;
    if (known == block.rows) continue;
    if (column.follows_data) {
      encode_whole_numbers(column, purpose, codes, stride);
      continue;
    }
    const bool learn = purpose == Purpose::learn;
    // Integer codes get the quick way for the next block, whatever order they first come in.
    for (; learn && column.holds_codes && are_numbers && known < block.rows; ++known)
      column.levels.count_up_to(block.slots[known * stride + j]);
    const std::size_t declared = column.levels.end();
    const std::size_t bad = column.levels.encode(block, input, reading_, learn, codes, stride);
    if (bad < block.rows)
      reject(bad, input, block.cell(bad, input).kind == CellKind::number ? number_too_large : not_a_cell);
    if (!column.is_closed || column.levels.end() == declared) continue;
    std::size_t row = 0;
    while (codes[row * stride] < declared) ++row;
    std::vector<Label> levels;
    for (std::size_t code = Levels::first; code < declared; ++code) levels.push_back(column.levels.value(code));
    reject(row, input, undeclared, {{"levels", levels}});
  }
}

void Encoder::make_dense() {
  Block& block = batch_.block;
  dense_.assign(block.rows * block.width, 0);
  for (std::size_t row = 0; row < block.rows; ++row) {
    for (std::size_t entry = block.row_starts[row]; entry < block.row_starts[row + 1]; ++entry) {
      dense_[row * block.width + block.indices[entry]] += block.slots[entry];
    }
  }
  block = {.first_row = block.first_row, .rows = block.rows, .width = block.width, .slots = dense_.data()};
}

void Encoder::widen_integers() {
  Block& block = batch_.block;
  dense_.resize(block.rows * block.width);
  simd::widen({std::exchange(block.integers, nullptr), dense_.size()}, dense_.data());
  block.slots = dense_.data();
}

void Encoder::encode_inputs(Purpose purpose) {
  const Block& block = batch_.block;
  if (block.integers != nullptr) {
    if (schema_.categories.size() == block.width && encode_counting_codes()) return;
    widen_integers();
  }
  if (block.is_sparse()) check_indices();
  if (schema_.counts != nullptr) return encode_counts();
  if (block.is_sparse()) make_dense();
  blank_.find_in(block);
  if (!schema_.gaussians.empty()) encode_numbers(schema_.gaussians, batch_.gaussians);
  if (!schema_.densities.empty()) encode_numbers(schema_.densities, batch_.densities);
  if (!schema_.categories.empty()) encode_categories(purpose);
  for (TextColumn* column : schema_.texts) encode_text(*column, purpose);
}

const Batch& Encoder::encode(const Block& block, Purpose purpose) {
  batch_.block = block;
  batch_.moved.clear();
  if (batch_.table == nullptr) readers_.clear();  // one query's spelling says nothing about the next
  encode_inputs(purpose);
  if (!schema_.joints.empty()) encode_joints(purpose);
  return batch_;
}

}  // namespace bayeskit
