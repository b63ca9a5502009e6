// The worked examples of tests/fixtures/textbook.json, solved and marked.
#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <map>
#include <string>

#include "cases.hpp"
#include "convert/homework.hpp"
#include "homework/marking/marking.hpp"

using namespace bayeskit;
using namespace bayeskit::testing;

namespace {

using Names = std::map<std::string, std::string>;

std::string renamed(const Names& names, const std::string& name) {
  return names.contains(name) ? names.at(name) : name;
}

struct Figure {
  Address address;
  Value value;
};

// The figures of a case's `printed` or `expected`.
std::vector<Figure> figures_in(const Value& figures, const Value& problem) {
  const Names steps{{"priors", "prior"}, {"likelihood", "product"}, {"conditionals", "likelihood"},
                    {"scores", "score"}, {"logScores", "logScore"}, {"posteriorParams", "posteriorParameter"}};
  const bool has_words = !problem.get("options").get("columns").get("text").is_null();
  std::vector<Figure> found;
  for (const std::string& name : figures.keys()) {
    const Value figure = figures.get(name);
    if (name == "best") continue;
    const std::string step = renamed(steps, name);
    if (figure.is_string()) found.push_back({{step}, figure});
    for (const std::string& key : figure.keys()) {
      const Value inner = figure.get(key);
      if (problem.get("kind") == "estimate") {
        found.push_back({{.step = step, .parameter = renamed({{"a", "min"}, {"b", "max"}}, key)}, inner});
      } else if (name != "conditionals") {
        found.push_back({{step, key}, inner});
      }
      for (const std::string& cell : inner.keys())
        found.push_back({has_words ? Address{.step = step, .label = key, .level = cell} : Address{step, key, cell},
                         inner.get(cell)});
    }
  }
  return found;
}

std::string place_of(const Address& address) {
  std::string place = address.step;
  for (const Label& part : {address.label, address.column}) place += part.is_missing() ? "" : ' ' + part.spelled();
  return place;
}

// Every other printed figure is right.
Names errata_of(const std::string& name) {
  std::map<std::string, Names> errata{
      {"patients", {{"posterior 感冒", "wrong"}}},
      {"tan-loan-all-zero", {{"likelihood No Income", "convention"}}},
      {"witten-weather-numeric",
       {{"likelihood no temperature", "wrong"},
        {"score no", "carried"},
        {"posterior yes", "carried"},
        {"posterior no", "carried"}}},
      {"zhou-watermelon-3", {{"likelihood 是 脐部", "wrong"}, {"score 是", "wrong"}}},
  };
  return errata[name];
}

// The sides of a line of working.
std::vector<std::string> sides_of(std::string line) {
  constexpr std::string_view about = " ≈ ";
  for (auto at = line.find(about); at != std::string::npos; at = line.find(about))
    line.replace(at, about.size(), " = ");
  std::vector<std::string> sides;
  for (auto at = line.find(" = "); at != std::string::npos; at = line.find(" = ")) {
    sides.push_back(line.substr(0, at));
    line.erase(0, at + 3);
  }
  sides.push_back(line);
  return sides;
}

std::vector<Address> addresses_of(const std::vector<TypedAnswer>& answers) {
  std::vector<Address> addresses;
  addresses.reserve(answers.size());
  for (const TypedAnswer& answer : answers) addresses.push_back(answer.address);
  return addresses;
}

bool is_correct_alone(homework::Marker& marker, const TypedAnswer& answer) {
  const homework::Answer placed{answer.address.require(marker.sheet()), answer.text};
  return marker.mark({&placed, 1})[0].verdict == homework::Verdict::correct;
}

std::vector<homework::ConventionMatch> conventions_of(const Value& problem, const TypedAnswer& answer) {
  return homework::find_conventions(convert::read_problem(problem), answer);
}

}  // namespace

