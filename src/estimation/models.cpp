#include "estimation/models.hpp"

#include "distributions/bernoulli.hpp"
#include "distributions/categorical.hpp"
#include "distributions/families.hpp"
#include "estimation/custom/custom.hpp"

namespace bayeskit::estimation {
namespace {

using Maker = Model* (*)(const Input&);

template <class Chosen>
Model* make(const Input& options) {
  return new Chosen(options);
}

}  // namespace

std::shared_ptr<Model> read_model(const Input& options, std::vector<std::string_view> other_keys) {
  std::vector<std::string_view> names{"bernoulli", Categorical::name, custom_name};
  std::vector<Maker> makers{make<Bernoulli>, make<Estimator<Categorical>>, make_custom};
  for_each_family([&]<class Chosen>(const Chosen&) {
    names.push_back(Chosen::name);
    makers.push_back(make<Estimator<Chosen>>);
  });
  std::shared_ptr<Model> model(makers[options["family"].choice(names)](options));
  other_keys.emplace_back("family");
  other_keys.insert(other_keys.end(), model->settings.begin(), model->settings.end());
  options.allow(other_keys);
  return model;
}

Point read_point(const Model& model, const Input& input) {
  const std::vector<std::string>& names = model.parameters;
  Point point;
  if (names.size() == 1 && !input.value().is_object()) {
    point.push_back(read_finite(input));
  } else {
    input.allow(std::vector<std::string_view>(names.begin(), names.end()));
    for (const std::string& name : names) point.push_back(read_finite(input[name]));
  }
  if (point.empty() || !model.is_valid(values_of(point))) {
    constexpr Message invalid{
        "invalid-parameters",
        "{option} is no {family} distribution: {values} is out of range. Probabilities lie from 0 to 1 and sum to 1, and rates, variances and widths are positive.",
        "{option} 不构成 {family} 分布：{values} 超出了取值范围。概率应在 0 到 1 之间且总和为 1，速率、方差和宽度应为正。"};
    fail(invalid, {{"option", input.path()}, {"family", model.name}, {"values", point}});
  }
  return point;
}

}  // namespace bayeskit::estimation
