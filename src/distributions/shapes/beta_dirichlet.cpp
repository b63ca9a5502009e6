#include <algorithm>

#include "distributions/categorical.hpp"
#include "distributions/shapes/conjugate.hpp"
#include "numeric/log_space.hpp"

namespace bayeskit::estimation {
namespace {

constexpr Phrase never_seen{
    "An outcome with a count of zero adds nothing to the function, which rises as that outcome's probability falls. So the maximum is on the boundary, where that probability is 0, and the derivative is not zero there.",
    "计数为 0 的结果对函数没有贡献，它的概率越小，函数越大。因此最大值在该概率为 0 的边界处取得，那里的导数并不为 0。"};
constexpr Phrase negative_count{
    "An exponent is negative, so the density grows without bound as that outcome's probability falls to 0. The estimate is that end of the range.",
    "有一个指数为负，当对应结果的概率趋于 0 时密度无界增大，因此估计值取该端点。"};
constexpr Phrase several_corners{
    "The density is greatest toward more than one end of the range, and nothing chooses between them.",
    "密度在不止一个端点处趋于最大，无法从中确定一个。"};

// Π p_k^count_k. A Beta is the case of two shares, of which the first is the parameter.
class Shares : public Shape {
 public:
  explicit Shares(Point counts) : counts_(std::move(counts)) {
    for (const Quantity& count : counts_) total_ += count;
  }

  [[nodiscard]] double log_at(std::span<const double> point) const override {
    double sum = 0;
    for (std::size_t k = 0; k < counts_.size(); ++k) {
      sum += power(k < point.size() ? point[k] : 1 - point[0], counts_[k].value()).value;
    }
    return sum;
  }

  [[nodiscard]] Mass at(const Point& point) const override {
    Mass product;
    for (std::size_t k = 0; k < counts_.size(); ++k) {
      product = product * raised(k < point.size() ? point[k] : 1 - point[0], counts_[k]);
    }
    return product;
  }

  [[nodiscard]] double log_profile(std::size_t parameter, double x) const override {
    const double count = counts_[parameter].value();
    return (power(x, count) * power(1 - x, total_.value() - count)).value;
  }

  [[nodiscard]] Interval domain(std::size_t /*parameter*/) const override { return {0, 1}; }

  [[nodiscard]] Peak peak() const override {
    Point shares;
    Quantity total;
    std::size_t negatives = 0;
    std::size_t zeros = 0;
    for (const Quantity& count : counts_) {
      negatives += count.sign() < 0 ? 1 : 0;
      zeros += count.sign() == 0 ? 1 : 0;
      shares.push_back(count.sign() > 0 ? count : 0);
      total += shares.back();
    }
    if (total.sign() == 0 && zeros != 1) {
      return negatives == 0 ? Peak::flat() : Peak{.kind = Peak::Kind::several, .reason = several_corners};
    }
    for (std::size_t k = 0; k < shares.size(); ++k) {
      shares[k] = total.sign() > 0 ? Categorical::probability<Quantity>(shares[k], total, 0, 0)
                                   : Quantity(counts_[k].sign() == 0 ? 1 : 0);
    }
    if (negatives > 0) return {Peak::Kind::unbounded, shares, negative_count};
    return {zeros > 0 ? Peak::Kind::boundary : Peak::Kind::interior, shares, never_seen};
  }

  [[nodiscard]] std::optional<Quantity> information(const Point& peak, std::size_t parameter) const override {
    const Quantity& p = peak[parameter];
    if (p.sign() == 0 || p == 1) return {};
    return total_ / (p * (1 - p));
  }

  [[nodiscard]] bool is_proper() const override { return true; }

  [[nodiscard]] Mass area_over(const Shape& prior) const override {
    const auto& before = static_cast<const Shares&>(prior);
    Mass ratio;
    for (std::size_t k = 0; k < counts_.size(); ++k) {
      if (counts_[k] != before.counts_[k]) ratio = ratio * gamma_ratio(counts_[k] + 1, before.counts_[k] + 1);
    }
    return ratio / gamma_ratio(total_ + counts_.size(), before.total_ + counts_.size());
  }

