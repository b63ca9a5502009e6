#include "estimation/custom/peak_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "numeric/special.hpp"

namespace bayeskit::estimation {
namespace {

using Kind = Peak::Kind;

constexpr Phrase at_corner{
    "The function rises up to this point and falls after it. It has a corner there, and no derivative.",
    "函数在该点之前上升、之后下降。该点是尖点，导数不存在。"};
constexpr Phrase at_jump{
    "The function changes its formula wherever an observation passes from one piece to another. It is greatest at this one of those points, where it has no derivative.",
    "每当某个观测值从一段进入另一段，函数的表达式就会改变。函数在其中的这一点最大，该点处导数不存在。"};
constexpr Phrase at_end{
    "The function is still rising when it reaches this end of the parameter's range, so the derivative is not zero there.",
    "函数到达参数范围的这一端点时仍在上升，那里的导数并不为 0。"};
constexpr Phrase at_edge{
    "The function rises up to this point, and is 0 beyond it, where the support would leave out an observation. The derivative is not zero there.",
    "函数一直上升到该点；再往外，支撑集就会漏掉某个观测值，函数变为 0。那里的导数并不为 0。"};
constexpr Phrase at_wall{
    "The function rises up to this point, beyond which the formulas give no distribution. The derivative is not zero there.",
    "函数一直上升到该点；再往外，公式就不再构成分布。那里的导数并不为 0。"};
constexpr Phrase at_limit{
    "The function rises toward this point, where it has no finite value. The estimate is that limit.",
    "函数向该点不断上升，但在该点没有有限的值，估计值取这一极限位置。"};

struct Summit {
  double at;
  double value;
  Kind kind;
  Phrase reason{};
};

// Whether two heights differ by rounding alone. An infinite one is level only with itself.
bool are_level(double one, double other, double tolerance, double noise = 0) {
  return one == other || std::abs(one - other) <= noise + tolerance * (1 + std::min(std::abs(one), std::abs(other)));
}

class Search {
 public:
  explicit Search(const Landscape& landscape) : land_(landscape) {
    std::vector<double> extra = land_.edges;
    // The parameter may be confined between two edges.
    for (std::size_t i = 1; i < land_.edges.size(); ++i) extra.push_back((land_.edges[i - 1] + land_.edges[i]) / 2);
    const std::size_t stride = land_.corners.size() / 100 + 1;
    for (std::size_t i = 0; i < land_.corners.size(); i += stride) extra.push_back(land_.corners[i]);
    // A location may have several hills in one wide gap between observations.
    constexpr double steps = 24;
    for (int i = 1; i < steps && land_.corners.size() > 1; ++i)
      extra.push_back(std::lerp(land_.corners.front(), land_.corners.back(), i / steps));
    for (std::size_t i = 0; i < land_.jumps.size(); i += land_.jumps.size() / 100 + 1) {
      const double gap = 1e-7 * std::abs(land_.jumps[i]);
      extra.insert(extra.end(), {land_.jumps[i] - gap, land_.jumps[i] + gap});
    }
    points_ = survey(land_.range, extra, 4);
    for (const auto* known : {&land_.edges, &land_.corners, &land_.jumps}) {
      for (const double each : *known) far_ = std::max(far_, far_beyond * std::abs(each));
    }
  }

  Peak run() {
    for (const double at : land_.jumps) {
      if (const double value = land_.height(at, 0).value; std::isfinite(value))
        summits_.push_back({at, value, Kind::corner, at_jump});
    }
    std::vector<Height> ahead;
    for (const double at : points_) {
      const auto [value, slope] = ahead.emplace_back(land_.height(at, 1));
      if (std::isnan(value) || (std::isfinite(value) && std::isnan(slope))) holes_.push_back(at);
    }
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const Height behind = std::isfinite(ahead[i].value) ? land_.height(points_[i], -1) : ahead[i];
      if (i > 0) search_between(points_[i - 1], ahead[i - 1], points_[i], behind);
      if (i == 0 || i + 1 == points_.size()) {
        consider_end(i, ahead[i].value);
      } else {
        consider(points_[i], ahead[i], behind);
      }
    }
    return choose();
  }

 private:
  [[nodiscard]] bool is_edge(double at) const {
    return std::ranges::any_of(land_.edges, [&](double edge) { return is_near(edge, at, 1e-13); });
  }

