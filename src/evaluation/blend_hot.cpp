#include "evaluation/blend.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <utility>

#include "numeric/simd.hpp"
#include "numeric/softmax.hpp"

namespace bayeskit::evaluation {
namespace {

using Quad = float __attribute__((vector_size(16)));

Quad load(const float* from) {
  Quad quad;
  std::memcpy(&quad, from, sizeof quad);
  return quad;
}

double dot(const float* left, const float* right, std::size_t count) {
  Quad even{};
  Quad odd{};
  std::size_t at = 0;
  for (; at + 8 <= count; at += 8) {
    even += load(left + at) * load(right + at);
    odd += load(left + at + 4) * load(right + at + 4);
  }
  even += odd;
  double sum = even[0] + even[1] + even[2] + even[3];
  for (; at < count; ++at) sum += left[at] * right[at];
  return sum;
}

// The moves that minimise a quadratic and take no weight below 0, by coordinate descent.
std::vector<double> best_moves(std::span<const Blend::Term> terms, std::vector<double> gradient,
                               std::span<const double> hessian) {
  constexpr int most_sweeps = 40;
  const std::size_t count = terms.size();
  std::vector<double> moves(count);
  for (int sweep = 0; sweep < most_sweeps; ++sweep) {
    double gain = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const double* row = &hessian[i * count];
      const double move = std::max(moves[i] - gradient[i] / row[i], -terms[i].weight);
      const double change = move - std::exchange(moves[i], move);
      if (change == 0) continue;
      gain += change * change * row[i];
      for (std::size_t j = 0; j < count; ++j) gradient[j] += change * row[j];
    }
    if (gain < 1e-3) break;
  }
  return moves;
}

}  // namespace

Blend::Blend(const Examples& examples, Logs base)
    : examples_(examples), scores_(std::move(base)), slopes_(scores_.size()) {}

void Blend::add(Term term) {
  add_multiple(scores_, term.weight, *term.logs);
  is_fresh_ &= term.weight == 0;
  terms_.push_back(std::move(term));
}

void Blend::drop_unused() {
  std::erase_if(terms_, [](const Term& term) { return term.weight == 0; });
}

double Blend::loss() {
  refresh();
  return loss_;
}

void Blend::refresh() {
  if (std::exchange(is_fresh_, true)) return;
  constexpr std::size_t block = 128;
  const std::size_t classes = examples_.classes;
  const std::size_t stride = simd::padded(classes);
  std::vector<double> shares(block * stride);
  std::array<std::int32_t, block> best{};
  std::array<double, block> log_evidence{};
  loss_ = 0;
  for (std::size_t first = 0; first < examples_.rows(); first += block) {
    const std::size_t rows = std::min(block, examples_.rows() - first);
    const float* scores = &scores_[first * classes];
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t c = 0; c < classes; ++c) shares[row * stride + c] = scores[row * classes + c];
    }
    softmax(shares.data(), rows, classes, best.data(), log_evidence.data());
    for (std::size_t row = 0; row < rows; ++row) {
      const float weight = examples_.weights[first + row];
      const std::size_t truth = examples_.class_of[first + row];
      float* slopes = &slopes_[(first + row) * classes];
      // The tiny addend keeps floats from becoming subnormal, which is slow.
      for (std::size_t c = 0; c < classes; ++c)
        slopes[c] = weight * static_cast<float>(shares[row * classes + c] + 1e-15);
      slopes[truth] -= weight;
      loss_ += weight * (log_evidence[row] - scores[row * classes + truth]);
    }
  }
}

