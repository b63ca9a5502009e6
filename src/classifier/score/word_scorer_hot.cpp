// The part of WordScorer that scores. word_working.cpp has the part that explains.
#include <algorithm>

#include "classifier/score/kernels.hpp"
#include "classifier/score/word_scorer.hpp"
#include "numeric/simd.hpp"

namespace bayeskit {
namespace {

constexpr std::size_t small_counts = 64;

// A logarithm that depends only on its class and count, worked out once if the count is small and whole.
template <class Compute>
double remembered(std::vector<double>& known, std::size_t position, double count, Compute compute) {
  const std::uint64_t whole = simd::as_index(count);
  if (whole >= small_counts) return compute();
  double& log = known[position * small_counts + whole];
  if (std::isnan(log)) log = compute();
  return log;
}

// Writes each class's known logarithm for |all − its count|, in whole pairs. Says whether every one was known.
bool look_up(const double* known, double all, const double* counts, std::span<const std::uint32_t> ids, double* logs) {
  simd::Bits are_known = ~simd::Bits{};
  for (std::size_t c = 0; c < ids.size(); c += 2) {
    const std::size_t next = std::min(c + 1, ids.size() - 1);
    const simd::Pair counted = __builtin_elementwise_abs(all - simd::Pair{counts[ids[c]], counts[ids[next]]});
    // Adding 2⁵² puts a whole number in the low bits.
    const simd::Bits wholes = std::bit_cast<simd::Bits>(counted + 0x1p52) & (small_counts - 1);
    const auto places = std::bit_cast<simd::Words>(wholes);
    const simd::Pair found{known[c * small_counts + places[0]], known[next * small_counts + places[2]]};
    const simd::Pair small = std::bit_cast<simd::Pair>(wholes | std::bit_cast<std::int64_t>(0x1p52)) - 0x1p52;
    are_known &= (small == counted) & simd::is_number(found);
    simd::store(logs + c, found);
  }
  return (are_known[0] & are_known[1]) != 0;
}

}  // namespace

WordScorer::WordScorer(const Basis& basis, std::size_t index)
    : Scorer(basis, basis.schema.offset(Group::words) + index, 1),
      index_(index),
      vocabulary_(*column(0).vocabulary),
      counts_(basis.statistics.words[index]),
      is_presence_(vocabulary_.model == WordModel::bernoulli),
      words_(static_cast<std::uint32_t>(counts_.by_word.size())),
      logs_(new double[(words_ + 1) * basis.stride]),
      is_prepared_(words_ + 1),
      unprepared_(words_ + 1),
      small_logs_(classes() * small_counts, NAN) {
  seen_ = vocabulary_.matrix_width > 0
              ? words_
              : static_cast<double>(std::ranges::count_if(counts_.by_word, [](double n) { return n > 0; }));
  for (const std::uint32_t id : basis.classes) all_words_ += counts_.by_class[id];
  levels_ = levels(seen_);
  pseudo_count_ = basis.settings.pseudo_count(levels_);
  if (is_presence_) prepare_absences();
}

double WordScorer::levels(double seen) const {
  if (is_presence_) return 2;
  return vocabulary_.stated_size > 0 ? static_cast<double>(vocabulary_.stated_size) : std::max(seen, 1.0);
}

[[gnu::noinline]] double WordScorer::log_share(std::size_t word, std::size_t position) const {
  const auto [count, total] = share(word, basis().classes[position]);
  const double weight = basis().weight(offset) * (vocabulary_.model == WordModel::complement ? -1 : 1);
  const double log = std::log(smoothed(count, total, pseudo_count_, levels_));
  const double lacking = is_presence_ && is_seen(word) ? log_lacking(word, position) : 0;
  return weight * (std::isinf(lacking) ? log : log - lacking);
}

double WordScorer::log_lacking(std::size_t word, std::size_t position) const {
  const auto [count, total] = share(word, basis().classes[position]);
  return std::log(smoothed(remaining(total, count), total, pseudo_count_, levels_));
}

void WordScorer::prepare_absences() {
  empty_logs_.resize(classes());
  required_words_.resize(classes());
  std::vector<double> by_count(small_counts * classes(), NAN);
  for (std::size_t word = 0; word < words_; ++word) {
    if (!is_seen(word)) continue;
    for (std::size_t c = 0; c < classes(); ++c) {
      const double count = counts_.counts.row(word)[basis().classes[c]];
      const auto compute = [&] { return log_lacking(word, c); };
      const double lacking = counts_.missing.levels() == 0 ? remembered(by_count, c, count, compute) : compute();
      if (std::isinf(lacking)) {
        ++required_words_[c];
      } else {
        empty_logs_[c] += lacking;
      }
    }
  }
}

void WordScorer::prepare_word(std::size_t word) const {
  double* logs = &logs_[word * basis().stride];
  const std::size_t count = has_factor(word) ? classes() : 0;
  if (is_seen(word) && counts_.missing.levels() == 0) {
    // The count of `share` is all that differs from word to word.
    const double* counts = counts_.counts.row(word);
    const std::uint32_t* ids = basis().classes.data();
    const double all = vocabulary_.model == WordModel::complement ? counts_.by_word[word] : 0;
    const bool are_known = look_up(small_logs_.data(), all, counts, {ids, count}, logs);
    for (std::size_t c = 0; !are_known && c < count; ++c)
      logs[c] = remembered(small_logs_, c, std::abs(all - counts[ids[c]]), [&] { return log_share(word, c); });
  } else {
    for (std::size_t c = 0; c < count; ++c) logs[c] = log_share(word, c);
  }
  if (count == 0) std::fill_n(logs, classes(), 0);
  if (basis().stride > classes()) logs[classes()] = 0;
  is_prepared_[word] = 1;
  --unprepared_;
}

void WordScorer::add_absences(const Documents& documents, std::size_t rows, double* scores) const {
  const double weight = basis().weight(offset);
  const bool has_required = std::ranges::any_of(required_words_, [](std::uint32_t count) { return count > 0; });
  std::vector<std::uint32_t> lacked;
  for (std::size_t row = 0; row < rows; ++row, scores += basis().stride) {
    if (documents.is_missing[row] != 0) continue;
    if (has_required) lacked = required_words_;
    for (std::size_t entry = documents.starts[row];
         (has_required || documents.counts != nullptr) && entry < documents.starts[row + 1]; ++entry) {
      const bool is_missing = std::isnan(documents.count(entry));
      if (!(has_required || is_missing) || !is_seen(documents.words[entry])) continue;
      for (std::size_t c = 0; c < classes(); ++c) {
        const double lacking = log_lacking(documents.words[entry], c);
        if (std::isinf(lacking)) {
          --lacked[c];
        } else if (is_missing) {
          scores[c] -= weight * lacking;
        }
      }
    }
    for (std::size_t c = 0; c < classes(); ++c)
      scores[c] += has_required && lacked[c] > 0 ? -HUGE_VAL : weight * empty_logs_[c];
  }
}

void WordScorer::score(const Batch& batch, std::size_t /*first*/, std::size_t /*end*/, double* scores) const {
  const Documents& texts = documents(batch);
  const std::size_t entries = texts.starts[batch.rows()];
  // Once queries have touched a good part of the vocabulary, finishing it in order is cheaper than checking each word.
  if (unprepared_ > 0 && entries > words_ / 4) {
    for (std::size_t word = 0; word <= words_; ++word) {
      if (is_prepared_[word] == 0) prepare_word(word);
    }
  }
  for (std::size_t entry = 0; unprepared_ > 0 && entry < entries; ++entry) {
    const std::uint32_t word = std::min(texts.words[entry], words_);
    if (is_prepared_[word] == 0) prepare_word(word);
  }
  add_word_logs({batch.rows(), basis().stride, scores}, texts, vocabulary_.matrix_width > 0 ? texts.counts : nullptr,
                logs_.get(), words_);
  if (is_presence_) add_absences(texts, batch.rows(), scores);
}

// Ranking words needs them on one scale, so the Bernoulli model's are presence against absence.
LogTable WordScorer::log_table(std::size_t /*column*/) const {
  LogTable result;
  for (std::size_t word = 0; word < words_; ++word) {
    if (!is_seen(word)) continue;
    if (is_prepared_[word] == 0) prepare_word(word);
    result.levels.push_back(vocabulary_.word(word));
    const double* logs = &logs_[word * basis().stride];
    result.logs.insert(result.logs.end(), logs, logs + classes());
  }
  return result;
}

}  // namespace bayeskit
