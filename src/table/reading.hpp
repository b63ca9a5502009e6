#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/input.hpp"
#include "table/number_text.hpp"

namespace bayeskit {

// How text cells are read: the options `missing`, `ignoreCase` and `decimal`.
struct Reading {
  std::vector<std::string> missing{"?", "NA", "N/A", "NaN"};  // besides an empty cell
  bool ignore_case = false;
  DecimalMark decimal = DecimalMark::unknown;
  // Not options. A model saved in version 1 was counted with neither, and must go on so.
  bool normalise = true;
  bool signs = true;  // the default of a text column's `signs`

  // Takes whichever of the three options `options` has.
  void override_with(const Input& options);

  // Both take trimmed text.
  [[nodiscard]] bool is_missing(std::string_view text) const;
  // Two spellings of one category have the same key. With `ignore_case`, case, width, repeated spaces and a last full
  // stop make no difference, and 1.0 is 1. Codes such as 007 keep their zeros.
  [[nodiscard]] std::string key(std::string_view text) const;
};

Value to_value(const Reading& reading);

// The key of a name or a unit, where case never counts.
std::string loose_key(std::string_view text);

// Whether trimmed text is what people and spreadsheets write where a number is lacking, such as -, TBD or #DIV/0!.
// Among words it is a value like any other.
bool stands_for_no_number(std::string_view text);

// Whether trimmed text is a date or a time of day.
bool looks_like_date(std::string_view text);

}  // namespace bayeskit
