// Reading the names in a problem and in an answer as people write them.
#include <catch2/catch_test_macros.hpp>
#include <string>

#include "cases.hpp"

using namespace bayeskit;
using namespace bayeskit::testing;

TEST_CASE("A label is read loosely, and a tie or no class can be named", "[homework]") {
  CHECK(verdict(book("mushroom"), {"label"}, " yes ") == "correct");
  CHECK(verdict(book("mushroom"), {"label"}, "tie") == "wrong");
  CHECK(verdict(book("mushroom"), {"label"}, "Maybe") == "unreadable");
  for (const char* typed : {"tie", "Yes", "No, Yes"})
    CHECK(verdict(book("tan-loan-tie"), {"label"}, typed) == "correct");
  CHECK(verdict(book("tan-loan-all-zero"), {"label"}, "none") == "correct");
  CHECK(verdict(book("lihang-4-1"), {"label"}, "-1") == "correct");
}

TEST_CASE("Under a loss there are risks and a decision", "[homework]") {
  const Value wary =
      with_options(book("mushroom"), R"({"loss": {"Yes": {"Yes": 0, "No": 2}, "No": {"Yes": 1, "No": 0}}})");
  CHECK(briefs(wary, {{{"risk", "Yes"}, "0.72"}, {{"decision"}, "No"}}) == Briefs{"correct", "correct"});
}

TEST_CASE("A label is found inside a phrase", "[homework]") {
  const struct {
    const char *best, *other;
    Briefs right, wrong, unreadable;
  } rows[] = {
      {"ω1", "ω2", {"x∈ω1", "ω₁", "w1", R"(x \in \omega_1)", "x属于ω1类"}, {"ω₂", "w2"}, {"x∉ω1", "ω3"}},
      {"0", "1", {"label 0", "class 0.", "ŷ = 0", "第0类"}, {"label 1"}, {"0 or 1", "y != 0", "label 10"}},
      {"ham",
       "spam",
       {"It is ham", "This email is ham, not spam.", "Since 0.3 > 0.2, predict ham", "ham (0.9 > 0.1)", "\"ham\""},
       {"It is spam because it says ham", "ham, spam"},
       {"not ham", "it isn't ham", "It cannot be ham", "ham or spam", "anything but ham", "It is ham, not ham",
        "sham"}},
      {"坦克",
       "灌木",
       {"判为坦克", "因此，该目标是坦克。", "是坦克，不是灌木"},
       {"判为灌木"},
       {"不是坦克", "不应判为坦克"}},
      {"not spam", "spam", {"It is not spam"}, {"It is spam"}, {}},
      {"否", "是", {"预测结果是否", "好瓜：否"}, {"答案为是"}, {}},
  };
  for (const auto& row : rows) {
    const auto by_class = [&](double best, double other) {
      return Value::object({{row.best, best}, {row.other, other}});
    };
    const Value choosing = problem(R"({"kind": "given", "query": {"x": true}})")
                               .set("priors", by_class(0.9, 0.1))
                               .set("likelihoods", Value::object({{"x", by_class(0.5, 0.5)}}));
    for (const auto& [expected, phrases] :
         {std::pair{"correct", row.right}, {"wrong", row.wrong}, {"unreadable", row.unreadable}}) {
      for (const std::string& typed : phrases) {
        CAPTURE(typed);
        CHECK(verdict(choosing, {"label"}, typed) == expected);
      }
    }
  }
}

TEST_CASE("A class called none is told from no class", "[homework]") {
  const Value lenses =
      problem(R"({"kind": "classify", "options": {"target": "lenses", "alpha": 0}, "query": {"a": "x", "b": "p"},
    "table": {"a": ["x", "y"], "b": ["p", "q"], "lenses": ["none", "soft"]}})");
  const Value impossible = with(lenses, R"({"query": {"a": "x", "b": "q"}})");
  const homework::SolvedStep step = solution_of(impossible).steps.back();
  CHECK(step.prompt.none == "no class");
  CHECK(step.answer == "no class");
  CHECK(verdicts(lenses, {{{"label"}, "none"}, {{"label"}, "no class"}}) == Briefs{"correct", "wrong"});
  CHECK(verdicts(impossible, {{{"label"}, "none"}, {{"label"}, "no class"}}) == Briefs{"wrong", "correct"});
}

TEST_CASE("Case makes no other value or class", "[homework]") {
  const Value sunny =
      with(book("mitchell-playtennis"),
           R"({"query": {"Outlook": "sunny", "Temperature": "Cool", "Humidity": "High", "Wind": "Strong"}})");
  CHECK(verdict(sunny, {"score", "No"}, "18/875") == "correct");
  CHECK(solution_of(sunny).question.notes.empty());
  const Value mixed = problem(
      R"({"kind": "classify", "options": {"target": "y"}, "table": {"x": ["a", "b", "a"], "y": ["Yes", "yes", "No"]}})");
  CHECK(verdict(mixed, {"prior", "Yes"}, "2/3") == "correct");
}

TEST_CASE("A value that matches nothing is pointed out with the question", "[homework]") {
  const Value misspelt = with(book("mitchell-playtennis"), R"({"query": {"Outlook": "Suny", "Wind": "Strong"}})");
  const std::string question = solution_of(misspelt).question.text.english;
  CHECK(question.contains("No training row has Suny"));
  CHECK(question.contains("Did you mean \"Sunny\""));
  CHECK(detail_of(marks_of(misspelt, {}).notes.at(0), "column") == "Outlook");

  const Value test = problem(R"({"kind": "given", "priors": {"ill": 0.1, "well": 0.9}, "query": {"test": "pos"},
    "likelihoods": {"test": {"ill": {"positive": 0.8}, "well": {"positive": 0.1}}}})");
  CHECK(solution_of(test).question.text.english.contains("\"pos\" is not among the values given for test (positive)"));
  CHECK(solution_of(with(test, R"({"query": {"test": "Positive"}})")).question.notes.empty());
}

TEST_CASE("Chinese documents whose words are parted are counted by word", "[homework]") {
  const Value documents =
      problem(R"({"kind": "classify", "options": {"target": "类别"}, "query": {"文本": "中国 中国 中国 东京 日本"},
    "table": {"编号": [1, 2, 3, 4], "文本": ["中国 北京 中国", "中国 中国 上海", "中国 澳门", "东京 日本 中国"], "类别": ["是", "是", "是", "否"]}})");
  CHECK(verdict(documents, {"score", "是"}, "3/4 × (3/7)^3 × (1/14)^2") == "correct");
}
