#include "convert/classifier.hpp"

#include <cstdint>

namespace bayeskit::convert {
namespace {

// A family's name alone stands for { family }.
ColumnOptions read_column_options(const Input& given) {
  if (!given.value().is_object()) {
    std::vector<std::string_view> names;
    for (const Member& family : Table<ColumnFamily, true>::type.members) names.emplace_back(family.key);
    return read<ColumnOptions>({Value::object({{"family", names[given.choice(names)]}}), given.path()});
  }
  return given["name"] ? read<ColumnSpec>(given).options : read<ColumnOptions>(given);
}

// The core says what is wrong with any other figure.
Label read_figure(const Input& figure) {
  if (figure.value().is_list() || figure.value().is_object())
    figure.reject({"a number, a fraction or a percentage", "数、分数或百分数"});
  return label_of(figure.value());
}

}  // namespace

Stated Leaf<Stated>::read(const Input& input) { return stated_as(read_figure(input), input.path()); }

ClassPrior Leaf<ClassPrior>::read(const Input& input) {
  if (input.value() == "uniform") return {ClassPrior::Rule::uniform};
  if (!input.value().is_object())
    input.reject({"\"uniform\" or an object of probabilities by class", "“uniform”或各类别的概率"});
  return {ClassPrior::Rule::stated, convert::read<ByName<Stated>>(input)};
}

Value Leaf<ClassPrior>::write(const ClassPrior& prior) {
  if (prior.rule == ClassPrior::Rule::stated) return convert::write(prior.shares);
  return prior.rule == ClassPrior::Rule::uniform ? "uniform" : Value();
}

Preset Leaf<Preset>::read(const Input& input) {
  std::array<std::string_view, presets.size()> names;
  std::ranges::transform(presets, names.begin(), &Preset::name);
  return presets[input.choice(names)];
}

Lengths Leaf<Lengths>::read(const Input& input) {
  if (!input.value().is_list() || input.value().size() != 2)
    input.reject({"the shortest and the longest length, such as [2, 5]", "最短和最长的长度，如 [2, 5]"});
  const std::vector<Input> ends = input.items();
  const std::size_t least = ends[0].integer(1, Lengths::longest);
  return {least, ends[1].integer(least, Lengths::longest)};
}

Target Leaf<Target>::read(const Input& input) {
  if (input.value().is_list() && input.value().size() > 0) return input.strings();
  if (!input.value().is_string()) input.reject({"the name of the class column", "类别列的名称"});
  return input.string();
}

GivenDistribution Leaf<GivenDistribution>::read(const Input& input) {
  if (!input.value().is_object()) return {.constant = read_figure(input)};
  GivenDistribution given;
  for (std::size_t i = 0; i < input.keys().size(); ++i) {
    const Label figure = read_figure(input.field(i));
    // A table may have a value called "family".
    if (input.keys()[i] == "family" && figure.kind == Label::Kind::string && !Quantity::parse(figure.string)) {
      given.family = figure.string;
    } else {
      given.figures.push_back({input.keys()[i], figure});
    }
  }
  return given;
}

Value Leaf<GivenDistribution>::write(const GivenDistribution& given) {
  if (given.constant) return *given.constant;
  return (given.family ? Value::object({{"family", given.family}}) : Value::object())
      .assign(convert::write(given.figures));
}

GivenProbabilities read_probabilities(const Input& description) {
  return read<GivenProbabilities>({without(description.value(), {"kind", "query"}), description.path()});
}

Value without(const Value& object, Input::Names keys) {
  if (!object.is_object()) return object;
  Value result = Value::object();
  for (std::size_t i = 0; i < object.size(); ++i) {
    if (!std::ranges::contains(keys, object.keys()[i])) result.append(object.keys()[i], object.at(i));
  }
  return result;
}

void read_columns(const Input& input, void* specs) {
  auto& columns = *static_cast<std::vector<ColumnSpec>*>(specs);
  if (input.value().is_list()) {
    for (const Input& column : input.items()) columns.emplace_back(read<ColumnSpec>(column)).may_be_absent = true;
    return;
  }
  for (std::size_t i = 0; i < input.keys().size(); ++i) {
    if (const Input column = input.field(i)) columns.push_back({input.keys()[i], read_column_options(column)});
  }
}

SettingOptions read_changes(const Input& settings) {
  auto options = read<SettingOptions>(settings);
  if (!options.class_prior && std::ranges::contains(settings.keys(), "classPrior")) options.class_prior.emplace();
  if (!options.loss && std::ranges::contains(settings.keys(), "loss")) options.loss.emplace();
  return options;
}

// A geometric column lists `from` only where it is not the default.
Value write_column(ColumnSpec spec) {
  const auto* geometric = std::get_if<Geometric>(&spec.options.family);
  if (geometric == nullptr || geometric->from != Geometric().from) return write(spec);
  spec.options.family = IgnoredSpec{};
  return write(spec).set("family", Geometric::name);
}

Value write_columns(const std::vector<ColumnSpec>& specs) {
  Value list = Value::list();
  for (const ColumnSpec& spec : specs) list.push(write_column(spec));
  return list;
}

}  // namespace bayeskit::convert
