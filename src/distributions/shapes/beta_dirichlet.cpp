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
  Beta(const Quantity& successes, const Quantity& failures) : Shares({successes, failures}) {}

  [[nodiscard]] Peak peak() const override {
    Peak both = Shares::peak();
    if (!both.point.empty()) both.point.pop_back();
    return both;
  }

  [[nodiscard]] std::vector<std::string_view> prior_names() const override { return {"beta"}; }

  [[nodiscard]] SharedShape shape_of(const Prior& prior, const Place& /*place*/) const override {
    const auto* given = std::get_if<BetaPrior>(&prior);
    if (given == nullptr) return {};
    return beta_shape(given->alpha - 1, given->beta - 1);
  }

  [[nodiscard]] SharedShape times(const SharedShape& likelihood) const override {
    const auto& data = static_cast<const Beta&>(*likelihood);
    return beta_shape(data.counts_[0] + counts_[0], data.counts_[1] + counts_[1]);
  }

  [[nodiscard]] Penalty penalty() const override {
    return pseudo_counts({{"successes", counts_[0]}, {"failures", counts_[1]}});
  }

  [[nodiscard]] Distribution distribution() const override {
    return {"beta", {{"alpha", counts_[0] + 1}, {"beta", counts_[1] + 1}}, 2};
  }
  [[nodiscard]] Prior with_parameters(std::span<const Quantity> own) const override {
    return BetaPrior{own[0], own[1]};
  }
};

class Dirichlet final : public Shares {
 public:
  Dirichlet(Point counts, std::vector<std::string> names) : Shares(std::move(counts)), names_(std::move(names)) {}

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
    return std::make_shared<Dirichlet>(counts, names_);
  }

  [[nodiscard]] SharedShape times(const SharedShape& likelihood) const override {
    const auto& data = static_cast<const Dirichlet&>(*likelihood);
    Point counts = counts_;
    for (std::size_t k = 0; k < counts.size(); ++k) counts[k] += data.counts_[k];
    return std::make_shared<Dirichlet>(counts, names_);
  }

  [[nodiscard]] Penalty penalty() const override { return pseudo_counts(counts_plus(0)); }
  [[nodiscard]] Distribution distribution() const override { return {"dirichlet", counts_plus(1), counts_.size()}; }
  [[nodiscard]] Prior with_parameters(std::span<const Quantity> own) const override {
    return DirichletPrior{std::vector<GivenPositive>(own.begin(), own.end())};
  }

 private:
  [[nodiscard]] Estimates counts_plus(int offset) const {
    Estimates counts;
    for (std::size_t k = 0; k < counts_.size(); ++k) counts.push_back({names_[k], counts_[k] + offset});
    return counts;
  }

  std::vector<std::string> names_;
};

}  // namespace

SharedShape beta_shape(const Quantity& successes, const Quantity& failures) {
  return std::make_shared<Beta>(successes, failures);
}

SharedShape dirichlet_shape(const Point& counts, const std::vector<std::string>& names) {
  return std::make_shared<Dirichlet>(counts, names);
}

}  // namespace bayeskit::estimation
