#include <algorithm>
#include <cmath>
#include <map>

#include "estimation/custom/custom.hpp"
#include "estimation/custom/instance.hpp"
#include "estimation/custom/product.hpp"
#include "numeric/linear.hpp"
#include "support/sort.hpp"

namespace bayeskit::estimation {
namespace {

// What the conjugate shapes know in closed form, this finds by search and quadrature.
class FormulaShape final : public Shape {
 public:
  explicit FormulaShape(FormulaProduct product) : product_(std::move(product)), definition_(*product_.definition) {}

  [[nodiscard]] double log_at(std::span<const double> point) const override {
    const double value = product_.height(point, 0, 0).value;
    return std::isnan(value) ? -HUGE_VAL : value;
  }

  [[nodiscard]] Mass at(const Point& point) const override { return product_.mass(point); }

  [[nodiscard]] double log_profile(std::size_t parameter, double x) const override {
    if (definition_.parameters.size() == 1) return log_at({&x, 1});
    return highest_with(product_.terrain(), parameter, x, values_of(peak().point));
  }

  [[nodiscard]] Interval domain(std::size_t parameter) const override { return product_.domain(parameter); }

  [[nodiscard]] Peak peak() const override {
    if (!peak_) peak_ = product_.peak();
    return *peak_;
  }

  [[nodiscard]] std::optional<Quantity> information(const Point& point, std::size_t parameter) const override {
    if (!is_regular(point)) return {};
    const Quantity own = score_product(point, parameter, parameter);
    return own > 0 && std::isfinite(own.value()) ? std::optional(own) : std::nullopt;
  }

  [[nodiscard]] std::optional<Quantity> sampling_variance(const Point& point, std::size_t parameter) const override {
    if (point.size() == 1 || !is_regular(point)) return Shape::sampling_variance(point, parameter);
    SmallMatrix matrix(point.size(), std::vector<double>(point.size()));
    for (std::size_t i = 0; i < point.size(); ++i) {
      for (std::size_t j = 0; j <= i; ++j) matrix[i][j] = matrix[j][i] = score_product(point, i, j).value();
    }
    return inverse_diagonal(matrix, parameter).transform(Quantity::approximate);
  }

  [[nodiscard]] std::vector<std::string_view> prior_names() const override { return PriorDensity::names(definition_); }

  [[nodiscard]] SharedShape shape_of(const Prior& prior, const Place& place) const override {
    const auto density = PriorDensity::of(prior, definition_, place);
    return density ? std::make_shared<FormulaShape>(FormulaProduct(product_.definition, {}, density)) : nullptr;
  }

  [[nodiscard]] SharedShape times(const SharedShape& likelihood) const override {
    const FormulaProduct& data = static_cast<const FormulaShape&>(*likelihood).product_;
    std::vector<Observation> all = product_.observations;
    all.append_range(data.observations);
    return std::make_shared<FormulaShape>(
        FormulaProduct(product_.definition, std::move(all), product_.prior, data.growth));
  }

  [[nodiscard]] bool is_proper() const override { return can_integrate() && area().value > 0 && area().converges(); }

  [[nodiscard]] Obstacle why_improper() const override {
    if (!can_integrate()) return Obstacle::not_attempted;
    return area().converges() || area().diverges() ? Obstacle::diverges : Obstacle::unsettled;
  }

  [[nodiscard]] Mass area_over(const Shape& prior) const override {
    return Mass::from_log(log_area() - static_cast<const FormulaShape&>(prior).log_area());
  }

  // The law reads this shape, and must not outlive it.
  [[nodiscard]] Law marginal(std::size_t parameter) const override {
    const auto center = mean(parameter);
    return {center, center ? moment(center->value(), 2) : std::nullopt, [this](double p) { return area().quantile(p); },
            [this, scale = log_area()](double x) { return remembered(x) - scale; }};
  }

  // Taken about the peak, so that its error is a share of the spread and not of the distance from 0.
  [[nodiscard]] std::optional<Quantity> mean(std::size_t /*parameter*/) const override {
    const Point summit = peak().point;
    const double about = summit.empty() ? 0 : summit[0].value();
    return moment(about, 1).transform(
        [&](const Quantity& shift) { return Quantity::approximate(about + shift.value()); });
  }

  [[nodiscard]] Distribution distribution() const override { return {CustomFamily::name}; }

 private:
  [[nodiscard]] bool can_integrate() const {
    return definition_.parameters.size() == 1 && !definition_.parameters[0].is_whole;
  }

