#include "homework/course/class_marking.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>
#include <utility>

#include "homework/course/revising.hpp"
#include "homework/render/feedback.hpp"
#include "support/dictionary.hpp"
#include "support/limits.hpp"
#include "support/unicode.hpp"

namespace bayeskit::homework {
namespace {

constexpr Message left_out{"submission-left-out", "Submission {number} was left out. {reason}",
                           "第 {number} 份答卷未计入。{reason}"};
constexpr Message repeated{"repeated-student", "\"{student}\" handed in more than once, and the latest counts.",
                           "“{student}”提交了不止一次，以最后一次为准。"};
constexpr Message unlisted{"unlisted-student", "\"{student}\" is not on the class list.",
                           "“{student}”不在班级名单中。"};
constexpr Message unused_heading{"unknown-heading",
                                 "The column \"{column}\" names no step that was asked, so it was left out.",
                                 "“{column}”列不对应任何要求作答的步骤，已略去。"};
constexpr Message unused_override{
    "override-left-out",
    "Your mark for \"{student}\" in question {question} does not fit what they handed in last, so it was left out.",
    "你给“{student}”第 {question} 题的评分与其最后提交的答卷不符，未予采用。"};

class ClassMarker {
 public:
  // The answers that count, to the question at a position.
  using AnswerSource = std::function<std::vector<Answer>(std::size_t position, const WorkedQuestion&)>;

  ClassMarker(const Assignment& assignment, const ClassOptions& options, std::size_t students)
      : papers_(assignment), options_(options) {
    limits::check(std::max(students, options.class_list.size()), limits::students, {"students", "学生"});
    // A fault in the assignment itself is the caller's to hear of, and no student's.
    const Sitting anyone = papers_.sitting_of(student_named(any_student));
    for (std::size_t i = 0; i < papers_.latest().questions.size(); ++i) papers_.question(anyone, i);
  }

  [[nodiscard]] const Papers& papers() const { return papers_; }

  void add(std::size_t index, const Sitting& sitting, double time, const AnswerSource& source) {
    Entry entry{{sitting.student.name, index, sitting.revision->fingerprint}, {time, sitting.revision, index}};
    auto& positions = positions_[sitting.revision];
    if (positions.empty()) positions = counterparts(*sitting.revision, papers_.latest());
    for (std::size_t i = 0; i < positions.size(); ++i) {
      const auto question = papers_.question(sitting, i);
      entry.marks.questions.push_back(mark_question(*question, source(i, *question), entry.slips));
      if (positions[i]) entry.marks.questions.back().number = *positions[i] + 1;
    }
    const std::size_t person = people_.intern(sitting.student.person);
    if (person == entries_.size()) return entries_.push_back(std::move(entry));
    if (entry.lateness > entries_[person].lateness) std::swap(entry, entries_[person]);
    result_.notes.push_back(note(repeated, {{"student", entry.marks.student}, {"index", entry.marks.index}}));
  }

  // One file that is damaged or misplaced must not hold up the rest of the class.
  void leave_out(std::size_t index, const Note& reason) {
    result_.notes.push_back(
        note(left_out, {{"index", index}, {"number", index + 1}, {"cause", reason.code}, {"reason", reason.message}}));
  }

  ClassMarks finish() {
    for (std::size_t i = 0; i < options_.overrides.size(); ++i) apply_override(i);
    check_class_list();
    for (Entry& entry : entries_) {
      tally(entry);
      add_up(entry.marks);
      result_.students.push_back(std::move(entry.marks));
    }
    std::ranges::stable_sort(result_.mistakes, std::ranges::greater(),
                             [](const CommonMistake& each) { return std::pair(each.students.size(), each.count); });
    return std::move(result_);
  }

 private:
  struct Entry {
    StudentMarks marks;
    std::tuple<double, const Revision*, std::size_t> lateness;  // by time, then revision, then position
    Causes slips{};
  };

  static MarkedQuestion mark_question(WorkedQuestion& question, const std::vector<Answer>& answers, Causes& slips) {
    const std::vector<Mark> marks = question.mark(answers);
    MarkedQuestion result{.number = {}, .out_of = question.out_of()};
    for (const auto& [index, out_of] : question.asked()) {
      const Step& step = question.sheet().steps[index];
      result.steps.push_back({.key = key_of(step), .title = step.title.text, .out_of = out_of});
      const auto answer = std::ranges::find(answers, index, &Answer::step);
      if (answer == answers.end()) continue;
      const Mark& mark = marks[static_cast<std::size_t>(answer - answers.begin())];
      MarkedStep& marked = result.steps.back();
      marked.answer = answer->typed;
      marked.feedback = feedback_of(mark);
      marked.score = mark.earns() ? out_of : 0;
      if (!mark.earns() && !mark.causes.empty()) slips.push_back(mark.causes[0]);
    }
    return result;
  }

