#include "classifier/schema/column.hpp"

#include <algorithm>

#include "table/units.hpp"

namespace bayeskit {
namespace {

constexpr std::array<std::string_view, 4> word_model_names{"multinomial", "bernoulli", "binary", "complement"};

constexpr Message characters_and_words{
    "conflicting-options",
    "{option} counts runs of characters in place of words, so leave out ngrams, stopWords and signs.",
    "{option} 统计的是连续字符而不是词，请去掉 ngrams、stopWords 和 signs。"};

// Refuses options that are not the family's, and keeps those that are.
void take_options(Column& column, const Input& given, std::span<const std::string_view> own) {
  std::vector<std::string_view> allowed{"name", "family", "decimal", "thousands", "unit"};
  allowed.insert(allowed.end(), own.begin(), own.end());
  given.allow(allowed);
  for (const std::string_view key : own) {
    if (given[key]) column.options.set(key, given[key].value());
  }
}

void take_options(Column& column, const Input& given, Input::Names own) { take_options(column, given, std::span(own)); }

void read_levels(Column& column, const Input& given, const Reading& reading) {
  take_options(column, given, {"levels", "ignoreCase"});
  column.levels->keeps_case = given["ignoreCase"] && !given["ignoreCase"].boolean();
  const bool is_bernoulli = column.family == "bernoulli";
  if (is_bernoulli && !given["levels"]) column.options.set("levels", Value::list({0, 1}));
  const Input levels(column.options.get("levels"), given["levels"].path());
  if (!levels) return;
  column.is_closed = true;
  for (const Input& level : levels.items()) {
    const std::size_t next = column.levels->end();
    if (column.levels->declare(checked_label(level), reading) != next)
      level.reject({"different from the other levels", "与其他取值不同的值"});
  }
  if (levels.value().size() == 0) levels.reject({"at least one value", "至少一个取值"});
  if (!is_bernoulli) return;
  if (levels.value().size() != 2) levels.reject({"two values", "两个取值"});
  // true is 1 and false is 0, whichever pair the column came in.
  const Value numbers = Value::list({0, 1});
  const Value booleans = Value::list({false, true});
  if (levels.value() != numbers && levels.value() != booleans) return;
  for (std::uint32_t i = 0; i < 2; ++i) {
    for (const Value* pair : {&numbers, &booleans}) column.levels->alias(pair->at(i).spelled(), Levels::first + i);
  }
}

void read_bins(Column& column, const Input& given, const Reading& reading) {
  take_options(column, given, {"edges"});
  column.edges = given["edges"].numbers();
  if (std::ranges::adjacent_find(column.edges, std::greater_equal()) != column.edges.end()) {
    given["edges"].reject({"in increasing order", "严格递增的数列"});
  }
  column.is_closed = true;
  std::string below = "(-∞";
  for (const double edge : column.edges) {
    column.levels->declare(below + ", " + format_number(edge) + ")", reading);
    below = "[" + format_number(edge);
  }
  column.levels->declare(below + ", ∞)", reading);
  if (column.levels->end() != Levels::first + column.edges.size() + 1)
    given["edges"].reject({"distinct", "互不相同的数"});
}

Lengths read_lengths(const Input& given) {
  constexpr std::size_t longest = 10;
  if (!given.value().is_list() || given.value().size() != 2)
    given.reject({"the shortest and the longest length, such as [2, 5]", "最短和最长的长度，如 [2, 5]"});
  const std::size_t least = given.items()[0].integer(1, longest);
  return {least, given.items()[1].integer(least, longest)};
}

TokenOptions read_token_options(const Input& given, const Reading& reading) {
  TokenOptions options{.normalise = reading.normalise, .signs = reading.signs};
  if (const Input lowercase = given["lowercase"]) options.lowercase = lowercase.boolean();
  if (const Input signs = given["signs"]) options.signs = signs.boolean();
  if (const Input ngrams = given["ngrams"]) options.ngrams = ngrams.integer(1, 5);
  if (const Input stop_words = given["stopWords"]) options.stop_words = stop_words.strings();
  if (!given["characters"]) return options;
  options.characters = read_lengths(given["characters"]);
  if (options.ngrams > 1 || !options.stop_words.empty() || (given["signs"] && !options.signs))
    fail(characters_and_words, {{"option", given["characters"].path()}});
  return options;
}

void read_text(Column& column, const Input& given, const Reading& reading, std::size_t matrix_width) {
  column.options.assign(Value::object({{"model", "multinomial"}, {"lowercase", true}, {"ngrams", 1}}));
  take_options(column, given,
               {"model", "clipQuery", "vocabularySize", "lowercase", "signs", "ngrams", "stopWords", "characters"});
  column.vocabulary.reset(new Vocabulary{
      .matrix_width = matrix_width, .tokeniser = Tokeniser(read_token_options(given, reading)), .words = {}});
  Vocabulary& vocabulary = *column.vocabulary;
  if (const Input model = given["model"]) vocabulary.model = static_cast<WordModel>(model.choice(word_model_names));
  if (const Input clip = given["clipQuery"]) vocabulary.clip_query = clip.boolean();
  if (const Input size = given["vocabularySize"]) vocabulary.stated_size = size.integer(1, 1'000'000'000);
  if (vocabulary.model == WordModel::binary) column.options.set("clipQuery", vocabulary.clip_query);
}

// Whether every item of one list is in another, as stop words or levels.
bool is_within(const Value& items, const Value& list, bool ignores_case) {
  const auto key = [&](const Value& item) { return ignores_case ? loose_key(item.spelled()) : item.spelled(); };
  Dictionary known;
  for (std::size_t i = 0; i < list.size(); ++i) known.intern(key(list.at(i)));
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (known.find(key(items.at(i))) == Dictionary::absent) return false;
  }
  return true;
}

bool has_options_of(const Column& column, const Column& other) {
  return std::ranges::all_of(other.options.keys(), [&](const std::string& key) {
    const Value own = column.options.get(key);
    const Value wanted = other.options.get(key);
    if (key == "stopWords") return is_within(wanted, own, other.options.get("lowercase").boolean());
    if (key == "levels") return is_within(wanted, own, false);
    // Only the binary model fills in clipQuery, since no other uses it.
    return own == wanted || (own.is_null() && (key == "clipQuery" || (key == "from" && wanted == 1)));
  });
}

}  // namespace

Column::Column(std::string_view name)
    : name(name), options(Value::object({{"family", "given"}})), family("given"), group(Group::given) {}

Column::Column(std::string_view name, const Input& given, const Reading& reading, std::size_t matrix_width)
    : name(name) {
  static const std::vector<std::string_view> families = [] {
    std::vector<std::string_view> names{"categorical", "bernoulli", "text", "ignore", "binned", "kernel"};
    for (const std::string_view numeric : Density::names()) names.push_back(numeric);
    return names;
  }();
  const bool is_bare = !given.value().is_object();
  family = families[(is_bare ? given : given["family"]).choice(families)];
  is_binned = family == "binned";
  options = Value::object({{"family", family}});
  const Input details(is_bare ? Value() : given.value(), given.path());
  if (const Input mark = details["decimal"]) notation.mark = read_decimal_mark(mark);
  if (const Input groups = details["thousands"]) notation.groups_by_points = groups.boolean();
  if (const Input unit = details["unit"]) notation.unit = unit.string();

  if (family == "ignore") {
    take_options(*this, details, Input::Names{});
  } else if (family == "text") {
    group = Group::words;
    read_text(*this, details, reading, matrix_width);
  } else if (family == "categorical" || family == "bernoulli" || is_binned) {
    group = Group::categorical;
    levels = std::make_unique<Levels>();
    (is_binned ? read_bins : read_levels)(*this, details, reading);
    levels->commit();
  } else if (family == "kernel") {
    group = Group::density;
    is_kernel = true;
    density = Density::named("gaussian", details);
    take_options(*this, details, {"bandwidth"});
    if (const Input width = details["bandwidth"]) bandwidth = width.positive();
  } else {
    group = family == "gaussian" ? Group::gaussian : Group::density;
    density = Density::named(family, details);
    take_options(*this, details, density->setting_names);
  }
}

Column following_column(std::string_view name, NumberFamily family, const NumberStyle& notation) {
  constexpr std::array names{"bernoulli", "categorical", "gaussian"};
  Column column(name, Input(names[static_cast<std::size_t>(family)]), Reading());
  column.notation = notation;
  column.follows_data = true;
  return column;
}

bool count_alike(const Column& one, const Column& other) {
  const std::string& unit = one.notation.unit;
  if (!unit.empty() && !other.notation.unit.empty() && !is_same_unit(unit, other.notation.unit)) return false;
  return (one.follows_data && other.follows_data) || (has_options_of(one, other) && has_options_of(other, one));
}

Value to_value(const Column& column) {
  Value result = Value::object({{"name", column.name}}).assign(column.options);
  const NumberStyle& notation = column.notation;
  if (notation.mark != DecimalMark::unknown) result.set("decimal", decimal_option(notation.mark));
  if (!notation.groups_by_points) result.set("thousands", false);
  if (!notation.unit.empty()) result.set("unit", notation.unit);
  return result;
}

}  // namespace bayeskit
