#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "evaluation/held_out_factors.hpp"
#include "evaluation/tuning/plan.hpp"
#include "evaluation/tuning/search.hpp"

namespace bayeskit::evaluation {

// What a test fold says of the model after each step of tuning.
struct Steps {
  enum Step : std::uint8_t { plain, text, weights, bins, pairs, plain_tempered, family_tempered };
  std::array<Marks, family_tempered + 1> marks{};
};

// Weights and joint factors for a layout.
struct Recipe {
  Weights weights;
  std::vector<JointFactor> joints{};
};

// Four digits are all that the rows can tell, and read better in a model's working.
double rounded(double number);
// Every weight times one power.
Weights tempered(Weights weights, double power);

// The columns of a tuned model, once text has been settled and numbers have heavy tails, with their held-out rows.
class Layout {
 public:
  // `blank` has learnt nothing yet.
  Layout(std::unique_ptr<Model> blank, Table& table, const TuningPlan& tuning);

  struct Found {
    double power = 1;  // for everything alike
    Recipe tempered;
    Recipe full;
  };
  // Chooses without one fold, and adds that fold's marks. `others` is the plain model's score without its words.
  Found search(std::size_t test_fold, const Logs& others, Steps& steps, const Progress& progress);
  // The model of all the table's rows. It ends the layout's use.
  std::unique_ptr<Model> finish(const Recipe& recipe, Table& table);

 private:
  // What one trial does with each factor.
  struct Shortlist {
    std::vector<Bundle> own;                  // factors that are offered as they are. The first is the crowd
    std::vector<const Grouping*> searched{};  // the columns that may be binned, shrunk and paired
    std::vector<double> merits{};             // by input
    Bundle idle{};                            // factors that get the weight 0
  };
  Shortlist shortlist(Search& search) const;
  [[nodiscard]] TuningPlan::Role role(std::size_t factor) const;
  // Those of `own`, then of `idle`.
  const std::vector<Logs>& logs_of(const Shortlist& list);
  [[nodiscard]] Recipe recipe_of(const Search& search, const std::vector<Bundle>& offered) const;

  const TuningPlan& tuning_;
  std::unique_ptr<Model> model_;
  Specification specification_;
  std::optional<Folds> folds_;
  std::vector<Grouping> groupings_;  // by input, up to the words
  std::vector<Bundle> bundles_;      // those of `factors_`
  HeldOutFactors factors_;
};

}  // namespace bayeskit::evaluation
