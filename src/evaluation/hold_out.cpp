#include "evaluation/hold_out.hpp"

#include <bit>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace bayeskit::evaluation {
namespace {

void count_fold(std::span<WordCounts> words, const StoredRows& fold, double sign) {
  for (const Chunk& chunk : fold.chunks()) {
    for (std::size_t j = 0; j < words.size(); ++j)
      count_words(words[j], chunk.batch.documents[j], chunk.membership, sign);
  }
}

// Halving the folds at each step adds each of them log₂ k times, and keeps only log₂ k statistics alive.
class HoldOut {
 public:
  HoldOut(const Schema& schema, std::span<const StoredRows> folds, const HeldOutVisitor& visit)
      : folds_(folds), visit_(visit), spares_(static_cast<std::size_t>(std::bit_width(folds.size()))) {
    // A fold's statistics are counted once and then merged. Its words are the exception: going over its documents again
    // is quicker than merging a table of the whole vocabulary, and so it is for everything in a fold of a few rows.
    for (const StoredRows& fold : folds) {
      std::optional<Statistics>& own = statistics_.emplace_back();
      if (fold.size() < 16 * schema.class_count()) continue;
      own.emplace(schema);
      own->words.clear();
      own->few_values.clear();
      own->has_exact_sums = false;
      own->grow(schema);
      fold.add_to(*own);
    }
  }

  // One table of all the words then serves every fold, so that no table of the whole vocabulary is ever copied.
  void share_words(Statistics& base) {
    shared_words_.swap(base.words);
    for (const StoredRows& fold : folds_.subspan(1)) count_fold(shared_words_, fold, 1);
  }

  void descend(Statistics& others, std::size_t first, std::size_t end, std::size_t depth) {
    if (end - first == 1) return visit(others, first);
    const std::size_t middle = (first + end) / 2;
    // Assigning to a spare reuses its memory.
    Statistics& copy = *(spares_[depth] = others);
    for (std::size_t fold = middle; fold < end; ++fold) add(copy, fold);
    descend(copy, first, middle, depth + 1);
    for (std::size_t fold = first; fold < middle; ++fold) add(others, fold);
    descend(others, middle, end, depth);
  }

 private:
  void visit(Statistics& others, std::size_t fold) {
    if (shared_words_.empty()) return visit_(others, folds_[fold]);
    if (fold > 0) count_fold(shared_words_, folds_[fold], -1);
    others.words.swap(shared_words_);
    visit_(others, folds_[fold]);
    others.words.swap(shared_words_);
    if (fold + 1 < folds_.size()) count_fold(shared_words_, folds_[fold], 1);
  }

  void add(Statistics& sum, std::size_t fold) const {
    if (!statistics_[fold]) return folds_[fold].add_to(sum);
    sum.add(*statistics_[fold]);
    count_fold(sum.words, folds_[fold], 1);
  }

  std::span<const StoredRows> folds_;
  const HeldOutVisitor& visit_;
  std::vector<std::optional<Statistics>> statistics_;
  std::vector<std::optional<Statistics>> spares_;  // by depth
  std::vector<WordCounts> shared_words_;
};

}  // namespace

void hold_out(const Schema& schema, Statistics base, std::span<const StoredRows> folds, const HeldOutVisitor& visit) {
  if (folds.empty()) return;
  HoldOut halving(schema, folds, visit);
  // Counts already in `base` may not be whole.
  if (!base.words.empty() && base.rows == 0 && have_whole_word_counts(folds)) halving.share_words(base);
  halving.descend(base, 0, folds.size(), 0);
}

}  // namespace bayeskit::evaluation
