#include "homework/problems/derivation/asking.hpp"

#include <algorithm>
#include <string>
#include <variant>

namespace bayeskit::homework {
namespace {

bool is_line(std::string_view name) {
  return name == "likelihood" || name == "logLikelihood" || name == "derivative" || name == "estimator";
}

bool is_estimate(std::string_view name) {
  return name == "mle" || name == "moments" || name == "map" || name == "posteriorMean";
}

// A step's name as it reads inside a sentence.
Text in_sentence(const Phrase& name) {
  Text text = say(name);
  if (!text.english.starts_with("MAP") && !text.english.starts_with("Fisher")) text.english[0] |= 0x20;
  return text;
}

// The same with its `of`, which is a formula or the name of an estimate.
Text with_subject(const Worksheet& sheet, const Step& step) {
  const Text name = in_sentence(step.kind->name);
  for (const Step& other : sheet.steps) {
    if (other.is(step.of))
      return say({"{name} (for the {of})", "{name}（{of}）"}, {{"name", name}, {"of", in_sentence(other.kind->name)}});
  }
  return say(is_estimate(step.kind->step) ? Phrase{"{name} of {of}", " {of} 的{name}"}
                                          : Phrase{"{name} {of}", " {of} 这一{name}"},
             {{"name", name}, {"of", step.of}});
}

}  // namespace

Asking::Asking(const FormulaProblem& problem) : place_(problem.place["ask"]) {
  for (const auto& entry : problem.ask) {
    const auto* name = std::get_if<std::string>(&entry);
    entries_.push_back(name != nullptr ? StepAbout{*name} : std::get<StepAbout>(entry));
  }
}

bool Asking::names(std::string_view step) const { return std::ranges::contains(entries_, step, &StepAbout::step); }

Detail Asking::with_subjects(Detail detail) const {
  for (const auto& [step, of] : entries_) {
    detail.named.push_back(step);
    if (of && !std::ranges::contains(detail.subjects, *of)) detail.subjects.push_back(*of);
  }
  return detail;
}

// Whether the step is in the sheet only because some entry has its `of`.
bool Asking::is_about_subject(const Step& step) const {
  return !step.of_is_implied && !is_line(step.kind->step) && std::ranges::contains(entries_, step.of, &StepAbout::of);
}

bool Asking::fits(const StepAbout& entry, const Step& step) const {
  if (!step.is(entry.step)) return false;
  return entry.of ? !step.of.empty() && step.of == entry.of : !is_about_subject(step);
}

bool Asking::leads_on(const Step& step) const {
  const std::string_view name = step.kind->step;
  if (is_line(name)) return names(step.of.empty() ? "mle" : step.of) || (step.of != "moments" && names("estimator"));
  if (is_estimate(name)) return step.of.empty() && names(name);
  return name == "constant" || (name == "mean" && names("moments")) || (name == "posterior" && names("posteriorMean"));
}

void Asking::choose_steps(Worksheet& sheet) const {
  if (entries_.empty()) return;
  std::vector<std::string> known;
  for (Step& step : sheet.steps) {
    if (step.kind == nullptr) continue;
    if (!std::ranges::contains(known, step.kind->step)) known.emplace_back(step.kind->step);
    step.is_supplement = std::ranges::none_of(entries_, [&](const StepAbout& entry) { return fits(entry, step); });
    step.is_listed = step.is_listed && (!step.is_supplement || leads_on(step));
  }
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const StepAbout& entry = entries_[i];
    if (std::ranges::any_of(sheet.steps, [&](const Step& step) { return fits(entry, step); })) continue;
    if (!entry.of || !std::ranges::contains(known, entry.step))
      place_[i].reject(entry.step, {"a step of this problem: {names}", "本题的步骤之一：{names}"}, {{"names", known}});
    place_[i]["of"].reject(
        entry.of, {"an estimator or a formula whose {step} can be worked out", "能求出其 {step} 的估计量或公式"},
        {{"step", entry.step}});
  }
}

Text Asking::describe_task(const Worksheet& sheet) const {
  std::vector<Text> tasks;
  for (const Step& step : sheet.steps) {
    if (!step.is_asked()) continue;
    const Text task = is_about_subject(step) ? with_subject(sheet, step) : in_sentence(step.kind->name);
    if (!std::ranges::contains(tasks, task.english, &Text::english)) tasks.push_back(task);
  }
  if (tasks.empty()) return {};
  Text list = tasks[0];
  for (std::size_t i = 1; i < tasks.size(); ++i) {
    list = say(i + 1 < tasks.size() ? Phrase{"{list}, the {next}", "{list}、{next}"}
                                    : Phrase{"{list} and the {next}", "{list}和{next}"},
               {{"list", list}, {"next", tasks[i]}});
  }
  return say({"Find the {list}.", "求{list}。"}, {{"list", list}});
}

}  // namespace bayeskit::homework
