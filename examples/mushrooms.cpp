// The core as a C++ library: fit, predict, explain and estimate. It fails unless it gets the textbook's answers.
#include <iostream>

#include "classifier/explain/explanation.hpp"
#include "classifier/model.hpp"
#include "estimation/report.hpp"
#include "table/label_table.hpp"

using namespace bayeskit;

int main() try {
  LabelTable mushrooms({"Height", "Width", "Color", "Poisonous"}, {{"Tall", "Slim", "White", "Yes"},
                                                                   {"Tall", "Wide", "Black", "Yes"},
                                                                   {"Short", "Slim", "White", "Yes"},
                                                                   {"Tall", "Wide", "White", "No"},
                                                                   {"Short", "Slim", "Black", "No"}});
  const auto model = Model::fit(mushrooms, {.target = "Poisonous", .settings = {.alpha = 0}});

  LabelTable query({"Height", "Width", "Color"}, {{"Tall", "Slim", "Black"}});
  const Label verdict = model->predict(query).labels[0];
  const Quantity posterior = *model->explain(query).classes[1].posterior;
  std::cout << "Poisonous: " << verdict.spelled() << ", with probability " << posterior.text() << '\n';

  using namespace estimation;
  const Estimate coin = estimate(SampleSummary{.successes = 7, .failures = 3}, {Bernoulli{}, BetaPrior{2, 2}});
  const Quantity heads = *find(coin.map, "p");
  std::cout << "Heads: " << heads.text() << '\n';

  return verdict == "Yes" && posterior.text() == "16/25" && heads.text() == "2/3" ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
