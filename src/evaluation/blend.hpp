#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "evaluation/examples.hpp"

namespace bayeskit::evaluation {

// A wrong class that holds some of a row's probability. A sample of these stands for all that is left to learn.
struct Confusion {
  std::uint32_t row;
  std::uint32_t truth;
  std::uint32_t rival;
  float slope;      // of the log loss, as the rival's score rises
  float curvature;  // its second derivative
  float margin;     // the true class's score less the rival's
};

// A weighted sum of log factors, whose weights are fitted to minimise the log loss plus a penalty. None is negative.
class Blend {
 public:
  struct Term {
    std::shared_ptr<const Logs> logs{};
    std::size_t id = 0;  // the caller's
    double weight = 0;
    // The penalty is stiffness × (weight − rest)² / 2 + toll × weight.
    double rest = 0;
    double stiffness = 0;
    double toll = 0;
  };

  // `base` is the part of the scores that has no weight.
  Blend(const Examples& examples, Logs base);

  void add(Term term);
  // Takes Newton steps, until one gains next to nothing.
  void fit(int most_steps);
  void drop_unused();

  [[nodiscard]] std::span<const Term> terms() const { return terms_; }
  [[nodiscard]] const Logs& scores() const { return scores_; }
  [[nodiscard]] double loss();
  // About `count` of them, or all that matter if those are fewer.
  [[nodiscard]] std::vector<Confusion> confusions(std::size_t count);

 private:
  double step();
  void refresh();
  [[nodiscard]] std::vector<double> hessian();
  [[nodiscard]] double penalty(std::span<const double> moves, double length) const;

  const Examples& examples_;
  std::vector<Term> terms_;
  Logs scores_;
  // These follow from the scores.
  bool is_fresh_ = false;
  double loss_ = 0;
  std::vector<float> slopes_;  // of the loss, by each score
};

}  // namespace bayeskit::evaluation
