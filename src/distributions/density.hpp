#pragma once

#include <memory>
#include <span>
#include <vector>

#include "distributions/family.hpp"

namespace bayeskit {

// A numeric family chosen at run time, reduced to what a classifier needs. Members mean what they do in `Family`.
class Density {
 public:
  // Null when no numeric family has this name. `options` holds its settings, and may hold anything else.
  static std::shared_ptr<const Density> named(std::string_view name, const Input& options);
  static std::vector<std::string_view> names();

  virtual ~Density() = default;

  std::string_view name;
  std::span<const std::string_view> parameter_names;
  std::span<const std::string_view> setting_names;
  Phrase support{};
  bool is_discrete = false;
  bool needs_range = false;
  bool needs_spread = false;

  [[nodiscard]] virtual bool supports(double x) const = 0;
  [[nodiscard]] virtual bool is_valid(const Parameters<double>& parameters) const = 0;
  [[nodiscard]] virtual double statistic(double x) const = 0;
  [[nodiscard]] virtual double value_with_statistic(double statistic) const = 0;
  [[nodiscard]] virtual Parameters<double> mle(const Summary<double>& sample) const = 0;
  [[nodiscard]] virtual Parameters<Quantity> mle(const Summary<Quantity>& sample) const = 0;

  // Both take any x, and give a probability of zero outside the support.
  [[nodiscard]] virtual double log_density(double x, const Parameters<double>& parameters) const = 0;
  [[nodiscard]] virtual Quantity density(const Quantity& x, const Parameters<Quantity>& parameters) const = 0;
};

}  // namespace bayeskit