  [[nodiscard]] Law marginal(std::size_t parameter) const override {
    return beta_law(counts_[parameter] + 1, total_ - counts_[parameter] + (counts_.size() - 1));
  }

 protected:
  [[nodiscard]] static Penalty pseudo_counts(Estimates values) {
    return {
        "pseudo-counts",
        say({"The MAP is the MLE after these pseudo-counts, each one less than the prior's parameter, are added to the data. The posterior mean adds the parameters themselves.",
             "把这些伪计数（先验的各参数减 1）加到数据上再求极大似然估计，就是最大后验估计；后验均值加的则是参数本身。"}),
        std::move(values)};
  }

  Point counts_;
  Quantity total_;
};

class Beta final : public Shares {
 public:
  Beta(const Coefficient& successes, const Coefficient& failures)
      : Shares({successes.value, failures.value}), successes_(successes), failures_(failures) {}

  [[nodiscard]] Peak peak() const override {
    Peak both = Shares::peak();
    if (!both.point.empty()) both.point.pop_back();
    return both;
  }

  [[nodiscard]] Working working() const override {
    const auto with = [&](std::string_view pattern) { return fill(pattern, {successes_, failures_}); };
    const bool is_interior = peak().kind == Peak::Kind::interior;
    return {"p",
            with("p^{#1} (1 - p)^{#2}"),
            with(R"(#1 \ln p + #2 \ln(1 - p))"),
            {successes_, failures_},
            {{"p", with(R"(\frac{#1}{p} - \frac{#2}{1 - p})"), is_interior ? with(R"(\frac{#1}{#1 + #2})") : "",
              with(R"(-\frac{#1}{p^2} - \frac{#2}{(1 - p)^2})")}},
            say({"Mind the minus sign: the derivative of ln(1 − p) is −1/(1 − p).",
                 "注意负号：ln(1 − p) 的导数是 −1/(1 − p)。"})};
  }

  [[nodiscard]] std::vector<std::string_view> prior_names() const override { return {"beta"}; }

  [[nodiscard]] SharedShape shape_of(const Prior& prior, const Place& /*place*/) const override {
    const auto* given = std::get_if<BetaPrior>(&prior);
    if (given == nullptr) return {};
    return beta_shape({R"(\alpha - 1)", given->alpha - 1}, {R"(\beta - 1)", given->beta - 1});
  }

  [[nodiscard]] SharedShape times(const SharedShape& likelihood) const override {
    const auto& data = static_cast<const Beta&>(*likelihood);
    return beta_shape(data.successes_ + successes_, data.failures_ + failures_);
  }

  [[nodiscard]] Penalty penalty() const override {
    return pseudo_counts({{"successes", counts_[0]}, {"failures", counts_[1]}});
  }

  [[nodiscard]] Distribution distribution() const override {
    return {"beta", {{"alpha", counts_[0] + 1}, {"beta", counts_[1] + 1}}};
  }

 private:
  Coefficient successes_;
  Coefficient failures_;
};

class Dirichlet final : public Shares {
 public:
  // `symbol` stands for a count, with #1 for its index.
  Dirichlet(Point counts, std::vector<std::string> names, std::string symbol)
      : Shares(std::move(counts)), names_(std::move(names)), symbol_(std::move(symbol)) {}

