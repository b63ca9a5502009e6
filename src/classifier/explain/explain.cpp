// The members of Model that explain.
#include <algorithm>

#include "classifier/explain/column_view.hpp"
#include "classifier/model.hpp"
#include "classifier/schema/batch_reader.hpp"
#include "classifier/score/query_report.hpp"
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

constexpr Message unlabelled{"unlabelled-rows", "Rows without a label are left out: {rows}.",
                             "有 {rows} 行没有标签，未参与训练。"};
constexpr Message one_class{"one-class", "Every row is of class \"{class}\", so its probability is always 1.",
                            "所有行都属于类别“{class}”，因此它的概率恒为 1。"};
constexpr Message no_features{"no-features", "No column is used, so predictions are the class priors.",
                              "没有使用任何特征列，预测结果就是类别先验。"};
constexpr Message inexact_sums{
    "sums-not-exact", "Past {rows} rows or {cells} numeric cells, means and variances are decimals and not fractions.",
    "超过 {rows} 行或 {cells} 个数值单元格时，均值和方差以小数而非分数给出。"};
constexpr Message calibrated{"calibrated", "The model is calibrated: each factor is raised to its weight.",
                             "模型已校准：每个因子都取其权重的幂。"};

void note_unseen(const Predictor& predictor, const Batch& batch, Notes& notes) {
  for (const auto& [input, number, code] : batch.moved) {
    const Schema& schema = predictor.basis().schema;
    const CategoricalColumn& column = *schema.categories[input - schema.offset(ColumnKind::categorical)];
    notes.push_back(
        note(value_moved, {{"column", column.name}, {"value", number}, {"nearest", column.levels.value(code)}}));
  }
  const std::vector<Survey::Stranger> unseen = predictor.survey(batch).unseen;
  const Message& message = predictor.basis().settings.unseen == Unseen::smooth ? value_smoothed : value_skipped;
  for (std::size_t i = 0; i < unseen.size();) {
    const Column* column = unseen[i].column;
    Dictionary listed;
    std::vector<Label> values;
    for (; i < unseen.size() && unseen[i].column == column; ++i) {
      if (listed.intern(unseen[i].value.spelled()) == values.size()) values.push_back(unseen[i].value);
    }
    notes.push_back(note(message, {{"column", column->name}, {"values", values}}));
  }
}

Quantity raised(const Factor& factor) {
  return factor.weight == 1 ? factor.value : pow(factor.value, Quantity::approximate(factor.weight));
}

// Says whether the product is inexact only because it grew too long.
bool multiply_out(ClassWorking& working, Notes& notes) {
  working.score = raised(working.prior);
  working.log_score = weighted(working.prior.weight, working.prior.log);
  bool is_rational = working.score.is_exact();
  for (const Factor& factor : working.factors) {
    working.log_score += factor.weight * factor.log;
    working.score *= raised(factor);
    is_rational =
        is_rational && factor.base.value_or(factor.value).is_exact() && factor.power.is_integer() && factor.weight == 1;
    if (factor.log == -HUGE_VAL)
      notes.push_back(
          note(zero_factor, {{"class", working.label}, {"column", factor.column}, {"value", factor.level}}));
  }
  if (!working.score.is_exact()) working.score = Quantity::approximate(std::exp(working.log_score));
  return is_rational && !working.score.is_exact();
}

// Finds the evidence, the posteriors and the best classes. Says whether exact scores gave a posterior too long to keep.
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
  std::vector<Label> tied;
  for (std::size_t c = 0; c < classes.size(); ++c) {
    // Against classes that are impossible, even an irrational score has a posterior of exactly 1.
    const bool is_possible = classes[c].log_score > -HUGE_VAL;
    const Quantity exact =
        !is_possible || possible == 1 ? Quantity(is_possible ? 1 : 0) : classes[c].score / explanation.evidence;
    classes[c].posterior = exact.is_exact() ? exact : Quantity::approximate(probabilities[c]);
    overflows = overflows || !exact.is_exact();
    if (probabilities[c] != probabilities[static_cast<std::size_t>(top)]) continue;
    explanation.best.push_back(c);
    tied.push_back(classes[c].label);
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

Explanation work_out(const Predictor& predictor, const Batch& batch) {
  predictor.require_classes();
  Explanation explanation;
  note_unseen(predictor, batch, explanation.notes);
  explanation.classes.resize(predictor.classes());
  for (const View& view : views_of(predictor)) {
    if (view->weight == 0) continue;
    for (FactorsByClass& row : view->explain(batch, explanation.notes)) {
      for (std::size_t c = 0; c < row.size(); ++c) explanation.classes[c].factors.push_back(std::move(row[c]));
    }
  }
  FactorsByClass priors = priors_of(predictor);
  bool is_too_long = false;
  for (std::size_t c = 0; c < predictor.classes(); ++c) {
    explanation.classes[c].label = predictor.basis().label(c);
    explanation.classes[c].prior = std::move(priors[c]);
    is_too_long |= multiply_out(explanation.classes[c], explanation.notes);
  }
  is_too_long |= normalise(explanation, predictor.basis().stride);
  if (is_too_long) explanation.notes.push_back(note(too_long, {{"digits", limits::exact_digits}}));
  add_risks(predictor.loss(), explanation);
  return explanation;
}

// What was decided about the parameters is part of any working.
void note_parameters(const Predictor& predictor, Notes& notes) {
  for (Note& each : notes_of(predictor)) notes.push_back(std::move(each));
  if (predictor.classes() == 1) notes.push_back(note(one_class, {{"class", predictor.basis().label(0)}}));
  if (predictor.basis().schema.is_weighted()) notes.push_back(note(calibrated));
}

}  // namespace

Explanation Model::explain(Table& query) {
  query.is_query = true;
  BatchReader reader(schema_, query, settings_.unseen == Unseen::skip ? Purpose::explain : Purpose::inspect);
  reader.next();
  Explanation explanation = work_out(predictor(), reader.batch());
  if (!reader.match().strangers.empty()) explanation.notes.push_back(strangers_note(reader.match()));
  note_parameters(predictor(), explanation.notes);
  return explanation;
}

Notes Model::notes() {
  Notes all;
  schema_.add_notes(all);
  if (statistics_.unlabelled_rows > 0) all.push_back(note(unlabelled, {{"rows", statistics_.unlabelled_rows}}));
  if (schema_.inputs().empty()) all.push_back(note(no_features));
  note_parameters(predictor(), all);
  if (!statistics_.has_exact_sums && schema_.offset(ColumnKind::categorical) > 0)
    all.push_back(note(inexact_sums, {{"rows", limits::exact_rows}, {"cells", limits::exact_cells}}));
  return all;
}

}  // namespace bayeskit
