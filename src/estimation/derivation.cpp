#include "estimation/derivation.hpp"

#include <algorithm>
#include <cmath>

#include "estimation/hypotheses.hpp"
#include "formula/simplify.hpp"

namespace bayeskit::estimation {
namespace {

using algebra::Expr;
using Lines = std::vector<Line>;

constexpr std::size_t most_shown = 12;  // parameters, or hypotheses
constexpr std::size_t most_nodes = 36;  // of an estimator that is still worth reading

const Math& comma() {
  static const Math between{", ", ",\\quad "};
  return between;
}

void append(Text& text, const Text& sentence) {
  text.english += (text.english.empty() || sentence.english.empty() ? "" : " ") + sentence.english;
  text.chinese += sentence.chinese;
}

Math fraction(const Math& above, const Math& below) {
  return {above.text + '/' + below.text, "\\frac{" + above.latex + "}{" + below.latex + '}'};
}

// "α = 2, β = 3"
Math list_letters(std::span<const Letter> letters) {
  Math list;
  for (const Letter& each : letters)
    list =
        list + (list.text.empty() ? Math() : comma()) + print(each.what) + Math{" = ", " = "} + figure_of(each.value);
  return list;
}

// The steps that the MLE and the MAP share.
class MaximumSteps {
 public:
  // `function` is the logarithm's symbol, and `estimate` the subscript of the result.
  MaximumSteps(const Estimation& estimation, const Symbolic& stated, const WorkedMaximum& worked, Math function,
               std::string estimate)
      : model_(estimation.model()),
        stated_(stated),
        worked_(worked),
        function_(std::move(function)),
        estimate_(std::move(estimate)) {}

  Derivation steps;

  void add(const char* name, const Phrase& title, const Text& explanation, const Lines& lines) {
    steps.push_back({name, say(title), explanation, lines});
  }

  [[nodiscard]] Line line(const Expr& expr) const { return {expr, stated_.values}; }

  [[nodiscard]] Math variables() const {
    if (model_.estimates_shares) return {"p", "p"};
    Math list;
    for (const Expr& unknown : stated_.statement.unknowns())
      list = list + (list.text.empty() ? Math() : Math{", ", ", "}) + print(unknown);
    return list;
  }

  // The function, and where the support lets it be more than 0.
  [[nodiscard]] Line function() const {
    Line whole = line(worked_.maximum->function);
    for (std::size_t i = 0; i < worked_.maximum->parameters.size(); ++i) {
      const Math unknown = comma() + print(stated_.statement.parameters[i].symbol);
      for (const Expr& bound : worked_.maximum->parameters[i].at_least)
        whole = whole + (unknown + Math{" ≥ ", " \\ge "}) + line(bound);
      for (const Expr& bound : worked_.maximum->parameters[i].at_most)
        whole = whole + (unknown + Math{" ≤ ", " \\le "}) + line(bound);
    }
    return whole;
  }

  void add_calculus(const char* name, const Text& on_logarithm) {
    if (!worked_.maximum) return;
    add(name, {"Take the logarithm", "取对数"}, on_logarithm,
        {Line(function_) + "(" + variables() + ") = " + line(worked_.maximum->logarithm) + " + C"});
    Lines derivatives;
    for (std::size_t i = 0; i < worked_.maximum->parameters.size(); ++i)
      derivatives.push_back(Line(differential(i, false)) + " = " + line(worked_.maximum->parameters[i].derivative));
    add("derivative", {"Differentiate", "求导"}, on_derivative(), derivatives);
  }

  void add_solution() {
    const Peak& peak = worked_.peak;
    Lines solutions;
    Lines curvatures;
    for (std::size_t i = 0; i < std::min(peak.point.size(), most_shown); ++i) {
      solutions.push_back(solution(i));
      if (!worked_.maximum || !is_interior() || model_.estimates_shares) continue;
      const Expr& curvature = worked_.maximum->parameters[i].curvature;
      const double at_peak = evaluate(curvature, stated_.statement.at(stated_.values, values_of(peak.point)));
      if (!(at_peak < 0) || std::isinf(at_peak)) continue;
      curvatures.push_back(Line(differential(i, true)) + " = " + line(curvature) +
                           Line({}, ending(Quantity::approximate(at_peak))) + " < 0");
    }
    add("solution", {"Solve", "求解"}, how_solved(), solutions);
    add("maximum",
        peak.point.empty() ? Phrase{"Why there is no estimate", "为什么没有估计值"}
                           : Phrase{"Why it is a maximum", "为什么是最大值"},
        say(why()), curvatures);
  }

