#pragma once

#include <functional>
#include <vector>

#include "homework/marking/trial.hpp"
#include "homework/problems/derivation_letters.hpp"

namespace bayeskit::homework {

// One sample of a derivation, the problem's own or a trial. Functions of the parameters are compared on it by their
// values at several points, so any equivalent form passes.
class DerivationCase {
 public:
  using Point = Letters::Point;
  using Function = std::function<double(const Point&)>;

  explicit DerivationCase(Trial sample);

  [[nodiscard]] Function truth() const;
  [[nodiscard]] Function function_of(const Formula& formula, bool is_s_about_mu) const;
  [[nodiscard]] Function derivative_of(const Function& function, std::size_t parameter) const;
  [[nodiscard]] double estimate_by(const Formula& formula) const { return letters.evaluate(formula, peak_, false); }

  [[nodiscard]] bool has_probes() const { return probes_.size() >= 3; }
  [[nodiscard]] bool agree(const Function& own, const Function& right, bool up_to_constant = false) const;
  // Whether the function is 0 where this parameter has this value, and the others are at their best.
  [[nodiscard]] bool has_root(const Function& function, std::size_t parameter, double value) const;
  [[nodiscard]] bool overflows(const Formula& formula) const;

  Trial trial;
  Letters letters;

 private:
  [[nodiscard]] double reach_of(std::size_t parameter) const;
  void choose_probes();

  Point peak_;
  Point scales_;
  std::vector<Point> probes_;
};

}  // namespace bayeskit::homework
