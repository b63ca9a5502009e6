#include "estimation/custom/custom.hpp"

#include <algorithm>
#include <cmath>

#include "estimation/custom/definition.hpp"
#include "estimation/custom/search.hpp"

namespace bayeskit::estimation {
namespace {

// A zero of a function, sought outward from `start` toward both ends of the range. The function may be NaN in places.
std::optional<double> root_near(const RealFunction& function, double start, const Interval& range) {
  struct Side {
    double end, at, value, step;
  };
  const double first = function(start);
  if (first == 0) return start;
  const double step = std::max(std::abs(start), 1e-3) / 4;
  std::array sides{Side{range.lower, start, first, -step}, Side{range.upper, start, first, step}};
  for (int round = 0; round < 30; ++round) {
    for (auto& [end, at, value, stride] : sides) {
      // An end is neared by halves before it is tried, since a formula may fail there.
      const double next = std::isinf(end) ? at + stride : round < 29 ? (at + end) / 2 : end;
      stride *= 3;
      if (next == at) continue;
      const double found = function(next);
      if (found * value <= 0) return find_root(function, std::min(at, next), std::max(at, next));
      // The first point with a value is a better start, since the root may lie behind it.
      if (std::isnan(first) && !std::isnan(found)) return root_near(function, next, range);
      if (std::isnan(found) && !std::isnan(value)) {
        end = next;  // the moment diverges somewhere before this
      } else {
        at = next;
        value = found;
      }
    }
  }
  return {};
}

class Custom final : public SamplingModel {
 public:
  Custom(const CustomFamily& family, const Place& place)
      : definition_(std::make_shared<const Definition>(family, place)) {
    name = CustomFamily::name;
    is_formula = true;
    parameters = {definition_->parameter};
    for (const auto& [letter, value] : family.constants) known.push_back({letter, value.value()});
    formula = definition_->latex;
    is_discrete = definition_->is_discrete;
    takes_labels = counts_labels = !definition_->labels.empty();
    keeps_values = !takes_labels;
    const Interval any = definition_->support(ordinary_point(definition_->interval(), 0.5));
    fixed_ = {definition_->is_support_fixed(0) ? any.lower : -HUGE_VAL,
              definition_->is_support_fixed(1) ? any.upper : HUGE_VAL};
    support = say(takes_labels  ? Phrase{"one of {names}", " {names} 之一"}
                  : is_discrete ? Phrase{"a whole number from {lower} to {upper}", " {lower} 到 {upper} 之间的整数"}
                                : Phrase{"a finite number from {lower} to {upper}", " {lower} 到 {upper} 之间的有限数"},
                  {{"names", definition_->labels}, {"lower", fixed_.lower}, {"upper", fixed_.upper}});
    for (const std::string& label : definition_->labels) {
      if (const auto number = Quantity::parse(label)) numbers_.push_back(*number);
    }
  }

  [[nodiscard]] bool supports(double x) const override {
    return std::isfinite(x) && x >= fixed_.lower && x <= fixed_.upper && (!is_discrete || is_whole(x));
  }

  std::optional<double> code(std::string_view label) override {
    const auto found = std::ranges::find(definition_->labels, label);
    if (found == definition_->labels.end()) return {};
    return static_cast<double>(found - definition_->labels.begin());
  }

  [[nodiscard]] std::span<const std::string> labels() const override { return definition_->labels; }

  [[nodiscard]] SharedShape likelihood(const SampleStatistics& sample) const override {
    return formula_shape(definition_, observations(sample));
  }

  // Matches the mean, or where that does not depend on the parameter the mean of x².
  [[nodiscard]] Point moments(const SampleStatistics& sample) const override {
    if (numbers_.size() < definition_->labels.size()) return {};
    const Interval range = definition_->interval();
    const double one = moment(1, ordinary_point(range, 0.47));
    const double other = moment(1, ordinary_point(range, 0.83));
    const int order = std::abs(one - other) < 1e-9 * (1 + std::abs(one)) ? 2 : 1;
    Quantity target;
    for (const auto& [x, weight] : observations(sample)) {
      target += pow(takes_labels ? numbers_[static_cast<std::size_t>(x.value())] : x, order) * weight / sample.n;
    }
    const Point peak = likelihood(sample)->peak().point;
    const bool is_inside = !peak.empty() && peak[0].value() > range.lower && peak[0].value() < range.upper;
    const auto root = root_near([&](double theta) { return moment(order, theta, target.value()); },
                                is_inside ? peak[0].value() : ordinary_point(range, 0.47), range);
    if (!root || std::isnan(*root)) return {};
    // A change of sign may be a pole, or the edge of what can be integrated.
    const double scale = std::abs(target.value()) + std::abs(one - other);
    if (std::abs(moment(order, *root, target.value())) > 1e-6 * std::fmax(scale, 1) ||
        !definition_->finds_all_mass(*root)) {
      return {};
    }
    // Quadrature proves nothing exactly, so a density's estimate stays a decimal, less its noise.
    if (!takes_labels) return {Quantity::approximate(nearest_fraction(*root, 1e-13).value())};
    return {verified_fraction(*root, [&](const Quantity& theta) {
      Quantity gap = target;
      for (std::size_t k = 0; k < numbers_.size(); ++k) {
        gap -= pow(numbers_[k], order) * definition_->formulas[k].exact(definition_->variables(theta));
      }
      return gap.is_exact() && gap.sign() == 0;
    })};
  }

  [[nodiscard]] bool is_valid(std::span<const double> point) const override {
    return point[0] >= definition_->interval().lower && point[0] <= definition_->interval().upper;
  }

  void draw(Random& random, std::span<const double> point, std::span<double> values) const override {
    definition_->draw(random, point[0], values);
  }

 private:
  [[nodiscard]] std::vector<Observation> observations(const SampleStatistics& sample) const {
    std::vector<Observation> all = sample.observations;
    for (std::size_t k = 0; takes_labels && k < sample.counts.size(); ++k) {
      if (sample.counts[k].sign() > 0) all.push_back({k, sample.counts[k]});
    }
    return all;
  }

  // Less `target`, which is taken off inside the integral, where it cannot cancel.
  [[nodiscard]] double moment(int order, double theta, double target = 0) const {
    return definition_->expect(theta, [&](double x) {
      const double value = takes_labels ? numbers_[static_cast<std::size_t>(x)].value() : x;
      return (order == 1 ? value : value * value) - target;
    });
  }

  std::shared_ptr<const Definition> definition_;
  Interval fixed_{};  // the ends of the support that do not depend on the parameter
  Point numbers_;     // the labels that are numbers
};

}  // namespace

SamplingModel* new_model(const CustomFamily& family, const Place& place) { return new Custom(family, place); }

}  // namespace bayeskit::estimation
