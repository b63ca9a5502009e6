#include "homework/sheet/math.hpp"

#include <array>

#include "formula/spelling.hpp"
#include "homework/sheet/figures.hpp"

namespace bayeskit::homework {
namespace {

struct Command {
  std::string_view symbol;
  std::string_view latex;
};

// clang-format off
constexpr auto math_commands = std::to_array<Command>({
    {"|", "\\mid "}, {"·", "\\cdot "}, {"−", "-"}, {"≈", "\\approx "}, {"²", "^2"}, {"μ", "\\mu "}, {"σ", "\\sigma "},
    {"θ", "\\theta "}, {"λ", "\\lambda "}, {"α", "\\alpha "}, {"β", "\\beta "}, {"π", "\\pi "}, {"ℓ", "\\ell "},
    {"∂", "\\partial "}, {"∞", "\\infty "}, {"Σ", "\\sum "}, {"x̄", "\\bar{x}"}, {"ln", "\\ln "}, {"exp", "\\exp "},
    {"argmax", "\\arg\\max "}, {"argmin", "\\arg\\min "}, {"_MLE", "_{\\mathrm{MLE}}"}, {"_MAP", "_{\\mathrm{MAP}}"},
    {"_MoM", "_{\\mathrm{MoM}}"}, {"Π", "\\prod "}, {"Var", "\\operatorname{Var}"}, {"…", "\\dots "}, {"′", "'"},
});

// Braces follow a command so that it cannot join the next letters. | and < would end a Markdown cell or start a tag.
constexpr auto text_commands = std::to_array<Command>({
    {"\\", "\\textbackslash{}"}, {"{", "\\{"}, {"}", "\\}"}, {"$", "\\textdollar{}"}, {"&", "\\&"}, {"#", "\\#"},
    {"%", "\\%"}, {"_", "\\_"}, {"^", "\\textasciicircum{}"}, {"~", "\\textasciitilde{}"}, {"|", "\\textbar{}"},
    {"<", "\\textless{}"}, {">", "\\textgreater{}"}, {"[", "{[}"}, {"]", "{]}"}, {"`", "'"}, {"\n", " "}, {"\r", " "},
    {"x₁, …, xₙ", "\\(x_1, \\dots, x_n\\)"},
});
constexpr auto parameter_symbols = std::to_array<std::array<std::string_view, 2>>({
    {"rate", "λ"}, {"mean", "μ"}, {"logMean", "μ"}, {"variance", "σ²"}, {"logVariance", "σ²"},
    {"standardDeviation", "σ"}, {"min", "a"}, {"max", "b"},
});
// clang-format on

std::string translate(std::string_view text, std::span<const Command> commands) {
  std::string result;
  std::size_t copied = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    for (const Command& command : commands) {
      if (command.symbol[0] != text[at] || !text.substr(at).starts_with(command.symbol)) continue;
      (result += text.substr(copied, at - copied)) += command.latex;
      copied = at + command.symbol.size();
      at = copied - 1;
      break;
    }
  }
  return result += text.substr(copied);
}

void append(Math& whole, const Math& part) {
  whole.text += part.text;
  whole.latex += part.latex;
}

Math symbols(std::string_view text) { return {std::string(text), translate(text, math_commands)}; }

}  // namespace

std::string escape_latex(std::string_view text) { return translate(text, text_commands); }

Math math(std::string_view pattern, std::initializer_list<Math> parts) {
  Math result;
  for (const Math& part : parts) {
    const auto mark = pattern.find('#');
    append(result, symbols(pattern.substr(0, mark)));
    append(result, part);
    pattern.remove_prefix(mark + 1);
  }
  append(result, symbols(pattern));
  return result;
}

Math joined(std::span<const Math> parts, std::string_view separator) {
  Math result;
  for (const Math& part : parts) {
    if (&part != parts.data()) append(result, symbols(separator));
    append(result, part);
  }
  return result;
}

Math word(std::string_view name) { return {std::string(name), "\\text{" + escape_latex(name) + '}'}; }

Math over(const Math& above, const Math& below) {
  const auto grouped = [](const std::string& text) {
    return text.find_first_of(" /") == std::string::npos || text.ends_with(")²") ? text : '(' + text + ')';
  };
  return {grouped(above.text) + '/' + grouped(below.text), "\\frac{" + above.latex + "}{" + below.latex + '}'};
}

Math decimal_figure(const std::string& decimal) {
  return decimal.contains('e') ? Math{decimal, formula::latex_decimal(decimal)} : symbols(decimal);
}

Math short_figure(const Quantity& number) {
  const bool is_decimal = is_short(number) && (number * 1'000'000).is_integer();
  return decimal_figure(is_decimal ? format_number(number.value()) : decimal_text(number));
}

Math raised(const Math& base, const Quantity& power) {
  const Math inside = bracketed(base);
  return {inside.text + '^' + power.text(), inside.latex + "^{" + power.text() + '}'};
}

Math bracketed(const Math& inside) { return {'(' + inside.text + ')', "\\left(" + inside.latex + "\\right)"}; }

Math square_root(const Math& inside) { return {"√(" + inside.text + ')', "\\sqrt{" + inside.latex + '}'}; }

Math symbol_of(std::string_view parameter) {
  for (const auto& [name, symbol] : parameter_symbols) {
    if (name == parameter) return symbols(symbol);
  }
  return {std::string(parameter), '{' + formula::latex_name(formula::plain_text(parameter).text) + '}'};
}

Math figure(const Quantity& number) {
  if (!is_short(number)) return decimal_figure(decimal_text(number));
  if (number.is_integer()) return symbols(number.text());
  const Math fraction = over(symbols(abs(number.numerator()).text()), symbols(number.denominator().text()));
  return number.sign() < 0 ? math("-#", {fraction}) : fraction;
}

}  // namespace bayeskit::homework
