#include "classifier/learn/pruning.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "support/sort.hpp"

namespace bayeskit {
namespace {

constexpr Message no_text{"no-text-column", "The model has no text column, so it has no words to prune.",
                          "模型没有文本列，没有可以剪除的词。"};

// Each word's part of the mutual information between words and classes: how far its counts are from the classes'
// shares of all the words.
std::vector<double> information(const WordCounts& words) {
  const double all = std::accumulate(words.by_class.begin(), words.by_class.end(), 0.0);
  std::vector<double> by_word(words.by_word.size());
  for (std::size_t word = 0; word < by_word.size(); ++word) {
    for (std::size_t id = 0; id < words.by_class.size(); ++id) {
      const double count = words.counts.at(word, id);
      if (count > 0) by_word[word] += count * std::log(count / words.by_word[word] * (all / words.by_class[id]));
    }
  }
  return by_word;
}

std::vector<std::uint32_t> kept_words(const TextColumn& column, const WordCounts& words, const PruneOptions& options) {
  std::vector<std::uint32_t> ids = all_ids(words.by_word.size());
  const double least = options.min_count.value_or(0);
  std::erase_if(ids, [&](std::uint32_t id) { return words.by_word[id] == 0 || words.by_word[id] < least; });
  if (!options.keep || ids.size() <= *options.keep) return ids;
  const std::vector<double> worth = information(words);
  // Spelling breaks ties, so that the order of the rows does not.
  sort_ids(ids, [&](auto left, auto right) {
    return worth[left] != worth[right] ? worth[left] > worth[right] : column.words[left] < column.words[right];
  });
  ids.resize(*options.keep);
  return ids;
}

}  // namespace

void prune_words(Schema& schema, Statistics& statistics, const PruneOptions& options) {
  if (!options.keep && !options.min_count) Place("options").demand({"keep or minCount", " keep 或 minCount"});
  if (schema.texts.empty()) fail(no_text);
  std::vector<Dictionary> vocabularies;
  std::vector<WordCounts> pruned;
  for (const TextColumn* column : schema.texts) {
    const WordCounts& words = statistics.words[column->index];
    const std::vector<std::uint32_t> ids = kept_words(*column, words, options);
    Dictionary& vocabulary = vocabularies.emplace_back();
    WordCounts& kept = pruned.emplace_back();
    kept.documents = words.documents;
    kept.counts.grow(ids.size(), words.counts.stride());
    for (const std::uint32_t id : ids)
      std::copy_n(words.counts.row(id), words.counts.stride(), kept.counts.row(vocabulary.intern(column->words[id])));
    kept.sum_margins();
  }
  // Nothing is changed until nothing can fail.
  for (TextColumn* column : schema.texts) column->words = std::move(vocabularies[column->index]);
  statistics.words.swap(pruned);
}

}  // namespace bayeskit
