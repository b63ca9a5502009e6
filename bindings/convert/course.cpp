#include "convert/course.hpp"

#include <cmath>
#include <cstdint>
#include <tuple>

#include "convert/table.hpp"
#include "support/limits.hpp"

namespace bayeskit::convert {
namespace {

using namespace homework;

constexpr double most_marks = 1'000;

unsigned version_of(const Input& stored, std::string_view format) {
  if (stored.value().get("format") != format) {
    fail({"invalid-format", "{option} is not in the format \"{format}\".", "{option} 不是“{format}”格式。"},
         {{"option", stored.path()}, {"format", format}});
  }
  const auto version = static_cast<unsigned>(stored["version"].integer(1, INT32_MAX));
  if (version > course_version) {
    fail({"newer-format",
          "{option} is of version {version}, and this bayeskit reads up to version {known}. Update bayeskit.",
          "{option} 的版本为 {version}，当前的 bayeskit 最高只能读取版本 {known}。请升级 bayeskit。"},
         {{"option", stored.path()}, {"version", version}, {"known", course_version}});
  }
  return version;
}

template <class Item>
Item read_or(const Input& input, const Item& absent) {
  return input ? read<Item>(input) : absent;
}

AskedSteps read_asked(const Input& steps) {
  AskedSteps asked{read<Address>(steps), read_or(steps["marks"], 1.0)};
  if (asked.marks < 0 || asked.marks > most_marks)
    steps["marks"].reject({"a number from 0 to {most}", " 0 到 {most} 之间的数"}, {{"most", most_marks}});
  return asked;
}

}  // namespace

SetQuestion read_question(const Input& question) {
  question["generate"] ? question.allow({"title", "wording", "hidesText", "rounding", "ask", "generate", "perStudent"})
                       : question.allow({"title", "wording", "hidesText", "rounding", "ask", "problem"});
  question["generate"].allow({"seed", "theme"});
  if (question["rounding"]) std::ignore = question["rounding"].choice({"textbook", "strict"});
  SetQuestion result{question.value(),
                     {read_problem, amended},
                     read<std::optional<GenerateOptions>>(question["generate"]),
                     question.path(),
                     read_or<std::string>(question["title"], ""),
                     read_or<std::string>(question["wording"], ""),
                     read_or(question["hidesText"], false),
                     read_or(question["perStudent"], false),
                     {}};
  if (result.hides_text && result.wording.empty())
    result.place["wording"].demand({"the question's text", "题目的文字"});
  if (const Input ask = question["ask"]) {
    limits::check(ask.value().size(), limits::answers, {"steps asked", "要求作答的步骤"});
    for (const Input& steps : ask.items()) result.ask.push_back(read_asked(steps));
    if (result.ask.empty()) ask.reject({"at least one step", "至少一个步骤"});
  }
  return result;
}

Assignment read_assignment(const Input& stored) {
  version_of(stored, assignment_format);
  return read_draft(stored);
}

Assignment read_draft(const Input& draft) {
  if (draft["format"] || draft["version"]) version_of(draft, assignment_format);
  auto assignment = read<Assignment>(draft);
  assignment.place = draft.path();
  return assignment;
}

// Fields that a teacher's own program has added, such as a file's name, are let through.
Submission read_submission(const Input& stored) {
  return {.version = version_of(stored, answers_format),
          .assignment = stored["assignment"].string(),
          .revision = read<std::optional<std::string>>(stored["revision"]),
          .student = typed_text(stored["student"]),
          .time = read<std::optional<double>>(stored["time"]),
          .answers = read<std::vector<std::vector<TypedAnswer>>>(stored["answers"])};
}

std::vector<HandedIn> read_files(const Input& files) {
  std::vector<HandedIn> result;
  for (const Input& file : files.items()) {
    try {
      result.emplace_back(read_submission(file));
    } catch (const Error& error) {
      result.emplace_back(std::unexpect, error.note());
    }
  }
  return result;
}

AnswerTable read_answer_table(const Input& rows) {
  const auto table = read<LabelTable>(rows);
  AnswerTable result;
  if (table.rows == 0) return result;
  const std::size_t names = table.require("student");
  result.rows.resize(table.rows);
  for (std::size_t column = 0; column < table.names.size(); ++column) {
    if (column != names) result.headings.emplace_back(table.names[column]);
    for (std::size_t row = 0; row < table.rows; ++row) {
      (column == names ? result.rows[row].student : result.rows[row].cells.emplace_back()) =
          table.cells[row][column].spelled();
    }
  }
  return result;
}

Value Leaf<MarkedStep>::write(const MarkedStep& step) {
  Value result = Value::object({{"key", step.key}, {"title", step.title}, {"answer", step.answer}});
  result.assign(step.feedback
                    ? convert::write(*step.feedback)
                    : Value::object({{"verdict", "unanswered"}, {"message", say({"Not answered.", "未作答。"})}}));
  result.set("score", step.score).set("outOf", step.out_of);
  if (step.checker_score) result.set("checkerScore", step.checker_score);
  return step.comment ? result.set("comment", step.comment) : result;
}

}  // namespace bayeskit::convert
