#include "homework/marking/script.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "homework/sheet/causes.hpp"
#include "homework/sheet/labels.hpp"
#include "support/limits.hpp"
#include "support/unicode.hpp"

namespace bayeskit::homework {
namespace {

// What the solution shows passes even where it cannot be read: "none", or more digits or zeros than may be typed.
bool is_copied(const Step& step, const std::string& typed) {
  if (step.judge) return !typed.empty() && typed == step.formula.text;
  if (std::isnan(step.value.value())) return says_undefined(typed);
  if (step.has_underflowed() && unicode::trim(typed) == answer_of(step).text) return true;
  return typed.size() > limits::formula_digits && typed == step.value.text();
}

// The other probabilities of a step's distribution: the priors, the posteriors, or a column's cells in one class.
std::vector<Index> complements_of(const Worksheet& sheet, Index index) {
  const Step& step = sheet.steps[index];
  std::vector<Index> others;
  if (!step.is_share) return others;
  double total = step.value.value();
  for (Index i = 0; i < sheet.steps.size(); ++i) {
    const Step& other = sheet.steps[i];
    if (i == index || other.kind != step.kind || !other.is_share) continue;
    if (!step.column.empty() && (other.column != step.column || other.label != step.label)) continue;
    others.push_back(i);
    total += other.value.value();
  }
  return std::abs(total - 1) < 1e-9 ? others : std::vector<Index>();
}

Quantity remainder(Values values) {
  Quantity rest = 1;
  for (const Quantity& value : values) rest -= value;
  return rest;
}

Mark unreadable(const Error& error) {
  const Label position = detail_of(error.note(), "position");
  if (position.is_missing()) throw error;
  const bool is_too_large = error.note().code == causes::too_large.code;
  return {.verdict = Verdict::unreadable,
          .causes = is_too_large ? Causes{&causes::too_large} : Causes{},
          .remark = error.note().message,
          .position = static_cast<std::size_t>(position.number)};
}

// A calculation in four-digit decimals cannot tell 0.99999 from 1.
bool agrees_to_shown_digits(const Written& written, const Quantity& value) {
  if (written.unit || written.decimals.empty()) return false;
  const int digits = std::max(2, std::ranges::min(written.decimals, {}, &Written::digits).digits);
  return std::abs(written.value.value() / value.value() - 1) < std::pow(10.0, -digits) / 2;
}

// A figure that was carried from early rounding alone is far off, but is no slip.
bool is_tainted(const Mark& mark) {
  return mark.verdict != Verdict::correct && !(mark.verdict == Verdict::carried && !mark.causes.empty());
}

}  // namespace

Script::Script(const Worksheet& sheet, RoundingSearch& rounded, std::span<const Answer> answers)
    : sheet(sheet),
      entries(answers.size()),
      as_typed(sheet.steps.size()),
      unrounded(sheet.steps.size()),
      rounded_(rounded),
      rounded_own_(sheet, &as_typed),
      units_(sheet.steps.size()),
      wrong_(sheet.steps.size()) {
  // Steps are marked in the order of the method, so that what an answer rests on is settled before it.
  // Probabilities that sum to 1 could each follow from the others, so they share a place and keep the student's order.
  std::vector<std::vector<Index>> by_step(sheet.steps.size());
  for (Index i = 0; i < answers.size(); ++i) {
    const Index step = answers[i].step;
    const std::vector<Index> others = complements_of(sheet, step);
    by_step[others.empty() ? step : std::min(step, others.front())].push_back(i);
  }
  for (const std::vector<Index>& positions : by_step) {
    for (const Index i : positions) entries[i] = take(answers[i]);
  }
}

std::size_t Script::score() const {
  return std::ranges::count_if(entries, [](const Entry& entry) { return entry.mark.earns(); });
}

// Marks an answer, and keeps its figure for the steps after it.
Script::Entry Script::take(const Answer& answer) {
  const Index index = answer.step;
  const Step& step = sheet.steps[index];
  Entry entry{index};
  std::optional<Written> figure;
  try {
    if (is_copied(step, answer.typed)) return {index, {Verdict::correct}};
    if (step.judge) {
      entry.mark = step.judge(answer.typed, wrong_);
      if (entry.mark.value) figure = {*entry.mark.value};
    } else {
      const std::vector<Response> line = read_line(step, answer.typed);
      entry = mark_line(index, line);
      figure = line.back().written;
    }
  } catch (const Error& error) {
    return {index, unreadable(error)};
  }
  const bool is_off = is_tainted(entry.mark);
  if (is_off) wrong_[index] = answer.typed;
  if (!figure) return entry;
  const Quantity& in_full = entry.mark.value && !is_off ? *entry.mark.value : figure->value;
  as_typed[index] = {figure->value, figure->value != step.value, is_off};
  unrounded[index] = {in_full, in_full != step.value, is_off};
  if (is_off && figure->unit) units_[index] = figure->unit->value();
  differs |= figure->value != step.value;
  return entry;
}

// Every side counts, so the worst gives the verdict.
Script::Entry Script::mark_line(Index index, const std::vector<Response>& line) {
  Entry worst = mark_side(index, line.back());
  const Written& result = line.back().written;
  bool is_precise = worst.is_precise;
  bool any_earns = worst.mark.earns();
  for (const Response& side : std::span(line).first(line.size() - 1)) {
    Entry entry = mark_side(index, side);
    is_precise |= entry.is_precise;
    any_earns |= entry.mark.earns();
    // A calculation in decimals may have been rounded in any way, so it need only come close to its result.
    const bool is_rough = !side.written.unit && !side.written.decimals.empty();
    if (is_rough && is_close(sheet.steps[index], side.written.value, result.value)) continue;
    if (entry.mark.verdict > worst.mark.verdict || (!entry.mark.earns() && side.is_precise())) worst = std::move(entry);
  }
  if (any_earns && !worst.mark.earns()) worst.mark.causes = {&causes::unequal_sides};
  worst.is_precise = is_precise;
  return worst;
}

Script::Entry Script::mark_side(Index index, const Response& response) {
  const Step& step = sheet.steps[index];
  const auto give = [&](Verdict verdict, const Cause* cause, const Quantity& value, bool is_precise) {
    return Entry{index,
                 {.verdict = verdict, .causes = cause != nullptr ? Causes{cause} : Causes{}, .value = value},
                 response,
                 is_precise && !step.is_choice()};
  };
  const bool is_precise = response.is_precise();
  const Match match = response.against(step, {step.value});
  if (match >= Match::rounded) return give(Verdict::correct, nullptr, step.value, is_precise);

  const std::optional<Traced> own = follow_own(index, response);
  if (own && own->is_tainted) return give(Verdict::carried, nullptr, own->value, is_precise);
  if (passes(match)) return give(Verdict::correct, &causes::truncated, step.value, is_precise);

  const bool is_within = is_close(step, response.written.value, step.value);
  const bool agrees = agrees_to_shown_digits(response.written, step.value);
  const bool is_near = is_within || agrees;
  if (own && !is_near) return give(Verdict::carried, &causes::early_rounding, own->value, false);
  if (own) return give(Verdict::correct, &causes::rounded_steps, own->value, is_precise);
  // A calculation such as 1 − 0.161 shows its rounding, whichever figure was rounded.
  if (is_within && agrees) return give(Verdict::correct, &causes::rounded_steps, step.value, false);
  if (const auto rounded = is_near && !sheet.is_strict ? rounded_.find(index, response) : std::nullopt) {
    // The rarer ways of rounding are so many that four digits would fit one of them by chance.
    const bool is_sure = response.written.digits > 4 || rounded_.find(index, response, common_roundings);
    return give(Verdict::correct, &causes::rounded_steps, rounded->value, is_precise && is_sure);
  }
  return {index, {}, response};
}

// What the figures that the student wrote down lead to, if that is the response.
std::optional<Traced> Script::follow_own(Index index, const Response& response) {
  const std::span<const Written> shown = response.written.decimals;
  if (!differs && shown.empty()) return std::nullopt;
  const Step& step = sheet.steps[index];
  std::vector<Calculation> routes = step.routes;
  if (step.calculation.rule) routes.insert(routes.begin(), step.calculation);
  if (std::vector<Index> others = complements_of(sheet, index); !others.empty())
    routes.push_back({&remainder, std::move(others)});

  for (const Variation& variation : {Variation{&as_typed}, {&unrounded}, {.own = &as_typed, .decimals = shown}}) {
    Trace trace(sheet, variation);
    for (const Calculation& route : routes) {
      Traced traced = trace.follow(route, &step.value);
      if (response.follows(step, traced)) return traced;
    }
  }

  for (OwnAnswers* own : {&as_typed, &unrounded}) {
    for (const Calculation& route : routes) {
      if (auto traced = follow_in_full(*own, route, step, response.written)) return traced;
    }
  }
  if (!step.calculation.rule || sheet.is_strict) return std::nullopt;
  // Rounding that is not shown may not be what takes a figure too far from the truth.
  const Traced traced = Trace(sheet, {&as_typed}).result(index);
  const Quantity& figure = response.written.value;
  const bool may_round =
      traced.is_tainted || is_close(step, figure, step.value) || !is_close(step, traced.value, step.value);
  return traced.is_changed && may_round && is_close(step, figure, traced.value) ? rounded_own_.find(index, response)
                                                                                : std::nullopt;
}

// A wrong figure has further digits in the student's calculator, which are unknown but cannot move the result far.
std::optional<Traced> Script::follow_in_full(OwnAnswers& own, const Calculation& route, const Step& step,
                                             const Written& written) {
  const Traced traced = Trace(sheet, {&own}).follow(route, &step.value);
  if (!traced.is_tainted || !traced.is_changed || step.is_choice()) return std::nullopt;
  const double result = traced.value.value();
  const double last_digit = written.unit && written.digits > 1 ? written.unit->value() / 2 : 0;
  double gap = std::abs(written.value.value() - result) * (1 - 1e-6) - last_digit;
  if (!(gap < leeway(step, result))) return std::nullopt;
  for (std::size_t i = 0; gap >= 0 && i < std::min(units_.size(), 4 * most_searched_steps); ++i) {
    if (units_[i] == 0) continue;
    const Quantity kept = std::exchange(own[i]->value, Quantity::approximate(own[i]->value.value() + units_[i] / 2));
    gap -= std::abs(Trace(sheet, {&own}).follow(route).value.value() - result);
    own[i]->value = kept;
  }
  return gap < 0 ? std::optional(traced) : std::nullopt;
}

}  // namespace bayeskit::homework
