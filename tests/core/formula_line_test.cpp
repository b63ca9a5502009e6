#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <initializer_list>
#include <string>

#include "formula/written.hpp"
#include "written_answer.hpp"

using namespace bayeskit;

namespace {

void check_sides(const char* expected, std::initializer_list<const char*> lines) {
  for (const char* line : lines) {
    CAPTURE(line);
    std::string found;
    try {
      for (const Written& side : read_sides(line)) found += (found.empty() ? "" : " ") + side.value.text();
    } catch (const Error& error) {
      found = error.note().code;
    }
    CHECK(found == expected);
  }
}

}  // namespace

TEST_CASE("formula line: every numeric side is read, and no name") {
  check_sides("14 14", {"P(x) = 42/3 = 14", "E[λ | D] = (a + Σx)/(b + n) = 42/3 ≈ 14", "42/3 is 14"});
  check_sides("44/3 14", {"44/3 = 14", "= 44/3 = 14"});
  check_sides("3/10", {"e = 0.3", "π = 0.3", "π(1) = 0.3", "π_1 = 0.3", "P(Y=1 | X=0) = 0.3", "1 - p = 0.3",
                       "P(not spam) = 0.3", "P(A or B) = 0.3", "P(X < 2) = 0.3", "Therefore, p = 0.3"});
  check_sides("120 120", {"5! = 120", "5!=120"});
  const auto sides = read_sides("0.25 × 0.40 = 0.10");
  CHECK(sides.at(0).decimals.size() == 2);
  CHECK(sides.at(1).digits == 2);
}

TEST_CASE("formula line: a check value is a side, and a factor is not") {
  check_sides("14/15 933/1000",
              {"14/15 (0.933)", "14/15(0.933)", "14/15（约0.933）", "14/15 (≈ 0.933)", "14/15 (93.3%)",
               "P = 14/15 (about 0.933).", "14/15，即 0.933", "14/15, i.e. 0.933", "14/15 ~ 0.933"});
  check_sides("933/1000 14/15", {"0.933 (14/15)"});
  check_sides("3/20 3/20", {"0.15 (15%)", "15% (0.15)", "0.5 × 0.3 (0.15)"});
  check_sides("14/15 19/20", {"14/15 (0.95)"});
  check_sides("14/15 1/2", {"14/15 (= 0.5)"});
  check_sides("3/25", {"(3/5)(0.2)", "0.6 (0.2)", "3/5 (1/5)", "0.2 (3/5)", "3/5 × (0.2)", "(3/5) (0.2)"});
  check_sides("1/4", {"(1/2)(0.5)", "0.5 (0.5)", "1/2 (1/2)"});
  CHECK(read_written("14/15 (0.933)").value.text() == "14/15");
}

TEST_CASE("formula line: words beside a figure are passed over") {
  check_sides("3/20", {"about 15%",
                       "About 0.15.",
                       "approx. 0.15",
                       "~0.15",
                       "roughly 15 percent",
                       "0.15 (2 s.f.)",
                       "0.15 to 2 d.p.",
                       "0.15, correct to two decimal places",
                       "0.15 (2 sig figs)",
                       "0.15 (approx.)",
                       "The posterior is about 0.15",
                       "Answer: 0.15",
                       "a 15% chance",
                       "\\boxed{0.15}",
                       "约 0.15",
                       "大约为15%",
                       "约等于0.15。",
                       "0.15左右",
                       "答：0.15",
                       "后验概率是 0.15",
                       "百分之15",
                       "0.15（保留两位小数）",
                       "0.15（精确到小数点后两位）",
                       "所以 P = 0.15"});
}

TEST_CASE("formula line: a hedge or a denial is refused") {
  check_sides("unreadable-formula", {"0.3 or 0.7",
                                     "not 0.3",
                                     "It is not 0.3",
                                     "p = 0.3 or p = 0.7",
                                     "p = 0.3, p = 0.7",
                                     "p = 0.3 p = 0.7",
                                     "p = 0.3 and q = 0.7",
                                     "p != 0.3",
                                     "p ≠ 0.3",
                                     "p <= 0.3",
                                     "p >= 0.3",
                                     "p \\neq 0.3",
                                     "under 0.3",
                                     "0.3 to 0.7",
                                     "0.3 ± 0.4",
                                     "0.3 (or 0.7)",
                                     "0.3 is wrong",
                                     "0.3或0.7",
                                     "不是0.3",
                                     "不等于 0.3",
                                     "0.3以上",
                                     "可能是0.3，也可能是0.7",
                                     "0.3 (not 0.7)",
                                     "14/15 (0.5)",
                                     "1/0 = 0.3",
                                     "about",
                                     "3:10"});
}

TEST_CASE("formula line: Φ is the standard normal distribution function") {
  for (const char* text : {"1-Φ(1)", "\\Phi(-1)", "1 - Phi(1)", "pnorm(-1)", "\\varPhi\\left(-\\frac{2}{2}\\right)"}) {
    CAPTURE(text);
    CHECK(read_written(text).value.value() == Catch::Approx(0.15865525393145707));
  }
  CHECK_THROWS_AS(Formula("Φ(1)"), Error);
}
