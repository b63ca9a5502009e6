#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/dictionary.hpp"
#include "support/label.hpp"
#include "table/table.hpp"

namespace bayeskit {

// The different values of a column, as codes. 1 and "1" are one value, and so are spellings with one `Reading::key`.
class Levels {
 public:
  // Giving these two codes of their own lets a loop count and look up every cell without a branch.
  static constexpr std::uint32_t missing = 0;
  static constexpr std::uint32_t unknown = 1;
  static constexpr std::uint32_t first = 2;

  // The code of a number, boolean or text cell. A new value is added when `learn` is set, and is `unknown` otherwise.
  std::uint32_t code(const Cell& cell, const Reading& reading, bool learn);
  // Adds a value as it is, even one that would read as missing.
  std::uint32_t declare(const Label& value, const Reading& reading);
  // Makes another spelling stand for a value.
  void alias(std::string_view key, std::uint32_t code);

  // Writes out[row * stride]. Gives the first row whose cell is no category at all, or block.rows.
  std::size_t encode(const Block& block, std::size_t column, const Reading& reading, bool learn, std::uint32_t* out,
                     std::size_t stride);

  // How many of the first values are 0, 1, 2, … in order. A block of those needs no look-ups: see simd::to_codes.
  [[nodiscard]] std::uint32_t counting() const { return counting_; }
  // Goes on counting, if every value so far does. Values that no row has are unseen, so adding them changes nothing.
  void count_up_to(double whole);

  [[nodiscard]] std::size_t end() const { return first + values_.size(); }
  [[nodiscard]] const Label& value(std::size_t code) const { return values_[code - first]; }

  // How many look-ups have come to `unknown`, which spares a search of the codes for one.
  [[nodiscard]] std::size_t misses() const { return misses_; }
  [[nodiscard]] bool are_numbers() const;
  // Among values that are all numbers: the nearest of the allowed codes, the lower on a tie, or `unknown`.
  [[nodiscard]] std::uint32_t nearest(double number, const std::function<bool(std::uint32_t)>& is_allowed) const;

  // Values learnt since the last `commit` are either kept, under their commonest spelling, or dropped.
  void commit();
  void roll_back();

  using Spellings = std::vector<std::string_view>;
  // Lists of the spellings that were taken as one value, and of those taken as missing.
  [[nodiscard]] std::vector<Spellings> merged_spellings() const;
  [[nodiscard]] Spellings missing_spellings() const;

  bool keeps_case = false;  // whatever the reading says. Set it before the first value.

 private:
  struct Spelling {
    std::uint32_t code;
    std::uint32_t uses;
  };
  bool recall_numbers(const Block& block, std::size_t column, std::uint32_t* out, std::size_t stride) const;
  bool recall_cells(const Block& block, std::size_t column, bool learn, std::uint32_t* out, std::size_t stride);
  [[nodiscard]] std::string key_of(std::string_view text, const Reading& reading) const;
  std::uint32_t code_of_key(std::string_view key, const Label& value, bool learn);
  std::uint32_t code_of_text(std::string_view text, const Reading& reading, bool learn);

  std::vector<Label> values_;
  std::uint32_t counting_ = 0;
  std::size_t misses_ = 0;
  Dictionary keys_;
  std::vector<std::uint32_t> key_codes_;

  // Caches, so that a cell costs one look-up: text exactly as it came, small whole numbers, and booleans.
  Dictionary texts_;
  std::vector<Spelling> spellings_;
  std::vector<std::uint32_t> whole_codes_;
  std::array<std::uint32_t, 2> boolean_codes_{unknown, unknown};

  std::size_t committed_values_ = 0;
  std::size_t committed_keys_ = 0;
  std::size_t committed_texts_ = 0;
};

bool has_unknown(std::span<const std::uint32_t> codes);

// The order of classes and values: booleans, then numbers by size, then strings by code point.
bool label_precedes(const Label& left, const Label& right);

}  // namespace bayeskit
