// The part of Encoder that makes documents, from text or from a matrix of counts.
#include <algorithm>

#include "classifier/schema/encoder.hpp"
#include "numeric/simd.hpp"
#include "support/limits.hpp"
#include "support/unicode.hpp"

namespace bayeskit {
namespace {

constexpr Message not_a_count{"invalid-count", "a count must be a number from 0 to 1e100, but this is {value}.",
                              "计数应为 0 到 1e100 之间的数，实际为 {value}。"};
constexpr Message bad_index{"invalid-matrix", "X.indices holds {index}, but X has {cols} columns.",
                            "X.indices 中有 {index}，但 X 只有 {cols} 列。"};

// Storing every cell and moving on only past the non-zero ones spares a branch that no processor could predict.
void compact(const Block& block, bool keeps_counts, Documents& documents) {
  const std::size_t cells = block.rows * block.width;
  if (documents.word_storage.size() < cells) documents.word_storage.resize(cells);
  documents.count_storage.resize(keeps_counts ? cells : 0);
  std::uint32_t* const words = documents.word_storage.data();
  double* const counts = documents.count_storage.data();
  const double* cell = block.slots;
  const auto width = static_cast<std::uint32_t>(block.width);
  std::uint32_t kept = 0;
  for (std::size_t row = 0; row < block.rows; ++row) {
    for (std::uint32_t word = 0; word < width; ++word, ++cell) {
      words[kept] = word;
      if (keeps_counts) counts[kept] = *cell;
      kept += *cell > 0 ? 1 : 0;
    }
    documents.start_storage.push_back(kept);
  }
  documents.view_storage();
}

void begin(Documents& documents, std::size_t rows) {
  documents.start_storage.assign(1, 0);
  documents.count_storage.clear();
  documents.is_missing.assign(rows, 0);
}

}  // namespace

inline bool Encoder::is_first(std::uint32_t word) {
  if (word >= last_document_.size()) last_document_.resize(2 * std::size_t{word} + 1);
  return std::exchange(last_document_[word], document_) != document_;
}

void Encoder::encode_text(TextColumn& column, Purpose purpose) {
  const std::size_t input = schema_.position(column);
  Documents& documents = batch_.documents[column.index];
  const bool is_binary = column.model == EventModel::binary;
  const bool clip = column.model == EventModel::bernoulli || (is_binary && column.clip_query);
  // Repeats that count only in a query are learnt with a count of zero, so validation can score the same documents.
  const bool mutes_repeats = is_binary && !clip && purpose == Purpose::learn;
  std::vector<std::uint32_t>& ids = documents.word_storage;
  std::size_t kept = 0;
  const auto add = [&](const char* text, std::span<const Slice> words) {
    if (ids.size() < kept + words.size()) ids.resize(kept + words.size());
    const std::uint32_t* found = ids.data() + kept;
    if (column.words.find_all(text, words, ids.data() + kept) && !clip && !mutes_repeats) {
      kept += words.size();
      return;
    }
    for (const auto [start, size] : words) {
      std::uint32_t id = *found++;
      if (id == Dictionary::absent) [[unlikely]] {
        if (purpose == Purpose::query) continue;
        const std::string_view word(text + start, size);
        id = purpose == Purpose::learn ? column.words.intern(word)
                                       : static_cast<std::uint32_t>(column.size()) + documents.strangers.intern(word);
      }
      if (mutes_repeats) documents.count_storage.push_back(is_first(id) ? 1 : 0);
      if (!clip || is_first(id)) ids[kept++] = id;
    }
  };

  begin(documents, batch_.rows());
  documents.strangers.truncate(0);
  for (std::size_t row = 0; row < batch_.rows(); ++row) {
    const Cell cell = batch_.block.cell(row, input);
    ++document_;
    if (cell.kind == CellKind::invalid) reject(row, input, not_a_cell);
    if (cell.kind == CellKind::tokens) {
      column.tokeniser.take_tokens(cell.text, token_end, words_);
      add(words_.padded_text(), words_.list);
    } else if (cell.is_empty() || (cell.kind == CellKind::text && reading_.is_missing(unicode::trim(cell.text)))) {
      documents.is_missing[row] = 1;
    } else {
      const std::string spelled = cell.kind == CellKind::text ? std::string() : to_value(cell).spelled();
      column.tokeniser.tokenise(cell.kind == CellKind::text ? cell.text : spelled, words_);
      add(words_.padded_text(), words_.list);
    }
    documents.start_storage.push_back(static_cast<std::uint32_t>(kept));
  }
  documents.view_storage();
}

void Encoder::check_indices() const {
  const Block& block = batch_.block;
  const std::size_t entries = block.row_starts[block.rows];
  std::uint32_t greatest = 0;
  for (std::size_t entry = 0; entry < entries; ++entry) greatest = std::max(greatest, block.indices[entry]);
  if (greatest >= block.width) fail(bad_index, {{"index", static_cast<std::int32_t>(greatest)}, {"cols", block.width}});
}

void Encoder::encode_counts() {
  const Block& block = batch_.block;
  Documents& documents = batch_.documents.front();
  const bool is_presence = schema_.counts->model == EventModel::bernoulli;
  const std::size_t entries = block.is_sparse() ? block.row_starts[block.rows] : block.rows * block.width;
  const bool are_counts = block.kinds == nullptr && simd::all_within(block.slots, entries, 0, limits::magnitude);
  documents.start_storage.assign(1, 0);
  documents.is_missing.assign(block.rows, 0);
  if (are_counts && !block.is_sparse()) return compact(block, !is_presence, documents);
  if (are_counts && !is_presence) {
    documents.starts = block.row_starts;
    documents.words = block.indices;
    documents.counts = block.slots;
    return;
  }
  begin(documents, block.rows);
  documents.word_storage.clear();
  for (std::size_t row = 0; row < block.rows; ++row) {
    ++document_;
    const std::size_t first = block.is_sparse() ? block.row_starts[row] : row * block.width;
    const std::size_t end = block.is_sparse() ? block.row_starts[row + 1] : first + block.width;
    for (std::size_t entry = first; entry < end; ++entry) {
      const double count = block.slots[entry];
      const bool is_number = block.kinds == nullptr || block.kinds[entry] <= CellKind::boolean;
      if (count == 0 && is_number) continue;
      const auto word = static_cast<std::uint32_t>(block.is_sparse() ? block.indices[entry] : entry - first);
      if (!is_number || count < 0 || count > limits::magnitude) {
        const Cell cell = is_number ? Cell{CellKind::number, count, {}} : block.cell(row, word);
        fail_at(batch_.table, block.first_row + row, std::to_string(word), cell, not_a_count);
      }
      if (is_presence ? block.is_sparse() && !is_first(word) : std::isnan(count)) continue;
      documents.word_storage.push_back(word);
      documents.count_storage.push_back(is_presence && count > 0 ? 1 : count);
    }
    documents.start_storage.push_back(static_cast<std::uint32_t>(documents.word_storage.size()));
  }
  documents.view_storage();
}

}  // namespace bayeskit
