#include "homework/course/papers.hpp"

#include <algorithm>

#include "homework/course/revising.hpp"
#include "homework/render/solution.hpp"
#include "support/limits.hpp"

namespace bayeskit::homework {
namespace {

constexpr Message other_assignment{"other-assignment", "It answers another assignment.", "它回答的是另一份作业。"};
constexpr Message unknown_revision{
    "unknown-revision", "It is of a revision that this copy of the assignment does not have. Use the latest copy.",
    "它属于本作业的另一个修订版本，而这份副本中没有该版本。请使用最新的作业。"};

PaperQuestion paper_question(const SetQuestion& set, const WorkedQuestion& worked) {
  const Worksheet& sheet = worked.sheet();
  std::vector<AskedPrompt> steps;
  for (const auto& [step, marks] : worked.asked()) steps.push_back({prompt_of(sheet.steps[step]), marks});
  return {set.title,    set.wording,      worked.problem(), set.hides_text ? Text() : sheet.question,
          sheet.doubts, std::move(steps), worked.out_of()};
}

}  // namespace

Papers::Papers(const Assignment& assignment)
    : revisions_(revisions_of(assignment)),
      id_(id_of(assignment)),
      title_(assignment.title.value_or("")),
      version_(assignment.version),
      has_exact_names_(has_exact_names(assignment)) {}

Sitting Papers::sitting_of(const Student& student, const std::optional<std::string>& revision) const {
  const auto found = std::ranges::find(revisions_, revision.value_or(latest().fingerprint), &Revision::fingerprint);
  if (found == revisions_.end()) fail(unknown_revision, {{"revision", revision}});
  return {&*found, student, has_exact_names_ ? student.name : student.person};
}

// A file of version 1 names only its revision, and its numbers follow the name as it was typed.
Sitting Papers::sitting_of(const Submission& submission) const {
  if (submission.assignment != id_ && !std::ranges::contains(revisions_, submission.assignment, &Revision::fingerprint))
    fail(other_assignment);
  Sitting sitting = sitting_of(student_named(submission.student), submission.revision.value_or(submission.assignment));
  if (submission.version == 1) sitting.variant = sitting.student.name;
  return sitting;
}

std::shared_ptr<WorkedQuestion> Papers::question(const Sitting& sitting, std::size_t index) {
  const SetQuestion& set = sitting.revision->questions[index];
  std::shared_ptr<WorkedQuestion> own;
  std::shared_ptr<WorkedQuestion>& worked = set.per_student ? own : shared_[&set];
  if (!worked) worked = std::make_shared<WorkedQuestion>(set, sitting.revision->language, sitting.variant);
  return worked;
}

Paper Papers::open(const OpenOptions& options) {
  const Place place = "options.student";
  const Student student = options.student  ? student_named(options.student->spelled(), place)
                          : options.resume ? student_named(options.resume->student, place)
                                           : Student();
  const Sitting sitting = sitting_of(student, options.revision);
  Paper paper{title_, student.name, student.person, sitting.revision->fingerprint};
  for (const SetQuestion& set : sitting.revision->questions) {
    if (set.per_student && student.name.empty()) place.demand({"a name or a number", "姓名或学号"});
    paper.questions.push_back(paper_question(set, *question(sitting, paper.questions.size())));
    paper.out_of = add_marks(paper.out_of, paper.questions.back().out_of);
  }
  if (options.resume) resume(paper, sitting, *options.resume);
  return paper;
}

void Papers::resume(Paper& paper, const Sitting& sitting, const Submission& work) {
  const Sitting earlier = sitting_of(work);
  const auto positions = counterparts(*earlier.revision, *sitting.revision);
  for (PaperQuestion& each : paper.questions) each.change = Change::added;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const auto from = question(earlier, i);
    const auto answers = i < work.answers.size() ? from->standing(work.answers[i]) : std::vector<Answer>();
    std::vector<std::optional<Answer>> carried(answers.size());
    if (positions[i]) {
      const auto to = question(sitting, *positions[i]);
      const SetQuestion& before = earlier.revision->questions[i];
      const SetQuestion& after = sitting.revision->questions[*positions[i]];
      PaperQuestion& shown = paper.questions[*positions[i]];
      const bool is_same = before.fingerprint() == after.fingerprint() && from->problem() == to->problem();
      shown.change = is_same ? std::nullopt : std::optional(Change::changed);
      // Whatever agrees between the problems of two seeds does so by chance.
      const auto seed = [](const SetQuestion& set) { return set.recipe ? set.recipe->seed.spelled() : ""; };
      if (seed(before) == seed(after)) carried = carried_over(answers, *from, *to);
      for (std::size_t k = 0; k < shown.steps.size(); ++k) {
        for (const std::optional<Answer>& answer : carried) {
          if (answer && answer->step == to->asked()[k].step) shown.steps[k].answer = answer->typed;
        }
      }
    }
    for (std::size_t k = 0; k < answers.size(); ++k) {
      if (!carried[k])
        paper.dropped.push_back({i + 1, from->sheet().steps[answers[k].step].title.text, answers[k].typed});
    }
  }
}

Submission Papers::hand_in(const StudentWork& work) {
  const Sitting sitting = sitting_of(student_named(work.student.spelled(), "work.student"), work.revision);
  const std::size_t count = sitting.revision->questions.size();
  if (work.answers.size() != count) {
    fail({"invalid-option", "{option} must have a list for each of the {count} questions, but has {found}.",
          "{option} 应为 {count} 道题各一个列表，实际有 {found} 个。"},
         {{"option", "work.answers"}, {"count", count}, {"found", work.answers.size()}});
  }
  Submission submission{.version = version_, .assignment = id_, .student = sitting.student.name, .time = work.time};
  if (version_ > 1) submission.revision = sitting.revision->fingerprint;
  for (std::size_t i = 0; i < count; ++i) {
    limits::check(work.answers[i].size(), limits::answers, {"answers", "答案"});
    const auto worked = question(sitting, i);
    std::vector<TypedAnswer>& answers = submission.answers.emplace_back();
    for (const auto& [address, text] : work.answers[i])
      answers.push_back({address_of(worked->sheet().steps[address.require(worked->sheet())]), text});
  }
  return submission;
}

}  // namespace bayeskit::homework
