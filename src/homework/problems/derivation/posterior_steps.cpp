#include <cmath>
#include <utility>

#include "formula/simplify.hpp"
#include "homework/problems/derivation/fact.hpp"
#include "homework/problems/derivation/wording.hpp"
#include "homework/sheet/causes.hpp"
#include "homework/sheet/sentences.hpp"

namespace bayeskit::homework {
namespace {

using algebra::Expr;

constexpr StepKind posterior_step{
    "posterior",
    {"Posterior distribution", "后验分布"},
    {"The posterior is in proportion to the likelihood times the prior.", "后验正比于似然与先验之积。"}};
constexpr StepKind parameter_step{
    "posteriorParameter",
    {"Parameters of the posterior", "后验分布的参数"},
    {"Multiply the likelihood by the prior, and read the new parameters off the exponents.",
     "把似然与先验相乘，再从指数中读出新的参数。"}};
constexpr StepKind predictive_step{
    "predictive",
    {"Prediction of the next observation", "下一个观测的预测分布"},
    {"Average the probability of the next observation over the posterior.", "把下一个观测的概率按后验分布取平均。"}};

Expr on_data(const Expr& expr, const Study& study) {
  return study.own() != nullptr ? simplify(with_values(expr, study.own()->values)) : expr;
}

// By its name, or else as a density, which is normalised where its integral has a formula.
Math shown_posterior(Workings& workings) {
  const Workings::Posterior& posterior = *workings.posterior();
  Study& study = *workings.study;
  if (std::optional<Recognised> named = posterior.named) {
    for (Expr& argument : named->arguments) argument = on_data(argument, study);
    return named->print({study.posed().statement.variable});
  }
  const algebra::Exprs letters = study.posed().statement.letters();
  const Expr kernel = exp(workings.maximum(Method::map)->logarithm);
  const std::optional<Expr> area = workings.posterior_integral(1);
  const bool is_exact = area && can_be_typed(*area) && area->weight() < 40;
  const Expr density =
      is_exact ? part_factors(kernel, letters).with * simplify(part_factors(kernel, letters).without / *area)
               : posterior.kernel;
  const Math worked = study.posed().print(study.own() != nullptr ? with_values(density, study.own()->values) : density);
  return judge_posterior(study, worked.text).verdict == Verdict::correct ? worked
                                                                         : study.posed().print(posterior.kernel);
}

Text explain_posterior(Workings& workings) {
  const Workings::Posterior& posterior = *workings.posterior();
  const Study& study = *workings.study;
  const Posed& posed = study.posed();
  const Math unknown = posed.print(posed.statement.parameters[0].symbol);
  const Expr kernel = study.own() != nullptr ? with_values(posterior.kernel, study.own()->values) : posterior.kernel;
  Text text = say({"Without the factors that hold no parameter, likelihood × prior is {kernel}.",
                   "略去不含参数的因子，似然与先验之积为 {kernel}。"},
                  {{"kernel", posed.print(kernel).text}});
  const std::string range =
      between(posed, on_data(posterior.lower, study), unknown.text, on_data(posterior.upper, study));
  if (posed.statement.parameters.size() == 1 && range != unknown.text) {
    add_sentence(text, say({"That holds for {range}, and elsewhere the posterior is 0.",
                            "此式在 {range} 时成立，其余各处后验为 0。"},
                           {{"range", range}}));
  }
  add_sentence(text, say(posterior.named
                             ? Phrase{"A distribution with a name has this form, so no integral is needed.",
                                      "这正是一种常见分布的形式，因此无需再求积分。"}
                             : Phrase{"The density is this over its integral.", "把它除以自身的积分，即得后验密度。"}));
  return text;
}

void add_predictive(const Draft& draft, Step step, const Expr& probability) {
  const std::optional<Expr> mean = draft.workings->posterior_mean(probability);
  bool was_checked = false;
  for (const Case* on : draft.study().ordinary(3)) {
    const double x = on->trial.values[0], right = on->posterior_mean_of(probability, x);
    if (!mean || (std::isfinite(right) && !algebra::is_close(evaluate(*mean, on->values, x), right, 1e-5))) return;
    was_checked = was_checked || std::isfinite(right);
  }
  if (!was_checked) return;
  step.kind = &predictive_step;
  step.method = say(
      {"Write the probability given the parameter, and take its posterior mean. Putting in one estimate of the parameter is not the same.",
       "先写出给定参数时的概率，再求它的后验期望。这与代入参数的某个估计值并不相同。"});
  Fact fact{.value = *mean, .is_of_sample = true};
  if (const auto mle = draft.workings->estimator({Method::mle, 0, probability});
      mle && !probability.has(algebra::observation())) {
    fact.slips = {{&causes::mle_for_map, *mle}};
  }
  add_fact(draft, std::move(step), fact);
}

}  // namespace

void add_posterior(const Draft& draft) {
  if (!draft.wants(posterior_step)) return;
  const estimation::Shape* shape = draft.study().example().trial.estimation.posterior();
  if (shape == nullptr || !shape->is_proper() || draft.workings->posterior() == nullptr) return;
  if (!draft.study().example().surface(Method::map).has_probes()) return;
  Step step{
      .kind = &posterior_step, .is_supplement = true, .title = math("p(# | D)", {draft.posed().parameter_list()})};
  if (draft.detail.prose) {
    step.notation = say(
        {"Name the distribution, as in Beta(a, b), Gamma(shape, rate) or N(mean, variance), or write its density up to a constant factor.",
         "写出分布的名称，如 Beta(a, b)、Gamma(形状, 速率)、N(均值, 方差)，或写出其密度（可以相差一个常数因子）。"});
    add_sentence(step.notation, explain_notation(draft.study(), true));
    step.method = say(
        {"Drop every factor without the parameter, and join the powers and exponentials that are left. Then ask which distribution has that form, and where it is not 0.",
         "略去不含参数的因子，合并剩下的幂和指数项，再看它是哪种分布的形式，以及在什么范围内不为 0。"});
    step.explanation = explain_posterior(*draft.workings);
  }
  draft.add(
      std::move(step),
      [study = draft.workings->study](const std::string& typed, auto /*wrong*/) {
        return judge_posterior(*study, typed);
      },
      [workings = draft.workings] { return shown_posterior(*workings); });
}

void add_posterior_facts(const Draft& draft) {
  if (!draft.wants(parameter_step) && !draft.wants(predictive_step)) return;
  const Workings::Posterior* posterior = draft.workings->posterior();
  if (posterior == nullptr) return;
  const algebra::Statement& statement = draft.posed().statement;
  const estimation::SamplingModel& model = draft.study().estimation().model();
  for (std::size_t i = 0; posterior->named && i < posterior->named->arguments.size(); ++i) {
    const std::string name =
        statement.has_shares ? model.parameters[i] : std::string(posterior->named->law->arguments.at(i));
    const Expr& argument = posterior->named->arguments[i];
    Step step{.kind = &parameter_step,
              .parameter = name,
              .title = math("#′", {statement.has_shares ? draft.posed().print(estimation::numbered("α", i))
                                   : name == "alpha"    ? math("α")
                                   : name == "beta"     ? math("β")
                                                        : word(name)})};
    step.method =
        say({"Set the posterior beside the general form of its distribution, and match them factor by factor.",
             "把后验与该分布的一般形式逐个因子对照。"});
    Fact fact{.value = argument, .is_of_sample = true};
    if (i < posterior->named->law->exponents) fact.slips = {{&causes::exponent_as_parameter, argument - 1}};
    add_fact(draft, std::move(step), fact);
  }

  if (model.trials > 0) {
    add_predictive(draft, {.level = 1, .level_is_implied = true, .title = math("P(1 | D)")},
                   statement.parameters[0].symbol);
    add_predictive(draft, {.level = 0, .is_listed = false, .title = math("P(0 | D)")},
                   1 - statement.parameters[0].symbol);
  } else if (statement.is_table()) {
    for (std::size_t k = 0; k < statement.pieces.size() && k < limits::derived_parameters; ++k) {
      add_predictive(draft, {.level = model.labels()[k], .title = math("P(# | D)", {word(model.labels()[k])})},
                     statement.pieces[k].density);
    }
  } else if (statement.size != 1 && statement.pieces.size() == 1 && statement.has_fixed_support()) {
    add_predictive(draft, {.title = math("p(# | D)", {draft.posed().print(algebra::observation())})},
                   statement.pieces[0].density);
  }
}

}  // namespace bayeskit::homework
