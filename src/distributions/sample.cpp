#include "distributions/sample.hpp"

#include "support/message.hpp"

namespace bayeskit::estimation {

Quantity SampleStatistics::sum() const { return n * need(values.mean, "sum"); }

const Quantity& need(const std::optional<Quantity>& statistic, std::string_view fields) {
  constexpr Message incomplete{"incomplete-summary",
                               "This family needs {needed} in the summary. Add it, or give the values themselves.",
                               "该分布需要汇总量 {needed}。请补上，或直接给出各观测值。"};
  if (!statistic) fail(incomplete, {{"needed", fields}});
  return *statistic;
}

}  // namespace bayeskit::estimation
