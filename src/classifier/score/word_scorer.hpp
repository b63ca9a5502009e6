#pragma once

#include "classifier/score/scorer.hpp"

namespace bayeskit {

// One text column, or a matrix of counts.
class WordScorer final : public Scorer {
 public:
  WordScorer(const Basis& basis, const WordColumn& column);

  void score(const Batch& batch, std::size_t first, std::size_t end, double* scores) const override;
  void survey(const Batch& batch, Survey& survey) const override;

  struct Share {
    double count;
    double total;
  };
  // What a word's probability in a class is counted from, which is the whole difference between the text models.
  [[nodiscard]] Share share(std::size_t word, std::size_t class_id) const {
    const double count = counts_.counts.at(word, class_id);
    if (is_presence_) return {count, remaining(counts_.documents[class_id], counts_.missing.at(word, class_id))};
    if (column_.model != EventModel::complement) return {count, counts_.by_class[class_id]};
    return {word < counts_.by_word.size() ? remaining(counts_.by_word[word], count) : 0,
            remaining(all_words_, counts_.by_class[class_id])};
  }
  [[nodiscard]] bool is_seen(std::size_t word) const {
    return word < counts_.by_word.size() && (column_.is_closed || counts_.by_word[word] > 0);
  }
  [[nodiscard]] bool has_factor(std::size_t word) const {
    return is_seen(word) || (basis_.settings.unseen == Unseen::smooth && seen_ > 0);
  }
  // The weight of the training rows whose cell is this row's, if the column's phrases are scored. Where there are any,
  // that factor takes the place of the words.
  [[nodiscard]] double phrase_count(const Batch& batch, std::size_t row) const;
  [[nodiscard]] double levels() const { return levels_; }  // K
  [[nodiscard]] double seen_words() const { return seen_; }
  [[nodiscard]] const WordCounts& counts() const { return counts_; }

  // What one use of a word adds to each class's score. In the Bernoulli model that is its presence against its absence.
  [[nodiscard]] const double* logs(std::size_t word) const {
    if (is_prepared_[word] == 0) prepare_word(word);
    return &logs_[word * basis_.stride];
  }
  // For the Bernoulli model: a word's absence, and that of every word, times `weight`.
  [[nodiscard]] double log_lacking(std::size_t word, std::size_t position) const;
  void add_absences(const Documents& documents, std::size_t rows, double weight, double* scores) const;

 private:
  [[nodiscard]] std::size_t classes() const { return basis_.classes.size(); }
  [[nodiscard]] double log_share(std::size_t word, std::size_t position) const;
  void prepare_word(std::size_t word) const;
  void prepare_absences();

  const Basis& basis_;
  const WordColumn& column_;
  const WordCounts& counts_;
  bool is_presence_;
  std::uint32_t words_;
  double seen_ = 0;
  double all_words_ = 0;
  double levels_;
  double pseudo_count_;

  // A word's logarithms are worked out when a query first has it, so the cost of a prediction after an update does not
  // grow with the vocabulary. The last row serves all unknown words.
  std::unique_ptr<double[]> logs_;
  mutable std::vector<std::uint8_t> is_prepared_;
  mutable std::size_t unprepared_;
  // Most counts are small whole numbers, whose logarithms repeat: by class and count.
  mutable std::vector<double> small_logs_;

  // The Bernoulli model scores an empty document once, and each word present trades its absence for its presence.
  // A word that a class always has makes that score zero, so such words are counted apart.
  std::vector<double> empty_logs_;
  std::vector<std::uint32_t> required_words_;
};

}  // namespace bayeskit
