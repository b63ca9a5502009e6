#include "homework/render/latex_symbols.hpp"

#include <optional>

#include "support/unicode.hpp"

namespace bayeskit::homework {
namespace {

// Each entry is a space, a character outside ASCII, and the ASCII that sets it in math mode.
constexpr std::string_view commands =
    R"( α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ϑ\vartheta ι\iota κ\kappa λ\lambda)"
    R"( μ\mu µ\mu ν\nu ξ\xi οo π\pi ρ\rho σ\sigma ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi ω\omega)"
    R"( Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega ℓ\ell)"
    R"( ≤\le ⩽\le ≦\le ≥\ge ⩾\ge ≧\ge ≠\ne ≈\approx ∼\sim ≡\equiv ∝\propto ∈\in ∉\notin ⊂\subset ∪\cup ∩\cap)"
    R"( −- ±\pm ×\times ÷\div ·\cdot ∗* √\surd ∞\infty ∂\partial ∑\sum ∏\prod ∫\int ∣\mid ¬\neg ∧\wedge ∨\vee)"
    R"( →\to ←\leftarrow ↑\uparrow ↓\downarrow ⇒\Rightarrow ∅\emptyset °{}^\circ ℃{}^\circ\mathrm{C} ′{}' ✓\surd)"
    R"( ✗\times •\bullet «\ll »\gg ½\frac12 ⅓\frac13 ⅔\frac23 ¼\frac14 ¾\frac34 …\dots)"
    R"( ⁰{}^0 ¹{}^1 ²{}^2 ³{}^3 ⁴{}^4 ⁵{}^5 ⁶{}^6 ⁷{}^7 ⁸{}^8 ⁹{}^9 ⁺{}^+ ⁻{}^- ⁿ{}^n)"
    R"( ₀{}_0 ₁{}_1 ₂{}_2 ₃{}_3 ₄{}_4 ₅{}_5 ₆{}_6 ₇{}_7 ₈{}_8 ₉{}_9 ₊{}_+ ₋{}_- ᵢ{}_i ⱼ{}_j ₖ{}_k ₘ{}_m ₙ{}_n)"
    // LaTeX knows these letters, but refuses them in its default fonts.
    R"( ą\text{\c{a}} ę\text{\c{e}} į\text{\c{i}} ų\text{\c{u}} Ą\text{\c{A}} Ę\text{\c{E}} Į\text{\c{I}})"
    R"( Ų\text{\c{U}} đ\text{d} Đ\text{D} ð\text{d} Ð\text{D} þ\text{th} Þ\text{Th} ŋ\text{ng} Ŋ\text{Ng})"
    R"( „\text{,,} ‚\text{,} ‹< ›> )";

constexpr char32_t combining_macron = 0x304;
constexpr char32_t combining_circumflex = 0x302;

std::optional<std::string_view> command_for(std::string_view character) {
  const std::size_t at = commands.find(character);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view rest = commands.substr(at + character.size());
  return rest.substr(0, rest.find(' '));
}

bool is_for_ctex(char32_t character) {
  return (character >= 0x2E80 && character <= 0x9FFF) || (character >= 0xFF00 && character <= 0xFFEF) ||
         std::u32string_view(U"‘’“”").contains(character);
}

// pdfLaTeX looks a character up under this name. Where neither it nor a package has one, a question mark is printed.
std::string stand_in_for(std::string_view character) {
  return R"(\expandafter\providecommand\csname u8:\detokenize{)" + std::string(character) + "}\\endcsname{?}\n";
}

}  // namespace

std::string with_latex_symbols(std::string_view latex) {
  std::string stand_ins;
  std::string result;
  while (!latex.empty()) {
    const std::string_view start = latex;
    const char32_t code = unicode::take(latex);
    const std::string_view character = start.substr(0, start.size() - latex.size());
    const auto command = code < 0x80 ? std::nullopt : command_for(character);
    std::string_view rest = latex;
    const char32_t next = rest.empty() ? 0 : unicode::take(rest);
    if ((next == combining_macron || next == combining_circumflex) &&
        (command || (code < 0x80 && unicode::is_alphanumeric(code)))) {
      result += next == combining_macron ? R"(\ensuremath{\bar{)" : R"(\ensuremath{\hat{)";
      (result += command.value_or(character)) += "}}";
      latex = rest;
    } else if (command) {
      ((result += R"(\ensuremath{)") += *command) += '}';
    } else if ((code < ' ' && code != '\n') || code == 0x7F) {
      result += ' ';
    } else {
      result += character;
      if (code >= 0x80 && !is_for_ctex(code) && !stand_ins.contains(character)) stand_ins += stand_in_for(character);
    }
  }
  return stand_ins + result;
}

}  // namespace bayeskit::homework
