#include "homework/problems/derivation/vocabulary.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace bayeskit::homework {
namespace {

using algebra::Expr;
using algebra::Kind;
using algebra::symbol;
using Operation = Formula::Operation;

bool is_number(const Formula::Node& node, double value) {
  return node.operation == Operation::number && node.number.value() == value;
}

// A 1 or a 2 is as likely to belong to the general formula.
bool has_telling_number(const Formula& formula) {
  return std::ranges::any_of(formula.nodes(), [](const Formula::Node& node) {
    return node.operation == Operation::number && !is_number(node, 1) && !is_number(node, 2);
  });
}

}  // namespace

Vocabulary::Vocabulary(const Posed& posed, const estimation::SamplingModel& model, bool has_data)
    : posed_(posed), is_custom_(model.is_formula) {
  notation_.observation = posed.statement.variable;
  notation_.has_free_observation = posed.statement.size == 1;
  for (const Expr& letter : posed.letters) declare(letter.name(), letter);
  for (const Count& count : posed.counts) declare(count.letter.name(), count.letter, true);
  declare_statistics(model, has_data);
  data_letters_ = meanings_.size();
  declare_parameters(model);
  if (has_data) add_unnamed_statistics();
}

// `names` are separated by spaces. The first meaning that a name is given stands, and a parameter keeps its own name.
void Vocabulary::declare(std::string_view names, const Expr& value, bool is_statistic) {
  while (!names.empty()) {
    const std::string name(names.substr(0, names.find(' ')));
    names.remove_prefix(std::min(names.size(), name.size() + 1));
    if (std::ranges::contains(notation_.variables, name) || (value != symbol(name) && posed_.is_taken(symbol(name))))
      continue;
    notation_.variables.push_back(name);
    meanings_.push_back({value, is_statistic});
  }
}

// The short names that courses give to this family's statistics.
void Vocabulary::declare_statistics(const estimation::SamplingModel& model, bool has_data) {
  const algebra::Statement& statement = posed_.statement;
  const Expr x = algebra::observation(), n = algebra::sample_size();
  if (model.trials > 0) {
    declare("k N_H", sum(x), true);
    declare("N_T", n * (statement.is_table() ? 1 : statement.pieces[0].upper) - sum(x), true);
    return;
  }
  for (std::size_t k = 0; statement.pieces.size() > 1 && statement.has_fixed_pieces() && k < statement.pieces.size();
       ++k) {
    const std::string number = std::to_string(k + 1);
    declare("N_" + number, *statement.pieces[k].count, true);
    declare("n_" + number, *statement.pieces[k].count, true);
  }
  if (model.takes_labels) return;
  // A normal's log-likelihood is written with the sum of squares in its exponent, which a log-normal has of ln x.
  const auto is_square = [&](const Expr& part) { return part.is(Kind::power) && part[1] == 2 && part.has(x); };
  const algebra::Exprs squares = is_custom_ ? algebra::Exprs() : find_all(statement.pieces[0].density, is_square);
  const Expr y = has_data && model.takes_logarithm && !squares.empty() ? log(x) : x, mean = apply(Kind::mean, {y});
  const bool is_about_known = has_data && !squares.empty() && !squares[0].has_any(statement.letters());
  declare("S", sum(is_about_known ? squares[0] : pow(y - mean, 2)), true);
  if (!squares.empty() && notation_.variables.back() == "S") meanings_.back().about_mu = sum(squares[0]);
  if (y != x) declare("y\u0304 ybar", mean, true);
}

void Vocabulary::declare_parameters(const estimation::SamplingModel& model) {
  const algebra::Exprs unknowns = posed_.statement.unknowns();
  for (const Expr& unknown : unknowns) declare(base_of(unknown).name(), base_of(unknown));
  if (posed_.normaliser && posed_.normaliser_value) declare(posed_.normaliser->name(), *posed_.normaliser_value);
  for (std::size_t i = 0; i < unknowns.size() && !is_custom_; ++i) {
    declare(base_of(posed_.former_names[i]).name(), base_of(unknowns[i]));
    if (model.estimates_shares) declare(estimation::numbered("θ", i).name(), unknowns[i]);
    if (unknowns[i].is(Kind::power)) declare("v", unknowns[i]);
    if (unknowns.size() == 1) declare("θ", unknowns[i]);
  }
}

