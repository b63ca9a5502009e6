#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "classifier/score/predictor.hpp"
#include "evaluation/stored_rows.hpp"

namespace bayeskit::evaluation {

// Scores each row as if the model had never seen it. It takes the row out of the few statistics that it touches, and
// puts those through the scorers' own formulas.
class LeftOutScorer {
 public:
  // `predictor` is that of all the rows.
  explicit LeftOutScorer(const Predictor& predictor);

  // Some rows cannot be taken out that way, such as a class's only one, or an outlier that holds nearly all of a
  // variance. It marks those, and their scores mean nothing.
  std::vector<std::uint8_t> score(const Chunk& chunk, std::vector<double>& scores);

 private:
  struct Row {
    const Batch& batch;
    std::size_t row;
    std::size_t position;  // of its class
    std::uint32_t id;
    double weight;
    double* scores;
  };
  struct Numbers {
    const NumericColumn* column;
    double weight;
    std::vector<Summary<double>> samples;  // by class position
    std::span<const NumericFit<double>> fits;
    bool is_plain_gaussian;  // where no class's variance leans on another's
  };
  struct Word {
    std::uint32_t id;
    double learnt = 0;  // what the document added to its class's count
    double asked = 0;   // its power in the product
    bool vanishes = false;
  };
  struct Absent {
    std::size_t column;
    double documents;
    double log;
  };

  [[nodiscard]] double pseudo_count(double levels) const {
    return basis_.settings.m ? basis_.settings.pseudo_count(levels) : alpha_;
  }
  // Each corrects the row's scores, or gives false.
  bool correct_numbers(const Row& row);
  bool refit_numbers(Numbers& numbers, double x, const Row& row) const;
  [[nodiscard]] bool correct_categories(const Row& row) const;
  void correct_joints(const Row& row) const;
  bool correct_words(const WordColumn& column, const Row& row);
  double log_all_absent(const WordColumn& column, std::size_t position, double documents);

  const Predictor& predictor_;
  const Basis& basis_;
  double all_weight_ = 0;
  std::vector<Numbers> numbers_;
  double alpha_ = basis_.settings.alpha.value();
  std::vector<Word> words_;                  // of the current document
  std::vector<std::uint32_t> places_;        // by word: where in `words_` it is, if it is there at all
  std::vector<std::vector<Absent>> absent_;  // by class position
};

}  // namespace bayeskit::evaluation
