#include "convert/classifier.hpp"

namespace bayeskit::convert {
namespace {

void add_curve(const Factor& factor, Value& result) {
  const auto& [density, parameters, sample, is_kernel] = *factor.curve;
  Value named = Value::object();
  if (is_kernel) {
    named.append("bandwidth", parameters[0]);
  } else {
    for (std::size_t i = 0; i < density->parameter_names.size(); ++i)
      named.append(density->parameter_names[i], parameters[i]);
  }
  if (sample) result.append("total", sample->weight.value());
  result.append("parameters", named);
}

Value with_log(const Quantity& quantity, double log) { return to_value(quantity).append("log", log); }

Value with_weight(Value written, const Factor& factor) {
  return factor.weight == 1 ? written : written.append("weight", factor.weight);
}

// The quantity, and the counts behind it.
Value with_counts(const Factor& factor) {
  Value result = factor.value;
  if (!factor.counts) return result;
  const auto& [count, total, pseudo_count, levels] = *factor.counts;
  return result.append("count", count.value())
      .append("total", total.value())
      .append("pseudoCount", pseudo_count)
      .append("levels", levels.value());
}

Value write_factor(const Factor& factor) {
  Value result = Value::object(
      {{"column", factor.column}, {"family", factor.family}, {"level", factor.level}, {"log", factor.log}});
  result.assign(with_counts(factor));
  if (factor.curve) add_curve(factor, result);
  if (factor.base) result.append("base", *factor.base).append("power", factor.power.value());
  if (factor.is_absent) result.append("absent", true);
  if (!factor.columns.empty()) result.append("columns", factor.columns);
  return with_weight(result, factor);
}

Value write_column(const FittedColumn& column) {
  Value result = Value::object({{"column", column.name}, {"family", column.family}});
  Value rows = Value::list();
  for (const std::vector<Factor>& row : column.rows) {
    Value cells = Value::list();
    for (const Factor& factor : row) {
      Value cell = factor.curve ? Value::object({{"family", factor.family}}) : with_counts(factor);
      if (factor.curve) add_curve(factor, cell);
      cells.push(cell);
    }
    if (row.front().curve) return result.append("classes", cells);
    rows.push(Value::object({{"level", row.front().level}, {"probabilities", cells}}));
  }
  return result.append("rows", rows).append("levels", column.levels);
}

}  // namespace

Value write_explanation(const Explanation& explanation) {
  Value classes = Value::list();
  for (const ClassWorking& working : explanation.classes) {
    Value factors = Value::list();
    for (const Factor& factor : working.factors) factors.push(write_factor(factor));
    classes.push(Value::object({{"label", working.label},
                                {"prior", with_weight(with_counts(working.prior), working.prior)},
                                {"factors", factors},
                                {"score", with_log(working.score, working.log_score)},
                                {"posterior", working.posterior}}));
  }
  Value best = Value::list();
  for (const std::size_t position : explanation.best) best.push(explanation.classes[position].label);
  Value result = Value::object({{"classes", classes},
                                {"best", best},
                                {"evidence", with_log(explanation.evidence, explanation.log_evidence)},
                                {"notes", explanation.notes}});
  if (explanation.risks.empty()) return result;
  Value risks = Value::list();
  Value decisions = Value::list();
  for (const auto& [decision, risk] : explanation.risks)
    risks.push(Value::object({{"decision", decision}, {"risk", risk}}));
  for (const std::size_t position : explanation.decisions) decisions.push(explanation.risks[position].decision);
  return result.append("risks", risks).append("decisions", decisions);
}

Value write_tables(const FactorsByClass& priors, const std::vector<FittedColumn>& columns) {
  Value shares = Value::list();
  for (const Factor& prior : priors) shares.push(with_counts(prior));
  Value tables = Value::list();
  for (const FittedColumn& column : columns) tables.push(write_column(column));
  return Value::object({{"priors", shares}, {"columns", tables}});
}

}  // namespace bayeskit::convert
