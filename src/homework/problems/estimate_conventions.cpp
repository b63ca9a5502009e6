#include "homework/problems/estimate_steps.hpp"
#include "homework/sheet/causes.hpp"

namespace bayeskit::homework {
namespace {

// The same number, read as the other of two parameters.
Value reread(const Value& object, std::string_view from, std::string_view to) {
  return object.get(from).is_null() ? object : without(object, {from}).set(to, object.get(from));
}

}  // namespace

void add_estimate_conventions(Worksheet& sheet, const Value& options) {
  const Value prior = options.get("prior");
  const auto offer = [&](const Cause& cause, const Value& other_prior, std::string_view from = "",
                         std::string_view to = "") {
    Value changes = Value::object();
    if (other_prior != prior) changes.set("prior", other_prior);
    if (!options.get(from).is_null()) changes.set(from, nullptr).set(to, options.get(from));
    if (changes.size() > 0) sheet.conventions.push_back({{&cause}, changes});
  };
  if (prior.get("family") == "gamma") {
    offer(causes::gamma_by_scale, reread(prior, "rate", "scale"));
    offer(causes::gamma_by_rate, reread(prior, "scale", "rate"));
  }
  offer(causes::normal_by_deviation, reread(prior, "variance", "standardDeviation"), "knownVariance",
        "knownStandardDeviation");
  offer(causes::normal_by_variance, reread(prior, "standardDeviation", "variance"), "knownStandardDeviation",
        "knownVariance");
  if (options.get("family") == "geometric") {
    const Value from = options.get("from");
    if (from.is_null()) sheet.open_rules = Value::object({{"from", 1}});
    const bool is_from_0 = from == Value(0);
    sheet.conventions.push_back({{is_from_0 ? &causes::geometric_from_1 : &causes::geometric_from_0},
                                 Value::object({{"from", is_from_0 ? 1 : 0}}),
                                 !from.is_null()});
  }
}

}  // namespace bayeskit::homework
