#include "homework/problems/estimate_steps.hpp"
#include "homework/sheet/figures.hpp"

namespace bayeskit::homework {

void accept_any_maximum(Step& step, const estimation::Point& plateau) {
  if (plateau.empty()) return;
  step.formula = figure(step.value);
  step.notation = say({"A number.", "一个数。"});
  step.judge = [plateau](const std::string& typed, auto /*wrong*/) {
    const Written written = read_written(typed);
    const bool is_inside = written.value >= plateau[0] && written.value <= plateau[1];
    const bool is_an_end = passes(compare(written, plateau[0], false)) || passes(compare(written, plateau[1], false));
    return Mark{.verdict = is_inside || is_an_end ? Verdict::correct : Verdict::wrong, .value = written.value};
  };
}

}  // namespace bayeskit::homework
