// Problems made from a seed, which reach every kind of step with numbers that no test chose.
#include <catch2/catch_test_macros.hpp>
#include <string>

#include "cases.hpp"
#include "convert/homework.hpp"
#include "homework/course/generator.hpp"

using namespace bayeskit;
using namespace bayeskit::testing;

TEST_CASE("A generated problem's own answers pass, and three times each does not", "[homework]") {
  for (const char* theme : {"categorical", "zero-frequency", "smoothing", "mixed", "tables", "text", "bernoulli-text",
                            "mle", "map", "derivation"}) {
    for (int seed = 0; seed < 4; ++seed) {
      CAPTURE(theme, seed);
      const Value made = homework::generate({seed, convert::read<homework::Theme>(Input(theme))},
                                            seed % 2 == 0 ? Language::english : Language::chinese);
      const homework::Solution solution = solution_of(made, seed == 0);
      CHECK(verdicts(made, answers_of(solution)) == Briefs(solution.steps.size(), "correct"));
      const homework::SolvedStep& step = solution.steps[solution.steps.size() * seed / 4];
      CHECK(homework::hints(convert::read_problem(made), step.prompt.address).back().english.contains(step.answer));
      if (step.quantity && step.quantity->sign() > 0)
        CHECK(mark_of(made, step.prompt.address, "3(" + step.answer + ')').score == 0);
    }
  }
}
