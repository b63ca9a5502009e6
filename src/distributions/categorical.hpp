#pragma once

#include <algorithm>
#include <numeric>

#include "distributions/estimator.hpp"
#include "distributions/shapes/conjugate.hpp"
#include "numeric/draws.hpp"
#include "numeric/quantity.hpp"
#include "support/dictionary.hpp"
#include "support/limits.hpp"

namespace bayeskit {

// Bernoulli is the case of two values.
struct Categorical {
  static constexpr std::string_view name = "categorical";
  static constexpr Phrase title{"Categorical", "类别分布"};
  static constexpr Phrase in_sentence{"categorical", title.chinese};
  static constexpr std::array<ParameterDescription, 0> parameters{};

  std::optional<std::vector<Label>> levels{};  // every value, seen or not

  static Phrase support() { return {"a string, a finite number or a boolean", "字符串、有限的数或布尔值"}; }

  // The share of one of K values after `pseudo_count` is added to each. With none it is the MLE; with α it is the
  // posterior mean under Dirichlet(α), and the MAP under Dirichlet(α + 1).
  template <Number N>
  static N probability(const N& count, const N& total, const N& pseudo_count, const N& values) {
    return (count + pseudo_count) / (total + pseudo_count * values);
  }
};

// Its parameters are its values: those that the options declare, and otherwise those that the data turn out to hold.
template <>
class estimation::Estimator<Categorical> final : public SamplingModel {
 public:
  Estimator(const Categorical& family, const Place& /*place*/) {
    name = Categorical::name;
    support = say(Categorical::support());
    is_discrete = takes_labels = counts_labels = estimates_shares = predicts_by_means = true;
    if (!family.levels) return;
    for (const Label& level : *family.levels) declare(level.spelled());
    close();
  }

  void close() override {
    is_closed_ = true;
    support = say({"one of {names}", " {names} 之一"}, {{"names", parameters}});
  }

  [[nodiscard]] bool supports(double /*x*/) const override { return true; }

  std::optional<double> code(std::string_view label) override {
    if (const auto known = levels_.find(label); known != Dictionary::absent) return known;
    return marks_missing(label) ? std::nullopt : declare(label);
  }

  [[nodiscard]] std::span<const std::string> labels() const override { return parameters; }

  [[nodiscard]] algebra::Statement statement() const override {
    algebra::Statement table{.parameters = {}, .pieces = {}, .is_discrete = true, .has_shares = true};
    for (std::size_t k = 0; k < parameters.size(); ++k) {
      table.parameters.push_back({numbered("p", k), 0, 1});
      table.pieces.push_back(row(k, numbered("p", k)));
    }
    return table;
  }

  [[nodiscard]] SharedShape likelihood(const SampleStatistics& sample) const override {
    Point counts = sample.counts;
    counts.resize(parameters.size());
    return dirichlet_shape(counts, parameters);
  }

  // The moments of the indicators are their shares.
  [[nodiscard]] Point moments(const SampleStatistics& /*sample*/, const Shape& likelihood) const override {
    return likelihood.peak().point;
  }

  [[nodiscard]] std::optional<Interval> confidence(const SampleStatistics& sample, std::size_t parameter,
                                                   double tail) const override {
    const Quantity count = sample.count(parameter);
    return proportion_interval(count, sample.n - count, tail);
  }

  [[nodiscard]] std::size_t free_parameters() const override { return parameters.size() - 1; }

  [[nodiscard]] bool is_valid(std::span<const double> point) const override {
    return std::abs(std::reduce(point.begin(), point.end()) - 1) < 1e-9 && std::ranges::min(point) >= 0;
  }

  void draw(Random& random, std::span<const double> point, std::span<double> values) const override {
    draw_levels(random, point, values);
  }

  std::optional<double> declare(std::string_view label) override {
    if (const auto known = levels_.find(label); known != Dictionary::absent) return known;
    if (is_closed_) return {};
    limits::check(parameters.size() + 1, limits::estimated_levels, {"distinct values", "不同的取值"});
    parameters.emplace_back(label);
    return levels_.intern(label);
  }

 private:
  Dictionary levels_;
  bool is_closed_ = false;
};

}  // namespace bayeskit
