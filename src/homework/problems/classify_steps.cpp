#include "homework/problems/classify_steps.hpp"

#include <algorithm>
#include <cmath>

#include "classifier/explain/overview.hpp"
#include "homework/problems/factor_steps.hpp"
#include "homework/problems/posterior_steps.hpp"
#include "homework/sheet/causes.hpp"
#include "homework/sheet/sentences.hpp"
#include "support/limits.hpp"

namespace bayeskit::homework {
namespace {

constexpr StepKind absent_step{
    "absent",
    {"Absent words", "未出现的词"},
    {"In the Bernoulli model, each word of the vocabulary that the document lacks gives a factor of 1 − p.",
     "在伯努利模型中，词表里每个未在文档中出现的词都贡献因子 1 − p。"}};
constexpr StepKind product_step{
    "product",
    {"Product of the factors", "因子之积"},
    {"Naive Bayes takes the features as independent within a class, so their factors multiply.",
     "朴素贝叶斯假设给定类别时各特征相互独立，因此各因子相乘。"}};

// Past this many factors nobody works by hand, and a slip for leaving out each would cost their square.
constexpr std::size_t most_worked_factors = 40;

Quantity complement(Values values) { return 1 - values[0]; }

// The second stage: from a query's factors to each class's product.
class Products {
 public:
  Products(const FactorSteps& steps, const Explanation& explanation)
      : steps_(steps), sheet_(steps.sheet), explanation_(explanation) {}

  // Adds a class's factors, and gives the step for their product without adding it.
  Step of_class(std::size_t c) {
    const std::vector<Factor>& factors = explanation_.classes[c].factors;
    terms_.clear();
    shown_.clear();
    std::vector<Index> columns;
    for (std::size_t first = 0, end = 0; first < factors.size(); first = end) {
      while (end < factors.size() && factors[end].column == factors[first].column) ++end;
      columns.push_back(factors[first].is_word ? add_document(c, first, end) : add_value(c, first));
    }
    Step step = product(c, columns, factors, "P(x | #)");
    step.kind = &product_step;
    step.one_digit = true;
    if (shown_.size() <= most_worked_factors) step.working = joined(shown_, " · ");
    if (terms_.size() > 1) step.slips.push_back({&causes::added, sum_of(terms_)});
    return step;
  }

 private:
  [[nodiscard]] FactorRow row_at(std::size_t position) const {
    FactorRow row;
    for (const ClassWorking& working : explanation_.classes) row.push_back(&working.factors[position]);
    return row;
  }

  Index add_value(std::size_t c, std::size_t position) {
    const Factor& factor = explanation_.classes[c].factors[position];
    const Index index = factor.curve ? steps_.add_density(factor, c) : steps_.add_cell(row_at(position), c);
    sheet_.steps[index].level_is_implied = true;
    add_term(index, 1);
    return index;
  }

  void add_term(Index index, const Quantity& power) {
    terms_.insert(terms_.end(), static_cast<std::size_t>(std::clamp(power.value(), 1.0, 20.0)), index);
    if (!steps_.detail.prose) return;
    const Math base = figure_of(sheet_.steps[index]);
    shown_.push_back(power == 1 ? base : raised(base, power));
  }

  // The words of one column. Their product is that column's factor, which can be answered though it is not listed.
  Index add_document(std::size_t c, std::size_t first, std::size_t end) {
    const auto factors = std::span(explanation_.classes[c].factors).subspan(first, end - first);
    const std::size_t unknown = unknown_words(factors[0].column);
    std::vector<Index> inputs;
    std::vector<Index> lacking;
    for (std::size_t i = 0; i < factors.size(); ++i) {
      const Factor& factor = factors[i];
      if (factor.level.is_missing()) {
        lacking.push_back(sheet_.add({.value = factor.value, .scale = Scale::probability}));
        continue;
      }
      const Index cell = steps_.add_cell(row_at(first + i), c, unknown);
      if (factor.is_absent) {
        lacking.push_back(sheet_.derive({.calculation = {&complement, {cell}}, .scale = Scale::probability}));
        continue;
      }
      add_term(cell, factor.power);
      inputs.push_back(factor.power == 1 ? cell : add_repeats(factor, cell, i));
    }
    const std::size_t present = inputs.size();
    if (!lacking.empty()) inputs.push_back(add_absent(c, factors.subspan(present), lacking));
    if (unknown > 0 && factors[0].counts && steps_.detail.slips)
      inputs.push_back(add_unknown(*factors[0].counts, unknown));
    Step step = product(c, inputs, factors, "", present);
    step.kind = &likelihood_step;
    step.column = factors[0].column;
    step.title = math("P(# | #)", {word(step.column), word(step.label.spelled())});
    step.is_listed = false;
    return sheet_.add(std::move(step));
  }

