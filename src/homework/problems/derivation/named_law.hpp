#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "formula/print.hpp"
#include "formula/statement.hpp"

namespace bayeskit::homework {

// A distribution that a posterior may be called by. Its formulas are in x and its arguments a, b, c and d, and with
// two parameters the second is v.
struct NamedLaw {
  // What some books give as its second argument instead.
  enum class Alternative : std::uint8_t { none, scale, deviation };

  std::string_view name;
  std::string_view spellings;                 // the others, separated by spaces
  std::array<std::string_view, 4> arguments;  // as `estimate` names them
  const char* logarithm;                      // of its density, but for a constant
  const char* lower;
  const char* upper;
  std::array<const char*, 2> means;
  std::size_t exponents = 0;  // how many of the first arguments are 1 more than an exponent in the density
  Alternative alternative = Alternative::none;

  [[nodiscard]] std::size_t arity() const;
  [[nodiscard]] algebra::Expr with(const char* formula, std::span<const algebra::Expr> given) const;
};

// The Dirichlet is last. It has an argument for each share, and so no formulas.
std::span<const NamedLaw> named_laws();

struct Recognised {
  const NamedLaw* law;
  algebra::Exprs arguments;

  [[nodiscard]] algebra::Expr mean(std::size_t parameter) const;
  [[nodiscard]] Math print(const algebra::Style& style) const;
};

// The law of the parameters whose log-density this is, between these ends of the first.
std::optional<Recognised> recognise_law(const algebra::Expr& logarithm, const algebra::Statement& statement,
                                        const algebra::Expr& lower, const algebra::Expr& upper);

}  // namespace bayeskit::homework
