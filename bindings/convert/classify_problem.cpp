#include "homework/problems/classify_problem.hpp"
#include "convert/classifier.hpp"
#include "convert/table.hpp"
#include "homework/problems/classify_rules.hpp"

namespace bayeskit::convert {

BAYESKIT_STRUCT(homework::ClassifyProblem, table, options, query);
BAYESKIT_STRUCT(homework::RuleChanges, (alpha, omitted), (class_alpha, omitted), (variance, omitted),
                (columns, omitted));

}  // namespace bayeskit::convert

namespace bayeskit {

BAYESKIT_READS(homework::ClassifyProblem)
BAYESKIT_WRITES(homework::RuleChanges)

}  // namespace bayeskit
