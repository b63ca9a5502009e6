#include "formula/formula.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "formula/line.hpp"
#include "formula/median.hpp"
#include "formula/spelling.hpp"
#include "formula/tokens.hpp"
#include "numeric/special.hpp"

namespace bayeskit {
namespace {

using Operation = Formula::Operation;

// Whether operands other than 0 must give a result other than 0.
bool scales(Operation operation) {
  return operation == Operation::exp || (operation >= Operation::multiply && operation <= Operation::power);
}

double factorial(double number) { return std::tgamma(number + 1); }

Quantity factorial(const Quantity& number) {
  if (!number.is_integer() || number < 0 || number > 170) return Quantity::approximate(factorial(number.value()));
  Quantity result = 1;
  for (int factor = 2; factor <= number.value(); ++factor) result *= factor;
  return result;
}

// As a running product, since the factorials overflow long before the result does.
template <Number N>
N choose(const N& all, const N& some) {
  const double count = std::min(value_of(some), value_of(all - some));
  if (count != std::trunc(count) || count > 500) return factorial(all) / factorial(some) / factorial(all - some);
  N result = count < 0 ? 0 : 1;
  for (int i = 0; i < count; ++i) result = result * (all - i) / (i + 1);
  return result;
}

template <Number N>
class Evaluator {
 public:
  Evaluator(std::span<const Formula::Node> nodes, std::span<const N> variables, Observations<N> sample)
      : nodes_(nodes), variables_(variables), sample_(sample), aggregates_(sample.values.empty() ? 0 : nodes.size()) {}

  N whole() { return at(nodes_.size() - 1, sample_.values.empty() ? N(0) : sample_.values[0]); }

  N at(std::size_t index, const N& x) {
    const Formula::Node& node = nodes_[index];
    switch (node.operation) {
      case Operation::number:
        return as<N>(node.number);
      case Operation::e:
        return inexact<N>(std::numbers::e);
      case Operation::pi:
        return inexact<N>(std::numbers::pi);
      case Operation::variable:
        return variables_[node.left];
      case Operation::observation:
        return x;
      case Operation::size:
        return size();
      default:
        break;
    }
    if (node.operation < Operation::sum) {
      const N operand = at(node.left, x);
      return watched(node.operation, unary(node.operation, operand), operand, operand);
    }
    if (node.operation >= Operation::add) return watched_binary(node.operation, at(node.left, x), at(node.right, x));
    if (sample_.values.empty()) return inexact<N>(NAN);
    // Each is computed once, or nested sums would cost a power of the sample's size.
    if (!aggregates_[index]) aggregates_[index] = aggregate(node);
    return *aggregates_[index];
  }

  static N unary(Operation operation, const N& operand) {
    using std::abs, std::exp, std::log, std::sqrt;
    switch (operation) {
      case Operation::negate:
        return -operand;
      case Operation::percent:
        return operand / 100;
      case Operation::log:
        return log(operand);
      case Operation::exp:
        return exp(operand);
      case Operation::root:
        return sqrt(operand);
      case Operation::abs:
        return abs(operand);
      case Operation::normal:
        return inexact<N>(std::erfc(-value_of(operand) / std::numbers::sqrt2) / 2);
      case Operation::sign:
        return std::isnan(value_of(operand)) ? operand : N(operand > 0 ? 1 : operand < 0 ? -1 : 0);
      case Operation::digamma:
        return inexact<N>(digamma(value_of(operand)));
      default:
        return factorial(operation == Operation::gamma ? operand - 1 : operand);
    }
  }

  static N binary(Operation operation, const N& left, const N& right) {
    using std::pow;
    switch (operation) {
      case Operation::add:
        return left + right;
      case Operation::subtract:
        return left - right;
      case Operation::multiply:
        return left * right;
      case Operation::divide:
        return left / right;
      case Operation::power:
        return pow(left, right);
      case Operation::choose:
        return choose(left, right);
      default:
        return (operation == Operation::min) == (left < right) || std::isnan(value_of(left)) ? left : right;
    }
  }

  bool has_left_range = false;

 private:
  N watched(Operation operation, N result, const N& left, const N& right) {
    const double size = std::abs(value_of(result));
    if ((size < 1e-300 || size > 1e300) && (scales(operation) || operation == Operation::factorial ||
                                            operation == Operation::gamma || operation == Operation::choose)) {
      has_left_range = has_left_range || (std::isnormal(value_of(left)) && std::isnormal(value_of(right)));
    }
    return result;
  }

  N watched_binary(Operation operation, const N& left, const N& right) {
    return watched(operation, binary(operation, left, right), left, right);
  }

  [[nodiscard]] N weight(std::size_t i) const { return sample_.weights.empty() ? N(1) : sample_.weights[i]; }

  [[nodiscard]] N size() const {
    N total = sample_.weights.empty() ? static_cast<int>(sample_.values.size()) : 0;
    for (const N& each : sample_.weights) total += each;
    return total;
  }

