#include "homework/marking/response.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "homework/sheet/labels.hpp"

namespace bayeskit::homework {
namespace {

// Every textbook figure that rounding explains is within 4% of the truth.
constexpr double most_rounding_error = 0.05;

std::uint64_t bits_of(const Quantity& choices) { return static_cast<std::uint64_t>(choices.value()); }

}  // namespace

Match Response::against(const Step& step, const Traced& traced) const {
  const Quantity& value = traced.value;
  if (step.is_choice()) {
    // On a tie, naming any one of the best is right, since that is what a classifier does.
    const std::uint64_t best = bits_of(value);
    const std::uint64_t named = bits_of(written.value);
    const bool is_right = is_tie ? std::popcount(best) > 1 : named == best || (named != 0 && (named & ~best) == 0);
    return is_right ? Match::exact : Match::none;
  }
  const bool one_digit = step.one_digit || is_restated;
  if (!step.plateau.empty() && !traced.is_changed)
    return compare(written, std::clamp(written.value, step.plateau[0], step.plateau[1]), one_digit);
  if (traced.is_changed || value.is_exact() || std::isnormal(value.value())) return compare(written, value, one_digit);
  if (step.log && std::isfinite(*step.log)) return compare_by_log(written, *step.log, one_digit);
  return written.value == value ? Match::exact : Match::none;
}

bool Response::follows(const Step& step, const Traced& traced) const {
  if (!traced.is_changed || !passes(against(step, traced))) return false;
  return traced.is_tainted || !written.unit || written.digits > 1 || passes(compare(written, step.value, true));
}

std::vector<Response> read_line(const Step& step, const std::string& typed) {
  if (step.is_choice()) {
    const Chosen chosen = read_choice(step.choice_names(), typed);
    return {{{chosen.bits}, chosen.is_tie}};
  }
  std::vector<Response> line;
  for (Written& side : read_sides(typed)) {
    if (!line.empty()) side.decimals.append_range(line.back().written.decimals);
    line.push_back({std::move(side)});
  }
  const auto is_full = [](const Response& side) { return !side.written.unit || side.written.digits > 1; };
  for (Response& side : line) side.is_restated = std::ranges::any_of(line, is_full);
  return line;
}

double leeway(const Step& step, double value) {
  const double size = std::abs(value);
  if (step.scale == Scale::probability) return most_rounding_error * std::min(size, std::abs(1 - value));
  // A logarithm that moves by 0.05 is of a number that has moved by 5%.
  return most_rounding_error * (step.scale == Scale::logarithm ? std::min(size, 1.0) : size);
}

bool is_close(const Step& step, const Quantity& figure, const Quantity& value) {
  return !step.is_choice() && std::abs(figure.value() - value.value()) <= leeway(step, value.value());
}

std::vector<Index> ancestry(const Worksheet& sheet, Index index, const OwnAnswers* own) {
  std::vector<char> is_reached(index + 1);
  is_reached[index] = 1;
  std::vector<Index> result;
  for (Index at = index + 1; at-- > 0;) {
    if (is_reached[at] == 0 || (at != index && own != nullptr && (*own)[at])) continue;
    result.push_back(at);
    for (const Index input : sheet.steps[at].calculation.inputs) is_reached[input] = 1;
  }
  return result;
}

std::optional<Traced> RoundingSearch::find(Index index, const Response& response, std::size_t most) {
  const Step& step = sheet_->steps[index];
  if (!step.calculation.rule || step.is_choice()) return std::nullopt;
  const std::vector<Index> sites = ancestry(*sheet_, index, nullptr);
  if (sites.size() > most_searched_steps || index > 4 * most_searched_steps) return std::nullopt;
  const bool with_parameters = std::ranges::any_of(std::span(sites).subspan(1), [&](Index site) {
    return sheet_->steps[site].role >= Role::location && sheet_->steps[site].role <= Role::deviation;
  });
  const std::span<const Rounding> all = roundings(with_parameters);
  for (std::size_t i = 0; i < std::min(most, all.size()); ++i) {
    if (i == traces_.size()) traces_.emplace_back(*sheet_, Variation{own_, &all[i]});
    // Cutting a mean and a deviation that short moves a density so far that two digits would fit by chance.
    if (all[i].parameters.truncates && all[i].parameters.digits <= 2 && !response.is_precise()) continue;
    Traced traced = traces_[i].result(index);
    if (response.follows(step, traced)) return traced;
  }
  return std::nullopt;
}

}  // namespace bayeskit::homework
