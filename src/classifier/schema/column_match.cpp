#include "classifier/schema/column_match.hpp"

#include <algorithm>

#include "support/unicode.hpp"

namespace bayeskit {
namespace {

constexpr Message misspelt{"unknown-column",
                           "The table has \"{given}\" but no \"{column}\", which the model needs. Rename or remove it.",
                           "表中有“{given}”列，却没有模型需要的“{column}”列。请改名或删除该列。"};
constexpr Message no_known_column{"no-known-column",
                                  "None of the model's columns is given. It has {columns}, and got: {given}.",
                                  "没有给出模型中的任何一列。模型的列是 {columns}，给出的是：{given}。"};
constexpr Message wrong_width{"length-mismatch", "X has {given} columns, but the model was fitted on {expected}.",
                              "X 有 {given} 列，但模型是用 {expected} 列拟合的。"};

// Past this, the rows are sparse sets of keys, where absent and new names are to be expected.
constexpr std::size_t most_compared_pairs = 2'000;
constexpr std::size_t longest_compared_name = 100;

std::string name_key(std::string_view name) {
  std::string key = loose_key(unicode::trim(name));
  std::erase_if(key, [](char byte) { return byte == ' ' || byte == '_'; });
  return key;
}

std::string digits_of(std::string name) {
  std::erase_if(name, [](char byte) { return !unicode::is_digit(byte); });
  return name;
}

// x1 and x2 are two columns, and so are x and z.
bool is_near_miss(const std::string& one, const std::string& other) {
  const std::size_t length = std::max(one.size(), other.size());
  return length >= 3 && length <= longest_compared_name && digits_of(one) == digits_of(other) &&
         edit_distance(one, other) <= (length >= 5 ? 2 : 1);
}

}  // namespace

ColumnMatch::ColumnMatch(const Schema& schema, const Table& table) : is_by_name(!schema.matrix) {
  const std::size_t expected = schema.matrix ? schema.matrix->width : 0;
  if (table.rows > 0 && table.matrix_width != expected)
    fail(wrong_width, {{"given", table.matrix_width}, {"expected", expected}});
  if (!is_by_name) {
    features = {0};
    width = expected;
    return;
  }
  match_names(schema, table);
  for (const Column* column : schema.inputs()) {
    if (features.emplace_back(position(column->name)) == Table::no_column) absent.push_back(column->name);
  }
  if (features.empty()) features.push_back(Table::no_column);
  if (table.rows > 0 && absent.size() == features.size())
    fail(no_known_column, {{"columns", absent}, {"given", table.names}});
  width = features.size();
}

void ColumnMatch::match_names(const Schema& schema, const Table& table) {
  for (const std::string& name : schema.names()) names_.intern(name);
  positions_.assign(names_.size(), Table::no_column);
  std::vector<std::uint32_t> unmatched;
  for (std::uint32_t column = 0; column < table.names.size(); ++column) {
    const std::uint32_t id = names_.find(table.names[column]);
    if (id == Dictionary::absent) {
      unmatched.push_back(column);
    } else {
      positions_[id] = column;
    }
  }
  Dictionary keys;
  std::vector<std::size_t> id_of_key;
  for (std::size_t id = 0; id < positions_.size() && !unmatched.empty(); ++id) {
    if (positions_[id] == Table::no_column && keys.intern(name_key(names_[id])) == id_of_key.size())
      id_of_key.push_back(id);
  }
  for (const std::uint32_t column : unmatched) {
    const std::uint32_t key = keys.find(name_key(table.names[column]));
    if (key != Dictionary::absent && positions_[id_of_key[key]] == Table::no_column) {
      positions_[id_of_key[key]] = column;
    } else {
      strangers.push_back(table.names[column]);
    }
  }
}

void ColumnMatch::refuse_misspellings() const {
  if (std::uint64_t{absent.size()} * strangers.size() > most_compared_pairs) return;
  for (const std::string& column : absent) {
    for (const std::string& given : strangers) {
      if (is_near_miss(name_key(column), name_key(given))) fail(misspelt, {{"column", column}, {"given", given}});
    }
  }
}

}  // namespace bayeskit
