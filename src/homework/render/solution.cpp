#include "homework/render/solution.hpp"

#include <cmath>

#include "homework/sheet/address.hpp"
#include "homework/sheet/figures.hpp"
#include "homework/sheet/labels.hpp"
#include "homework/sheet/sentences.hpp"

namespace bayeskit::homework {
namespace {

bool is_number(const Step& step) { return !step.judge && !step.is_choice(); }

bool is_shown_rounded(const Step& step) {
  return is_number(step) && !is_short(step.value) && step.value.value() > -HUGE_VAL;
}

// The listed steps that a step is worked out from.
void collect_uses(const Worksheet& sheet, const Step& step, std::vector<const Step*>& uses) {
  for (const Index index : step.calculation.inputs) {
    const Step& input = sheet.steps[index];
    if (input.is_shown()) {
      uses.push_back(&input);
    } else {
      collect_uses(sheet, input, uses);
    }
  }
}

Text method_of(const Worksheet& sheet, const Step& step) {
  if (!step.method.english.empty()) return step.method;
  std::vector<const Step*> uses;
  collect_uses(sheet, step, uses);
  Text titles;
  for (const Step* used : uses) add_item(titles, {used->title.text, used->title.text});
  if (uses.empty()) return say({"Everything that it needs is in the question.", "所需的数都在题目中。"});
  return say({"Work it out from: {steps}.", "由这些量算出：{steps}。"}, {{"steps", titles}});
}

SolvedStep solved(const Worksheet& sheet, const Step& step) {
  SolvedStep result{.prompt = prompt_of(step),
                    .answer = answer_of(step).text,
                    .working = working_of(step),
                    .counting = step.counting,
                    .hints = hints_of(sheet, step)};
  if (!step.explanation.english.empty()) result.explanation = step.explanation;
  if (is_number(step)) {
    result.decimal = decimal_of(step);
    result.quantity = Solved(step.value);
    result.quantity->closed_form = step.closed_form;
  }
  std::vector<const Step*> uses;
  collect_uses(sheet, step, uses);
  for (const Step* used : uses) result.uses.push_back(key_of(*used));
  return result;
}

}  // namespace

Math working_of(const Step& step) {
  const Math answer = answer_of(step);
  const bool is_rounded = is_shown_rounded(step);
  Math working = step.working;
  if (const Math closed = step.closed_form ? print(*step.closed_form) : Math(); !working.text.ends_with(closed.text))
    working = working.text.empty() ? closed : math("# = #", {working, closed});
  Math result = answer;
  if (working.text.ends_with(" = " + answer.text)) {
    result = working;
  } else if (!working.text.empty() && working.text != answer.text) {
    result = math(is_rounded ? "# ≈ #" : "# = #", {working, answer});
  }
  if (!is_number(step) || is_rounded || !step.value.is_exact() || step.value.is_integer()) return result;
  const std::string decimal = decimal_of(step);
  return math(Quantity::parse(decimal) == step.value ? "# = #" : "# ≈ #", {result, decimal_figure(decimal)});
}

Math equation_of(const Step& step) {
  return math(is_shown_rounded(step) && step.working.text.empty() && !step.closed_form ? "# ≈ #" : "# = #",
              {step.title, working_of(step)});
}

Prompt prompt_of(const Step& step) {
  Prompt prompt{address_of(step), key_of(step), say(step.kind->name), step.title.text, step.title.latex};
  if (step.is_supplement) prompt.supplement = true;
  if (step.judge) {
    prompt.input = Entry::formula;
    prompt.notation = step.notation;
  } else if (step.is_choice()) {
    const std::vector<std::string> names = step.choice_names();
    prompt.input = Entry::label;
    prompt.choices = step.choices;
    prompt.tie = spelling_of_tie(names);
    prompt.none = spelling_of_none(names);
  }
  return prompt;
}

Hints hints_of(const Worksheet& sheet, const Step& step) {
  const std::string answer = equation_of(step).text;
  Text last = step.explanation;
  add_sentence(last, {answer, answer});
  return {say(step.kind->idea), method_of(sheet, step), last};
}

Solution solution_of(const Worksheet& sheet) {
  Solution solution{.question = {sheet.question, sheet.doubts, documents_of(sheet, false)},
                    .notes = sheet.notes,
                    .documents = documents_of(sheet, true)};
  for (const Step& step : sheet.steps) {
    if (step.is_shown()) solution.steps.push_back(solved(sheet, step));
  }
  return solution;
}

}  // namespace bayeskit::homework
