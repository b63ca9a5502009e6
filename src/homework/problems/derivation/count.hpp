#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formula/statement.hpp"
#include "support/place.hpp"

namespace bayeskit::homework {

// A letter that a question gives to the number of observations that meet a condition, such as 0 < x ≤ 1.
class Count {
 public:
  // `notation` has the letters that the condition may use. A side may also be one of the table's `labels`.
  Count(const std::string& name, const std::string& condition, Notation notation, const algebra::Statement& statement,
        std::span<const std::string> labels, const Place& place);

  algebra::Expr letter;
  std::string written;

  [[nodiscard]] bool holds(double x, const algebra::Values& letters) const;
  // Whether it holds throughout a piece or nowhere in it. Nothing where it cuts the piece.
  [[nodiscard]] std::optional<bool> covers(const algebra::Statement::Piece& piece,
                                           const algebra::Values& letters) const;

 private:
  // What one side may be to the next.
  struct Relation {
    std::string_view sign;
    bool less, equal, greater;
  };

  algebra::Exprs sides_;
  std::vector<Relation> relations_;
};

}  // namespace bayeskit::homework
