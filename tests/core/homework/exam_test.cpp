// Questions in the style of course exams, and formulas as students type them. The expected answers were worked from
// the questions, and not taken from the library.
#include <algorithm>
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <string>
#include <vector>

#include "cases.hpp"
#include "convert/homework.hpp"
#include "homework/marking/marking.hpp"
#include "homework/render/feedback.hpp"

using namespace bayeskit;
using namespace bayeskit::testing;

namespace {

// Marks each answer as if it were a student's only one.
class Examiner {
 public:
  Examiner(const Input& problem, const std::vector<Address>& addresses)
      : marker_(convert::read_problem(problem.value()), addresses) {}

  Feedback mark(const Address& address, const std::string& typed) {
    const homework::Answer answer{address.require(marker_.sheet()), typed};
    return homework::feedback_of(marker_.mark({&answer, 1})[0]);
  }

 private:
  homework::Marker marker_;
};

}  // namespace

TEST_CASE("An exam's answer passes in two forms, and a plausible wrong one fails for its cause", "[homework]") {
  const std::string file = GENERATE("exam-questions", "formula-questions");
  for (const Input& question : fixture(file).items()) {
    const std::vector<Input> parts = question["parts"].items();
    std::vector<Address> addresses(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i) addresses[i] = convert::read<Address>(parts[i]["step"]);
    Examiner examiner(question["problem"], addresses);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      CAPTURE(question["ask"].string(), addresses[i].step);
      for (const std::string& right : parts[i]["right"].strings())
        CHECK(examiner.mark(addresses[i], right).verdict == homework::Verdict::correct);
      const Feedback wrong = examiner.mark(addresses[i], parts[i]["wrong"].string());
      CHECK(wrong.verdict == homework::Verdict::wrong);
      if (const Input cause = parts[i]["cause"])
        CHECK((wrong.cause == cause.string() || std::ranges::contains(wrong.causes, cause.string())));
    }
  }
}

TEST_CASE("An exam's solution has the step that is asked, and passes", "[homework]") {
  const std::string file = GENERATE("exam-questions", "formula-questions");
  for (const Input& question : fixture(file).items()) {
    CAPTURE(question["ask"].string());
    const std::vector<TypedAnswer> answers = answers_of(solution_of(question["problem"].value()));
    const std::string asked = question["parts"].items()[0]["step"]["step"].string();
    CHECK(std::ranges::any_of(answers, [&](const TypedAnswer& answer) { return answer.address.step == asked; }));
    CHECK(verdicts(question["problem"].value(), answers) == Briefs(answers.size(), "correct"));
  }
}

// Among these are wrong formulas that have the right value on the problem's own data, right ones in the data's numbers,
// right ones that overflow on a far sample, and lines of several sides.
TEST_CASE("A formula is marked by what it means for any sample", "[homework]") {
  for (const Input& each : fixture("formula-marks").items()) {
    const std::vector<Input> marks = each["marks"].items();
    std::vector<Address> addresses(marks.size());
    for (std::size_t i = 0; i < marks.size(); ++i) addresses[i] = convert::read<Address>(marks[i].items()[0]);
    Examiner examiner(each["problem"], addresses);
    for (std::size_t i = 0; i < marks.size(); ++i) {
      const std::string typed = marks[i].items()[0]["answer"].string();
      CAPTURE(marks[i].path(), typed);
      CHECK(brief(examiner.mark(addresses[i], typed)) == marks[i].items()[1].string());
    }
  }
}

TEST_CASE("One slip in a derivation costs one mark, if the rest follows from it in general", "[homework]") {
  constexpr std::array lines{"logLikelihood", "derivative", "estimator", "mle"};
  for (const Input& each : fixture("formula-marks").items()) {
    for (const Input& script : each["scripts"] ? each["scripts"].items() : std::vector<Input>()) {
      CAPTURE(script.path());
      std::vector<TypedAnswer> answers;
      for (const std::string& typed : script["answers"].strings())
        answers.push_back({{lines.at(answers.size())}, typed});
      CHECK(verdicts(each["problem"].value(), answers) == script["verdicts"].strings());
    }
  }
}
