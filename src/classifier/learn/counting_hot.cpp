#include "classifier/learn/statistics.hpp"

namespace bayeskit {

void count_classes(Statistics& statistics, const Membership& membership) {
  for (std::size_t c = 0; c < membership.by_class.size(); ++c) {
    double total = 0;
    for (const WeightedRow& member : membership.by_class[c]) {
      total += member.weight;
      if (member.weight != 1) statistics.note_weight(member.weight);
    }
    if (total > 0) statistics.class_weights[c] += total;
  }
}

void count_categories(std::span<CountTable> tables, const std::uint32_t* codes, const Membership& membership) {
  struct Target {
    double* cells;
    std::size_t stride;
  };
  const std::size_t width = tables.size();
  if (width == 0) return;
  std::vector<Target> targets(width);
  for (std::size_t c = 0; c < membership.by_class.size(); ++c) {
    if (membership.by_class[c].empty()) continue;
    for (std::size_t j = 0; j < width; ++j) targets[j] = {tables[j].row(0) + c, tables[j].stride()};
    // Row by row, so that neighbouring additions go to different cells and need not wait for each other.
    for (const auto [row, weight] : membership.by_class[c]) {
      const std::uint32_t* code = codes + row * width;
      for (const Target& target : targets) target.cells[*code++ * target.stride] += weight;
    }
  }
}

void count_words(WordCounts& words, const Documents& documents, const Membership& membership, double sign) {
  const std::size_t stride = words.counts.stride();
  double* const by_word = words.by_word.data();
  const std::uint32_t* const ids = documents.words;
  const double* const counts = documents.counts;
  for (std::size_t c = 0; c < membership.by_class.size(); ++c) {
    double* const cells = words.counts.row(0) + c;
    for (const auto [row, size] : membership.by_class[c]) {
      if (documents.is_missing[row] != 0) continue;
      const double weight = sign * size;
      double length = 0;
      for (std::size_t entry = documents.starts[row], end = documents.starts[row + 1]; entry < end; ++entry) {
        const double count = counts == nullptr ? weight : weight * counts[entry];
        const std::uint32_t word = ids[entry];
        if (std::isnan(count)) [[unlikely]] {
          words.missing.grow(words.counts.levels(), stride);
          words.missing.row(word)[c] += weight;
          continue;
        }
        cells[word * stride] += count;
        by_word[word] += count;
        length += count;
      }
      words.by_class[c] += length;
      words.documents[c] += weight;
    }
  }
}

}  // namespace bayeskit