  N aggregate(const Formula::Node& node) {
    const Operation operation = node.operation;
    std::vector<N> terms;
    for (const N& x : sample_.values) terms.push_back(at(node.left, x));
    if (operation == Operation::median) return median(terms);
    const bool is_extreme = operation == Operation::least || operation == Operation::greatest;
    N result = is_extreme ? terms[0] : N(operation == Operation::product ? 1 : 0);
    for (std::size_t i = 0; i < terms.size(); ++i) {
      if (is_extreme) {
        result = binary(operation == Operation::least ? Operation::min : Operation::max, result, terms[i]);
      } else if (operation == Operation::product) {
        result = watched_binary(Operation::multiply, result, watched_binary(Operation::power, terms[i], weight(i)));
      } else {
        result += terms[i] * weight(i);
      }
    }
    return operation == Operation::mean ? result / size() : result;
  }

  [[nodiscard]] N median(const std::vector<N>& terms) const {
    std::vector<double> numbers;
    std::vector<double> weights;
    for (const N& term : terms) {
      weights.push_back(value_of(weight(numbers.size())));
      numbers.push_back(value_of(term));
    }
    const auto [low, high] = middle_terms(numbers, weights);
    return (terms[low] + terms[high]) / 2;
  }

  std::span<const Formula::Node> nodes_;
  std::span<const N> variables_;
  Observations<N> sample_;
  std::vector<std::optional<N>> aggregates_;
};

// Refuses a result that finite operands should not have given. ln 0 is allowed, being a zero score's logarithm.
void check_defined(const Formula::Node& node, const Quantity& result, const Quantity& left, const Quantity& right) {
  const auto is_finite = [](const Quantity& number) { return number.is_exact() || std::isfinite(number.value()); };
  const Operation operation = node.operation;
  if (std::isnan(result.value()) || (operation == Operation::divide && right.sign() == 0)) {
    formula::fail_to_read(node.position, {"the result is undefined", "结果没有定义"});
  }
  if (!is_finite(left) || !is_finite(right) || operation == Operation::log) return;
  if (!is_finite(result) || (scales(operation) && result.sign() == 0 && left.sign() != 0 && right.sign() != 0)) {
    formula::fail_as_too_large(node.position, {"the result has too many digits", "结果的位数过多"});
  }
}

std::vector<Formula::Node> parse_whole(std::string_view text, const Notation& notation) {
  if (!notation.answer) return formula::parse(formula::tokenize(formula::plain_text(text), notation), notation);
  formula::Line line = formula::read_line(text, notation);
  return std::move(line.sides[line.sides.size() - (line.ends_in_check ? 2 : 1)]);
}

}  // namespace

Formula::Formula(std::string_view text, const Notation& notation) : Formula(parse_whole(text, notation), notation) {}

Formula::Formula(std::vector<Node> nodes, const Notation& notation)
    : nodes_(std::move(nodes)), names_(notation.variables) {}

std::vector<Formula> Formula::sides(std::string_view text, const Notation& notation) {
  std::vector<Formula> result;
  for (std::vector<Node>& nodes : formula::read_line(text, notation).sides)
    result.emplace_back(std::move(nodes), notation);
  return result;
}

Formula Formula::read(const Input& input, const Notation& notation) {
  const Value& value = input.value();
  if (!value.is_string() && !value.is_number()) input.reject({"a formula or a number", "公式或数"});
  try {
    return Formula(value.spelled(), notation);
  } catch (const Error& error) {
    Note placed = error.note();
    placed.message =
        say({"{option}: {message}", "{option}：{message}"}, {{"option", input.path()}, {"message", placed.message}});
    placed.details.set("option", input.path());
    throw Error(std::move(placed));
  }
}

double Formula::operator()(std::span<const double> variables, Observations<double> sample) const {
  return Evaluator<double>(nodes_, variables, sample).whole();
}

std::optional<double> Formula::within_range(std::span<const double> variables, Observations<double> sample) const {
  Evaluator<double> evaluator(nodes_, variables, sample);
  const double result = evaluator.whole();
  return evaluator.has_left_range ? std::nullopt : std::optional(result);
}

Quantity Formula::exact(std::span<const Quantity> variables, Observations<Quantity> sample) const {
  return Evaluator<Quantity>(nodes_, variables, sample).whole();
}

Quantity Formula::constant() const {
  Evaluator<Quantity> evaluator(nodes_, {}, {});
  std::vector<Quantity> values;
  for (const Node& node : nodes_) {
    if (node.operation < Operation::negate) {
      values.push_back(evaluator.at(values.size(), 0));
      continue;
    }
    const Quantity &left = values[node.left], &right = values[node.right];
    Quantity result = node.operation >= Operation::add ? Evaluator<Quantity>::binary(node.operation, left, right)
                                                       : Evaluator<Quantity>::unary(node.operation, left);
    check_defined(node, result, left, right);
    values.push_back(std::move(result));
  }
  return values.back();
}

bool Formula::uses(std::size_t slot) const {
  return std::ranges::any_of(
      nodes_, [&](const Node& node) { return node.operation == Operation::variable && node.left == slot; });
}

}  // namespace bayeskit
