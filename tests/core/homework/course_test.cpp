#include "convert/course.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <map>
#include <string>
#include <vector>

#include "cases.hpp"
#include "numeric/random.hpp"

using namespace bayeskit;
using namespace bayeskit::homework;
using namespace bayeskit::testing;
using Catch::Matchers::StartsWith;

namespace {

using Answers = std::vector<std::vector<TypedAnswer>>;

// P(Yes) = 3/5, P(Red | Yes) = 2/3, P(Red | No) = 1/2 and P(Yes | Red) = 2/3, until a row is changed.
std::string table(const std::string& column = "Colr", const std::string& yes = "Yes",
                  const std::string& last = "Blue") {
  const std::string label = '"' + yes + '"';
  return R"({"problem": {"kind": "classify", "table": {")" + column + R"(": ["Red", "Red", "Blue", "Red", ")" + last +
         R"("], "Y": [)" + label + ',' + label + ',' + label + R"(, "No", "No"]},
         "options": {"target": "Y", "alpha": 0}, "query": {")" +
         column + R"(": "Red"}}})";
}
constexpr const char* waiting =
    R"({"problem": {"kind": "estimate", "data": [2, 3, 7], "options": {"family": "exponential"}}, "ask": [{"step": "mle"}]})";
std::string personal(int seed) {
  return R"({"generate": {"seed": )" + std::to_string(seed) +
         R"(, "theme": "categorical"}, "perStudent": true, "ask": [{"step": "prior"}]})";
}

Assignment reopened(const Assignment& assignment) {
  return convert::read_assignment({convert::write(assignment), "assignment"});
}

Assignment set(const std::vector<std::string>& questions, const std::optional<Assignment>& revises = {}) {
  std::string list;
  for (const std::string& question : questions) list += (list.empty() ? "" : ",") + question;
  return reopened(create_assignment(convert::read_draft(json(R"({"questions": [)" + list + "]}", "draft")), revises));
}

std::vector<TypedAnswer> table_answers(const std::string& column) {
  return {{{"prior", "Yes"}, "3/5"},
          {{"likelihood", "Yes", column}, "2/3"},
          {{"likelihood", "No", column}, "0.9"},
          {{"posterior", "Yes"}, "2/3"},
          {{"label"}, "Yes"}};
}

Submission hand_in(const Assignment& assignment, const std::string& student, const Answers& answers, double time = 0) {
  return Papers(assignment).hand_in({student, answers, {}, time});
}

// Such as "Ann 4/11".
Briefs scores(const ClassMarks& marks) {
  Briefs result;
  for (const StudentMarks& each : marks.students)
    result.push_back(each.student + ' ' + format_number(each.score) + '/' + format_number(each.out_of));
  return result;
}

Briefs codes(const ClassMarks& marks) {
  Briefs result;
  for (const Note& each : marks.notes) {
    const Label cause = detail_of(each, "cause");
    result.push_back(cause.is_missing() ? each.code : cause.string);
  }
  return result;
}

std::map<std::string, std::string> kept(const PaperQuestion& question) {
  std::map<std::string, std::string> answers;
  for (const AskedPrompt& step : question.steps) {
    if (step.answer) answers[step.prompt.key] = *step.answer;
  }
  return answers;
}

// Counted from the table that the student sees, whose last column is the class. `off` spoils the first.
std::vector<TypedAnswer> counted_priors(const PaperQuestion& question, int off = 0) {
  const Value rows = question.problem.get("table");
  const std::string target = question.problem.get("options").get("target").string();
  std::map<std::string, int> counts;
  for (std::size_t row = 0; row < rows.size(); ++row) ++counts[rows.at(row).get(target).spelled()];
  std::vector<TypedAnswer> answers;
  for (const auto& [label, count] : counts) {
    const int above = 100 * count + (answers.empty() ? off : 0);
    answers.push_back({{"prior", label}, std::to_string(above) + '/' + std::to_string(100 * rows.size())});
  }
  return answers;
}

}  // namespace

