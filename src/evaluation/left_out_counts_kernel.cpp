#include "classifier/scoring/categorical_scorer.hpp"
#include "classifier/scoring/word_scorer.hpp"
#include "evaluation/left_out.hpp"

namespace bayeskit {
namespace {

using Row = LeftOutScorer::Row;

class CategoriesPart final : public LeftOutScorer::Part {
 public:
  CategoriesPart(const Basis& basis, const CategoricalScorer& scorer) : basis_(basis), scorer_(scorer) {
    for (std::size_t j = 0; j < scorer.width; ++j) {
      const auto& margins = scorer.margins(j);
      columns_.push_back({&basis.statistics.categories[j], &margins, basis.settings.pseudo_count(margins.levels),
                          basis.weight(scorer.offset + j), scorer.column(j).is_closed});
    }
  }

  // A value that only this row has becomes unseen, so it is hidden from the full model's scores.
  void begin(const Batch& batch, std::span<const Row> rows, double* scores) override {
    shared_.block = batch.block;
    shared_.codes = batch.codes;
    for (const Row& row : rows) {
      std::uint32_t* code = &shared_.codes[row.row * columns_.size()];
      for (const Counted& column : columns_) {
        if (!column.is_closed && column.margins->by_level[*code] <= row.weight * (1 + 1e-12)) *code = Levels::missing;
        ++code;
      }
    }
    scorer_.score(shared_, 0, columns_.size(), scores);
  }

  bool score(const Batch& batch, const Row& row) override {
    LogSum ratios;
    for (std::size_t j = 0, at = row.row * columns_.size(); j < columns_.size(); ++j, ++at) {
      const auto& [counts, margins, pseudo_count, weight, is_closed] = columns_[j];
      if (shared_.codes[at] == Levels::missing) {
        if (batch.codes[at] != Levels::missing && basis_.settings.unseen == Unseen::smooth)
          add_unseen(columns_[j], row);
        continue;
      }
      const double count = counts->row(batch.codes[at])[row.id];
      const double total = margins->by_class[row.id];
      const double rest =
          smoothed(remaining(count, row.weight), remaining(total, row.weight), pseudo_count, margins->levels);
      ratios.add(rest / smoothed(count, total, pseudo_count, margins->levels), weight);
    }
    row.scores[row.position] += ratios.total();
    return true;
  }

 private:
  struct Counted {
    const CountTable* counts;
    const CategoricalScorer::Margins* margins;
    double pseudo_count;
    double weight;
    bool is_closed;
  };

  [[gnu::noinline]] void add_unseen(const Counted& column, const Row& row) const {
    const double levels = column.margins->levels - 1;
    for (std::size_t c = 0; levels > 0 && c < basis_.classes.size(); ++c) {
      const double total = remaining(column.margins->by_class[basis_.classes[c]], c == row.position ? row.weight : 0);
      row.scores[c] += column.weight * std::log(smoothed(0.0, total, basis_.settings.pseudo_count(levels), levels));
    }
  }

  const Basis& basis_;
  const CategoricalScorer& scorer_;
  std::vector<Counted> columns_;
  Batch shared_;
};

// Leaving a document out shrinks its own class's counts, and takes the words that only it has out of the vocabulary.
class WordsPart final : public LeftOutScorer::Part {
 public:
  WordsPart(const Basis& basis, const WordScorer& scorer)
      : basis_(basis),
        scorer_(scorer),
        vocabulary_(*scorer.column(0).vocabulary),
        place_of_(vocabulary_.size()),
        absences_(basis.classes.size()) {}

  bool score(const Batch& batch, const Row& row) override {
    const Documents& documents = scorer_.documents(batch);
    if (documents.is_missing[row.row] != 0) return true;
    gather(documents, row);
    const double seen = scorer_.seen_words() - vanishing_;
    if (seen == 0) return true;
    levels_ = scorer_.levels(seen);
    if (const double pseudo_count = basis_.settings.pseudo_count(levels_); pseudo_count != pseudo_count_) {
      pseudo_count_ = pseudo_count;
      small_logs_.fill(NAN);
    }
    const double weight = basis_.weight(scorer_.offset);
    const bool is_presence = vocabulary_.model == WordModel::bernoulli;
    if (is_presence && (pseudo_count_ == 0 || scorer_.counts().missing.levels() > 0)) return false;
    sums_.assign(basis_.classes.size(), 0);
    if (is_presence) {
      sum_presences(row);
    } else if (!sum_counts(row)) {
      return false;
    }
    for (std::size_t c = 0; c < sums_.size(); ++c) row.scores[c] += weight * sums_[c];
    return true;
  }

 private:
  struct Word {
    std::uint32_t id;
    double learnt;  // what the document added to its class's count
    double asked;   // its power in the product
    bool vanishes;
  };

