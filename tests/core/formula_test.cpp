#include "formula/formula.hpp"

#include <array>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "formula/written.hpp"
#include "numeric/random.hpp"
#include "written_answer.hpp"

using namespace bayeskit;
using Catch::Approx;

namespace {

using Spellings = std::initializer_list<const char*>;

void check_exact(const char* expected, Spellings spellings) {
  for (const char* text : spellings) {
    CAPTURE(text);
    CHECK(read_written(text).value.text() == expected);
  }
}

// At θ = 0.3 and N_H = 7, over the sample 1, 2, 6, 3.
void check_near(double expected, Spellings spellings) {
  for (const char* text : spellings) {
    CAPTURE(text);
    const Formula formula(text, {.variables = {"theta", "N_H"}, .sample = true, .answer = true});
    CHECK(formula(std::array{0.3, 7.0}, {std::array{1.0, 2.0, 6.0, 3.0}}) == Approx(expected));
    const std::array<Quantity, 4> sample{1, 2, 6, 3};
    CHECK(formula.exact(std::array<Quantity, 2>{Quantity::ratio(3, 10), 7}, {sample}).value() == Approx(expected));
  }
}

std::string refusal(const std::string& text) {
  try {
    return read_written(text).value.text();
  } catch (const Error& error) {
    return error.note().code + " " + error.note().details.get("position").spelled();
  }
}

}  // namespace

TEST_CASE("formula: numbers are read exactly in every usual spelling") {
  check_exact("1/3", {"1/3", "１／３", "\\frac{1}{3}", "$\\dfrac13$", "2÷6", "⅓", "3^-1", "√(1/9)", "P(A|x) = 1/3"});
  check_exact("-3/2", {"−1.5", "-1,5", "-150%", "-1{,}5", "–3/2", "-1。5", "\u200E-1.5\u200F"});
  check_exact("31/5000000000", {"6.2e-9", "6.2E-09", "6.2×10⁻⁹", "6,2 x 10^-9", "6.2*10**(-9)", "6.2\\cdot10^{-9}"});
  check_exact("4/45", {"3/5 · 2/3 · 2/3 · 1/3", "(3/5)(2/3)²(1/3)", "\\frac{3}{5}\\left(\\frac23\\right)^2\\frac13"});
  check_exact("10", {"C(5,2)", "\\binom{5}{2}", "5!/(2!3!)", "max(1,10,2)", "|2-12|", "Γ(3)*5", "-2^2+14", "2^3^0*5"});
}

TEST_CASE("formula: a lone decimal knows its digits") {
  for (const char* text : {"0.0430", "4.30%", "4.30e-2", "-4.30×10^-2", "4/93 ≈ .0430"}) {
    CAPTURE(text);
    CHECK(read_written(text).unit.value_or(0).text() == "1/10000");
    CHECK(read_written(text).digits == 3);
  }
  for (const char* text : {"43/1000", "0.2*0.215", "10^-2"}) CHECK_FALSE(read_written(text).unit);
}

TEST_CASE("formula: letters, functions and implicit products") {
  check_near(0.1, {"1-3θ", "1 - 3 theta", "1-3\\theta", "\\hat{\\theta}/3"});
  check_near(7 * std::log(0.3), {"N_H ln θ", "NH log(theta)", "N_{H}\\ln\\theta", "ln θ^7", "7\\operatorname{ln}θ"});
  check_near(1 / 0.6, {"1/2θ", "1/(2θ)", "1/2 / θ"});
  check_near(0.15, {"1/2 θ", "(1/2)θ"});
  check_near(1 / 0.21, {"1/θ(1-θ)"});
  check_near(std::exp(-0.6) / 0.3, {"1/θe^-2θ", "exp(-2θ)/θ", "\\frac{1}{\\theta}e^{-2\\theta}"});
  check_near(3, {"log2(8)", "log_2 8", "log₂8", "lg 1000", "\\log_{10}1000", "\\sqrt[3]{27}", "ln e^3"});
  check_near(std::log(0.6), {"ln 3/5", "ln 2θ", "log3 - log5"});
  const Formula density("θ x^(θ-1)", {{"θ", "x"}});
  CHECK(density.exact(std::array<Quantity, 2>{3, Quantity::ratio(1, 2)}).text() == "3/4");
  CHECK(density.latex() == "\\theta \\,{x}^{\\theta  - 1}");
}

TEST_CASE("formula: the notation of a sample") {
  check_near(3, {"x̄", "xbar", "\\bar{x}", "\\bar x", "\\overline{X}", "mean(x)", "mean", "Σx/n", "sum x / n", "sum_x/N",
                 "\\frac{1}{n}\\sum_{i=1}^{n} x_i", "1/n Σxᵢ", "sum(xi)/n"});
  check_near(50.0 / 8, {"Σx²/2n", "sum(x^2)/(2n)", "sum x^2/(2*n)", "Σ x x / 8"});
  check_near(14, {"Σ(x-x̄)²", "sum (x - xbar)^2", "Σx² - sum(x)^2/n", "Σx² - (Σx)²/n"});
  check_near(-4 / std::log(36.0), {"-n/Σ ln x", "-n/sum(log(x))", "-n/ln Πx", "-n/Σln(x/min)", "n/-Σ ln x"});
  check_near(5, {"max - min", "max(x)-min x", "x_(n) - x_{(1)}", "x₍ₙ₎-xmin", "2 median", "max|x-1|", "min(max, 5)"});
  check_near(2, {"Σ1/x", "Σx - 10", "n/Σx*6"});
  CHECK_THROWS_AS(Formula("x/n", {.sample = true}), Error);
}

TEST_CASE("formula: what cannot be read is refused at its position") {
  CHECK(refusal("") == "unreadable-formula 0");
  CHECK(refusal("１／３ apples") == "unreadable-formula 4");
  CHECK(refusal("1 1/2") == "unreadable-formula 2");
  CHECK(refusal("(1+2") == "unreadable-formula 4");
  CHECK(refusal("1,00,000") == "unreadable-formula 4");
  CHECK(refusal("1/0") == "unreadable-formula 1");
  CHECK(refusal("2+ln(-1)") == "unreadable-formula 2");
  CHECK(refusal("9^9^9") == "formula-too-large 1");
  CHECK(refusal("10^-9999") == "formula-too-large 2");
  CHECK(refusal("1e99999") == "formula-too-large 0");
  CHECK(refusal("999999!") == "formula-too-large 6");
  CHECK(refusal(std::string(60, '(')) == "formula-too-large 50");
  CHECK(refusal(std::string(2000, ' ')) == "formula-too-large 1000");
}

TEST_CASE("formula: any jumble of pieces is evaluated or refused") {
  constexpr std::array pieces{"1",   "0.5", "θ", "x", "n", "Σ", "ln", "√", "\\frac", "(", ")", "{", "}",    "|",
                              "min", ",",   "^", "-", "/", "*", "²",  "₁", "_",      "!", "%", " ", "mean", "e"};
  Random random(1);
  int read = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    std::string text;
    for (auto count = random.below(7); count-- > 0;) text += pieces.at(random.below(pieces.size()));
    try {
      const Formula formula(text, {.variables = {"θ"}, .sample = true});
      formula(std::array{0.3}, {std::array{1.0, 2.0}});
      read += formula.latex().empty() ? 0 : 1;
    } catch (const Error& error) {
      REQUIRE(error.note().details.get("position").number() <= static_cast<double>(text.size()));
    }
  }
  CHECK(read > 100);
}
