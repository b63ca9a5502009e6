#include <algorithm>
#include <utility>

#include "formula/calculus.hpp"
#include "formula/sampling.hpp"
#include "formula/simplify.hpp"
#include "homework/problems/derivation/fact.hpp"
#include "homework/sheet/causes.hpp"

namespace bayeskit::homework {
namespace {

using algebra::Expr;
using Found = std::optional<Expr>;

constexpr StepKind constant_step{
    "constant",
    {"Normalising constant", "归一化常数"},
    {"The probabilities must add up to 1 over the whole support.", "在整个支撑集上，概率的总和或积分必须为 1。"}};
constexpr StepKind mean_step{"mean",
                             {"Mean of the distribution", "总体均值"},
                             {"Weight each value by its density or probability, and add up over the support.",
                              "以密度或概率为权，在支撑集上对各取值求积分或求和。"}};
constexpr StepKind variance_step{
    "variance",
    {"Variance of the distribution", "总体方差"},
    {"The variance is the mean of the square less the square of the mean.", "方差等于平方的均值减去均值的平方。"}};
constexpr StepKind mode_step{
    "mode", {"Mode of the distribution", "总体众数"}, {"Find where the density is highest.", "求密度的最大值点。"}};
constexpr StepKind information_step{"fisherInformation",
                                    {"Fisher information of the sample", "样本的 Fisher 信息量"},
                                    {"It is the mean of minus the second derivative of the log-likelihood.",
                                     "它是对数似然函数二阶导数的相反数的期望。"}};
constexpr StepKind expected_step{
    "expectedValue",
    {"Mean of the estimator", "估计量的期望"},
    {"An estimator is a function of the sample, so it has a distribution and a mean of its own.",
     "估计量是样本的函数，因此有自己的分布和期望。"}};
constexpr StepKind spread_step{"samplingVariance",
                               {"Variance of the estimator", "估计量的方差"},
                               {"A constant factor comes out squared, and the variances of independent terms add.",
                                "常数因子提出时要平方，相互独立的各项方差相加。"}};
constexpr StepKind bias_step{"bias",
                             {"Bias of the estimator", "估计量的偏差"},
                             {"The bias is the estimator's mean less the parameter. It is 0 for an unbiased estimator.",
                              "偏差等于估计量的期望减去参数；无偏估计的偏差为 0。"}};

constexpr Phrase by_substitution{
    "Take the constants outside. A substitution then turns most such integrals into a power of the variable, or into a gamma or beta integral.",
    "先把常数提到积分号外。这类积分多数可经换元化为幂函数的积分，或伽马、贝塔积分。"};
constexpr Phrase by_series{
    "Take the constants outside, and look for a sum that you know: a finite one, or a geometric, exponential or binomial series.",
    "先把常数提到求和号外，再凑出已知的和式：有限和，或几何级数、指数级数、二项式级数。"};
constexpr Phrase by_extreme{
    "The greatest value is at most t exactly when all n values are, so it has the distribution function F(t)ⁿ. For the least, use 1 − (1 − F(t))ⁿ.",
    "最大值不超过 t 等价于 n 个值都不超过 t，所以它的分布函数是 F(t)ⁿ；最小值的分布函数是 1 − (1 − F(t))ⁿ。"};
constexpr Phrase by_terms{
    "Work from one observation's term of the sum: all n terms have its distribution, and they are independent. If the sum is under a root or divides, find its own distribution first.",
    "从和式中单个观测值的那一项入手：n 项同分布且相互独立。若和式在根号下或分母中，先求出它的分布。"};

bool has_numbers_for_values(const estimation::SamplingModel& model) {
  return model.trials > 0 || std::ranges::all_of(model.labels(), [](const std::string& label) {
           return Quantity::parse(label).has_value();
         });
}

void add_constant(const Draft& draft, const Phrase& way) {
  const Posed& posed = draft.posed();
  if (!draft.wants(constant_step) || !posed.normaliser || !posed.normaliser_value) return;
  add_fact(draft, {.kind = &constant_step, .title = posed.print(*posed.normaliser), .method = say(way)},
           {.value = *posed.normaliser_value, .unusable = posed.normaliser});
}

void add_mode(const Draft& draft) {
  const Posed& posed = draft.posed();
  Found mode;
  // One formula must serve for every value of the parameters.
  for (const Case* each : draft.study().ordinary(5)) {
    if (each->trial.truth.empty()) continue;
    const Found here = mode_of(posed.statement, each->at(each->trial.truth));
    if (!here || (mode && *mode != *here)) return;
    mode = here;
  }
  if (!mode) return;
  const Text way = say(
      {"Differentiate the logarithm of the density with respect to the variable, and compare with the ends of the support.",
       "对密度的对数关于自变量求导，再与支撑集的端点比较。"});
  add_fact(draft,
           {.kind = &mode_step, .title = math("argmax f(#)", {posed.print(algebra::observation())}), .method = way},
           {*mode});
}

// The three steps about one estimator. `step` has their address, and `aim` is what it estimates.
void add_estimator_facts(const Draft& draft, const Step& step, const Expr& estimator, const Expr& aim, bool bias_only) {
  const Math name = draft.posed().print(estimator);
  const algebra::Statement& statement = draft.posed().statement;
  const bool is_extreme = estimator.has(algebra::Kind::least) || estimator.has(algebra::Kind::greatest);
  const auto add = [&](const StepKind& kind, const Math& title, const Phrase& way, const Fact& fact) {
    if (bias_only && &kind != &bias_step) return;
    Step own = step;
    own.kind = &kind;
    own.title = title;
    own.method = say(way);
    add_fact(draft, std::move(own), fact);
  };
  const Found mean = at_ordinary_point(
      draft.study(), [&](const algebra::Values& values) { return expected_value(statement, estimator, values); });
  if (!mean) return;
  add(expected_step, math("E[#]", {name}), is_extreme ? by_extreme : by_terms, {*mean});
  const auto spread_at = [&](const algebra::Values& values) { return sampling_variance(statement, estimator, values); };
  const Found spread = draft.wants(spread_step) ? at_ordinary_point(draft.study(), spread_at) : Found();
  if (spread) {
    add(spread_step, math("Var(#)", {name}), is_extreme ? by_extreme : by_terms,
        {*spread,
         {{&causes::one_observation, statement.sized(*spread * algebra::sample_size())},
          {&causes::mean_square, *spread + *mean * *mean}}});
  }
  add(bias_step, math("E[#] - #", {name, draft.posed().print(aim)}),
      {"Find the estimator's mean first, in the parameter and n.", "先求出估计量的期望，用参数和 n 表示。"},
      {simplify(*mean - aim), {{&causes::bias_reversed, aim - *mean}}});
}

}  // namespace

void add_distribution_facts(const Draft& draft) {
  const Posed& posed = draft.posed();
  const algebra::Statement& statement = posed.statement;
  if (!posed.can_derive) return;
  const Phrase& way = statement.is_discrete ? by_series : by_substitution;
  add_constant(draft, way);
  if (!draft.wants(mean_step) && !draft.wants(variance_step) && !draft.wants(mode_step)) return;
  if (statement.has_shares || !has_numbers_for_values(draft.study().estimation().model())) return;
  const Expr x = algebra::observation();
  const auto moment = [&](const Expr& of_x) {
    return at_ordinary_point(draft.study(), [&](const algebra::Values& values) {
      return simplify(integrate(statement.expectation(of_x), values));
    });
  };
  const Found mean = moment(x), square = moment(x * x);
  if (!mean || !square) return;
  const Math variable = posed.print(x);
  add_fact(draft,
           {.kind = &mean_step,
            .title = math("E[#]", {variable}),
            .working = posed.print(statement.expectation(x)),
            .method = say(way)},
           {*mean});
  Step variance{.kind = &variance_step, .title = math("Var(#)", {variable}), .method = say(way)};
  variance.working = math("E[#²] - E[#]²", {variable, variable});
  variance.explanation =
      say({"The mean of the square is {square}.", "平方的均值为 {square}。"}, {{"square", posed.print(*square).text}});
  add_fact(draft, std::move(variance), {simplify(*square - *mean * *mean), {{&causes::mean_square, *square}}});
  if (draft.wants(mode_step)) add_mode(draft);
}

void add_sampling_facts(const Draft& draft) {
  const Posed& posed = draft.posed();
  const algebra::Statement& statement = posed.statement;
  if (!posed.can_derive) return;
  const std::vector<std::string>& names = draft.study().estimation().parameters();
  const bool has_information = statement.has_fixed_support() && !statement.has_shares;
  for (std::size_t i = 0; i < names.size() && has_information && draft.wants(information_step); ++i) {
    const Expr& unknown = statement.parameters[i].symbol;
    const Found each = at_ordinary_point(
        draft.study(), [&](const algebra::Values& values) { return fisher_information(statement, unknown, values); });
    if (!each) continue;
    const Text way = say(
        {"Differentiate the logarithm of one observation's density twice, take the mean over its values, and change the sign. Independent observations add their information.",
         "对单个观测值的对数密度求二阶导数，取期望并变号。相互独立的观测，信息量相加。"});
    add_fact(draft,
             {.kind = &information_step,
              .parameter = names[i],
              .title = math("I(#)", {posed.print(unknown)}),
              .method = way},
             {statement.sized(algebra::sample_size() * *each), {{&causes::one_observation, *each}}});
  }
  if (!draft.wants(expected_step) && !draft.wants(spread_step) && !draft.wants(bias_step)) return;
  for (const Method method : {Method::mle, Method::moments, Method::map, Method::posterior_mean}) {
    const std::string of(name_of(method));
    const bool is_named = std::ranges::contains(draft.detail.subjects, of);
    // A table of shares would repeat the same three lines for each row.
    if (!is_named && (method != Method::mle || (statement.has_shares && !draft.detail.tables))) continue;
    for (std::size_t i = 0; i < names.size(); ++i) {
      const Found estimator = draft.study().exists({method, i}) ? draft.workings->estimator({method, i}) : Found();
      if (!estimator) continue;
      const Step address{.parameter = names[i], .of = of, .of_is_implied = method == Method::mle};
      add_estimator_facts(draft, address, *estimator, statement.parameters[i].symbol, false);
    }
  }
  for (const auto& [subject, estimator] : draft.subjects(false)) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      add_estimator_facts(draft, {.parameter = names[i], .of = subject}, estimator, statement.parameters[i].symbol,
                          i > 0);
    }
  }
}

}  // namespace bayeskit::homework
