#include "homework/problems/derivation/wording.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "formula/simplify.hpp"
#include "homework/problems/derivation/named_law.hpp"
#include "homework/problems/family_words.hpp"
#include "homework/sheet/sentences.hpp"

namespace bayeskit::homework {
namespace {

using algebra::Expr;
using estimation::SampleSummary;

Text same(const std::string& text) { return {text, text}; }

// An end that is absent is empty.
std::string range_text(const std::string& lower, const std::string& name, const std::string& upper,
                       bool is_closed = false) {
  const std::string less = is_closed ? " ≤ " : " < ";
  if (upper.empty()) return lower.empty() ? name : name + (is_closed ? " ≥ " : " > ") + lower;
  return (lower.empty() ? "" : lower + less) + name + less + upper;
}

std::string end_text(const Posed& posed, const Expr& end) { return end.is_infinite() ? "" : posed.print(end).text; }

Text clause(const std::string& formula, const std::string& range, const std::string& variable) {
  if (range == variable) return same(formula);
  return say({"{formula} for {range}", "{formula}（{range}）"}, {{"formula", formula}, {"range", range}});
}

// As the teacher typed it, where the question is about the very form: a distribution function, or an unknown constant.
Text typed_formula(const estimation::CustomFamily& family, const std::string& x, bool is_discrete) {
  Text text;
  if (family.probabilities) {
    for (const auto& [value, chance] : *family.probabilities)
      add_item(text, same(("P(" + x + " = ").append(value).append(") = ").append(chance.spelled())));
    return text;
  }
  const std::string name = (family.cdf ? "F(" : is_discrete ? "P(" : "f(") + x + ") = ";
  for (const auto& [ends, formula] : written_pieces(family))
    add_item(text, clause(name + formula.spelled(),
                          range_text(written_end(ends, 0), x, written_end(ends, 1), is_discrete), x));
  return text;
}

std::string label_of_row(const Study& study, std::size_t row) {
  const estimation::SamplingModel& model = study.estimation().model();
  return model.trials > 0 ? study.posed().print(study.posed().statement.pieces[row].lower).text : model.labels()[row];
}

// Where a piece holds, such as "x = 2" or "0 < x < 1".
std::string place_of(const Study& study, std::size_t index) {
  const Posed& posed = study.posed();
  const algebra::Statement& statement = posed.statement;
  const algebra::Statement::Piece& piece = statement.pieces[index];
  if (statement.is_table()) return statement.variable + " = " + label_of_row(study, index);
  if (statement.is_discrete && piece.lower.is_whole() && statement.pieces.size() == 1) {
    const std::string last = piece.upper.is_infinite() ? "" : ", " + end_text(posed, piece.upper);
    return statement.variable + " = " + end_text(posed, piece.lower) + ", " + end_text(posed, piece.lower + 1) + ", …" +
           last;
  }
  std::string range =
      range_text(end_text(posed, piece.lower), statement.variable, end_text(posed, piece.upper), statement.is_discrete);
  // A value at which two pieces meet belongs to the later.
  if (index > 0 && !statement.is_discrete)
    range.replace(range.find_first_of("<>"), 1, piece.upper.is_infinite() ? "≥" : "≤");
  return range;
}

Text describe_distribution(const Study& study) {
  const Posed& posed = study.posed();
  const algebra::Statement& statement = posed.statement;
  const auto* own = std::get_if<estimation::CustomFamily>(&study.options().family);
  const bool is_as_typed = own != nullptr && (posed.normaliser || own->cdf);
  Text formulas = is_as_typed ? typed_formula(*own, statement.variable, statement.is_discrete) : Text();
  for (std::size_t i = 0; i < statement.pieces.size() && !is_as_typed; ++i) {
    const std::string density = posed.print(statement.pieces[i].density).text;
    add_item(formulas, statement.is_table()
                           ? same("P(" + place_of(study, i) + ") = " + density)
                           : clause((statement.is_discrete ? "P(" : "f(") + statement.variable + ") = " + density,
                                    place_of(study, i), statement.variable));
  }
  const estimation::SamplingModel& model = study.estimation().model();
  if (model.is_formula)
    return say({"the distribution with {formulas}", "如下分布的总体：{formulas}"}, {{"formulas", formulas}});
  return say({"the {family} distribution, with {formulas}", "服从{family}的总体：{formulas}"},
             {{"family", family_name(model.name)}, {"formulas", formulas}});
}

Text describe_data(const estimation::Data& data, const estimation::EstimateOptions& options) {
  const auto listed = [](const estimation::RawData& values) {
    Text text;
    for (const Label& value : values) {
      const bool is_first = &value == values.data();
      text = {text.english + (is_first ? "" : ", ") + value.spelled(),
              text.chinese + (is_first ? "" : "，") + value.spelled()};
    }
    return text;
  };
  if (const auto* values = std::get_if<estimation::RawData>(&data)) {
    if (!options.weights) return listed(*values);
    return say({"{values}, with the weights {weights}", "{values}，权重依次为 {weights}"},
               {{"values", listed(*values)}, {"weights", listed(*options.weights)}});
  }
  using Figure = std::pair<std::optional<Given<>> SampleSummary::*, Phrase>;
  // clang-format off
  constexpr auto figures = std::to_array<Figure>({
      {&SampleSummary::n, {"n = {v}", "n = {v}"}}, {&SampleSummary::successes, {"{v} successes", "成功 {v} 次"}},
      {&SampleSummary::failures, {"{v} failures", "失败 {v} 次"}}, {&SampleSummary::sum, {"Σx = {v}", "Σx = {v}"}},
      {&SampleSummary::mean, {"x̄ = {v}", "x̄ = {v}"}}, {&SampleSummary::sum_of_squares, {"Σx² = {v}", "Σx² = {v}"}},
      {&SampleSummary::sum_of_squared_deviations, {"Σ(x − x̄)² = {v}", "Σ(x − x̄)² = {v}"}},
      {&SampleSummary::variance, {"Σ(x − x̄)²/n = {v}", "Σ(x − x̄)²/n = {v}"}},
      {&SampleSummary::unbiased_variance, {"Σ(x − x̄)²/(n − 1) = {v}", "Σ(x − x̄)²/(n − 1) = {v}"}},
      {&SampleSummary::min, {"min x = {v}", "min x = {v}"}}, {&SampleSummary::max, {"max x = {v}", "max x = {v}"}},
      {&SampleSummary::sum_of_logs, {"Σ ln x = {v}", "Σ ln x = {v}"}},
      {&SampleSummary::sum_of_squared_logs, {"Σ(ln x)² = {v}", "Σ(ln x)² = {v}"}},
      {&SampleSummary::sum_of_log_complements, {"Σ ln(1 − x) = {v}", "Σ ln(1 − x) = {v}"}},
  });
  // clang-format on
  const auto& summary = std::get<SampleSummary>(data);
  Text text;
  for (const auto& [member, phrase] : figures) {
    if (summary.*member) add_item(text, say(phrase, {{"v", short_figure(*(summary.*member)).text}}));
  }
  for (const auto& [label, count] : summary.counts.value_or(ByName<Label>())) {
    add_item(text, say({"{label}, {count} times", "{label} 出现 {count} 次"}, {{"label", label}, {"count", count}}));
  }
  return text;
}

Text describe_letters(const Study& study) {
  const Posed& posed = study.posed();
  std::vector<std::string> unknown, known;
  for (const auto& [symbol, lower, upper, is_whole] : posed.statement.parameters) {
    const std::string name = posed.print(symbol).text;
    // Or the range of the next would seem to be this one's too.
    const bool is_free = lower.is_infinite() && upper.is_infinite() && posed.statement.parameters.size() > 1;
    unknown.push_back(posed.statement.has_shares ? name
                      : is_free                  ? "-∞ < " + name + " < ∞"
                                                 : between(posed, lower, name, upper));
  }
  Text text = say(unknown.size() > 1 ? Phrase{"The unknown parameters are {names}.", "未知参数为 {names}。"}
                  : posed.statement.parameters[0].is_whole
                      ? Phrase{"The unknown parameter is the whole number {names}.", "未知参数为整数 {names}。"}
                      : Phrase{"The unknown parameter is {names}.", "未知参数为 {names}。"},
                  {{"names", unknown}});
  if (posed.normaliser)
    add_sentence(text, say({"{letter} is the constant that makes the total 1.", "{letter} 是使总概率为 1 的常数。"},
                           {{"letter", posed.normaliser->name()}}));
  if (study.lettering() == nullptr) {
    for (const estimation::Letter& letter : estimation::symbolic(study.estimation()).letters) {
      if (std::ranges::contains(posed.letters, base_of(letter.what)))
        known.push_back(posed.print(letter.what).text + " = " + short_figure(letter.value).text);
    }
  } else {
    for (const Lettering::Letter& letter : study.lettering()->letters()) {
      const auto [lower, upper] = letter.range.value_or(estimation::Interval{-HUGE_VAL, HUGE_VAL});
      known.push_back(between(posed, Quantity::decimal(lower), letter.name, Quantity::decimal(upper)));
    }
  }
  if (!known.empty()) add_sentence(text, say({"Known: {letters}.", "已知：{letters}。"}, {{"letters", known}}));
  return text;
}

Text describe_hypotheses(const estimation::HypothesesPrior& prior, const ByName<std::string>& texts) {
  const auto spelled = [&](const Quantity& number, const Place& option) {
    const std::string& text = item_named(texts, option.path);
    return text.empty() ? format_number(number.value()) : text;
  };
  Text cases;
  for (std::size_t i = 0; i < prior.values.size(); ++i) {
    const Place option = Place("prior.values")[i];
    std::string point;
    if (const auto* named = std::get_if<ByName<Given<>>>(&prior.values[i])) {
      for (const auto& [name, number] : *named)
        point += (point.empty() ? "" : ", ") + name + " = " + spelled(number, option[name]);
    } else {
      point = spelled(std::get<Given<>>(prior.values[i]), option);
    }
    const std::string chance = prior.probabilities ? spelled((*prior.probabilities)[i], Place("prior.probabilities")[i])
                                                   : "1/" + std::to_string(prior.values.size());
    add_item(cases, same(("P(" + point + ") = ").append(chance)));
  }
  return say({"The prior is {cases}.", "先验为 {cases}。"}, {{"cases", cases}});
}

Text describe_prior(const Study& study) {
  const Posed& posed = study.posed();
  const WrittenOptions& options = study.options();
  if (const auto* listed = options.prior ? std::get_if<estimation::HypothesesPrior>(&*options.prior) : nullptr)
    return describe_hypotheses(*listed, options.texts);
  if (!posed.prior) return {};
  const auto& [symbol, lower, upper, is_whole] = posed.under_prior[0];
  if (*posed.prior == 1) return say({"The prior is flat over the whole range.", "先验在整个取值范围内是平坦的。"});
  const std::string density = posed.print(*posed.prior).text;
  auto named = recognise_law(log(*posed.prior), posed.statement, lower, upper);
  if (!named) {
    const std::string name = posed.print(symbol).text;
    return say({"The prior's density is in proportion to {density}.", "先验密度正比于 {density}。"},
               {{"density", clause(density, between(posed, lower, name, upper), name)}});
  }
  for (Expr& argument : named->arguments) argument = simplify(argument);
  return say(
      {"The prior is {law}, whose density is in proportion to {density}.", "先验为 {law}，其密度正比于 {density}。"},
      {{"law", named->print({}).text}, {"density", density}});
}

// Those that the solution is written in.
Text describe_counts(const Study& study) {
  const Posed& posed = study.posed();
  std::vector<std::string> letters;
  Text conditions;
  const auto add = [&](const Expr& letter, const std::string& condition) {
    letters.push_back(letter.name());
    add_item(conditions, same(condition));
  };
  for (const Count& count : posed.counts) add(count.letter, count.written);
  for (std::size_t i = 0; i < posed.statement.pieces.size() && posed.statement.has_fixed_pieces(); ++i) {
    const std::optional<Expr>& count = posed.statement.pieces[i].count;
    if (count && count->is(algebra::Kind::symbol) && !posed.is_taken(*count)) add(*count, place_of(study, i));
  }
  if (letters.empty()) return {};
  return say(letters.size() == 1 ? Phrase{"{letters} counts the observations with {conditions}.",
                                          "{letters} 表示满足 {conditions} 的观测个数。"}
                                 : Phrase{"{letters} count, in turn, the observations with {conditions}.",
                                          "{letters} 依次表示满足以下条件的观测个数：{conditions}。"},
             {{"letters", letters}, {"conditions", conditions}});
}

std::vector<std::string> names_of(const Posed& posed, const algebra::Exprs& letters) {
  std::vector<std::string> names;
  for (const Expr& letter : letters) names.push_back(posed.print(letter).text);
  return names;
}

}  // namespace

std::string between(const Posed& posed, const Expr& lower, const std::string& name, const Expr& upper) {
  return range_text(end_text(posed, lower), name, end_text(posed, upper));
}

Text describe_question(const Study& study, const estimation::Data* data) {
  const algebra::Statement& statement = study.posed().statement;
  const Phrase opening =
      data != nullptr       ? Phrase{"Independent observations are drawn from {law}.", "样本独立地取自{law}。"}
      : statement.size == 1 ? Phrase{"One observation {x} is drawn from {law}.", "一个观测值 {x} 取自{law}。"}
      : statement.size
          ? Phrase{"{n} independent observations of {x} are drawn from {law}.", "{x} 的 {n} 个独立观测值取自{law}。"}
          : Phrase{"{x}₁, …, {x}ₙ are drawn independently from {law}.", "{x}₁, …, {x}ₙ 独立地取自{law}。"};
  Text text = say(
      opening, {{"x", statement.variable}, {"n", statement.size.value_or(0)}, {"law", describe_distribution(study)}});
  add_sentence(text, describe_letters(study));
  add_sentence(text, describe_prior(study));
  if (data != nullptr)
    add_sentence(
        text, say({"Data: {data}.", "数据：{data}。"}, {{"data", describe_data(*data, study.estimation().options())}}));
  if (const auto* coin = std::get_if<Bernoulli>(&study.options().family); coin != nullptr && coin->success)
    add_sentence(text, say({"{label} counts as 1.", "{label} 记为 1。"}, {{"label", coin->success->spelled()}}));
  add_sentence(text, describe_counts(study));
  return text;
}

Text explain_notation(const Study& study, bool with_parameters) {
  const Posed& posed = study.posed();
  const estimation::SamplingModel& model = study.estimation().model();
  const std::string& x = posed.statement.variable;
  Text text = say(
      posed.statement.size == 1 ? Phrase{"Write a formula in {x}.", "用 {x} 写出公式。"}
      : model.counts_labels
          ? Phrase{"Write a formula in n and the counts.", "用 n 和各计数写出公式。"}
          : Phrase{"Write a formula in n and the sample: {x}\u0304 ({x}bar), Σ{x} (sum {x}), Σ{x}² (sum {x}^2), Σ ln {x}, min {x}, max {x}, median {x}.",
                   "用 n 和样本写出公式：{x}\u0304（{x}bar）、Σ{x}（sum {x}）、Σ{x}²（sum {x}^2）、Σ ln {x}、min {x}、max {x}、median {x}。"},
      {{"x", x}});
  add_sentence(text, describe_counts(study));
  if (model.trials > 1 && !posed.is_taken(algebra::symbol("k")))
    add_sentence(text, say({"k is the number of successes.", "k 表示成功次数。"}));
  std::vector<std::string> letters = names_of(posed, posed.letters);
  if (with_parameters) letters.insert_range(letters.begin(), names_of(posed, posed.statement.unknowns()));
  if (!letters.empty())
    add_sentence(text,
                 say({"The question's letters: {letters}.", "题目中的字母：{letters}。"}, {{"letters", letters}}));
  if (study.own() != nullptr)
    add_sentence(text, say({"The data's numbers may stand for any of these.", "也可以直接代入数据。"}));
  return text;
}

Text explain_parameter_notation(const Study& study) {
  const Posed& posed = study.posed();
  std::vector<std::string> letters = names_of(posed, posed.statement.unknowns());
  letters.append_range(names_of(posed, posed.letters));
  if (!posed.statement.size && !std::ranges::contains(letters, "n")) letters.emplace_back("n");
  return say({"Write a formula in {letters}.", "用 {letters} 写出公式。"}, {{"letters", letters}});
}

}  // namespace bayeskit::homework
