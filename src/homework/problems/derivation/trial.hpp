#pragma once

#include <array>
#include <cmath>
#include <compare>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "estimation/estimation.hpp"
#include "formula/expr.hpp"
#include "homework/sheet/worksheet.hpp"

// A formula must hold in general, so it is tried on seeded samples that differ in size, sign, scale and skew.
namespace bayeskit::homework {

enum class Method : std::uint8_t { mle, moments, map, posterior_mean, unbiased };

// One estimate that the student is asked for.
struct Target {
  Method method;
  std::size_t parameter;
  std::optional<algebra::Expr> function{};  // of the parameters, which is estimated in place of that one
};

struct TrialPlan {
  std::size_t size;  // beyond the least that is drawn
  double scale;      // of the true parameters, with their sign where they may have one
  // Far from everyday figures, so that a right formula may overflow and a numerical solver lose digits.
  bool is_far = true;

  [[nodiscard]] Random random() const;
  auto operator<=>(const TrialPlan&) const = default;
};

constexpr std::size_t ordinary_trials = 8;

// The ordinary trials, then far ones that reach both sides of each constant in the options and in the formula.
std::vector<TrialPlan> plan_trials(const std::optional<estimation::Prior>& prior, const Formula* formula = nullptr);

class Trial {
 public:
  struct Solution {
    Quantity value;
    estimation::Interval accepted;                    // wider than a point where the maximum is not unique
    estimation::Interval range{-HUGE_VAL, HUGE_VAL};  // of the parameter, where that can clip the estimate
    double tolerance = 1e-7;

    [[nodiscard]] bool is_clipped() const { return value.value() == range.lower || value.value() == range.upper; }
    [[nodiscard]] bool accepts(double number) const;
    // The same, once a number beyond the end of the range is brought back to it.
    [[nodiscard]] bool accepts_clipped(double number) const;
  };

  // `empty` gives the family and the prior. Fails where the plan's figures are too extreme for the family.
  static Trial draw(const estimation::Estimation& empty, const TrialPlan& plan, std::optional<int> size);

  [[nodiscard]] std::optional<Solution> solve(Method method, std::size_t parameter) const;
  // The values, or for labels their counts, as "x = 1, 4, 2".
  [[nodiscard]] std::string describe(const std::string& variable) const;

  estimation::Estimation estimation;
  std::vector<double> values{};
  std::vector<double> truth{};  // the parameters at which it was drawn
  bool is_far = false;
  mutable std::array<std::optional<estimation::Estimates>, 5> solved{};  // by method
};

// Every side of a line counts, so the line gets the worst of their marks.
Mark worst_of(std::span<const Formula> sides, const std::function<Mark(const Formula&)>& judge);

}  // namespace bayeskit::homework
