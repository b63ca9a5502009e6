#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "classifier/settings.hpp"
#include "distributions/density.hpp"

// A model as an exam question states it. Each figure is a number, or text such as "1/3" or "30%".
namespace bayeskit {

// One class's distribution of one column.
struct GivenDistribution {
  // A family's parameters and setting, or without a family the probabilities by value.
  ByName<Label> figures{};
  std::optional<std::string> family{};
  // Either of these stands in place of the two above.
  std::optional<Label> constant{};           // the probability or density of whatever the query says
  std::shared_ptr<const Density> density{};  // the caller's own, which a saved model cannot hold
};

// A variance may be given as its root.
constexpr std::string_view deviation_key = "standardDeviation";
inline bool is_by_deviation(const GivenDistribution& given, std::string_view parameter) {
  return parameter == "variance" && !item_named(given.figures, deviation_key).is_missing();
}

// By column, then by class.
using Likelihoods = ByName<ByName<GivenDistribution>>;

struct GivenProbabilities {
  ByName<Stated> priors;  // one class may be left to take the rest
  Likelihoods likelihoods{};
  SettingOptions settings{};
  Place place = "description";
};

// Fails unless the figure spells a number.
Stated stated_as(const Label& figure, const Place& place);

}  // namespace bayeskit
