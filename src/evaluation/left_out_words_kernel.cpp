#include "classifier/scoring/word_scorer.hpp"
#include "evaluation/left_out.hpp"

namespace bayeskit {
namespace {

using Row = LeftOutScorer::Row;

// Leaving a document out shrinks its own class's counts, and takes the words that only it has out of the vocabulary.
class WordsPart final : public LeftOutScorer::Part {
 public:
  WordsPart(const Basis& basis, const WordScorer& scorer)
      : basis_(basis),
        scorer_(scorer),
        vocabulary_(*scorer.column(0).vocabulary),
        place_of_(vocabulary_.size()),
        absences_(basis.classes.size()) {}

  void begin(const Batch& batch, std::span<const Row> /*rows*/, double* scores) override {
    if (adds_differences()) scorer_.score(batch, 0, 1, scores);
  }

  bool score(const Batch& batch, const Row& row) override {
    const Documents& documents = scorer_.documents(batch);
    if (documents.is_missing[row.row] != 0) return true;
    gather(documents, row);
    const double seen = scorer_.seen_words() - vanishing_;
    if (seen == 0) return false;
    levels_ = scorer_.levels(seen);
    if (const double pseudo_count = basis_.settings.pseudo_count(levels_); pseudo_count != pseudo_count_) {
      pseudo_count_ = pseudo_count;
      std::ranges::fill(small_logs_, NAN);
    }
    const double weight = basis_.weight(scorer_.offset);
    const bool is_presence = vocabulary_.model == WordModel::bernoulli;
    if (is_presence && (pseudo_count_ == 0 || scorer_.counts().missing.levels() > 0)) return false;
    sums_.assign(basis_.classes.size(), 0);
    if (is_presence) {
      sum_presences(row);
    } else if (adds_differences()) {
      sum_differences(row);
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

  // With plain counts and a fixed α, the other classes' counts stay as they are, so the full model's scores need only
  // be put right.
  [[nodiscard]] bool adds_differences() const {
    const bool has_plain_counts = vocabulary_.model == WordModel::multinomial || vocabulary_.model == WordModel::binary;
    return has_plain_counts && !basis_.settings.m && basis_.settings.alpha.sign() > 0;
  }

  void sum_differences(const Row& row) {
    double own = 0;
    double asked = 0;
    for (const Word& word : words_) {
      const double count = scorer_.counts().counts.row(word.id)[row.id];
      own += word.asked * (log_count(remaining(count, word.learnt)) - log_count(count));
      asked += word.asked;
    }
    sums_[row.position] = own;
    for (std::size_t c = 0; c < sums_.size(); ++c) {
      if (c != row.position && vanishing_ == 0) continue;
      const double total = scorer_.counts().by_class[basis_.classes[c]];
      const double before = std::log(total + pseudo_count_ * scorer_.levels(scorer_.seen_words()));
      sums_[c] += (asked + skipped_) * before - asked * log_total(remaining(total, c == row.position ? length_ : 0));
      sums_[c] -= c == row.position ? skipped_logs_ : skipped_ * log_count(0);
    }
  }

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
    vanishing_ = length_ = skipped_ = skipped_logs_ = 0;
    for (Word& word : words_) {
      word.vanishes = vocabulary_.matrix_width == 0 && remaining(scorer_.counts().by_word[word.id], word.learnt) == 0;
      vanishing_ += word.vanishes ? 1 : 0;
      length_ += word.learnt;
      if (!word.vanishes || basis_.settings.unseen == Unseen::smooth) continue;
      skipped_ += word.asked;
      skipped_logs_ += std::exchange(word.asked, 0) * std::log(word.learnt + basis_.settings.alpha.value());
    }
  }

  // The logarithm of a smoothed share is this of its count, less the same of its total with K pseudo-counts.
  double log_count(double count) {
    const auto whole = static_cast<std::size_t>(std::min(count, static_cast<double>(small_logs_.size() - 1)));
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

  const Basis& basis_;
  const WordScorer& scorer_;
  const Vocabulary& vocabulary_;
  std::vector<std::uint32_t> place_of_;  // by word: where in `words_` it is, if it is there at all
  std::vector<Word> words_;
  double vanishing_ = 0;
  double length_ = 0;
  double skipped_ = 0;       // uses of the words that vanish, and
  double skipped_logs_ = 0;  // what their counts gave the document's own class
  double levels_ = 0;
  double pseudo_count_ = -1;
  // By count. Under the m-estimate the pseudo-count keeps changing, so few are worth keeping.
  std::vector<double> small_logs_ = std::vector<double>(
      basis_.settings.m ? 256 : static_cast<std::size_t>(std::clamp(basis_.statistics.rows, 256.0, 1e6)));
  std::vector<double> sums_;
  std::vector<std::vector<std::pair<double, double>>> absences_;
};

}  // namespace

std::unique_ptr<LeftOutScorer::Part> left_out_part(const Basis& basis, const WordScorer& scorer) {
  return std::make_unique<WordsPart>(basis, scorer);
}

}  // namespace bayeskit