// The figures that a student works out on the way.
void Vocabulary::add_unnamed_statistics() {
  static const algebra::Exprs statistics = [] {
    algebra::Exprs trees;
    for (const char* text : {"n", "n/2", "Σx", "Σx - n", "Σx + n", "mean", "Σx^2", "Σx^2/n", "Σ(x - mean)^2", "Σ|x|",
                             "Σ ln x", "-Σ ln x", "mean(ln x)", "Σ(ln x)^2", "min", "max"}) {
      trees.push_back(algebra::tree_of(text));
    }
    return trees;
  }();
  const auto scatter = std::ranges::find(notation_.variables, "S");
  if (scatter != notation_.variables.end()) {
    meanings_.push_back({meanings_[static_cast<std::size_t>(scatter - notation_.variables.begin())].value / 2, true});
  }
  for (const Expr& statistic : statistics) meanings_.push_back({statistic, true});
}

Notation Vocabulary::data_notation() const {
  Notation notation = notation_;
  notation.variables.resize(data_letters_);
  return notation;
}

Expr Vocabulary::tree_of(const Formula& formula) const {
  Expr tree = algebra::tree_of(formula);
  for (std::size_t slot = 0; slot < notation_.variables.size(); ++slot) {
    if (formula.uses(slot)) tree = substitute(tree, symbol(notation_.variables[slot]), meanings_[slot].value);
  }
  return posed_.statement.size == 1 ? substitute(tree, algebra::observation(), symbol(posed_.statement.variable))
                                    : tree;
}

std::vector<Formula> Vocabulary::read(std::string_view typed) const {
  const std::string_view trimmed = typed.substr(0, typed.find_last_not_of(' ') + 1);
  for (const std::string_view ending : {"=0", "+const", "+constant", "+C", "+c", "+常数"}) {
    if (!trimmed.ends_with(ending.substr(1)) || std::ranges::contains(notation_.variables, ending.substr(1))) continue;
    const std::string_view before = trimmed.substr(0, trimmed.size() - ending.size() + 1);
    const auto sign = before.find_last_not_of(' ');
    if (sign != std::string_view::npos && before[sign] == ending[0]) typed = before.substr(0, sign);
  }
  std::vector<Formula> sides = Formula::sides(typed, notation_);
  const auto is_zero = [](const Formula& side) { return side.nodes().size() == 1 && is_number(side.nodes()[0], 0); };
  if (!std::ranges::all_of(sides, is_zero)) std::erase_if(sides, is_zero);
  return sides;
}

// What does not move with the parameters is worked out once.
Vocabulary::Binder Vocabulary::binder_for(const Formula& formula, const Case& on, bool is_s_about_mu) const {
  const algebra::Exprs unknowns = posed_.statement.unknowns(), letters = posed_.statement.letters();
  std::vector<double> variables(meanings_.size());
  std::vector<std::pair<std::size_t, Surface::Function>> moving;
  for (std::size_t slot = 0; slot < meanings_.size(); ++slot) {
    if (!formula.uses(slot)) continue;
    const Expr value = is_s_about_mu ? meanings_[slot].about_mu.value_or(meanings_[slot].value) : meanings_[slot].value;
    const auto parameter = static_cast<std::size_t>(std::ranges::find(letters, base_of(value)) - letters.begin());
    if (parameter < letters.size()) {
      const double power = evaluate(exponent_of(value) / exponent_of(unknowns[parameter]));
      moving.emplace_back(slot, [=](const Surface::Point& point) {
        return parameter < point.size() ? std::pow(point[parameter], power) : NAN;
      });
    } else if (value.has_any(letters)) {
      moving.emplace_back(slot, [value, &on](const Surface::Point& point) { return evaluate(value, on.at(point)); });
    } else {
      variables[slot] = evaluate(value, on.values);
    }
  }
  return [variables, moving](const Surface::Point& point) {
    std::vector<double> all = variables;
    for (const auto& [slot, value_at] : moving) all[slot] = value_at(point);
    return all;
  };
}