  // Whether the function has no value just beyond this point.
  [[nodiscard]] bool is_blocked(double at, int direction) const {
    return is_edge(at) && !(land_.height(at + direction * (1e-11 * std::abs(at) + 1e-100), 1).value > -HUGE_VAL);
  }

  void consider(double at, const Height& ahead, const Height& behind) {
    if (ahead.value == HUGE_VAL) return summits_.push_back({at, HUGE_VAL, Kind::unbounded, at_limit});
    if (!std::isfinite(ahead.value)) return;
    const bool ends_ahead = is_blocked(at, 1);
    const bool ends_behind = is_blocked(at, -1);
    if ((!ends_ahead && !(ahead.slope <= 0)) || (!ends_behind && !(behind.slope <= 0))) return;
    if (ends_ahead || ends_behind) return summits_.push_back({at, ahead.value, Kind::boundary, at_edge});
    summits_.push_back(
        {at, ahead.value, ahead.slope == behind.slope && ahead.slope == 0 ? Kind::interior : Kind::corner, at_corner});
  }

  // The slope at an end is often 0/0, so its neighbour's speaks for it.
  void consider_end(std::size_t i, double value) {
    const int outward = i == 0 ? -1 : 1;
    const double neighbour = points_[i == 0 ? 1 : i - 1];
    const Height inner = land_.height(neighbour, outward);
    const bool is_alone = std::isfinite(value) && !(inner.value > -HUGE_VAL);
    const bool is_climbed = inner.value > -HUGE_VAL && inner.slope >= 0 && value != -HUGE_VAL;
    if (!is_alone && !is_climbed) return;
    if (std::isinf(i == 0 ? land_.range.lower : land_.range.upper)) {
      summits_.push_back({points_[i], std::fmax(value, inner.value), Kind::none});
    } else if (std::isfinite(value)) {
      summits_.push_back({points_[i], value, Kind::boundary, at_end});
    } else {
      summits_.push_back({points_[i], std::fmax(value, inner.value) - noise_at(neighbour), Kind::unbounded, at_limit});
    }
  }

  // If the higher of two points rises inward, a still higher one lies between them, whatever the lower does, and there
  // may be several. Halving goes on until the middle stands over both.
  void search_between(double left, const Height& from_left, double right, const Height& from_right) {
    const Height& higher = from_left.value > from_right.value ? from_left : from_right;
    if (higher.slope > 0 && std::isfinite(from_left.value + from_right.value) && land_.jumps.empty() &&
        !is_near(left, right, 1e-9)) {
      const double middle = (left + right) / 2;
      const Height ahead = land_.height(middle, 1);
      const bool is_bracket = ahead.value > higher.value && from_left.slope > 0 && from_right.slope > 0;
      if (!is_bracket && std::isfinite(ahead.value) && !are_level(ahead.value, higher.value, 1e-12, noise_at(middle))) {
        const Height behind = land_.height(middle, -1);
        search_between(left, from_left, middle, behind);
        consider(middle, ahead, behind);
        return search_between(middle, ahead, right, from_right);
      }
    }
    climb_between(left, from_left, right, from_right);
  }

  // Between two points from which the function rises inward lies a maximum.
  void climb_between(double left, const Height& from_left, double right, const Height& from_right) {
    const bool has_left = std::isfinite(from_left.value);
    const bool has_right = std::isfinite(from_right.value);
    if ((!has_left && !has_right) || (has_left && (!(from_left.slope > 0) || is_blocked(left, 1))) ||
        (has_right && (!(from_right.slope > 0) || is_blocked(right, -1))) || from_left.value == HUGE_VAL ||
        from_right.value == HUGE_VAL) {
      return;
    }
    // Next to an end, `consider_end` has the say.
    if ((!has_left && left == points_.front()) || (!has_right && right == points_.back())) return;
    const auto slope = [&](double at) {
      const Height height = land_.height(at, 1);
      if (at == right && has_right) return -std::min(from_right.slope, 1e100);
      return std::isfinite(height.value) && std::isfinite(height.slope) ? height.slope
             : at == left || !has_left                                  ? 1
                                                                        : -1;
    };
    const double top = find_root(slope, left, right);
    const std::size_t found = summits_.size();
    // Not every corner was surveyed.
    const auto next = std::ranges::lower_bound(land_.corners, top);
    for (auto corner = next == land_.corners.begin() ? next : next - 1; corner != land_.corners.end() && corner <= next;
         ++corner) {
      if (*corner > left && *corner < right) consider(*corner, land_.height(*corner, 1), land_.height(*corner, -1));
    }
    if (summits_.size() > found) return;
    // A smooth peak's slope shrinks as it is neared, and a corner's does not.
    const double step = 1e-9 * (right - left) + 1e-14 * std::abs(top);
    const bool is_corner =
        std::abs(slope(top - step)) > 0.5 * std::abs(slope(top - 10 * step)) && slope(top - step) > 0;
    const double value = std::fmax(land_.height(top, 1).value, land_.height(top + (has_left ? -step : step), 1).value);
    if (!(has_left && has_right) && !std::isfinite(land_.height(top + (has_left ? step : -step), 0).value))
      return summits_.push_back({top, value, Kind::boundary, at_wall});
    summits_.push_back({top, value, is_corner ? Kind::corner : Kind::interior, at_corner});
  }

