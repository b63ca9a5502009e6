#include <array>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <initializer_list>
#include <string>

#include "formula/formula.hpp"
#include "numeric/random.hpp"

using namespace bayeskit;

namespace {

constexpr std::array letters{0.5, 7.0};
constexpr std::array sample{1.0, 2.0, 6.0, 3.0};

Formula read(std::string_view text) { return Formula(text, {.variables = {"θ", "k"}, .sample = true, .answer = true}); }

// At θ = 0.5 and k = 7, over the sample 1, 2, 6, 3.
void check_near(double expected, std::initializer_list<const char*> spellings) {
  for (const char* text : spellings) {
    CAPTURE(text);
    CHECK_NOTHROW([&] { CHECK(read(text)(letters, {sample}) == Catch::Approx(expected)); }());
  }
}

}  // namespace

TEST_CASE("formula sample: a sum takes any index") {
  check_near(3, {R"(\frac{1}{n}\sum_{k=1}^n x_k)",
                 R"(\frac1N\sum_{n=1}^{N} x_n)",
                 R"(\frac1m\sum_{i=1}^m x^{(i)})",
                 R"(\sum\limits^{n}_{j = 1} X_{j}/n)",
                 R"(\sum_{1\le t\le n} x_t/n)",
                 R"(\sum_1^n \xi_i/n)",
                 "Σ_i=1^n xi / n",
                 "Σi=1^n Xi/n",
                 "Σ(i=1 to n) x_i/n",
                 "sum from i=1 to n of x_i / n",
                 "Σ_j xj/n",
                 "Σₖ₌₁ⁿ xₖ/n",
                 "Σx⁽ⁱ⁾/n",
                 "sum(x[i])/n",
                 "Σ x^(i)/n",
                 "∑（i=1到n）Xi／n",
                 "∑𝑥ᵢ/𝑛",
                 "Σ_k x_k/n",
                 R"(\sum_{i \in [n]} x_i/n)",
                 "sum_x/n"});
  check_near(50, {R"(\sum_{i=1}^n (x^{(i)})^2)", "Σ_k x_k^2", "n A_2"});
  check_near(std::log(36.0), {"sum_ln x", R"(\ln\prod_{j=1}^n x_j)", R"(\sum_l \ln x_l)"});
  check_near(84, {"Σxk", "k Σ_k x_k"});
}

TEST_CASE("formula sample: dots run over every observation") {
  check_near(3, {"(X1+...+Xn)/n", "(x₁+x₂+…+xₙ)/n", R"(\frac{X_1+X_2+\cdots+X_n}{n})", "（x1+x2+x3+……+xn）/n",
                 "mean(x1,...,xn)", "x1/n + ... + xn/n", R"((x^{(1)}+\dots+x^{(N)})/N)", "(x1+···+xn)/n"});
  check_near(14, {"(x1-x̄)²+…+(xn-x̄)²", "x1^2+...+xn^2 - 36"});
  check_near(36, {"x1x2...xn", R"(x_1 x_2 \cdots x_n)", "x1*x2*...*xn", "x₁·…·xₙ", "exp(ln x1 + ... + ln xn)",
                  "√(x1^2...xn^2)", "(x1…xn)^(2θ)"});
  check_near(-2, {"n - θx1 - ... - θxn", "-(x1+...+xn)+10"});
  check_near(6, {"max(x1,…,xn)", R"(\max\{X_1,X_2,\ldots,X_n\})", "max(2, x1, ..., xn)", "max{|x1|,…,|xn|}",
                 "max（x1，x2，…，xn）", "max(x1, x2...,xn)"});
  check_near(10, {"max(x1,…,xn,10)"});
}

TEST_CASE("formula sample: extremes, the mean and the variance as courses write them") {
  check_near(6,
             {"max_k x_k", R"(\max_{1\le i\le n} X_i)", "X_{n:n}", "Max(Xi)", "√(max_i x_i^2)", "max_i x_i * 2 - 6"});
  check_near(1, {R"(\min_{1\leqslant i\leqslant n}\{X_i\})", R"(\min_{i=1,\dots,n} x_i)", "min_{1<=i<=n}(x_i)"});
  check_near(3, {R"(\bar X_n)", R"(\bar{X}_{n})", R"(\overline{X_n})", "X̄ₙ", "x-bar", "X拔", "样本均值", "A₁"});
  check_near(3.5, {"(n-1)S²/n", R"(\frac{n-1}{n}S^{2})", "(n-1)/n s^2", "S_n^2", "S_{n}^{2}", "Sₙ²", "B_2"});
  CHECK(Formula("s^2", {.variables = {"s"}, .sample = true})(std::array{3.0}, {sample}) == 9);
}

TEST_CASE("formula sample: a part of the sample is not taken for the whole") {
  for (const char* text :
       {R"(\sum_{i=2}^n x_i)", R"(\sum_{i=1}^{n-1} x_i)", R"(\sum_{i=0}^n x_i)", "x2+...+xn", "x_1", "x_n",
        "x1+x3+...+xn", "x1+...+xn^2", "x1+2x2+...+xn", "x1-...-xn", "2x1+...+xn", "x1+...+xn/n", "x1+...",
        "(x1,...,xn)", "mean(0,x1,...,xn)", "1+...+n", "x1...xn^2", "Σ_2^n x"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(read(text), Error);
  }
}

TEST_CASE("formula sample: a product past the range of a double is told from an undefined one") {
  CHECK_FALSE(read("ln Π(x^200)").within_range(letters, {sample}));
  CHECK_FALSE(read("ln θ^2000").within_range(letters, {sample}));
  CHECK(std::isnan(read("ln(-θ)").within_range(letters, {sample}).value()));
}

TEST_CASE("formula sample: any jumble of indices, dots and words is evaluated or refused") {
  constexpr std::array pieces{"x1", "xn", "x", "...", "+", ",", "(", ")",  "max", "Σ",  "_",   "{", "}", "k",
                              "=",  "1",  "^", "n",   "S", "2", " ", "is", "so",  "约", "bar", "%", "-", "i"};
  Random random(2);
  int read_count = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    std::string text;
    for (auto count = random.below(8); count-- > 0;) text += pieces.at(random.below(pieces.size()));
    try {
      const Formula formula = trial % 2 == 0 ? read(text) : Formula(text, {.answer = true});
      read_count += formula.latex().empty() ? 0 : 1;
    } catch (const Error& error) {
      REQUIRE(error.note().details.get("position").number() <= static_cast<double>(text.size()));
    }
  }
  CHECK(read_count > 50);
}
