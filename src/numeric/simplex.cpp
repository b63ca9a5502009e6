#include "numeric/simplex.hpp"

#include <algorithm>

namespace bayeskit {
namespace {

using Function = std::function<double(std::span<const double>)>;

Vertex climb_once(const Function& function, const Vertex& start, double tolerance, std::span<const double> sizes) {
  constexpr int most_steps = 600;
  const std::size_t size = start.at.size();
  std::vector<Vertex> simplex(size + 1, start);
  for (std::size_t i = 0; i < size; ++i) {
    const double scale = sizes.empty() ? start.at[i] : sizes[i];
    simplex[i].at[i] += scale == 0 ? 0.1 : 0.1 * scale;
    simplex[i].value = function(simplex[i].at);
  }
  const auto between = [&](const std::vector<double>& from, const std::vector<double>& to, double share) {
    Vertex vertex{from};
    for (std::size_t i = 0; i < size; ++i) vertex.at[i] += share * (to[i] - from[i]);
    vertex.value = function(vertex.at);
    return vertex;
  };
  for (int step = 0;; ++step) {
    std::iter_swap(simplex.begin(), std::ranges::max_element(simplex, {}, &Vertex::value));
    std::iter_swap(simplex.end() - 1, std::ranges::min_element(simplex.begin() + 1, simplex.end(), {}, &Vertex::value));
    const Vertex& best = simplex.front();
    Vertex& worst = simplex.back();
    const double slack = tolerance + 1e-15 * std::abs(best.value);
    if (step == most_steps || best.value == HUGE_VAL || best.value - worst.value <= slack) return best;

    std::vector<double> center(size);
    double second_worst = HUGE_VAL;
    for (const Vertex& vertex : std::span(simplex).first(size)) {
      for (std::size_t i = 0; i < size; ++i) center[i] += vertex.at[i] / static_cast<double>(size);
      second_worst = std::min(second_worst, vertex.value);
    }
    Vertex next = between(center, worst.at, -1);
    if (next.value > best.value) {
      next = std::max(next, between(center, worst.at, -2), [](auto& a, auto& b) { return a.value < b.value; });
    } else if (next.value <= second_worst) {
      next = between(center, worst.at, next.value > worst.value ? -0.5 : 0.5);
    }
    if (next.value > worst.value) {
      worst = next;
    } else {
      for (Vertex& vertex : std::span(simplex).subspan(1)) vertex = between(best.at, vertex.at, 0.5);
    }
  }
}

}  // namespace

// A simplex may go flat against an edge short of the top, so it is started afresh until that gains nothing.
Vertex climb_simplex(const Function& function, const std::vector<double>& start, double tolerance,
                     std::span<const double> sizes) {
  constexpr int most_restarts = 6;
  Vertex best{start, function(start)};
  for (int restart = 0; restart < most_restarts; ++restart) {
    const double before = best.value;
    best = climb_once(function, best, tolerance, sizes);
    if (!(best.value - before > 10 * tolerance)) break;
  }
  return best;
}

}  // namespace bayeskit
