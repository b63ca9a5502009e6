#include <array>
#include <cstring>

#include "classifier/schema/column.hpp"

namespace bayeskit {

using Codes = std::array<std::uint32_t, JointColumn::most_parts>;

void JointColumn::commit() {
  committed = combinations.size();
  phrases.commit();
}

void JointColumn::roll_back() {
  combinations.truncate(committed);
  phrases.roll_back();
}

std::vector<Label> JointColumn::combination(std::size_t code) const {
  const std::string_view bytes = combinations[code - Levels::first];
  Codes codes{};
  std::memcpy(codes.data(), bytes.data(), bytes.size());
  std::vector<Label> values(parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (codes[i] == Levels::missing) continue;
    values[i] = parts[i].levels != nullptr ? parts[i].levels->value(codes[i]) : codes[i] - Levels::first;
  }
  return values;
}

std::uint32_t JointColumn::declare(const std::vector<Label>& combination, const Reading& reading) {
  if (combination.size() != parts.size()) return Levels::unknown;
  Codes codes{};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Label& value = combination[i];
    if (value.is_missing()) continue;
    if (Levels* levels = parts[i].levels) {
      const std::size_t known = levels->end();
      codes[i] = levels->declare(value, reading);
      if (codes[i] >= known && levels != &phrases) return Levels::unknown;
    } else {
      if (!(value.number >= 0 && value.number <= static_cast<double>(parts[i].cuts.size()))) return Levels::unknown;
      codes[i] = Levels::first + static_cast<std::uint32_t>(value.number);
    }
  }
  return Levels::first +
         combinations.intern({reinterpret_cast<const char*>(codes.data()), parts.size() * sizeof codes[0]});
}

}  // namespace bayeskit
