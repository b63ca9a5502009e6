#include "convert/convert.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "json.hpp"

using namespace bayeskit;
using namespace bayeskit::testing;

namespace {

enum class Finish : std::uint8_t { matt, high_gloss };

struct Dot {
  static constexpr std::string_view name = "dot";
};
struct Disc {
  static constexpr std::string_view name = "disc";
  Given<Bound::positive> radius;
};
using Outline = std::variant<Dot, Disc>;

struct Part {
  Outline outline;
  Finish finish = Finish::high_gloss;
  Whole<1, 9> coat_count = 2;
  std::optional<Probability> share;
  ByName<std::vector<Label>> tags;
  std::variant<double, std::vector<double>> widths = 1.0;
  std::vector<Part> parts;
  bool is_new = false;
};

struct Series {
  std::vector<double> x;
  std::vector<double> y;
  ByName<Quantity> named;
};

}  // namespace

namespace bayeskit::convert {
BAYESKIT_ENUM(Finish, "matt", "high-gloss");
BAYESKIT_STRUCT(Disc, radius);
BAYESKIT_TAGGED(Outline, "kind");
BAYESKIT_STRUCT(Part, (outline, flat), (finish, defaulted), (coat_count, defaulted), (share, omitted),
                (tags, defaulted), (widths, defaulted), (parts, defaulted), (is_new, defaulted, "new"));
BAYESKIT_STRUCT(Series, (x, float64), (y, float64 | null_if_empty), (named, null_if_empty));
}  // namespace bayeskit::convert

TEST_CASE("a struct is read, and written back as it came", "[convert]") {
  const Input given = json(R"({"kind": "disc", "radius": "1/3", "finish": "matt", "coatCount": 3, "share": 0.5,
    "tags": {"z": [1, "1", true], "a": []}, "widths": [1, 2], "new": true, "parts": [{"kind": "dot",
    "finish": "high-gloss", "coatCount": 2, "tags": {}, "widths": 1, "parts": [], "new": false}]})");
  const auto part = convert::read<Part>(given);
  CHECK(std::get<Disc>(part.outline).radius.text() == "1/3");
  CHECK(part.finish == Finish::matt);
  CHECK(part.tags[0].name == "z");
  CHECK(part.tags[0].value == std::vector<Label>{1, "1", true});
  CHECK(convert::write(part) == given.value());
  const auto bare = convert::read<Part>(json(R"({"kind": "dot", "finish": null})"));
  CHECK(convert::write(bare) == given["parts"].value().at(0));
}

TEST_CASE("what does not fit is refused by its place", "[convert]") {
  const auto [text, error] = GENERATE(table<const char*, const char*>({
      {R"(null)", "missing-option: options.kind is required: give one of dot, disc."},
      {R"([1])", "invalid-option: options must be an object"},
      {R"({"kind": "disc"})", "missing-option: options.radius is required"},
      {R"({"kind": "disc", "radiu": 1})", R"(unknown-option: options.radiu is not an option. Did you mean "radius"?)"},
      {R"({"kind": "dot", "radius": 1})", "unknown-option: options.radius"},
      {R"({"kind": "disc", "radius": "0%"})", R"(invalid-option: options.radius must be more than zero, but is "0%".)"},
      {R"({"kind": "dot", "finish": 0})", "invalid-option: options.finish must be one of matt, high-gloss, but is 0."},
      {R"({"kind": "dot", "coatCount": 2.5})", "invalid-option: options.coatCount must be a whole number from 1 to 9"},
      {R"({"kind": "dot", "share": 2})", "invalid-option: options.share must be between 0 and 1"},
      {R"({"kind": "dot", "widths": "a"})", "invalid-option: options.widths must be a finite number"},
      {R"({"kind": "dot", "parts": [{"kind": "dot", "tags": {"a": [{}]}}]})",
       "invalid-option: options.parts[0].tags.a[0] must be a string, a number or a boolean"},
  }));
  CHECK_THAT(failure([&] { convert::read<Part>(json(text, "options")); }), Catch::Matchers::StartsWith(error));
}

TEST_CASE("flags choose how a vector is written", "[convert]") {
  const Value written = convert::write(Series{{1, 2}, {}, {}});
  CHECK(written.get("x").kind() == Value::Kind::typed_numbers);
  CHECK(written == json(R"({"x": [1, 2], "y": null, "named": null})").value());
}

TEST_CASE("a bounded number is checked in C++ too, and a note's fields are labels", "[convert]") {
  CHECK(failure([] { return Positive(0); }) == "invalid-option: An option must be more than zero, but is 0.");
  CHECK_THROWS_AS((Whole<1, 9>(10)), Error);
  CHECK_THROWS_AS(Given<Bound::probability>(1.5), Error);
  const Note said =
      note({"code", "{label} in {place}", ""}, {{"label", Label(true)}, {"place", Place("a")["b"][0].path}});
  CHECK(said.message.english == "true in a.b[0]");
  CHECK(detail_of(said, "label") == Label(true));
}
