#include "distributions/density.hpp"

#include "distributions/families.hpp"
#include "support/untyped.hpp"

namespace bayeskit {
namespace {

template <class Chosen>
Chosen with_settings(const Input& options) {
  if constexpr (Chosen::setting_names.empty()) {
    return {};
  } else {
    Value own = Value::object();
    for (const std::string_view key : Chosen::setting_names) own.append(key, options[key].value());
    return typed<Chosen>({own, options.path()});
  }
}

}  // namespace

std::shared_ptr<const Density> Density::named(std::string_view name, const Input& options) {
  std::shared_ptr<const Density> found;
  NumericFamilies::for_each([&]<class Candidate>(const Candidate&) {
    if (name == Candidate::name)
      found = std::unique_ptr<const Density>(new DensityOf(with_settings<Candidate>(options)));
  });
  return found;
}

std::vector<std::string_view> Density::names() {
  std::vector<std::string_view> all;
  NumericFamilies::for_each([&](const auto& family) { all.push_back(family.name); });
  return all;
}

}  // namespace bayeskit
