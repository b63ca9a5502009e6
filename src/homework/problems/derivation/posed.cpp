#include "homework/problems/derivation/posed.hpp"

#include <algorithm>
#include <utility>

#include "formula/spelling.hpp"

namespace bayeskit::homework {

using algebra::Expr;
using algebra::symbol;

Posed::Posed(const estimation::Estimation& estimation, const FormulaProblem& problem, const Lettering* lettering,
             const algebra::Values& numbers, std::optional<int> size) {
  const estimation::SamplingModel& model = estimation.model();
  const estimation::Symbolic symbolic = estimation::symbolic(estimation);
  statement = symbolic.statement;
  statement.size = size;
  statement.variable = formula::plain_text(problem.variable).text;
  can_derive = estimation::can_derive(estimation, estimation::Goal::mle);
  former_names = statement.unknowns();
  if (symbolic.prior) {
    prior = symbolic.prior->density;
    under_prior = symbolic.prior->parameters;
  }
  if (model.normaliser) {
    normaliser = model.normaliser->what;
    normaliser_value = model.normaliser->closed_form;
  }
  take_letters(symbolic, model, lettering);

  Notation notation{.sample = true, .observation = statement.variable};
  for (const Expr& letter : letters) notation.variables.push_back(letter.name());
  for (const auto& [name, condition] : problem.counts) {
    const Place place = problem.place["counts"][name];
    const std::string plain = formula::plain_text(name).text;
    if (!formula::is_name(plain) || plain == "n" || plain == "x" || is_taken(symbol(name)) ||
        counts.size() == limits::derived_parameters) {
      place.reject(name, {"named by a letter of its own, such as N", "用独立的字母命名，如 N"});
    }
    counts.emplace_back(name, condition, notation, statement, model.labels(), place);
  }
  // A course calls a coin's successes k.
  if (lettering != nullptr && model.trials > 0 && statement.is_table() && counts.empty() && size != 1 &&
      !is_taken(symbol("k"))) {
    counts.emplace_back("k", statement.variable + " = 1", notation, statement, model.labels(), problem.place);
  }
  // One toss is its own count.
  if (model.trials > 0 && statement.is_table() && size == 1) {
    statement.pieces[0].count = symbol(statement.variable);
    statement.pieces[1].count = 1 - symbol(statement.variable);
  }
  name_counts(lettering != nullptr ? numbers : symbolic.values);
}

void Posed::change_all(const std::function<Expr(const Expr&)>& change) {
  for (auto* parameters : {&statement.parameters, &under_prior}) {
    for (algebra::Statement::Parameter& each : *parameters)
      each = {change(each.symbol), change(each.lower), change(each.upper), each.is_whole};
  }
  for (algebra::Statement::Piece& piece : statement.pieces)
    piece = {change(piece.density), change(piece.lower), change(piece.upper), piece.count};
  for (std::optional<Expr>* each : {&prior, &normaliser_value}) {
    if (*each) *each = change(**each);
  }
}

void Posed::take_letters(const estimation::Symbolic& symbolic, const estimation::SamplingModel& model,
                         const Lettering* lettering) {
  if (normaliser && normaliser_value) {
    change_all([&, value = *normaliser_value](const Expr& expr) { return substitute(expr, *normaliser, value); });
  }
  std::vector<std::pair<Expr, Expr>> changes;
  for (const estimation::Letter& letter : symbolic.letters) {
    const bool is_kept =
        lettering == nullptr && letter.what != normaliser && !(model.estimates_ends && letter.value == 0);
    if (is_kept) {
      letters.push_back(base_of(letter.what));
    } else {
      changes.emplace_back(letter.what, lettering != nullptr
                                            ? lettering->written_for(letter.option).value_or(letter.value)
                                            : letter.value);
    }
  }
  if (lettering != nullptr) {
    for (const Lettering::Letter& letter : lettering->letters()) letters.push_back(symbol(letter.name));
  }
  // A built-in family's parameter gives way to a letter of the question, and a lone end is θ in every course.
  for (std::size_t i = 0; i < former_names.size() && !model.is_formula; ++i) {
    const Expr own = base_of(former_names[i]);
    const bool is_lone = former_names.size() == 1;
    const bool is_clash = std::ranges::contains(letters, own) || own.name() == statement.variable;
    if (!is_clash && !(is_lone && model.estimates_ends)) continue;
    changes.emplace_back(own, is_lone && !is_taken(symbol("θ")) ? symbol("θ") : estimation::numbered("θ", i));
  }
  // In two rounds, since a new letter may be the old name of another.
  const auto stand_in = [](std::size_t i) { return Expr(algebra::Kind::symbol, {}, '#' + std::to_string(i)); };
  change_all([&](Expr expr) {
    for (std::size_t i = 0; i < changes.size(); ++i) expr = substitute(expr, changes[i].first, stand_in(i));
    for (std::size_t i = 0; i < changes.size(); ++i) expr = substitute(expr, stand_in(i), changes[i].second);
    return expr;
  });
}

// A count that covers one piece, or all but one, names that piece's. The last piece without a name has what is left.
void Posed::name_counts(const algebra::Values& numbers) {
  std::vector<algebra::Statement::Piece*> unnamed;
  Expr rest = algebra::sample_size();
  for (algebra::Statement::Piece& piece : statement.pieces) {
    const auto names_it = [&](const Count& count, bool is_inside) {
      return std::ranges::all_of(statement.pieces, [&](const algebra::Statement::Piece& other) {
        return count.covers(other, numbers) == ((&other == &piece) == is_inside);
      });
    };
    std::optional<Expr> name;
    for (const Count& count : counts) {
      if (names_it(count, true)) name = count.letter;
      if (!name && names_it(count, false)) name = algebra::sample_size() - count.letter;
    }
    if (!name || !piece.count || !statement.has_fixed_pieces()) {
      unnamed.push_back(&piece);
      continue;
    }
    piece.count = name;
    rest = rest - *name;
  }
  if (unnamed.size() == 1 && statement.pieces.size() > 1) unnamed[0]->count = rest;
}

bool Posed::is_taken(const Expr& letter) const {
  return std::ranges::contains(letters, letter) || std::ranges::contains(statement.letters(), letter) ||
         std::ranges::contains(counts, letter, &Count::letter) || letter == symbol(statement.variable);
}

Math Posed::print(const Expr& expr) const { return algebra::print(expr, {statement.variable}); }

Math Posed::parameter_list() const {
  std::vector<Math> names;
  for (const Expr& unknown : statement.unknowns()) names.push_back(print(unknown));
  return joined(names, ", ");
}

}  // namespace bayeskit::homework
