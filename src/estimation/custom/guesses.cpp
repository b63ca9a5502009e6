// What a custom family may leave unsaid. Each guess stands only if the formulas then pass as a distribution.
#include <algorithm>

#include "estimation/custom/instance.hpp"
#include "formula/calculus.hpp"
#include "formula/simplify.hpp"

namespace bayeskit::estimation {

using algebra::Expr;

// A CDF holds from where it is 0 to where it is 1.
void Definition::guess_support(const Formula& cdf) {
  std::array<std::vector<std::optional<Formula>>, 2> candidates;
  for (int side = 0; side < 2; ++side) {
    auto& ends = candidates.at(static_cast<std::size_t>(side));
    const int shift = is_discrete && side == 0 ? 1 : 0;
    for (const Expr& root : solve(tree_of(cdf) - side, algebra::observation()).roots)
      ends.push_back(formula_of(root + shift));
    ends.insert(ends.end(), {std::nullopt, formula_of(shift)});
  }
  for (const auto& lower : candidates[0]) {
    for (const auto& upper : candidates[1]) {
      pieces[0].ends = {lower, upper};
      if (!find_flaw(*this, "")) return;
    }
  }
  pieces[0].ends = {};
}

// Equal chances on 1, …, θ add up to 1 only where θ is whole.
void Definition::guess_whole_parameters() {
  if (has_fixed_ends() || !find_flaw(*this, "")) return;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    for (const Piece& piece : pieces) {
      for (const auto& end : piece.ends) parameters[i].is_whole = parameters[i].is_whole || (end && end->uses(i));
    }
  }
}

// Spares each later evaluation its search for the normaliser, where that is a constant or has a closed form.
void Definition::settle_normaliser() {
  const algebra::Statement stated = statement();
  const Expr letter = algebra::symbol(notation_.variables[normaliser->slot]);
  std::vector<std::pair<algebra::Values, double>> found;
  for (const std::vector<double>& point : probes()) {
    const Instance instance(*this, point);
    if (found.size() == 3 || !instance.is_possible()) continue;
    algebra::Values values;
    for (const Letter& each : letters) values.known.push_back({each.what, each.value});
    for (std::size_t i = 0; i < point.size(); ++i)
      values.known.push_back({stated.parameters[i].symbol, Quantity::approximate(point[i])});
    values.known.push_back({letter, Quantity::approximate(instance.normaliser())});
    found.emplace_back(values, instance.normaliser());
  }
  const auto agrees = [&](const Expr& candidate) {
    return std::ranges::all_of(
        found, [&](const auto& each) { return algebra::is_close(evaluate(candidate, each.first), each.second, 1e-6); });
  };

  Expr total;
  for (const auto& piece : stated.pieces) {
    const auto kind = is_discrete ? algebra::Kind::series : algebra::Kind::integral;
    total =
        total + (labels.empty() ? integrate(apply(kind, {piece.density, piece.lower, piece.upper}), found.at(0).first)
                                : piece.density);
  }
  for (const Expr& root : solve(total - 1, letter).roots) {
    if (formula_of(root) && agrees(root)) normaliser->closed_form = simplify(root);
  }

  const std::optional<Expr>& closed_form = normaliser->closed_form;
  if (const Quantity first = Quantity::approximate(found.at(0).second); agrees(first)) {
    if (!closed_form && letters.empty()) normaliser->closed_form = algebra::recognise(first.value());
    constants_.back() = closed_form ? quantity_of(*closed_form, found[0].first) : first;
    letters.push_back({"normalise", letter, constants_.back()});
  } else if (closed_form) {
    const auto fill_in = [&](Formula& formula) {
      formula = formula_of(substitute(tree_of(formula), letter, *closed_form)).value();
    };
    for (Piece& piece : pieces) {
      fill_in(piece.density);
      for (auto& end : piece.ends) {
        if (end) fill_in(*end);
      }
    }
  } else {
    return;
  }
  normaliser->is_sought = false;
}

}  // namespace bayeskit::estimation