TEST_CASE("mending a column's name keeps the marks, and the answers") {
  const Assignment first = set({table("Colr"), waiting});
  const Submission file = hand_in(first, "Ann", {table_answers("Colr"), {{{"mle"}, "1/4"}}});
  const Assignment second = set({table("Color"), waiting}, first);
  CHECK(second.id == first.id);
  CHECK(second.revision != first.revision);
  CHECK(scores(mark_class(first, {file})) == Briefs{"Ann 5/15"});
  CHECK(scores(mark_class(second, {file})) == Briefs{"Ann 5/15"});

  const Paper paper = Papers(second).open({.resume = file});
  CHECK(paper.questions[0].change == Change::changed);
  CHECK(kept(paper.questions[0]) == std::map<std::string, std::string>{{"prior Yes", "3/5"},
                                                                       {"likelihood Yes Color", "2/3"},
                                                                       {"likelihood No Color", "0.9"},
                                                                       {"posterior Yes", "2/3"},
                                                                       {"label", "Yes"}});
  CHECK_FALSE(paper.questions[1].change);
  CHECK(kept(paper.questions[1]).size() == 1);
  CHECK(paper.dropped.empty());
}

TEST_CASE("answers follow a renamed class, and go where their numbers have changed") {
  const Assignment first = set({table()});
  const Submission file = hand_in(first, "Ann", {table_answers("Colr")});
  const auto renamed = kept(Papers(set({table("Colr", "Aye")}, first)).open({.resume = file}).questions[0]);
  CHECK(renamed.size() == 5);
  CHECK(renamed.at("prior Aye") == "3/5");
  CHECK(renamed.at("label") == "Aye");

  const Paper paper = Papers(set({table("Colr", "Yes", "Red")}, first)).open({.resume = file});
  CHECK(kept(paper.questions[0]) ==
        std::map<std::string, std::string>{{"prior Yes", "3/5"}, {"likelihood Yes Colr", "2/3"}});
  REQUIRE(paper.dropped.size() == 3);
  CHECK(paper.dropped[0].answer == "0.9");
}

TEST_CASE("questions are followed when they are moved, added, replaced or withdrawn") {
  const Assignment first = set({waiting, personal(1), table()});
  const Paper seen = Papers(first).open({.student = "Ann"});
  const Submission file =
      hand_in(first, "Ann", {{{{"mle"}, "1/4"}}, counted_priors(seen.questions[1]), table_answers("Colr")});
  const Assignment second = set({personal(2), table("Color")}, first);
  const StudentMarks marks = mark_class(second, {file}).students.at(0);
  CHECK(marks.score == 7);
  CHECK_FALSE(marks.questions[0].number);
  CHECK(marks.questions[1].number == 1U);
  CHECK(marks.questions[2].number == 2U);

  const Paper paper = Papers(set({table(), personal(2), waiting, personal(9)}, second)).open({.resume = file});
  CHECK(kept(paper.questions[0]).size() == 5);
  CHECK(paper.questions[1].change == Change::changed);
  CHECK(kept(paper.questions[1]).empty());
  CHECK(kept(paper.questions[2]).size() == 1);
  CHECK(paper.questions[3].change == Change::added);
}

TEST_CASE("a revision is stored once, and an edit that revises nothing is another assignment") {
  const Assignment first = set({table(), waiting});
  const Assignment second = set({table("Color"), waiting}, first);
  CHECK(set({table("Color"), waiting}, second).earlier.size() == 1);
  CHECK(set({table(), waiting}, second).earlier.size() == 1);
  CHECK(std::holds_alternative<std::size_t>(second.earlier.at(0).questions.at(1)));
  CHECK(convert::write(create_assignment(second)) == convert::write(second));

  Assignment edited = second;
  edited.questions.pop_back();
  CHECK(create_assignment(edited).id != first.id);
  CHECK_THAT(failure([&] { Papers{edited}; }), StartsWith("invalid-option: assignment.earlier[0].questions[1]"));
  const std::vector<HandedIn> files{hand_in(second, "Ann", {{}, {}}), hand_in(set({waiting}), "Bo", {{}})};
  CHECK(codes(mark_class(first, files)) == Briefs{"unknown-revision", "other-assignment"});
}