 private:
  [[nodiscard]] bool is_interior() const { return worked_.peak.kind == Peak::Kind::interior; }

  // dℓ/dθ, or ∂²ℓ/∂(σ²)²
  [[nodiscard]] Math differential(std::size_t parameter, bool is_second) const {
    const Expr& unknown = stated_.statement.parameters[parameter].symbol;
    const Math sign = model_.parameters.size() > 1 ? Math{"∂", "\\partial "} : Math{"d", "d"};
    const Math square = is_second ? Math{"²", "^2"} : Math();
    const Math by =
        unknown.is(algebra::Kind::symbol) ? print(unknown) : Math{"(", "("} + print(unknown) + Math{")", ")"};
    return fraction(sign + square + function_, sign + Math{by.text, '{' + by.latex + '}'} + square);
  }

  [[nodiscard]] Text on_derivative() const {
    Text text = say(model_.parameters.size() > 1
                        ? Phrase{"Differentiate with respect to each parameter.", "对每个参数求偏导数。"}
                        : Phrase{"Differentiate term by term.", "逐项求导。"});
    for (const Expr& unknown : stated_.statement.unknowns()) {
      const Fields names = {{"unknown", print(unknown).text}, {"letter", print(base_of(unknown)).text}};
      if (unknown.is(algebra::Kind::power)) {
        append(text, say({"The parameter is {unknown} itself, so do not differentiate by {letter}.",
                          "参数是 {unknown} 本身，不要对 {letter} 求导。"},
                         names));
      } else if (worked_.maximum->logarithm.has(log(1 - unknown))) {
        append(text, say({"Mind the minus sign: the derivative of ln(1 − {unknown}) is −1/(1 − {unknown}).",
                          "注意负号：ln(1 − {unknown}) 的导数是 −1/(1 − {unknown})。"},
                         names));
      }
    }
    return text;
  }

  [[nodiscard]] Line solution(std::size_t parameter) const {
    const Expr& unknown = stated_.statement.parameters[parameter].symbol;
    Math hat = print(base_of(unknown));
    hat.text.insert(std::min(hat.text.find('_'), hat.text.size()), "\u0302");
    hat.latex = "{\\hat{" + hat.latex + "}}";
    const Math name = hat + (unknown.is(algebra::Kind::power) ? Math{"²", "^2"} : Math()) +
                      Math{'_' + estimate_, "_{\\mathrm{" + estimate_ + "}}"};
    const Solved& value = worked_.estimates[parameter].value;
    const auto* found = worked_.maximum ? &worked_.maximum->parameters[parameter] : nullptr;
    if (found == nullptr || (!found->solution && !found->in_others)) return name + ending(value);
    Expr formula = found->solution ? *found->solution : *found->in_others;
    if (formula.weight() > most_nodes) return name + ending(value);
    // Of two outcomes, one's share is known as its count over the sum of the two.
    if (const auto& rows = stated_.statement.pieces; rows.size() == 2 && stated_.statement.is_table())
      formula = substitute(formula, algebra::sample_size(), *rows[0].count + *rows[1].count);
    const algebra::Values figures =
        found->solution ? stated_.values : stated_.statement.at(stated_.values, values_of(worked_.peak.point));
    Line whole = Line(name) + " = " + Line(formula, figures);
    whole.numbers = whole.numbers + ending(value, whole.numbers);
    return whole;
  }

