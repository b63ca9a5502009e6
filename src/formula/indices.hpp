#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "formula/tokens.hpp"

// The ways of saying "every observation": an index with its range, or a list with dots.
namespace bayeskit::formula {

// Reads the indices of one formula, from left to right. Each function gives how much of `text` it has taken.
class Indices {
 public:
  explicit Indices(std::string_view formula)
      : has_dots_(formula.contains("..")), counts_to_m_(formula.contains("=1}^m") || formula.contains("=1}^{m}")) {}

  // After Σ and its kind. Only a range over the whole sample is taken, and any other is left to be refused.
  std::size_t read_range(std::string_view text);
  // After x. Sets the token's `observation`.
  std::size_t read_subscript(std::string_view text, Token& token) const;
  // Whether a range calls the sample's size m.
  [[nodiscard]] bool counts_to_m() const { return counts_to_m_; }

 private:
  std::string bound_ = "ij";
  bool has_dots_;
  bool counts_to_m_;
};

// Turns x₁ + … + xₙ into Σx, and likewise a product or a list. Fails on any other dots or numbered observation.
void gather_dots(std::vector<Token>& tokens);

}  // namespace bayeskit::formula
