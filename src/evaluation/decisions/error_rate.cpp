#include "evaluation/decisions/error_rate.hpp"

#include <algorithm>
#include <cmath>

#include "evaluation/decisions/boundary.hpp"
#include "support/limits.hpp"

namespace bayeskit::decisions {
namespace {

constexpr Message not_discrete{
    "no-error-rate",
    "An error rate needs one numeric column, or columns that are all discrete and fully stated, and \"{column}\" is neither. Name one column, or measure the error on data.",
    "错误率需要一个数值列，或全部为离散型且概率完整的若干列，而“{column}”列不满足。请指定一列，或在数据上估计错误率。"};
constexpr Phrase outcomes{"combinations of values", "取值组合"};

using ByClass = std::vector<Quantity>;
using Chances = std::vector<ByClass>;  // [decision or value][class]

Chances whole_chances(const Line& line) {
  const auto [first, last, is_complete] = line.wholes();
  Chances chances;
  for (double x = first; x <= last; ++x) {
    ByClass& row = chances.emplace_back();
    for (std::size_t c = 0; c < line.classes(); ++c) {
      const Curve& curve = line.curve(c);
      row.push_back(is_complete && last <= 100 ? curve.density->density(Quantity::decimal(x), curve.parameters)
                                               : Quantity::approximate(std::exp(line.log_density(c, x))));
    }
  }
  return chances;
}

// The probability of each value in each class. Empty for a column that the model leaves out.
Chances chances_of(const Feature& feature, std::size_t classes) {
  const Column& column = feature.view->column;
  const auto require = [&](bool holds) {
    if (!holds) fail(not_discrete, {{"column", column.name}});
  };
  require(column.kind != ColumnKind::words);
  if (!feature.curves().empty()) {
    const Line line(feature);
    require(line.is_discrete());
    return whole_chances(line);
  }
  const FittedColumn fitted = feature.view->table(limits::decided_outcomes + 1);
  limits::check(fitted.levels, limits::decided_outcomes, outcomes);
  const bool is_given = column.kind == ColumnKind::given;
  require(!is_given || fitted.rows.size() == std::max<std::size_t>(fitted.levels, 1));
  Chances chances;
  ByClass rest(classes, 1);
  for (const std::vector<Factor>& cells : fitted.rows) {
    ByClass& row = chances.emplace_back();
    for (std::size_t c = 0; c < classes; ++c) rest[c] -= row.emplace_back(cells[c].value);
  }
  // What a question's table leaves over is one further value.
  for (Quantity& each : rest) {
    require(compare_to_one(1 - each) <= 0);
    if (compare_to_one(1 - each) == 0) each = 0;
  }
  if (is_given && std::ranges::any_of(rest, &Quantity::sign)) chances.push_back(rest);
  return chances;
}

// Goes through every combination of the columns' values.
Chances by_enumeration(const Rule& rule, std::span<const Feature> features) {
  const std::size_t classes = rule.priors.size();
  std::vector<Chances> columns;
  std::vector<double> weights;
  std::size_t count = 1;
  for (const Feature& feature : features) {
    Chances chances = chances_of(feature, classes);
    if (chances.empty()) continue;
    count = static_cast<std::size_t>(std::min(static_cast<double>(count) * static_cast<double>(chances.size()), 1e9));
    limits::check(count, limits::decided_outcomes, outcomes);
    columns.push_back(std::move(chances));
    weights.push_back(feature.view->weight);
  }
  Chances decided(rule.predictor.answers().size(), ByClass(classes));
  const Quantity one = count * classes <= limits::exact_outcomes ? 1 : Quantity::approximate(1);
  for (std::size_t outcome = 0; outcome < count; ++outcome) {
    ByClass joint(classes, one);
    std::vector<double> logs(classes);
    for (std::size_t j = 0, rest = outcome; j < columns.size(); rest /= columns[j++].size()) {
      const ByClass& row = columns[j][rest % columns[j].size()];
      for (std::size_t c = 0; c < classes; ++c) {
        joint[c] *= row[c];
        if (weights[j] != 0) logs[c] += weights[j] * std::log(row[c].value());
      }
    }
    const int decision = rule.choose(logs).decision;
    for (std::size_t c = 0; c < classes && decision != Rule::nothing; ++c) {
      decided[static_cast<std::size_t>(decision)][c] += joint[c];
    }
  }
  return decided;
}

Chances by_regions(const Rule& rule, const Line& line) {
  Chances decided(rule.predictor.answers().size(), ByClass(line.classes()));
  for (const auto& [from, to, decision] : regions_of(rule, line)) {
    for (std::size_t c = 0; c < line.classes(); ++c) {
      decided[static_cast<std::size_t>(decision)][c] += line.probability(c, from, to);
    }
  }
  return decided;
}

}  // namespace

ErrorRates error_rates(const Rule& rule, std::span<const Feature> features) {
  limits::check(rule.priors.size(), limits::decided_classes, {"classes", "类别"});
  const bool is_line = features.size() == 1 && !features[0].curves().empty() && !Line(features[0]).is_discrete();
  const Chances decided = is_line ? by_regions(rule, Line(features[0])) : by_enumeration(rule, features);
  const std::vector<Label> answers = rule.answers();
  ErrorRates rates;
  for (std::size_t c = 0; c < rule.priors.size(); ++c) rates.classes.push_back({rule.predictor.basis().label(c)});
  Quantity loss;
  for (std::size_t d = 0; d < answers.size(); ++d) {
    std::size_t named = 0;
    while (named < rule.priors.size() && rates.classes[named].label != answers[d]) ++named;
    for (std::size_t c = 0; c < rule.priors.size(); ++c) {
      const Quantity joint = rule.priors[c] * decided[d][c];
      loss += joint * rule.cost(d, c);
      if (named == rule.priors.size()) {
        rates.undecided += joint;
      } else if (named != c) {
        rates.overall += joint;
        rates.classes[c].error_rate += decided[d][c];
      }
    }
  }
  if (!rule.predictor.loss().decisions.empty()) rates.expected_loss = loss;
  return rates;
}

}  // namespace bayeskit::decisions
