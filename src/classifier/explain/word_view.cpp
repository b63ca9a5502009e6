#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>
#include <tuple>
#include <vector>

#include "classifier/explain/column_view.hpp"
#include "support/sort.hpp"

namespace bayeskit {
namespace {

// An exercise lists each word that the document lacks. A real vocabulary gets one factor for them all.
constexpr double most_listed_absences = 100;

class WordView final : public ColumnView {
 public:
  WordView(const Predictor& predictor, const WordColumn& words)
      : ColumnView(predictor, words), words_(words), scorer_(predictor.words(words)) {}

  std::vector<FactorsByClass> explain(const Batch& batch, Notes& notes) const override;
  [[nodiscard]] FittedColumn table(std::size_t most_rows) const override;

  void for_each_level(const LevelVisitor& visit) const override {
    for (const std::uint32_t word : seen()) visit(words_.word(word), lead_of({scorer_.logs(word), classes()}));
  }

  [[nodiscard]] Size size() const override {
    const double seen = scorer_.seen_words();
    return is_presence() ? Size{seen, seen * std::numbers::ln2} : Size{std::max(seen - 1, 0.0), 0};
  }

 private:
  [[nodiscard]] bool is_presence() const { return words_.model == EventModel::bernoulli; }
  [[nodiscard]] std::vector<std::uint32_t> seen() const {
    std::vector<std::uint32_t> ids = all_ids(words_.size());
    std::erase_if(ids, [&](std::uint32_t word) { return !scorer_.is_seen(word); });
    return ids;
  }
  [[nodiscard]] FactorsByClass factors(std::size_t word, const Label& level, bool is_absent) const;
  [[nodiscard]] FactorsByClass all_absent(const Documents& documents) const;

  const WordColumn& words_;
  const WordScorer& scorer_;
};

FactorsByClass WordView::factors(std::size_t word, const Label& level, bool is_absent) const {
  FactorsByClass row;
  for (const std::uint32_t id : basis.classes) {
    const auto [count, total] = scorer_.share(word, id);
    row.push_back(counted(level, counts_of(is_absent ? remaining(total, count) : count, total, scorer_.levels())));
    row.back().is_absent = is_absent;
  }
  return row;
}

FactorsByClass WordView::all_absent(const Documents& documents) const {
  std::vector<double> logs(basis.stride);
  scorer_.add_absences(documents, 1, 1, logs.data());
  FactorsByClass row;
  for (std::size_t c = 0; c < classes(); ++c) {
    double log = logs[c];
    for (std::size_t entry = 0; entry < documents.starts[1]; ++entry) {
      if (!scorer_.is_seen(documents.words[entry]) || std::isnan(documents.count(entry))) continue;
      const double lacking = scorer_.log_lacking(documents.words[entry], c);
      if (!std::isinf(lacking)) log -= lacking;
    }
    Factor& cell = row.emplace_back(factor({}, std::isinf(log) ? Quantity() : Quantity::approximate(std::exp(log))));
    cell.log = log;
    cell.is_absent = true;
  }
  return row;
}

std::vector<FactorsByClass> WordView::explain(const Batch& batch, Notes& /*notes*/) const {
  const Documents& texts = batch.documents[column.index];
  if (texts.is_missing[0] != 0 || scorer_.phrase_count(batch, 0) > 0) return {};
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

  std::vector<FactorsByClass> rows;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (!scorer_.has_factor(words[i]) || !(counts[i] > 0)) continue;
    const double power = words_.model == EventModel::complement ? -counts[i] : counts[i];
    for (Factor& cell : rows.emplace_back(factors(words[i], texts.word(words[i], words_), false))) {
      cell.base = cell.value;
      cell.power = Quantity::decimal(power);
      cell.value = pow(cell.value, cell.power);
      cell.log *= power;
    }
  }
  if (!is_presence()) return rows;
  if (scorer_.seen_words() > most_listed_absences) {
    rows.push_back(all_absent(texts));
    return rows;
  }
  for (const std::uint32_t word : seen()) {
    if (order.find(key(word)) == Dictionary::absent) rows.push_back(factors(word, words_.word(word), true));
  }
  return rows;
}

FittedColumn WordView::table(std::size_t most_rows) const {
  std::vector<std::uint32_t> words = seen();
  FittedColumn result{column.name, column.family, words.size(), {}};
  const auto by_spelling = [&](std::uint32_t left, std::uint32_t right) {
    const Label one = words_.word(left);
    const Label other = words_.word(right);
    return std::tie(one.number, one.string) < std::tie(other.number, other.string);
  };
  if (words.size() > most_rows) {
    const std::vector<double>& uses = scorer_.counts().by_word;
    sort_ids(words, [&](auto left, auto right) {
      return uses[left] != uses[right] ? uses[left] > uses[right] : by_spelling(left, right);
    });
    words.resize(most_rows);
  }
  sort_ids(words, by_spelling);
  for (const std::uint32_t word : words) result.rows.push_back(factors(word, words_.word(word), false));
  return result;
}

}  // namespace

View view_of(const Predictor& predictor, const WordColumn& column) {
  return std::make_unique<WordView>(predictor, column);
}

}  // namespace bayeskit
