#include "homework/marking/marking.hpp"

#include <algorithm>

#include "homework/marking/diagnosis.hpp"
#include "homework/sheet/causes.hpp"
#include "support/limits.hpp"

namespace bayeskit::homework {
namespace {

// Bounds the work when many steps are each answered many times.
constexpr std::size_t most_marked = 20'000;

// Whether the answers that do better under other rules show that the student follows them: one precise figure does,
// and so do two answers that agree. Labels alone do not, since any change of rules may flip one.
bool is_borne_out(const Script& other, const Script& own) {
  std::size_t figures = 0;
  bool has_label = false;
  for (std::size_t i = 0; i < own.entries.size(); ++i) {
    const Script::Entry& entry = other.entries[i];
    if (!entry.mark.earns() || entry.mark.verdict >= own.entries[i].mark.verdict) continue;
    if (entry.is_precise) return true;
    const bool is_label = other.sheet.steps[entry.step].is_choice();
    has_label |= is_label;
    figures += is_label ? 0 : 1;
  }
  return figures + (has_label ? 1 : 0) != 1;  // where none does better, nothing needs showing
}

bool is_lost_figure(const Script& script, const Script::Entry& entry) {
  return !entry.mark.earns() && entry.response && !script.sheet.steps[entry.step].is_choice();
}

std::size_t count_explained(const std::vector<Mark>& marks) {
  return std::ranges::count_if(
      marks, [](const Mark& mark) { return mark.earns() || (!mark.causes.empty() && !mark.is_tentative); });
}

}  // namespace

struct Marker::Candidate {
  RuleSet* rules;
  std::unique_ptr<Script> script;  // null for the problem's own rules
};

Marker::Marker(const Problem& problem, std::span<const Address> addresses, bool with_prose)
    : rule_sets_(rule_sets_of(
          problem, problem.worked_for(addresses, {.slips = true, .conventions = true, .prose = with_prose}))),
      sheet_(rule_sets_[0].sheet()) {}

std::vector<Mark> Marker::mark(std::span<const Answer> answers) {
  std::vector<std::vector<std::size_t>> by_step(sheet_.steps.size());
  std::vector<Index> answered;
  std::size_t attempts = 0;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    std::vector<std::size_t>& positions = by_step[answers[i].step];
    if (positions.empty()) answered.push_back(answers[i].step);
    positions.push_back(i);
    attempts = std::max(attempts, positions.size());
  }
  limits::check(attempts * answered.size(), most_marked, {"attempts times steps", "作答次数与步骤数之积"});
  std::vector<Mark> marks(answers.size());
  for (std::size_t attempt = 0; attempt < attempts; ++attempt) {
    // A step that is not answered again keeps its last answer.
    std::vector<Answer> standing;
    standing.reserve(answered.size());
    for (const Index step : answered)
      standing.push_back(answers[by_step[step][std::min(attempt, by_step[step].size() - 1)]]);
    std::vector<Mark> marked = mark_attempt(standing);
    for (std::size_t i = 0; i < answered.size(); ++i) {
      if (attempt < by_step[answered[i]].size()) marks[by_step[answered[i]][attempt]] = std::move(marked[i]);
    }
  }
  return marks;
}

// Of the rules under which most answers earn a mark, those that explain most of the rest are the student's.
std::vector<Mark> Marker::mark_attempt(std::span<const Answer> answers) {
  const std::unique_ptr<Script> own = rule_sets_[0].script(answers);
  const std::vector<Candidate> candidates = best_scoring(answers, *own);
  const Candidate* best = nullptr;
  std::vector<Mark> marks;
  for (const Candidate& candidate : candidates) {
    std::vector<Mark> other = marks_under(candidate, *own);
    if (best == nullptr || count_explained(other) > count_explained(marks)) {
      best = &candidate;
      marks = std::move(other);
    }
    if (count_explained(marks) == marks.size()) break;
  }
  // Rounding is the last resort, since its many ways fit many figures.
  const Script& script = best != nullptr && best->script ? *best->script : *own;
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const Script::Entry& entry = script.entries[i];
    if (!is_lost_figure(script, entry) || !marks[i].causes.empty()) continue;
    const bool is_rounded =
        RoundingSearch(script.sheet, &script.as_typed).find(entry.step, *entry.response).has_value();
    if (is_rounded) marks[i].causes = {&causes::early_rounding};
    marks[i].is_tentative &= is_rounded;
  }
  return marks;
}

