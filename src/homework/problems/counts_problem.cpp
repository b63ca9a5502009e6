#include "homework/problems/counts_problem.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "distributions/shapes/conjugate.hpp"
#include "formula/print.hpp"
#include "formula/spelling.hpp"
#include "homework/problems/indexed_formula.hpp"
#include "homework/sheet/causes.hpp"
#include "homework/sheet/sentences.hpp"
#include "numeric/random.hpp"

namespace bayeskit::homework {
namespace {

using algebra::Expr;
using algebra::symbol;
using Position = IndexedFormula::Position;  // a row n, a class c, a feature m and a value k

constexpr StepKind log_step{
    "logLikelihood",
    {"Log-likelihood", "对数似然函数"},
    {"Each row gives ln π for its class and one logarithm for each feature. Gather the equal terms, and count them.",
     "每一行贡献其类别的 ln π，以及每个特征的一个对数项。把相同的项合并，数出各有多少。"}};
constexpr StepKind mle_step{
    "mle",
    {"Maximum-likelihood estimator", "极大似然估计量"},
    {"The log-likelihood parts into one sum for each set of probabilities, so maximise each alone, keeping its total at 1.",
     "对数似然函数可按各组概率拆开，因此分别求最大值，并保持每组概率之和为 1。"}};
constexpr StepKind map_step{
    "map",
    {"MAP estimator", "最大后验估计量"},
    {"The prior adds its parameter less 1 to each count.", "先验相当于给每个计数加上相应参数减 1。"}};

// The counts and probabilities that a formula may name, in the order of `SeededTable::values_at`.
constexpr std::array counted{"N", "C", "M", "K", "N_c", "π_c", "y_nc"};
constexpr std::array of_bernoulli{"N_mc", "N_cm", "μ_mc", "μ_cm", "θ_mc", "θ_cm", "x_nm"};
constexpr std::array of_categorical{"N_mck", "N_cmk", "μ_mck", "μ_cmk", "θ_mck", "θ_cmk", "x_nmk"};

// A table of labelled rows, with some probabilities and a number for each of the question's letters. A Bernoulli
// feature is 1 where it has the value numbered 0.
struct SeededTable {
  SeededTable(std::uint32_t seed, bool is_bernoulli, std::size_t letter_count)
      : sizes{17 + 2 * seed, 2 + seed % 2, 2 + seed / 2, is_bernoulli ? 2 : 4 - seed / 2 + seed % 2},
        has_values(!is_bernoulli) {
    Random random(seed);
    const auto [rows, classes, features, values] = sizes;
    const auto add_shares = [&](std::vector<double>& shares, std::size_t count) {
      double rest = 1;
      for (std::size_t i = 1; i <= count; ++i)
        rest -= shares.emplace_back(i == count ? rest : rest * (0.1 + 0.5 * random.uniform()));
    };
    add_shares(priors, classes);
    for (std::size_t set = 0; set < classes * features; ++set) add_shares(chances, values);
    for (std::size_t n = 0; n < rows; ++n) {
      labels.push_back(n < classes ? n : random.below(static_cast<std::uint32_t>(classes)));
      for (std::size_t m = 0; m < features; ++m) cells.push_back(random.below(static_cast<std::uint32_t>(values)));
    }
    for (std::size_t i = 0; i < letter_count; ++i) letters.push_back(1.5 + 6 * random.uniform());
  }

  [[nodiscard]] double chance(std::size_t c, std::size_t m, std::size_t k) const {
    return chances[(c * sizes[2] + m) * sizes[3] + k];
  }

  // Of each class, or with `at` of each value of its feature in its class.
  [[nodiscard]] std::vector<double> counts(const Position* at = nullptr) const {
    std::vector<double> all(sizes[at != nullptr ? 3 : 1]);
    for (std::size_t n = 0; n < labels.size(); ++n) {
      if (at == nullptr) all[labels[n]] += 1;
      if (at != nullptr && labels[n] == (*at)[1]) all[cells[n * sizes[2] + (*at)[2]]] += 1;
    }
    return all;
  }

