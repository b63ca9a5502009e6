#include "formula/line.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "formula/spelling.hpp"
#include "formula/tokens.hpp"
#include "formula/wording.hpp"
#include "formula/written.hpp"
#include "support/unicode.hpp"

namespace bayeskit::formula {
namespace {

using Nodes = std::vector<Formula::Node>;
using Operation = Formula::Operation;

// The ellipsis of 0.333… says nothing about the value.
void drop_ellipses(PlainText& plain, bool has_sample) {
  std::string& text = plain.text;
  for (std::size_t at = text.find("..."); at != std::string::npos; at = text.find("...", at + 1)) {
    const std::size_t end = std::min(text.find_first_not_of('.', at), text.size());
    const std::size_t next = text.find_first_not_of(' ', end);
    const bool is_list = has_sample && next != std::string::npos && text[next] != '=';
    if (at > 0 && unicode::is_digit(text[at - 1]) && !is_list) text.replace(at, end - at, end - at, ' ');
  }
}

std::vector<PlainText> split_at_equals(const PlainText& plain) {
  std::vector<PlainText> sides;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < plain.text.size(); ++at) {
    depth = std::max(0, depth + nesting(plain.text[at]));
    const std::size_t length = depth == 0 ? equals_length(plain.text, at) : 0;
    if (length == 0) continue;
    if (at > 0 && plain.text.compare(at - 1, 2, "!=") == 0 && (at == 1 || !unicode::is_digit(plain.text[at - 2]))) {
      fail_to_read(plain.positions[at - 1], {"give one answer, and say what it is", "请只给出一个确定的答案"});
    }
    sides.push_back(without_words(plain.part(start, at)));
    start = at + length;
    at = start - 1;
  }
  sides.push_back(without_words(plain.part(start, plain.text.size())));
  return sides;
}

std::optional<Nodes> try_to_parse(const PlainText& side, const Notation& notation) {
  try {
    return parse(tokenize(side, notation), notation);
  } catch (const Error&) {
    return std::nullopt;
  }
}

// A lone letter or its square, such as the e of "e = 0.16", names what follows even where it has a value of its own.
bool is_lone_letter(const Nodes& nodes) {
  const Operation first = nodes.front().operation;
  const bool is_called = nodes.size() == 3 && nodes[1].operation == Operation::number &&
                         nodes[2].operation == (first == Operation::variable ? Operation::power : Operation::multiply);
  return (first == Operation::e || first == Operation::pi || first == Operation::variable) &&
         (nodes.size() == 1 || is_called);
}

// Where the bracket that closes the text opens, or 0.
std::size_t closing_bracket(std::string_view text) {
  int depth = 0;
  for (std::size_t at = text.size(); text.ends_with(')') && at-- > 0;) {
    depth += nesting(text[at]);
    if (depth == 0) return at;
  }
  return 0;
}

// Tells the check value of "14/15 (0.933)" from the factor of "(3/5)(0.2)". It is the same number in another form.
bool add_checked(Line& line, const PlainText& side, const Notation& notation) {
  const std::size_t open = closing_bracket(side.text);
  if (open == 0) return false;
  const PlainText head = without_words(side.part(0, open));
  const PlainText inside = side.part(open + 1, side.text.size() - 1);
  const std::vector<PlainText> parts = split_at_equals(inside);
  const auto figure = try_to_parse(head, notation);
  const auto check = try_to_parse(parts.back(), notation);
  if (!figure || !check || parts.size() > 2 || (parts.size() == 2 && !parts[0].text.empty())) return false;
  if (try_to_parse(inside, notation)) {
    const Written first = written_from(Formula(*figure, notation));
    const Written second = written_from(Formula(*check, notation));
    const bool is_one_form =
        first.unit.has_value() == second.unit.has_value() && head.text.ends_with('%') == inside.text.contains('%');
    if (is_one_form || (head.text.ends_with(')') && closing_bracket(head.text) == 0)) return false;
    if (std::abs((first.value - second.value).value()) > 0.1 * std::abs(first.value.value())) {
      if (side.text[open - 1] != ' ' || head.text.ends_with(')') || !second.unit) return false;
      fail_to_read(side.positions[open],
                   {"the figure in brackets differs from the one before it; for a product, write ×",
                    "括号中的数与前面的不一致；若是相乘，请写出 ×"});
    }
  }
  line.sides.push_back(*figure);
  line.sides.push_back(*check);
  return true;
}

bool has_letter(std::string_view text) {
  return text.find_first_not_of("0123456789 .,+-*/^%()[]{}") != std::string_view::npos;
}

}  // namespace

Line read_line(std::string_view text, const Notation& notation) {
  PlainText plain = conclusion(plain_text(text));
  drop_ellipses(plain, notation.sample);
  const std::vector<PlainText> sides = split_at_equals(plain);
  const bool is_figure = !notation.sample && notation.variables.empty();
  Line line;
  for (const PlainText& side : sides) {
    const bool is_last = &side == &sides.back();
    line.ends_in_check = is_figure && add_checked(line, side, notation);
    if (line.ends_in_check || (side.text.empty() && !is_last)) continue;
    if (is_last || !has_letter(side.text)) {
      line.sides.push_back(parse(tokenize(side, notation), notation));
    } else if (auto nodes = try_to_parse(side, notation)) {
      const bool is_name = is_lone_letter(*nodes) || side.text == "S^2" || side.text == "S^(2)";
      if (&side != &sides.front() || !is_name) line.sides.push_back(std::move(*nodes));
    } else {
      refuse_hedge(side);
      // As in "p = 0.3 p = 0.7".
      if (&side != &sides.front() && unicode::is_digit(side.text[0]) && side.text.ends_with(' ' + sides[0].text)) {
        parse(tokenize(side, notation), notation);
      }
    }
  }
  return line;
}

}  // namespace bayeskit::formula
