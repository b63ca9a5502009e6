#include <algorithm>
#include <cmath>

#include "estimation/custom/custom.hpp"
#include "estimation/custom/definition.hpp"
#include "estimation/custom/formula_prior.hpp"
#include "estimation/custom/search.hpp"
#include "formula/spelling.hpp"
#include "support/sort.hpp"

namespace bayeskit::estimation {
namespace {

// A product of formulas in θ: one for each observation, and perhaps a prior. What the conjugate shapes know in closed
// form, this finds by search and quadrature.
class FormulaShape final : public Shape {
 public:
  FormulaShape(std::shared_ptr<const Definition> definition, std::vector<Observation> observations,
               std::optional<PriorDensity> prior)
      : definition_(std::move(definition)), observations_(std::move(observations)), prior_(std::move(prior)) {
    if (observations_.empty()) return;
    extremes_ = {observations_[0].value, observations_[0].value};
    for (const Observation& each : observations_) {
      extremes_ = {std::min(extremes_[0], each.value), std::max(extremes_[1], each.value)};
    }
  }

  [[nodiscard]] double log_at(std::span<const double> point) const override {
    const double value = height(point[0], 0).value;
    return std::isnan(value) ? -HUGE_VAL : value;
  }

  [[nodiscard]] Mass at(const Point& point) const override {
    const double logarithm = log_at(values_of(point));
    Quantity product = logarithm > -HUGE_VAL ? 1 : 0;
    for (const auto& [x, weight] : observations_) {
      if (!product.is_exact() || product.sign() == 0) break;
      product *= pow(definition_->formula_for(x.value()).exact(definition_->variables(point[0], x)), weight);
    }
    return Mass::settled(product, logarithm);
  }

  [[nodiscard]] Interval domain(std::size_t /*parameter*/) const override {
    return {range()[0].value(), range()[1].value()};
  }

  [[nodiscard]] Peak peak() const override {
    if (peak_) return *peak_;
    Landscape landscape{domain(0), [this](double theta, int direction) { return height(theta, direction); }, edges(),
                        values(), [this](double theta) { return exactly(theta); }};
    peak_ = observations_.empty() && !prior_ ? Peak::flat() : highest(landscape);
    return *peak_;
  }

  [[nodiscard]] Working working() const override {
    const std::string symbol = formula::latex_name(definition_->parameter);
    std::string product = prior_ ? R"(\left()" + prior_->density.latex() + R"(\right) )" : "";
    std::string sum = prior_ ? R"(\ln)" + product : "";
    const auto add = [&](const std::string& factor, const std::string& term) {
      product += factor;
      sum += (sum.empty() ? "" : " + ") + term;
    };
    if (definition_->labels.empty() && !observations_.empty()) {
      add(R"(\prod )" + definition_->latex, R"(\sum \ln\left()" + definition_->latex + R"(\right))");
    }
    for (std::size_t i = 0; !definition_->labels.empty() && i < observations_.size(); ++i) {
      const std::string base =
          R"(\left()" + definition_->formula_for(observations_[i].value.value()).latex() + R"(\right))";
      const std::string count = latex(observations_[i].weight);
      add(fill("{#1}^{#2} ", {base, count}).symbols, fill(R"(#2 \ln{#1})", {base, count}).symbols);
    }
    for (std::size_t side = 0; side < 2 && !observations_.empty(); ++side) {
      if (definition_->is_support_fixed(side)) continue;
      product +=
          R"(, \quad )" + definition_->ends[side]->latex() + (side == 0 ? R"( \le \min x_i)" : R"( \ge \max x_i)");
    }
    return {
        .variables = symbol,
        .function = product.empty() ? "1" : product,
        .logarithm = sum.empty() ? "0" : sum,
        .parameters = {{symbol, {}, {}, {}}},
        .why_maximum = {
            "The derivative changes from positive to negative here, and a search of the whole range, with its ends and the edges of the support, finds nothing higher.",
            "导数在此处由正变负；在整个参数范围内（包括端点和支撑集的边缘）搜索，也没有更大的值。"}};
  }

