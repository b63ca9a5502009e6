#include "distributions/density.hpp"

#include "distributions/families.hpp"

namespace bayeskit {
namespace {

template <class Chosen>
class DensityOf final : public Density {
 public:
  explicit DensityOf(const Input& options) {
    family_.configure(options);
    name = Chosen::name;
    parameter_names = Chosen::parameter_names;
    setting_names = Chosen::setting_names;
    support = family_.support;
    is_discrete = Chosen::is_discrete;
    needs_range = Chosen::needs_range;
    needs_spread = Chosen::needs_spread;
  }

  [[nodiscard]] bool supports(double x) const override { return family_.supports(x); }
  [[nodiscard]] bool is_valid(const Parameters<double>& parameters) const override {
    return family_.is_valid(parameters);
  }
  [[nodiscard]] double statistic(double x) const override { return family_.statistic(x); }
  [[nodiscard]] double value_with_statistic(double statistic) const override {
    return family_.value_with_statistic(statistic);
  }
  [[nodiscard]] Parameters<double> mle(const Summary<double>& sample) const override { return family_.mle(sample); }
  [[nodiscard]] Parameters<Quantity> mle(const Summary<Quantity>& sample) const override { return family_.mle(sample); }

  [[nodiscard]] double log_density(double x, const Parameters<double>& parameters) const override {
    return supports(x) ? family_.density(x, parameters).value : -INFINITY;
  }
  [[nodiscard]] Quantity density(const Quantity& x, const Parameters<Quantity>& parameters) const override {
    if (!supports(x.value())) return 0;
    Quantity product = family_.density(x, parameters);
    if (product.is_exact()) return product;
    // A factor may overflow where the product does not, so an inexact density goes by way of its logarithm.
    return Quantity::approximate(std::exp(log_density(x.value(), {parameters[0].value(), parameters[1].value()})));
  }

 private:
  Chosen family_;
};

}  // namespace

std::shared_ptr<const Density> Density::named(std::string_view name, const Input& options) {
  std::shared_ptr<const Density> found;
  for_each_family([&]<class Candidate>(const Candidate&) {
    if (name == Candidate::name) found = std::unique_ptr<const Density>(new DensityOf<Candidate>(options));
  });
  return found;
}

std::vector<std::string_view> Density::names() {
  std::vector<std::string_view> all;
  for_each_family([&](const auto& family) { all.push_back(family.name); });
  return all;
}

}  // namespace bayeskit
