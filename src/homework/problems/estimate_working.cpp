// How each estimate of a problem with data is reached, from the same derivation that `estimate` shows.
#include <algorithm>

#include "estimation/lines.hpp"
#include "formula/simplify.hpp"
#include "homework/problems/derivation/named_law.hpp"
#include "homework/problems/estimate_steps.hpp"

namespace bayeskit::homework {
namespace {

using algebra::Expr;
using estimation::Estimation;
using estimation::Goal;

constexpr std::size_t most_nodes = 36;  // of a formula that is still worth reading

class EstimateWorking {
 public:
  EstimateWorking(Worksheet& sheet, const Estimation& estimation)
      : sheet_(sheet), estimation_(estimation), stated_(symbolic(estimation)) {}

  void show_maximum(Goal goal) {
    const estimation::WorkedMaximum worked = work_out(estimation_, stated_, goal);
    for (std::size_t i = 0; i < worked.estimates.size(); ++i) {
      Step* step = find_step(goal == Goal::mle ? "mle" : "map", worked.estimates[i].name);
      // Among hypotheses, the MLE is the likeliest of them and not the peak.
      if (step == nullptr || !take(*step, worked.estimates[i].value)) continue;
      if (!worked.maximum || i >= worked.maximum->parameters.size()) continue;
      const algebra::Maximum::Parameter& found = worked.maximum->parameters[i];
      step->explanation = found.argument;
      if (found.solution) show(*step, *found.solution);
      if (!step->method.english.empty()) continue;
      // A named family's formula is in the student's book, and the question's own has to be derived.
      step->method = found.solution && !estimation_.model().is_formula
                         ? say({"Use {formula}.", "用公式 {formula}。"}, {{"formula", print(*found.solution).text}})
                         : say({"The logarithm is {logarithm}, and its derivative is {derivative}. Set that to 0.",
                                "取对数得 {logarithm}，其导数为 {derivative}，令它等于 0。"},
                               {{"logarithm", print(worked.maximum->logarithm).text},
                                {"derivative", print(found.derivative).text}});
    }
    if (goal == Goal::map && worked.maximum) show_posterior(worked.maximum->logarithm);
  }

  void show_moments() {
    const auto is_shown = [](const Step& step) { return step.is("moments") && step.is_listed; };
    const estimation::WorkedMoments worked =
        work_out_moments(estimation_, stated_, std::ranges::any_of(sheet_.steps, is_shown));
    std::vector<std::string> equations;
    for (std::size_t j = 0; worked.method && j < worked.method->matches.size(); ++j) {
      const auto& match = worked.method->matches[j];
      equations.push_back(print(match.population).text + " = " + print(match.sample).text);
    }
    for (std::size_t i = 0; i < worked.estimates.size(); ++i) {
      Step* step = find_step("moments", worked.estimates[i].name);
      if (step == nullptr || !take(*step, worked.estimates[i].value)) continue;
      step->method = equations.empty()
                         ? say({"Here the moment estimate is the same as the MLE.", "这里矩估计与极大似然估计相同。"})
                         : say({"Solve {equations}.", "求解 {equations}。"}, {{"equations", equations}});
      if (equations.empty() && step->is_listed) step->method = {};
      if (worked.method && i < worked.method->solutions.size() && worked.method->solutions[i])
        show(*step, *worked.method->solutions[i]);
    }
  }

 private:
  Step* find_step(std::string_view name, std::string_view parameter) {
    const auto found = std::ranges::find_if(
        sheet_.steps, [&](const Step& step) { return step.is(name) && step.parameter == parameter; });
    return found == sheet_.steps.end() ? nullptr : &*found;
  }

  // Says whether it is the step's number.
  static bool take(Step& step, const Solved& solved) {
    if (!algebra::is_close(solved.value(), step.value.value())) return false;
    step.value = solved;
    step.closed_form = solved.closed_form;
    return true;
  }

  void show(Step& step, const Expr& formula) const {
    if (formula.weight() > most_nodes || !algebra::is_close(evaluate(formula, stated_.values), step.value.value()))
      return;
    take(step, settle(step.value, formula, stated_.values));
    const auto [symbols, numbers] = estimation::Line(formula, stated_.values);
    const bool is_bare = numbers.text == symbols.text || numbers.text == estimation::figure_of(step.value).text;
    step.working = is_bare ? symbols : math("# = #", {symbols, numbers});
  }

  // A posterior with a name has its parameters in the exponents, and its mean by a known formula.
  void show_posterior(const Expr& logarithm) {
    const algebra::Statement::Parameter& first = stated_.prior->parameters[0];
    const auto named = recognise_law(logarithm, stated_.statement, first.lower, first.upper);
    for (std::size_t i = 0; named && i < named->arguments.size(); ++i) {
      Step* step = find_step("posteriorParameter",
                             stated_.statement.has_shares ? estimation_.parameters()[i] : named->law->arguments.at(i));
      if (step == nullptr) continue;
      show(*step, simplify(named->arguments[i]));
      step->method = say({"The logarithm of likelihood × prior is {logarithm}. Match it with that of a {law} density.",
                          "似然与先验之积的对数为 {logarithm}，把它与 {law} 分布密度的对数对照。"},
                         {{"logarithm", print(logarithm).text}, {"law", named->law->name}});
    }
    for (std::size_t i = 0; named && i < estimation_.parameters().size(); ++i) {
      if (Step* step = find_step("posteriorMean", estimation_.parameters()[i])) show(*step, simplify(named->mean(i)));
    }
  }

  Worksheet& sheet_;
  const Estimation& estimation_;
  estimation::Symbolic stated_;
};

}  // namespace

void show_estimates(Worksheet& sheet, const Estimation& estimation) {
  EstimateWorking working(sheet, estimation);
  working.show_maximum(Goal::mle);
  working.show_moments();
  if (estimation.posterior() != nullptr) working.show_maximum(Goal::map);
}

}  // namespace bayeskit::homework