  // Whether the Fisher information applies, which needs a support that stays put and parameters that can move.
  [[nodiscard]] bool is_regular(const Point& point) const {
    for (std::size_t i = 0; i < point.size(); ++i) {
      if (definition_.parameters[i].is_whole || std::ranges::contains(product_.range(i), point[i])) return false;
    }
    return definition_.has_fixed_ends();
  }

  // The sample's size times the mean product of two parameters' scores.
  [[nodiscard]] Quantity score_product(const Point& point, std::size_t first, std::size_t second) const {
    Quantity n;
    for (const Observation& each : product_.observations) n += each.weight;
    const Instance instance(definition_, values_of(point));
    if (definition_.labels.empty() || definition_.normaliser) {
      const std::array motions{instance.motion(first, 1), instance.motion(second, 1)};
      const double mean = instance.expect([&](double x) {
        const Formula& density = instance.piece_for(x)->density;
        const double score = instance.evaluate(density, x, motions[0]).slope;
        return score * (first == second ? score : instance.evaluate(density, x, motions[1]).slope);
      });
      return n * Quantity::approximate(instance.finds_all_mass() ? mean : NAN);
    }
    const Point variables = definition_.variables(point);
    Quantity mean;
    for (const Definition::Piece& row : definition_.pieces) {
      const auto score = [&](std::size_t parameter) {
        Point motion(parameter + 1);
        motion[parameter] = 1;
        return log_slope<Quantity>(row.density, variables, motion).slope;
      };
      mean += row.density.exact(variables) * score(first) * score(second);
    }
    return n * mean;
  }

  [[nodiscard]] std::optional<Quantity> moment(double about, int order) const {
    const double scale = log_area();
    const Integral integral([&](double x) { return std::exp(remembered(x) - scale) * std::pow(x - about, order); },
                            cuts_, product_.corners());
    return integral.converges() ? std::optional(Quantity::approximate(integral.value)) : std::nullopt;
  }

  // The area, the mean and the variance are integrals over much the same points.
  [[nodiscard]] double remembered(double theta) const {
    if (std::isnan(theta)) return -HUGE_VAL;
    const auto [entry, is_new] = heights_.try_emplace(theta);
    if (is_new) entry->second = log_at({&theta, 1});
    return entry->second;
  }

  // A growing sample keeps its cut for as long as that is near the top, so that its integrals meet the same points.
  [[nodiscard]] double cut_near(double summit) const {
    if (!product_.growth) return summit;
    std::optional<double>& cut = product_.growth->cut;
    if (!cut || !(remembered(*cut) > top_ - 3)) cut = summit;
    return *cut;
  }

  // Of the function over e^top_, which keeps it within the range of doubles.
  [[nodiscard]] const Integral& area() const {
    if (area_) return *area_;
    const Point summit = peak().point;
    const double middle = ordinary_point(domain(0), 0.5);
    const Landscape landscape = product_.along({middle}, 0);
    cuts_ = landscape.edges;
    cuts_.append_range(landscape.jumps);
    cuts_.append_range(peak().rivals);
    top_ = summit.empty() ? HUGE_VAL : log_at(values_of(summit));
    cuts_.insert(cuts_.end(),
                 {domain(0).lower, summit.empty() ? middle : cut_near(summit[0].value()), domain(0).upper});
    cuts_ = distinct(std::move(cuts_));
    if (!std::isfinite(top_)) {
      top_ = -HUGE_VAL;
      for (const double theta : survey(domain(0), cuts_, 1)) {
        if (const double value = log_profile(0, theta); value < HUGE_VAL) top_ = std::max(top_, value);
      }
    }
    return area_.emplace([this](double theta) { return std::exp(remembered(theta) - top_); }, cuts_,
                         product_.corners());
  }

  [[nodiscard]] double log_area() const {
    const double scaled = area().diverges() ? HUGE_VAL : area().converges() ? area().value : NAN;
    return std::log(scaled) + top_;
  }

  FormulaProduct product_;
  const Definition& definition_;
  mutable std::optional<Peak> peak_;
  mutable std::optional<Integral> area_;
  mutable std::vector<double> cuts_;
  mutable std::map<double, double> heights_;
  mutable double top_ = 0;
};

}  // namespace

SharedShape formula_shape(std::shared_ptr<const Definition> definition, std::vector<Observation> observations,
                          std::shared_ptr<Growth> growth) {
  return std::make_shared<FormulaShape>(
      FormulaProduct(std::move(definition), std::move(observations), {}, std::move(growth)));
}

}  // namespace bayeskit::estimation
