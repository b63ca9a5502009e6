// The part of WordScorer that explains. word_scorer_kernel.cpp has the part that scores.
#include <algorithm>
#include <numbers>

#include "classifier/score/word_scorer.hpp"
#include "support/sort.hpp"

namespace bayeskit {
namespace {

// An exercise lists each word that the document lacks. A real vocabulary gets one factor for them all.
constexpr double most_listed_absences = 100;

}  // namespace

void WordScorer::survey(const Batch& batch, Survey& survey) const {
  const Documents& texts = documents(batch);
  for (std::size_t row = 0; row < batch.rows(); ++row) {
    for (std::size_t entry = texts.starts[row]; entry < texts.starts[row + 1]; ++entry) {
      const std::uint32_t word = texts.words[entry];
      if (vocabulary_.matrix_width > 0 && !(texts.count(entry) > 0)) continue;
      if (is_seen(word)) {
        survey.is_known[row] = 1;
      } else {
        survey.unseen.push_back({row, &column(0), texts.word(word, vocabulary_)});
      }
    }
  }
}

std::vector<Factor> WordScorer::factors(std::size_t word, const Value& level, bool is_absent) const {
  std::vector<Factor> row;
  for (const std::uint32_t id : basis().classes) {
    const auto [count, total] = share(word, id);
    row.push_back(counted(0, level, is_absent ? remaining(total, count) : count, total, levels_));
    row.back().is_absent = is_absent;
  }
  return row;
}

std::vector<Factor> WordScorer::all_absent(const Documents& documents) const {
  std::vector<double> logs(basis().stride);
  add_absences(documents, 1, logs.data());
  std::vector<Factor> row;
  for (std::size_t c = 0; c < classes(); ++c) {
    double log = logs[c] / basis().weight(offset);
    for (std::size_t entry = 0; entry < documents.starts[1]; ++entry) {
      if (!is_seen(documents.words[entry]) || std::isnan(documents.count(entry))) continue;
      const double lacking = log_lacking(documents.words[entry], c);
      if (!std::isinf(lacking)) log -= lacking;
    }
    Factor& cell =
        row.emplace_back(factor(0, nullptr, std::isinf(log) ? Quantity() : Quantity::approximate(std::exp(log))));
    cell.log = log;
    cell.is_absent = true;
  }
  return row;
}

std::vector<std::vector<Factor>> WordScorer::explain(const Batch& batch, std::size_t /*column*/,
                                                     Notes& /*notes*/) const {
  const Documents& texts = documents(batch);
  if (texts.is_missing[0] != 0) return {};
  // Each word once, in the order that the query first has it.
  Dictionary order;
  std::vector<std::uint32_t> words;
  std::vector<double> counts;
  const auto key = [](const std::uint32_t& word) {
    return std::string_view(reinterpret_cast<const char*>(&word), sizeof word);
  };
  for (std::size_t entry = 0; entry < texts.starts[1]; ++entry) {
    const std::uint32_t position = order.intern(key(texts.words[entry]));
    if (position == words.size()) words.push_back(texts.words[entry]);
    counts.resize(words.size());
    counts[position] += texts.count(entry);
  }

  std::vector<std::vector<Factor>> rows;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (!has_factor(words[i]) || !(counts[i] > 0)) continue;
    const double power = vocabulary_.model == WordModel::complement ? -counts[i] : counts[i];
    for (Factor& cell : rows.emplace_back(factors(words[i], texts.word(words[i], vocabulary_), false))) {
      cell.base = cell.value;
      cell.power = Quantity::decimal(power);
      cell.value = pow(cell.value, cell.power);
      cell.log *= power;
    }
  }
  if (is_presence_ && seen_ > most_listed_absences) rows.push_back(all_absent(texts));
  for (std::uint32_t word = 0; is_presence_ && seen_ <= most_listed_absences && word < words_; ++word) {
    if (is_seen(word) && order.find(key(word)) == Dictionary::absent)
      rows.push_back(factors(word, vocabulary_.word(word), true));
  }
  return rows;
}

FittedColumn WordScorer::table(std::size_t /*column*/, std::size_t most_rows) const {
  std::vector<std::uint32_t> words = all_ids(words_);
  std::erase_if(words, [&](std::uint32_t word) { return !is_seen(word); });
  FittedColumn result{column(0).name, column(0).family, words.size(), {}};
  const auto by_spelling = [&](std::uint32_t left, std::uint32_t right) {
    return vocabulary_.matrix_width > 0 ? left < right : vocabulary_.words[left] < vocabulary_.words[right];
  };
  if (words.size() > most_rows) {
    const std::vector<double>& uses = counts_.by_word;
    sort_ids(words, [&](auto left, auto right) {
      return uses[left] != uses[right] ? uses[left] > uses[right] : by_spelling(left, right);
    });
    words.resize(most_rows);
  }
  sort_ids(words, by_spelling);
  for (const std::uint32_t word : words) result.rows.push_back(factors(word, vocabulary_.word(word), false));
  return result;
}

Scorer::Size WordScorer::size(std::size_t /*column*/) const {
  return is_presence_ ? Size{seen_, seen_ * std::numbers::ln2} : Size{std::max(seen_ - 1, 0.0), 0};
}

}  // namespace bayeskit
