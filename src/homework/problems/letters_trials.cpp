#include "homework/problems/letters_trials.hpp"

#include <algorithm>
#include <array>

#include "formula/spelling.hpp"
#include "homework/problems/kinds.hpp"
#include "homework/sheet/sentences.hpp"
#include "support/untyped.hpp"

namespace bayeskit::homework {
namespace {

using estimation::Estimation;

constexpr std::size_t most_letters = 8;

}  // namespace

Trials::Trials(const Input& problem)
    : path_(problem["options"].path()), options_(without(problem["options"].value(), {"language", "success"})) {
  if (const Input letters = problem["letters"]) {
    if (options_.get("family") != "custom") {
      letters.reject({"absent, since only a custom family's formulas need their letters declared",
                      "空（只有自定义分布的公式需要声明字母）"});
    }
    for (const Input& letter : letters.items()) declare(letter.string(), letter);
    constants_ = letters_;
  }
  options_with({});
  notation_.variables = letters_;
  plans_ = plan_trials(options_);
  trials_.emplace(plans_[0], make(plans_[0]));
}

void Trials::declare(const std::string& letter, const Input& place) {
  if (std::ranges::contains(letters_, letter)) return;
  const std::string plain = formula::plain_text(letter).text;
  const bool is_name = formula::is_name(plain) && !plain.contains('%') && plain != "n" && plain != "x";
  if (!is_name || letters_.size() == most_letters) {
    place.reject({"a number, or a letter or its square, such as a or σ^2: at most {most} letters, and neither n nor x",
                  "数、字母或字母的平方（如 a 或 σ^2）；至多 {most} 个字母，且不能是 n 或 x"},
                 {{"most", most_letters}});
  }
  letters_.push_back(letter);
}

// Puts numbers for letters. Without `numbers` it only finds the letters.
Value Trials::substitute(const Input& given, std::span<const double> numbers) {
  const Value& value = given.value();
  if (value.is_object()) {
    Value result = Value::object();
    for (std::size_t i = 0; i < value.size(); ++i) {
      const std::string& key = value.keys()[i];
      result.append(key, key == "family" || key == "density" ? value.at(i) : substitute(given.field(i), numbers));
    }
    return result;
  }
  std::string_view letter = value.string();
  if (!value.is_string() || Quantity::parse(letter.substr(0, letter.find('%')))) return value;
  const bool is_squared = letter.ends_with("^2") || letter.ends_with("²");  // each is two bytes
  if (is_squared) letter.remove_suffix(2);
  declare(std::string(letter), given);
  if (numbers.empty()) return value;
  const double number = numbers[static_cast<std::size_t>(std::ranges::find(letters_, letter) - letters_.begin())];
  return is_squared ? number * number : number;
}

Value Trials::options_with(std::span<const double> numbers) {
  const Input given(options_, path_);
  Value options = options_;
  for (const std::string& key : given.keys()) {
    if (key == "prior" || key == "trials" || key == "constants" || key.starts_with("known")) {
      options.set(key, substitute(given[key], numbers));
    }
  }
  if (constants_.empty() || numbers.empty()) return options;
  Value constants = Value::object().assign(options.get("constants"));
  for (std::size_t i = 0; i < constants_.size(); ++i) constants.set(constants_[i], numbers[i]);
  return options.set("constants", constants);
}

// Whether the letter is a known mean or end, or a prior's mean, and so may be negative.
bool Trials::is_location(const std::string& letter) const {
  const auto is_it = [&](const char* key) { return options_.get(key) == Value(letter); };
  return options_.get("prior").get("mean") == Value(letter) ||
         std::ranges::any_of(std::array{"knownMean", "knownLogMean", "knownMin", "knownMax"}, is_it);
}

LetteredTrial Trials::make(const TrialPlan& plan) {
  // Whole numbers from 2 up, all different, suit every setting and tell the letters apart.
  std::vector<double> numbers{2, 3, 4, 5, 6, 7, 8, 9};
  Random random = plan.random();
  for (std::uint32_t i = 1; i < numbers.size(); ++i) std::swap(numbers[i], numbers[random.below(i + 1)]);
  numbers.resize(letters_.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (plan.is_far && plan.size % 2 == 1 && is_location(letters_[i])) numbers[i] = -numbers[i];
  }
  const Estimation empty = !trials_.empty() && letters_.empty()
                               ? (*this)[0].estimation.with({})
                               : Estimation(estimation::RawData(),
                                            typed<estimation::EstimateOptions>({options_with(numbers), path_}), path_);
  LetteredTrial trial{Trial::draw(empty, plan), numbers};
  add_statistics(trial);
  trial.description = trial.describe();
  for (std::size_t i = 0; i < letters_.size(); ++i) {
    const std::string shown = letters_[i] + " = " + format_number(numbers[i]);
    add_item(trial.description, {shown, shown});
  }
  return trial;
}

// The short names that courses give to this family's statistics.
void Trials::add_statistics(LetteredTrial& trial) {
  const estimation::SamplingModel& model = trial.estimation.model();
  const estimation::SampleStatistics& sample = trial.estimation.sample();
  const auto add = [&](const std::string& name, const Quantity& value) {
    if (trials_.empty()) notation_.variables.push_back(name);
    trial.variables.push_back(value.value());
  };
  for (const char* letter : {"N_", "n_"}) {
    for (std::size_t k = 0; k < model.labels().size(); ++k) {
      add(letter + std::to_string(k + 1), sample.count(k));
    }
  }
  if (model.trials > 0) {
    add("k", sample.sum());
    add("N_H", sample.sum());
    add("N_T", sample.n * model.trials - sample.sum());
  } else if (!model.takes_labels) {
    add("S", *sample.values.scatter);
  }
}

// Null where a far trial is too extreme for the family.
const LetteredTrial* Trials::find(const TrialPlan& plan) {
  auto found = trials_.find(plan);
  try {
    if (found == trials_.end()) found = trials_.emplace(plan, make(plan)).first;
  } catch (const Error&) {
    if (!plan.is_far) throw;
    found = trials_.emplace(plan, std::nullopt).first;
  }
  return found->second ? &*found->second : nullptr;
}

const LetteredTrial& Trials::operator[](std::size_t index) { return *find(plans_[index]); }

Text Trials::explain_notation() const {
  const estimation::SamplingModel& model = trials_.at(plans_[0])->estimation.model();
  Text text =
      say({"Write a formula in n and the sample: x̄ (xbar), Σx (sum x), Σx² (sum x^2), Σ ln x, min x, max x, median x.",
           "用 n 和样本写出公式：x̄（xbar）、Σx（sum x）、Σx²（sum x^2）、Σ ln x、min x、max x、median x。"});
  add_sentence(text,
               say(model.trials > 0     ? Phrase{"k is the number of successes.", "k 表示成功次数。"}
                   : model.takes_labels ? Phrase{"N_1, N_2, … count the values {labels}.",
                                                 "N_1、N_2、…… 依次表示取值 {labels} 出现的次数。"}
                                        : Phrase{"S is Σ(x − x̄)², and S² is the sample variance, Σ(x − x̄)²/(n − 1).",
                                                 "S 表示 Σ(x − x̄)²，S² 表示样本方差 Σ(x − x̄)²/(n − 1)。"},
                   {{"labels", std::vector(model.labels().begin(), model.labels().end())}}));
  if (!letters_.empty())
    add_sentence(text,
                 say({"The question's letters: {letters}.", "题目中的字母：{letters}。"}, {{"letters", letters_}}));
  return text;
}

const LetteredTrial* Trials::refute(const Formula& formula, const Target& target, bool strictly) {
  const LetteredTrial* clipped = nullptr;
  bool agrees_inside = false;
  for (const TrialPlan& plan : plan_trials(options_, &formula)) {
    const LetteredTrial* trial = find(plan);
    const auto solution = trial != nullptr ? trial->solve(target) : std::nullopt;
    if (!solution || (plan.is_far && !formula.within_range(trial->variables, {trial->values}))) continue;
    const double own = trial->evaluate(formula);
    if (!solution->accepts_clipped(own)) return trial;
    if (!solution->accepts(own)) clipped = trial;
    agrees_inside = agrees_inside || !solution->is_clipped();
  }
  return strictly || !agrees_inside ? clipped : nullptr;
}

bool Trials::exists(const Target& target) {
  // Where half of the samples have no estimate, the distribution has none.
  for (std::size_t i = 0; i < count / 2; ++i) {
    if ((*this)[i].solve(target)) return true;
  }
  return false;
}

}  // namespace bayeskit::homework
