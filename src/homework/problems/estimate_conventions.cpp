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
  const auto offer = [&](const Cause& cause, Value changed, const Value& changed_prior) {
    if (!prior.is_null()) changed.set("prior", changed_prior);
    if (changed != options) sheet.conventions.push_back({{&cause}, changed});
  };
  if (prior.get("family") == "gamma") {
    offer(causes::gamma_by_scale, options, reread(prior, "rate", "scale"));
    offer(causes::gamma_by_rate, options, reread(prior, "scale", "rate"));
  }
  offer(causes::normal_by_deviation, reread(options, "knownVariance", "knownStandardDeviation"),
        reread(prior, "variance", "standardDeviation"));
  offer(causes::normal_by_variance, reread(options, "knownStandardDeviation", "knownVariance"),
        reread(prior, "standardDeviation", "variance"));
  if (options.get("family") == "geometric") {
    const Value from = options.get("from");
    if (from.is_null()) sheet.stated_options = Value(options).set("from", 1);
    const bool is_from_0 = from == Value(0);
    sheet.conventions.push_back({{is_from_0 ? &causes::geometric_from_1 : &causes::geometric_from_0},
                                 Value(options).set("from", is_from_0 ? 1 : 0),
                                 !from.is_null()});
  }
}

}  // namespace bayeskit::homework
