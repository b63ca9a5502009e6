#include "formula/print.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "formula/layout.hpp"
#include "formula/memo.hpp"
#include "formula/spelling.hpp"

namespace bayeskit {

Math operator+(const Math& left, const Math& right) { return {left.text + right.text, left.latex + right.latex}; }

namespace algebra {
namespace {

// How tightly a piece holds together. `open` is Σx or ln x, which would take in a factor after it.
enum Binding : std::uint8_t { as_sum, as_fraction, as_product, as_open, as_power, as_atom };

struct Printed : Math {
  Binding binding = as_atom;
};

Math both(const std::string& text) { return {text, text}; }
Math bracketed(const Math& inside) { return {'(' + inside.text + ')', "\\left(" + inside.latex + "\\right)"}; }
Math at_least(Binding needed, const Printed& piece) { return piece.binding < needed ? bracketed(piece) : Math(piece); }
bool is_digit(char character) { return character >= '0' && character <= '9'; }
bool is_latin(char character) { return (character | 0x20) >= 'a' && (character | 0x20) <= 'z'; }

Printed quotient(const Printed& above, const Printed& below) {
  return {{at_least(as_product, above).text + '/' + at_least(as_open, below).text,
           "\\frac{" + above.latex + "}{" + below.latex + '}'},
          as_fraction};
}

Printed number(const Quantity& value, bool is_decimal) {
  if (value.sign() < 0) return {both("-") + number(-value, is_decimal), as_sum};
  if (std::isinf(value.value())) return {{"∞", "\\infty "}};
  if (value.is_integer() && (!is_decimal || value.value() < 1e15)) return {both(value.text())};
  if (!is_decimal) return quotient({both(value.numerator().text())}, {both(value.denominator().text())});
  const std::string decimal = format_number(value.value(), is_short_decimal(value) ? 15 : 6);
  return {{decimal, formula::latex_decimal(decimal)}, decimal.contains('e') ? as_product : as_atom};
}

// What a letter or a statistic comes to.
Printed as_figure(const Quantity& value) {
  return number(value, is_short_decimal(value) || reads_as_decimal(value) || std::abs(value.value()) >= 1e15);
}

class Printer {
 public:
  explicit Printer(Style style) : style_(std::move(style)) {}

  Printed print(const Expr& expr) {
    if (const auto figure = figure_of(expr)) return as_figure(*figure);
    switch (expr.kind()) {
      case Kind::number:
        return number(*expr.number(), reads_as_decimal(*expr.number()));
      case Kind::pi:
        return {{"π", "\\pi "}};
      case Kind::e:
        return {both("e")};
      case Kind::size:
        return {both("n")};
      case Kind::symbol:
        return {{expr.name(), formula::latex_name(expr.name())}};
      case Kind::observation:
        return {variable() + Math{"", style_.is_indexed ? "_i" : ""}};
      case Kind::add:
        return terms(expr);
      case Kind::multiply:
      case Kind::power:
        return product(expr);
      default:
        return expr.is_aggregate() ? aggregate(expr) : expr.kind() > Kind::median ? ranged(expr) : function(expr);
    }
  }

 private:
  [[nodiscard]] Math variable() const {
    return {style_.variable, formula::latex_name(formula::plain_text(style_.variable).text)};
  }

  [[nodiscard]] std::optional<Quantity> figure_of(const Expr& expr) const {
    const bool is_named = expr.is(Kind::symbol) || expr.is(Kind::size) || expr.is_aggregate() ||
                          (expr.is(Kind::power) && expr[0].is(Kind::symbol) && expr[1] == 2);
    if (style_.figures == nullptr || !is_named) return {};
    if (expr.is(Kind::power) && !std::ranges::contains(style_.figures->known, expr, &Values::Known::what)) return {};
    return std::isnan(evaluate(expr, *style_.figures)) ? std::nullopt
                                                       : std::optional(quantity_of(expr, *style_.figures));
  }

