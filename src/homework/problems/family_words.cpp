#include "homework/problems/family_words.hpp"

#include <cmath>
#include <optional>

namespace bayeskit::homework {

Text family_name(std::string_view family) {
  std::optional<Phrase> words;
  EstimatedFamilies::With<Bernoulli, Categorical>::for_each([&]<class Chosen>(const Chosen&) {
    if (family != Chosen::name) return;
    words = Chosen::title;
    if constexpr (requires { Chosen::in_sentence; }) words = Chosen::in_sentence;
  });
  return say(words.value_or(Phrase{"{name}", "{name}"}), {{"name", family}});
}

std::string written_end(const estimation::RawData& ends, std::size_t side) {
  return side >= ends.size() || ends[side].is_missing() || std::isinf(ends[side].number) ? "" : ends[side].spelled();
}

std::vector<estimation::PieceOption> written_pieces(const estimation::CustomFamily& family) {
  const estimation::PiecewiseFormula& formula = family.cdf ? *family.cdf : *family.density;
  if (const auto* lone = std::get_if<Label>(&formula)) return {{family.support.value_or(estimation::RawData()), *lone}};
  return std::get<std::vector<estimation::PieceOption>>(formula);
}

}  // namespace bayeskit::homework
