#include "support/place.hpp"

#include <vector>

#include "support/input.hpp"

namespace bayeskit {

Place Place::operator[](std::string_view key) const { return (path.empty() ? "" : path + '.') += key; }
Place Place::operator[](std::size_t index) const { return path + '[' + std::to_string(index) + ']'; }

void Place::reject(const Value& found, const Phrase& expected, Fields fields) const {
  Input(found, path).reject(expected, fields);
}

void Place::demand(const Phrase& expected, Fields fields) const { reject({}, expected, fields); }

void Place::allow(std::string_view key, std::span<const std::string> names) const {
  Input(Value::object({{key, true}}), path).allow(std::vector<std::string_view>(names.begin(), names.end()));
}

void Place::forbid(bool both, std::string_view first, std::string_view second) const {
  constexpr Message conflict{"conflicting-options", "Give {option} or {other}, not both.",
                             "{option} 与 {other} 只能给出一个。"};
  if (both) fail(conflict, {{"option", (*this)[first].path}, {"other", (*this)[second].path}});
}

}  // namespace bayeskit