Surface::Function Vocabulary::function_of(const Formula& formula, const Case& on, bool is_s_about_mu) const {
  return [&formula, &on, variables_at = binder_for(formula, on, is_s_about_mu)](const Surface::Point& point) {
    return formula(variables_at(point), on.sample());
  };
}

bool Vocabulary::overflows(const Formula& formula, const Case& on, const Surface::Point& point) const {
  return !formula.within_range(binder_for(formula, on, false)(point), on.sample());
}

bool Vocabulary::uses(const Formula& formula, const Expr& letter) const {
  for (std::size_t slot = 0; slot < notation_.variables.size(); ++slot) {
    if (formula.uses(slot) && (meanings_[slot].value.has(letter) || notation_.variables[slot] == letter.name()))
      return true;
  }
  return false;
}

bool Vocabulary::is_in_figures(const Formula& formula, const Case& own) const {
  bool has_size = false;
  std::vector<double> unwritten = own.trial.values;
  for (const Formula::Node& node : formula.nodes()) {
    if (node.operation == Operation::observation) return false;
    if (node.operation == Operation::variable && meanings_[node.left].is_statistic) return false;
    has_size = has_size || node.operation == Operation::size;
    const auto value = std::ranges::find_if(unwritten, [&](double x) { return is_number(node, std::abs(x)); });
    if (value != unwritten.end()) unwritten.erase(value);
  }
  // The statistics of a question's own family are on no list, so its figures cannot be traced to them.
  if (is_custom_ && has_telling_number(formula)) return true;
  return !has_size || (unwritten.empty() && own.sample().weights.empty() && own.trial.values.size() > 2);
}

bool Vocabulary::has_figures(const Formula& formula, const Case& own) const {
  return is_in_figures(formula, own) || has_telling_number(formula);
}

bool Vocabulary::any_generalisation(const Formula& formula, const Case& own,
                                    const std::function<bool(const Formula&)>& holds) const {
  constexpr std::size_t most_attempts = 1000;
  const std::span<const Formula::Node> typed = formula.nodes();
  std::vector<double> statistics;
  statistics.reserve(meanings_.size());
  for (const Meaning& meaning : meanings_)
    statistics.push_back(meaning.is_statistic ? evaluate(meaning.value, own.values) : NAN);
  // Each part without a letter, such as 12 or (2 + 3 + 7), with each statistic that it equals.
  std::vector<std::pair<std::size_t, std::uint32_t>> choices;
  std::vector<bool> is_figure;
  for (const Formula::Node& node : typed) {
    const std::size_t index = is_figure.size();
    is_figure.push_back(node.operation == Operation::number ||
                        (node.operation >= Operation::negate && is_figure[node.left] && is_figure[node.right]));
    if (!is_figure.back()) continue;
    const double value = Formula({typed.begin(), typed.begin() + std::ssize(is_figure)}, notation_)({}, own.sample());
    for (std::uint32_t slot = 0; slot < statistics.size(); ++slot) {
      if (std::abs(statistics[slot] - value) <= 1e-5 * std::abs(value)) choices.emplace_back(index, slot);
    }
  }

  // Fewest replacements first.
  std::vector<std::pair<std::vector<Formula::Node>, std::size_t>> queue{{{typed.begin(), typed.end()}, 0}};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (std::size_t i = queue[next].second; i < choices.size() && queue.size() < most_attempts; ++i) {
      std::vector<Formula::Node> nodes = queue[next].first;
      const auto [index, slot] = choices[i];
      if (nodes[index].operation == Operation::variable) continue;
      nodes[index] = {Operation::variable, slot};
      if (holds(Formula(nodes, notation_))) return true;
      queue.emplace_back(std::move(nodes), i + 1);
    }
  }
  return false;
}

}  // namespace bayeskit::homework