  Index add_repeats(const Factor& factor, Index cell, std::size_t position) {
    const auto times = [cell](const Quantity& power) {
      return Calculation{[power](Values own) { return pow(own[0], power); }, {cell}};
    };
    const int habit = -2 - static_cast<int>(position);  // apart from those that leave out a whole word
    return sheet_.add({.value = factor.value,
                       .calculation = times(factor.power),
                       .slips = {{&causes::no_factor, times(factor.power - 1), habit}},
                       .scale = Scale::probability});
  }

  Index add_absent(std::size_t c, std::span<const Factor> factors, const std::vector<Index>& inputs) {
    std::vector<Math> parts;
    for (std::size_t i = 0; steps_.detail.prose && factors.size() <= most_worked_factors && i < factors.size(); ++i) {
      if (factors[i].counts) parts.push_back(math("(1 − #)", {figure(1 - factors[i].value)}));
    }
    terms_.insert(terms_.end(), inputs.begin(), inputs.end());
    Step step = product(c, inputs, factors, "Π(1 − P(w | #))", 0);
    step.kind = &absent_step;
    step.column = factors[0].column;
    step.working = joined(parts, " · ");
    step.slips = {{&causes::absent_ignored, constant(1)}};
    if (steps_.detail.prose) shown_.push_back(figure_of(step));
    return sheet_.add(std::move(step));
  }

  // A factor of 1, until someone gives the unknown words a count of zero, and perhaps a place in the vocabulary.
  Index add_unknown(const Counts& counts, std::size_t unknown) {
    Step step{.value = 1, .scale = Scale::probability};
    for (const int habit : {0, 1}) {
      const Quantity share = smoothed<Quantity>(0, counts.total, counts.pseudo_count, counts.levels + unknown * habit);
      step.slips.push_back({&causes::unknown_kept, constant(pow(share, unknown)), habit});
    }
    return sheet_.add(std::move(step));
  }

  [[nodiscard]] std::size_t unknown_words(const std::string& column) const {
    for (const Note& note : explanation_.notes) {
      if (note.code == "unseen-skipped" && detail_of(note, "column") == column)
        return note.details.get("values").size();
    }
    return 0;
  }

  // Any of the first `omissible` inputs may be left out by mistake.
  Step product(std::size_t c, const std::vector<Index>& inputs, std::span<const Factor> factors, std::string_view title,
               std::size_t omissible = SIZE_MAX) {
    Step step{.label = steps_.label(c),
              .log = 0,
              .calculation = product_of(inputs),
              .role = Role::subtotal,
              .scale = sheet_.scale_of(inputs)};
    for (const Factor& factor : factors) *step.log += factor.log;
    step.value = sheet_.calculate(step.calculation);
    if (!step.value.is_exact()) step.value = Quantity::approximate(std::exp(*step.log));
    if (!title.empty()) step.title = math(title, {word(step.label.spelled())});
    const bool can_omit = steps_.detail.slips && inputs.size() > 1 && inputs.size() <= most_worked_factors;
    for (std::size_t i = 0; can_omit && i < std::min(inputs.size(), omissible); ++i) {
      std::vector<Index> fewer = inputs;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
      // The habit is the same factor in every class, and tells words from columns.
      step.slips.push_back(
          {&causes::no_factor, product_of(std::move(fewer)), static_cast<int>(2 * i + (title.empty() ? 1 : 0))});
    }
    return step;
  }