  static void add_up(StudentMarks& marks) {
    for (MarkedQuestion& question : marks.questions) {
      for (const MarkedStep& step : question.steps) question.score = add_marks(question.score, step.score);
      marks.score = add_marks(marks.score, question.score);
      marks.out_of = add_marks(marks.out_of, question.out_of);
    }
  }

  MarkedStep* step_of(const Override& change, const Student& student) {
    const std::uint32_t person = people_.find(student.person);
    if (person == Dictionary::absent) return nullptr;
    std::vector<MarkedQuestion>& questions = entries_[person].marks.questions;
    if (change.question == 0 || change.question > questions.size()) return nullptr;
    std::vector<MarkedStep>& steps = questions[change.question - 1].steps;
    const auto step = std::ranges::find(steps, change.key, &MarkedStep::key);
    return step == steps.end() ? nullptr : &*step;
  }

  void apply_override(std::size_t position) {
    const Override& change = options_.overrides[position];
    const Student student = student_named(change.student.spelled(), Place("options.overrides")[position]["student"]);
    MarkedStep* step = step_of(change, student);
    if (step == nullptr || (change.answer && *change.answer != step->answer.value_or("")) ||
        (change.score && *change.score > step->out_of)) {
      return result_.notes.push_back(
          note(unused_override, {{"override", position}, {"student", student.name}, {"question", change.question}}));
    }
    step->comment = change.comment;
    if (!change.score) return;
    step->checker_score = step->checker_score.value_or(step->score);
    step->score = *change.score;
  }

  void check_class_list() {
    Dictionary listed;
    for (std::size_t i = 0; i < options_.class_list.size(); ++i) {
      const Student student = student_named(options_.class_list[i].spelled(), Place("options.classList")[i]);
      if (people_.find(student.person) == Dictionary::absent && listed.find(student.person) == Dictionary::absent)
        result_.missing.push_back(student.name);
      listed.intern(student.person);
    }
    for (std::size_t person = 0; person < entries_.size() && listed.size() > 0; ++person) {
      if (listed.find(people_[person]) == Dictionary::absent)
        result_.notes.push_back(note(unlisted, {{"student", entries_[person].marks.student}}));
    }
  }

  void tally(const Entry& entry) {
    for (const Cause* cause : entry.slips) {
      auto mistake = std::ranges::find(result_.mistakes, cause->code, &CommonMistake::cause);
      if (mistake == result_.mistakes.end())
        mistake = result_.mistakes.insert(mistake, {cause->code, describe(*cause)});
      if (mistake->students.empty() || mistake->students.back() != entry.marks.student)
        mistake->students.push_back(entry.marks.student);
      ++mistake->count;
    }
  }

  Papers papers_;
  const ClassOptions& options_;
  std::map<const Revision*, std::vector<std::optional<std::size_t>>> positions_;  // of its questions in the latest
  Dictionary people_;
  std::vector<Entry> entries_;  // by person
  ClassMarks result_;
};

}  // namespace

ClassMarks mark_class(const Assignment& assignment, const std::vector<HandedIn>& files, const ClassOptions& options) {
  ClassMarker marker(assignment, options, files.size());
  for (std::size_t index = 0; index < files.size(); ++index) {
    const HandedIn& file = files[index];
    try {
      if (!file) throw Error(file.error());
      marker.add(index, marker.papers().sitting_of(*file), file->time.value_or(0),
                 [&](std::size_t position, const WorkedQuestion& question) {
                   return position < file->answers.size() ? question.standing(file->answers[position])
                                                          : std::vector<Answer>();
                 });
    } catch (const Error& error) {
      marker.leave_out(index, error.note());
    }
  }
  return marker.finish();
}

ClassMarks mark_class(const Assignment& assignment, const AnswerTable& table, const ClassOptions& options) {
  ClassMarker marker(assignment, options, table.rows.size());
  std::vector<char> is_used(table.headings.size());
  for (std::size_t index = 0; index < table.rows.size(); ++index) {
    const AnswerTable::Row& row = table.rows[index];
    const auto answers_to = [&](std::size_t position, const WorkedQuestion& question) {
      std::vector<Answer> answers;
      for (const auto& asked : question.asked()) {
        const std::string heading = std::to_string(position + 1) + ' ' + key_of(question.sheet().steps[asked.step]);
        const auto column =
            static_cast<std::size_t>(std::ranges::find(table.headings, heading) - table.headings.begin());
        if (column == table.headings.size()) continue;
        is_used[column] = 1;
        if (!unicode::trim(row.cells[column]).empty()) answers.push_back({asked.step, row.cells[column]});
      }
      return answers;
    };
    try {
      marker.add(index, marker.papers().sitting_of(student_named(row.student)), 0, answers_to);
    } catch (const Error& error) {
      marker.leave_out(index, error.note());
    }
  }
  ClassMarks marks = marker.finish();
  for (std::size_t column = 0; column < is_used.size(); ++column) {
    if (is_used[column] == 0) marks.notes.push_back(note(unused_heading, {{"column", table.headings[column]}}));
  }
  return marks;
}

}  // namespace bayeskit::homework