  // NaN if there is none.
  [[nodiscard]] double hole_nearest(double at) const {
    return holes_.empty() ? NAN : std::ranges::min(holes_, {}, [&](double hole) { return std::abs(hole - at); });
  }

  // Far beyond the data or beside a hole a formula may cancel, as Γ(x + θ)/Γ(θ) does, and its rounding errors make
  // hills of their own. Fourth differences leave those errors, and nothing of a smooth curve.
  [[nodiscard]] double noise_at(double at) const {
    const bool is_far = std::abs(at) >= far_;
    const double origin = is_far ? 0 : hole_nearest(at);
    if (origin == at || !(is_far || std::abs(at - origin) < 1 / far_beyond)) return 0;
    std::array<double, 7> heights{};
    for (std::size_t i = 0; i < heights.size(); ++i)
      heights[i] = land_.height(std::lerp(at, origin, 1e-3 * static_cast<double>(i)), 0).value;
    double noise = 0;
    for (std::size_t i = 4; i < heights.size(); ++i) {
      const double difference =
          heights[i] - 4 * heights[i - 1] + 6 * heights[i - 2] - 4 * heights[i - 3] + heights[i - 4];
      if (std::isfinite(difference)) noise = std::max(noise, std::abs(difference));
    }
    return 3 * noise;
  }

  // Whether the function is level from this summit to an infinite end, or to where it overflows. The summit is then
  // only the place at which rounding hid the last of its rise.
  [[nodiscard]] bool is_on_asymptote(const Summit& summit, int outward) const {
    if (std::isfinite(outward > 0 ? land_.range.upper : land_.range.lower)) return false;
    int level_points = 0;
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const double at = points_[outward > 0 ? points_.size() - 1 - i : i];
      if (level_points >= 2 && (at - summit.at) * outward <= 0) return true;
      const double value = land_.height(at, 0).value;
      if (level_points == 0 && !std::isfinite(value)) continue;
      if (is_edge(at) || !(value > summit.value || are_level(value, summit.value, 1e-9, noise_at(at)))) return false;
      ++level_points;
    }
    return false;
  }

  // A summit from which the function is level to a hole is likewise only where rounding hid the last of its rise.
  void slide_to_hole(Summit& summit) const {
    const double hole = hole_nearest(summit.at);
    if (std::isnan(hole) || summit.at == points_.front() || summit.at == points_.back()) return;
    const auto is_level = [&](double at) {
      return are_level(land_.height(at, 0).value, summit.value, 1e-12, noise_at(at) + noise_at(summit.at));
    };
    // Right beside the hole, rounding may have left nothing of the formula.
    const auto is_on_the_way = [&](double at) {
      return (at - hole) * (summit.at - at) > 0 && std::abs(at - hole) >= 1 / far_beyond;
    };
    if (!is_level((summit.at + hole) / 2) ||
        std::ranges::any_of(points_, [&](double at) { return is_on_the_way(at) && !is_level(at); }))
      return;
    const double own = land_.height(hole, 0).value;
    if (std::isnan(own)) {
      summit = {hole, summit.value - noise_at(summit.at), Kind::unbounded, at_limit};
    } else if (hole == points_.front() || hole == points_.back()) {
      summit = {hole, own, Kind::boundary, at_end};
    }
  }

