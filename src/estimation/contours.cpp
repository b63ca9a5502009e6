#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "estimation/plot_axis.hpp"
#include "estimation/plots.hpp"

namespace bayeskit::estimation {
namespace {

using Pair = std::array<double, 2>;

constexpr std::array shares{0.9, 0.6, 0.3, 0.1};

// Follows one level of a surface by walking out from its peak in every direction. Unlike a grid, that finds a ring
// however small it is beside the other surfaces.
class Tracer {
 public:
  Tracer(const Shape& shape, const std::vector<double>& summit, double share)
      : shape_(shape), peak_{summit[0], summit[1]}, top_(shape.log_at(summit)), floor_(std::log(share)) {
    for (std::size_t axis = 0; axis < 2; ++axis) {
      Pair step{};
      step.at(axis) = peak_.at(axis) == 0 ? 1 : std::abs(peak_.at(axis));
      unit_.at(axis) = step.at(axis) * std::max(walk(step), walk({-step[0], -step[1]}));
    }
  }

  void trace(Ring& ring) const {
    constexpr int rays = 48;
    Stop last = stop_at(0);
    add(ring, last);
    for (int ray = 1; ray <= rays; ++ray) {
      const Stop next = stop_at(2 * std::numbers::pi * ray / rays);
      add_up_to(ring, last, next, 5);
      last = next;
    }
  }

 private:
  // A point of the ring, as an offset from the peak in the ring's own units.
  struct Stop {
    double angle, x, y;
  };

  // How many steps from the peak the surface falls to the level, or its range ends.
  [[nodiscard]] double walk(const Pair& step) const {
    double room = 1e6;
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const auto [lower, upper] = shape_.domain(axis);
      if (step.at(axis) != 0)
        room = std::min(room, ((step.at(axis) > 0 ? upper : lower) - peak_.at(axis)) / step.at(axis));
    }
    const auto fall = [&](double steps) {
      return shape_.log_at(std::array{peak_[0] + steps * step[0], peak_[1] + steps * step[1]}) - top_;
    };
    return distance_to(floor_, fall, 1, room);
  }

  [[nodiscard]] Stop stop_at(double angle) const {
    const double distance = walk({unit_[0] * std::cos(angle), unit_[1] * std::sin(angle)});
    return {angle, distance * std::cos(angle), distance * std::sin(angle)};
  }

  void add(Ring& ring, const Stop& stop) const {
    ring.x.push_back(peak_[0] + unit_[0] * stop.x);
    ring.y.push_back(peak_[1] + unit_[1] * stop.y);
  }

  // Rays are added where the ring turns fast: at the tip of a ridge, and at the edge of a support.
  void add_up_to(Ring& ring, const Stop& from, const Stop& to, int depth) const {  // NOLINT(misc-no-recursion)
    const double size = std::max(std::hypot(from.x, from.y), std::hypot(to.x, to.y));
    if (depth == 0 || std::hypot(to.x - from.x, to.y - from.y) <= size / 7) {
      add(ring, to);
      return;
    }
    const Stop middle = stop_at((from.angle + to.angle) / 2);
    add_up_to(ring, from, middle, depth - 1);
    add_up_to(ring, middle, to, depth - 1);
  }

  const Shape& shape_;
  Pair peak_;
  double top_;
  double floor_;
  Pair unit_{};
};

using Box = std::array<Interval, 2>;

// Adds a surface's rings, and gives the box that holds them.
Box add_rings(std::vector<Ring>& rings, std::string_view surface, const Shape* shape) {
  Box box{nowhere, nowhere};
  const std::vector<double> summit = summit_of(shape);
  if (summit.empty()) return box;
  for (const double share : shares) {
    Ring& ring = rings.emplace_back(surface, share);
    Tracer(*shape, summit, share).trace(ring);
    box = {hull(box[0], {std::ranges::min(ring.x), std::ranges::max(ring.x)}),
           hull(box[1], {std::ranges::min(ring.y), std::ranges::max(ring.y)})};
  }
  return box;
}

}  // namespace

Contours contours(const Estimation& estimation) {
  require_two_parameters(estimation);
  Contours found{estimation.parameters()};
  const Box likelihood = add_rings(found.rings, "likelihood", &estimation.likelihood());
  const Box prior = add_rings(found.rings, "prior", estimation.prior());
  const Box posterior = add_rings(found.rings, "posterior", estimation.posterior());
  if (found.rings.empty()) return found;
  const auto view = [&](std::size_t axis) {
    const auto [lower, upper] = with_prior(hull(likelihood.at(axis), posterior.at(axis)), prior.at(axis));
    return std::vector{lower, upper};
  };
  found.x = view(0);
  found.y = view(1);
  return found;
}

}  // namespace bayeskit::estimation
