#include <algorithm>
#include <cmath>

#include "homework/course/assignment.hpp"
#include "homework/render/feedback.hpp"
#include "support/dictionary.hpp"
#include "support/limits.hpp"
#include "support/unicode.hpp"
#include "support/untyped.hpp"
#include "table/value_table.hpp"

namespace bayeskit::homework {
namespace {

constexpr Message left_out{"submission-left-out", "Submission {number} was left out. {reason}",
                           "第 {number} 份答卷未计入。{reason}"};
constexpr Message other_assignment{"other-assignment", "It answers another assignment, or another version of this one.",
                                   "它回答的是另一份作业，或本作业的另一个版本。"};
constexpr Message repeated{"repeated-student", "\"{student}\" appears more than once, and each appearance is marked.",
                           "“{student}”出现了不止一次，每一份都已批改。"};
constexpr Message unused_heading{"unknown-heading",
                                 "The column \"{column}\" names no step that was asked, so it was left out.",
                                 "“{column}”列不对应任何要求作答的步骤，已略去。"};

class ClassMarker {
 public:
  explicit ClassMarker(Assignment& assignment) : assignment_(assignment) {}

  // One file that is damaged or misplaced must not hold up the rest of the class.
  void add_submissions(const Input& submissions) {
    std::size_t index = 0;
    for (const Input& submission : submissions.items()) {
      try {
        add_submission(submission);
      } catch (const Error& error) {
        leave_out(index, error);
      }
      ++index;
    }
  }

  void add_table(const Input& answers) {
    const ValueTable table(answers);
    limits::check(table.rows, limits::students, {"students", "学生"});
    if (table.rows == 0) return;
    const std::uint32_t names = table.require("student");
    std::vector<char> is_used(table.names.size());
    is_used[names] = 1;
    for (std::size_t row = 0; row < table.rows; ++row) {
      try {
        add_student(read_student({table.at(row, names), "student"}), [&](std::size_t number,
                                                                         const Assignment::Question& question) {
          std::vector<Answer> given;
          for (const Index index : question.asked) {
            const std::string heading = std::to_string(number + 1) + ' ' + key_of(question.marker.sheet().steps[index]);
            const std::uint32_t column = table.find(heading);
            if (column == Table::no_column) continue;
            is_used[column] = 1;
            const Value cell = table.at(row, column);
            if (!cell.is_null() && !std::isnan(cell.number())) given.push_back({index, typed_text({cell, heading})});
          }
          return given;
        });
      } catch (const Error& error) {
        leave_out(row, error);
      }
    }
    for (std::size_t column = 0; column < is_used.size(); ++column) {
      if (is_used[column] == 0) notes_.push_back(note(unused_heading, {{"column", table.names[column]}}));
    }
  }

  Value result() {
    Value mistakes = Value::list();
    while (!tallies_.empty()) {
      const auto most = std::ranges::max_element(
          tallies_, {}, [](const Tally& each) { return std::pair(each.students.size(), each.count); });
      mistakes.push(Value::object({{"cause", most->cause->code},
                                   {"message", describe(*most->cause)},
                                   {"students", most->students},
                                   {"count", most->count}}));
      tallies_.erase(most);
    }
    return Value::object({{"students", students_}, {"mistakes", mistakes}, {"notes", notes_}});
  }

 private:
  using AnswerSource = std::function<std::vector<Answer>(std::size_t number, const Assignment::Question&)>;

  struct Tally {
    const Cause* cause;
    std::vector<std::string> students{};
    std::size_t count = 0;
  };

  void leave_out(std::size_t index, const Error& error) {
    notes_.push_back(note(
        left_out,
        {{"index", index}, {"number", index + 1}, {"cause", error.note().code}, {"reason", error.note().message}}));
  }

