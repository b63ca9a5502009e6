#include "homework/problems/factor_steps.hpp"

#include <algorithm>
#include <cmath>

#include "classifier/explain/column_view.hpp"
#include "homework/sheet/causes.hpp"
#include "homework/sheet/sentences.hpp"

namespace bayeskit::homework {

constexpr StepKind likelihood_step{
    "likelihood",
    {"Likelihood", "似然"},
    {"A factor says how probable this value is within one class, so look at that class alone.",
     "每个因子表示在某一类别之内出现该取值的可能性，因此只看该类别。"}};

namespace {

constexpr StepKind prior_step{
    "prior",
    {"Prior", "先验"},
    {"The prior is how probable the class is before any feature is seen.", "先验是在看到任何特征之前，该类别的概率。"}};
constexpr StepKind parameter_step{"parameter",
                                  {"Parameters", "参数"},
                                  {"Each class has its own distribution, estimated from that class's values alone.",
                                   "每个类别各有一个分布，只用该类别的取值来估计。"}};

// Beyond a few classes, one of the other totals would fit by chance.
constexpr std::size_t most_confused_classes = 4;

// A word's counts are of its presence, even where the factor is for its absence.
Counts counts_of(const Factor& factor) {
  Counts counts = *factor.counts;
  if (factor.is_absent) counts.count = counts.total - counts.count;
  return counts;
}

void add_slip(Step& step, const Cause& cause, const Counts& counts, int habit = 0) {
  step.slips.push_back(
      {&cause, constant(smoothed(counts.count, counts.total, counts.pseudo_count, counts.levels)), habit});
}

// Those that a prior and a likelihood share.
void add_share_slips(Step& step, const Counts& counts) {
  const auto& [count, total, alpha, levels] = counts;
  if (alpha.sign() > 0) {
    add_slip(step, causes::numerator_only, {count + alpha, total, 0, levels}, step.role == Role::prior ? 1 : 0);
    if (step.role == Role::prior) add_slip(step, causes::alpha_once, {count, total, alpha, 1}, 1);
  }
  for (const int change : {1, -1}) {
    if (count + change >= 0 && count + change <= total)
      add_slip(step, causes::off_by_one, {count + change, total, alpha, levels}, Slip::one_off);
    if (count.sign() > 0 && total + change > count)
      add_slip(step, causes::off_by_one, {count, total + change, alpha, levels}, Slip::one_off);
  }
}

std::string row_numbers(const TableRows::Rows& rows) {
  constexpr std::size_t most = 30;
  std::string text;
  for (std::size_t i = 0; i < std::min(rows.size(), most); ++i)
    text += (i == 0 ? "" : ", ") + std::to_string(rows[i] + 1);
  return rows.size() > most ? text + ", …" : text;
}

// Gives a counted step its working and its counts, and ends its second hint.
void describe_counts(Step& step, const Counts& counts, TableRows::Rows rows, TableRows::Rows total_rows) {
  const auto& [count, total, alpha, levels] = counts;
  step.counting = {count.value(), total.value(), alpha, levels.value(), std::move(rows), std::move(total_rows)};
  if (alpha.sign() == 0) {
    if (total.sign() > 0) step.working = over(figure(count), figure(total));
    return;
  }
  const Math added = alpha == 1 ? figure(levels) : math("# · #", {figure(alpha), figure(levels)});
  step.working = over(math("# + #", {figure(count), figure(alpha)}), math("# + #", {figure(total), added}));
  add_sentence(step.method, say({"Then add {alpha} above, and {alpha} below for each of the {levels} possibilities.",
                                 "再在分子上加 {alpha}；共有 {levels} 种可能，分母上为每一种各加 {alpha}。"},
                                {{"alpha", alpha.text()}, {"levels", levels.text()}}));
}

const WordColumn* vocabulary_of(Model& model, const Factor& factor) {
  const auto& words = model.schema().words;
  const auto found = std::ranges::find(words, factor.column, &Column::name);
  return found == words.end() ? nullptr : *found;
}

Math title_of(const Factor& factor, const Label& label) {
  const Math of_class = word(label.spelled());
  if (factor.is_word) return math("P(# | #)", {word(factor.level.spelled()), of_class});
  const bool is_density = factor.curve && !factor.curve->density->is_discrete;
  return math(is_density ? "p(# = # | #)" : "P(# = # | #)",
              {word(factor.column), word(factor.level.spelled()), of_class});
}

}  // namespace

Index FactorSteps::add_prior(std::size_t c) const {
  const Factor prior = priors_of(model->predictor())[c];
  Step step{.kind = &prior_step,
            .label = label(c),
            .value = prior.value,
            .role = Role::prior,
            .scale = Scale::probability,
            .is_share = true};
  step.title = math("P(#)", {word(label(c).spelled())});
  if (prior.counts && rows != nullptr && detail.slips) add_share_slips(step, *prior.counts);
  if (prior.counts && rows != nullptr && detail.prose) {
    step.method = say({"Count the rows of class {class} ({rows}), out of all the rows.",
                       "数出类别为 {class} 的行（第 {rows} 行），再除以总行数。"},
                      {{"class", label(c)}, {"rows", row_numbers(rows->of_class(c))}});
    describe_counts(step, *prior.counts, rows->of_class(c), rows->labelled());
  }
  return sheet.add(std::move(step));
}

Index FactorSteps::add_cell(const FactorRow& row, std::size_t c, std::size_t unknown_words) const {
  const Factor& factor = *row[c];
  Step step{.kind = &likelihood_step,
            .label = label(c),
            .column = factor.column,
            .level = factor.level,
            .role = Role::factor,
            .scale = Scale::probability,
            .is_share = true};
  step.value = factor.is_absent ? 1 - factor.value : factor.base.value_or(factor.value);
  if (detail.slips || detail.prose) step.title = title_of(factor, label(c));
  if (factor.counts && detail.slips) add_count_slips(step, row, c, unknown_words);
  if (factor.counts && detail.prose && rows != nullptr) describe_cell(step, factor, c);
  return sheet.add(std::move(step));
}

void FactorSteps::add_count_slips(Step& step, const FactorRow& row, std::size_t c, std::size_t unknown_words) const {
  const Counts counts = counts_of(*row[c]);
  const auto& [count, total, alpha, levels] = counts;
  const WordColumn* vocabulary = vocabulary_of(*model, *row[c]);
  const bool counts_words = vocabulary != nullptr && vocabulary->model != EventModel::bernoulli;
  if (counts_words && rows != nullptr) {
    const Quantity having = rows->having(c, step.column, step.level).size();
    const Quantity documents = rows->having(c, step.column).size();
    add_slip(step, causes::documents_counted, {having, documents, alpha, levels}, 0);
    add_slip(step, causes::documents_counted, {having, documents, alpha, 2}, 1);
    add_slip(step, causes::documents_counted, {having, total, alpha, levels}, 2);
    add_slip(step, causes::documents_counted, {count, documents, alpha, levels}, 3);
  }
  if (counts_words && unknown_words > 0)
    add_slip(step, causes::unknown_kept, {count, total, alpha, levels + unknown_words}, 1);

  Quantity all_counts;
  Quantity all_totals;
  for (const Factor* each : row) {
    all_counts += counts_of(*each).count;
    all_totals += each->counts->total;
  }
  if (alpha.sign() > 0) add_slip(step, causes::alpha_once, {count, total, alpha, 1});
  add_slip(step, causes::all_rows, {count, all_totals, alpha, levels});
  for (std::size_t offset = 1; offset < row.size() && row.size() <= most_confused_classes; ++offset) {
    add_slip(step, causes::other_denominator, {count, row[(c + offset) % row.size()]->counts->total, alpha, levels},
             static_cast<int>(offset));
  }
  add_slip(step, causes::reversed, {count, all_counts, 0, levels});
  if (alpha.sign() > 0) {
    add_slip(step, causes::reversed, {count, all_counts, alpha, levels}, 1);
    if (counts_words) add_slip(step, causes::plus_two, {count, total, alpha, 2});
    add_slip(step, causes::k_as_classes, {count, total, alpha, row.size()});
  }
  // Leaving a count that is not zero unsmoothed is this mistake only where there is a zero to smooth.
  add_slip(step, causes::zero_only, {count, total, count.sign() > 0 ? 0 : alpha.sign() > 0 ? alpha : 1, levels});
  step.slips.back().is_passive = count.sign() > 0;
  add_share_slips(step, counts);
}

void FactorSteps::describe_cell(Step& step, const Factor& factor, std::size_t c) const {
  const WordColumn* vocabulary = vocabulary_of(*model, factor);
  TableRows::Rows counted;
  TableRows::Rows among;
  const bool is_complement = vocabulary != nullptr && vocabulary->model == EventModel::complement;
  for (std::size_t other = 0; other < model->predictor().classes(); ++other) {
    if ((other == c) == is_complement) continue;
    for (const std::uint32_t row : rows->having(other, step.column, step.level))
      counted.insert(std::ranges::lower_bound(counted, row), row);
    for (const std::uint32_t row : rows->having(other, step.column))
      among.insert(std::ranges::lower_bound(among, row), row);
  }
  // In the order of EventModel, and then for a categorical column.
  constexpr std::array<Phrase, 5> methods{{
      {"In the documents of class {class} ({rows}), count the occurrences of \"{value}\", out of all their words.",
       "在类别为 {class} 的文档（第 {rows} 篇）中，数出“{value}”出现的次数，再除以这些文档的总词数。"},
      {"Of the documents of class {class} ({rows}), count those that have \"{value}\".",
       "在类别为 {class} 的文档（第 {rows} 篇）中，数出含有“{value}”的篇数。"},
      {"In the documents of class {class} ({rows}), count \"{value}\" out of all their words, taking each word once a document.",
       "在类别为 {class} 的文档（第 {rows} 篇）中，每个词在一篇里只计一次，数出“{value}”的次数，再除以总词数。"},
      {"In the documents that are not of class {class} ({rows}), count the occurrences of \"{value}\", out of all their words.",
       "在类别不是 {class} 的文档（第 {rows} 篇）中，数出“{value}”出现的次数，再除以这些文档的总词数。"},
      {"Of the rows of class {class} ({rows}), count those where {column} is {value}.",
       "在类别为 {class} 的行（第 {rows} 行）中，数出 {column} 为 {value} 的行。"},
  }};
  step.method =
      say(methods.at(vocabulary != nullptr ? static_cast<std::size_t>(vocabulary->model) : 4),
          {{"class", label(c)}, {"rows", row_numbers(among)}, {"column", step.column}, {"value", step.level}});
  describe_counts(step, counts_of(factor), counted, among);
}

Calculation FactorSteps::add_parameters(const Factor& factor, std::size_t c) const {
  if (factor.curve->is_kernel || factor.curve->density->parameter_names.empty()) return {};
  const Curve& curve = *factor.curve;
  const Density* density = curve.density;
  const bool is_estimated = curve.sample.has_value();
  const bool is_normal = density->is_bell;
  std::vector<Index> inputs;
  // A normal's third step is its standard deviation, from which the density is then worked out.
  for (std::size_t i = 0; i < density->parameter_names.size() + (is_normal ? 1 : 0); ++i) {
    Step step{.kind = is_estimated ? &parameter_step : nullptr,
              .label = label(c),
              .column = factor.column,
              .is_listed = i < 2};
    step.parameter = i < 2 ? density->parameter_names[i] : "standardDeviation";
    step.value = i < 2 ? curve.parameters.at(i) : sqrt(curve.parameters[1]);
    if (is_estimated || i == 2)
      step.role = !is_normal || i == 0 ? Role::location : i == 1 ? Role::variance : Role::deviation;
    if (detail.slips || detail.prose)
      step.title = math("#(# | #)", {symbol_of(step.parameter), word(factor.column), word(label(c).spelled())});
    if (i == 2) {
      step.calculation = root_of(inputs.back());
      step.slips = {{&causes::deviation_for_variance, same_as(inputs.back()), 1}};
      inputs.pop_back();
    } else if (is_normal && i == 1) {
      step.slips = {{&causes::deviation_for_variance, constant(sqrt(step.value))}};
      if (is_estimated && curve.sample->scatter.sign() > 0) {
        const auto about_own_mean = [sample = *curve.sample, value = step.value](Values own) {
          return value * (1 + sample.weight * pow(own[0] - sample.mean, 2) / sample.scatter);
        };
        step.routes.push_back({about_own_mean, inputs});
        const Index squares = sheet.add({.value = curve.sample->scatter, .role = Role::aside});
        step.calculation = quotient_of(squares, sheet.add({.value = curve.sample->scatter / step.value}));
      }
    } else if (step.parameter == "rate") {
      step.slips = {{&causes::rate_for_mean, constant(1 / step.value)}};
    }
    if (is_estimated && detail.prose && rows != nullptr) describe_parameter(step, factor, c);
    if (i < 2 && density->described[i].lower >= 0 && density->described[i].upper <= 1) step.scale = Scale::probability;
    inputs.push_back(sheet.add(std::move(step)));
  }
  // The model owns the density, so the rule keeps it alive.
  const auto rule = [owner = model, density, is_normal, x = Quantity::decimal(factor.level.number)](Values own) {
    const Parameters<Quantity> parameters{own[0], is_normal ? own[1] * own[1] : own.back()};
    return density->is_valid({parameters[0].value(), parameters[1].value()}) ? density->density(x, parameters)
                                                                             : Quantity::approximate(NAN);
  };
  return {rule, std::move(inputs)};
}

void FactorSteps::describe_parameter(Step& step, const Factor& factor, std::size_t c) const {
  const Summary<Quantity>& sample = *factor.curve->sample;
  const TableRows::Rows among = rows->having(c, step.column);
  step.method = say({"Use the values of {column} in the rows of class {class} ({rows}).",
                     "使用类别为 {class} 的行（第 {rows} 行）中 {column} 的值。"},
                    {{"class", label(c)}, {"rows", row_numbers(among)}, {"column", step.column}});
  step.counting = {.total = sample.weight.value(), .total_rows = among};
  if (step.parameter == "mean" && sample.weight.sign() > 0)
    step.working = over(short_figure(sample.sum()), figure(sample.weight));
  if (step.role != Role::variance) return;
  const bool is_unbiased = model->settings().variance == Variance::unbiased;
  const Quantity divisor = is_unbiased ? sample.weight - 1 : sample.weight;
  add_sentence(step.method, say({"Divide their squared deviations from the mean by {divisor}.",
                                 "把它们的离差平方和除以 {divisor}。"},
                                {{"divisor", is_unbiased ? "n − 1" : "n"}}));
  // A variance of zero was replaced, and a note says so.
  if (sample.scatter / divisor == step.value) step.working = over(short_figure(sample.scatter), figure(divisor));
}

Index FactorSteps::add_density(const Factor& factor, std::size_t c) const {
  Step step{.kind = &likelihood_step,
            .label = label(c),
            .column = factor.column,
            .level = factor.level,
            .value = factor.value,
            .log = factor.log,
            .calculation = add_parameters(factor, c),
            .role = Role::factor,
            .scale = factor.curve->density->is_discrete ? Scale::probability : Scale::amount};
  if (detail.slips || detail.prose) step.title = title_of(factor, label(c));
  const Density& density = *factor.curve->density;
  // The bell's formula holds where it is over the value itself.
  const double x = factor.level.number;
  if (detail.prose && !factor.curve->is_kernel && density.is_bell && density.statistic(x) == x) {
    const auto& [mean, variance] = factor.curve->parameters;
    const Math distance =
        math(mean.sign() < 0 ? "(# + #)²" : "(# − #)²", {short_figure(Quantity::decimal(x)), short_figure(abs(mean))});
    const Math spread = short_figure(variance);
    step.working = math("# · exp#", {over(math("1"), square_root(math("2π · #", {spread}))),
                                     bracketed(math("−#", {over(distance, math("2 · #", {spread}))}))});
  }
  return sheet.add(std::move(step));
}

}  // namespace bayeskit::homework