  [[nodiscard]] Working working() const override {
    constexpr std::size_t most_shown = 12;
    const Equation general = fill(symbol_, {"k"});
    const Coefficient total{fill(R"(\sum_k #1)", {general}).symbols, total_};
    const bool has_formula = peak().kind <= Peak::Kind::boundary && total_.sign() > 0;
    Working working{"p",
                    {fill(R"(\prod_k p_k^{#1})", {general}).symbols, ""},
                    {fill(R"(\sum_k #1 \ln p_k)", {general}).symbols, ""}};
    for (std::size_t k = 0; k < std::min(counts_.size(), most_shown); ++k) {
      const std::string index = std::to_string(k + 1);
      const std::string p = "p_{" + index + '}';
      const Coefficient count{fill(symbol_, {index}).symbols, counts_[k]};
      const auto with = [&](std::string_view pattern) { return fill(pattern, {count, p, total}); };
      working.function.numbers += with(k == 0 ? "#2^{#1}" : " #2^{#1}").numbers;
      working.logarithm.numbers += with(k == 0 ? R"(#1 \ln #2)" : R"( + #1 \ln #2)").numbers;
      working.parameters.push_back(
          {p, with(R"(\frac{#1}{#2})"), has_formula ? with(R"(\frac{#1}{#3})") : "", with(R"(-\frac{#1}{#2^2})")});
    }
    if (counts_.size() > most_shown) {
      working.function.numbers += R"( \cdots)";
      working.logarithm.numbers += R"( + \cdots)";
    }
    working.remark = say(
        {"The values are numbered in the order {names}. Their probabilities must sum to 1, so these derivatives are set equal to one Lagrange multiplier, not to zero. Summing over k shows that the multiplier is the total count.",
         "各取值按 {names} 的顺序编号。由于概率之和必须为 1，应令这些偏导数都等于同一个拉格朗日乘子，而不是等于 0。对 k 求和可知，该乘子等于总计数。"},
        {{"names", names_}});
    working.is_constrained = true;
    return working;
  }

  [[nodiscard]] std::vector<std::string_view> prior_names() const override { return {"dirichlet"}; }

  [[nodiscard]] SharedShape shape_of(const Prior& prior, const Place& place) const override {
    const auto* given = std::get_if<DirichletPrior>(&prior);
    if (given == nullptr) return {};
    Point counts;
    if (const auto* listed = std::get_if<std::vector<GivenPositive>>(&given->alpha)) {
      counts.assign(listed->begin(), listed->end());
      if (counts.size() != names_.size())
        place["alpha"].reject(counts, {"one number for each of {names}", " {names} 各一个数"}, {{"names", names_}});
    } else if (const auto* named = std::get_if<ByName<GivenPositive>>(&given->alpha)) {
      counts = in_order(*named, names_, place["alpha"]);
    } else {
      counts.assign(names_.size(), std::get<GivenPositive>(given->alpha));
    }
    for (Quantity& count : counts) count -= 1;
    return std::make_shared<Dirichlet>(counts, names_, R"(\alpha_{#1} - 1)");
  }

  [[nodiscard]] SharedShape times(const SharedShape& likelihood) const override {
    const auto& data = static_cast<const Dirichlet&>(*likelihood);
    Point counts = counts_;
    for (std::size_t k = 0; k < counts.size(); ++k) counts[k] += data.counts_[k];
    return std::make_shared<Dirichlet>(counts, names_, data.symbol_ + " + " + symbol_);
  }

  [[nodiscard]] Penalty penalty() const override { return pseudo_counts(counts_plus(0)); }
  [[nodiscard]] Distribution distribution() const override { return {"dirichlet", counts_plus(1)}; }

 private:
  [[nodiscard]] Estimates counts_plus(int offset) const {
    Estimates counts;
    for (std::size_t k = 0; k < counts_.size(); ++k) counts.push_back({names_[k], counts_[k] + offset});
    return counts;
  }

  std::vector<std::string> names_;
  std::string symbol_;
};

}  // namespace

SharedShape beta_shape(const Coefficient& successes, const Coefficient& failures) {
  return std::make_shared<Beta>(successes, failures);
}

SharedShape dirichlet_shape(const Point& counts, const std::vector<std::string>& names) {
  return std::make_shared<Dirichlet>(counts, names, "N_{#1}");
}

}  // namespace bayeskit::estimation
