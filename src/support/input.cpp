#include "support/input.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bayeskit {
namespace {

constexpr Message invalid{"invalid-option", "{option} must be {expected}, but is {found}.",
                          "{option} 应为{expected}，实际为{found}。"};
constexpr Message absent{"missing-option", "{option} is required: give {expected}.",
                         "缺少 {option}：请提供{expected}。"};
constexpr Message unknown{"unknown-option", "{option} is not an option. {suggestion}",
                          "没有 {option} 这个选项。{suggestion}"};

constexpr Phrase an_object{"an object", "对象"};
constexpr Phrase an_array{"an array", "数组"};

Text describe(const Value& value) {
  if (value.is_object()) return say(an_object);
  if (value.is_list()) return say({"an array of length {n}", "长度为 {n} 的数组"}, {{"n", value.size()}});
  constexpr Message quoted{"", "\"{value}\"", "“{value}”"};
  constexpr Message bare{"", "{value}", " {value}"};
  return note(value.is_string() ? quoted : bare, {{"value", value}}).message;
}

Value listed(std::span<const std::string_view> names) {
  Value list = Value::list();
  for (const std::string_view name : names) list.push(name);
  return list;
}

}  // namespace

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + ((letter | 0x20) == (to[j - 1] | 0x20) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

Text suggest(std::string_view name, std::span<const std::string_view> names) {
  constexpr std::size_t longest = 100;
  std::size_t nearest = name.size() < 5 ? 2 : 3;
  const std::string_view* best = nullptr;
  for (const std::string_view& candidate : names) {
    const std::size_t edits = edit_distance(name.substr(0, longest), candidate.substr(0, longest));
    if (edits >= nearest || edits >= name.size()) continue;
    nearest = edits;
    best = &candidate;
  }
  if (best != nullptr) return say({"Did you mean \"{name}\"?", "是否想写“{name}”？"}, {{"name", *best}});
  if (names.empty()) return say({"There are none to choose from.", "没有可选项。"});
  return say({"Choose from: {names}.", "可选：{names}。"}, {{"names", listed(names)}});
}

Input::Input(Value value, std::string path) : value_(std::move(value)), path_(std::move(path)) {}

void Input::reject(const Phrase& expected, Fields fields) const {
  if (!*this) fail(absent, {{"option", path_}, {"expected", say(expected, fields)}});
  fail(invalid, {{"option", path_}, {"expected", say(expected, fields)}, {"found", describe(value_)}});
}

std::string Input::path_of(std::string_view key) const { return (path_.empty() ? "" : path_ + '.') += key; }

std::span<const std::string> Input::keys() const {
  if (*this && !value_.is_object()) reject(an_object);
  return value_.keys();
}

Input Input::operator[](std::string_view key) const {
  return {keys().empty() ? Value() : value_.get(key), path_of(key)};
}

Input Input::field(std::size_t index) const { return {value_.at(index), path_of(keys()[index])}; }

std::vector<Input> Input::items() const {
  if (!value_.is_list()) reject(an_array);
  std::vector<Input> result;
  result.reserve(value_.size());
  for (std::size_t i = 0; i < value_.size(); ++i)
    result.emplace_back(value_.at(i), path_ + '[' + std::to_string(i) + ']');
  return result;
}

void Input::allow(Names keys) const { allow(std::span(keys)); }

void Input::allow(std::span<const std::string_view> keys) const {
  for (const std::string& key : this->keys()) {
    if (std::ranges::find(keys, key) == keys.end()) {
      fail(unknown, {{"option", path_of(key)}, {"suggestion", suggest(key, keys)}});
    }
  }
}

bool Input::boolean() const {
  if (!value_.is_boolean()) reject({"true or false", " true 或 false"});
  return value_.boolean();
}

double Input::number() const {
  if (!value_.is_number() || !std::isfinite(value_.number())) reject({"a finite number", "有限的数"});
  return value_.number();
}

double Input::non_negative() const {
  if (number() < 0) reject({"zero or more", "非负数"});
  return number();
}

double Input::positive() const {
  if (number() <= 0) reject({"more than zero", "正数"});
  return number();
}

double Input::probability() const {
  if (number() < 0 || number() > 1) reject({"between 0 and 1", " 0 到 1 之间的数"});
  return number();
}

std::size_t Input::integer(std::size_t least, std::size_t most) const {
  const double given = value_.number();
  if (!value_.is_number() || given != std::trunc(given) || given < static_cast<double>(least) ||
      given > static_cast<double>(most)) {
    reject({"a whole number from {least} to {most}", " {least} 到 {most} 之间的整数"},
           {{"least", least}, {"most", most}});
  }
  return static_cast<std::size_t>(given);
}

const std::string& Input::string() const {
  if (!value_.is_string()) reject({"a string", "字符串"});
  return value_.string();
}

std::vector<std::string> Input::strings() const {
  if (const auto packed = value_.strings(); !packed.empty()) return {packed.begin(), packed.end()};
  std::vector<std::string> result;
  for (const Input& item : items()) result.push_back(item.string());
  return result;
}

std::vector<double> Input::numbers() const {
  const auto packed = value_.numbers();
  if (value_.is_numbers() && std::ranges::all_of(packed, [](double x) { return std::isfinite(x); })) {
    return {packed.begin(), packed.end()};
  }
  std::vector<double> result;
  for (const Input& item : items()) result.push_back(item.number());
  return result;
}

std::size_t Input::choice(Names choices) const { return choice(std::span(choices)); }

std::size_t Input::choice(std::span<const std::string_view> choices) const {
  const auto found = std::ranges::find(choices, value_.string());
  if (!value_.is_string() || found == choices.end()) {
    reject({"one of {choices}", " {choices} 之一"}, {{"choices", listed(choices)}});
  }
  return static_cast<std::size_t>(found - choices.begin());
}

}  // namespace bayeskit
