#include <algorithm>

#include "distributions/shapes/conjugate.hpp"
#include "numeric/log_space.hpp"

namespace bayeskit::estimation {
namespace {

class Pareto final : public Shape {
 public:
  Pareto(Quantity n, Quantity least, Quantity greatest, KnownEnd known)
      : n_(std::move(n)), least_(std::move(least)), greatest_(std::move(greatest)), known_(known) {}

  [[nodiscard]] double log_at(std::span<const double> point) const override {
    if (n_.sign() == 0) return 0;
    const double lower = known_ == KnownEnd::lower ? least_.value() : point.front();
    const double upper = known_ == KnownEnd::upper ? greatest_.value() : point.back();
    if (lower > least_.value() || upper < greatest_.value()) return -HUGE_VAL;
    return power(upper - lower, -n_.value()).value;
  }

  [[nodiscard]] Mass at(const Point& point) const override {
    if (log_at(values_of(point)) == -HUGE_VAL) return Mass::of(0);
    return raised(
        (known_ == KnownEnd::upper ? greatest_ : point.back()) - (known_ == KnownEnd::lower ? least_ : point.front()),
        -n_);
  }

  [[nodiscard]] double log_profile(std::size_t parameter, double x) const override {
    return is_upper(parameter) ? log_at(std::array{least_.value(), x}) : log_at(std::array{x, greatest_.value()});
  }

  [[nodiscard]] Interval domain(std::size_t /*parameter*/) const override {
    return {known_ == KnownEnd::lower ? least_.value() : -HUGE_VAL,
            known_ == KnownEnd::upper ? greatest_.value() : HUGE_VAL};
  }

  [[nodiscard]] Peak peak() const override {
    if (n_.sign() == 0) return Peak::flat();
    Point ends;
    if (known_ != KnownEnd::lower) ends.push_back(least_);
    if (known_ != KnownEnd::upper) ends.push_back(greatest_);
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

  [[nodiscard]] std::vector<std::string_view> prior_names() const override {
    if (known_ == KnownEnd::neither) return {};
    return {"pareto"};
  }

  [[nodiscard]] SharedShape shape_of(const Prior& prior, const Place& /*place*/) const override {
    const auto* given = std::get_if<ParetoPrior>(&prior);
    if (given == nullptr || known_ == KnownEnd::neither) return {};
    if (known_ == KnownEnd::upper) return pareto_shape(given->shape + 1, greatest_ - given->scale, greatest_, known_);
    return pareto_shape(given->shape + 1, least_, least_ + given->scale, known_);
  }

  [[nodiscard]] SharedShape times(const SharedShape& likelihood) const override {
    const auto& data = static_cast<const Pareto&>(*likelihood);
    return pareto_shape(data.n_ + n_, known_ == KnownEnd::lower ? least_ : std::min(data.least_, least_),
                        known_ == KnownEnd::upper ? greatest_ : std::max(data.greatest_, greatest_), known_);
  }

  [[nodiscard]] bool is_proper() const override { return shape().sign() > 0 && width().sign() > 0; }

  [[nodiscard]] Mass area_over(const Shape& prior) const override {
    const auto& before = static_cast<const Pareto&>(prior);
    return raised(before.width() / width(), before.shape()) / raised(width(), shape() - before.shape()) *
           Mass::of(before.divisor() / divisor());
  }

  [[nodiscard]] Law marginal(std::size_t parameter) const override {
    return is_upper(parameter) ? pareto_law(shape(), least_, width()) : pareto_law(shape(), greatest_, -width());
  }

  [[nodiscard]] Distribution distribution() const override {
    if (known_ != KnownEnd::neither) return {"pareto", {{"shape", shape()}, {"scale", width()}}};
    return {"bilateral-pareto", {{"shape", shape()}, {"min", least_}, {"max", greatest_}}};
  }
  [[nodiscard]] Prior with_parameters(std::span<const Quantity> own) const override {
    return ParetoPrior{own[0], own[1]};
  }

 private:
  [[nodiscard]] bool is_upper(std::size_t parameter) const { return known_ == KnownEnd::lower || parameter == 1; }
  [[nodiscard]] Quantity width() const { return greatest_ - least_; }
  [[nodiscard]] Quantity shape() const { return n_ - (known_ == KnownEnd::neither ? 2 : 1); }
  // The integral is width^−shape over this.
  [[nodiscard]] Quantity divisor() const { return known_ == KnownEnd::neither ? shape() * (shape() + 1) : shape(); }

  Quantity n_;
  Quantity least_;
  Quantity greatest_;
  KnownEnd known_;
};

}  // namespace

SharedShape pareto_shape(const Quantity& n, const Quantity& least, const Quantity& greatest, KnownEnd known) {
  return std::make_shared<Pareto>(n, least, greatest, known);
}

}  // namespace bayeskit::estimation