// Logarithms to another base matter only to a student who takes some.
bool Marker::is_relevant(const RuleSet& rules, Index step) const {
  return rules.log_base == 0 || sheet_.steps[step].scale == Scale::logarithm;
}

std::vector<Marker::Candidate> Marker::best_scoring(std::span<const Answer> answers, const Script& own) {
  std::vector<Candidate> best;
  best.push_back({&rule_sets_[0], nullptr});
  std::size_t score = own.score();
  if (score == answers.size()) return best;
  for (RuleSet& rules : rule_sets_) {
    const auto matters = [&](const Answer& answer) { return is_relevant(rules, answer.step); };
    if (&rules == &rule_sets_[0] || rules.convention.is_ruled_out || std::ranges::none_of(answers, matters)) continue;
    std::unique_ptr<Script> script = rules.script(answers);
    if (!script || script->score() < score || !is_borne_out(*script, own)) continue;
    if (script->score() > score) best.clear();
    score = script->score();
    best.push_back({&rules, std::move(script)});
    if (score == answers.size()) break;
  }
  return best;
}

std::vector<Mark> Marker::marks_under(const Candidate& candidate, const Script& own) {
  const Script& script = candidate.script ? *candidate.script : own;
  std::vector<Mark> marks;
  for (std::size_t i = 0; i < script.entries.size(); ++i) {
    const Script::Entry& entry = script.entries[i];
    Mark& mark = marks.emplace_back(entry.mark);
    if (is_lost_figure(script, entry)) {
      mark = diagnose(script, entry);
      name_other_rules(mark, *candidate.rules, {own.entries[i].step, {}, entry.response});
    } else if (mark.verdict == Verdict::correct && own.entries[i].mark.verdict != Verdict::correct) {
      mark = {.verdict = Verdict::convention, .causes = candidate.rules->convention.causes, .is_ruled_out = false};
    }
  }
  return marks;
}

// Adds the rules, other than those that the student follows, under which a lost figure is right.
void Marker::name_other_rules(Mark& mark, const RuleSet& followed, const Script::Entry& own) {
  // One digit of the right value is likelier cut short than reached by other rules.
  if (!own.response->is_precise() && !mark.is_tentative) return;
  for (const std::size_t most_roundings : {std::size_t{0}, own.response->is_precise() ? common_roundings : 0}) {
    for (RuleSet& rules : rule_sets_) {
      if (&rules == &followed || !is_relevant(rules, own.step) || !rules.gives(own.step, *own.response, most_roundings))
        continue;
      Causes others = rules.convention.causes;
      const Causes& kept = followed.convention.causes;
      std::erase_if(others, [&](const Cause* cause) { return std::ranges::find(kept, cause) != kept.end(); });
      if (others.empty()) {
        if (mark.causes.empty()) mark.causes = {&causes::mixed_conventions};
      } else if (rules.convention.is_ruled_out || mark.causes.empty() || mark.is_tentative) {
        mark.causes.insert(mark.causes.begin(), others.begin(), others.end());
        mark.verdict = Verdict::convention;
        mark.is_ruled_out = rules.convention.is_ruled_out;
        mark.lacks_evidence = true;
        mark.remark = {};
      }
      return;
    }
  }
}

std::vector<Fit> Marker::find_conventions(const Answer& answer) {
  const Step& step = sheet_.steps[answer.step];
  std::vector<Fit> found;
  if (step.judge) return found;
  const Response response = read_line(step, answer.typed).back();
  // A figure that a convention gives outright is better evidence than one that needs rounding.
  for (const bool rounded : {false, true}) {
    for (RuleSet& rules : rule_sets_) {
      if (!is_relevant(rules, answer.step) || rules.gives(answer.step, response, 0) == rounded) continue;
      if (rounded && !rules.gives(answer.step, response, SIZE_MAX)) continue;
      found.push_back({rules.convention, rounded});
    }
  }
  // Some conventions change which figure is reported, and no option.
  for (const Finding& finding : find_slips(sheet_, answer.step, response, OwnAnswers(sheet_.steps.size()))) {
    if (finding.cause->kind != Cause::Kind::mistake) found.push_back({{.causes = {finding.cause}}});
  }
  return found;
}

}  // namespace bayeskit::homework
