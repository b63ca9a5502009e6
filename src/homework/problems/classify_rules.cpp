#include "homework/problems/classify_rules.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "homework/problems/classify_steps.hpp"
#include "homework/problems/family_words.hpp"
#include "homework/sheet/causes.hpp"
#include "homework/sheet/sentences.hpp"

namespace bayeskit::homework {
namespace {

// Other answers to one of the questions on which courses differ.
using Choices = std::vector<Convention>;

Convention choice(const Cause& cause, RuleChanges changes, bool is_ruled_out) {
  return {{&cause}, std::make_shared<const RuleChanges>(std::move(changes)), is_ruled_out};
}

struct StatedRules {
  explicit StatedRules(const FitOptions& options)
      : smoothing(options.settings.preset || options.settings.alpha || options.settings.m),
        prior(options.settings.preset || options.settings.class_alpha),
        variance(options.settings.preset || options.settings.variance) {}

  bool smoothing, prior, variance;
};

bool has_counts(Model& model) { return !model.schema().categories.empty() || !model.schema().words.empty(); }

bool has_variance(Model& model) {
  const auto has_one = [](const NumericColumn* column) { return column->divides_by_choice(); };
  return std::ranges::any_of(model.schema().gaussians, has_one) ||
         std::ranges::any_of(model.schema().densities, has_one);
}

TextSpec declared_text(const FitOptions& options, const std::string& name) {
  for (const ColumnSpec& column : options.columns.value_or(std::vector<ColumnSpec>())) {
    const auto* text = std::get_if<TextSpec>(&column.options.family);
    if (text != nullptr && column.name == name) return *text;
  }
  return {};
}

Choices text_choices(Model& model, const FitOptions& options) {
  if (model.schema().texts.empty()) return {};
  const TextColumn& own = *model.schema().texts[0];
  const TextSpec stated = declared_text(options, own.name);
  Choices choices;
  const auto offer = [&](const Cause& cause, EventModel other, std::optional<bool> clips = {}) {
    std::vector<ColumnSpec> columns = model.columns();
    for (ColumnSpec& column : columns) {
      if (auto* text = std::get_if<TextSpec>(&column.options.family)) {
        text->model = other;
        text->clip_query = clips;
      }
    }
    choices.push_back(choice(cause, {.columns = std::move(columns)},
                             other == own.model ? stated.clip_query.has_value() : stated.model.has_value()));
  };
  if (own.model != EventModel::multinomial) offer(causes::word_counts, EventModel::multinomial);
  if (own.model != EventModel::bernoulli) offer(causes::word_presence, EventModel::bernoulli);
  for (const bool clips : {true, false}) {
    if (own.model != EventModel::binary) {
      offer(causes::clipped_counts, EventModel::binary, clips);
    } else if (own.clip_query != clips) {
      offer(clips ? causes::clipped_query : causes::unclipped_query, EventModel::binary, clips);
    }
  }
  return choices;
}

std::array<Choices, 4> choices_of(Model& model, const FitOptions& options) {
  const Settings& settings = model.settings();
  const StatedRules stated(options);
  Choices smoothing;
  Choices prior;
  Choices variance;
  for (const int amount : {0, 1}) {
    if ((settings.m || settings.alpha != amount) && has_counts(model))
      smoothing.push_back(
          choice(amount == 0 ? causes::no_smoothing : causes::laplace, {.alpha = amount}, stated.smoothing));
    if (settings.class_prior.rule == ClassPrior::Rule::counted && settings.class_alpha != amount)
      prior.push_back(choice(amount == 0 ? causes::unsmoothed_prior : causes::smoothed_prior, {.class_alpha = amount},
                             stated.prior));
  }
  if (has_variance(model)) {
    const bool is_mle = settings.variance == Variance::mle;
    variance.push_back(choice(is_mle ? causes::unbiased_variance : causes::mle_variance,
                              {.variance = is_mle ? Variance::unbiased : Variance::mle}, stated.variance));
  }
  return {smoothing, prior, variance, text_choices(model, options)};
}

Convention extended(Convention rules, const Convention& other) {
  rules.causes.append_range(other.causes);
  rules.is_ruled_out |= other.is_ruled_out;
  RuleChanges changes = *rules.changes;
  if (other.changes->alpha) changes.alpha = other.changes->alpha;
  if (other.changes->class_alpha) changes.class_alpha = other.changes->class_alpha;
  if (other.changes->variance) changes.variance = other.changes->variance;
  if (other.changes->columns) changes.columns = other.changes->columns;
  rules.changes = std::make_shared<const RuleChanges>(std::move(changes));
  return rules;
}

// Settings that this model has no use for do not count.
std::vector<std::string_view> presets_with(Model& model, const Settings& settings) {
  std::vector<std::string_view> names;
  for (const Preset& preset : presets) {
    if ((!has_counts(model) || (!settings.m && settings.alpha == preset.alpha)) &&
        settings.class_alpha == preset.class_alpha && (!has_variance(model) || settings.variance == preset.variance)) {
      names.push_back(preset.name);
    }
  }
  return names;
}

Text describe_figures(const ByName<Stated>& figures) {
  NamedCells row;
  for (const auto& [name, figure] : figures) row.push_back({name, figure.spelling});
  const std::string text = describe_row(row);
  return {text, text};
}

}  // namespace

FitOptions with_changes(FitOptions options, const RuleChanges& changes) {
  if (changes.alpha) {
    options.settings.alpha = changes.alpha;
    options.settings.m.reset();
  }
  if (changes.class_alpha) options.settings.class_alpha = changes.class_alpha;
  if (changes.variance) options.settings.variance = changes.variance;
  if (changes.columns) options.columns = changes.columns;
  return options;
}

std::vector<Convention> other_rules(Model& model, const FitOptions& options) {
  std::vector<Convention> all{{.changes = std::make_shared<const RuleChanges>(), .is_ruled_out = false}};
  const std::array questions = choices_of(model, options);
  for (const Choices& choices : questions) {
    for (std::size_t i = 0, count = all.size(); i < count; ++i) {
      for (const Convention& other : choices) all.push_back(extended(all[i], other));
    }
  }
  std::vector<Convention> kept;
  for (std::size_t size = 1; size <= questions.size(); ++size) {
    for (const Convention& each : all) {
      if (each.causes.size() != size) continue;
      const Settings wanted = model.settings().with(with_changes({}, *each.changes).settings);
      // No course smooths the prior and nothing else.
      if (has_counts(model) && each.changes->class_alpha && wanted.class_alpha == 1 && !wanted.m && wanted.alpha == 0)
        continue;
      kept.emplace_back(each).presets = presets_with(model, wanted);
    }
  }
  return kept;
}

RuleChanges open_rules(Model& model, const FitOptions& options) {
  const SettingOptions defaults = model.settings().options();
  const StatedRules stated(options);
  RuleChanges open;
  if (has_counts(model) && !stated.smoothing) open.alpha = defaults.alpha;
  if (!stated.prior && !options.settings.class_prior) open.class_alpha = defaults.class_alpha;
  if (has_variance(model) && !stated.variance) open.variance = defaults.variance;
  if (!std::ranges::all_of(text_choices(model, options), &Convention::is_ruled_out)) open.columns = model.columns();
  return open;
}

Text describe_rules(Model& model, const FitOptions& options) {
  const Settings& settings = model.settings();
  const StatedRules stated(options);
  Text rules;
  if (stated.smoothing) {
    add_item(rules, settings.m ? say({"the m-estimate with m = {m}", "m 估计（m = {m}）"}, {{"m", settings.m->text()}})
                    : settings.alpha == 0 || settings.alpha == 1
                        ? say((settings.alpha == 0 ? causes::no_smoothing : causes::laplace).words)
                        : say({"add {alpha} to each count", "每个计数加 {alpha}"}, {{"alpha", settings.alpha.text()}}));
  }
  if (settings.class_prior.rule != ClassPrior::Rule::counted) {
    const bool is_uniform = settings.class_prior.rule == ClassPrior::Rule::uniform;
    add_item(
        rules,
        say({"the class prior is {prior}", "类先验为 {prior}"},
            {{"prior", is_uniform ? say({"uniform", "均匀分布"}) : describe_figures(settings.class_prior.shares)}}));
  } else if (settings.class_alpha.sign() > 0) {
    add_item(rules, say({"add {alpha} to each class's count too", "每个类别的计数也加 {alpha}"},
                        {{"alpha", settings.class_alpha.text()}}));
  } else if (stated.prior && settings.pseudo_count(1.0) > 0) {
    add_item(rules, say(causes::unsmoothed_prior.words));
  }

  for (const Column* column : model.schema().inputs().first(model.schema().offset(ColumnKind::categorical))) {
    const bool is_kernel = std::holds_alternative<KernelSpec>(column->declared);
    const Text family = is_kernel ? say({"a kernel density", "核密度估计"}) : family_name(column->family);
    add_item(rules,
             say({"{column} is {family}", "{column} 服从{family}"}, {{"column", column->name}, {"family", family}}));
  }
  for (const TextColumn* column : model.schema().texts) {
    if (!declared_text(options, column->name).model) continue;
    constexpr Phrase complement{"words are counted in the other classes (the complement model)",
                                "在其余类别中计词（补集模型）"};
    add_item(rules, say(std::array{causes::word_counts.words, causes::word_presence.words, causes::clipped_counts.words,
                                   complement}
                            .at(static_cast<std::size_t>(column->model))));
    if (!column->clip_query) add_item(rules, say(causes::unclipped_query.words));
  }
  if (has_variance(model) && stated.variance)
    add_item(rules, say((settings.variance == Variance::mle ? causes::mle_variance : causes::unbiased_variance).words));
  for (const auto& [decision, costs] : settings.loss) {
    add_item(rules, say({"deciding on {decision} costs ({costs})", "判为 {decision} 的损失为（{costs}）"},
                        {{"decision", decision}, {"costs", describe_figures(costs)}}));
  }
  return rules;
}

}  // namespace bayeskit::homework
