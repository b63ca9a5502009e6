#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "convert/estimation.hpp"
#include "json.hpp"

using namespace bayeskit;
using namespace bayeskit::testing;

namespace {

estimation::Estimate solve(const Input& problem) {
  return estimation::estimate(convert::read_data({problem["data"].value(), "data"}),
                              convert::read<estimation::EstimateOptions>({problem["options"].value(), "options"}));
}

// `wanted` may leave fields out, and gives a quantity as its fraction or its value.
void check_matches(const Value& found, const Value& wanted) {
  if (wanted.is_null()) {
    CHECK(found.is_null());
  } else if (wanted.is_string()) {
    CHECK((found.is_object() ? found.get("exact") : found).string() == wanted.string());
  } else if (wanted.is_number()) {
    const Value number = found.is_object() ? found.get("value") : found;
    REQUIRE(number.is_number());
    CHECK_THAT(number.number(), Catch::Matchers::WithinRel(wanted.number(), 1e-9));
  }
  if (wanted.is_list()) CHECK(found.size() == wanted.size());
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const std::string key = wanted.is_object() ? wanted.keys()[i] : std::to_string(i);
    CAPTURE(key);
    check_matches(wanted.is_object() ? found.get(key) : found.at(i), wanted.at(i));
  }
}

}  // namespace

TEST_CASE("the textbook's estimates are exact", "[estimation]") {
  std::size_t solved = 0;
  for (const Input& each : fixture("textbook").items()) {
    if (each["problem"]["kind"].string() != "estimate") continue;
    INFO(each["name"].string());
    check_matches(convert::write(solve(each["problem"])), each["expected"].value());
    ++solved;
  }
  CHECK(solved > 0);
}

TEST_CASE("estimates agree with SciPy to nine digits", "[estimation]") {
  for (const Input& each : fixture("estimation-scipy")["cases"].items()) {
    INFO(each.path());
    check_matches(convert::write(solve(each)), each["expected"].value());
  }
}

TEST_CASE("each form of data, and each edge, has its result and its note", "[estimation]") {
  for (const Input& each : fixture("estimation-cases")["solved"].items()) {
    INFO(each.path() << ": " << each["name"].string());
    const estimation::Estimate result = solve(each);
    check_matches(convert::write(result), each["expected"].value());
    if (each["note"]) CHECK(std::ranges::contains(result.notes, each["note"].string(), &Note::code));
  }
}

TEST_CASE("bad input is refused with its code and its place", "[estimation]") {
  using Catch::Matchers::ContainsSubstring, Catch::Matchers::StartsWith;
  for (const Input& each : fixture("estimation-cases")["refused"].items()) {
    CHECK_THAT(failure([&] { solve(each); }),
               StartsWith(each["code"].string() + ':') && ContainsSubstring(each["words"].string()));
  }
}
