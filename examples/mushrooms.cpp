// The core as a C++ library: fit, predict, explain, estimate and check. It fails unless it gets the textbook's answers.
#include <iostream>

#include "classifier/explain/explanation.hpp"
#include "classifier/model.hpp"
#include "estimation/report.hpp"
#include "homework/calls.hpp"
#include "homework/problems/classify_problem.hpp"

using namespace bayeskit;

int main() try {
  LabelTable mushrooms({"Height", "Width", "Color", "Poisonous"}, {{"Tall", "Slim", "White", "Yes"},
                                                                   {"Tall", "Wide", "Black", "Yes"},
                                                                   {"Short", "Slim", "White", "Yes"},
                                                                   {"Tall", "Wide", "White", "No"},
                                                                   {"Short", "Slim", "Black", "No"}});
  const FitOptions options{.target = "Poisonous", .settings = {.alpha = 0}};
  const auto model = Model::fit(mushrooms, options);

  const NamedCells mushroom{{"Height", "Tall"}, {"Width", "Slim"}, {"Color", "Black"}};
  LabelTable query(mushroom);
  const Label verdict = model->predict(query).labels[0];
  const Quantity posterior = *model->explain(query).classes[1].posterior;
  std::cout << "Poisonous: " << verdict.spelled() << ", with probability " << posterior.text() << '\n';

  using namespace estimation;
  const Estimate coin = estimate(SampleSummary{.successes = 7, .failures = 3}, {Bernoulli{}, BetaPrior{2, 2}});
  const Quantity heads = *find(coin.map, "p");
  std::cout << "Heads: " << heads.text() << '\n';

  using namespace homework;
  const TypedAnswer answer{{.step = "score", .label = "Yes"}, "2/3 × 2/3 × 1/3"};
  const Feedback mark = check(ClassifyProblem{mushrooms, options, mushroom}, {&answer, 1}).marks[0];
  std::cout << mark.message.english << '\n';

  return verdict == "Yes" && mark.cause == "prior-left-out" && posterior.text() == "16/25" && heads.text() == "2/3" ? 0
                                                                                                                    : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
