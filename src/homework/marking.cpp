#include "homework/marking.hpp"

#include <algorithm>
#include <cmath>

#include "homework/solution.hpp"
#include "homework/verdicts.hpp"
#include "support/limits.hpp"

namespace bayeskit::homework {
namespace {

Mark accepted(Match match, const Quantity& value) {
  return {Verdict::correct, match == Match::truncated ? Causes{&causes::truncated} : Causes{}, {}, false, value};
}

bool has_underflowed(const Step& step) { return step.log && std::isfinite(*step.log) && step.value.sign() == 0; }

// What the solution shows passes even where it cannot be read: "none", or more digits or zeros than may be typed.
bool is_copied(const Step& step, const std::string& typed) {
  if (std::isnan(step.value.value())) return says_undefined(typed);
  if (has_underflowed(step) && loosely(typed) == answer_of(step).text) return true;
  return typed.size() > limits::formula_digits && typed == step.value.text();
}

// The other probabilities of a step's distribution: the priors, the posteriors, or a column's cells in one class.
std::vector<Index> complements_of(const Worksheet& sheet, Index index) {
  const Step& step = sheet.steps[index];
  const std::string_view name = step.kind != nullptr ? step.kind->step : "";
  const bool is_cell = name == "likelihood" && !step.level.is_null();
  std::vector<Index> others;
  if (!is_cell && name != "prior" && name != "posterior") return others;
  double total = step.value.value();
  for (Index i = 0; i < sheet.steps.size(); ++i) {
    const Step& other = sheet.steps[i];
    if (i == index || other.kind != step.kind) continue;
    if (is_cell && (other.column != step.column || other.label != step.label || other.level.is_null())) continue;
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

}  // namespace

// A student may go on from what they wrote down, or from the longer figure still in their calculator.
struct Marker::Student {
  explicit Student(const Worksheet& sheet)
      : as_typed(sheet.steps.size()),
        unrounded(sheet.steps.size()),
        wrong(sheet.steps.size()),
        rounded(sheet, &as_typed) {}

  OwnAnswers as_typed;
  OwnAnswers unrounded;
  std::vector<std::string> wrong;
  RoundingSearch rounded;
  bool differs = false;  // whether any answer so far is not the exact value
  bool lost_a_mark = false;
};

std::string typed_text(const Input& answer) {
  const Value& value = answer.value();
  if (!answer || value.is_list() || value.is_object()) answer.reject({"a string or a number", "字符串或数"});
  return value.spelled();
}

Marker::Marker(const Input& problem, std::span<const Address> addresses, bool with_prose)
    : problem_(problem),
      sheet_(work_for(problem, addresses, {.slips = true, .prose = with_prose})),
      rounded_(sheet_, nullptr),
      other_sheets_(sheet_.conventions.size()) {}

std::vector<Mark> Marker::mark(std::span<const Answer> answers) {
  // Steps are marked in the order of the method, so that what an answer rests on is settled before it.
  // Probabilities that sum to 1 could each follow from the others, so they share a place and keep the student's order.
  std::vector<std::vector<Index>> by_step(sheet_.steps.size());
  for (Index i = 0; i < answers.size(); ++i) {
    const Index step = answers[i].step;
    const std::vector<Index> others = complements_of(sheet_, step);
    by_step[others.empty() ? step : std::min(step, others.front())].push_back(i);
  }
  std::vector<Mark> marks(answers.size());
  Student student(sheet_);
  for (const std::vector<Index>& positions : by_step) {
    for (const Index i : positions) marks[i] = mark_one(answers[i], student);
  }
  return marks;
}

Mark Marker::mark_one(const Answer& answer, Student& student) {
  const Index index = answer.step;
  const Step& step = sheet_.steps[index];
  Mark mark;
  std::optional<Quantity> typed;
  try {
    if (step.judge) {
      mark = answer.typed == step.formula.text && !answer.typed.empty() ? Mark{Verdict::correct}
                                                                        : step.judge(answer.typed, student.wrong);
      typed = mark.value;
    } else if (is_copied(step, answer.typed)) {
      return accepted(Match::rounded, step.value);
    } else {
      const Response response = read_response(step, answer.typed);
      typed = response.written.value;
      if (const Match match = response.against(step, {step.value}); passes(match)) {
        mark = accepted(match, step.value);
      } else if (const auto rounded = rounded_.find(index, response)) {
        mark = {Verdict::correct, {&causes::rounded_steps}, {}, false, rounded->value};
      } else {
        const auto followed = follow_own(index, response, student);
        mark = followed ? *followed : diagnose(index, response, student);
      }
    }
  } catch (const Error& error) {
    const Value position = error.note().details.get("position");
    if (position.is_null()) throw;
    const bool is_too_large = error.note().code == causes::too_large.code;
    return {Verdict::unreadable,
            is_too_large ? Causes{&causes::too_large} : Causes{},
            error.note().message,
            true,
            {},
            position};
  }

  const bool is_off = mark.verdict != Verdict::correct;
  student.wrong[index] = is_off ? answer.typed : "";
  student.lost_a_mark |= !mark.earns();
  if (typed) {
    const Quantity& unrounded = mark.value ? *mark.value : *typed;
    student.as_typed[index] = {*typed, *typed != step.value, is_off};
    student.unrounded[index] = {unrounded, unrounded != step.value, is_off};
    student.differs |= *typed != step.value;
  }
  return mark;
}

std::optional<Mark> Marker::follow_own(Index index, const Response& response, Student& student) {
  if (!student.differs) return std::nullopt;
  const Step& step = sheet_.steps[index];
  std::vector<Calculation> routes = step.routes;
  if (std::vector<Index> others = complements_of(sheet_, index); !others.empty()) {
    routes.push_back({&remainder, std::move(others)});
  }
  std::optional<Traced> found;
  for (const OwnAnswers* own : {&student.as_typed, &student.unrounded}) {
    Trace trace(sheet_, {own});
    for (std::size_t route = 0; !found && route <= routes.size(); ++route) {
      const Traced traced = route == 0 ? trace.result(index) : trace.follow(routes[route - 1], &step.value);
      if (response.follows(step, traced)) found = traced;
    }
  }
  if (!found) found = student.rounded.find(index, response);
  if (!found) return std::nullopt;
  if (!found->is_tainted) return Mark{Verdict::correct, {&causes::rounded_steps}, {}, false, found->value};
  // Someone who keeps to a permitted convention has made no slip to carry.
  if (auto kept = student.lost_a_mark ? std::nullopt : by_convention(index, response); kept && kept->earns())
    return kept;
  return Mark{.verdict = Verdict::carried, .value = found->value};
}

Mark Marker::diagnose(Index index, const Response& response, const Student& student) {
  const Step& step = sheet_.steps[index];
  Mark mark = by_convention(index, response).value_or(Mark{});
  // One digit of the right value is likelier cut short than reached by rules that the problem excludes.
  const bool is_cut_short = response.against(step, {step.value}) == Match::too_few_digits;
  if (is_cut_short && !mark.earns()) mark = {};
  std::vector<Finding> findings = find_slips(sheet_, index, response, student.unrounded);
  if (findings.empty() && student.differs) findings = find_slips(sheet_, index, response, student.as_typed);
  for (const Finding& finding : findings) {
    if (std::ranges::find(mark.causes, finding.cause) != mark.causes.end()) continue;
    if (mark.verdict == Verdict::wrong && finding.cause->kind != Cause::Kind::mistake) {
      mark.verdict = Verdict::convention;
      mark.is_ruled_out = finding.cause->kind == Cause::Kind::convention;
      mark.causes.insert(mark.causes.begin(), finding.cause);
    } else if (finding.cause->kind == Cause::Kind::mistake) {
      mark.causes.push_back(finding.cause);
    }
    if (!mark.value) mark.value = finding.value;
  }
  if (findings.size() == 1 && mark.verdict == Verdict::wrong && findings[0].site < index) {
    const Math& place = sheet_.steps[findings[0].site].title;
    if (!place.text.empty()) mark.remark = say({"Look again at {step}.", "请再检查 {step}。"}, {{"step", place.text}});
  }
  if (step.is_choice() || mark.verdict != Verdict::wrong) return mark;
  const bool is_small = (step.value.sign() > 0 || has_underflowed(step)) && step.value.value() < 0.05;
  if (response.written.value.sign() == 0 && is_small) mark.causes.insert(mark.causes.begin(), &causes::rounded_to_zero);
  if (is_cut_short) {
    mark.causes.insert(mark.causes.begin(), &causes::too_few_digits);
    mark.value = step.value;
  }
  return mark;
}

std::optional<Traced> Marker::under_convention(std::size_t which, Index index, const Response& response,
                                               std::size_t most_roundings) {
  const Step& step = sheet_.steps[index];
  std::optional<Worksheet>& other = other_sheets_[which];
  if (!other) {
    try {
      other = work(problem_, sheet_.conventions[which], {.tables = sheet_.has_tables});
    } catch (const Error&) {
      other.emplace();  // such as a geometric from 1, on data that hold a 0
    }
  }
  const auto there = Address(step).find(*other);
  if (!there) return std::nullopt;
  const Step& twin = other->steps[*there];
  if (twin.value == step.value && twin.log == step.log) return std::nullopt;
  if (passes(response.against(twin, {twin.value}))) return Traced{twin.value};
  return most_roundings > 0 ? RoundingSearch(*other, nullptr).find(*there, response, most_roundings) : std::nullopt;
}

std::optional<Mark> Marker::by_convention(Index index, const Response& response) {
  std::optional<Mark> best;
  const std::size_t count = sheet_.conventions.size();
  for (std::size_t i = 0; i < (response.is_precise() && !best ? 2 * count : count); ++i) {
    const Convention& convention = sheet_.conventions[i % count];
    // Of several that fit, one that earns the mark is preferred, and then the simplest.
    if (best && convention.is_ruled_out) continue;
    const auto found = under_convention(i % count, index, response, i < count ? 0 : common_roundings);
    if (found) best = {Verdict::convention, convention.causes, {}, convention.is_ruled_out, found->value};
    if (best && best->earns()) break;
  }
  return best;
}

Value Marker::find_conventions(const Answer& answer) {
  const Step& step = sheet_.steps[answer.step];
  Value found = Value::list();
  if (step.judge) return found;
  const Response response = read_response(step, answer.typed);
  const bool is_right = passes(response.against(step, {step.value}));
  // A figure that a convention gives outright is better evidence than one that needs rounding.
  for (const bool rounded : {false, true}) {
    if (rounded ? !is_right && rounded_.find(answer.step, response) : is_right) {
      found.push(convention_match({{}, problem_["options"].value()}, rounded));
    }
    for (std::size_t i = 0; i < sheet_.conventions.size(); ++i) {
      const auto traced = under_convention(i, answer.step, response, rounded ? SIZE_MAX : 0);
      if (traced && traced->is_changed == rounded) found.push(convention_match(sheet_.conventions[i], rounded));
    }
  }
  // Some conventions change which figure is reported, and no option.
  for (const Finding& finding : find_slips(sheet_, answer.step, response, OwnAnswers(sheet_.steps.size()))) {
    if (finding.cause->kind != Cause::Kind::mistake)
      found.push(convention_match({{finding.cause}, problem_["options"].value()}, false));
  }
  return found;
}

}  // namespace bayeskit::homework
