#include "estimation/models.hpp"

#include "estimation/custom/custom.hpp"
#include "support/parse_double.hpp"

namespace bayeskit::estimation {
namespace {

template <class Chosen>
SamplingModel* new_model(const Chosen& family, const Place& place) {
  return new Estimator<Chosen>(family, place);
}

// Does nothing unless `numbers` holds numbers by name.
template <class Number, class Variant>
void declare_names(SamplingModel& model, const Variant& numbers, const Place& place) {
  const auto* named = std::get_if<ByName<Number>>(&numbers);
  if (named == nullptr) return;
  for (const auto& [name, value] : *named) {
    if (model.estimates_shares && !model.declare(name)) place.allow(name, model.parameters);
  }
}

FamilyDescription& add_description(ByName<FamilyDescription>& all, const FamilyOptions& family, const Phrase& title,
                                   std::span<const ParameterDescription> parameters, const Phrase& support) {
  const std::shared_ptr<SamplingModel> model = make_model({family}, "");
  const char* outcomes = model->takes_labels ? "labels" : model->is_discrete ? "whole" : "real";
  all.push_back(
      {std::string(model->name),
       {title, {parameters.begin(), parameters.end()}, support, outcomes, model->likelihood({})->prior_names()}});
  return all.back().value;
}

}  // namespace

std::shared_ptr<SamplingModel> make_model(const EstimateOptions& options, const Place& place,
                                          const ParameterValues& truth) {
  std::shared_ptr<SamplingModel> model(
      std::visit([&](const auto& family) -> SamplingModel* { return new_model(family, place); }, options.family));
  const Prior* prior = options.prior ? &*options.prior : nullptr;
  if (const auto* dirichlet = std::get_if<DirichletPrior>(prior))
    declare_names<GivenPositive>(*model, dirichlet->alpha, place["prior.alpha"]);
  declare_names<Given<>>(*model, truth, place["parameters"]);
  if (const auto* listed = std::get_if<HypothesesPrior>(prior); listed != nullptr && !listed->values.empty())
    declare_names<Given<>>(*model, listed->values[0], place["prior.values[0]"]);
  return model;
}

Point checked_point(const SamplingModel& model, const ParameterValues& values, const Place& place) {
  const Given<>* lone = std::get_if<Given<>>(&values);
  if (lone != nullptr && model.parameters.size() != 1) place.reject(lone->value(), {"an object", "对象"});
  Point point = lone != nullptr ? Point{*lone} : in_order(std::get<1>(values), model.parameters, place);
  if (point.empty() || !model.is_valid(values_of(point))) {
    constexpr Message invalid{
        "invalid-parameters",
        "{option} is no {family} distribution: {values} is out of range. Probabilities lie from 0 to 1 and sum to 1, and rates, variances and widths are positive.",
        "{option} 不构成 {family} 分布：{values} 超出了取值范围。概率应在 0 到 1 之间且总和为 1，速率、方差和宽度应为正。"};
    fail(invalid, {{"option", place.path}, {"family", model.name}, {"values", point}});
  }
  return point;
}

ByName<FamilyDescription> describe_families() {
  ByName<FamilyDescription> all;
  EstimatedFamilies::After<FamilyList, Bernoulli, Categorical>::for_each([&](const auto& family) {
    FamilyDescription& described = add_description(all, family, family.title, family.parameters, family.support());
    if constexpr (requires { family.in_symbols(); }) {
      described.lower = parse_double(family.in_symbols().lower).value_or(described.lower);
      described.upper = parse_double(family.in_symbols().upper).value_or(described.upper);
    }
    if constexpr (requires { family.setting; }) {
      described.notation = family.short_name;
      if (!family.setting.symbol.empty()) described.needs = {family.setting.name};
    }
  });
  return all;
}

}  // namespace bayeskit::estimation
