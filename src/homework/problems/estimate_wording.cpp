#include <algorithm>
#include <array>

#include "homework/problems/estimate_steps.hpp"
#include "homework/sheet/sentences.hpp"

namespace bayeskit::homework {
namespace {

struct Term {
  std::string_view key;
  Phrase words;
};

// clang-format off
constexpr auto fields = std::to_array<Term>({
    {"successes", {"successes", "成功次数"}}, {"failures", {"failures", "失败次数"}}, {"sum", {"sum", "总和"}},
    {"sumOfSquares", {"sum of squares", "平方和"}}, {"mean", {"mean", "均值"}}, {"variance", {"variance", "方差"}},
    {"standardDeviation", {"standard deviation", "标准差"}}, {"knownMean", {"known mean", "已知均值"}},
    {"knownVariance", {"known variance", "已知方差"}}, {"knownStandardDeviation", {"known standard deviation", "已知标准差"}},
    {"knownMin", {"known lower end", "已知下端"}}, {"knownMax", {"known upper end", "已知上端"}},
    {"shape", {"shape", "形状"}}, {"rate", {"rate", "速率"}}, {"scale", {"scale", "尺度"}}, {"alpha", {"α", "α"}},
    {"beta", {"β", "β"}}, {"trials", {"trials", "试验次数"}}, {"from", {"least value", "最小取值"}},
    {"counts", {"counts", "计数"}}, {"density", {"density", "密度"}}, {"support", {"support", "支撑集"}},
    {"parameter", {"parameter", "参数"}}, {"range", {"range", "参数范围"}}, {"probabilities", {"probabilities", "概率"}},
});
// clang-format on

Text translated(std::span<const Term> table, const std::string& key) {
  const auto found = std::ranges::find(table, key, &Term::key);
  return found != table.end() ? say(found->words) : Text{key, key};
}

// "3, 7, 5", or "successes = 70, failures = 30". Keys further in are the user's own names.
Text spell_out(const Value& value, bool is_nested = false) {
  if (value.is_null()) return say({"unbounded", "无界"});
  if (!value.is_list() && !value.is_object()) return {value.spelled(), value.spelled()};
  Text result;
  for (std::size_t i = 0; i < value.size(); ++i) {
    Text item = spell_out(value.at(i), true);
    if (value.is_object()) {
      const Text name = translated(std::span(fields).first(is_nested ? 0 : fields.size()), value.keys()[i]);
      item = say({"{name} = {value}", "{name} = {value}"}, {{"name", name}, {"value", item}});
    }
    result.english += (i == 0 ? "" : ", ") + item.english;
    result.chinese += (i == 0 ? "" : "，") + item.chinese;
  }
  return is_nested ? say({"({items})", "（{items}）"}, {{"items", result}}) : result;
}

Text spell_distribution(const Value& options) {
  Text family = family_name(options.get("family").string());
  const Value settings = without(options, {"family", "prior", "language", "level", "predictAt"});
  if (settings.size() == 0) return family;
  return say({"{family} ({settings})", "{family}（{settings}）"},
             {{"family", family}, {"settings", spell_out(settings)}});
}

}  // namespace

Math from_latex(const std::string& latex) { return {estimation::plain_text(latex), latex}; }

Math parameter_symbol(const estimation::Estimation& estimation, std::string_view name) {
  return estimation.model().estimates_shares ? math("p(#)", {word(name)}) : symbol_of(name);
}

Text describe_estimation(const Input& problem) {
  const Value options = problem["options"].value();
  Text text = say({"Data: {data}. Distribution: {family}.", "数据：{data}。总体：{family}。"},
                  {{"data", spell_out(problem["data"].value())}, {"family", spell_distribution(options)}});
  if (const Value prior = options.get("prior"); !prior.is_null()) {
    add_sentence(text, say({"Prior: {prior}.", "先验：{prior}。"}, {{"prior", spell_distribution(prior)}}));
  }
  return text;
}

}  // namespace bayeskit::homework