  [[nodiscard]] std::vector<double> values_at(const Position& at) const {
    const auto [n, c, m, any] = at;
    const std::size_t k = has_values ? any : 0;
    const double count = counts(&at)[k];
    const double own = chance(c, m, k);
    std::vector<double> values(sizes.begin(), sizes.end());
    values.insert(values.end(), {counts()[c], priors[c], labels[n] == c ? 1.0 : 0, count, count, own, own, own, own,
                                 cells[n * sizes[2] + m] == k ? 1.0 : 0});
    values.append_range(letters);
    return values;
  }

  [[nodiscard]] double log_likelihood() const {
    double total = 0;
    for (std::size_t n = 0; n < labels.size(); ++n) {
      total += std::log(priors[labels[n]]);
      for (std::size_t m = 0; m < sizes[2]; ++m) total += std::log(chance(labels[n], m, cells[n * sizes[2] + m]));
    }
    return total;
  }

  Position sizes;
  bool has_values;
  std::vector<std::size_t> labels, cells;
  std::vector<double> priors, chances, letters;
};

class Counts {
 public:
  explicit Counts(const CountsProblem& problem) : is_bernoulli(problem.features == CountsProblem::Features::bernoulli) {
    names.assign(counted.begin(), counted.end());
    names.append_range(is_bernoulli ? of_bernoulli : of_categorical);
    if (problem.prior) prior = read(*problem.prior, is_bernoulli, problem.place["prior"]);
    if (problem.class_prior) class_prior = read(*problem.class_prior, false, problem.place["classPrior"]);
    for (std::uint32_t seed = 0; seed < 4; ++seed) tables_.emplace_back(seed, is_bernoulli, letters_.size());
  }

  bool is_bernoulli;
  std::vector<std::string> names;
  algebra::Exprs prior, class_prior;  // the parameter for the first outcome, and that for any other

  using Truth = std::function<double(const SeededTable&, const Position&)>;

  // The peak of the counts under a prior, with `extra` added to each of its parameters.
  [[nodiscard]] Truth peak(bool of_classes, const algebra::Exprs& parameters, int extra = 0) const {
    return [=, this](const SeededTable& table, const Position& at) {
      algebra::Values values;
      for (std::size_t i = 0; i < letters_.size(); ++i)
        values.known.push_back({letters_[i], Quantity::approximate(table.letters[i])});
      estimation::Point exponents;
      for (const double count : table.counts(of_classes ? nullptr : &at)) {
        const double added =
            parameters.empty() ? 0 : evaluate(parameters[exponents.empty() ? 0 : 1], values) + extra - 1;
        exponents.push_back(Quantity::approximate(count + added));
      }
      // A count that the prior takes below zero puts the peak at an end, where no formula holds.
      if (std::ranges::min(exponents).sign() < 0) return std::nan("");
      const auto shape = estimation::dirichlet_shape(exponents, std::vector<std::string>(exponents.size()));
      return shape->peak().point.at(of_classes ? at[1] : is_bernoulli ? 0 : at[3]).value();
    };
  }

  [[nodiscard]] bool agrees(const IndexedFormula& formula, const Truth& truth) const {
    return std::ranges::all_of(tables_, [&](const SeededTable& table) {
      const auto values_at = [&](const Position& at) { return table.values_at(at); };
      return std::ranges::all_of(
          std::array<Position, 3>{{{0, 0, 0, 0}, {1, 1, 1, 1}, {2, 1, 0, 0}}}, [&](const Position& at) {
            const double right = truth(table, at);
            return std::isnan(right) || algebra::is_close(formula.evaluate(at, table.sizes, values_at), right, 1e-9);
          });
    });
  }

