#include "evaluation/stored_rows.hpp"

#include <algorithm>

#include "numeric/simd.hpp"

namespace bayeskit::evaluation {
namespace {

using Rows = std::span<const std::uint32_t>;

// About as large as a block, so that a chunk stays in cache while it is scored.
constexpr std::size_t most_rows = 1024;
constexpr std::size_t most_cells = 32'768;

std::size_t cells_in(const Batch& batch) {
  std::size_t cells = batch.gaussians.storage.size() + batch.densities.storage.size() + batch.codes.size();
  for (const Documents& documents : batch.documents) cells += documents.word_storage.size();
  return cells;
}

// A loop beats a call to memcpy for a short row.
template <class Item>
void copy_rows(std::vector<Item>& to, const Item* from, std::size_t width, Rows rows, std::size_t expected_rows) {
  if (width == 0) return;
  if (to.empty()) to.reserve(expected_rows * width);
  if (rows.back() - rows.front() == rows.size() - 1) {
    to.insert(to.end(), from + rows.front() * width, from + (rows.back() + 1) * width);
    return;
  }
  to.resize(to.size() + rows.size() * width);
  Item* next = to.data() + to.size() - rows.size() * width;
  constexpr std::size_t step = sizeof(simd::Pair) / sizeof(Item);
  for (const std::uint32_t row : rows) {
    const Item* cells = from + row * width;
    if (width < step) {
      for (std::size_t j = 0; j < width; ++j) next[j] = cells[j];
    } else {
      for (std::size_t j = 0; j < width; j += step)
        std::memcpy(next + std::min(j, width - step), cells + std::min(j, width - step), sizeof(simd::Pair));
    }
    next += width;
  }
}

void copy_numbers(NumberMatrix& to, const NumberMatrix& from, Rows rows, std::size_t expected_rows) {
  copy_rows(to.storage, from.cells, from.stride, rows, expected_rows);
  to.cells = to.storage.data();
  to.stride = from.stride;
}

void copy_documents(Documents& to, const Documents& from, Rows rows) {
  if (to.start_storage.empty()) to.start_storage.push_back(0);
  for (const std::uint32_t row : rows) {
    const std::size_t first = from.starts[row];
    const std::size_t end = from.starts[row + 1];
    to.word_storage.insert(to.word_storage.end(), from.words + first, from.words + end);
    if (from.counts != nullptr || !to.count_storage.empty()) {
      // Blocks whose counts are all 1 have none, and a chunk may hold both kinds.
      to.count_storage.resize(to.word_storage.size() - (from.counts != nullptr ? end - first : 0), 1);
    }
    if (from.counts != nullptr) to.count_storage.insert(to.count_storage.end(), from.counts + first, from.counts + end);
    to.start_storage.push_back(static_cast<std::uint32_t>(to.word_storage.size()));
    to.is_missing.push_back(from.is_missing[row]);
  }
  to.view_storage();
}

void copy_membership(const Membership& from, std::span<const StoredRows::Place> places) {
  for (std::size_t c = 0; c < from.by_class.size(); ++c) {
    for (const auto [row, weight] : from.by_class[c]) {
      if (places[row].membership != nullptr) places[row].membership->add(c, {places[row].row, weight});
    }
  }
  for (const std::uint32_t row : from.unlabelled) {
    if (places[row].membership != nullptr) places[row].membership->unlabelled.push_back(places[row].row);
  }
}

// The sum of some counts, or infinity if one is not whole. NaN is a missing cell, and adds nothing.
double whole_sum(std::span<const double> counts) {
  simd::Pair sums{};
  simd::Bits has_fraction{};
  for (std::size_t at = 0; at < counts.size(); at += 2) {
    const simd::Pair given = at + 1 < counts.size() ? simd::load(&counts[at]) : simd::Pair{counts[at], 0};
    const simd::Pair pair = simd::max(simd::Pair{}, given);
    has_fraction |= (pair + 0x1p52) - 0x1p52 != pair;
    sums += pair;
  }
  return (has_fraction[0] | has_fraction[1]) != 0 ? HUGE_VAL : sums[0] + sums[1];
}

}  // namespace

void StoredRows::append(const Batch& batch, std::span<const double> weights, Rows chosen, Rows table_rows,
                        std::span<Place> places) {
  if (chosen.empty()) return;
  if (chunks_.empty() || chunks_.back().rows.size() >= most_rows || cells_in(chunks_.back().batch) >= most_cells)
    chunks_.emplace_back();
  Chunk& chunk = chunks_.back();
  const std::size_t code_width = batch.codes.size() / batch.rows();
  // A few rows are likely to stay few. Otherwise room for the whole chunk saves copying it as it grows.
  const std::size_t width = 1 + batch.gaussians.stride + batch.densities.stride + code_width;
  const std::size_t expected = size_ == 0 ? chosen.size() : std::min(most_rows, most_cells / width) + 2 * chosen.size();
  copy_numbers(chunk.batch.gaussians, batch.gaussians, chosen, expected);
  copy_numbers(chunk.batch.densities, batch.densities, chosen, expected);
  copy_rows(chunk.batch.codes, batch.codes.data(), code_width, chosen, expected);
  copy_rows(chunk.batch.joint_codes, batch.joint_codes.data(), batch.joint_codes.size() / batch.rows(), chosen,
            expected);
  chunk.batch.documents.resize(batch.documents.size());
  for (std::size_t j = 0; j < batch.documents.size(); ++j)
    copy_documents(chunk.batch.documents[j], batch.documents[j], chosen);
  auto place = static_cast<std::uint32_t>(chunk.rows.size());
  for (const std::uint32_t row : chosen) places[row] = {&chunk.membership, place++};
  copy_rows(chunk.rows, table_rows.data(), 1, chosen, expected);
  copy_rows(chunk.weights, weights.data(), 1, chosen, expected);
  chunk.batch.block.rows = chunk.rows.size();
  size_ += chosen.size();
}

void StoredRows::append(const Chunk& chunk, Rows chosen) {
  std::vector<Place> places(chunk.rows.size());
  append(chunk.batch, chunk.weights, chosen, chunk.rows, places);
  copy_membership(chunk.membership, places);
}

void StoredRows::add_to(Statistics& statistics) const {
  for (const Chunk& chunk : chunks_) statistics.add(chunk.batch, chunk.membership);
}

std::vector<StoredRows> store_rows(Schema& schema, Table& table, LabelUse labels, Rows group_of, std::size_t groups) {
  std::vector<StoredRows> stored(groups);
  std::vector<std::vector<std::uint32_t>> chosen(groups + 1);
  std::vector<std::uint32_t> table_rows;
  std::vector<StoredRows::Place> places;
  for (LabelledReader reader(schema, table, Purpose::learn, labels); reader.next();) {
    const Batch& batch = reader.batch();
    table_rows.resize(batch.rows());
    for (std::uint32_t row = 0; row < batch.rows(); ++row) {
      table_rows[row] = static_cast<std::uint32_t>(batch.block.first_row + row);
      chosen[group_of.empty() ? 0 : std::min<std::size_t>(group_of[table_rows[row]], groups)].push_back(row);
    }
    places.assign(batch.rows(), {});
    for (std::size_t group = 0; group < groups; ++group)
      stored[group].append(batch, reader.row_weights(), chosen[group], table_rows, places);
    copy_membership(reader.membership(), places);
    for (auto& rows : chosen) rows.clear();
  }
  return stored;
}

bool have_whole_word_counts(std::span<const StoredRows> groups) {
  double most = 0;
  for (const StoredRows& group : groups) {
    for (const Chunk& chunk : group.chunks()) {
      double heaviest = 1;
      for (const auto& members : chunk.membership.by_class) {
        for (const WeightedRow& member : members)
          heaviest = std::max(heaviest, is_whole(member.weight) ? member.weight : HUGE_VAL);
      }
      for (const Documents& documents : chunk.batch.documents) {
        const auto others = static_cast<double>(documents.word_storage.size() + chunk.rows.size());
        most += heaviest * (whole_sum(documents.count_storage) + others);
      }
    }
  }
  return most < 0x1p52;
}

std::vector<double> cells_of(const Schema& schema, const Column& column, std::span<const StoredRows> groups) {
  std::vector<double> cells;
  for (const StoredRows& group : groups) {
    for (const Chunk& chunk : group.chunks()) {
      for (std::size_t row = 0; row < chunk.rows.size(); ++row)
        cells.push_back(cell_of(schema, column, chunk.batch, row));
    }
  }
  return cells;
}

Statistics plain_statistics(const Schema& schema) {
  Statistics statistics(schema);
  statistics.has_exact_sums = false;
  statistics.few_values.clear();
  statistics.grow(schema);
  return statistics;
}

}  // namespace bayeskit::evaluation
