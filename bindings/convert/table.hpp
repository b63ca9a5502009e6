#pragma once

#include "convert/convert.hpp"
#include "table/label_table.hpp"

// Small tables that arrive as plain data, such as a problem's. Large ones are pulled a block at a time.
namespace bayeskit::convert {

template <>
struct Leaf<StoredCell> {
  static constexpr std::uint8_t kinds = anything;
  static StoredCell read(const Input& input);
};

// An array of rows, or an object of columns.
template <>
struct Leaf<LabelTable> {
  static constexpr std::uint8_t kinds = arrays | objects;
  static LabelTable read(const Input& table);
};

}  // namespace bayeskit::convert
