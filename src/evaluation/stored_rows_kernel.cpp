#include "evaluation/stored_rows.hpp"

namespace bayeskit {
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

template <class Item>
void copy_rows(std::vector<Item>& to, const Item* from, std::size_t width, Rows rows, std::size_t expected_rows) {
  if (width == 0) return;
  if (to.empty()) to.reserve(expected_rows * width);
  for (std::size_t first = 0, end = 1; first < rows.size(); first = end++) {
    while (end < rows.size() && rows[end] == rows[end - 1] + 1) ++end;
    to.insert(to.end(), from + rows[first] * width, from + (rows[end - 1] + 1) * width);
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

void copy_membership(Membership& to, const Membership& from, Rows rows, std::uint32_t first_place) {
  constexpr std::uint32_t not_chosen = UINT32_MAX;
  std::vector<std::uint32_t> place_of(rows.back() + 1, not_chosen);
  for (std::uint32_t i = 0; i < rows.size(); ++i) place_of[rows[i]] = first_place + i;
  for (std::size_t c = 0; c < from.by_class.size(); ++c) {
    for (const auto [row, weight] : from.by_class[c]) {
      if (row < place_of.size() && place_of[row] != not_chosen) to.add(c, {place_of[row], weight});
    }
  }
  for (const std::uint32_t row : from.unlabelled) {
    if (row < place_of.size() && place_of[row] != not_chosen) to.unlabelled.push_back(place_of[row]);
  }
}

}  // namespace

void StoredRows::append(const Batch& batch, const Membership& membership, std::span<const double> weights, Rows chosen,
                        Rows table_rows) {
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
  chunk.batch.documents.resize(batch.documents.size());
  for (std::size_t j = 0; j < batch.documents.size(); ++j)
    copy_documents(chunk.batch.documents[j], batch.documents[j], chosen);
  copy_membership(chunk.membership, membership, chosen, static_cast<std::uint32_t>(chunk.rows.size()));
  for (const std::uint32_t row : chosen) {
    chunk.rows.push_back(table_rows[row]);
    chunk.weights.push_back(weights[row]);
  }
  chunk.batch.block.rows = chunk.rows.size();
  size_ += chosen.size();
}

void StoredRows::append(const Chunk& chunk, Rows chosen) {
  append(chunk.batch, chunk.membership, chunk.weights, chosen, chunk.rows);
}

void StoredRows::add_to(Statistics& statistics) const {
  for (const Chunk& chunk : chunks_) statistics.add(chunk.batch, chunk.membership);
}

std::vector<StoredRows> store_rows(Schema& schema, Table& table, BatchReader::Labels labels, Rows group_of,
                                   std::size_t groups) {
  std::vector<StoredRows> stored(groups);
  std::vector<std::vector<std::uint32_t>> chosen(groups + 1);
  std::vector<std::uint32_t> table_rows;
  for (BatchReader reader(schema, table, Purpose::learn, labels); reader.next();) {
    const Batch& batch = reader.batch();
    table_rows.resize(batch.rows());
    for (std::uint32_t row = 0; row < batch.rows(); ++row) {
      table_rows[row] = static_cast<std::uint32_t>(batch.block.first_row + row);
      chosen[group_of.empty() ? 0 : std::min<std::size_t>(group_of[table_rows[row]], groups)].push_back(row);
    }
    for (std::size_t group = 0; group < groups; ++group)
      stored[group].append(batch, reader.membership(), reader.row_weights(), chosen[group], table_rows);
    for (auto& rows : chosen) rows.clear();
  }
  return stored;
}

Statistics plain_statistics(const Schema& schema) {
  Statistics statistics(schema);
  statistics.has_exact_sums = false;
  statistics.grow(schema);
  return statistics;
}

}  // namespace bayeskit
