#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "numeric/quantity.hpp"
#include "support/input.hpp"

namespace bayeskit {

// The names that a formula may use, besides functions and the constants e, π and ∞.
struct Notation {
  // A variable's slot is its position here. "θ", "theta" and "\theta" are one name, as are "N_H", "N_{H}" and "NH".
  std::vector<std::string> variables{};
  // Whether it may speak of a sample: n, x̄, min, max, median, and Σ, Π or mean of any expression in x.
  bool sample = false;
  // Whether it is a student's answer, which may be a line of working with words around it, and may use Φ.
  bool answer = false;
  // What the question calls an observation. It is read in either case, and x is always read too.
  std::string observation = "x";
  // Whether x may stand outside Σ and its kind, as in a density. It is then the first of the sample.
  bool has_free_observation = false;
};

// What Σ and its kind run over. Without weights, each value counts once.
template <Number N>
struct Observations {
  std::span<const N> values{};
  std::span<const N> weights{};
};

// Mathematics as people type it, parsed once and evaluated often. docs/notation.md gives the notation.
class Formula {
 public:
  // clang-format off
  enum class Operation : std::uint8_t {
    number, e, pi, variable, observation, size,                          // no operand
    negate, percent, log, exp, root, abs, factorial, gamma, normal,      // one
    sign, digamma,
    sum, product, mean, least, greatest, median,                         // one, over the sample
    add, subtract, multiply, divide, power, min, max, choose,            // two
  };
  // clang-format on

  struct Node {
    Operation operation = Operation::number;
    std::uint32_t left = 0;  // for a variable, its slot
    std::uint32_t right = 0;
    std::uint32_t position = 0;    // in the typed text, in UTF-16 units from 0
    bool has_observation = false;  // whether it holds an x that no Σ has taken
    Quantity number{};
    int place = 0;  // the power of ten of a number's last digit
  };

  // Fails with "unreadable-formula" or "formula-too-large", whose details hold `position`. Of a line of working it is
  // the last side that is no check value.
  explicit Formula(std::string_view text, const Notation& notation = {});
  Formula(std::vector<Node> nodes, const Notation& notation);
  // Every side of a line of working, in order. What only names the answer, as "P(x)" does, is left out.
  static std::vector<Formula> sides(std::string_view text, const Notation& notation);
  // An option that is a formula or a plain number. A failure names the option too.
  static Formula read(const Input& input, const Notation& notation = {});

  // `variables` has a value for each slot. Where the formula is undefined the result is NaN or infinite.
  double operator()(std::span<const double> variables, Observations<double> sample = {}) const;
  // The same, or nothing where a figure on the way is too large or too small for a double, as a long product may be.
  [[nodiscard]] std::optional<double> within_range(std::span<const double> variables,
                                                   Observations<double> sample) const;
  // The same, exact wherever the arithmetic allows.
  [[nodiscard]] Quantity exact(std::span<const Quantity> variables = {}, Observations<Quantity> sample = {}) const;
  // The value of a formula without variables. Fails, with the position, where it is undefined or too large.
  [[nodiscard]] Quantity constant() const;

  [[nodiscard]] const std::string& name_of(std::size_t slot) const { return names_[slot]; }
  [[nodiscard]] bool uses(std::size_t slot) const;
  // Built from the parsed formula, so nothing typed reaches it as a command.
  [[nodiscard]] std::string latex() const;

  // Operands come before what uses them, and the whole formula is last.
  [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }

 private:
  std::vector<Node> nodes_;
  std::vector<std::string> names_;
};

}  // namespace bayeskit