  // The highest few summits that stand apart, short of those too low to hold any area.
  [[nodiscard]] std::vector<double> hills() const {
    constexpr std::size_t most_hills = 8;
    std::vector<Summit> rest = summits_;
    std::vector<double> found;
    while (!rest.empty() && found.size() < most_hills) {
      const Summit next = std::ranges::max(rest, {}, &Summit::value);
      if (next.kind != Kind::none) found.push_back(next.at);
      std::erase_if(
          rest, [&](const Summit& each) { return is_near(each.at, next.at, 1e-9) || each.value < next.value - 40; });
    }
    return found;
  }

  Peak choose() {
    if (summits_.empty()) {
      return {.reason = {"No value in the parameter's range makes all of these observations possible.",
                         "参数范围内没有任何值能使这些观测值同时出现。"}};
    }
    for (Summit& each : summits_) {
      slide_to_hole(each);
      if (summits_.size() > 1) each.value -= noise_at(each.at);
    }
    std::vector<double> rivals = hills();
    const Summit best = std::ranges::max(summits_, {}, &Summit::value);
    const auto is_tied = [&](double value) { return are_level(value, best.value, 1e-12); };
    std::erase_if(summits_, [&](const Summit& each) { return !is_tied(each.value); });
    const auto [first, last] = std::ranges::minmax(summits_, {}, &Summit::at);
    const bool is_level = is_tied(land_.height((first.at + last.at) / 2, 1).value);
    if (is_level && first.at == points_.front() && last.at == points_.back()) return Peak::flat();
    if (first.kind == Kind::none || last.kind == Kind::none || is_on_asymptote(best, -1) || is_on_asymptote(best, 1)) {
      return {.reason = {"The function never starts to fall, however far the parameter goes.",
                         "无论参数取多远，函数都不会开始下降。"}};
    }
    if (is_near(first.at, last.at, 1e-9)) {
      std::erase(rivals, best.at);
      return {.kind = best.kind, .point = {land_.exactly(best.at)}, .reason = best.reason, .rivals = rivals};
    }
    if (best.value == HUGE_VAL) {
      return {.reason = {"The density is infinite at an observation for many values of the parameter, so none is best.",
                         "对参数的许多取值，密度在某个观测值处都是无穷大，无法比较。"}};
    }
    if (!is_level) {
      return {.kind = Kind::several,
              .reason = {"The function is equally great at separate values of the parameter.",
                         "函数在参数的多个不同取值处同样大。"},
              .rivals = rivals};
    }
    const Point ends{land_.exactly(first.at), land_.exactly(last.at)};
    return {Kind::several,
            {(ends[0] + ends[1]) / 2},
            {"The function is level at its top, so every value of an interval is a maximum. The middle one is given.",
             "函数的顶部是平的，某个区间内的每个值都是最大值点。这里给出的是区间的中点。"},
            ends};
  }

  const Landscape& land_;
  double far_ = far_beyond;
  std::vector<double> points_;
  std::vector<double> holes_;  // points at which the formula or its slope is 0/0
  std::vector<Summit> summits_;
};

// The best whole number near the peak of the function over all numbers.
Peak best_whole(const Landscape& landscape, const Peak& near) {
  constexpr int most_steps = 1000;
  const auto value = [&](double at) { return std::fmax(landscape.height(at, 0).value, -HUGE_VAL); };
  double best = std::floor(near.point[0].value());
  for (const int direction : {1, -1}) {
    for (int step = 0; step < most_steps && value(best + direction) > value(best); ++step) best += direction;
  }
  const double top = value(best);
  if (top == -HUGE_VAL) {
    return {.reason = {"No whole number in the parameter's range makes all of these observations possible.",
                       "参数范围内没有任何整数能使这些观测值同时出现。"}};
  }
  if (top - std::max(value(best - 1), value(best + 1)) <= 1e-14 * (1 + std::abs(top)) + 1e-13) {
    return {.kind = Kind::several,
            .reason = {"The function is equally great at neighbouring whole numbers.", "函数在相邻的整数处同样大。"}};
  }
  const Point point{Quantity::decimal(best)};
  if (near.kind == Kind::boundary) return {Kind::boundary, point, near.reason};
  return {
      Kind::corner,
      point,
      {"The parameter is a whole number, so compare neighbours: the function rises up to this one and falls after it.",
       "参数只能取整数，因此比较相邻的取值：函数在该值之前上升、之后下降。"}};
}

}  // namespace

Peak highest(const Landscape& landscape) {
  const Peak peak = Search(landscape).run();
  return landscape.is_whole && !peak.point.empty() ? best_whole(landscape, peak) : peak;
}

}  // namespace bayeskit::estimation
