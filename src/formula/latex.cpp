#include <array>
#include <cmath>

#include "formula/formula.hpp"
#include "formula/spelling.hpp"

namespace bayeskit {
namespace {

enum Binding : std::uint8_t { loose, as_sum, as_product, as_power, as_atom };

// # stands for an operand, which gets brackets when it binds less tightly than its place needs.
struct Form {
  std::string_view pattern;
  Binding binding = as_atom;
  Binding left = loose;
  Binding right = loose;
};

// In the order of Formula::Operation.
constexpr auto forms = std::to_array<Form>({
    {""},
    {"e"},
    {"\\pi "},
    {""},
    {"x_i", as_atom},
    {"n"},
    {"-#", as_sum, as_product},
    {"#\\%", as_power, as_atom},
    {"\\ln #", as_product, as_atom},
    {"\\exp\\left(#\\right)"},
    {"\\sqrt{#}"},
    {"\\left|#\\right|"},
    {"#!", as_power, as_atom},
    {"\\Gamma\\left(#\\right)"},
    {"\\Phi\\left(#\\right)"},
    {"\\operatorname{sgn}\\left(#\\right)"},
    {"\\psi\\left(#\\right)"},
    {"\\sum #", as_product, as_product},
    {"\\prod #", as_product, as_product},
    {"\\overline{#}"},
    {"\\min #", as_product, as_atom},
    {"\\max #", as_product, as_atom},
    {"\\operatorname{median} #", as_product, as_atom},
    {"# + #", as_sum, as_sum, as_product},
    {"# - #", as_sum, as_sum, as_product},
    {"# \\cdot #", as_product, as_sum, as_product},
    {"\\frac{#}{#}", as_power},
    {"{#}^{#}", as_power, as_atom},
    {"\\min\\left(#, #\\right)"},
    {"\\max\\left(#, #\\right)"},
    {"\\binom{#}{#}"},
});

const Form& form_of(const Formula::Node& node) { return forms.at(static_cast<std::size_t>(node.operation)); }

std::string number_latex(double number) {
  if (std::isinf(number)) return "\\infty ";
  const std::string text = format_number(number);
  return text.contains('e') ? "\\left(" + formula::latex_decimal(text) + "\\right)" : text;
}

}  // namespace

std::string Formula::latex() const {
  std::vector<std::string> texts;
  for (const Node& node : nodes_) {
    std::string text = node.operation == Operation::number ? number_latex(node.number.value())
                       : node.operation == Operation::variable
                           ? formula::latex_name(formula::plain_text(names_[node.left]).text)
                           : "";
    const Form& form = form_of(node);
    // 2θ needs no dot, and 2·3 does.
    const bool is_product = node.operation == Operation::multiply;
    const bool is_implicit = is_product && texts[node.right].find_first_of("0123456789") > 1;
    bool is_first = true;
    for (const char character : is_implicit ? "#\\,#" : form.pattern) {
      if (character != '#') {
        text += character;
        continue;
      }
      const std::size_t index = is_first ? node.left : node.right;
      Binding needed = is_first ? form.left : form.right;
      // A minus sign may lead a product, which a sum may not.
      if (is_product && nodes_[index].operation != Operation::negate) needed = as_product;
      text += form_of(nodes_[index]).binding < needed ? "\\left(" + texts[index] + "\\right)" : texts[index];
      is_first = false;
    }
    texts.push_back(node.operation == Operation::mean && texts[node.left] == "x_i" ? "\\bar{x}" : text);
  }
  return texts.back();
}

}  // namespace bayeskit
