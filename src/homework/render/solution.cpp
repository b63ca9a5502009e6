#include "homework/render/solution.hpp"

#include <cmath>

#include "homework/sheet/address.hpp"
#include "homework/sheet/figures.hpp"
#include "homework/sheet/labels.hpp"
#include "homework/sheet/verdicts.hpp"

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
    if (input.kind != nullptr && input.is_listed) {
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

Value solved(const Worksheet& sheet, const Step& step) {
  Value result = prompt_of(step);
  result.append("answer", answer_of(step).text);
  if (is_number(step)) result.append("decimal", decimal_of(step)).append("quantity", step.value);
  const Math working = working_of(step);
  std::vector<const Step*> uses;
  collect_uses(sheet, step, uses);
  Value keys = Value::list();
  for (const Step* used : uses) keys.push(key_of(*used));
  result.append("working", Value::object({{"text", working.text}, {"latex", working.latex}}));
  return result.assign(step.facts).append("uses", keys).append("hints", hints_of(sheet, step));
}

}  // namespace

Math answer_of(const Step& step) {
  if (step.judge) return step.formula;
  if (!step.is_choice()) return std::isnan(step.value.value()) ? word("none") : figure_of(step);
  std::vector<Math> names;
  for (std::size_t i = 0; i < step.choices.size(); ++i) {
    if ((static_cast<std::uint64_t>(step.value.value()) >> i & 1U) != 0)
      names.push_back(word(step.choices[i].spelled()));
  }
  return names.empty() ? word(spelling_of_none(step.choice_names())) : joined(names, ", ");
}

Math working_of(const Step& step) {
  const Math answer = answer_of(step);
  const bool is_rounded = is_shown_rounded(step);
  Math result = answer;
  if (step.working.text.ends_with(" = " + answer.text)) {
    result = step.working;
  } else if (!step.working.text.empty() && step.working.text != answer.text) {
    result = math(is_rounded ? "# ≈ #" : "# = #", {step.working, answer});
  }
  if (!is_number(step) || is_rounded || !step.value.is_exact() || step.value.is_integer()) return result;
  const std::string decimal = decimal_of(step);
  return math(Quantity::parse(decimal) == step.value ? "# = #" : "# ≈ #", {result, decimal_figure(decimal)});
}

Math equation_of(const Step& step) {
  return math(is_shown_rounded(step) && step.working.text.empty() ? "# ≈ #" : "# = #", {step.title, working_of(step)});
}

Value prompt_of(const Step& step) {
  Value result = Address(step).fields();
  result.append("key", key_of(step)).append("name", say(step.kind->name));
  result.append("title", step.title.text).append("latex", step.title.latex);
  result.append("input", step.judge ? "formula" : step.is_choice() ? "label" : "number");
  if (step.is_choice()) {
    const std::vector<std::string> names = step.choice_names();
    result.append("choices", step.choices)
        .append("tie", spelling_of_tie(names))
        .append("none", spelling_of_none(names));
  }
  if (step.judge) result.append("notation", step.notation);
  return result;
}

Value hints_of(const Worksheet& sheet, const Step& step) {
  return Value::list({say(step.kind->idea), method_of(sheet, step), equation_of(step).text});
}

Value solution_of(const Worksheet& sheet) {
  Value steps = Value::list();
  for (const Step& step : sheet.steps) {
    if (step.kind != nullptr && step.is_listed) steps.push(solved(sheet, step));
  }
  const Value question =
      Value::object({{"text", sheet.question}, {"notes", sheet.doubts}}).assign(documents_of(sheet, false));
  return Value::object({{"question", question}, {"steps", steps}, {"notes", sheet.notes}})
      .assign(documents_of(sheet, true));
}

}  // namespace bayeskit::homework