TEST_CASE("a student is one person, whose latest file counts") {
  const Assignment assignment = set({personal(7), waiting});
  Papers papers(assignment);
  const Paper own = papers.open({.student = "li lei"});
  for (const char* spelling : {"LI LEI", " Li  Lei ", "LiLei", "Ｌｉ　Ｌｅｉ", "Li\u200bLei"})
    CHECK(papers.open({.student = spelling}).questions[0].problem == own.questions[0].problem);
  CHECK(papers.open({.student = "Li Lai"}).questions[0].problem != own.questions[0].problem);
  CHECK(student_named("ΝΙΚΟΣ").person == student_named("Νικος").person);
  CHECK_THAT(failure([&] { papers.open({.student = " \u200b"}); }), StartsWith("invalid-option: options.student"));

  const auto file = [&](const char* name, const char* answer, double time) {
    return HandedIn(hand_in(assignment, name, {{}, {{{"mle"}, answer}}}, time));
  };
  const ClassMarks marks = mark_class(assignment, {file("LI LEI", "1/4", 2), file("li lei", "4", 1)});
  CHECK(scores(marks) == Briefs{"LI LEI 1/3"});
  CHECK(marks.mistakes.empty());
  CHECK(detail_of(marks.notes.at(0), "index") == Label(1));
  CHECK(scores(mark_class(assignment, {file("A", "1/4", 0), file("a", "4", 0)})) == Briefs{"a 0/3"});
}

TEST_CASE("files of version 1 are marked by their assignment, by its revisions and by its draft") {
  const Assignment old = convert::read_assignment(fixture("assignment-v1"));
  const Submission file = convert::read_submission(fixture("answers-v1"));
  CHECK(create_assignment(old).id == "d5414tv0tbtq");
  Assignment draft = old;
  draft.version = 0;
  const Assignment revised = set({waiting}, set({table()}, old));
  for (const Assignment& each : {old, revised, create_assignment(draft)})
    CHECK(scores(mark_class(each, {file})) == Briefs{"Ann 5/5"});

  // Its students keep their numbers, which follow the exact name.
  draft.questions.erase(draft.questions.begin());
  const Paper paper = Papers(reopened(create_assignment(draft, old))).open({.resume = file});
  CHECK_FALSE(paper.questions[0].change);
  CHECK(kept(paper.questions[0]).size() == 4);
  CHECK(hand_in(old, "Ann", {{}, {}}).version == 1);
}

TEST_CASE("the teacher sets the marks, the rounding and the class list, and may override a mark") {
  const std::string coin = R"("problem": {"kind": "estimate", "data": [1, 1, 0], "options": {"family": "bernoulli"}})";
  const Assignment assignment =
      set({'{' + coin + R"(, "ask": [{"step": "mle", "marks": 0.1}]})",
           '{' + coin + R"(, "ask": [{"step": "mle", "marks": 0.2}], "rounding": "strict"})"});
  CHECK(Papers(assignment).open({}).questions[1].problem.get("rounding") == Value("strict"));
  const std::vector<HandedIn> files{hand_in(assignment, "Ann", {{{{"mle"}, "2/3"}}, {{{"mle"}, "2/3"}}}),
                                    hand_in(assignment, "Bo", {{{{"mle"}, "0.6"}}, {}})};
  CHECK(scores(mark_class(assignment, files)) == Briefs{"Ann 0.3/0.3", "Bo 0/0.3"});

  const ClassMarks marks = mark_class(assignment, files,
                                      {.class_list = {"ANN", "Cy", "cy"},
                                       .overrides = {{"bo", 1, "mle p", "0.6", 0.05, "Nearly."},
                                                     {"Ann", 1, "mle p", "0.6", 0.0},
                                                     {"Ann", 2, "mle p", {}, 5.0},
                                                     {"Ann", 3, "mle p"},
                                                     {"Cy", 1, "mle p"}}});
  CHECK(scores(marks) == Briefs{"Ann 0.3/0.3", "Bo 0.05/0.3"});
  CHECK(marks.students[1].questions[0].steps[0].checker_score == 0.0);
  CHECK(marks.students[1].questions[0].steps[0].comment == "Nearly.");
  CHECK(marks.missing == Briefs{"Cy"});
  CHECK(codes(marks) ==
        Briefs{"override-left-out", "override-left-out", "override-left-out", "override-left-out", "unlisted-student"});
  CHECK_THAT(failure([&] { set({'{' + coin + R"(, "ask": [{"step": "mle", "marks": -1}]})"}); }),
             StartsWith("invalid-option: draft.questions[0].ask[0].marks"));
  CHECK_THAT(failure([&] { set({'{' + coin + R"(, "hidesText": true})"}); }),
             StartsWith("missing-option: draft.questions[0].wording"));
}

