#pragma once

#include "classifier/predictor.hpp"
#include "evaluation/stored_rows.hpp"

namespace bayeskit {

// Scores each row as if the model had never seen it, by taking the row out of the statistics that it touches.
class LeftOutScorer {
 public:
  // `predictor` is that of all the rows.
  explicit LeftOutScorer(const Predictor& predictor);
  ~LeftOutScorer();

  // Some rows cannot be taken out that way, such as a class's only one, or an outlier that holds nearly all of a
  // variance. They are marked in `needs_refit`, and their scores mean nothing.
  void score(const Chunk& chunk, std::vector<double>& scores, std::vector<std::uint8_t>& needs_refit);

  // A row being left out.
  struct Row {
    std::size_t row;
    std::size_t position;  // of its class
    std::uint32_t id;
    double weight;
    double* scores;
  };
  // What leaving a row out does to one scorer's factors.
  class Part {
   public:
    virtual ~Part() = default;
    virtual void begin(const Batch& /*batch*/, std::span<const Row> /*rows*/, double* /*scores*/) {}
    // Adds or corrects the row's scores, or gives false if it needs a refit.
    virtual bool score(const Batch& batch, const Row& row) = 0;
  };

 private:
  const Predictor& predictor_;
  std::vector<std::unique_ptr<Part>> parts_;
};

class NumericScorer;
class CategoricalScorer;
class WordScorer;
std::unique_ptr<LeftOutScorer::Part> left_out_part(const Basis& basis, const NumericScorer& scorer);
std::unique_ptr<LeftOutScorer::Part> left_out_part(const Basis& basis, const CategoricalScorer& scorer);
std::unique_ptr<LeftOutScorer::Part> left_out_part(const Basis& basis, const WordScorer& scorer);

}  // namespace bayeskit