// Each is taken with a chance in proportion to its slope, and then stands for those passed over.
std::vector<Confusion> Blend::confusions(std::size_t count) {
  refresh();
  const std::size_t classes = examples_.classes;
  float total = 0;
  for (std::size_t row = 0; row < examples_.rows(); ++row) total -= slopes_[row * classes + examples_.class_of[row]];
  const float spacing = std::max(total / static_cast<float>(count), 0.01F);
  std::vector<Confusion> sample;
  float due = spacing / 2;
  for (std::uint32_t row = 0; row < examples_.rows(); ++row) {
    const std::uint32_t truth = examples_.class_of[row];
    const float* slopes = &slopes_[row * classes];
    const float* scores = &scores_[row * classes];
    if (slopes[truth] > -1e-3F * spacing) continue;
    for (std::uint32_t c = 0; c < classes; ++c) {
      if (c == truth) continue;
      if (slopes[c] < spacing) {
        if (due += slopes[c]; due < spacing) continue;
        due -= spacing;
      }
      const float slope = std::max(slopes[c], spacing);
      // A row that is surely wrong has no curvature here, but meets some on its way to being right.
      const float rest = std::max(1 - slopes[c] / examples_.weights[row], 0.1F);
      sample.push_back({row, truth, c, slope, slope * rest, scores[truth] - scores[c]});
    }
  }
  return sample;
}

// From a sample of the confusions, each as if its two classes were the only ones.
std::vector<double> Blend::hessian() {
  const std::size_t count = terms_.size();
  const std::vector<Confusion> sample = confusions(300 + 4 * count);
  std::vector<float> roots(sample.size());
  for (std::size_t k = 0; k < sample.size(); ++k) roots[k] = std::sqrt(sample[k].curvature);
  std::vector<float> margins(count * sample.size());
  std::vector<double> result(count * count);
  for (std::size_t i = 0; i < count; ++i) {
    float* own = margins.data() + i * sample.size();
    for (std::size_t k = 0; k < sample.size(); ++k) {
      const float* logs = &(*terms_[i].logs)[sample[k].row * examples_.classes];
      own[k] = roots[k] * (logs[sample[k].truth] - logs[sample[k].rival]);
    }
    for (std::size_t j = 0; j <= i; ++j)
      result[i * count + j] = result[j * count + i] = dot(own, margins.data() + j * sample.size(), sample.size());
    // A little more than the sample shows, so that no direction looks flat by chance.
    result[i * count + i] = 1.02 * result[i * count + i] + terms_[i].stiffness;
  }
  return result;
}

double Blend::penalty(std::span<const double> moves, double length) const {
  double sum = 0;
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    const Term& term = terms_[i];
    const double weight = term.weight + length * moves[i];
    sum += term.stiffness * (weight - term.rest) * (weight - term.rest) / 2 + term.toll * weight;
  }
  return sum;
}

// Gives what it gained.
double Blend::step() {
  refresh();
  std::vector<double> gradient;
  gradient.reserve(terms_.size());
  for (const Term& term : terms_) {
    gradient.push_back(dot(term.logs->data(), slopes_.data(), slopes_.size()) +
                       term.stiffness * (term.weight - term.rest) + term.toll);
  }
  const std::vector<double> moves = best_moves(terms_, std::move(gradient), hessian());
  Logs direction(scores_.size());
  for (std::size_t i = 0; i < terms_.size(); ++i) add_multiple(direction, moves[i], *terms_[i].logs);

  const double before = loss_ + penalty(moves, 0);
  const Logs start = scores_;
  double length = 1;
  for (int tries = 0; tries < 6; ++tries, length /= 3) {
    add_multiple(scores_, length, direction);
    is_fresh_ = false;
    if (const double gain = before - loss() - penalty(moves, length); gain > 0) {
      for (std::size_t i = 0; i < terms_.size(); ++i) terms_[i].weight += length * moves[i];
      return gain;
    }
    scores_ = start;
  }
  is_fresh_ = false;
  return 0;
}

void Blend::fit(int most_steps) {
  constexpr double least_gain = 0.1;
  for (int steps = 0; steps < most_steps; ++steps) {
    if (step() < least_gain) return;
  }
}

}  // namespace bayeskit::evaluation
