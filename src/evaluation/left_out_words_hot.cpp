#include "classifier/score/word_scorer.hpp"
#include "evaluation/left_out.hpp"
#include "numeric/simd.hpp"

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
        is_presence_(vocabulary_.model == WordModel::bernoulli),
        spares_other_classes_(is_presence_ || (vocabulary_.model != WordModel::complement && !basis.settings.m &&
                                               basis.settings.alpha.sign() > 0)),
        place_of_(vocabulary_.size()),
        absences_(basis.classes.size()) {}

  void begin(const Batch& batch, std::span<const Row> rows, double* scores) override {
    if (!spares_other_classes_) return;
    std::vector<double> own(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) own[i] = rows[i].scores[rows[i].position];
    scorer_.score(batch, 0, 1, scores);
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i].scores[rows[i].position] = own[i];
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
    if (is_presence_ && (pseudo_count_ == 0 || scorer_.counts().missing.levels() > 0)) return false;
    const double weight = basis_.weight(scorer_.offset);
    const bool only_own = spares_other_classes_ && vanishing_ == 0;
    const std::size_t end = only_own ? row.position + 1 : basis_.classes.size();
    for (std::size_t c = only_own ? row.position : 0; c < end; ++c) {
      const double sum = spares_other_classes_ && c != row.position ? without_vanishing(c)
                         : is_presence_                             ? sum_presences(row)
                                                                    : sum_counts(row, c);
      if (std::isnan(sum)) return false;
      row.scores[c] += weight * sum;
    }
    return true;
  }

 private:
  struct Word {
    std::uint32_t id;
    double learnt;  // what the document added to its class's count
    double asked;   // its power in the product
    double count;   // in the document's class, with the document
  };

  // Lists the document's different words. The loop has no branch to mispredict, so its cache misses overlap.
  void gather(const Documents& documents, const Row& row) {
    const std::size_t first = documents.starts[row.row];
    const std::size_t end = documents.starts[row.row + 1];
    if (storage_.size() < end - first) storage_.resize(end - first);
    Word* const words = storage_.data();
    std::uint32_t* const place_of = place_of_.data();
    const bool asks_counts = vocabulary_.matrix_width > 0;
    const double weight = row.weight;
    const CountTable& table = scorer_.counts().counts;
    const double* const counts = table.row(0) + row.id;
    const std::size_t stride = table.stride();
    std::uint32_t size = 0;
    double length = 0;
    double asked = 0;
    for (std::size_t entry = first; entry < end; ++entry) {
      const std::uint32_t id = documents.words[entry];
      const double count = documents.count(entry);
      words[size] = {id, 0, 0, counts[id * stride]};
      std::uint32_t place = std::min(place_of[id], size);
      place += (size - place) & -static_cast<std::uint32_t>(words[place].id != id);
      place_of[id] = place;
      size += place == size ? 1 : 0;
      words[place].learnt += weight * count;
      words[place].asked += asks_counts ? count : 1;
      length += weight * count;
      asked += asks_counts ? count : 1;
    }
    words_ = {words, size};
    length_ = length;
    vanishing_ = skipped_ = 0;
    for (Word& word : asks_counts ? std::span<Word>() : words_) {
      if (remaining(scorer_.counts().by_word[word.id], word.learnt) != 0) continue;
      ++vanishing_;
      if (basis_.settings.unseen != Unseen::smooth) skipped_ += std::exchange(word.asked, 0);
    }
    asked_ = asked - skipped_;
  }

  // The logarithm of a smoothed share is this of its count, less the same of its total with K pseudo-counts.
  double log_count(double count) {
    const std::uint64_t whole = simd::as_index(count);
    if (whole < small_logs_.size() && !std::isnan(small_logs_[whole])) [[likely]]
      return small_logs_[whole];
    return new_log_count(count);
  }
  [[gnu::noinline]] double new_log_count(double count) {
    const double log = std::log(std::max(0.0, count) + pseudo_count_);
    if (simd::as_index(count) < small_logs_.size()) small_logs_[simd::as_index(count)] = log;
    return log;
  }
  [[nodiscard]] double log_total(double total) const { return std::log(total + pseudo_count_ * levels_); }

  // What a smaller vocabulary does to the full model's score of another class, which never had the vanishing words.
  double without_vanishing(std::size_t position) {
    const double total = scorer_.share(place_of_.size(), basis_.classes[position]).total;
    const double before = std::log(total + pseudo_count_ * scorer_.levels(scorer_.seen_words()));
    return skipped_ * (before - log_count(0)) + (is_presence_ ? 0 : asked_ * (before - log_total(total)));
  }

  // NaN where the class has nothing left to share out.
  double sum_counts(const Row& row, std::size_t position) {
    if (asked_ == 0) return 0;
    const bool is_complement = vocabulary_.model == WordModel::complement;
    const std::uint32_t id = basis_.classes[position];
    const bool shrinks = (position == row.position) != is_complement;
    const double* const counts = scorer_.counts().counts.row(0) + id;
    const std::size_t stride = scorer_.counts().counts.stride();
    const double* const by_word = scorer_.counts().by_word.data();
    double sum = 0;
    for (const Word& word : words_) {
      double count = counts[word.id * stride];
      if (is_complement) count = remaining(by_word[word.id], count);
      if (shrinks) count = remaining(count, word.learnt);
      if (word.asked > 0) sum += word.asked * log_count(count);
    }
    const double total = remaining(scorer_.share(place_of_.size(), id).total, shrinks ? length_ : 0);
    if (total == 0 && pseudo_count_ == 0) return NAN;
    return (sum - asked_ * log_total(total)) * (is_complement ? -1 : 1);
  }

  // Σ log(documents without the word + α) over the vocabulary, as if the class had this many documents.
  double all_absent(std::size_t position, double documents) {
    for (const auto& [known_for, sum] : absences_[position]) {
      if (known_for == documents) return sum;
    }
    double sum = 0;
    for (std::size_t word = 0; word < place_of_.size(); ++word) {
      if (scorer_.is_seen(word))
        sum += log_count(documents - scorer_.counts().counts.row(word)[basis_.classes[position]]);
    }
    return absences_[position].emplace_back(documents, sum).second;
  }

  double sum_presences(const Row& row) {
    const double documents = remaining(scorer_.counts().documents[row.id], row.weight);
    double sum = all_absent(row.position, documents);
    for (const Word& word : words_)
      sum += word.asked * log_count(remaining(word.count, row.weight)) - log_count(documents - word.count);
    return sum - (scorer_.seen_words() - static_cast<double>(words_.size()) + asked_) * log_total(documents);
  }

  const Basis& basis_;
  const WordScorer& scorer_;
  const Vocabulary& vocabulary_;
  bool is_presence_;
  // Whether the other classes keep their counts and pseudo-counts, so that the full model can score them.
  bool spares_other_classes_;
  std::vector<std::uint32_t> place_of_;  // by word: where in `words_` it is, if it is there at all
  std::vector<Word> storage_;
  std::span<Word> words_;
  double vanishing_ = 0;
  double length_ = 0;
  double asked_ = 0;
  double skipped_ = 0;  // uses of the words that vanish, which `asked_` leaves out
  double levels_ = 0;
  double pseudo_count_ = -1;
  // By count. Under the m-estimate the pseudo-count keeps changing, so few are worth keeping.
  std::vector<double> small_logs_ = std::vector<double>(
      basis_.settings.m ? 256 : static_cast<std::size_t>(std::clamp(basis_.statistics.rows, 256.0, 1e6)));
  std::vector<std::vector<std::pair<double, double>>> absences_;
};

}  // namespace

std::unique_ptr<LeftOutScorer::Part> left_out_part(const Basis& basis, const WordScorer& scorer) {
  return std::make_unique<WordsPart>(basis, scorer);
}

}  // namespace bayeskit