  Printed terms(const Expr& sum) {
    Math line;
    for (const Expr& term : terms_in_order(sum)) {
      const bool is_taken = has_minus(term);
      const char* sign = line.text.empty() ? (is_taken ? "-" : "") : is_taken ? " - " : " + ";
      line = line + both(sign) + at_least(*sign == 0 ? as_sum : as_fraction, print(is_taken ? -term : term));
    }
    return {line, as_sum};
  }

  Printed raised(const Expr& base, const Expr& exponent) {
    constexpr std::array<const char*, 8> superscripts{"²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    if (const auto figure =
            style_.figures != nullptr && base.is(Kind::symbol) ? figure_of(pow(base, exponent)) : std::nullopt)
      return as_figure(*figure);
    Printed below = print(base);
    if (exponent == 1) return below;
    if (exponent == Quantity::ratio(1, 2)) {
      return {{"√" + at_least(as_atom, below).text, "\\sqrt{" + below.latex + '}'}, as_power};
    }
    const Printed above = print(exponent);
    const Math inside = at_least(as_atom, below);
    const bool is_small = above.text.size() == 1 && above.text[0] >= '2' && above.text[0] <= '9';
    const bool is_bare = above.binding == as_atom && exponent.operands().empty();
    const std::string text = is_small ? superscripts.at(static_cast<std::size_t>(above.text[0] - '2'))
                                      : '^' + (is_bare ? above.text : bracketed(above).text);
    // A fraction is too small to read in an exponent.
    if (base.is(Kind::e) && above.latex.contains("\\frac")) {
      return {{inside.text + text, "\\exp" + bracketed(above).latex}, as_power};
    }
    const std::string latex = exponent.is(Kind::number) && !above.text.contains('e') ? above.text : above.latex;
    return {{inside.text + text, inside.latex + "^{" + latex + '}'}, as_power};
  }

  // Factors side by side, with a space or a dot wherever two would read as one.
  Printed row(const std::vector<Raised>& factors, bool is_followed) {
    if (factors.empty()) return {both("1")};
    Math line;
    Printed piece;
    bool needs_space = false;
    for (const Raised& factor : factors) {
      const bool is_last = &factor == &factors.back();
      const bool was_closed = std::exchange(closes_logs_, closes_logs_ || !is_last || is_followed);
      piece = raised(factor.base, factor.exponent);
      closes_logs_ = was_closed;
      if (factors.size() == 1) return piece;
      const Math next = at_least(is_last ? as_open : as_power, piece);
      const bool is_word = is_latin(next.text[0]) && next.text.size() > 1 && is_latin(next.text[1]);
      if (!line.text.empty() && is_digit(next.text[0])) {
        line = line + Math{"·", " \\cdot "};
      } else if (!line.text.empty()) {
        const bool would_join = (is_latin(line.text.back()) && is_latin(next.text[0])) || factor.base.is(Kind::e);
        line = line + Math{needs_space || is_word || would_join ? " " : "", " "};
      }
      line = line + next;
      needs_space = next.text.contains('_') || next.text.contains('^') || next.text.starts_with("√");
    }
    return {line, as_product};
  }

  Printed product(const Expr& expr) {
    const Layout layout = lay_out(expr);
    Printed whole = row(layout.above, !layout.below.empty());
    if (!layout.below.empty()) whole = quotient(whole, row(layout.below, false));
    return layout.is_negative ? Printed{both("-") + at_least(as_fraction, whole), as_sum} : whole;
  }

  Math inside(const Expr& operand) {
    const bool was_closed = std::exchange(closes_logs_, false);
    const Math printed = print(operand);
    closes_logs_ = was_closed;
    return printed;
  }

  Printed call(const Math& name, const Expr& expr) {
    Math operands;
    for (const Expr& operand : expr.operands())
      operands = operands + both(operands.text.empty() ? "" : ", ") + inside(operand);
    return {name + bracketed(operands)};
  }

