#pragma once

#include "distributions/bernoulli.hpp"
#include "distributions/categorical.hpp"
#include "distributions/families.hpp"
#include "support/limits.hpp"

// What estimation takes. docs/estimation.md describes each field, under its name in camel case.
namespace bayeskit::estimation {

// Numbers, fractions such as "1/3", or labels. Some may be missing, which their reader reports.
struct RawData : std::vector<Label> {
  using vector::vector;
};

// Either a frequency table, or those figures of a sample that an exercise gives.
struct SampleSummary {
  std::optional<ByName<Label>> counts{};
  std::optional<Given<>> n{}, successes{}, failures{}, sum{}, mean{}, min{}, max{};
  std::optional<Given<>> sum_of_squares{}, sum_of_squared_deviations{}, variance{}, unbiased_variance{};
  std::optional<Given<>> sum_of_logs{}, sum_of_squared_logs{}, sum_of_log_complements{};
};

using Data = std::variant<RawData, SampleSummary>;

// A formula that holds between two ends.
struct PieceOption {
  RawData on;
  Label is;
};
using PiecewiseFormula = std::variant<Label, std::vector<PieceOption>>;

// The family that a question defines by its own formulas. A missing end of a range is open.
struct CustomFamily {
  static constexpr std::string_view name = "custom";
  std::optional<std::string> parameter{};
  std::optional<RawData> range{};
  std::optional<ByName<RawData>> parameters{};  // in place of the two above
  // One of these three.
  std::optional<ByName<Label>> probabilities{};
  std::optional<PiecewiseFormula> density{}, cdf{};
  std::optional<RawData> support{};
  std::optional<bool> discrete{};
  std::optional<bool> whole{};
  std::optional<std::string> normalise{};
  ByName<Given<>> constants{};
};

using FamilyOptions = EstimatedFamilies::After<std::variant, Bernoulli, Categorical, CustomFamily>;

struct EstimateOptions {
  FamilyOptions family;
  std::optional<Prior> prior{};
  std::optional<RawData> weights{};
  Given<> level = 0.95;
  std::optional<RawData> predict_at{};
};

struct PlotOptions : EstimateOptions {
  std::optional<Whole<2, limits::curve_points>> points{};
  ByName<std::vector<double>> window{};
};

struct SampleOptions {
  FamilyOptions family;
  ParameterValues parameters = ByName<Given<>>();
  Whole<1, limits::drawn_values> n;
  Whole<0, UINT32_MAX> seed = 1;
  std::optional<ByName<RawData>> ranges{};  // a custom family's own `parameters`, since here that key has the truth
};

struct SimulateOptions : SampleOptions {
  std::optional<Prior> prior{};
  Whole<1, limits::repeats> repeats = 1000;
};

}  // namespace bayeskit::estimation
