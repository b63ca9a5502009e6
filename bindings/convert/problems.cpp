#include "convert/problems.hpp"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include "convert/homework.hpp"

namespace bayeskit::convert {
namespace {

using namespace homework;

bool may_hold_figures(const Place& parent, const std::string& key) {
  if (!parent.path.empty()) return key != "family" && key != "density";
  return key == "prior" || key == "trials" || key == "constants" || key.starts_with("known");
}

// Lists in `texts` each figure of these options that is text. Gives the options with `numbers` in place of any of
// those.
Value replace_texts(const Value& option, const Place& place, const ByName<double>& numbers,
                    ByName<std::string>& texts) {
  if (option.is_string()) {
    texts.push_back({place.path, option.string()});
    const auto found = std::ranges::find(numbers, place.path, &Keyed<double>::name);
    return found == numbers.end() ? option : found->value;
  }
  Value result = option.is_list() ? Value::list() : option;
  for (std::size_t i = 0; i < option.size(); ++i) {
    if (option.is_list()) {
      result.push(replace_texts(option.at(i), place[i], numbers, texts));
    } else if (const std::string& key = option.keys()[i]; may_hold_figures(place, key)) {
      result.set(key, replace_texts(option.at(i), place[key], numbers, texts));
    }
  }
  return result;
}

ByName<std::string> texts_in(const Value& options) {
  ByName<std::string> texts;
  replace_texts(options, "", {}, texts);
  return texts;
}

// A table may have a value called "density" too.
bool is_formula(const Value& given, std::string_view key) {
  const Value field = given.get(key);
  return field.is_list() || (field.is_string() && !spells_number(field.string())) ||
         (!field.is_null() && given.get("support").is_list());
}

Value renamed(Value object, const ByName<std::string>& keys) {
  for (const auto& [from, to] : keys) {
    if (const Value figure = object.get(from); !figure.is_null()) object = without(object, {from}).set(to, figure);
  }
  return object;
}

}  // namespace

WrittenOptions read_written_options(const Input& options) {
  return {read<estimation::EstimateOptions>(options), texts_in(options.value()), static_cast<bool>(options["from"])};
}

LetteredOptions read_lettered_options(const Input& options) {
  if (!options.value().is_object()) options.reject({"an object", "对象"});
  // With no data, no label stands for a success.
  Input own(without(options.value(), {"success"}), options.path());
  return {texts_in(own.value()), [own](const ByName<double>& numbers) {
            ByName<std::string> texts;
            return read<estimation::EstimateOptions>({replace_texts(own.value(), "", numbers, texts), own.path()});
          }};
}

WrittenDistribution read_written_distribution(const Input& given) {
  if (!is_formula(given.value(), "density") && !is_formula(given.value(), "cdf"))
    return {read<GivenDistribution>(given)};
  given.allow({"family", "density", "cdf", "support", "discrete", "normalise", "constants"});
  if (given["family"]) static_cast<void>(given["family"].choice({estimation::CustomFamily::name}));
  return {{},
          read<estimation::CustomFamily>({without(given.value(), {"family"}), given.path()}),
          given["constants"] ? read<ByName<Label>>(given["constants"]) : ByName<Label>()};
}

Problem read_problem(const Value& stored, const Place& place) {
  if (stored.is_null()) place.demand({"an object with a kind", "带有 kind 的对象"});
  // The options may be those of another call, with its language.
  const Value options = stored.get("options");
  const Value fields = options.is_object() ? Value(stored).set("options", without(options, {"language"})) : stored;
  const auto problem = std::make_shared<StoredProblem>(read<StoredProblem>({fields, place.path}));
  std::visit([&](auto& kind) { kind.place = place; }, problem->kind);
  const auto build = [problem](const Detail& detail) {
    return std::visit([&](const auto& kind) { return work(kind, detail); }, problem->kind);
  };
  return {build, problem->rounding == Rounding::strict};
}

Value amended(const Value& stored, const RuleChanges& changes) {
  Value options = renamed(stored.get("options"), changes.renamed).assign(write(changes));
  if (changes.alpha) options = without(options, {"m"});
  if (changes.columns) options.set("columns", write_columns(*changes.columns));
  if (const Value prior = options.get("prior"); prior.is_object())
    options.set("prior", renamed(prior, changes.renamed));
  return Value(stored).set("options", options);
}

}  // namespace bayeskit::convert
