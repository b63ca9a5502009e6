#include "homework/letters_trials.hpp"

#include <algorithm>
#include <cmath>

#include "estimation/custom/search.hpp"
#include "estimation/data_reader.hpp"
#include "formula/spelling.hpp"
#include "homework/verdicts.hpp"
#include "support/parse_double.hpp"
#include "support/sort.hpp"

namespace bayeskit::homework {
namespace {

using estimation::Estimates;
using estimation::Estimation;

constexpr std::size_t most_letters = 8;

// Parameters at which to draw a sample. Every other trial takes larger ones.
std::vector<double> choose_truth(const Estimation& empty, Random& random, bool is_larger) {
  std::vector<double> truth;
  double total = 0;
  for (std::size_t i = 0; i < empty.parameters().size(); ++i) {
    const estimation::Interval domain = empty.likelihood().domain(i);
    const double stretch = is_larger && std::isinf(domain.upper - domain.lower) ? 3 : 1;
    truth.push_back(estimation::ordinary_point(domain, (0.25 + random.uniform() / 2) * stretch));
    total += truth.back();
  }
  if (empty.model().name == "uniform" && truth.size() == 2) truth[1] = truth[0] + 1 + std::abs(truth[1]);
  if (empty.model().name != "categorical") return truth;
  for (double& share : truth) share /= total;
  return truth;
}

// As few digits as keep the values apart, so that a counter-example can be checked by hand.
void shorten(std::vector<double>& values, const estimation::Model& model) {
  for (int digits = 2; digits < 15 && !model.is_discrete; ++digits) {
    std::vector<double> rounded = values;
    for (double& value : rounded) value = *parse_double(format_number(value, digits));
    const auto is_inside = [&](double x) {
      return model.supports(std::nextafter(x, HUGE_VAL)) && model.supports(std::nextafter(x, -HUGE_VAL));
    };
    if (distinct(rounded).size() == values.size() && std::ranges::all_of(rounded, is_inside)) {
      values = rounded;
      return;
    }
  }
}

Estimates estimates_by(const Estimation& estimation, Method method) {
  if (method == Method::unbiased) {
    const auto variance = estimation.unbiased_variance();
    return variance ? Estimates{{estimation.parameters().back(), *variance}} : Estimates();
  }
  constexpr std::array methods{&Estimation::mle, &Estimation::moments, &Estimation::map, &Estimation::posterior_mean};
  return (estimation.*methods.at(static_cast<std::size_t>(method)))();
}

}  // namespace

bool Trial::Solution::accepts(double number) const {
  const double slack = 1e-7 * std::abs(value.value()) + 1e-10;
  return number >= accepted.lower - slack && number <= accepted.upper + slack;
}

std::optional<Trial::Solution> Trial::solve(const Target& target) const {
  std::optional<Estimates>& estimates = solved.at(static_cast<std::size_t>(target.method));
  if (!estimates) estimates = estimates_by(estimation, target.method);
  const auto value = find(*estimates, estimation.parameters()[target.parameter]);
  if (!value) return {};
  Solution solution{*value, {value->value(), value->value()}};
  if (target.method != Method::mle && target.method != Method::map) return solution;
  const estimation::Shape& shape = target.method == Method::mle ? estimation.likelihood() : *estimation.posterior();
  const estimation::Point plateau = shape.peak().plateau;
  if (!plateau.empty()) solution.accepted = {plateau[0].value(), plateau[1].value()};
  const auto [lower, upper] = shape.domain(target.parameter);
  solution.is_clipped = value->value() == lower || value->value() == upper;
  return solution;
}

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
  trials_.reserve(count);
  trials_.push_back(make(0));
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

Trial Trials::make(std::size_t index) {
  // Whole numbers from 2 up, all different, suit every setting and tell the letters apart.
  std::vector<double> numbers{2, 3, 4, 5, 6, 7, 8, 9};
  for (std::uint32_t i = 1; i < numbers.size(); ++i) std::swap(numbers[i], numbers[random_.below(i + 1)]);
  numbers.resize(letters_.size());
  const Estimation empty = index > 0 && letters_.empty()
                               ? trials_[0].estimation.with({})
                               : Estimation(Input(Value::list()), Input(options_with(numbers), path_));
  estimation::Model& model = empty.model();
  const std::span<const std::string> labels = model.labels();
  std::vector<double> values((model.is_discrete ? 6 : 3) + 3 * labels.size() + index);
  model.draw(random_, choose_truth(empty, random_, index % 2 == 1), values);
  shorten(values, model);

  Value data = values;
  if (!labels.empty()) {
    data = Value::list();
    for (double& value : values) {
      const std::string& label = labels[static_cast<std::size_t>(value)];
      data.push(label);
      value = parse_double(label).value_or(value);
    }
  }
  Trial trial{empty.with(read_sample(model, {data, "sample"}, Input(Value()))), values, numbers};
  add_statistics(trial);
  std::string listed;
  for (const double value : values) listed += (listed.empty() ? "x = " : ", ") + format_number(value);
  if (labels.empty()) trial.description = {listed, listed};
  for (std::size_t i = 0; i < letters_.size() + labels.size(); ++i) {
    const std::string shown = notation_.variables[i] + " = " + format_number(trial.variables[i]);
    add_item(trial.description, {shown, shown});
  }
  return trial;
}

// The short names that courses give to this family's statistics.
void Trials::add_statistics(Trial& trial) {
  const estimation::Model& model = trial.estimation.model();
  const estimation::Sample& sample = trial.estimation.sample();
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

const Trial& Trials::operator[](std::size_t index) {
  while (trials_.size() <= index) trials_.push_back(make(trials_.size()));
  return trials_[index];
}

Text Trials::explain_notation() const {
  const estimation::Model& model = trials_[0].estimation.model();
  Text text =
      say({"Write a formula in n and the sample: x̄ (xbar), Σx (sum x), Σx² (sum x^2), Σ ln x, min x, max x, median x.",
           "用 n 和样本写出公式：x̄（xbar）、Σx（sum x）、Σx²（sum x^2）、Σ ln x、min x、max x、median x。"});
  add_sentence(text, say(model.trials > 0     ? Phrase{"k is the number of successes.", "k 表示成功次数。"}
                         : model.takes_labels ? Phrase{"N_1, N_2, … count the values {labels}.",
                                                       "N_1、N_2、…… 依次表示取值 {labels} 出现的次数。"}
                                              : Phrase{"S is Σ(x − x̄)².", "S 表示 Σ(x − x̄)²。"},
                         {{"labels", std::vector(model.labels().begin(), model.labels().end())}}));
  if (!letters_.empty())
    add_sentence(text,
                 say({"The question's letters: {letters}.", "题目中的字母：{letters}。"}, {{"letters", letters_}}));
  return text;
}

const Trial* Trials::refute(const Formula& formula, const Target& target, bool strictly) {
  const Trial* clipped = nullptr;
  bool agrees_inside = false;
  for (std::size_t i = 0; i < count; ++i) {
    const Trial& trial = (*this)[i];
    const auto solution = trial.solve(target);
    if (!solution) continue;
    const bool agrees = solution->accepts(trial.evaluate(formula));
    if (!agrees && !solution->is_clipped) return &trial;
    if (!agrees) clipped = &trial;
    agrees_inside = agrees_inside || !solution->is_clipped;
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
