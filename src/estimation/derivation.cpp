#include "estimation/report.hpp"

namespace bayeskit::estimation {
namespace {

using Equations = std::vector<Equation>;

DerivationStep step(const char* name, const Phrase& title, const Text& explanation, const Equations& equations) {
  return {name, say(title), explanation, equations};
}

// The function, and then what its symbols stand for.
Equations introduce(const Equation& left_side, const Working& working) {
  Equations equations;
  if (!working.function.empty()) equations.push_back(left_side + working.function);
  for (const auto& [symbol, value, definition] : working.terms) {
    if (!definition.empty()) equations.push_back(symbol + Equation(" = " + definition, latex_result(value)));
  }
  equations.insert(equations.end(), working.cases.begin(), working.cases.end());
  return equations;
}

// The steps that the MLE and the MAP share, from the logarithm on.
class Maximisation {
 public:
  // `function` is the logarithm's symbol, and `estimate` the subscript of the result.
  Maximisation(const Shape& shape, std::string function, std::string estimate)
      : working(shape.working()), peak_(shape.peak()), function_(std::move(function)), estimate_(std::move(estimate)) {}

  Working working;

  void add_logarithm(Derivation& steps, const char* name, const Text& explanation) const {
    if (working.logarithm.empty()) return;
    steps.push_back(step(name, {"Take the logarithm", "取对数"}, explanation,
                         {function_ + '(' + working.variables + ") = " + working.logarithm + " + C"}));
  }

  void add_solution(Derivation& steps) const {
    Equations derivatives;
    Equations solutions;
    Equations curvatures;
    for (std::size_t i = 0; i < working.parameters.size(); ++i) {
      const auto& [symbol, derivative, solution, curvature] = working.parameters[i];
      const Equation sign = working.parameters.size() > 1 ? R"(\partial)" : "d";
      const auto with = [&](std::string_view pattern) { return fill(pattern, {sign, function_, symbol}); };
      if (!derivative.empty()) derivatives.push_back(with(R"(\frac{#1{#2}}{#1{#3}} = )") + derivative);
      if (!curvature.empty() && is_interior()) {
        curvatures.push_back(with(R"(\frac{#1^2{#2}}{#1{#3}^2} = )") + curvature + " < 0");
      }
      if (!peak_.point.empty()) solutions.push_back(solved(symbol, solution, peak_.point[i]));
    }
    if (!derivatives.empty()) {
      const Text remark = working.remark.english.empty()
                              ? say({"Differentiate with respect to each parameter.", "对每个参数求导。"})
                              : working.remark;
      steps.push_back(step("derivative", {"Differentiate", "求导"}, remark, derivatives));
    }
    steps.push_back(step("solution", {"Solve", "求解"}, say(how_solved(!derivatives.empty())), solutions));
    steps.push_back(step("maximum",
                         peak_.point.empty() ? Phrase{"Why there is no estimate", "为什么没有估计值"}
                                             : Phrase{"Why it is a maximum", "为什么是最大值"},
                         say(why()), curvatures));
  }

 private:
  [[nodiscard]] bool is_interior() const { return peak_.kind == Peak::Kind::interior; }

  [[nodiscard]] Equation solved(const std::string& symbol, const Equation& solution, const Quantity& value) const {
    const std::string hat = R"({\hat{)" + symbol + R"(}}_{\mathrm{)" + estimate_ + "}}";
    const std::string result = latex_result(value);
    if (solution.empty()) return hat + result;
    const std::string worked = " = " + solution.numbers;
    return {hat + " = " + solution.symbols,
            hat + (result.contains(worked + ' ') || result.ends_with(worked) ? "" : worked) + result};
  }

  [[nodiscard]] Phrase how_solved(bool has_derivative) const {
    if (peak_.point.empty()) return {"No single value is best.", "没有唯一的最优值。"};
    if (!has_derivative) return {"Compare the function over the whole range.", "在整个取值范围内比较函数值。"};
    if (working.is_constrained)
      return {"Each probability is its share of the total count.", "每个概率等于其计数占总计数的比例。"};
    if (is_interior()) return {"Set the derivative to zero, and solve.", "令导数为 0 并求解。"};
    return {"Setting the derivative to zero finds nothing here. Follow its sign to the end of the range.",
            "这里令导数为 0 得不到解，应根据导数的符号取到范围的端点。"};
  }

  [[nodiscard]] Phrase why() const {
    if (!is_interior()) return peak_.reason;
    if (working.why_maximum.english != nullptr) return working.why_maximum;
    return {"The second derivative is negative everywhere, so the logarithm is concave and this is its only maximum.",
            "二阶导数处处为负，所以对数函数是凹函数，该点是唯一的最大值点。"};
  }

  Peak peak_;
  std::string function_;
  std::string estimate_;
};

}  // namespace

Derivation derive_mle(const Estimation& estimation) {
  const Maximisation mle(estimation.likelihood(), R"(\ell)", "MLE");
  const std::string left_side = "L(" + mle.working.variables + ')';
  Equations equations = introduce(left_side + R"( \propto )", mle.working);
  const Equation product(R"( = \prod_{i=1}^{n} )", R"( = \prod_{i=1}^{)" + latex(estimation.sample().n) + "} ");
  equations.insert(equations.begin(), left_side + product + estimation.model().formula);
  Derivation steps({step(
      "likelihood", {"Write the likelihood", "写出似然函数"},
      say({"The observations are independent, so their probabilities multiply. A factor with no parameter in it can be dropped.",
           "各观测相互独立，概率相乘；不含参数的因子可以略去。"}),
      equations)});
  mle.add_logarithm(
      steps, "logLikelihood",
      say({"The logarithm turns the product into a sum, and has its maximum at the same place. C is a constant.",
           "取对数把乘积变成和，且不改变最大值点。C 为常数。"}));
  mle.add_solution(steps);
  return steps;
}

Derivation derive_map(const Estimation& estimation) {
  if (estimation.posterior() == nullptr) return {};
  const Maximisation map(*estimation.posterior(), "J", "MAP");
  const std::string opening = "P(" + map.working.variables;
  const bool is_flat = estimation.has_flat_prior();
  Derivation steps(
      {step("prior", {"Write the prior", "写出先验"},
            say(is_flat
                    ? Phrase{"A flat prior favours no value, so the MAP is the MLE.",
                             "均匀先验不偏向任何取值，因此最大后验估计就是极大似然估计。"}
                    : Phrase{"This is what is believed before the data are seen.", "这是看到数据之前对参数的认识。"}),
            is_flat ? Equations{opening + R"() \propto 1)"}
                    : introduce(opening + R"() \propto )", estimation.prior()->working())),
       step(
           "posterior", {"Multiply by the likelihood", "乘以似然函数"},
           say({"The posterior is likelihood × prior / evidence. The evidence has no parameter in it, so it does not move the maximum.",
                "后验 = 似然 × 先验 / 证据。证据不含参数，不影响最大值点。"}),
           introduce(opening + R"( \mid D) \propto )", map.working))});
  map.add_logarithm(
      steps, "logPosterior",
      say({"J is the log-likelihood plus the log-prior, so −J is a loss plus a regulariser. C is a constant.",
           "J 是对数似然与对数先验之和，因此 −J 就是损失加正则项。C 为常数。"}));
  map.add_solution(steps);
  return steps;
}

}  // namespace bayeskit::estimation