  void gather(const Documents& documents, const Row& row) {
    words_.clear();
    for (std::size_t entry = documents.starts[row.row]; entry < documents.starts[row.row + 1]; ++entry) {
      const std::uint32_t id = documents.words[entry];
      std::uint32_t& place = place_of_[id];
      if (place >= words_.size() || words_[place].id != id) {
        place = static_cast<std::uint32_t>(words_.size());
        words_.push_back({id, 0, 0, false});
      }
      words_[place].learnt += row.weight * documents.count(entry);
      words_[place].asked += vocabulary_.matrix_width > 0 ? documents.count(entry) : 1;
    }
    vanishing_ = length_ = 0;
    for (Word& word : words_) {
      word.vanishes = vocabulary_.matrix_width == 0 && remaining(scorer_.counts().by_word[word.id], word.learnt) == 0;
      vanishing_ += word.vanishes ? 1 : 0;
      length_ += word.learnt;
      if (word.vanishes && basis_.settings.unseen != Unseen::smooth) word.asked = 0;
    }
  }

  // The logarithm of a smoothed share is this of its count, less the same of its total with K pseudo-counts.
  double log_count(double count) {
    const auto whole = static_cast<std::size_t>(std::min<double>(count, small_counts - 1));
    if (static_cast<double>(whole) != count) return std::log(count + pseudo_count_);
    if (std::isnan(small_logs_[whole])) small_logs_[whole] = std::log(count + pseudo_count_);
    return small_logs_[whole];
  }
  [[nodiscard]] double log_total(double total) const { return std::log(total + pseudo_count_ * levels_); }

  bool sum_counts(const Row& row) {
    const bool is_complement = vocabulary_.model == WordModel::complement;
    const std::uint32_t* ids = basis_.classes.data();
    double asked = 0;
    for (const Word& word : words_) {
      if (word.asked == 0) continue;
      asked += word.asked;
      const double* counts = scorer_.counts().counts.row(word.id);
      const double others = remaining(scorer_.counts().by_word[word.id], word.learnt);
      for (std::size_t c = 0; c < sums_.size(); ++c) {
        const double count = c == row.position ? remaining(counts[ids[c]], word.learnt) : counts[ids[c]];
        sums_[c] += word.asked * log_count(is_complement ? std::max(0.0, remaining(others, count)) : count);
      }
    }
    for (std::size_t c = 0; asked > 0 && c < sums_.size(); ++c) {
      const double total =
          remaining(scorer_.share(place_of_.size(), ids[c]).total, (c == row.position) != is_complement ? length_ : 0);
      if (total == 0 && pseudo_count_ == 0) return false;
      sums_[c] = (sums_[c] - asked * log_total(total)) * (is_complement ? -1 : 1);
    }
    return true;
  }

  // Σ log(documents without the word + α) over the vocabulary, as if the class had this many documents.
  double all_absent(std::size_t position, double documents) {
    for (const auto& [known_for, sum] : absences_[position]) {
      if (known_for == documents) return sum;
    }
    double sum = 0;
    for (std::size_t word = 0; word < place_of_.size(); ++word) {
      if (scorer_.is_seen(word))
        sum += log_count(std::max(0.0, documents - scorer_.counts().counts.row(word)[basis_.classes[position]]));
    }
    return absences_[position].emplace_back(documents, sum).second;
  }

  void sum_presences(const Row& row) {
    for (std::size_t c = 0; c < sums_.size(); ++c) {
      const std::uint32_t id = basis_.classes[c];
      const double taken = c == row.position ? row.weight : 0;
      const double documents = remaining(scorer_.counts().documents[id], taken);
      double factors = scorer_.seen_words();
      sums_[c] = all_absent(c, documents);
      for (const Word& word : words_) {
        const double count = scorer_.counts().counts.row(word.id)[id];
        sums_[c] += word.asked * log_count(remaining(count, taken)) - log_count(std::max(0.0, documents - count));
        factors -= 1 - word.asked;
      }
      sums_[c] -= factors * log_total(documents);
    }
  }

  static constexpr std::size_t small_counts = 1024;

  const Basis& basis_;
  const WordScorer& scorer_;
  const Vocabulary& vocabulary_;
  std::vector<std::uint32_t> place_of_;  // by word: where in `words_` it is, if it is there at all
  std::vector<Word> words_;
  double vanishing_ = 0;
  double length_ = 0;
  double levels_ = 0;
  double pseudo_count_ = -1;
  std::array<double, small_counts> small_logs_{};
  std::vector<double> sums_;
  std::vector<std::vector<std::pair<double, double>>> absences_;
};

}  // namespace

std::unique_ptr<LeftOutScorer::Part> left_out_part(const Basis& basis, const CategoricalScorer& scorer) {
  return std::make_unique<CategoriesPart>(basis, scorer);
}

std::unique_ptr<LeftOutScorer::Part> left_out_part(const Basis& basis, const WordScorer& scorer) {
  return std::make_unique<WordsPart>(basis, scorer);
}

}  // namespace bayeskit
