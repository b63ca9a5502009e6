#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "estimation/options.hpp"
#include "homework/sheet/worksheet.hpp"

namespace bayeskit::homework {

struct WrittenOptions : estimation::EstimateOptions {
  // Each figure that was given as text, such as "1/3", by its path, such as "prior.values[0]". A question quotes these.
  ByName<std::string> texts{};
  bool states_from = true;  // or else a student may count a geometric family from 0 or from 1
};

// The MLE, the moment estimates, and with a prior the MAP and the posterior, as numbers.
struct EstimateProblem {
  static constexpr std::string_view name = "estimate";
  estimation::Data data;
  WrittenOptions options;
  std::optional<std::string> of{};  // a function of the parameters, to estimate too
  Place place = "problem";
};

Worksheet work(const EstimateProblem& problem, const Detail& detail);

}  // namespace bayeskit::homework
