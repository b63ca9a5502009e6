#include "evaluation/examples.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "evaluation/held_out.hpp"
#include "numeric/log_sum.hpp"
#include "numeric/simd.hpp"
#include "numeric/softmax.hpp"

namespace bayeskit::evaluation {
namespace {

std::size_t thinning_step(const Examples& examples) {
  return 1 + std::min(examples.rows() * examples.classes / 100'000, examples.rows() / 2000);
}

}  // namespace

double Examples::total_weight() const { return std::accumulate(weights.begin(), weights.end(), 0.0); }

double Examples::worth_of_a_row() const {
  const double total = total_weight();
  return total * total / std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0) /
         static_cast<double>(rows());
}

std::vector<float> Examples::thinned(const std::vector<float>& by_row) const {
  const std::size_t width = by_row.size() / rows();
  std::vector<float> few;
  for (std::size_t at = 0; at < by_row.size(); at += width * thinning_step(*this))
    few.insert(few.end(), &by_row[at], &by_row[at] + width);
  return few;
}

Examples Examples::thinned() const {
  Examples few{classes, {}, thinned(weights)};
  for (std::size_t row = 0; row < rows(); row += thinning_step(*this)) few.class_of.push_back(class_of[row]);
  return few;
}

// Only differences within a row matter, and measuring them from its top keeps their digits in a float.
void write_logs(std::span<const double> scores, std::size_t stride, std::span<const std::uint32_t> places,
                std::span<float> logs) {
  constexpr double least_log = -1e4;
  const std::size_t rows = scores.size() / stride;
  const std::size_t classes = rows > 0 ? logs.size() / rows : 0;
  for (std::size_t row = 0; row < rows; ++row) {
    const double* own = &scores[row * stride];
    double top = -HUGE_VAL;
    for (std::size_t c = 0; c < places.size(); ++c) top = top < own[c] ? own[c] : top;
    for (std::size_t c = 0; c < places.size(); ++c) {
      const double gap = own[c] - top;
      logs[row * classes + places[c]] =
          own[c] == -HUGE_VAL ? ruled_out : static_cast<float>(gap > least_log ? gap : least_log);
    }
  }
}

void drop_hopeless(Examples& examples, const Logs& logs) {
  for (std::size_t row = 0; row < examples.rows(); ++row) {
    if (logs[row * examples.classes + examples.class_of[row]] < ruled_out / 2) examples.weights[row] = 0;
  }
}

void add_multiple(Logs& sum, double times, const Logs& logs) {
  if (times == 0) return;
  const auto factor = static_cast<float>(times);
  for (std::size_t at = 0; at < sum.size(); ++at) sum[at] += factor * logs[at];
}

Logs sum_of(Logs left, const Logs& right) {
  add_multiple(left, 1, right);
  return left;
}

Marks& Marks::operator+=(const Marks& other) {
  return *this = {total + other.total, wrong + other.wrong, log_loss + other.log_loss};
}

Marks mark(const Examples& examples, const Logs& scores, double power) {
  constexpr std::size_t block = 128;
  const std::size_t classes = examples.classes;
  const std::size_t stride = simd::padded(classes);
  std::vector<double> shares(block * stride);
  std::vector<std::int32_t> best(block);
  std::vector<std::size_t> rows;
  Marks marks;
  LogSum likelihood;
  for (std::size_t row = 0; row < examples.rows(); rows.clear()) {
    for (; row < examples.rows() && rows.size() < block; ++row) {
      if (examples.weights[row] == 0) continue;
      for (std::size_t c = 0; c < classes; ++c) {
        const float score = scores[row * classes + c];
        shares[rows.size() * stride + c] = score < ruled_out / 2 ? -HUGE_VAL : power * score;
      }
      rows.push_back(row);
    }
    softmax(shares.data(), rows.size(), classes, best.data());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const double weight = examples.weights[rows[i]];
      const std::uint32_t truth = examples.class_of[rows[i]];
      marks.total += weight;
      marks.wrong += best[i] == static_cast<std::int32_t>(truth) ? 0 : weight;
      likelihood.add(clipped(shares[i * classes + truth]), weight);
    }
  }
  marks.log_loss = 0 - likelihood.total();
  return marks;
}

// Two close models disagree on about a third of their mistakes, so the root is nearly two standard errors.
double by_luck(double wrong) { return std::sqrt(wrong); }

bool may_do_harm(double before, double after, double rows) {
  return before - after < by_luck(before * rows) / rows - 0.015;
}

// A golden-section search over the power's logarithm, which has a standard normal prior.
double best_power(const Examples& examples, const Logs& scores) {
  constexpr double least_rows = 30;
  constexpr double least_gain = 2;  // in log-likelihood, as in a test at 5%
  if (examples.total_weight() < least_rows) return 1;
  const Examples few = examples.thinned();
  const Logs few_scores = examples.thinned(scores);
  const auto cost = [&](double log) { return mark(few, few_scores, std::exp(log)).log_loss + log * log / 2; };
  constexpr double golden = 0.381966;
  double near_end = 1.5;
  double far_end = -8;
  double best = near_end + golden * (far_end - near_end);
  double least = cost(best);
  while (std::abs(far_end - near_end) > 0.05) {
    const double tried = best + golden * (far_end - best);
    if (const double value = cost(tried); value < least) {
      near_end = best;
      best = tried;
      least = value;
    } else {
      far_end = near_end;
      near_end = tried;
    }
  }
  return cost(0) - least > least_gain ? std::exp(best) : 1;
}

}  // namespace bayeskit::evaluation
