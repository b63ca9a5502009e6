#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formula/formula.hpp"

namespace bayeskit::homework {

// A formula whose sums run over named indices, as in Σ_c N_c ln π_c. A sum takes in the rest of its term.
class IndexedFormula {
 public:
  static constexpr std::string_view indices = "ncmk";
  using Position = std::array<std::size_t, indices.size()>;

  // Fails as a Formula does. Of a line with equals signs, the last side is read.
  IndexedFormula(std::string_view text, const std::vector<std::string>& names);

  // `values_at` gives each name's value where the indices are. An index runs from 0 up to its size.
  [[nodiscard]] double evaluate(Position at, const Position& sizes,
                                const std::function<std::vector<double>(const Position&)>& values_at) const;

 private:
  IndexedFormula(std::string plain, const std::vector<std::string>& names, std::string summed, int depth);

  std::string summed_;  // the indices that it runs over
  std::vector<IndexedFormula> sums_;
  std::optional<Formula> body_;  // in the names, and then a variable for each of `sums_`
};

}  // namespace bayeskit::homework
