#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formula/values.hpp"

namespace bayeskit::algebra {

// A distribution of one observation x, in letters.
struct Statement {
  struct Parameter {
    Expr symbol;  // a letter, or a power of one such as σ²
    Expr lower = -infinity();
    Expr upper = infinity();
    bool is_whole = false;
  };

  // The density or mass between two ends, which may hold parameters. A row of a table has its value for both.
  struct Piece {
    Expr density;
    Expr lower = -infinity();
    Expr upper = infinity();
    // How many observations fall here, as a letter such as N_H or as n − N. Each of several pieces needs one.
    std::optional<Expr> count{};
  };

  std::vector<Parameter> parameters;  // those that are estimated
  std::vector<Piece> pieces;          // rising, unless they are a table's rows
  bool is_discrete = false;
  bool has_shares = false;  // the parameters are the rows' probabilities, and so add up to 1

  std::optional<int> size{};   // of the sample, where the question fixes it
  std::string variable = "x";  // a lone observation is the symbol of this name

  [[nodiscard]] Exprs unknowns() const;  // the parameters' symbols
  [[nodiscard]] Exprs letters() const;   // the same, but σ for σ²
  [[nodiscard]] bool is_table() const;
  // Whether the ends between its pieces are free of the parameters, so that the pieces' counts are statistics.
  [[nodiscard]] bool has_fixed_pieces() const;
  [[nodiscard]] bool has_fixed_support() const;
  // 1 for an observation in this piece, and else 0.
  [[nodiscard]] Expr indicator(const Piece& piece) const;
  // With a fixed size for n, and for a lone observation without Σ and its kind.
  [[nodiscard]] Expr sized(const Expr& expr) const;
  // The mean of a function of x, with its integrals and series still to be worked out.
  [[nodiscard]] Expr expectation(const Expr& of_x) const;
  // With the parameters at this point.
  [[nodiscard]] Values at(Values values, std::span<const double> point) const;
  // The shortest form of an estimator, given that the counts add up to n.
  [[nodiscard]] Expr tidy(const Expr& estimator, const Values& values) const;
};

}  // namespace bayeskit::algebra
