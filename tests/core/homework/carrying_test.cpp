// A slip costs one mark, under the one set of conventions that the student follows.
#include <catch2/catch_test_macros.hpp>

#include "cases.hpp"

using namespace bayeskit;
using namespace bayeskit::testing;

namespace {

std::vector<TypedAnswer> slipped() {
  return {{{"likelihood", "Yes", "Outlook"}, "2/14"},
          {{"score", "No"}, "0.0206"},
          {{"score", "Yes"}, "0.0034"},
          {{"posterior", "No"}, "0.858"}};
}

Value open_tennis() { return with_options(book("mitchell-playtennis"), R"({"alpha": null})"); }

}  // namespace

TEST_CASE("One slip costs one mark, in whatever order the answers come", "[homework]") {
  const Value mushroom = book("mushroom");
  const Address colour{"likelihood", "Yes", "Color"};
  const Address score{"score", "Yes"};
  CHECK(verdicts(mushroom, {{{"label"}, "No"},
                            {{"posterior", "Yes"}, "0.39"},
                            {score, "0.032"},
                            {colour, "0.12"},
                            {{"score", "No"}, "1/20"}}) == Briefs{"carried", "carried", "carried", "wrong", "correct"});
  CHECK(briefs(mushroom, {{colour, "1/7"}, {score, "4/63"}}) == Briefs{"wrong", "wrong prior-left-out"});
  CHECK(marks_of(mushroom, {{{"posterior", "Yes"}, "0.123"}, {{"posterior", "No"}, "0.877"}}).score == 1);
}

TEST_CASE("Nothing is carried from an answer that was not given, or that it does not rest on", "[homework]") {
  CHECK(mark_of(book("mushroom"), {"label"}, "No").score == 0);
  CHECK(briefs(book("mushroom"), {{{"likelihood", "No", "Color"}, "1/7"}, {{"score", "Yes"}, "4/105"}})[1] == "wrong");
}

TEST_CASE("Estimates are carried from a mean and from a posterior", "[homework]") {
  CHECK(briefs(estimating("[2, 4, 9]", R"({"family": "gaussian"})"),
               {{of_parameter("mle", "mean"), "6"},
                {of_parameter("mle", "variance"), "29/3"},
                {of_parameter("mle", "standardDeviation"), "3.109"}}) == Briefs{"wrong", "carried", "carried"});
  CHECK(briefs(book("cs109-beta-drug"),
               {{of_parameter("posteriorParameter", "alpha"), "8"}, {{"map"}, "7/9"}, {{"posteriorMean"}, "8/11"}}) ==
        Briefs{"wrong", "carried", "carried"});
}

TEST_CASE("What follows from a student's own slip is carried, and never correct", "[homework]") {
  const Value tennis = book("mitchell-playtennis");
  std::vector<TypedAnswer> answers = slipped();
  answers.push_back({{"evidence"}, "0.0240"});
  CHECK(briefs(tennis, answers) == Briefs{"wrong divided-by-all-rows", "correct", "carried", "carried", "carried"});
  CHECK(verdicts(tennis, {{{"evidence"}, "0.024"}, answers[3], {{"posterior", "Yes"}, "0.142"}}) ==
        Briefs{"wrong", "carried", "carried"});
}

TEST_CASE("The digits left in a calculator are allowed for, and no more", "[homework]") {
  const auto after = [](const char* typed) {
    return briefs(book("mitchell-playtennis"), {{{"product", "Yes"}, "0.0123"}, {{"score", "Yes"}, typed}})[1];
  };
  CHECK(after("0.007933") == "carried");  // 0.01234 × 9/14
  CHECK(after("0.008100") == "wrong");    // 0.0126 × 9/14
}

TEST_CASE("A convention earns the mark only where the problem is silent", "[homework]") {
  const Value open = problem(R"({"kind": "classify", "options": {"target": "y", "alpha": 1}, "query": {"x": "red"},
    "table": {"x": ["red", "red", "blue", "green"], "y": ["A", "A", "A", "B"]}})");
  const Address posterior{"posterior", "A"};
  CHECK(brief(open, posterior, "6/7") == "correct");
  const Feedback mark = mark_of(open, posterior, "4/5");
  CHECK(brief(mark) == "convention smoothed-prior");
  CHECK(mark.score == 1);
  CHECK(mark.message.english.contains("prior is smoothed"));
  CHECK(mark.message.chinese.contains("类先验也做平滑"));
  for (const char* rule : {R"({"classAlpha": 0})", R"({"preset": "scikit-learn"})"}) {
    CHECK(verdict(with_options(open, rule), posterior, "4/5") == "convention");
    CHECK(mark_of(with_options(open, rule), posterior, "4/5").score == 0);
  }
  CHECK(verdict(open, {"likelihood", "A"}, "(2+0.3)/(3+0.9)") == "wrong");  // a free α is no convention
}

TEST_CASE("A slip under an open convention is named, and costs one mark", "[homework]") {
  CHECK(briefs(open_tennis(), slipped()) ==
        Briefs{"wrong divided-by-all-rows", "convention no-smoothing", "carried", "carried"});
  CHECK(marks_of(open_tennis(), slipped()).score == 3);
}

TEST_CASE("Two figures that agree bear out dividing by n − 1", "[homework]") {
  for (const auto& [name, answers] : std::initializer_list<std::pair<const char*, std::vector<TypedAnswer>>>{
           {"tan-loan-married", {{{"likelihood", "No", "Income"}, "0.0072"}, {{"product", "No"}, "0.0024"}}},
           {"wikipedia-person", {{{"score", "male"}, "6.1984e-9"}, {{"score", "female"}, "5.3778e-4"}}}}) {
    const Value open = with_options(book(name), R"({"variance": null})");
    CHECK(briefs(open, answers) == Briefs(2, "convention unbiased-variance"));
    CHECK(marks_of(open, answers).score == 2);
  }
}

TEST_CASE("A label alone is no evidence of a convention, and nor are two digits", "[homework]") {
  const Value documents = with_options(book("manning-13-1-multinomial"), R"({"columns": {"text": "text"}})");
  CHECK(verdict(documents, {"label"}, "not-China") == "wrong");
  CHECK(marks_of(documents, {{{"label"}, "not-China"}, {{"score", "China"}, "0.005184"}}).score == 2);
  CHECK(verdict(open_tennis(), {"score", "No"}, "0.021") == "convention");
  CHECK(mark_of(open_tennis(), {"score", "No"}, "0.021").score == 0);
  CHECK(mark_of(open_tennis(), {"score", "No"}, "0.0206").score == 1);
}

TEST_CASE("An answer under a second set of conventions costs a mark", "[homework]") {
  for (const Briefs& typed : {Briefs{"3/5", "1/5", "4/7"}, Briefs{"4/8", "2/8", "3/5"}}) {
    const homework::Marks result = marks_of(open_tennis(), {{{"likelihood", "No", "Outlook"}, typed[0]},
                                                            {{"likelihood", "No", "Temperature"}, typed[1]},
                                                            {{"likelihood", "No", "Wind"}, typed[2]}});
    CHECK(result.score == 2);
    CHECK(result.marks[2].score == 0);
  }
}
