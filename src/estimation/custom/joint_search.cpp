#include "estimation/custom/joint_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "numeric/linear.hpp"
#include "numeric/simplex.hpp"

namespace bayeskit::estimation {
namespace {

using Kind = Peak::Kind;
using Numbers = std::vector<double>;

constexpr int most_rounds = 6;

double value_at(const Terrain& terrain, std::span<const double> at) {
  const double value = terrain.height(at, 0, 0).value;
  return std::isnan(value) ? -HUGE_VAL : value;
}

// The best few of all the combinations of guesses, the highest first, and none at which the function has no value.
std::vector<Vertex> starts(const Terrain& terrain, std::size_t wanted) {
  std::size_t combinations = 1;
  for (const Numbers& guesses : terrain.guesses) combinations *= guesses.size();
  std::vector<Vertex> best;
  for (std::size_t code = 0; code < combinations; ++code) {
    Vertex start;
    std::size_t rest = code;
    for (const Numbers& guesses : terrain.guesses) {
      start.at.push_back(guesses[rest % guesses.size()]);
      rest /= guesses.size();
    }
    start.value = value_at(terrain, start.at);
    if (start.value == -HUGE_VAL) continue;
    best.insert(std::ranges::upper_bound(best, start.value, std::greater(), &Vertex::value), start);
    if (best.size() > wanted) best.pop_back();
  }
  return best;
}

bool is_among_observed(const Terrain& terrain, double number) {
  return terrain.observed.size() > 1 && number >= terrain.observed.front() && number <= terrain.observed.back();
}

// A number among the observations may be a location. Its hills lie within their width however far it is from 0, and
// a long first step would pass over the nearest.
Numbers sizes_at(const Terrain& terrain, Numbers at) {
  for (double& each : at) {
    if (is_among_observed(terrain, each))
      each = std::min(std::abs(each), (terrain.observed.back() - terrain.observed.front()) / 3);
  }
  return at;
}

// A mixture has another hill where one of its parts takes the observations at an end or in the middle, where two parts
// change places, and where all of them lie in the opposite order.
std::vector<Numbers> rearranged(const Terrain& terrain, const Numbers& at) {
  const std::span<const double> observed = terrain.observed;
  std::vector<Numbers> points;
  Numbers mirrored = at;
  for (std::size_t i = 0; i < at.size(); ++i) {
    if (is_among_observed(terrain, at[i])) {
      for (const double moved : {observed.front(), observed[(observed.size() - 1) / 2], observed.back()})
        points.emplace_back(at)[i] = moved;
      mirrored[i] = observed.front() + observed.back() - at[i];
    }
    for (std::size_t j = 0; j < i; ++j) {
      Numbers& exchanged = points.emplace_back(at);
      std::swap(exchanged[i], exchanged[j]);
    }
  }
  if (mirrored != at) points.push_back(mirrored);
  return points;
}

// Roughly the top of the highest hill that these points or its own rearrangements lead to. It has no point if the
// function has no value at any.
Vertex highest_hill(const Terrain& terrain, std::span<const Vertex> points) {
  const auto value = [&](std::span<const double> at) { return value_at(terrain, at); };
  Vertex best;
  const auto climb_from = [&](const Numbers& start) {
    if (value(start) == -HUGE_VAL) return;
    if (const Vertex top = climb_simplex(value, start, 1e-4, sizes_at(terrain, start)); top.value > best.value)
      best = top;
  };
  for (const Vertex& start : points) climb_from(start.at);
  for (int round = 0; round < most_rounds; ++round) {
    const double before = best.value;
    for (const Numbers& start : rearranged(terrain, best.at)) climb_from(start);
    if (!(best.value > before + 1e-2)) break;
  }
  return best;
}

// The second derivatives by these parameters, negated, from differences of the slopes.
SmallMatrix bend_at(const Terrain& terrain, const Numbers& at, std::span<const std::size_t> free) {
  SmallMatrix bend;
  for (const std::size_t i : free) {
    // A step must be small beside the width of the peak, which for a location is not told by its size.
    double step = 1e-5 * std::max(std::abs(at[i]), 1e-4);
    Numbers ahead = at;
    Numbers behind = at;
    for (int tries = 0; tries < 6; ++tries, step /= 30) {
      ahead[i] = at[i] + step;
      behind[i] = at[i] - step;
      if (2 * value_at(terrain, at) - value_at(terrain, ahead) - value_at(terrain, behind) < 1e-6) break;
    }
    Numbers& row = bend.emplace_back();
    for (const std::size_t j : free)
      row.push_back((terrain.height(behind, j, 1).slope - terrain.height(ahead, j, 1).slope) / (ahead[i] - behind[i]));
  }
  return bend;
}

// Newton's method on the parameters whose derivative is zero at the top. It says whether that top is a single point.
bool polish(const Terrain& terrain, Numbers& at, std::span<const std::size_t> free) {
  if (free.size() < 2) return true;
  const SmallMatrix bend = bend_at(terrain, at, free);
  if (!inverse_diagonal(bend, 0, 1e7)) return false;
  for (int round = 0; round < 4; ++round) {
    Numbers slopes;
    for (const std::size_t i : free) slopes.push_back(terrain.height(at, i, 1).slope);
    const auto step = solve_linear(bend, slopes);
    if (!step) break;
    Numbers next = at;
    for (std::size_t k = 0; k < free.size(); ++k) next[free[k]] += (*step)[k];
    const double before = value_at(terrain, at);
    if (!(value_at(terrain, next) >= before - 1e-12 * (1 + std::abs(before)))) break;
    at = next;
  }
  return true;
}

// A simplex stalls against an edge that slants, such as p + q = 1. So where one parameter's best value is an edge that
// moves with the others, it is kept at its best while they climb.
Vertex follow_edge(const Terrain& terrain, const Vertex& start, std::size_t held) {
  const auto position = static_cast<std::ptrdiff_t>(held);
  const auto completed = [&](std::span<const double> others) {
    Vertex whole{{others.begin(), others.end()}};
    whole.at.insert(whole.at.begin() + position, start.at[held]);
    const Point top = terrain.along(whole.at, held).point;
    if (top.empty()) return whole;
    whole.at[held] = top[0].value();
    // The search may have stopped a hair outside the edge.
    for (const double nudge : {0.0, 1e-13, -1e-13}) {
      Numbers near = whole.at;
      near[held] *= 1 + nudge;
      if (const double value = value_at(terrain, near); value > -HUGE_VAL) return Vertex{near, value};
    }
    return whole;
  };
  Numbers others = start.at;
  others.erase(others.begin() + position);
  const bool is_slanted = std::ranges::any_of(std::array{1 + 1e-3, 1 - 1e-3}, [&](double stretch) {
    Numbers moved = others;
    for (double& each : moved) each *= stretch;
    return std::abs(completed(moved).at[held] - start.at[held]) > 1e-7 * std::abs(start.at[held]);
  });
  if (!is_slanted) return start;
  const Vertex top = completed(climb_simplex([&](auto at) { return completed(at).value; }, others, 1e-14).at);
  return top.value > start.value ? top : start;
}

// Whether a ridge goes on level beyond this point, as a negative binomial's does on its way to the Poisson.
bool is_on_endless_ridge(const Terrain& terrain, const Numbers& at) {
  const double top = value_at(terrain, at);
  for (std::size_t i = 0; i < at.size(); ++i) {
    // On the data's own scale, twice a location may be as good as the location itself.
    const auto is_on_scale = [&](double guess) { return std::abs(at[i]) < std::max(far_beyond, 10 * std::abs(guess)); };
    if (std::ranges::any_of(terrain.guesses[i], is_on_scale)) continue;
    Numbers further = at;
    further[i] *= 2;
    for (std::size_t other = 0; other < at.size(); ++other) {
      const Point best = other == i ? Point() : terrain.along(further, other).point;
      if (!best.empty()) further[other] = best[0].value();
    }
    if (value_at(terrain, further) >= top - 1e-6 * (1 + std::abs(top))) return true;
  }
  return false;
}

}  // namespace

Peak highest(const Terrain& terrain) {
  const auto value = [&](std::span<const double> at) { return value_at(terrain, at); };
  Vertex best = highest_hill(terrain, starts(terrain, 8));
  if (best.at.empty()) {
    return {.reason = {"No values of the parameters were found that make all of these observations possible.",
                       "没有找到能使这些观测值同时出现的参数值。"}};
  }
  // The simplex follows ridges and slanting edges. A sweep along each parameter then lands exactly on an edge or a
  // corner, and finds any higher hill.
  for (int round = 0; round < most_rounds; ++round) {
    best = climb_simplex(value, best.at, 1e-12);
    Peak worst{Kind::interior};
    std::vector<std::size_t> free;
    std::optional<std::size_t> on_edge;
    bool is_rounded = false;
    for (std::size_t i = 0; i < best.at.size(); ++i) {
      const Peak top = terrain.along(best.at, i);
      if (top.point.empty()) return top;
      best.at[i] = top.point[0].value();
      is_rounded = is_rounded || top.point[0].is_exact();
      if (top.kind == Kind::interior) free.push_back(i);
      if (top.kind == Kind::boundary) on_edge = i;
      if (top.kind > worst.kind) worst = {top.kind, {}, top.reason};
    }
    const bool has_risen = value(best.at) > best.value + 1e-8 * (1 + std::abs(best.value));
    const bool may_climb = worst.kind != Kind::unbounded && !is_rounded;
    if (may_climb && on_edge && best.at.size() - free.size() > 1)
      best = follow_edge(terrain, {best.at, value(best.at)}, *on_edge);
    if (may_climb && has_risen) {
      best = highest_hill(terrain, {&best, 1});
      continue;
    }
    if (worst.kind <= Kind::corner && is_on_endless_ridge(terrain, best.at)) break;
    if (worst.kind != Kind::unbounded && !polish(terrain, best.at, free)) {
      return {.kind = Kind::several,
              .reason = {"The function has a level ridge: the data do not tell these parameters apart.",
                         "函数有一条平的脊线：数据无法区分这些参数。"}};
    }
    for (const double each : best.at) worst.point.push_back(Quantity::approximate(each));
    return worst;
  }
  return {.reason = {"The function kept rising as the parameters moved together, and no top was found.",
                     "各参数一同变化时函数不断上升，没有找到最大值点。"}};
}

double highest_with(Terrain terrain, std::size_t parameter, double value, std::span<const double> near) {
  terrain.guesses[parameter] = {value};
  for (std::size_t i = 0; i < near.size(); ++i) {
    if (i != parameter) terrain.guesses[i].push_back(near[i]);
  }
  const std::vector<Vertex> start = starts(terrain, 1);
  if (start.empty()) return -HUGE_VAL;
  const auto held = static_cast<std::ptrdiff_t>(parameter);
  const auto of_others = [&](std::span<const double> others) {
    Numbers at(others.begin(), others.end());
    at.insert(at.begin() + held, value);
    return value_at(terrain, at);
  };
  Numbers others = start[0].at;
  others.erase(others.begin() + held);
  return climb_simplex(of_others, others, 1e-5).value;
}

}  // namespace bayeskit::estimation
