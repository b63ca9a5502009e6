#include "numeric/quantity.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "numeric/random.hpp"

using bayeskit::Quantity;

TEST_CASE("a typed decimal is its rational, and a computed double is not") {
  CHECK(Quantity::decimal(0.697).text() == "697/1000");
  CHECK(Quantity::decimal(-1.5).text() == "-3/2");
  CHECK(Quantity::decimal(6.2e-12).text() == "31/5000000000000");
  CHECK(Quantity::decimal(1e20).text() == "100000000000000000000");
  CHECK_FALSE(Quantity::decimal(0.1 + 0.2).is_exact());
  CHECK_FALSE(Quantity::decimal(NAN).is_exact());
}

TEST_CASE("parsing reads fractions and decimals and nothing else") {
  CHECK(Quantity::parse("6/14")->text() == "3/7");
  CHECK(Quantity::parse("010")->text() == "10");
  CHECK(Quantity::parse("-.25e1")->text() == "-5/2");
  for (const char* text : {"", ".", "1/0", "1/2/3", "1.2.3", "1e", "1e0.5", "abc", "--1"})
    CHECK_FALSE(Quantity::parse(text));
}

TEST_CASE("arithmetic stays exact up to the digit limit, and keeps its value past it") {
  CHECK(pow(Quantity::ratio(2, 3), 50).text() == "1125899906842624/717897987691852588770249");
  CHECK(log(pow(Quantity::ratio(1, 10), 500)).value() == Catch::Approx(-500 * std::log(10.0)));
  CHECK_FALSE(pow(Quantity::ratio(1001, 1000), 1000).is_exact());
  CHECK(pow(Quantity::ratio(1001, 1000), 1000).value() == Catch::Approx(2.7169239322));
  CHECK(sqrt(Quantity::ratio(9, 49)).text() == "3/7");
  CHECK_FALSE(sqrt(Quantity(2)).is_exact());
  CHECK(floor(Quantity::ratio(-7, 2)).text() == "-4");
  CHECK((Quantity(0) * sqrt(Quantity(2))).text() == "0");
}

TEST_CASE("field laws hold across the small and the big representation") {
  bayeskit::Random random(1);
  const auto draw = [&] {
    return Quantity::ratio(static_cast<std::int64_t>(random.next() >> (2 + random.below(60))) - 3,
                           1 + random.below(100'000));
  };
  for (int trial = 0; trial < 300; ++trial) {
    const Quantity a = draw();
    const Quantity b = draw();
    const Quantity c = draw();
    CHECK((a * (b + c)).text() == (a * b + a * c).text());
    CHECK((a - b + b).text() == a.text());
    CHECK((a * b).value() == Catch::Approx(a.value() * b.value()).epsilon(1e-15));
  }
}