 private:
  algebra::Exprs read(const CountsProblem::Prior& given, bool may_be_beta, const Place& place) {
    const auto* beta = std::get_if<CountsProblem::Beta>(&given);
    if (beta != nullptr && !may_be_beta) place["family"].reject(beta->name, {"dirichlet", " dirichlet"});
    if (beta != nullptr) return {parameter(beta->alpha, place["alpha"]), parameter(beta->beta, place["beta"])};
    return algebra::Exprs(2, parameter(std::get<CountsProblem::Dirichlet>(given).alpha, place["alpha"]));
  }

  Expr parameter(const Label& given, const Place& place) {
    const std::string text = given.spelled();
    if (const auto number = Quantity::parse(text); number && *number >= 1) return *number;
    const auto is_same = [&](const std::string& name) { return symbol(name) == symbol(text); };
    if (std::ranges::contains(letters_, symbol(text))) return symbol(text);
    if (!formula::is_name(formula::plain_text(text).text) || text.contains('_') || std::ranges::any_of(names, is_same))
      place.reject(given, {"a number from 1 up, or a letter of its own with no subscript",
                           "不小于 1 的数，或不带下标的独立字母"});
    names.push_back(text);
    return letters_.emplace_back(symbol(text));
  }

  algebra::Exprs letters_;
  std::vector<SeededTable> tables_;
};

struct Mistake {
  const Cause* cause;
  Counts::Truth truth;
};

Judge judge_by(const std::shared_ptr<const Counts>& counts, const Counts::Truth& truth,
               const std::vector<Mistake>& mistakes) {
  return [=](const std::string& typed, auto /*wrong*/) -> Mark {
    const IndexedFormula formula(typed, counts->names);
    if (counts->agrees(formula, truth)) return {Verdict::correct};
    for (const auto& [cause, mistaken] : mistakes) {
      if (counts->agrees(formula, mistaken))
        return {cause->kind == Cause::Kind::mistake ? Verdict::wrong : Verdict::convention, {cause}};
    }
    return {.remark = say(
                {"It gives another value on a table of counts that was tried.", "在试算的计数表上，它给出的值不对。"})};
  };
}

void add_estimators(Worksheet& sheet, const std::shared_ptr<const Counts>& counts, bool of_classes) {
  const char* index = of_classes ? "c" : counts->is_bernoulli ? "mc" : "mck";
  const std::string parameter = of_classes ? "π" : "μ";
  const Expr count = symbol(std::string("N_") + index);
  const Expr total = symbol(of_classes ? "N" : "N_c");
  const Math name = print(symbol(parameter + '_' + index));
  const Counts::Truth mle = counts->peak(of_classes, {});
  const Counts::Truth over_all_rows = [mle](const SeededTable& table, const Position& at) {
    return mle(table, at) * table.counts()[at[1]] / static_cast<double>(table.labels.size());
  };
  sheet.add(
      {.kind = &mle_step,
       .parameter = parameter,
       .judge = judge_by(
           counts, mle, of_classes ? std::vector<Mistake>() : std::vector<Mistake>{{&causes::all_rows, over_all_rows}}),
       .title = math("#_MLE", {bracketed(name)}),
       .formula = print(count / total),
       .method = say({"Each probability is its count's share of the counts in its set.",
                      "每个概率等于其计数在本组总计数中所占的比例。"})});
  const algebra::Exprs& prior = of_classes ? counts->class_prior : counts->prior;
  if (prior.empty()) return;
  const Expr added =
      !of_classes && counts->is_bernoulli ? prior[0] + prior[1] - 2 : symbol(of_classes ? "C" : "K") * (prior[0] - 1);
  sheet.add(
      {.kind = &map_step,
       .parameter = parameter,
       .judge = judge_by(counts, counts->peak(of_classes, prior),
                         {{&causes::mle_for_map, mle}, {&causes::posterior_mean, counts->peak(of_classes, prior, 1)}}),
       .title = math("#_MAP", {bracketed(name)}),
       .formula = print((count + prior[0] - 1) / (total + added)),
       .method =
           say({"Add the pseudo-counts above, and all of them below.", "分子加上自己的伪计数，分母加上全部伪计数。"})});
}

Text describe(const Counts& counts) {
  Text text = say(
      counts.is_bernoulli
          ? Phrase{"A Naive Bayes model has C classes and M features that are 0 or 1. Class c has probability π_c, and in it feature m is 1 with probability μ_mc. Of N rows, N_c are of class c, and in N_mc of those feature m is 1.",
                   "朴素贝叶斯模型有 C 个类别和 M 个取值为 0 或 1 的特征。类别 c 的概率为 π_c，该类别下特征 m 为 1 的概率为 μ_mc。N 行数据中有 N_c 行属于类别 c，其中 N_mc 行的特征 m 为 1。"}
          : Phrase{
                "A Naive Bayes model has C classes and M features of K values each. Class c has probability π_c, and in it feature m has value k with probability μ_mck. Of N rows, N_c are of class c, and in N_mck of those feature m has value k.",
                "朴素贝叶斯模型有 C 个类别和 M 个特征，每个特征有 K 个取值。类别 c 的概率为 π_c，该类别下特征 m 取值 k 的概率为 μ_mck。N 行数据中有 N_c 行属于类别 c，其中 N_mck 行的特征 m 取值为 k。"});
  for (const algebra::Exprs* prior : {&counts.class_prior, &counts.prior}) {
    if (prior->empty()) continue;
    const bool is_beta = prior == &counts.prior && counts.is_bernoulli;
    const std::string law = (is_beta ? "Beta(" : "Dirichlet(") + print((*prior)[0]).text + (is_beta ? ", " : ", …, ") +
                            print((*prior)[1]).text + ')';
    add_sentence(text, say({"The prior of {parameter} is {law}.", "{parameter} 的先验为 {law}。"},
                           {{"parameter", prior == &counts.prior ? "μ" : "π"}, {"law", law}}));
  }
  add_sentence(text, say({"Write the log-likelihood and the estimators in these counts.",
                          "用这些计数写出对数似然函数和各估计量。"}));
  return text;
}

}  // namespace

Worksheet work(const CountsProblem& problem, const Detail& detail) {
  const auto counts = std::make_shared<const Counts>(problem);
  const Expr of_class = symbol("N_c") * log(symbol("π_c"));
  const Expr of_feature = counts->is_bernoulli ? symbol("N_mc") * log(symbol("μ_mc")) +
                                                     (symbol("N_c") - symbol("N_mc")) * log(1 - symbol("μ_mc"))
                                               : symbol("N_mck") * log(symbol("μ_mck"));
  Worksheet sheet;
  sheet.add(
      {.kind = &log_step,
       .judge = judge_by(counts, [](const SeededTable& table, const Position&) { return table.log_likelihood(); }, {}),
       .title = math("ℓ"),
       .formula = counts->is_bernoulli ? math("Σ_c # + Σ_c Σ_m #", {print(of_class), bracketed(print(of_feature))})
                                       : math("Σ_c # + Σ_c Σ_m Σ_k #", {print(of_class), print(of_feature)}),
       .method = say(
           {"ln π_c occurs once for each row of class c, and a feature's logarithm once for each row that it describes.",
            "ln π_c 对类别 c 的每一行出现一次；特征的对数项对它所描述的每一行出现一次。"})});
  add_estimators(sheet, counts, true);
  add_estimators(sheet, counts, false);
  if (!detail.prose) return sheet;
  for (Step& step : sheet.steps) {
    step.notation =
        say({"A formula in the question's symbols. Write a sum as Σ_c or sum_c, and likewise over m, k or the rows n.",
             "用题目中的符号写出公式。求和写作 Σ_c 或 sum_c，对 m、k 或各行 n 求和同理。"});
  }
  sheet.question = describe(*counts);
  return sheet;
}

}  // namespace bayeskit::homework
