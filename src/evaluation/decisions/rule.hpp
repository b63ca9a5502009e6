#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classifier/explain/column_view.hpp"
#include "classifier/model.hpp"

// What a model decides, and how often that is wrong, if the model itself is true.
namespace bayeskit::decisions {

// The decision of least risk. Without a loss, that is the most probable class.
class Rule {
 public:
  static constexpr int nothing = -1;  // where no class is possible

  struct Choice {
    int decision = nothing;  // a position in `Predictor::answers`
    double margin = 0;       // by which the next best is worse
  };

  explicit Rule(const Predictor& of);

  // As someone who leaves out the priors would have it.
  [[nodiscard]] Rule with_even_priors() const;
  // From each class's log-likelihood.
  [[nodiscard]] Choice choose(std::span<const double> logs) const;
  [[nodiscard]] std::vector<Label> answers() const { return predictor.answers(); }
  [[nodiscard]] Quantity cost(std::size_t decision, std::size_t truth) const;

  const Predictor& predictor;
  std::vector<Quantity> priors;  // or the posteriors, once other columns are given
  double prior_weight;
};

// One column's distribution in each class.
struct Feature {
  [[nodiscard]] const std::string& name() const { return view->column.name; }
  // Its densities by class, or none if it is not numeric in every class.
  [[nodiscard]] std::vector<Factor> curves() const;

  const Predictor* predictor;
  std::shared_ptr<const ColumnView> view;
};

struct Question {
  Rule rule;
  std::vector<Feature> features;  // that the decision rests on
};

// Deciding by one column, or else by all that are not `given`. That is one row, with only the cells that are known.
Question question_of(Model& model, const std::optional<std::string>& column = {}, Table* given = nullptr);

}  // namespace bayeskit::decisions
