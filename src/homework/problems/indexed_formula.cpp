#include "homework/problems/indexed_formula.hpp"

#include <algorithm>

#include "formula/spelling.hpp"

namespace bayeskit::homework {
namespace {

using formula::nesting;

constexpr int most_nested = 4;

// Just past a subscript or a superscript that starts here: one character, or a group in brackets.
std::size_t end_of_script(std::string_view text, std::size_t at) {
  for (int depth = 0; at < text.size();) {
    depth += nesting(text[at++]);
    if (depth <= 0) break;
  }
  return at;
}

std::size_t end_of_term(std::string_view text, std::size_t start) {
  start = std::min(text.find_first_not_of(" -", start), text.size());
  for (int depth = 0; start < text.size(); ++start) {
    depth += nesting(text[start]);
    if (depth < 0 || (depth == 0 && (text[start] == '+' || text[start] == '-'))) break;
  }
  return start;
}

std::string last_side(std::string_view typed) {
  const std::string plain = formula::plain_text(typed).text;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < plain.size(); ++at) {
    depth += nesting(plain[at]);
    if (depth == 0 && plain[at] == '=') start = at + 1;
  }
  return plain.substr(start);
}

}  // namespace

IndexedFormula::IndexedFormula(std::string_view text, const std::vector<std::string>& names)
    : IndexedFormula(last_side(text), names, "", 0) {}

IndexedFormula::IndexedFormula(std::string plain, const std::vector<std::string>& names, std::string summed, int depth)
    : summed_(std::move(summed)) {
  Notation notation{names};
  for (std::size_t at = 0; (at = std::min(plain.find("Σ"), plain.find("sum"))) != std::string::npos;) {
    const std::size_t mark = at + (plain[at] == 's' ? 3 : std::string_view("Σ").size());
    std::size_t start = plain.substr(mark).starts_with('_') ? end_of_script(plain, mark + 1) : mark;
    const std::string script = plain.substr(mark, start - mark);
    std::string over;
    for (const char index : indices) {
      if (script.substr(0, script.find('=')).contains(index)) over += index;
    }
    if (over.empty())
      formula::fail_to_read(0, {"a sum needs one of the indices n, c, m and k", "求和号需要下标 n、c、m 或 k"});
    if (depth + std::ssize(over) > most_nested)
      formula::fail_as_too_large(0, {"its sums are nested too deeply", "求和嵌套过深"});
    if (plain.substr(start).starts_with('^')) start = end_of_script(plain, start + 1);
    const std::size_t end = end_of_term(plain, start);
    sums_.push_back({plain.substr(start, end - start), names, over, depth + static_cast<int>(over.size())});
    notation.variables.push_back("Q_" + std::to_string(sums_.size()));
    plain.replace(at, end - at, '(' + notation.variables.back() + ')');
  }
  body_.emplace(plain, notation);
}

double IndexedFormula::evaluate(Position at, const Position& sizes,
                                const std::function<std::vector<double>(const Position&)>& values_at) const {
  std::size_t terms = 1;
  for (const char index : summed_) terms *= sizes.at(indices.find(index));
  double total = 0;
  for (std::size_t term = 0; term < terms; ++term) {
    std::size_t rest = term;
    for (const char index : summed_) {
      const std::size_t slot = indices.find(index);
      at.at(slot) = rest % sizes.at(slot);
      rest /= sizes.at(slot);
    }
    std::vector<double> values = values_at(at);
    for (const IndexedFormula& sum : sums_) values.push_back(sum.evaluate(at, sizes, values_at));
    total += (*body_)(values);
  }
  return total;
}

}  // namespace bayeskit::homework
