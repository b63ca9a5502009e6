#include "homework/sheet/trace.hpp"

#include <algorithm>

namespace bayeskit::homework {
namespace {

using Factors = Rounding::Factors;

struct Roundings {
  std::vector<Rounding> all;
  std::size_t without_parameters = 0;
};

Roundings list_roundings() {
  std::vector<Precision> precisions;
  for (const bool truncates : {false, true}) {
    for (const int digits : {2, 3, 4, 5}) precisions.push_back({static_cast<std::int8_t>(digits), true, truncates});
    for (const int digits : {2, 3, 4, 5}) precisions.push_back({static_cast<std::int8_t>(digits), false, truncates});
  }
  std::vector<Rounding> all;
  for (const Factors which : {Factors::with_prior, Factors::without_prior, Factors::irrational}) {
    for (const Precision& each : precisions) all.push_back({.factors = each, .which = which});
    for (const Precision& each : precisions) all.push_back({.factors = each, .which = which, .subtotals = each});
  }
  const std::size_t without_parameters = all.size();
  // A mean and a deviation are often given to one place, and the densities from them to three or four.
  precisions.push_back({1, true, false});
  precisions.push_back({1, true, true});
  for (const bool of_deviation : {true, false}) {
    for (const Precision& each : precisions) {
      all.push_back({each, of_deviation});
      all.push_back({each, of_deviation, each});
      all.push_back({each, of_deviation, each, Factors::irrational});
      if (each.truncates || each.digits > 2) continue;
      all.push_back({each, of_deviation, {4, true}, Factors::irrational});
      all.push_back({each, of_deviation, {3, false}, Factors::irrational});
    }
  }
  return {std::move(all), without_parameters};
}

Precision precision_for(const Rounding& rounding, const Step& step) {
  switch (step.role) {
    case Role::location:
      return rounding.parameters;
    case Role::variance:
    case Role::deviation:
      return rounding.of_deviation == (step.role == Role::deviation) ? rounding.parameters : Precision{};
    case Role::prior:
      return rounding.which == Factors::with_prior ? rounding.factors : Precision{};
    case Role::factor:
      return rounding.which != Factors::irrational || !step.value.is_exact() ? rounding.factors : Precision{};
    case Role::subtotal:
      return rounding.subtotals;
    default:
      return {};
  }
}

}  // namespace

std::span<const Rounding> roundings(bool with_parameters) {
  static const Roundings list = list_roundings();
  return std::span(list.all).first(with_parameters ? list.all.size() : list.without_parameters);
}

const Slip* Trace::slip_at(Index index) const {
  const Slip* wanted = variation_.slip;
  if (wanted == nullptr || variation_.site != Variation::everywhere) return variation_.site == index ? wanted : nullptr;
  for (const Slip& slip : sheet_->steps[index].slips) {
    if (slip.cause == wanted->cause && slip.habit == wanted->habit) return &slip;
  }
  return nullptr;
}

// Inputs come first, so one pass reaches everything that rests on the slip.
void Trace::forget_slip() {
  const auto is_forgotten = [&](Index input) { return !known_[input]; };
  for (Index index = variation_.site == Variation::everywhere ? 0 : variation_.site; index < known_.size(); ++index) {
    if (!known_[index] || is_answered(index)) continue;
    if (slip_at(index) != nullptr || std::ranges::any_of(sheet_->steps[index].calculation.inputs, is_forgotten))
      known_[index].reset();
  }
}

void Trace::change_slip(const Slip& slip, Index site) {
  forget_slip();
  variation_.slip = &slip;
  variation_.site = site;
  forget_slip();
}

Traced Trace::result(Index index) {
  const Step& step = sheet_->steps[index];
  if (step.calculation.rule && index > known_.size()) known_.resize(index);
  if (const Slip* slip = slip_at(index)) return follow(slip->calculation);
  return step.calculation.rule ? follow(step.calculation, &step.value) : Traced{step.value};
}

Traced Trace::follow(const Calculation& calculation, const Quantity* unchanged) {
  Traced traced{calculation.constant, unchanged == nullptr};
  if (!calculation.rule) return traced;
  for (const Index index : calculation.inputs) {
    const Traced& each = input(index);
    traced.is_changed |= each.is_changed;
    traced.is_tainted |= each.is_tainted;
  }
  if (!traced.is_changed) return {*unchanged, false, traced.is_tainted};
  std::vector<Quantity> values;
  values.reserve(calculation.inputs.size());
  for (const Index index : calculation.inputs) values.push_back(known_[index]->value);
  traced.value = calculation.rule(values);
  return traced;
}

const Traced& Trace::input(Index index) {
  if (index >= known_.size()) known_.resize(index + 1);
  if (!known_[index]) {
    Traced traced = is_answered(index) ? *(*variation_.own)[index] : result(index);
    shorten(sheet_->steps[index], traced);
    // Once anything is rounded, fractions are no longer worth their cost.
    const bool is_rough = variation_.is_rough || variation_.rounding != nullptr;
    if (is_rough && traced.value.is_exact() && traced.value.sign() != 0)
      traced.value = Quantity::approximate(traced.value.value());
    known_[index] = std::move(traced);
  }
  return *known_[index];
}

void Trace::shorten(const Step& step, Traced& traced) const {
  if (variation_.rounding == nullptr && variation_.decimals.empty()) return;
  if (step.role == Role::none || traced.value.sign() == 0) return;
  const auto shown = std::ranges::find_if(variation_.decimals,
                                          [&](const Written& each) { return passes(compare(each, traced.value)); });
  if (shown != variation_.decimals.end()) traced = {shown->value, true, traced.is_tainted};
  if (variation_.rounding == nullptr) return;

  const double shortened = precision_for(*variation_.rounding, step).shorten(traced.value.value());
  if (shortened != traced.value.value()) traced = {Quantity::approximate(shortened), true, traced.is_tainted};
}

}  // namespace bayeskit::homework
