#pragma once

#include <vector>

#include "classifier/model.hpp"
#include "homework/sheet/rule_changes.hpp"
#include "homework/sheet/worksheet.hpp"

// The rules on which courses differ: smoothing, the class prior, the variance and the text model.
namespace bayeskit::homework {

FitOptions with_changes(FitOptions options, const RuleChanges& changes);

// In all three, `model` was fitted with `options`.
// Every combination that some course follows, those of fewest changes first. They have no `work` yet.
std::vector<Convention> other_rules(Model& model, const FitOptions& options);
// The default of each rule that the options leave open.
RuleChanges open_rules(Model& model, const FitOptions& options);
// Only what the options state, since the rest is open to the student.
Text describe_rules(Model& model, const FitOptions& options);

}  // namespace bayeskit::homework
