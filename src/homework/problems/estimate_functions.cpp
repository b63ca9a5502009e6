// Estimates of a function of the parameters, such as 2λ.
#include <algorithm>
#include <cmath>

#include "estimation/hypotheses.hpp"
#include "formula/simplify.hpp"
#include "formula/solved.hpp"
#include "homework/problems/estimate_steps.hpp"
#include "homework/sheet/causes.hpp"
#include "numeric/quadrature.hpp"

namespace bayeskit::homework {
namespace {

using algebra::Expr;
using estimation::Estimation;

class Function {
 public:
  Function(const Estimation& estimation, const std::string& text, const Place& place)
      : statement_(estimation.model().statement()) {
    Notation notation;
    for (const Expr& letter : statement_.letters()) notation.variables.push_back(letter.name());
    for (const estimation::Letter& letter : estimation.model().letters) {
      notation.variables.push_back(base_of(letter.what).name());
      known_.known.push_back({letter.what, letter.value});
    }
    tree = algebra::tree_of(Formula::read({text, place.path}, notation));
  }

  Expr tree;

  [[nodiscard]] Solved at(Values point) const {
    algebra::Values values = known_;
    for (std::size_t i = 0; i < point.size(); ++i) values.known.push_back({statement_.parameters[i].symbol, point[i]});
    return settle(quantity_of(tree, values), tree, values);
  }

  // Over the posterior. Nothing where it diverges, or holds several parameters that are not a list of hypotheses.
  [[nodiscard]] std::optional<Quantity> mean(const Estimation& estimation) const {
    const estimation::Shape& posterior = *estimation.posterior();
    if (std::holds_alternative<estimation::HypothesesPrior>(*estimation.options().prior)) {
      Quantity total;
      for (const auto& each : weigh_hypotheses(posterior, {}).hypotheses) {
        std::vector<Quantity> point;
        for (const auto& [name, value] : each.parameters) point.push_back(value);
        total += each.posterior * at(point);
      }
      return total;
    }
    const algebra::Exprs letters = statement_.letters();
    const auto is_used = [&](const Expr& letter) { return tree.has(letter); };
    if (std::ranges::count_if(letters, is_used) != 1) return {};
    const auto index = static_cast<std::size_t>(std::ranges::find_if(letters, is_used) - letters.begin());
    const Expr& unknown = statement_.parameters[index].symbol;
    const estimation::Law law = posterior.marginal(index);
    // A line or a parabola has its mean from the posterior's mean and variance, exactly.
    if (const auto terms = coefficients_of(with_values(tree, known_), unknown);
        terms && terms->size() <= 3 && law.mean && law.variance) {
      const std::array powers{Quantity(1), *law.mean, *law.variance + pow(*law.mean, 2)};
      Quantity total;
      for (std::size_t k = 0; k < terms->size(); ++k) total += quantity_of((*terms)[k]) * powers.at(k);
      return total;
    }
    const auto [lower, upper] = posterior.domain(index);
    const Integral integral(
        [&](double x) {
          return std::exp(law.log_density(x)) * evaluate(tree, known_.with(unknown, Quantity::approximate(x)));
        },
        std::array{lower, law.quantile(1e-12), law.quantile(0.5), upper});
    return integral.converges() ? std::optional(Quantity::approximate(integral.value)) : std::nullopt;
  }

 private:
  algebra::Statement statement_;
  algebra::Values known_;
};

}  // namespace

void add_function_steps(Worksheet& sheet, const Estimation& estimation, const std::string& text, const Place& place,
                        bool is_listed) {
  limits::check(estimation.parameters().size(), limits::derived_parameters,
                {"parameters in a function", "函数中的参数"});
  const Function function(estimation, text, place);
  for (const std::string_view name : {"mle", "moments", "map", "posteriorMean"}) {
    std::vector<Index> inputs;
    std::vector<Quantity> point;
    for (Index index = 0; index < sheet.steps.size(); ++index) {
      const Step& each = sheet.steps[index];
      if (!each.is(name) || !each.of.empty() || each.is_restatement) continue;
      inputs.push_back(index);
      point.push_back(each.value);
    }
    if (inputs.size() != estimation.parameters().size()) continue;
    const bool is_mean = name == "posteriorMean";
    const Solved plugged = function.at(point);
    const std::optional<Quantity> value = is_mean ? function.mean(estimation) : plugged;
    if (!value || !std::isfinite(value->value())) continue;
    const Step& source = sheet.steps[inputs[0]];
    const Math shown = print(function.tree);
    Step step{.kind = source.kind, .of = text, .value = *value, .is_listed = is_listed && source.is_listed};
    step.title = is_mean ? math("E[# | D]", {shown})
                         : math(name == "mle"   ? "#_MLE"
                                : name == "map" ? "#_MAP"
                                                : "#_MoM",
                                {bracketed(shown)});
    if (algebra::is_close(plugged.value(), value->value(), 1e-12)) {
      step.closed_form = plugged.closed_form;
      step.calculation = {[function](Values own) -> Quantity { return function.at(own); }, inputs};
      step.method = say({"Put the parameter's estimate into {of}.", "把参数的估计值代入 {of}。"}, {{"of", shown.text}});
    } else {
      step.slips = {{&causes::function_of_mean, constant(plugged)}};
      step.method = say({"Average {of} over the posterior.", "把 {of} 按后验分布取平均。"}, {{"of", shown.text}});
    }
    sheet.add(std::move(step));
  }
}

}  // namespace bayeskit::homework
