#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "estimation/symbolic.hpp"
#include "homework/problems/derivation/count.hpp"
#include "homework/problems/derivation/lettering.hpp"

namespace bayeskit::homework {

// A family and its prior as a question poses them: in the question's own letters, wherever it has any.
struct Posed {
  // Without a lettering, the problem has data, and its known settings keep the family's letters for them.
  Posed(const estimation::Estimation& estimation, const FormulaProblem& problem, const Lettering* lettering,
        const algebra::Values& numbers, std::optional<int> size);

  algebra::Statement statement;
  std::optional<algebra::Expr> prior{};                      // up to a constant factor
  std::vector<algebra::Statement::Parameter> under_prior{};  // the parameters, with the ranges that the prior leaves
  algebra::Exprs letters{};                                  // the known ones
  algebra::Exprs former_names{};                             // of the parameters, in the family's own formula
  std::optional<algebra::Expr> normaliser{}, normaliser_value{};
  std::vector<Count> counts{};
  bool can_derive = true;  // false where the density has no formula

  [[nodiscard]] bool is_taken(const algebra::Expr& letter) const;
  [[nodiscard]] Math print(const algebra::Expr& expr) const;
  // Such as "μ, σ²".
  [[nodiscard]] Math parameter_list() const;

 private:
  void change_all(const std::function<algebra::Expr(const algebra::Expr&)>& change);
  void take_letters(const estimation::Symbolic& symbolic, const estimation::SamplingModel& model,
                    const Lettering* lettering);
  void name_counts(const algebra::Values& numbers);
};

}  // namespace bayeskit::homework