TEST_CASE("a seeded class of 200 over three revisions ends in one table, with the right marks") {
  // The second mends a name and moves a question. The third changes a row and a seed, and withdraws a question.
  const Assignment first = set({table("Colr"), personal(1), waiting});
  const Assignment second = set({personal(1), table("Color"), waiting}, first);
  const Assignment third = set({personal(2), table("Color", "Yes", "Red")}, second);
  std::vector<Papers> revisions;
  for (const Assignment& each : {first, second, third}) revisions.emplace_back(each);

  struct Expected {
    double score = 0, out_of = 0;
  };
  Random random(19);
  std::vector<HandedIn> files;
  std::map<std::string, Expected> expected;
  ClassOptions options;
  Briefs absent;
  for (int number = 0; number < 200; ++number) {
    const std::string name = "Student " + std::to_string(number);
    options.class_list.emplace_back(name);
    if (number % 25 == 0) {
      absent.push_back(name);
      continue;
    }
    // Some hand in again, on the same revision or a later one, and spell their name another way.
    std::size_t revision = random.below(3);
    for (int time = 1, times = random.below(4) == 0 ? 2 : 1; time <= times; ++time) {
      if (time == 2) revision += random.below(3 - revision);
      const std::string spelled = time == 1 ? name : "STUDENT" + std::to_string(number);
      const Paper paper = revisions[revision].open({.student = spelled});
      Expected& own = expected[student_named(name).person] = {0, revision == 2 ? 16.0 : 17.0};
      const auto answer = [&](const char* right, const char* wrong) {
        const bool is_right = random.below(3) > 0;
        own.score += is_right ? 1 : 0;
        return is_right ? right : wrong;
      };
      Answers answers(paper.questions.size());
      const std::size_t table_at = revision == 0 ? 0 : 1;
      answers[table_at] = {{{"likelihood", "No"}, revision == 2 ? answer("1", "1/2") : answer("1/2", "1")}};
      const bool miscounts = random.below(3) == 0;
      answers[1 - table_at] = counted_priors(paper.questions[1 - table_at], miscounts ? 37 : 0);
      own.score += miscounts ? 1 : 2;
      if (revision < 2) answers[2] = {{{"mle"}, answer("0.25", "4")}};
      const Submission file = revisions[revision].hand_in({spelled, answers, {}, time});
      files.emplace(files.begin() + random.below(files.size() + 1), file);
    }
  }

  const ClassMarks marks = mark_class(third, files, options);
  REQUIRE(marks.students.size() == 192);
  for (const StudentMarks& each : marks.students) {
    INFO(each.student);
    CHECK(each.score == expected.at(student_named(each.student).person).score);
    CHECK(each.out_of == expected.at(student_named(each.student).person).out_of);
    CHECK(each.questions[0].number == (each.revision == first.revision ? 2U : 1U));
  }
  CHECK(marks.missing == absent);
  CHECK(codes(marks) == Briefs(files.size() - 192, "repeated-student"));
}
