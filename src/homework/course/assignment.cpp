#include "homework/course/assignment.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "homework/course/generator.hpp"
#include "homework/problems/kinds.hpp"
#include "homework/render/solution.hpp"
#include "support/limits.hpp"
#include "support/unicode.hpp"
#include "support/untyped.hpp"

namespace bayeskit::homework {
namespace {

constexpr std::string_view assignment_format = "bayeskit-assignment";
constexpr int version = 1;

// The order of an object's fields does not count, and nor do absent ones, since storage may change either.
std::uint64_t fingerprint_of(const Value& value) {
  if (!value.is_list() && !value.is_object()) {
    return fingerprint(value.is_null() || (value.is_number() && !std::isfinite(value.number())) ? "" : value.spelled());
  }
  std::uint64_t result = 0;
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (value.is_object() && value.at(i).is_null()) continue;
    result += fingerprint(value.is_object() ? value.keys()[i] : std::to_string(i),
                          fingerprint(std::to_string(fingerprint_of(value.at(i)))));
  }
  return result;
}

std::string title_of(const Input& object) { return object["title"] ? object["title"].string() : ""; }

Language language_of(const Input& given) {
  if (!given) return Language::english;
  const std::string_view code = std::string_view(given.string()).substr(0, given.string().find('-'));
  if (code != "en" && code != "zh") given.reject({"\"en\" or \"zh\"", "“en”或“zh”"});
  return code == "zh" ? Language::chinese : Language::english;
}

bool is_personal(const Input& question) { return question["perStudent"] && question["perStudent"].boolean(); }

}  // namespace

void check_format(const Input& stored, std::string_view format) {
  if (stored.value().get("format") != format) {
    fail({"invalid-format", "{option} is not in the format \"{format}\".", "{option} 不是“{format}”格式。"},
         {{"option", stored.path()}, {"format", format}});
  }
  if (const std::size_t found = stored["version"].integer(1, INT32_MAX); found > version) {
    fail({"newer-format",
          "{option} is of version {version}, and this bayeskit reads up to version {known}. Update bayeskit.",
          "{option} 的版本为 {version}，当前的 bayeskit 最高只能读取版本 {known}。请升级 bayeskit。"},
         {{"option", stored.path()}, {"version", found}, {"known", version}});
  }
}

std::string typed_text(const Input& answer) {
  const Value& value = answer.value();
  if (!answer || value.is_list() || value.is_object()) answer.reject({"a string or a number", "字符串或数"});
  return value.spelled();
}

std::string read_student(const Input& student) {
  std::string name(unicode::trim(typed_text(student)));
  if (name.empty()) student.reject({"a name or a number", "姓名或学号"});
  return name;
}

Assignment::Question::Question(const Input& problem, std::span<const Address> ask)
    : problem(problem.value()), marker(read_problem(problem), ask, true) {
  const Worksheet& sheet = marker.sheet();
  for (const Address& address : ask) {
    const std::vector<Index> fitting = address.all(sheet);
    if (fitting.empty()) address.refuse(sheet);
    asked.insert(asked.end(), fitting.begin(), fitting.end());
  }
  const std::vector<Index> named = std::exchange(asked, {});
  for (Index index = 0; index < sheet.steps.size(); ++index) {
    const Step& step = sheet.steps[index];
    if (ask.empty() ? step.kind != nullptr && step.is_listed : std::ranges::find(named, index) != named.end())
      asked.push_back(index);
  }
}

Value Assignment::create(const Input& draft) {
  draft.allow({"format", "version", "id", "title", "language", "questions"});
  if (draft["format"]) check_format(draft, assignment_format);
  Value stored = Value::object({{"format", assignment_format}, {"version", version}, {"id", ""}});
  stored.assign(without(draft.value(), {"format", "version", "id"}));
  Assignment assignment({stored, draft.path()});
  Value questions = Value::list();
  for (std::size_t i = 0; i < assignment.size(); ++i) {
    Value question = assignment.questions_[i].value();
    const Value& stated = assignment.question(i, "1").marker.sheet().stated_options;
    // A draft with a format has been handed out already, and must stay what its students saw.
    if (!draft["format"] && !stated.is_null() && question.get("generate").is_null())
      question.set("problem", question.get("problem").set("options", stated));
    questions.push(question);
  }
  stored.set("questions", questions);
  return stored.set("id", Assignment({stored, draft.path()}).id());
}