TEST_CASE("A textbook's solution has the expected values, and passes", "[homework]") {
  for (const Input& each : fixture("textbook").items()) {
    CAPTURE(each["name"].string());
    const Value problem = each["problem"].value();
    const homework::Worksheet sheet = convert::read_problem(problem).worked({});
    for (const auto& [address, expected] : figures_in(each["expected"].value(), problem)) {
      CAPTURE(place_of(address));
      const homework::Step& step = sheet.steps[address.require(sheet)];
      CHECK(step.is_listed);
      if (expected.is_string()) {
        CHECK(step.value.text() == expected.string());
      } else {
        CHECK(step.value.value() == Catch::Approx(expected.number()).epsilon(1e-10));
      }
    }
    const homework::Solution solution = solution_of(problem);
    CHECK(marks_of(problem, answers_of(solution)).score == solution.steps.size());
  }
}

TEST_CASE("Every part of the working passes as an answer, though it shows rounded figures", "[homework]") {
  for (const Input& each : fixture("textbook").items()) {
    const Value problem = each["problem"].value();
    const homework::Solution solution = solution_of(problem);
    homework::Marker marker(convert::read_problem(problem), addresses_of(answers_of(solution)));
    for (const homework::SolvedStep& step : solution.steps) {
      std::vector<std::string> sides = sides_of(step.working.text);
      // An estimate's working starts with its formula in letters.
      if (problem.get("kind") == "estimate" && sides.size() > 1) sides.erase(sides.begin());
      for (const std::string& side : sides) {
        CAPTURE(each["name"].string(), step.prompt.key, side);
        CHECK(is_correct_alone(marker, {step.prompt.address, side}));
      }
    }
  }
}

TEST_CASE("Printed figures are accepted, and the errata caught", "[homework]") {
  for (const Input& each : fixture("textbook").items()) {
    CAPTURE(each["name"].string());
    const Value problem = each["problem"].value();
    const Names errata = errata_of(each["name"].string());
    std::vector<TypedAnswer> answers;
    for (const auto& [address, printed] : figures_in(each["printed"].value(), problem))
      answers.push_back({address, printed.spelled()});
    const Briefs together = verdicts(problem, answers);
    homework::Marker marker(convert::read_problem(problem), addresses_of(answers));
    Names faults;
    for (std::size_t i = 0; i < answers.size(); ++i) {
      const std::string place = place_of(answers[i].address);
      CAPTURE(place);
      if (together[i] != "correct") faults[place] = together[i];
      // Alone, a figure has no earlier answer to lean on.
      CHECK(is_correct_alone(marker, answers[i]) != errata.contains(place));
    }
    CHECK(faults == errata);
  }
  CHECK(brief(book("patients"), {"posterior", "感冒"}, "0.66") == "wrong evidence-from-marginals");
  CHECK(brief(book("zhou-watermelon-3"), {"likelihood", "是", "脐部"}, "6/8") == "wrong count-off-by-one");
}

TEST_CASE("A final figure leads to the conventions that reproduce it", "[homework]") {
  const auto found = conventions_of(book("lihang-4-1"), {{"score", "-1"}, "28/459"});
  REQUIRE(found.size() == 1);
  CHECK(found[0].causes == Briefs{"laplace-smoothing", "smoothed-prior"});
  CHECK(found[0].presets == Briefs{"lihang", "zhou", "weka"});
  CHECK(conventions_of(book("cs109-gamma-poisson"), {{"map"}, "3"}).at(0).causes == Briefs{"posterior-mean"});

  const Value person = with(
      book("wikipedia-person"),
      R"({"options": {"target": "sex", "columns": {"height": "gaussian", "weight": "gaussian", "footSize": "gaussian"}}})");
  const homework::ConventionMatch match = conventions_of(person, {{"score", "male"}, "6.1984e-9"}).at(0);
  CHECK(match.causes == Briefs{"unbiased-variance"});
  CHECK(match.rounded);
  CHECK(conventions_of(book("mushroom"), {{"posterior", "Yes"}, "0.64"}).at(0).causes.empty());
  CHECK(conventions_of(book("mushroom"), {{"posterior", "Yes"}, "0.123"}).empty());
}
