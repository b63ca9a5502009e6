#pragma once

#include <string_view>
#include <vector>

#include "homework/problems/derivation/problem.hpp"

namespace bayeskit::homework {

// What a problem's `ask` makes of its worksheet.
class Asking {
 public:
  explicit Asking(const FormulaProblem& problem);

  [[nodiscard]] bool names(std::string_view step) const;
  // Adds each `of`, so that the steps about it are built.
  [[nodiscard]] Detail with_subjects(Detail detail) const;
  // The steps asked for are the question, and the solution keeps besides only the lines that lead to them.
  void choose_steps(Worksheet& sheet) const;
  // Such as "Find the mean of the estimator 4x̄²."
  [[nodiscard]] Text describe_task(const Worksheet& sheet) const;

 private:
  [[nodiscard]] bool is_about_subject(const Step& step) const;
  [[nodiscard]] bool fits(const StepAbout& entry, const Step& step) const;
  [[nodiscard]] bool leads_on(const Step& step) const;

  std::vector<StepAbout> entries_;
  Place place_;
};

}  // namespace bayeskit::homework
