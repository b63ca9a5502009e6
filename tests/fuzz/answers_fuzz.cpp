// What a student types: numbers, calculations and formulas.
#include <array>
#include <cmath>

#include "formula/calculus.hpp"
#include "formula/formula.hpp"
#include "formula/print.hpp"
#include "formula/simplify.hpp"
#include "formula/written.hpp"
#include "fuzz.hpp"

namespace bayeskit::fuzz {

void exercise(std::string_view input) {
  attempt([&] {
    const Written written = written_from(Formula(input, {.answer = true}));
    require(!std::isnan(written.value.value()));
    require(!written.unit || written.unit->sign() >= 0);
  });

  const Formula formula(input, {.variables = {"θ", "N_H"}, .sample = true});
  const std::array<double, 2> numbers{0.25, 3};
  const std::array<Quantity, 2> fractions{Quantity::ratio(1, 4), 3};
  formula(numbers, {.values = numbers});
  require(!formula.exact(fractions, {.values = fractions}).text().empty());
  require(!formula.latex().empty());

  // A teacher's density goes through all of the algebra.
  const algebra::Expr tree = algebra::tree_of(formula), theta = algebra::symbol("θ");
  const algebra::Expr slope = differentiate(expand_logs(tree), theta);
  require(!print(simplify(slope)).text.empty());
  for (const algebra::Expr& root : solve(slope, theta).roots) evaluate(root, {.sample = {fractions[0]}});
}

}  // namespace bayeskit::fuzz
