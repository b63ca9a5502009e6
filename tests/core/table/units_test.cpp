#include "table/units.hpp"

#include <catch2/catch_test_macros.hpp>
#include <string>
#include <tuple>
#include <vector>

namespace bayeskit {

TEST_CASE("A measurement splits into its number and its unit", "[cells]") {
  const std::tuple<const char*, const char*, const char*> cases[] = {
      {"$10.50", "10.50", "$"}, {"USD 1,200", "1,200", "USD"}, {"-$5", "-5", "$"},
      {"($5)", "-5", "$"},      {"$.50", ".50", "$"},          {"Rs.50", "50", "Rs."},
      {"170 cm", "170", "cm"},  {"$1.5M", "1.5", "$M"},        {"3000元", "3000", "元"}};
  for (const auto& [text, number, unit] : cases) {
    CAPTURE(text);
    const Measurement measurement = split_unit(text).value_or(Measurement{});
    CHECK(measurement.number == number);
    CHECK(measurement.unit == unit);
  }
  for (const char* text : {"", "12", "$", "()", "D12", "USD-12", "<0.5", "10-19 yrs", "12 Main Street"}) {
    CAPTURE(text);
    CHECK_FALSE(split_unit(text));
  }
}

TEST_CASE("A column has a unit if it agrees on one, or mixes familiar ones", "[cells]") {
  const auto unit_of = [](const std::vector<std::string_view>& cells, std::size_t plain = 0) {
    return shared_unit(cells, plain);
  };
  CHECK(unit_of({"3 furlongs", "5 furlongs"}) == "furlongs");
  CHECK(unit_of({"70 kg", "150 lb", "80 KG"}) == "kg");
  CHECK(unit_of({"$14"}, 9) == "$");
  CHECK(unit_of({"12A", "14C", "3F"}).empty());
  CHECK(unit_of({"5more", "5more"}, 6).empty());
  CHECK(unit_of({"5 kg", "heavy", "light"}).empty());
}

}  // namespace bayeskit