  [[nodiscard]] Text how_solved() const {
    const Peak& peak = worked_.peak;
    if (peak.point.empty()) return say({"No single value is best.", "没有唯一的最优值。"});
    const bool is_at_end = peak.kind == Peak::Kind::boundary || peak.kind == Peak::Kind::unbounded;
    if (model_.estimates_shares && peak.kind != Peak::Kind::corner) {
      return say(
          {"The probabilities must sum to 1, so their derivatives are set equal to one Lagrange multiplier, not to zero. Each probability is then its share of the total count.",
           "各概率之和必须为 1，应令各偏导数都等于同一个拉格朗日乘子，而不是等于 0。由此，每个概率等于其计数占总计数的比例。"});
    }
    if (!worked_.maximum) return say({"Compare the function over the whole range.", "在整个取值范围内比较函数值。"});
    Text text;
    if (is_at_end && peak.point.size() == stated_.statement.parameters.size() &&
        std::ranges::none_of(worked_.maximum->parameters,
                             [](const auto& each) { return each.route == algebra::Maximum::Route::root; })) {
      text = say({"Setting the derivative to zero finds nothing here.", "这里令导数为 0 得不到解。"});
    }
    for (const auto& parameter : worked_.maximum->parameters) append(text, parameter.argument);
    return text;
  }

  [[nodiscard]] Phrase why() const {
    if (!is_interior()) return worked_.peak.reason;
    if (model_.is_formula) {
      return {
          "The function bends downward here, and a search of the whole range, with its ends and the edges of the support, finds nothing higher.",
          "函数在此处向下弯曲；在整个参数范围内（包括端点和支撑集的边缘）搜索，也没有更大的值。"};
    }
    return {"This is the only stationary point, and the function bends downward there, so it is the maximum.",
            "这是唯一的驻点，且函数在该点向下弯曲，因此它就是最大值点。"};
  }