  // The variance of the score, which needs a support that stays put.
  [[nodiscard]] std::optional<Quantity> information(const Point& point, std::size_t /*parameter*/) const override {
    const Quantity& theta = point[0];
    if (!definition_->is_support_fixed(0) || !definition_->is_support_fixed(1) ||
        std::ranges::contains(range(), theta)) {
      return {};
    }
    Quantity n;
    for (const Observation& each : observations_) n += each.weight;
    Quantity each;
    const Point variables = definition_->variables(theta);
    for (std::size_t k = 0; k < definition_->labels.size(); ++k) {
      const Formula& probability = definition_->formulas[k];
      each += probability.exact(variables) * pow(log_slope<Quantity>(probability, variables, 1).slope, 2);
    }
    if (definition_->labels.empty() && definition_->finds_all_mass(theta.value())) {
      each = Quantity::approximate(definition_->expect(theta.value(), [&](double x) {
        return std::pow(log_slope(definition_->formulas[0], definition_->variables(theta.value(), x), 1).slope, 2);
      }));
    }
    return each > 0 && std::isfinite(each.value()) ? std::optional(n * each) : std::nullopt;
  }

  [[nodiscard]] std::vector<std::string_view> prior_names() const override { return PriorDensity::names(); }

  [[nodiscard]] SharedShape shape_of(const Prior& prior, const Place& place) const override {
    const auto density = PriorDensity::of(prior, *definition_, place);
    return density ? std::make_shared<FormulaShape>(definition_, std::vector<Observation>(), density) : nullptr;
  }

  [[nodiscard]] SharedShape times(const SharedShape& likelihood) const override {
    std::vector<Observation> all = observations_;
    all.append_range(static_cast<const FormulaShape&>(*likelihood).observations_);
    return std::make_shared<FormulaShape>(definition_, all, prior_);
  }

  [[nodiscard]] bool is_proper() const override { return area().value > 0 && area().converges(); }

  [[nodiscard]] bool is_area_in_doubt() const override { return !area().converges() && !area().diverges(); }

  [[nodiscard]] Mass area_over(const Shape& prior) const override {
    return Mass::from_log(log_area() - static_cast<const FormulaShape&>(prior).log_area());
  }

  // The law reads this shape, and must not outlive it.
  [[nodiscard]] Law marginal(std::size_t /*parameter*/) const override {
    const double scale = log_area();
    Law law{{},
            {},
            [this](double p) { return area().quantile(p); },
            [this, scale](double x) { return log_profile(0, x) - scale; }};
    const auto moment = [&](double about, int order) -> std::optional<Quantity> {
      const Integral integral([&](double x) { return std::exp(law.log_density(x)) * std::pow(x - about, order); },
                              cuts_);
      return integral.converges() ? std::optional(Quantity::approximate(integral.value)) : std::nullopt;
    };
    law.mean = moment(0, 1);
    if (law.mean) law.variance = moment(law.mean->value(), 2);
    return law;
  }

  [[nodiscard]] Distribution distribution() const override { return {CustomFamily::name}; }

 private:
  [[nodiscard]] const std::array<Quantity, 2>& range() const { return prior_ ? prior_->range : definition_->range; }

  [[nodiscard]] std::vector<double> values() const {
    std::vector<double> all;
    if (!definition_->labels.empty()) return all;
    for (const Observation& each : observations_) all.push_back(each.value.value());
    return distinct(std::move(all));
  }

  // How far the support reaches past the observations on one side.
  [[nodiscard]] double room(std::size_t side, double theta) const {
    const Interval support = definition_->support(theta);
    return side == 0 ? extremes_[0].value() - support.lower : support.upper - extremes_[1].value();
  }

  [[nodiscard]] Height height(double theta, int direction) const {
    const Interval within = domain(0);
    if (theta < within.lower || theta > within.upper) return {-HUGE_VAL, 0};
    for (std::size_t side = 0; side < 2 && !observations_.empty(); ++side) {
      // An edge that is a fraction may round to the wrong side of an observation.
      if (!(room(side, theta) >= -4e-15 * std::abs(extremes_[side].value()) - 1e-300)) return {-HUGE_VAL, 0};
    }
    Height total{0, 0};
    double gross = 0;
    const auto add = [&](const Formula& formula, double x, double weight) {
      const LogSlope<double> term = log_slope(formula, definition_->variables(theta, x), direction);
      total.value += weight * term.log_value();
      total.slope += weight * term.slope;
      gross += std::abs(weight * term.slope);
    };
    for (const auto& [x, weight] : observations_) add(definition_->formula_for(x.value()), x.value(), weight.value());
    if (prior_) add(prior_->density, 0, 1);
    if (std::isfinite(gross) && std::abs(total.slope) <= 1e-15 * gross) total.slope = 0;
    return total;
  }

