#include "homework/problems/derivation/steps.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace bayeskit::homework {

bool Draft::wants(const StepKind& kind) const {
  return detail.prose || detail.tables || std::ranges::contains(detail.named, kind.step);
}

Index Draft::add(Step step, const Judge& judge, const std::function<Math()>& shown) const {
  step.judge = [judge, shown](const std::string& typed, std::span<const std::string> wrong) -> Mark {
    // Only such an answer is worth the algebra that it takes to compare it.
    constexpr std::array beyond_notation{"∫", "argmax", " : ", "1[", "Σ["};
    const bool is_beyond = std::ranges::any_of(beyond_notation, [&](const char* mark) { return typed.contains(mark); });
    return is_beyond && typed == shown().text ? Mark{Verdict::correct} : judge(typed, wrong);
  };
  if (detail.prose) step.formula = shown();
  return sheet.add(std::move(step));
}

ByName<algebra::Expr> Draft::subjects(bool of_parameters) const {
  ByName<algebra::Expr> found;
  const Vocabulary& words = study().vocabulary();
  for (const std::string& subject : detail.subjects) {
    try {
      const algebra::Expr tree = words.tree_of(Formula(subject, words.notation()));
      if (tree.has_any(posed().statement.letters()) == of_parameters) found.push_back({subject, tree});
    } catch (const Error&) {
      continue;  // it is a name such as "moments", or else no step will fit it
    }
  }
  return found;
}

OwnLines Lines::wrong_among(std::span<const std::string> wrong, std::size_t parameter) const {
  const auto at = [&](std::optional<Index> index) { return index ? wrong[*index] : ""; };
  return {at(likelihood), at(logarithm), derivatives.empty() ? "" : wrong[derivatives[parameter]]};
}

std::vector<Index> Lines::before(std::size_t parameter) const {
  return derivatives.empty() ? std::vector<Index>() : std::vector{derivatives[parameter]};
}

}  // namespace bayeskit::homework
