#include "homework/problems/derivation/named_law.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "formula/simplify.hpp"
#include "homework/sheet/math.hpp"

namespace bayeskit::homework {
namespace {

using algebra::Expr;
using algebra::Exprs;
using enum NamedLaw::Alternative;

// A name that ends another comes after it.
// clang-format off
constexpr auto laws = std::to_array<NamedLaw>({
    {"NIG", "NormalInverseGamma 正态逆伽马", {"mean", "kappa", "shape", "scale"},
     "-(c + 3/2) ln v - (d + b (x - a)^2/2)/v", "-∞", "∞", {"a", "d/(c - 1)"}},
    {"InvGamma", "InverseGamma IG 逆伽马 逆Gamma", {"shape", "scale"}, "-(a + 1) ln x - b/x", "0", "∞", {"b/(a - 1)"}},
    {"Beta", "beta Be B 贝塔", {"alpha", "beta"}, "(a - 1) ln x + (b - 1) ln(1 - x)", "0", "1", {"a/(a + b)"}, 2},
    {"Gamma", "gamma Ga Gam 伽马 伽玛", {"shape", "rate"}, "(a - 1) ln x - b x", "0", "∞", {"a/b"}, 1, scale},
    {"Exp", "Exponential 指数", {"rate"}, "-a x", "0", "∞", {"1/a"}},
    {"N", "Normal Gaussian 正态 高斯", {"mean", "variance"}, "-(x - a)^2/(2b)", "-∞", "∞", {"a"}, 0, deviation},
    {"Pareto", "Pa 帕累托", {"shape", "scale"}, "-(a + 1) ln x", "b", "∞", {"a b/(a - 1)"}},
    {"U", "Uniform Unif 均匀", {"min", "max"}, "0", "a", "b", {"(a + b)/2"}},
    {"Dirichlet", "Dir 狄利克雷", {}, "", "0", "1", {}, SIZE_MAX},
});
// clang-format on

const NamedLaw* law_called(std::string_view name) { return &*std::ranges::find(laws, name, &NamedLaw::name); }

// The multiples of these functions, if the expression has the parameters in no other.
std::optional<Exprs> multiples_of(const Expr& expr, const Exprs& functions, const Exprs& letters) {
  Exprs multiples(functions.size());
  for (const auto& [multiple, function] : like_terms(expand(expand_logs(expr)), letters)) {
    const auto place = static_cast<std::size_t>(std::ranges::find(functions, function) - functions.begin());
    if (place < functions.size()) multiples[place] = multiple;
    if (place == functions.size() && function != 1) return {};
  }
  return multiples;
}

// ln σ² is found as 2 ln σ.
Expr power_under(const Expr& multiple, const Expr& unknown) { return multiple / exponent_of(unknown); }

std::optional<Recognised> normal_inverse_gamma(const Expr& logarithm, const algebra::Statement& statement) {
  const Expr &mu = statement.parameters[0].symbol, &v = statement.parameters[1].symbol;
  const auto found = multiples_of(logarithm, {log(base_of(v)), 1 / v, mu / v, mu * mu / v}, statement.letters());
  if (!found || (*found)[3] == 0) return {};
  const Exprs& m = *found;
  return Recognised{
      law_called("NIG"),
      {-m[2] / (2 * m[3]), -2 * m[3], -power_under(m[0], v) - Quantity::ratio(3, 2), m[2] * m[2] / (4 * m[3]) - m[1]}};
}

}  // namespace

std::span<const NamedLaw> named_laws() { return laws; }

std::size_t NamedLaw::arity() const {
  return arguments.size() - static_cast<std::size_t>(std::ranges::count(arguments, ""));
}

Expr NamedLaw::with(const char* formula, std::span<const Expr> given) const {
  const std::vector<std::string> names{"a", "b", "c", "d", "v"};
  Expr expr = algebra::tree_of(formula, names);
  // In two rounds, since an argument may hold one of these letters.
  const auto stand_in = [&](std::size_t i) { return Expr(algebra::Kind::symbol, {}, '#' + names[i]); };
  for (std::size_t i = 0; i < arity(); ++i) expr = substitute(expr, algebra::symbol(names[i]), stand_in(i));
  for (std::size_t i = 0; i < arity(); ++i) expr = substitute(expr, stand_in(i), given[i]);
  return expr;
}

Expr Recognised::mean(std::size_t parameter) const {
  if (law->arity() == 0) return arguments[parameter] / apply(algebra::Kind::add, arguments);
  return law->with(law->means.at(parameter), arguments);
}

Math Recognised::print(const algebra::Style& style) const {
  std::vector<Math> printed;
  printed.reserve(arguments.size());
  for (const Expr& argument : arguments) printed.push_back(algebra::print(argument, style));
  const std::string name(law->name);
  return Math{name, "\\mathrm{" + name + '}'} + bracketed(joined(printed, ", "));
}

std::optional<Recognised> recognise_law(const Expr& logarithm, const algebra::Statement& statement, const Expr& lower,
                                        const Expr& upper) {
  const Exprs letters = statement.letters();
  if (statement.has_shares) {
    Exprs logarithms;
    for (const Expr& share : letters) logarithms.push_back(log(share));
    auto found = multiples_of(logarithm, logarithms, letters);
    if (!found) return {};
    for (Expr& argument : *found) argument = argument + 1;
    return Recognised{&laws.back(), *found};
  }
  if (letters.size() == 2 && lower.is_infinite() && upper.is_infinite())
    return normal_inverse_gamma(logarithm, statement);
  const Expr& theta = statement.parameters[0].symbol;
  if (letters.size() > 1 || statement.parameters[0].is_whole) return {};
  const Expr of_log = log(letters[0]);
  const auto fit = [&](const Exprs& functions) { return multiples_of(logarithm, functions, letters); };
  if (const auto m = fit({of_log, log(1 - theta)}); m && lower == 0 && upper == 1) {
    return Recognised{law_called("Beta"), {power_under((*m)[0], theta) + 1, (*m)[1] + 1}};
  }
  if (!lower.is_infinite() && !upper.is_infinite())
    return fit({}) ? std::optional(Recognised{law_called("U"), {lower, upper}}) : std::nullopt;
  if (const auto m = fit({theta, theta * theta}); m && lower.is_infinite() && upper.is_infinite() && (*m)[1] != 0) {
    return Recognised{law_called("N"), {-(*m)[0] / (2 * (*m)[1]), -1 / (2 * (*m)[1])}};
  }
  if (lower.is_infinite()) return {};
  if (const auto m = fit({of_log}); m && lower != 0)
    return Recognised{law_called("Pareto"), {-power_under((*m)[0], theta) - 1, lower}};
  if (const auto m = fit({of_log, theta}); m && lower == 0)
    return Recognised{law_called("Gamma"), {power_under((*m)[0], theta) + 1, -(*m)[1]}};
  if (const auto m = fit({of_log, 1 / theta}); m && lower == 0) {
    return Recognised{law_called("InvGamma"), {-power_under((*m)[0], theta) - 1, -(*m)[1]}};
  }
  return {};
}

}  // namespace bayeskit::homework
