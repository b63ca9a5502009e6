#include <algorithm>

#include "classifier/predictor.hpp"
#include "numeric/softmax.hpp"
#include "support/limits.hpp"

namespace bayeskit {
namespace {

constexpr Message value_skipped{
    "unseen-skipped", "No training row has {values} in column \"{column}\", so it is left out of the product.",
    "训练数据的“{column}”列中没有 {values}，因此未计入乘积。"};
constexpr Message value_smoothed{
    "unseen-smoothed", "No training row has {values} in column \"{column}\", so it counts as 0 before smoothing.",
    "训练数据的“{column}”列中没有 {values}，平滑前按 0 次计。"};
constexpr Message value_moved{
    "nearest-value",
    "No training row has {value} in column \"{column}\", so it counts as the nearest value, {nearest}.",
    "训练数据的“{column}”列中没有 {value}，因此按最接近的值 {nearest} 处理。"};
constexpr Message zero_factor{"zero-factor",
                              "Class \"{class}\" scores zero, because the factor of \"{column}\" for {value} is zero.",
                              "类别“{class}”的得分为零，因为“{column}”列取 {value} 的因子为零。"};
constexpr Message all_zero{
    "all-scores-zero",
    "Every class scores zero, so there is no posterior and no label. Smoothing (alpha above 0) removes zero counts.",
    "所有类别的得分都为零，因此没有后验概率，也没有预测结果。平滑（alpha 大于 0）可以消除零计数。"};
constexpr Message tie{"tie", "{classes} tie, and predict gives the first.",
                      "{classes} 得分相同，predict 给出其中第一个。"};
constexpr Message too_long{"fractions-too-long", "The fractions would run past {digits} digits, so decimals are given.",
                           "分数将超过 {digits} 位，因此改用小数。"};

void note_unseen(const Predictor& predictor, const Batch& batch, Notes& notes) {
  for (const auto& [input, number, code] : batch.moved) {
    const Column& column = *predictor.basis().schema.inputs()[input];
    notes.push_back(
        note(value_moved, {{"column", column.name}, {"value", number}, {"nearest", column.levels->value(code)}}));
  }
  const std::vector<Survey::Stranger> unseen = predictor.survey(batch).unseen;
  const Message& message = predictor.basis().settings.unseen == Unseen::smooth ? value_smoothed : value_skipped;
  for (std::size_t i = 0; i < unseen.size();) {
    const Column* column = unseen[i].column;
    Dictionary listed;
    Value values = Value::list();
    for (; i < unseen.size() && unseen[i].column == column; ++i) {
      if (listed.intern(unseen[i].value.spelled()) == values.size()) values.push(unseen[i].value);
    }
    notes.push_back(note(message, {{"column", column->name}, {"values", values}}));
  }
}

// Says whether the product is inexact only because it grew too long.
bool multiply_out(ClassWorking& working, Notes& notes) {
  working.score = working.prior.value;
  working.log_score = working.prior.log;
  bool is_rational = working.score.is_exact();
  for (const Factor& factor : working.factors) {
    working.log_score += factor.weight * factor.log;
    working.score *= factor.weight == 1 ? factor.value : pow(factor.value, Quantity::approximate(factor.weight));
    is_rational =
        is_rational && factor.base.value_or(factor.value).is_exact() && factor.power.is_integer() && factor.weight == 1;
    if (factor.log == -HUGE_VAL)
      notes.push_back(
          note(zero_factor, {{"class", working.label}, {"column", factor.column}, {"value", factor.level}}));
  }
  if (!working.score.is_exact()) working.score = Quantity::approximate(std::exp(working.log_score));
  return is_rational && !working.score.is_exact();
}

// Says the same of the evidence and the posteriors.
bool normalise(Explanation& explanation, std::size_t stride) {
  std::vector<ClassWorking>& classes = explanation.classes;
  std::vector<double> probabilities(stride);
  for (std::size_t c = 0; c < classes.size(); ++c) {
    probabilities[c] = classes[c].log_score;
    explanation.evidence += classes[c].score;
  }
  std::int32_t top = 0;
  softmax(probabilities.data(), 1, classes.size(), &top, &explanation.log_evidence);
  if (top < 0) {
    explanation.notes.push_back(note(all_zero));
    return false;
  }
  const auto possible =
      std::ranges::count_if(classes, [](const ClassWorking& working) { return working.log_score > -HUGE_VAL; });
  bool overflows = false;
  Value tied = Value::list();
  for (std::size_t c = 0; c < classes.size(); ++c) {
    // Against classes that are impossible, even an irrational score has a posterior of exactly 1.
    const bool is_possible = classes[c].log_score > -HUGE_VAL;
    const Quantity exact =
        !is_possible || possible == 1 ? Quantity(is_possible ? 1 : 0) : classes[c].score / explanation.evidence;
    classes[c].posterior = exact.is_exact() ? exact : Quantity::approximate(probabilities[c]);
    overflows = overflows || !exact.is_exact();
    if (probabilities[c] != probabilities[static_cast<std::size_t>(top)]) continue;
    explanation.best.push_back(c);
    tied.push(classes[c].label);
  }
  if (tied.size() > 1) explanation.notes.push_back(note(tie, {{"classes", tied}}));
  return overflows &&
         std::ranges::all_of(classes, [](const ClassWorking& working) { return working.score.is_exact(); });
}

void add_risks(const Loss& loss, Explanation& explanation) {
  if (loss.decisions.empty() || explanation.best.empty()) return;
  std::vector<Quantity> posteriors;
  posteriors.reserve(explanation.classes.size());
  for (const ClassWorking& working : explanation.classes) posteriors.push_back(*working.posterior);
  std::vector<Quantity> risks;
  loss.risks(posteriors.data(), risks);
  const double least = std::ranges::min(risks, {}, &Quantity::value).value();
  for (std::size_t d = 0; d < risks.size(); ++d) {
    explanation.risks.push_back({loss.decisions[d], risks[d]});
    if (Loss::is_least(risks[d].value(), least)) explanation.decisions.push_back(d);
  }
}

}  // namespace

Explanation explain(const Predictor& predictor, const Batch& batch) {
  predictor.require_classes();
  Explanation explanation;
  note_unseen(predictor, batch, explanation.notes);
  explanation.classes.resize(predictor.classes());
  predictor.for_each_column([&](const Scorer& scorer, std::size_t column) {
    for (std::vector<Factor>& row : scorer.explain(batch, column, explanation.notes)) {
      for (std::size_t c = 0; c < row.size(); ++c) explanation.classes[c].factors.push_back(std::move(row[c]));
    }
  });
  bool is_too_long = false;
  for (std::size_t c = 0; c < predictor.classes(); ++c) {
    explanation.classes[c].label = predictor.basis().label(c);
    explanation.classes[c].prior = predictor.priors()[c];
    is_too_long |= multiply_out(explanation.classes[c], explanation.notes);
  }
  is_too_long |= normalise(explanation, predictor.basis().stride);
  if (is_too_long) explanation.notes.push_back(note(too_long, {{"digits", limits::exact_digits}}));
  add_risks(predictor.loss(), explanation);
  return explanation;
}

}  // namespace bayeskit
