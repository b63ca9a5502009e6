#include "distributions/density.hpp"

#include "distributions/families.hpp"

namespace bayeskit {
namespace {

template <std::size_t Least, std::size_t Most>
void assign(Whole<Least, Most>& field, const Label& given, const Place& place) {
  if (given.kind != Label::Kind::number) place.reject(given, {"a whole number", "整数"});
  field.value = whole_within(Least, Most, given.number, place);
}

}  // namespace

std::shared_ptr<const Density> Density::named(std::string_view name, const ByName<Label>& figures, const Place& place) {
  std::unique_ptr<const Density> found;
  std::vector<std::string_view> names;
  NumericFamilies::for_each([&]<class Chosen>(const Chosen&) {
    names.push_back(Chosen::name);
    if (name != Chosen::name) return;
    Chosen family;
    if constexpr (constexpr Setting setting = Chosen::setting; !setting.name.empty()) {
      auto& [field] = family;
      const Label& given = item_named(figures, setting.name);
      if (!given.is_missing() || !setting.symbol.empty()) assign(field, given, place[setting.name]);
    }
    found.reset(new DensityOf(family));
  });
  if (!found) place["family"].reject(name, {"one of {choices}", " {choices} 之一"}, {{"choices", names}});
  return found;
}

}  // namespace bayeskit
