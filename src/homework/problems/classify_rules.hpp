#pragma once

#include <optional>
#include <vector>

#include "classifier/model.hpp"
#include "homework/sheet/worksheet.hpp"

// The rules on which courses differ: smoothing, the class prior, the variance and the text model.
namespace bayeskit::homework {

// Changes to a problem's options.
struct RuleChanges {
  std::optional<Given<Bound::non_negative>> alpha{}, class_alpha{};
  std::optional<Variance> variance{};
  std::optional<std::vector<ColumnSpec>> columns{};

  [[nodiscard]] FitOptions applied_to(FitOptions options) const;
};

struct OtherRules {
  Convention convention;  // without its `work`
  RuleChanges changes{};
};

// In all three, `model` was fitted with `options`.
// Every combination that some course follows, those of fewest changes first.
std::vector<OtherRules> other_rules(Model& model, const FitOptions& options);
// The default of each rule that the options leave open.
RuleChanges open_rules(Model& model, const FitOptions& options);
// Only what the options state, since the rest is open to the student.
Text describe_rules(Model& model, const FitOptions& options);

}  // namespace bayeskit::homework
