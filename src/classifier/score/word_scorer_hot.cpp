#include <algorithm>

#include "classifier/score/score_loops.hpp"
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

WordScorer::WordScorer(const Basis& basis, const WordColumn& column)
    : Scorer(basis.schema.position(column), 1),
      basis_(basis),
      column_(column),
      counts_(basis.statistics.words[column.index]),
      is_presence_(column_.model == EventModel::bernoulli),
      words_(static_cast<std::uint32_t>(counts_.by_word.size())),
      logs_(new double[(words_ + 1) * basis.stride]),
      is_prepared_(words_ + 1),
      unprepared_(words_ + 1),
      small_logs_(classes() * small_counts, NAN) {
  seen_ = column_.is_closed
              ? words_
              : static_cast<double>(std::ranges::count_if(counts_.by_word, [](double n) { return n > 0; }));
  for (const std::uint32_t id : basis.classes) all_words_ += counts_.by_class[id];
  levels_ = is_presence_ ? 2 : column.stated_size > 0 ? static_cast<double>(column.stated_size) : std::max(seen_, 1.0);
  pseudo_count_ = basis.settings.pseudo_count(levels_);
  if (is_presence_) prepare_absences();
}

[[gnu::noinline]] double WordScorer::log_share(std::size_t word, std::size_t position) const {
  const auto [count, total] = share(word, basis_.classes[position]);
  const double weight = basis_.weight(offset) * (column_.model == EventModel::complement ? -1 : 1);
  const double log = std::log(smoothed(count, total, pseudo_count_, levels_));
  const double lacking = is_presence_ && is_seen(word) ? log_lacking(word, position) : 0;
  return weight * (std::isinf(lacking) ? log : log - lacking);
}

double WordScorer::log_lacking(std::size_t word, std::size_t position) const {
  const auto [count, total] = share(word, basis_.classes[position]);
  return std::log(smoothed(remaining(total, count), total, pseudo_count_, levels_));
}

void WordScorer::prepare_absences() {
  empty_logs_.resize(classes());
  required_words_.resize(classes());
  std::vector<double> by_count(small_counts * classes(), NAN);
  for (std::size_t word = 0; word < words_; ++word) {
    if (!is_seen(word)) continue;
    for (std::size_t c = 0; c < classes(); ++c) {
      const double count = counts_.counts.row(word)[basis_.classes[c]];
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
  double* logs = &logs_[word * basis_.stride];
  const std::size_t count = has_factor(word) ? classes() : 0;
  if (is_seen(word) && counts_.missing.levels() == 0) {
    // The count of `share` is all that differs from word to word.
    const double* counts = counts_.counts.row(word);
    const std::uint32_t* ids = basis_.classes.data();
    const double all = column_.model == EventModel::complement ? counts_.by_word[word] : 0;
    const bool are_known = look_up(small_logs_.data(), all, counts, {ids, count}, logs);
    for (std::size_t c = 0; !are_known && c < count; ++c)
      logs[c] = remembered(small_logs_, c, std::abs(all - counts[ids[c]]), [&] { return log_share(word, c); });
  } else {
    for (std::size_t c = 0; c < count; ++c) logs[c] = log_share(word, c);
  }
  if (count == 0) std::fill_n(logs, classes(), 0);
  if (basis_.stride > classes()) logs[classes()] = 0;
  is_prepared_[word] = 1;
  --unprepared_;
}

void WordScorer::add_absences(const Documents& documents, std::size_t rows, double weight, double* scores) const {
  const bool has_required = std::ranges::any_of(required_words_, [](std::uint32_t count) { return count > 0; });
  std::vector<std::uint32_t> lacked;
  for (std::size_t row = 0; row < rows; ++row, scores += basis_.stride) {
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

double WordScorer::phrase_count(const Batch& batch, std::size_t row) const {
  const JointColumn* phrases = column_.phrases;
  if (phrases == nullptr || basis_.weight(basis_.schema.position(*phrases)) == 0) return 0;
  const std::uint32_t code = batch.joint_codes[row * basis_.schema.joints.size() + phrases->index];
  double count = 0;
  for (const std::uint32_t id : basis_.classes) count += basis_.statistics.joints[phrases->index].at(code, id);
  return count;
}

void WordScorer::score(const Batch& batch, std::size_t /*first*/, std::size_t /*end*/, double* scores) const {
  if (basis_.weight(offset) == 0) return;
  const Documents& texts = batch.documents[column_.index];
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
  const std::size_t stride = basis_.stride;
  const std::vector<double> without_words(scores, scores + (column_.phrases != nullptr ? batch.rows() * stride : 0));
  // A matrix says how often each word occurs. Text repeats the word, and has counts only to mute repeats in learning.
  add_word_logs({batch.rows(), stride, scores}, texts, column_.is_closed ? texts.counts : nullptr, logs_.get(), words_);
  if (is_presence_) add_absences(texts, batch.rows(), basis_.weight(offset), scores);
  for (std::size_t row = 0; row * stride < without_words.size(); ++row) {
    if (phrase_count(batch, row) > 0) std::copy_n(&without_words[row * stride], stride, scores + row * stride);
  }
}

void WordScorer::survey(const Batch& batch, Survey& survey) const {
  const Documents& texts = batch.documents[column_.index];
  for (std::size_t row = 0; row < batch.rows(); ++row) {
    if (texts.is_missing[row] == 0 && phrase_count(batch, row) > 0) {
      survey.is_known[row] = 1;
      continue;
    }
    for (std::size_t entry = texts.starts[row]; entry < texts.starts[row + 1]; ++entry) {
      const std::uint32_t word = texts.words[entry];
      if (column_.is_closed && !(texts.count(entry) > 0)) continue;
      if (is_seen(word)) {
        survey.is_known[row] = 1;
      } else {
        survey.unseen.push_back({row, &column_, texts.word(word, column_)});
      }
    }
  }
}

}  // namespace bayeskit
