#include "estimation/hypotheses.hpp"

#include <algorithm>

#include "estimation/models.hpp"
#include "support/limits.hpp"

namespace bayeskit::estimation {
namespace {

struct Hypothesis {
  Point point;
  Mass prior;
  Mass likelihood{};
  Mass joint{};
};

// Exact where both are, and otherwise within rounding error.
bool is_tied(const Mass& left, const Mass& right) {
  if (left.value.is_exact() && right.value.is_exact()) return left.value == right.value;
  return left.log == right.log || std::abs(left.log - right.log) < 1e-13 * (1 + std::abs(right.log));
}

class Hypotheses final : public Shape {
 public:
  Hypotheses(std::vector<Hypothesis> all, std::vector<std::string> names, SharedShape likelihood)
      : all_(std::move(all)), names_(std::move(names)), likelihood_(std::move(likelihood)) {
    for (Hypothesis& each : all_) {
      each.joint = each.prior * each.likelihood;
      total_ = total_ + each.joint;
    }
  }

  [[nodiscard]] double log_at(std::span<const double> point) const override {
    for (const Hypothesis& each : all_) {
      if (std::ranges::equal(values_of(each.point), point)) return each.joint.log;
    }
    return -HUGE_VAL;
  }

  [[nodiscard]] Interval domain(std::size_t parameter) const override { return likelihood_->domain(parameter); }

  [[nodiscard]] Peak peak() const override {
    if (!is_proper()) {
      return {.reason = {"The data are impossible under every hypothesis that the prior allows.",
                         "在先验允许的每个假设下，这些数据都不可能出现。"}};
    }
    const auto best = greatest(&Hypothesis::joint);
    if (best.size() > 1) {
      return {
          .kind = Peak::Kind::several,
          .reason = {"Several hypotheses tie for the greatest posterior probability.", "多个假设的后验概率并列最大。"}};
    }
    return {Peak::Kind::corner,
            all_[best[0]].point,
            {"There are only these hypotheses, so compare them: this one has the greatest likelihood × prior.",
             "假设只有这几个，逐一比较即可：该假设的似然与先验之积最大。"}};
  }

  [[nodiscard]] SharedShape times(const SharedShape& likelihood) const override {
    std::vector<Hypothesis> updated = all_;
    for (Hypothesis& each : updated) each.likelihood = each.likelihood * likelihood->at(each.point);
    return std::make_shared<Hypotheses>(std::move(updated), names_, likelihood);
  }

  [[nodiscard]] bool is_proper() const override { return total_.log > -HUGE_VAL; }

  [[nodiscard]] Mass area_over(const Shape& prior) const override {
    return total_ / static_cast<const Hypotheses&>(prior).total_;
  }

  [[nodiscard]] Law marginal(std::size_t parameter) const override {
    std::vector<std::pair<double, double>> chances;
    Quantity mean;
    Quantity square;
    for (std::size_t j = 0; j < all_.size(); ++j) {
      const Quantity& value = all_[j].point[parameter];
      const Quantity term = probabilities()[j] * value;
      mean += term;
      square += term * value;
      chances.emplace_back(value.value(), probabilities()[j].value());
    }
    // Fractions are quicker about 0, and decimals would cancel there.
    Quantity variance = square - mean * mean;
    if (!variance.is_exact()) {
      double total = 0;
      for (const auto& [value, chance] : chances) total += chance * (value - mean.value()) * (value - mean.value());
      variance = Quantity::approximate(total);
    }
    // The least value with this much probability at or below it.
    const auto quantile = [chances](double rest) {
      auto heap = chances;
      std::ranges::make_heap(heap, std::greater());
      for (; (rest -= heap.front().second) > 0 && heap.size() > 1; heap.pop_back()) {
        std::ranges::pop_heap(heap, std::greater());
      }
      return heap.front().first;
    };
    return {mean, variance, quantile, {}};
  }

  [[nodiscard]] Distribution distribution() const override { return {HypothesesPrior::name}; }

  [[nodiscard]] Posterior weighed(const std::optional<Mass>& constant, std::size_t most) const {
    Posterior posterior{distribution(), {}, greatest(&Hypothesis::likelihood), greatest(&Hypothesis::joint)};
    for (const Hypothesis& each : std::span(all_).first(std::min(most, all_.size()))) {
      Estimates parameters;
      for (std::size_t i = 0; i < names_.size(); ++i) parameters.push_back({names_[i], each.point[i]});
      posterior.hypotheses.push_back({std::move(parameters), each.prior.value,
                                      constant ? std::optional(each.likelihood * *constant) : std::nullopt,
                                      probabilities()[posterior.hypotheses.size()]});
    }
    return posterior;
  }

 private:
  [[nodiscard]] const Point& probabilities() const {
    for (const Hypothesis& each : std::span(all_).subspan(probabilities_.size())) {
      const Quantity share = each.joint.value / total_.value;
      probabilities_.push_back(share.is_exact() ? share : Quantity::approximate(std::exp(each.joint.log - total_.log)));
    }
    return probabilities_;
  }

  [[nodiscard]] std::vector<std::size_t> greatest(Mass Hypothesis::* field) const {
    const Mass* top = &(all_[0].*field);
    for (const Hypothesis& each : all_) {
      if ((each.*field).log > top->log) top = &(each.*field);
    }
    std::vector<std::size_t> positions;
    for (std::size_t j = 0; j < all_.size(); ++j) {
      if (is_tied(all_[j].*field, *top)) positions.push_back(j);
    }
    return positions;
  }

  std::vector<Hypothesis> all_;
  std::vector<std::string> names_;
  SharedShape likelihood_;
  Mass total_ = Mass::of(0);
  mutable Point probabilities_;  // of each, once they are needed
};

}  // namespace

SharedShape hypotheses_shape(const HypothesesPrior& prior, const SamplingModel& model, const Place& place) {
  constexpr Message not_one{"invalid-probabilities", "{option} must sum to 1, but sum to {sum}.",
                            "{option} 之和应为 1，实际为 {sum}。"};
  const auto& [values, probabilities] = prior;
  const std::size_t count = values.size();
  limits::check(count, limits::hypotheses, {"hypotheses", "假设"});
  if (count == 0) place["values"].reject(Point(), {"at least one hypothesis", "至少一个假设"});
  if (probabilities && probabilities->size() != count)
    place["probabilities"].reject(*probabilities, {"an array of length {n}", "长度为 {n} 的数组"}, {{"n", count}});
  std::vector<Hypothesis> all;
  Quantity sum;
  for (std::size_t j = 0; j < count; ++j) {
    const Quantity chance = probabilities ? Quantity((*probabilities)[j]) : Quantity(1) / count;
    all.push_back({checked_point(model, values[j], place["values"][j]), Mass::of(chance)});
    sum += chance;
  }
  if (sum.is_exact() ? sum != 1 : std::abs(sum.value() - 1) > 1e-9) {
    fail(not_one, {{"option", place["probabilities"].path}, {"sum", sum}});
  }
  return std::make_shared<Hypotheses>(std::move(all), model.parameters, model.likelihood({}));
}

Posterior weigh_hypotheses(const Shape& posterior, const std::optional<Mass>& constant, std::size_t most) {
  return static_cast<const Hypotheses&>(posterior).weighed(constant, most);
}

}  // namespace bayeskit::estimation