  const FactorSteps& steps_;
  Worksheet& sheet_;
  const Explanation& explanation_;
  std::vector<Index> terms_;  // the present class's factors, a word as often as it occurs
  std::vector<Math> shown_;
};

// A misspelt value would silently drop its factor. An unknown word is often the point of a question.
void doubt_unseen_values(Worksheet& sheet, Model& model) {
  for (const Note& unseen : sheet.notes) {
    if (unseen.code != "unseen-skipped" && unseen.code != "unseen-smoothed") continue;
    const Column& column = *model.schema().find(detail_of(unseen, "column").string);
    if (column.kind == ColumnKind::words) continue;
    Note& doubt = sheet.doubts.emplace_back(unseen);
    if (column.kind != ColumnKind::categorical) continue;
    const Levels& known = model.schema().categories[column.index]->levels;
    std::vector<std::string> levels;
    for (std::size_t code = Levels::first; code < known.end(); ++code) levels.push_back(known.value(code).spelled());
    const std::vector<std::string_view> names(levels.begin(), levels.end());
    if (!names.empty()) add_sentence(doubt.message, suggest(unseen.details.get("values").at(0).spelled(), names));
  }
}

// Every cell and parameter that the query has not brought in already.
void add_tables(const FactorSteps& steps, bool are_listed) {
  Worksheet& sheet = steps.sheet;
  const std::size_t first = sheet.steps.size();
  const auto is_present = [&](const Factor& factor) {
    return std::ranges::any_of(std::span(sheet.steps).first(first), [&](const Step& step) {
      return step.column == factor.column && (factor.curve || step.level == factor.level);
    });
  };
  for (const FittedColumn& column : fitted_tables(steps.model->predictor(), limits::problem_steps)) {
    std::vector<FactorRow> rows;
    for (const std::vector<Factor>& cells : column.rows) {
      if (is_present(cells[0])) continue;
      rows.emplace_back();
      for (const Factor& cell : cells) rows.back().push_back(&cell);
    }
    for (std::size_t c = 0; c < steps.model->predictor().classes(); ++c) {
      for (const FactorRow& row : rows) {
        row[c]->curve ? static_cast<void>(steps.add_parameters(*row[c], c)) : static_cast<void>(steps.add_cell(row, c));
      }
    }
  }
  for (Step& step : std::span(sheet.steps).subspan(first)) step.is_listed = step.is_listed && are_listed;
}

}  // namespace

Worksheet classify_steps(const std::shared_ptr<Model>& model, const std::optional<NamedCells>& query,
                         const Detail& detail, const TableRows* rows) {
  model->predictor().require_classes();
  const std::size_t classes = model->predictor().classes();
  limits::check(std::max(classes, model->predictor().loss().decisions.size()), limits::problem_classes,
                {"classes in one problem", "一道题的类别"});
  Worksheet sheet;
  const FactorSteps steps{sheet, model, detail, rows};
  std::vector<Index> priors;
  priors.reserve(classes);
  for (std::size_t c = 0; c < classes; ++c) priors.push_back(steps.add_prior(c));
  if (query) {
    LabelTable row(*query);
    const Explanation explanation = model->explain(row);
    Products builder(steps, explanation);
    std::vector<Step> products;
    products.reserve(classes);
    for (std::size_t c = 0; c < classes; ++c) products.push_back(builder.of_class(c));
    add_posterior_steps(sheet, explanation, model->predictor().loss(), priors, std::move(products), detail);
    sheet.notes = explanation.notes;
    doubt_unseen_values(sheet, *model);
  }
  if (!query || detail.tables) add_tables(steps, !query || detail.lists_tables);
  return sheet;
}

std::string describe_row(const NamedCells& row) {
  std::string text;
  for (const auto& [name, cell] : row) {
    if (const std::string shown = cell.spelled(); !shown.empty())
      text.append(text.empty() ? "" : ", ").append(name).append(" = ").append(shown);
  }
  return text;
}

}  // namespace bayeskit::homework