  const SamplingModel& model_;
  const Symbolic& stated_;
  const WorkedMaximum& worked_;
  Math function_;
  std::string estimate_;
};

// What the counts in the likelihood are.
Text define_counts(const SamplingModel& model, const algebra::Statement& statement) {
  if (statement.pieces.size() == 1 && !model.counts_labels) return {};
  if (model.trials > 0)
    return say({"N_H counts the successes, and N_T the failures.", "N_H 是成功次数，N_T 是失败次数。"});
  if (!model.counts_labels)
    return say({"N_1, N_2, … count the observations in each piece, from the lowest.",
                "N_1、N_2、…… 依次是落在各段内的观测个数。"});
  const auto labels = model.labels().first(std::min(model.labels().size(), most_shown));
  return say({"N_1, N_2, … count the values {labels}.", "N_1、N_2、…… 依次是取值 {labels} 出现的次数。"},
             {{"labels", std::vector(labels.begin(), labels.end())}});
}

// The prior of each hypothesis, and then its posterior.
std::array<Lines, 2> weigh(const Estimation& estimation) {
  const Mass constant = estimation.model().constant(estimation.sample()).value_or(Mass{});
  const Posterior posterior = weigh_hypotheses(*estimation.posterior(), constant, most_shown);
  const Quantity evidence = (estimation.posterior()->area_over(*estimation.prior()) * constant).value;
  std::array<Lines, 2> lines;
  for (std::size_t j = 0; j < posterior.hypotheses.size(); ++j) {
    const WeighedHypothesis& each = posterior.hypotheses[j];
    const Math h = print(numbered("h", j));
    const Math prior{"P(" + h.text + ')', "P(" + h.latex + ')'};
    lines[0].emplace_back(prior, prior + ending(each.prior));
    if (!estimation.posterior()->is_proper()) continue;
    const Math left{"P(" + h.text + " | D) = ", "P(" + h.latex + " \\mid D) = "};
    const Math likelihood{"P(D | " + h.text + ") ", "P(D \\mid " + h.latex + ") "};
    const auto closed = [](const Quantity& number) {
      const Math figure = figure_of(number);
      return Math{figure.text.contains('/') ? '(' + figure.text + ')' : figure.text, figure.latex};
    };
    const Math product = closed(each.likelihood->value) + Math{" · ", " \\cdot "} + closed(each.prior);
    lines[1].emplace_back(left + fraction(likelihood + prior, {"P(D)", "P(D)"}),
                          left + fraction(product, closed(evidence)) + ending(each.posterior));
  }
  return lines;
}

}  // namespace

Derivation explain_mle(const Estimation& estimation, const Symbolic& stated, const WorkedMaximum& mle) {
  const SamplingModel& model = estimation.model();
  MaximumSteps work(estimation, stated, mle, {"ℓ", "\\ell"}, "MLE");
  const Line left = Line("L(") + work.variables() + ")";
  const bool drops_factors = stated.statement.pieces.size() > 1 && !stated.statement.is_table();
  Lines lines{mle.maximum ? left + (drops_factors ? Math{" ∝ ", " \\propto "} : Math{" = ", " = "}) + work.function()
                          : left + Math{" = ΠP(x)", " = \\prod P(x_i)"}};
  if (!model.letters.empty()) lines.emplace_back(list_letters(model.letters));
  Text explanation =
      say({"The observations are independent, so their probabilities multiply.", "各观测相互独立，概率相乘。"});
  if (mle.maximum) append(explanation, define_counts(model, stated.statement));
  work.add("likelihood", {"Write the likelihood", "写出似然函数"}, explanation, lines);
  work.add_calculus(
      "logLikelihood",
      say({"The logarithm turns the product into a sum, and has its maximum at the same place. C holds the terms without a parameter.",
           "取对数把乘积变成和，且不改变最大值点。不含参数的项并入常数 C。"}));
  work.add_solution();
  return std::move(work.steps);
}

Derivation explain_map(const Estimation& estimation, const Symbolic& stated, const WorkedMaximum& map) {
  MaximumSteps work(estimation, stated, map, {"J", "J"}, "MAP");
  const Line opening = Line("P(") + work.variables();
  const Math proportional{") ∝ ", ") \\propto "};
  std::array<Lines, 2> lines;  // of the prior, and of the posterior
  if (std::holds_alternative<HypothesesPrior>(*estimation.options().prior)) {
    lines = weigh(estimation);
  } else if (map.maximum) {
    lines = {Lines{opening + proportional + work.line(stated.prior->density)},
             Lines{opening + Math{" | D", " \\mid D"} + proportional + work.function()}};
    if (!stated.prior->letters.empty()) lines[0].emplace_back(list_letters(stated.prior->letters));
  }
  work.add("prior", {"Write the prior", "写出先验"},
           say(estimation.has_flat_prior()
                   ? Phrase{"A flat prior favours no value, so the MAP is the MLE.",
                            "均匀先验不偏向任何取值，因此最大后验估计就是极大似然估计。"}
                   : Phrase{"This is what is believed before the data are seen.", "这是看到数据之前对参数的认识。"}),
           lines[0]);
  work.add(
      "posterior", {"Multiply by the likelihood", "乘以似然函数"},
      say({"The posterior is likelihood × prior / evidence. The evidence has no parameter in it, so it does not move the maximum.",
           "后验 = 似然 × 先验 / 证据。证据不含参数，不影响最大值点。"}),
      lines[1]);
  work.add_calculus(
      "logPosterior",
      say({"J is the log-likelihood plus the log-prior, so −J is a loss plus a regulariser. C is a constant.",
           "J 是对数似然与对数先验之和，因此 −J 就是损失加正则项。C 为常数。"}));
  work.add_solution();
  return std::move(work.steps);
}

Line penalty_line(const Symbolic& stated, const Penalty& penalty) {
  if (penalty.kind == "none") return "R = 0";
  if (!stated.prior) return Math{"R = -ln P(θ)", "R = -\\ln P(\\theta)"};
  const Expr regulariser = -expand_logs(log(stated.prior->density));
  Line line(regulariser, stated.values);
  // A ridge penalty is known by its strength, so that is worked out.
  if (const auto strength = find(penalty.values, "strength"); strength && penalty.kind == "l2") {
    const Expr square = part_factors(regulariser, stated.statement.letters()).with;
    line.numbers = figure_of(*strength) + Math{" · ", " \\cdot "} + Line(square, stated.values).numbers;
  }
  return Line("R = ") + line;
}

}  // namespace bayeskit::estimation
