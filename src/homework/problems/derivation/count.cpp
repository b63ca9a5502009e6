#include "homework/problems/derivation/count.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "formula/spelling.hpp"
#include "support/unicode.hpp"

namespace bayeskit::homework {

Count::Count(const std::string& name, const std::string& condition, Notation notation,
             const algebra::Statement& statement, std::span<const std::string> labels, const Place& place)
    : letter(algebra::symbol(name)), written(formula::plain_text(condition).text) {
  // clang-format off
  constexpr auto signs = std::to_array<Relation>({
      {"≤", true, true, false}, {"≥", false, true, true}, {"≠", true, false, true}, {"!=", true, false, true},
      {"==", false, true, false}, {"=", false, true, false}, {"<", true, false, false}, {">", false, false, true},
  });
  // clang-format on
  notation.has_free_observation = true;
  const auto add_side = [&](std::string_view text) {
    const auto label = std::ranges::find(labels, unicode::trim(text),
                                         [](const std::string& each) { return formula::plain_text(each).text; });
    const bool is_label = label != labels.end() && !Quantity::parse(*label) && labels.size() == statement.pieces.size();
    sides_.push_back(is_label ? statement.pieces[static_cast<std::size_t>(label - labels.begin())].lower
                              : algebra::tree_of(Formula::read({text, place.path}, notation)));
  };
  const std::string_view text = written;
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto found =
        std::ranges::find_if(signs, [&](const Relation& each) { return text.substr(at).starts_with(each.sign); });
    if (found == signs.end()) continue;
    add_side(text.substr(start, at - start));
    relations_.push_back(*found);
    start = at + found->sign.size();
    at = start - 1;
  }
  if (!relations_.empty()) add_side(text.substr(start));
  const auto has_x = [](const algebra::Expr& side) { return side.has(algebra::observation()); };
  const auto has_statistic = [](const algebra::Expr& side) {
    return !find_all(side, [](const algebra::Expr& part) { return part.is_aggregate(); }).empty();
  };
  if (std::ranges::none_of(sides_, has_x) || std::ranges::any_of(sides_, has_statistic)) {
    place.reject(condition,
                 {"a condition on one observation, such as x < 1 or x = 0", "关于单个观测值的条件，如 x < 1 或 x = 0"});
  }
}

bool Count::holds(double x, const algebra::Values& letters) const {
  for (std::size_t i = 0; i < relations_.size(); ++i) {
    const double left = evaluate(sides_[i], letters, x), right = evaluate(sides_[i + 1], letters, x);
    if (!(left < right ? relations_[i].less : left > right ? relations_[i].greater : relations_[i].equal)) return false;
  }
  return true;
}

std::optional<bool> Count::covers(const algebra::Statement::Piece& piece, const algebra::Values& letters) const {
  const double lower = std::fmax(evaluate(piece.lower, letters), -1e6),
               upper = std::fmin(evaluate(piece.upper, letters), 1e6);
  const bool first = holds(std::lerp(lower, upper, 0.5), letters);
  for (const double share : {1e-9, 0.25, 0.75, 1 - 1e-9}) {
    if (holds(std::lerp(lower, upper, share), letters) != first) return {};
  }
  return first;
}

}  // namespace bayeskit::homework
