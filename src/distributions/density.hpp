#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "distributions/family.hpp"

namespace bayeskit {

// A numeric family chosen at run time, reduced to what a classifier needs. Members mean what they do in `Family`.
class Density {
 public:
  // `figures` holds its setting, and may hold anything else. Fails for a name that no numeric family has.
  static std::shared_ptr<const Density> named(std::string_view name, const ByName<Label>& figures, const Place& place);

  virtual ~Density() = default;

  std::string_view name;
  std::span<const std::string_view> parameter_names;
  Setting setting{};
  std::span<const ParameterDescription> described;
  DensityText text{};  // empty for a family that has none
  Phrase support{};
  bool is_discrete = false;
  bool needs_range = false;
  bool needs_spread = false;
  bool needs_partner = false;
  bool is_level = false;
  bool is_bell = false;
  bool is_symmetric = false;

  [[nodiscard]] virtual bool supports(double x) const = 0;
  [[nodiscard]] virtual bool is_valid(const Parameters<double>& parameters) const = 0;
  [[nodiscard]] virtual double mean(const Parameters<double>& parameters) const = 0;
  [[nodiscard]] virtual std::vector<double> landmarks(const Parameters<double>& parameters) const = 0;
  [[nodiscard]] virtual double statistic(double x) const = 0;
  [[nodiscard]] virtual double partner(double /*x*/) const { return 0; }
  [[nodiscard]] virtual double value_with_statistic(double statistic) const = 0;
  [[nodiscard]] virtual Parameters<double> mle(const Summary<double>& sample) const = 0;
  [[nodiscard]] virtual Parameters<Quantity> mle(const Summary<Quantity>& sample) const = 0;

  // Both take any x, and give a probability of zero outside the support.
  [[nodiscard]] virtual double log_density(double x, const Parameters<double>& parameters) const = 0;
  [[nodiscard]] virtual Quantity density(const Quantity& x, const Parameters<Quantity>& parameters) const = 0;
};

template <class Chosen>
class DensityOf final : public Density {
 public:
  explicit DensityOf(Chosen family) : family_(std::move(family)) {
    std::ranges::transform(Chosen::parameters, names_.begin(), &ParameterDescription::name);
    name = Chosen::name;
    parameter_names = names_;
    setting = Chosen::setting;
    support = family_.support();
    is_discrete = Chosen::is_discrete;
    needs_range = Chosen::needs_range;
    needs_spread = Chosen::needs_spread;
    needs_partner = Chosen::needs_partner;
    is_level = Chosen::is_level;
    is_bell = Chosen::is_bell;
    is_symmetric = Chosen::is_symmetric;
    described = Chosen::parameters;
    if constexpr (requires { family_.in_symbols(); }) text = family_.in_symbols();
  }

  [[nodiscard]] bool supports(double x) const override { return family_.supports(x); }
  [[nodiscard]] bool is_valid(const Parameters<double>& parameters) const override {
    return family_.is_valid(parameters);
  }
  [[nodiscard]] double mean(const Parameters<double>& at) const override { return family_.mean(at); }
  [[nodiscard]] std::vector<double> landmarks(const Parameters<double>& at) const override {
    return family_.landmarks(at);
  }
  [[nodiscard]] double statistic(double x) const override { return family_.statistic(x); }
  [[nodiscard]] double partner(double x) const override { return family_.partner(x); }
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
  std::array<std::string_view, Chosen::parameters.size()> names_;
};

}  // namespace bayeskit
