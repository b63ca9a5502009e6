#include "homework/problems/parted_words.hpp"

#include <algorithm>
#include <utility>

#include "support/unicode.hpp"
#include "table/value_table.hpp"

namespace bayeskit::homework {
namespace {

bool has_parted_words(std::string_view text) {
  bool follows_word = false;
  bool follows_gap = false;
  while (!text.empty()) {
    const char32_t character = unicode::take(text);
    if (unicode::is_space(character) || character == U'、' || character == U'/') {
      follows_gap = follows_word;
      continue;
    }
    follows_word = unicode::is_unspaced(character);
    if (follows_word && follows_gap) return true;
    follows_gap = false;
  }
  return false;
}

Value words_of(const Value& cell) {
  if (!cell.is_string()) return cell;
  Value words = Value::list();
  std::string word;
  const std::string closed = cell.string() + ' ';
  for (std::string_view text = closed; !text.empty();) {
    const char32_t character = unicode::take(text);
    if (unicode::is_alphanumeric(character) || unicode::is_combining(character)) {
      unicode::append(word, character);
    } else if (!word.empty()) {
      words.push(std::exchange(word, {}));
    }
  }
  return words.size() > 0 ? words : Value();
}

// Categories such as "博士 研究生" repeat, and documents seldom do.
bool holds_documents(const ValueTable& table, std::size_t column, const Value& options) {
  Value declared = options.get("columns").get(table.names[column]);
  if (declared.is_object()) declared = declared.get("family");
  if (options.get("target") == table.names[column] || (!declared.is_null() && declared != "text")) return false;
  std::vector<std::string> documents;
  for (std::size_t row = 0; row < table.rows; ++row) {
    const Value cell = table.at(row, column);
    if (has_parted_words(cell.string()) && std::ranges::find(documents, cell.string()) == documents.end())
      documents.push_back(cell.string());
  }
  return 2 * documents.size() > table.rows;
}

}  // namespace

TableAndQuery with_words_parted(const Input& problem) {
  const ValueTable table(problem["table"]);
  Value columns = Value::object();
  Value query = problem["query"].value();
  bool is_changed = false;
  for (std::size_t column = 0; column < table.names.size(); ++column) {
    const std::string& name = table.names[column];
    const bool is_parted = holds_documents(table, column, problem["options"].value());
    Value cells = Value::list();
    for (std::size_t row = 0; row < table.rows; ++row)
      cells.push(is_parted ? words_of(table.at(row, column)) : table.at(row, column));
    columns.append(name, cells);
    if (is_parted) query = query.is_object() ? query.set(name, words_of(query.get(name))) : words_of(query);
    is_changed |= is_parted;
  }
  if (!is_changed) return {problem["table"], problem["query"]};
  return {{columns, problem["table"].path()}, {query, problem["query"].path()}};
}

}  // namespace bayeskit::homework