  // The values of θ at which an end of the support meets an observation.
  [[nodiscard]] std::vector<double> edges() const {
    std::vector<double> found;
    for (std::size_t side = 0; side < 2 && !observations_.empty(); ++side) {
      if (definition_->is_support_fixed(side)) continue;
      const auto gap = [&](double theta) { return room(side, theta); };
      const std::vector<double> points = survey(domain(0), values_of({extremes_[side]}), 1);
      for (std::size_t i = 0; i < points.size(); ++i) {
        const double product = i > 0 ? gap(points[i - 1]) * gap(points[i]) : 0;
        if (product < 0 && std::isfinite(product)) found.push_back(find_root(gap, points[i - 1], points[i]));
        if (gap(points[i]) == 0) found.push_back(points[i]);
      }
    }
    return distinct(std::move(found));
  }

  [[nodiscard]] Quantity exact_slope(const Quantity& theta, int direction) const {
    Quantity total = prior_ ? log_slope<Quantity>(prior_->density, definition_->variables(theta), direction).slope : 0;
    for (const auto& [x, weight] : observations_) {
      total +=
          weight *
          log_slope<Quantity>(definition_->formula_for(x.value()), definition_->variables(theta, x), direction).slope;
    }
    return total;
  }

  // A fraction counts only if it is exactly an end, an edge, a corner or a zero of the derivative.
  [[nodiscard]] Quantity exactly(double theta) const {
    for (const Quantity& end : range()) {
      if (end.value() == theta) return end;
    }
    return verified_fraction(theta, [&](const Quantity& candidate) {
      for (std::size_t side = 0; side < 2 && !observations_.empty(); ++side) {
        if (definition_->is_support_fixed(side)) continue;
        const Quantity gap = definition_->ends[side]->exact(definition_->variables(candidate)) - extremes_[side];
        if (gap.is_exact() && gap.sign() == 0) return true;
      }
      if (!std::ranges::all_of(observations_, [](const Observation& each) { return each.value.is_exact(); }))
        return false;
      const Quantity ahead = exact_slope(candidate, 1);
      const Quantity behind = exact_slope(candidate, -1);
      return ahead.is_exact() && behind.is_exact() ? ahead <= 0 && behind <= 0 : ahead < 0 && behind < 0;
    });
  }

  // Of the function over e^top_, which keeps it within the range of doubles.
  [[nodiscard]] const Integral& area() const {
    if (area_) return *area_;
    const Point summit = peak().point;
    const double middle = ordinary_point(domain(0), 0.5);
    cuts_ = edges();
    cuts_.insert(cuts_.end(), {domain(0).lower, summit.empty() ? middle : summit[0].value(), domain(0).upper});
    cuts_ = distinct(std::move(cuts_));
    top_ = summit.empty() ? HUGE_VAL : log_at(values_of(summit));
    if (!std::isfinite(top_)) {
      top_ = -HUGE_VAL;
      for (const double theta : survey(domain(0), cuts_, 1)) {
        if (const double value = log_profile(0, theta); value < HUGE_VAL) top_ = std::max(top_, value);
      }
    }
    return area_.emplace([this](double theta) { return std::exp(log_profile(0, theta) - top_); }, cuts_);
  }

  [[nodiscard]] double log_area() const {
    const double scaled = area().diverges() ? HUGE_VAL : area().converges() ? area().value : NAN;
    return std::log(scaled) + top_;
  }

  std::shared_ptr<const Definition> definition_;
  std::vector<Observation> observations_;
  std::optional<PriorDensity> prior_;
  std::array<Quantity, 2> extremes_;
  mutable std::optional<Peak> peak_;
  mutable std::optional<Integral> area_;
  mutable std::vector<double> cuts_;
  mutable double top_ = 0;
};

}  // namespace

SharedShape formula_shape(std::shared_ptr<const Definition> definition, std::vector<Observation> observations) {
  return std::make_shared<FormulaShape>(std::move(definition), std::move(observations), std::nullopt);
}

}  // namespace bayeskit::estimation
