#include "estimation/data_reader.hpp"
#include "estimation/plots.hpp"
#include "support/limits.hpp"

namespace bayeskit::estimation {
namespace {

// One estimator's values, a list for each parameter.
class Series {
 public:
  explicit Series(const std::vector<std::string>& names) : names_(names), lists_(names.size(), Value::list()) {}

  // The estimates are in the order of the names, and may leave some out.
  void add(const Estimates& estimates) {
    std::size_t next = 0;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      const bool exists = next < estimates.size() && estimates[next].name == names_[i];
      lists_[i].push(exists ? Value(estimates[next++].value.value()) : Value());
    }
  }

  [[nodiscard]] Value by_name() const {
    Value object = Value::object();
    for (std::size_t i = 0; i < names_.size(); ++i) object.append(names_[i], lists_[i]);
    return object;
  }

 private:
  const std::vector<std::string>& names_;
  std::vector<Value> lists_;
};

}  // namespace

Value path(Table& data, const Input& options) {
  const Estimation whole(data, options, {"points"});
  const std::size_t points = options["points"] ? options["points"].integer(2, limits::curve_points) : 200;
  const std::size_t steps = std::min(points - 1, data.rows);
  limits::check(steps * whole.parameters().size(), limits::plotted_cells, {"points", "点"});
  DataReader reader(data, whole.model());
  reader.is_exact = false;
  Tally tally(whole.model());
  std::vector<double> sizes;
  Series mle(whole.parameters());
  Series map(whole.parameters());
  Series mean(whole.parameters());
  for (std::size_t step = 0, seen = 0; step <= steps; ++step) {
    // Steps lengthen as they go, since the estimates move most at the start.
    const double share = step == 0 ? 0 : static_cast<double>(step) / static_cast<double>(steps);
    const std::size_t end = step + static_cast<std::size_t>(static_cast<double>(data.rows - steps) * share * share);
    reader.read(seen, end, tally);
    seen = end;
    const Estimation so_far = whole.with(tally.sample());
    sizes.push_back(static_cast<double>(seen));
    mle.add(so_far.mle());
    map.add(so_far.map());
    mean.add(so_far.posterior_mean());
  }
  const bool has_prior = whole.prior() != nullptr;
  return Value::object({{"n", sizes},
                        {"mle", mle.by_name()},
                        {"map", has_prior ? map.by_name() : Value()},
                        {"posteriorMean", has_prior ? mean.by_name() : Value()}});
}

}  // namespace bayeskit::estimation
