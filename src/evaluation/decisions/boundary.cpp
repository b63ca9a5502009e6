#include "evaluation/decisions/boundary.hpp"

#include <cmath>

#include "estimation/custom/search.hpp"
#include "support/sort.hpp"

namespace bayeskit::decisions {
namespace {

std::vector<Region> whole_regions(const Rule& rule, const Line& line) {
  const auto [first, last, is_complete] = line.wholes();
  std::vector<Region> regions;
  for (double x = first; x <= last; ++x) {
    const int decision = rule.choose(line.log_scores(x)).decision;
    if (regions.empty() || regions.back().decision != decision) regions.push_back({Quantity::decimal(x), 0, decision});
    regions.back().to = Quantity::decimal(x);
  }
  if (is_complete || regions.empty()) return regions;
  // The negligible values on either side go with their neighbours.
  if (first > 1) regions.front().from = line.curve(0).density->supports(0) ? 0 : 1;
  regions.back().to = Quantity::approximate(HUGE_VAL);
  return regions;
}

class Sweep {
 public:
  Sweep(const Rule& rule, const Line& line) : rule_(rule), line_(line) {}

  std::vector<Region> run() {
    const std::vector<double> points = refined(survey());
    regions_ = {{Quantity::approximate(-HUGE_VAL), 0, choose(points[0]).decision}};
    for (std::size_t i = 1; i < points.size(); ++i) bisect(points[i - 1], points[i], choose(points[i]).decision);
    regions_.back().to = Quantity::approximate(HUGE_VAL);
    return regions_;
  }

 private:
  [[nodiscard]] Rule::Choice choose(double x) const { return rule_.choose(line_.log_scores(x)); }

  // Points through the body of each class, and out along its tails to a million times its spread.
  [[nodiscard]] std::vector<double> survey() const {
    std::vector<double> points;
    for (std::size_t c = 0; c < line_.classes(); ++c) {
      const Integral whole = line_.integrate(c, -HUGE_VAL, HUGE_VAL);
      const double median = whole.quantile(0.5);
      const double spread = whole.quantile(0.75) - whole.quantile(0.25);
      for (int i = 1; i < 32; ++i) points.push_back(whole.quantile(i / 32.0));
      for (int i = 0; i <= 40; ++i) {
        const double reach = spread * std::exp2(i / 2.0);
        points.insert(points.end(), {median - reach, median + reach, median * std::exp2(-i)});
      }
      for (const double mark : line_.landmarks(c)) {
        points.insert(points.end(), {std::nextafter(mark, -HUGE_VAL), mark, std::nextafter(mark, HUGE_VAL)});
      }
    }
    std::erase_if(points, [](double x) { return !(std::abs(x) < 1e300); });
    return distinct(std::move(points));
  }

  // A thin region may hide wherever the best decision is only just the best.
  [[nodiscard]] std::vector<double> refined(std::vector<double> points) const {
    const std::size_t count = points.size();
    std::vector<Rule::Choice> choices(count);
    for (std::size_t i = 0; i < count; ++i) choices[i] = choose(points[i]);
    for (std::size_t i = 1; i + 1 < count; ++i) {
      if (choices[i].margin >= choices[i - 1].margin || choices[i].margin > choices[i + 1].margin) continue;
      const auto margin = [&](double x) {
        const Rule::Choice choice = choose(x);
        return choice.decision == choices[i].decision ? choice.margin : -choice.margin;
      };
      points.push_back(find_minimum(margin, points[i - 1], points[i + 1]));
    }
    return distinct(std::move(points));
  }

  // The decision at `left` is that of the last region.
  void bisect(double left, double right, int at_right) {
    while (regions_.back().decision != at_right) {
      double beyond = right;
      for (double middle = (left + beyond) / 2; middle > left && middle < beyond; middle = (left + beyond) / 2) {
        (choose(middle).decision == regions_.back().decision ? left : beyond) = middle;
      }
      open(beyond, choose(beyond).decision);
      left = beyond;
    }
  }

