#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "estimation/estimation.hpp"

namespace bayeskit::homework {

// The logarithm of a likelihood or of a posterior around its peak. Functions of the parameters are compared on it by
// their values at several points, so any equivalent form passes.
class Surface {
 public:
  using Point = std::vector<double>;
  using Function = std::function<double(const Point&)>;

  // The shape must outlive it.
  Surface(const estimation::Shape& shape, const estimation::Estimation& estimation);

  [[nodiscard]] const estimation::Shape& shape() const { return *shape_; }
  [[nodiscard]] const Point& peak() const { return peak_; }  // or some point, where there is none
  [[nodiscard]] Function truth() const;
  [[nodiscard]] Function derivative_of(const Function& function, std::size_t parameter) const;

  [[nodiscard]] const std::vector<Point>& probes() const { return probes_; }
  [[nodiscard]] bool has_probes() const { return probes_.size() >= 3; }
  [[nodiscard]] bool agree(const Function& own, const Function& right, bool up_to_constant = false) const;
  // Whether the function is 0 where this parameter has this value, and the others are at their best.
  [[nodiscard]] bool has_root(const Function& function, std::size_t parameter, double value) const;

 private:
  [[nodiscard]] double reach_of(std::size_t parameter, double size) const;
  void choose_probes(const Point& reaches, bool are_shares);

  const estimation::Shape* shape_;
  Point peak_;
  Point scales_;
  std::vector<Point> probes_;
};

}  // namespace bayeskit::homework
