#include <algorithm>
#include <cmath>

#include "estimation/custom/instance.hpp"
#include "estimation/custom/search.hpp"

namespace bayeskit::estimation {
namespace {

constexpr Message not_one{
    "not-a-distribution",
    "{option} must add up to 1 over its support, but at {parameter} = {at} it comes to {total}. Check its constant factor and the support.",
    "{option} 在支撑集上的总和或积分应为 1，但 {parameter} = {at} 时为 {total}。请检查常数因子和支撑集。"};
constexpr Message negative{
    "not-a-distribution",
    "{option} is negative or undefined at {parameter} = {at}. Check the formula, the support and the parameter's range.",
    "{parameter} = {at} 时 {option} 为负或没有定义。请检查公式、支撑集和参数的范围。"};
constexpr Message disordered{
    "not-a-distribution",
    "At {parameter} = {at}, two pieces of {option} overlap, or one ends before it starts. Check their ends and the parameter's range.",
    "{parameter} = {at} 时，{option} 有两段相互重叠，或某一段的终点在起点之前。请检查各段的端点和参数的范围。"};
constexpr Message no_normaliser{
    "not-a-distribution",
    "At {parameter} = {at}, no value of the letter in normalise makes {option} add up to 1. Check the formula and the support.",
    "{parameter} = {at} 时，normalise 所指的字母取任何值都不能使 {option} 的总和或积分为 1。请检查公式和支撑集。"};

constexpr Message no_distribution{
    "not-a-distribution",
    "{option} must be nowhere negative, and add up to 1 over pieces that do not overlap. It comes to {total}. Check the formula and the support.",
    "{option} 应处处非负、各段互不重叠，且总和或积分为 1；实际为 {total}。请检查公式和支撑集。"};

class Examiner {
 public:
  Examiner(const Definition& definition, std::span<const double> point, const Place& place)
      : definition_(definition), instance_(definition, point), point_(point), place_(place) {}

  // That the parameters are outside their range, or that the formulas are wrong.
  [[nodiscard]] std::optional<Note> impossibility() const {
    if (std::isnan(instance_.normaliser())) return remark(no_normaliser, place_);
    for (std::size_t k = 0; k < definition_.labels.size(); ++k) {
      if (instance_.probability(k) < -1e-12) return remark(negative, place_[definition_.labels[k]]);
    }
    if (!definition_.labels.empty()) return {};
    if (!instance_.is_possible()) return remark(definition_.pieces.size() == 1 ? not_one : disordered, place_);
    for (const Interval& extent : instance_.extents()) {
      for (const double share : {0.02, 0.3, 0.7, 0.98}) {
        const double x = ordinary_point(extent, share);
        const double value = definition_.is_discrete ? std::max(std::floor(x), std::ceil(extent.lower)) : x;
        if (value <= extent.upper && std::isnan(instance_.log_density(value))) return remark(negative, place_);
      }
    }
    return {};
  }

  [[nodiscard]] std::optional<Note> wrong_total() const {
    const auto [total, error] = instance_.total();
    const double slack = definition_.labels.empty() ? 1e-6 : 1e-9;
    // A singularity at an end hides some of the integral from doubles, so a shortfall gets more room than an excess.
    if (total <= 1 + slack + std::min(error, 0.01) && total >= 1 - slack - std::min(1000 * error, 0.1)) return {};
    return remark(not_one, place_, total);
  }

 private:
  [[nodiscard]] Note remark(const Message& message, const Place& place, double total = 0) const {
    if (point_.empty())
      return note(no_distribution, {{"option", place.path}, {"total", format_number(instance_.total().value, 6)}});
    std::string names;
    std::string values;
    for (std::size_t i = 0; i < point_.size(); ++i) {
      names += (i == 0 ? "" : ", ") + definition_.parameters[i].name;
      values += (i == 0 ? "" : ", ") + format_number(point_[i], 4);
    }
    const auto listed = [&](const std::string& items) { return point_.size() == 1 ? items : '(' + items + ')'; };
    return note(message, {{"option", place.path},
                          {"parameter", listed(names)},
                          {"at", listed(values)},
                          {"total", format_number(total, 6)}});
  }

  const Definition& definition_;
  Instance instance_;
  std::span<const double> point_;
  const Place& place_;
};

}  // namespace

std::optional<Note> find_flaw(const Definition& definition, const Place& place) {
  const bool is_single = definition.parameters.size() == 1;
  if (is_single && !definition.labels.empty() && !definition.normaliser) {
    for (const double theta : survey(definition.parameters[0].interval(), {}, 1)) {
      if (auto flaw = Examiner(definition, {&theta, 1}, place).impossibility()) return flaw;
    }
  }
  // Several parameters may be bound to each other, as by a < b, so a point that gives no distribution is passed over.
  std::optional<Note> first_impossibility;
  int passed = 0;
  for (const std::vector<double>& point : definition.probes()) {
    const Examiner examiner(definition, point, place);
    if (auto impossibility = examiner.impossibility()) {
      if (is_single) return impossibility;
      if (!first_impossibility) first_impossibility = std::move(impossibility);
    } else if (auto flaw = examiner.wrong_total()) {
      return flaw;
    } else if (++passed == 3) {
      break;
    }
  }
  return passed > 0 ? std::nullopt : first_impossibility;
}

}  // namespace bayeskit::estimation