  void open(double at, int decision) {
    // A region of a point or two, as where two supports touch or at a tie, is no region.
    if (regions_.size() > 1 && at - regions_.back().from.value() <= 1e-12 * std::abs(at) + 1e-300) {
      regions_.back().decision = decision;
      if (regions_[regions_.size() - 2].decision == decision) regions_.pop_back();
      return;
    }
    regions_.back().to = exactly(at, regions_.back().decision, decision);
    regions_.push_back({regions_.back().to, 0, decision});
  }

  [[nodiscard]] Quantity exactly(double at, int below, int above) const {
    for (std::size_t c = 0; c < line_.classes(); ++c) {
      for (const Quantity& end : line_.curve(c).parameters) {
        if (line_.curve(c).density->is_level && std::abs(end.value() - at) <= 1e-15 * std::abs(at)) return end;
      }
    }
    if (std::abs(at) < 1e-300) return 0;
    return estimation::verified_fraction(std::abs(at) < 1e-12 && is_balanced(0, below, above) ? 0 : at,
                                         [&](const Quantity& x) { return is_balanced(x, below, above); });
  }

  // Whether two risks are exactly equal at x, because normal densities that are equal there cancel.
  [[nodiscard]] bool is_balanced(const Quantity& x, int one, int other) const {
    if (one == Rule::nothing || other == Rule::nothing) return false;
    for (std::size_t c = 0; c < line_.classes(); ++c) {
      const auto& [mean, variance] = line_.curve(c).parameters;
      if (line_.curve(c).is_kernel || !line_.curve(c).density->is_symmetric || !mean.is_exact() || !variance.is_exact())
        return false;
      Quantity excess;
      for (std::size_t k = 0; k < line_.classes(); ++k) {
        const Parameters<Quantity>& twin = line_.curve(k).parameters;
        if (twin[1] != variance || abs(x - twin[0]) != abs(x - mean)) continue;
        excess += rule_.priors[k] *
                  (rule_.cost(static_cast<std::size_t>(one), k) - rule_.cost(static_cast<std::size_t>(other), k));
      }
      if (!excess.is_exact() || excess.sign() != 0) return false;
    }
    return true;
  }

  const Rule& rule_;
  const Line& line_;
  std::vector<Region> regions_;
};

}  // namespace

std::vector<Region> regions_of(const Rule& rule, const Line& line) {
  std::vector<Region> regions = line.is_discrete() ? whole_regions(rule, line) : Sweep(rule, line).run();
  std::erase_if(regions, [](const Region& region) { return region.decision == Rule::nothing; });
  return regions;
}

std::vector<std::size_t> boundaries_of(std::span<const Region> regions, const Line& line) {
  std::vector<std::size_t> positions;
  for (std::size_t i = 1; i < regions.size(); ++i) {
    if (regions[i].from.value() == regions[i - 1].to.value() + (line.is_discrete() ? 1 : 0)) positions.push_back(i);
  }
  return positions;
}

Boundary boundary(const Question& question) {
  const auto& [rule, features] = question;
  if (features.size() != 1) Place("options.column").demand({"the name of one numeric column", "一个数值列的列名"});
  const Line line(features[0]);
  const std::vector<Region> regions = regions_of(rule, line);
  const std::vector<Label> answers = rule.answers();
  const auto decision = [&](std::size_t i) { return answers[static_cast<std::size_t>(regions[i].decision)]; };
  Boundary result{features[0].name()};
  for (std::size_t i = 0; i < regions.size(); ++i)
    result.regions.push_back({regions[i].from.value(), regions[i].to.value(), decision(i)});
  for (const std::size_t i : boundaries_of(regions, line))
    result.points.push_back({regions[i].from, decision(i - 1), decision(i)});
  return result;
}

}  // namespace bayeskit::decisions
