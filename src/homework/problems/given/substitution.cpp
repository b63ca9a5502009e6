// A problem's figures as numbers, with a value for each of its letters.
#include <algorithm>
#include <vector>

#include "homework/problems/given/steps.hpp"
#include "homework/problems/given/typed_density.hpp"

namespace bayeskit::homework {
namespace {

Label substituted(const Label& figure, const algebra::Values& letters, const Place& place) {
  if (letters.known.empty() || figure.kind != Label::Kind::string) return figure;
  std::vector<Quantity> numbers;
  numbers.reserve(letters.known.size());
  for (const auto& letter : letters.known) numbers.push_back(letter.value);
  const Quantity number = Formula::read({figure, place.path}, {names_of(letters)}).exact(numbers);
  return number.is_exact() && !number.is_integer() ? Label(number.text()) : Label(number.value());
}

ByName<Stated> substituted(const ByName<Label>& figures, const algebra::Values& letters, const Place& place) {
  ByName<Stated> numbers;
  for (const auto& [name, figure] : figures)
    numbers.push_back({name, stated_as(substituted(figure, letters, place[name]), place[name])});
  return numbers;
}

// `cell` is its place within the problem, which is all that a model's own errors name.
GivenDistribution substituted(const WrittenDistribution& written, const algebra::Values& letters, const Place& problem,
                              const Place& cell) {
  const Place place = problem[cell.path];
  GivenDistribution given = written;
  if (given.constant) given.constant = substituted(*given.constant, letters, place);
  for (auto& [name, figure] : given.figures) figure = substituted(figure, letters, place[name]);
  if (!written.formula) return given;
  estimation::CustomFamily formula = *written.formula;
  for (const auto& [letter, number] : letters.known) set_constant(formula, letter.name(), number);
  given.density = typed_density(formula, cell);
  return given;
}

// A threshold does not depend on the priors, so a loss alone may stand with any. Its classes are those that it prices.
ByName<Stated> even_priors(const Costs& loss) {
  ByName<Stated> priors;
  for (const auto& decision : loss) {
    for (const auto& truth : decision.value) {
      if (!std::ranges::contains(priors, truth.name, &Keyed<Stated>::name)) priors.push_back({truth.name, 0.5});
    }
  }
  return priors;
}

}  // namespace

GivenProbabilities probabilities_of(const GivenProblem& problem, const algebra::Values& letters) {
  const Place& place = problem.place;
  GivenProbabilities given{.priors = {}, .place = place};
  if (problem.priors) given.priors = substituted(*problem.priors, letters, place["priors"]);
  for (const auto& [column, by_class] : problem.likelihoods) {
    ByName<GivenDistribution>& own = given.likelihoods.emplace_back(column).value;
    for (const auto& [label, written] : by_class)
      own.push_back({label, substituted(written, letters, place, Place("likelihoods")[column][label])});
  }
  if (problem.loss) {
    Costs& loss = given.settings.loss.emplace();
    for (const auto& [decision, costs] : *problem.loss)
      loss.push_back({decision, substituted(costs, letters, place["loss"][decision])});
  }
  if (problem.is_loss_alone()) given.priors = even_priors(*given.settings.loss);
  if (!problem.priors && given.priors.size() != 2)
    place["priors"].demand({"an object of probabilities by class", "各类别的先验概率"});
  return given;
}

std::optional<NamedCells> query_of(const GivenProblem& problem, const algebra::Values& letters) {
  if (!problem.query) return {};
  NamedCells query = *problem.query;
  for (auto& [column, cell] : query) {
    // Only the point at which a density is taken can be a letter.
    const ByName<WrittenDistribution>& by_class = item_named(problem.likelihoods, column);
    if (cell.kind == CellKind::text && !by_class.empty() && by_class[0].value.is_density())
      cell = substituted(cell.text, letters, problem.place["query"][column]);
  }
  return query;
}

}  // namespace bayeskit::homework