Assignment::Assignment(const Input& stored) : stored_(stored) {
  check_format(stored, assignment_format);
  stored.allow({"format", "version", "id", "title", "language", "questions"});
  title_of(stored);
  limits::check(stored["questions"].value().size(), limits::questions, {"questions", "题目"});
  questions_ = stored["questions"].items();
  if (questions_.empty()) stored["questions"].reject({"at least one question", "至少一道题"});
  prepared_.resize(questions_.size());
  // Titles may be reworded after the answers are in.
  Value content = Value::list({language_of(stored["language"]) == Language::chinese});
  for (const Input& question : questions_) {
    question["generate"] ? question.allow({"title", "ask", "generate", "perStudent"})
                         : question.allow({"title", "ask", "problem"});
    question["generate"].allow({"seed", "theme"});
    title_of(question);
    content.push(without(question.value(), {"title"}));
  }
  for (std::uint64_t bits = fingerprint_of(content); id_.size() < 12; bits >>= 5U)
    id_ += "0123456789abcdefghjkmnpqrstvwxyz"[bits & 31U];
}

Assignment::Question& Assignment::question(std::size_t index, const std::string& student) {
  const Input& given = questions_[index];
  if (prepared_[index] && !is_personal(given)) return *prepared_[index];
  std::vector<Address> ask;
  if (given["ask"]) {
    limits::check(given["ask"].value().size(), limits::answers, {"steps asked", "要求作答的步骤"});
    for (const Input& address : given["ask"].items()) ask.push_back(typed<Address>(address));
    if (ask.empty()) given["ask"].reject({"at least one step", "至少一个步骤"});
  }
  Input problem = given["problem"];
  if (const Input recipe = given["generate"]) {
    Value options = recipe.value();
    if (is_personal(given)) options.set("variant", student);
    problem = {generate({options, recipe.path()}, language_of(stored_["language"])), recipe.path()};
  }
  prepared_[index] = std::make_unique<Question>(problem, ask);
  return *prepared_[index];
}

Value Assignment::open(const Input& student) {
  const std::string name = student || std::ranges::any_of(questions_, is_personal) ? read_student(student) : "";
  Value questions = Value::list();
  std::size_t out_of = 0;
  for (std::size_t i = 0; i < size(); ++i) {
    const Question& each = question(i, name);
    const Worksheet& sheet = each.marker.sheet();
    Value steps = Value::list();
    for (const Index index : each.asked) steps.push(untyped(prompt_of(sheet.steps[index])));
    questions.push(Value::object(
        {{"title", title_of(questions_[i])}, {"problem", each.problem}, {"text", sheet.question}, {"steps", steps}}));
    out_of += each.asked.size();
  }
  return Value::object({{"title", title_of(stored_)}, {"student", name}, {"questions", questions}, {"outOf", out_of}});
}

Value Assignment::submission(const Input& work) {
  work.allow({"student", "answers"});
  const std::string name = read_student(work["student"]);
  const std::vector<Input> lists = work["answers"].items();
  if (lists.size() != size())
    work["answers"].reject({"a list for each of the {count} questions", " {count} 道题各一个列表"},
                           {{"count", size()}});
  Value answers = Value::list();
  for (std::size_t i = 0; i < size(); ++i) {
    limits::check(lists[i].value().size(), limits::answers, {"answers", "答案"});
    const Worksheet& sheet = question(i, name).marker.sheet();
    Value list = Value::list();
    for (const Input& answer : lists[i].items()) {
      list.push(untyped(address_of(sheet.steps[typed<Address>(answer).require(sheet)]))
                    .append("answer", typed_text(answer["answer"])));
    }
    answers.push(list);
  }
  return Value::object(
      {{"format", answers_format}, {"version", version}, {"assignment", id_}, {"student", name}, {"answers", answers}});
}

}  // namespace bayeskit::homework
