#include "homework/problems/parted_words.hpp"

#include <algorithm>
#include <utility>

#include "support/unicode.hpp"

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

void part_words(StoredCell& cell) {
  if (cell.kind != CellKind::text) return;
  std::vector<std::string> words;
  std::string word;
  const std::string closed = cell.text + ' ';
  for (std::string_view text = closed; !text.empty();) {
    const char32_t character = unicode::take(text);
    if (unicode::is_alphanumeric(character) || unicode::is_combining(character)) {
      unicode::append(word, character);
    } else if (!word.empty()) {
      words.push_back(std::exchange(word, {}));
    }
  }
  cell = words.empty() ? StoredCell() : StoredCell::of_words(words);
}

// Categories such as "博士 研究生" repeat, and documents seldom do.
bool holds_documents(const ClassifyProblem& problem, std::size_t column) {
  const std::string& name = problem.table.names[column];
  const auto says_otherwise = [&](const ColumnSpec& spec) {
    return spec.name == name && !std::holds_alternative<TextSpec>(spec.options.family);
  };
  if (std::ranges::contains(problem.options.target.names, name)) return false;
  if (problem.options.columns && std::ranges::any_of(*problem.options.columns, says_otherwise)) return false;
  std::vector<std::string_view> documents;
  for (const std::vector<StoredCell>& row : problem.table.cells) {
    const StoredCell& cell = row[column];
    if (cell.kind == CellKind::text && has_parted_words(cell.text) && !std::ranges::contains(documents, cell.text))
      documents.emplace_back(cell.text);
  }
  return 2 * documents.size() > problem.table.rows;
}

}  // namespace

ClassifyProblem with_words_parted(ClassifyProblem problem) {
  for (std::size_t column = 0; column < problem.table.names.size(); ++column) {
    if (!holds_documents(problem, column)) continue;
    for (std::vector<StoredCell>& row : problem.table.cells) part_words(row[column]);
    if (!problem.query) continue;
    if (auto* document = std::get_if<StoredCell>(&*problem.query)) {
      part_words(*document);
      continue;
    }
    for (auto& [name, cell] : std::get<NamedCells>(*problem.query)) {
      if (name == problem.table.names[column]) part_words(cell);
    }
  }
  return problem;
}

}  // namespace bayeskit::homework
