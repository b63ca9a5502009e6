#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

// Numbers that come with a currency or a unit: $10.50, USD 12, 170 cm, 125K, 3000元. Every function takes trimmed text.
namespace bayeskit {

struct Measurement {
  std::string number;  // with its sign, for NumberText
  std::string unit;    // what stands before and after it, joined
};

std::optional<Measurement> split_unit(std::string_view text);

bool is_same_unit(std::string_view one, std::string_view other);
bool is_currency(std::string_view unit);
// As K and 万 do. A bare number beside 125K may or may not be in thousands.
bool multiplies(std::string_view unit);

// The commonest unit of a column of measurements, or nothing if `cells` read as words or codes. They are the column's
// cells that are not plain numbers, and `plain` counts the rest.
std::string shared_unit(std::span<const std::string_view> cells, std::size_t plain);

}  // namespace bayeskit
