#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "distributions/shapes/law.hpp"
#include "distributions/shapes/mass.hpp"
#include "distributions/shapes/priors.hpp"

namespace bayeskit::estimation {

// A value for each parameter that is estimated.
using Point = std::vector<Quantity>;

using Named = Keyed<Quantity>;
using Estimates = ByName<Quantity>;

std::vector<double> values_of(const Point& point);

struct Distribution {
  std::string_view family;
  Estimates parameters{};
  std::size_t exponents = 0;  // how many of the first parameters are 1 more than an exponent in the density

  const Quantity& operator[](std::size_t index) const { return parameters[index].value; }
};

// Where a function of the parameters is greatest.
struct Peak {
  enum class Kind : std::uint8_t {
    interior,   // the derivative is zero
    corner,     // inside the range, where there is no derivative
    boundary,   // an end of the range, or an edge of the support
    unbounded,  // an end toward which the function grows without bound
    several,
    none,
  };

  Kind kind = Kind::none;
  Point point{};                 // empty for `none`, and for `several` unless there is a plateau
  Phrase reason{};               // the argument, for every kind but `interior`
  Point plateau{};               // the ends of an interval of maxima, whose middle is `point`
  std::vector<double> rivals{};  // the tops of one parameter's other hills, where an integral must look as closely

  static Peak flat();
};

// A prior read as a regulariser.
struct Penalty {
  std::string_view kind = "other";
  Text explanation{};
  Estimates values{};
};

class Shape;
using SharedShape = std::shared_ptr<const Shape>;

// A function of the parameters, known up to a constant factor. A family's likelihood has the same shape as its
// conjugate prior, so one class serves for the likelihood, the prior and their product, the posterior: the MLE and the
// MAP are one formula. The likelihood of no data is the flat prior.
class Shape {
 public:
  virtual ~Shape() = default;

  [[nodiscard]] virtual double log_at(std::span<const double> point) const = 0;
  [[nodiscard]] virtual Mass at(const Point& point) const;
  // The logarithm with one parameter held at x, and the others at their best.
  [[nodiscard]] virtual double log_profile(std::size_t parameter, double x) const;
  [[nodiscard]] virtual Interval domain(std::size_t parameter) const = 0;
  [[nodiscard]] virtual Peak peak() const = 0;

  // For a likelihood, −ℓ″ at the peak, which for an exponential family is the Fisher information there.
  [[nodiscard]] virtual std::optional<Quantity> information(const Point& peak, std::size_t parameter) const;
  // The MLE's variance in a large sample. It is 1/`information`, unless the parameters' estimates are correlated.
  [[nodiscard]] virtual std::optional<Quantity> sampling_variance(const Point& peak, std::size_t parameter) const;
  [[nodiscard]] virtual std::vector<std::string_view> prior_names() const;
  // The prior as a shape that `times` can multiply by this one. Null unless it is among `prior_names`.
  [[nodiscard]] virtual SharedShape shape_of(const Prior& prior, const Place& place) const;

  // For a prior or a posterior, its product with a likelihood of the same family. Null for a shape that is no prior.
  [[nodiscard]] virtual SharedShape times(const SharedShape& likelihood) const;
  [[nodiscard]] virtual Penalty penalty() const;

  // Whether its integral is known to be finite. Only a shape that may be proper has the last four.
  [[nodiscard]] virtual bool is_proper() const = 0;
  enum class Obstacle : std::uint8_t { diverges, unsettled, not_attempted };
  [[nodiscard]] virtual Obstacle why_improper() const { return Obstacle::diverges; }
  // Its integral over that of the shape that it came from by `times`.
  [[nodiscard]] virtual Mass area_over(const Shape& prior) const;
  [[nodiscard]] virtual Law marginal(std::size_t parameter) const;
  [[nodiscard]] virtual std::optional<Quantity> mean(std::size_t parameter) const;  // of that marginal
  [[nodiscard]] virtual Distribution distribution() const;
  // Its `distribution` with other parameters. Fails where they are out of range.
  [[nodiscard]] virtual Prior with_parameters(std::span<const Quantity> /*own*/) const { return UnknownPrior(); }
};

// The number, or for null an error that asks for it.
const Quantity& required(const Quantity* number, const Place& place);

// The numbers in the order of `names`, which they must have, and no others.
template <Bound Limit>
Point in_order(const ByName<Given<Limit>>& numbers, std::span<const std::string> names, const Place& place) {
  std::vector<const Quantity*> found(names.size());
  for (const auto& [name, value] : numbers) {
    const auto position = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (position == names.size()) place.allow(name, names);
    found[position] = &value;
  }
  Point point;
  for (std::size_t i = 0; i < names.size(); ++i) point.push_back(required(found[i], place[names[i]]));
  return point;
}

}  // namespace bayeskit::estimation
