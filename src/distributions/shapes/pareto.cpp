#include <algorithm>

#include "distributions/shapes/conjugate.hpp"
#include "numeric/log_space.hpp"

namespace bayeskit::estimation {
namespace {

class Pareto final : public Shape {
 public:
  Pareto(Coefficient n, Coefficient least, Coefficient greatest, KnownEnd known)
      : n_(std::move(n)), least_(std::move(least)), greatest_(std::move(greatest)), known_(known) {}

  [[nodiscard]] double log_at(std::span<const double> point) const override {
    if (n_.value.sign() == 0) return 0;
    const double lower = known_ == KnownEnd::lower ? least_.value.value() : point.front();
    const double upper = known_ == KnownEnd::upper ? greatest_.value.value() : point.back();
    if (lower > least_.value.value() || upper < greatest_.value.value()) return -HUGE_VAL;
    return power(upper - lower, -n_.value.value()).value;
  }

  [[nodiscard]] Mass at(const Point& point) const override {
    if (log_at(values_of(point)) == -HUGE_VAL) return Mass::of(0);
    return raised((known_ == KnownEnd::upper ? greatest_.value : point.back()) -
                      (known_ == KnownEnd::lower ? least_.value : point.front()),
                  -n_.value);
  }

  [[nodiscard]] double log_profile(std::size_t parameter, double x) const override {
    return is_upper(parameter) ? log_at(std::array{least_.value.value(), x})
                               : log_at(std::array{x, greatest_.value.value()});
  }

  [[nodiscard]] Interval domain(std::size_t /*parameter*/) const override {
    return {known_ == KnownEnd::lower ? least_.value.value() : -HUGE_VAL,
            known_ == KnownEnd::upper ? greatest_.value.value() : HUGE_VAL};
  }

  [[nodiscard]] Peak peak() const override {
    if (n_.value.sign() == 0) return Peak::flat();
    Point ends;
    if (known_ != KnownEnd::lower) ends.push_back(least_.value);
    if (known_ != KnownEnd::upper) ends.push_back(greatest_.value);
    if (width().sign() == 0) {
      return {Peak::Kind::unbounded,
              ends,
              {"The values span no width, so the function grows without bound as the interval shrinks to a point.",
               "观测值没有跨度，区间缩成一点时函数无界增大。"}};
    }
    return {
        Peak::Kind::boundary,
        ends,
        {"The function rises as the interval narrows, and is 0 once the interval leaves out a value that it must hold. So the maximum is at the narrowest interval allowed, and the derivative is not zero there.",
         "区间越窄函数越大，而区间一旦漏掉必须包含的值，函数就变为 0。因此最大值在所允许的最窄区间处取得，那里的导数并不为 0。"}};
  }

  [[nodiscard]] Working working() const override {
    const Equation span = known_ == KnownEnd::lower   ? (least_.value.sign() == 0 ? "b" : fill("b - #1", {least_}))
                          : known_ == KnownEnd::upper ? fill("#1 - a", {greatest_})
                                                      : "b - a";
    const auto with = [&](std::string_view pattern) { return fill(pattern, {n_, span, least_, greatest_}); };
    Working working{known_ == KnownEnd::neither ? "a, b"
                    : known_ == KnownEnd::lower ? "b"
                                                : "a",
                    with("#2^{-#1}"), with(R"(-#1 \ln #2)")};
    working.remark = say({"The derivative keeps its sign, so it is never zero.", "导数的符号不变，因此永远不为 0。"});
    if (known_ != KnownEnd::lower) {
      working.function = working.function + with(R"(, \quad a \le #3)");
      working.parameters.push_back({"a", with(R"(\frac{#1}{#2} > 0)"), least_, ""});
    }
    if (known_ != KnownEnd::upper) {
      working.function = working.function + with(R"(, \quad b \ge #4)");
      working.parameters.push_back({"b", with(R"(-\frac{#1}{#2} < 0)"), greatest_, ""});
    }
    return working;
  }

  [[nodiscard]] std::vector<std::string_view> prior_names() const override {
    if (known_ == KnownEnd::neither) return {};
    return {"pareto"};
  }

  [[nodiscard]] SharedShape shape_of(const Prior& prior, const Place& /*place*/) const override {
    const auto* given = std::get_if<ParetoPrior>(&prior);
    if (given == nullptr || known_ == KnownEnd::neither) return {};
    const Coefficient n{R"(\alpha + 1)", given->shape + 1};
    const Quantity& scale = given->scale;
    if (known_ == KnownEnd::upper) return pareto_shape(n, {"b - s", greatest_.value - scale}, greatest_, known_);
    return pareto_shape(n, least_, {least_.value.sign() == 0 ? "s" : "a + s", least_.value + scale}, known_);
  }

  [[nodiscard]] SharedShape times(const SharedShape& likelihood) const override {
    const auto& data = static_cast<const Pareto&>(*likelihood);
    const Coefficient least{R"(\min()" + data.least_.symbol + ", " + least_.symbol + ')',
                            std::min(data.least_.value, least_.value)};
    const Coefficient greatest{R"(\max()" + data.greatest_.symbol + ", " + greatest_.symbol + ')',
                               std::max(data.greatest_.value, greatest_.value)};
    return pareto_shape(data.n_ + n_, known_ == KnownEnd::lower ? least_ : least,
                        known_ == KnownEnd::upper ? greatest_ : greatest, known_);
  }

  [[nodiscard]] bool is_proper() const override { return shape().sign() > 0 && width().sign() > 0; }

  [[nodiscard]] Mass area_over(const Shape& prior) const override {
    const auto& before = static_cast<const Pareto&>(prior);
    return raised(before.width() / width(), before.shape()) / raised(width(), shape() - before.shape()) *
           Mass::of(before.divisor() / divisor());
  }

  [[nodiscard]] Law marginal(std::size_t parameter) const override {
    return is_upper(parameter) ? pareto_law(shape(), least_.value, width())
                               : pareto_law(shape(), greatest_.value, -width());
  }

  [[nodiscard]] Distribution distribution() const override {
    if (known_ != KnownEnd::neither) return {"pareto", {{"shape", shape()}, {"scale", width()}}};
    return {"bilateral-pareto", {{"shape", shape()}, {"min", least_.value}, {"max", greatest_.value}}};
  }

 private:
  [[nodiscard]] bool is_upper(std::size_t parameter) const { return known_ == KnownEnd::lower || parameter == 1; }
  [[nodiscard]] Quantity width() const { return greatest_.value - least_.value; }
  [[nodiscard]] Quantity shape() const { return n_.value - (known_ == KnownEnd::neither ? 2 : 1); }
  // The integral is width^−shape over this.
  [[nodiscard]] Quantity divisor() const { return known_ == KnownEnd::neither ? shape() * (shape() + 1) : shape(); }

  Coefficient n_;
  Coefficient least_;
  Coefficient greatest_;
  KnownEnd known_;
};

}  // namespace

SharedShape pareto_shape(const Coefficient& n, const Coefficient& least, const Coefficient& greatest, KnownEnd known) {
  return std::make_shared<Pareto>(n, least, greatest, known);
}

}  // namespace bayeskit::estimation