  Printed function(const Expr& expr) {
    switch (expr.kind()) {
      case Kind::log: {
        const Printed operand = print(expr[0]);
        if (operand.binding < as_atom || !expr[0].operands().empty()) return {call({"ln", "\\ln"}, expr), as_open};
        return {{closes_logs_ ? "ln(" + operand.text + ')' : "ln " + operand.text, "\\ln " + operand.latex}, as_open};
      }
      case Kind::abs:
        return {Math{"|", "\\left|"} + inside(expr[0]) + Math{"|", "\\right|"}};
      case Kind::factorial:
        return {at_least(as_atom, print(expr[0])) + both("!"), as_power};
      case Kind::choose:
        return {{call(both("C"), expr).text, "\\binom{" + inside(expr[0]).latex + "}{" + inside(expr[1]).latex + '}'}};
      case Kind::within:
        return {Math{"1[", "\\mathbf{1}["} +
                (expr[1].is_infinite() ? Math() : inside(expr[1]) + Math{" ≤ ", " \\le "}) + inside(expr[0]) +
                (expr[2].is_infinite() ? Math() : both(" < ") + inside(expr[2])) + both("]")};
      default:
        return call(name_of(expr.kind()), expr);
    }
  }

  static Math name_of(Kind kind) {
    // clang-format off
    switch (kind) {
      case Kind::sign: return {"sgn", "\\operatorname{sgn}"};
      case Kind::gamma: return {"Γ", "\\Gamma"};
      case Kind::digamma: return {"ψ", "\\psi"};
      case Kind::trigamma: return {"ψ′", "\\psi'"};
      case Kind::normal: return {"Φ", "\\Phi"};
      case Kind::min: case Kind::least: return {"min", "\\min"};
      case Kind::max: case Kind::greatest: return {"max", "\\max"};
      case Kind::sum: return {"Σ", "\\sum "};
      case Kind::product: return {"Π", "\\prod "};
      default: return {"median", "\\operatorname{median}"};
    }
    // clang-format on
  }

  Printed aggregate(const Expr& expr) {
    const bool was_indexed = std::exchange(style_.is_indexed, true);
    const Printed of_x = print(expr[0]);
    style_.is_indexed = was_indexed;
    if (expr.is(Kind::mean)) {
      if (expr[0].is(Kind::observation)) return {{style_.variable + "\u0304", "\\bar{" + variable().latex + '}'}};
      return {{"mean(" + of_x.text + ')', "\\overline{" + of_x.latex + '}'}};
    }
    if (expr.kind() > Kind::product) return {name_of(expr.kind()) + bracketed(of_x)};
    const Math body{at_least(as_product, of_x).text, at_least(as_fraction, of_x).latex};
    const bool is_word = body.text.starts_with("ln");
    return {name_of(expr.kind()) + Math{is_word ? " " : "", ""} + body, as_open};
  }

  Printed ranged(const Expr& expr) {
    const bool was_indexed = std::exchange(style_.is_indexed, false);
    const Math body = at_least(as_fraction, print(expr[0])), lower = inside(expr[1]), upper = inside(expr[2]);
    style_.is_indexed = was_indexed;
    const Math x = variable();
    if (expr.is(Kind::series)) {
      return {{"Σ[" + x.text + " = " + lower.text + " … " + upper.text + "] " + body.text,
               "\\sum_{" + x.latex + '=' + lower.latex + "}^{" + upper.latex + "} " + body.latex},
              as_fraction};
    }
    return {{"∫[" + lower.text + ", " + upper.text + "] " + body.text + " d" + x.text,
             "\\int_{" + lower.latex + "}^{" + upper.latex + "} " + body.latex + "\\,d" + x.latex},
            as_fraction};
  }

  Style style_;
  bool closes_logs_ = false;  // whether more follows on the line, so that ln x needs brackets
};

}  // namespace

Math print(const Expr& expr, const Style& style) {
  thread_local std::array<Memo<Math>, 2> by_indexing;
  const auto printed = [&]() -> Math { return Printer(style).print(expr); };
  if (style.figures != nullptr || style.variable != "x") return printed();
  return by_indexing[style.is_indexed ? 1 : 0].recall(expr, printed);
}

bool can_be_typed(const Expr& expr) {
  constexpr std::array foreign{Kind::trigamma, Kind::within, Kind::integral, Kind::series};
  return std::ranges::none_of(foreign, [&](Kind kind) { return expr.has(kind); });
}

}  // namespace algebra
}  // namespace bayeskit