  void add_submission(const Input& submission) {
    check_format(submission, answers_format);
    if (submission["assignment"].string() != assignment_.id()) fail(other_assignment);
    const std::vector<Input> lists = submission["answers"].items();
    add_student(read_student(submission["student"]), [&](std::size_t number, const Assignment::Question& question) {
      std::vector<Answer> given;
      if (number >= lists.size()) return given;
      limits::check(lists[number].value().size(), limits::answers, {"answers", "答案"});
      for (const Input& answer : lists[number].items()) {
        const auto index = typed<Address>(answer).find(question.marker.sheet());
        if (!index || std::ranges::find(question.asked, *index) == question.asked.end()) continue;
        // Only the last answer to a step stands, so listing several earns nothing.
        std::erase_if(given, [&](const Answer& earlier) { return earlier.step == *index; });
        given.push_back({*index, typed_text(answer["answer"])});
      }
      return given;
    });
  }

  void add_student(const std::string& name, const AnswerSource& source) {
    Value questions = Value::list();
    Causes slips;
    double score = 0;
    double out_of = 0;
    for (std::size_t number = 0; number < assignment_.size(); ++number) {
      Assignment::Question& question = assignment_.question(number, name);
      const Value marked = mark_question(question, source(number, question), slips);
      score += marked.get("score").number();
      out_of += marked.get("outOf").number();
      questions.push(marked);
    }
    students_.push(Value::object({{"student", name}, {"score", score}, {"outOf", out_of}, {"questions", questions}}));
    if (names_.find(name) != Dictionary::absent) notes_.push_back(note(repeated, {{"student", name}}));
    names_.intern(name);
    for (const Cause* cause : slips) {
      auto tally = std::ranges::find(tallies_, cause, &Tally::cause);
      if (tally == tallies_.end()) tally = tallies_.insert(tally, {cause});
      if (tally->students.empty() || tally->students.back() != name) tally->students.push_back(name);
      ++tally->count;
    }
  }

  static Value mark_question(Assignment::Question& question, std::vector<Answer> answers, Causes& slips) {
    std::erase_if(answers, [](const Answer& answer) { return unicode::trim(answer.typed).empty(); });
    const std::vector<Mark> marks = question.marker.mark(answers);
    Value steps = Value::list();
    std::size_t score = 0;
    for (const Index index : question.asked) {
      const Step& step = question.marker.sheet().steps[index];
      Value marked = Value::object({{"key", key_of(step)}, {"title", step.title.text}});
      const auto position =
          static_cast<std::size_t>(std::ranges::find(answers, index, &Answer::step) - answers.begin());
      if (position == answers.size()) {
        steps.push(marked.assign(Value::object({{"answer", nullptr},
                                                {"verdict", "unanswered"},
                                                {"message", say({"Not answered.", "未作答。"})},
                                                {"score", 0}})));
        continue;
      }
      const Mark& mark = marks[position];
      steps.push(marked.append("answer", answers[position].typed).assign(untyped(feedback_of(mark))));
      score += mark.earns() ? 1 : 0;
      if (!mark.earns() && !mark.causes.empty()) slips.push_back(mark.causes[0]);
    }
    return Value::object({{"score", score}, {"outOf", question.asked.size()}, {"steps", steps}});
  }

  Assignment& assignment_;
  Value students_ = Value::list();
  Dictionary names_;
  std::vector<Tally> tallies_;
  Notes notes_;
};

}  // namespace

Value mark_class(Assignment& assignment, const Input& answers) {
  const Value& given = answers.value();
  bool are_submissions = false;
  for (std::size_t i = 0; given.is_list() && i < given.size(); ++i)
    are_submissions |= !given.at(i).get("format").is_null();
  if (given.is_list()) limits::check(given.size(), limits::students, {"students", "学生"});
  // A fault in the assignment itself is the caller's to hear of, and no student's.
  for (std::size_t i = 0; i < assignment.size(); ++i) assignment.question(i, "1");
  ClassMarker marker(assignment);
  are_submissions ? marker.add_submissions(answers) : marker.add_table(answers);
  return marker.result();
}

}  // namespace bayeskit::homework
