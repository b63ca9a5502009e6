#include <algorithm>

#include "homework/problems/classify_steps.hpp"
#include "homework/problems/kinds.hpp"
#include "homework/problems/parted_words.hpp"
#include "homework/sheet/causes.hpp"
#include "homework/sheet/sentences.hpp"
#include "support/limits.hpp"
#include "support/untyped.hpp"
#include "table/value_table.hpp"

namespace bayeskit::homework {
namespace {

// Another answer to one of the questions on which courses differ.
struct Choice {
  const Cause* cause;
  Value options;
  bool is_ruled_out;
};
using Choices = std::vector<Choice>;

bool has_counts(Model& model) { return !model.schema().categories.empty() || !model.schema().words.empty(); }

bool has_variance(Model& model) {
  const auto has_one = [](const NumericColumn* column) { return column->divides_by_choice(); };
  return std::ranges::any_of(model.schema().gaussians, has_one) ||
         std::ranges::any_of(model.schema().densities, has_one);
}

bool states(const Input& options, Input::Names keys) {
  return options["preset"] ||
         std::ranges::any_of(keys, [&](std::string_view key) { return static_cast<bool>(options[key]); });
}

// What the problem itself says of a column.
Value declared(const Input& options, const std::string& name) {
  const Value columns = options["columns"].value();
  for (std::size_t i = 0; columns.is_list() && i < columns.size(); ++i) {
    if (columns.at(i).get("name") == name) return columns.at(i);
  }
  return columns.get(name);
}

Choices text_choices(Model& model, const Input& options) {
  const auto& texts = model.schema().texts;
  if (texts.empty()) return {};
  const TextColumn& own = *texts[0];
  const Value stated = declared(options, texts[0]->name);
  Choices choices;
  const auto offer = [&](const Cause& cause, Fields changes, std::string_view key) {
    Value columns = Value::list();
    for (const ColumnSpec& column : model.columns()) {
      const bool is_text = std::holds_alternative<TextSpec>(column.options.family);
      columns.push(is_text ? without(untyped(column), {"clipQuery"}).assign(Value::object(changes)) : untyped(column));
    }
    choices.push_back({&cause, Value::object({{"columns", columns}}), !stated.get(key).is_null()});
  };
  if (own.model != EventModel::multinomial) offer(causes::word_counts, {{"model", "multinomial"}}, "model");
  if (own.model != EventModel::bernoulli) offer(causes::word_presence, {{"model", "bernoulli"}}, "model");
  for (const bool clips : {true, false}) {
    const Cause& cause = own.model != EventModel::binary ? causes::clipped_counts
                         : clips                         ? causes::clipped_query
                                                         : causes::unclipped_query;
    if (own.model == EventModel::binary && own.clip_query == clips) continue;
    offer(cause, {{"model", "binary"}, {"clipQuery", clips}}, own.model == EventModel::binary ? "clipQuery" : "model");
  }
  return choices;
}

std::array<Choices, 4> choices_of(Model& model, const Input& options) {
  const Settings& settings = model.settings();
  Choices smoothing;
  Choices prior;
  Choices variance;
  for (const int amount : {0, 1}) {
    if ((settings.m || settings.alpha != amount) && has_counts(model)) {
      smoothing.push_back({amount == 0 ? &causes::no_smoothing : &causes::laplace, Value::object({{"alpha", amount}}),
                           states(options, {"alpha", "m"})});
    }
    if (settings.class_prior.rule == ClassPrior::Rule::counted && settings.class_alpha != amount) {
      prior.push_back({amount == 0 ? &causes::unsmoothed_prior : &causes::smoothed_prior,
                       Value::object({{"classAlpha", amount}}), states(options, {"classAlpha"})});
    }
  }
  if (has_variance(model)) {
    const bool is_mle = settings.variance == Variance::mle;
    variance.push_back({is_mle ? &causes::unbiased_variance : &causes::mle_variance,
                        Value::object({{"variance", is_mle ? "unbiased" : "mle"}}), states(options, {"variance"})});
  }
  return {smoothing, prior, variance, text_choices(model, options)};
}

Value changed(const Value& options, const Value& changes) {
  return (changes.get("alpha").is_null() ? Value(options) : without(options, {"m"})).assign(changes);
}

// Settings that this model has no use for do not count.
std::vector<std::string_view> presets_with(Model& model, const Value& settings) {
  std::vector<std::string_view> names;
  for (const Preset& preset : presets) {
    if ((!has_counts(model) || settings.get("alpha") == Value(preset.alpha)) &&
        settings.get("classAlpha") == Value(preset.class_alpha) &&
        (!has_variance(model) || (settings.get("variance") == "mle") == (preset.variance == Variance::mle))) {
      names.push_back(preset.name);
    }
  }
  return names;
}

// Every combination of the choices, those of fewest changes first.
void add_conventions(Worksheet& sheet, const std::shared_ptr<Model>& model, const Input& options, const Input& query,
                     const std::shared_ptr<const TableRows>& rows) {
  std::vector<Convention> all{{{}, Value::object(), false}};
  for (const Choices& choices : choices_of(*model, options)) {
    for (std::size_t i = 0, count = all.size(); i < count; ++i) {
      for (const Choice& choice : choices) {
        Convention longer = all[i];
        longer.causes.push_back(choice.cause);
        longer.options.assign(choice.options);
        longer.is_ruled_out |= choice.is_ruled_out;
        all.push_back(std::move(longer));
      }
    }
  }
  const Value settings = untyped(model->settings().options());

  for (std::size_t size = 1; size <= 4; ++size) {
    for (const Convention& each : all) {
      const Value wanted = changed(settings, each.options);
      // No course smooths the prior and nothing else.
      const bool is_odd =
          has_counts(*model) && each.options.get("classAlpha") == Value(1) && wanted.get("alpha") == Value(0);
      if (each.causes.size() != size || is_odd) continue;
      Convention& added =
          sheet.conventions.emplace_back(each.causes, changed(options.value(), each.options), each.is_ruled_out);
      added.presets = presets_with(*model, wanted);
      // Settings change without the table being counted again.
      if (each.options.get("columns").is_null()) {
        added.work = [model, wanted, query, rows](const Detail& detail) {
          model->configure(typed<SettingOptions>(wanted));
          return classify_steps(model, query, detail, rows.get());
        };
      }
    }
  }
}

// The options, with the default put in for each rule that they leave open.
Value with_rules_stated(Model& model, const Input& options) {
  const Value settings = untyped(model.settings().options());
  Value stated = options.value();
  if (has_counts(model) && !states(options, {"alpha", "m"})) stated.set("alpha", settings.get("alpha"));
  if (!states(options, {"classAlpha", "classPrior"})) stated.set("classAlpha", settings.get("classAlpha"));
  if (has_variance(model) && !states(options, {"variance"})) stated.set("variance", settings.get("variance"));
  const auto is_open = [](const Choice& choice) { return !choice.is_ruled_out; };
  if (std::ranges::any_of(text_choices(model, options), is_open)) stated.set("columns", untyped(model.columns()));
  return stated;
}

// Only what the problem states, since the rest is open to the student.
Text describe_rules(Model& model, const Input& options) {
  const Settings& settings = model.settings();
  Text rules;
  if (states(options, {"alpha", "m"})) {
    add_item(rules, settings.m ? say({"the m-estimate with m = {m}", "m 估计（m = {m}）"}, {{"m", settings.m->text()}})
                    : settings.alpha == 0 || settings.alpha == 1
                        ? say((settings.alpha == 0 ? causes::no_smoothing : causes::laplace).words)
                        : say({"add {alpha} to each count", "每个计数加 {alpha}"}, {{"alpha", settings.alpha.text()}}));
  }
  if (options["classPrior"]) {
    add_item(rules, say({"the class prior is {prior}", "类先验为 {prior}"},
                        {{"prior", describe_query(options["classPrior"].value())}}));
  } else if (settings.class_alpha.sign() > 0) {
    add_item(rules, say({"add {alpha} to each class's count too", "每个类别的计数也加 {alpha}"},
                        {{"alpha", settings.class_alpha.text()}}));
  } else if (states(options, {"classAlpha"}) && settings.pseudo_count(1.0) > 0) {
    add_item(rules, say(causes::unsmoothed_prior.words));
  }

  for (const Column* column : model.schema().inputs().first(model.schema().offset(ColumnKind::categorical))) {
    add_item(rules, say({"{column} is {family}", "{column} 服从{family}"},
                        {{"column", column->name}, {"family", family_name(column->family)}}));
  }
  for (const TextColumn* column : model.schema().texts) {
    if (declared(options, column->name).get("model").is_null()) continue;
    constexpr Phrase complement{"words are counted in the other classes (the complement model)",
                                "在其余类别中计词（补集模型）"};
    add_item(rules, say(std::array{causes::word_counts.words, causes::word_presence.words, causes::clipped_counts.words,
                                   complement}
                            .at(static_cast<std::size_t>(column->model))));
    if (!column->clip_query) add_item(rules, say(causes::unclipped_query.words));
  }
  if (has_variance(model) && states(options, {"variance"}))
    add_item(rules, say((settings.variance == Variance::mle ? causes::mle_variance : causes::unbiased_variance).words));
  const Value loss = options["loss"].value();
  for (std::size_t d = 0; d < loss.size(); ++d) {
    add_item(rules, say({"deciding on {decision} costs ({costs})", "判为 {decision} 的损失为（{costs}）"},
                        {{"decision", loss.keys()[d]}, {"costs", describe_query(loss.at(d))}}));
  }
  return rules;
}

void describe(Worksheet& sheet, Model& model, const ValueTable& table, const Input& options, const Input& query) {
  sheet.question = say(query ? Phrase{"Use Naive Bayes to predict {target} for x: {query}.",
                                      "用朴素贝叶斯预测样本 x 的 {target}。x：{query}。"}
                             : Phrase{"Estimate every parameter of a Naive Bayes model of {target}.",
                                      "估计预测 {target} 的朴素贝叶斯模型的全部参数。"},
                       {{"target", model.schema().target}, {"query", describe_query(query.value())}});
  if (const Text rules = describe_rules(model, options); !rules.english.empty()) {
    add_sentence(sheet.question, say({"Rules: {rules}.", "规定：{rules}。"}, {{"rules", rules}}));
  }
  sheet.table.push_back(table.names);
  for (std::size_t row = 0; row < table.rows; ++row) {
    sheet.table.emplace_back();
    for (std::size_t column = 0; column < table.names.size(); ++column)
      sheet.table.back().push_back(describe_cell(table.at(row, column)));
  }
  for (const Note& note : model.notes()) {
    const auto is_same = [&](const Note& other) { return other.message.english == note.message.english; };
    if (std::ranges::none_of(sheet.notes, is_same)) sheet.notes.push_back(note);
  }
}

}  // namespace

Worksheet work_classify(const Input& problem, const Detail& detail) {
  problem.allow({"kind", "table", "options", "query"});
  const auto [cells, query] = with_words_parted(problem);
  ValueTable table(cells);
  table.reading.signs = false;  // courses count only words
  if (table.rows == 0) problem["table"].reject({"a table with at least one row", "至少有一行的表"});
  limits::check(table.rows, limits::problem_rows, {"rows in one problem", "一道题的行"});
  const Input options = problem["options"];
  // A problem's table is typed by a person, so its cells are read as a pasted table's are.
  Value reading = options.value();
  if (reading.is_object()) reading = without(reading, {"language"});
  if (reading.is_object() && !options["ignoreCase"]) reading.set("ignoreCase", true);
  const std::shared_ptr<Model> model = Model::fit(table, typed<FitOptions>({reading, options.path()}));
  model->schema().takes_nearest = false;  // no course teaches that, and stored problems must keep their answers
  const auto rows = detail.slips || detail.prose ? std::make_shared<const TableRows>(*model, table) : nullptr;
  Worksheet sheet = classify_steps(model, query, detail, rows.get());
  if (detail.prose) describe(sheet, *model, table, options, query);
  if (detail.conventions) {
    sheet.stated_options = with_rules_stated(*model, options);
    add_conventions(sheet, model, options, query, rows);
  }
  return sheet;
}

}  // namespace bayeskit::homework
