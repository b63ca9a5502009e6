#include "classifier/schema/column.hpp"

#include <algorithm>
#include <concepts>
#include <functional>
#include <utility>

#include "classifier/schema/student.hpp"
#include "support/sort.hpp"
#include "table/units.hpp"

namespace bayeskit {
namespace {

constexpr Message characters_and_words{
    "conflicting-options",
    "{option} counts runs of characters in place of words, so leave out ngrams, stopWords and signs.",
    "{option} 统计的是连续字符而不是词，请去掉 ngrams、stopWords 和 signs。"};

void require_rising(const std::vector<double>& cuts, const Place& place) {
  if (std::ranges::adjacent_find(cuts, std::greater_equal()) != cuts.end())
    place.reject(cuts, {"in increasing order", "严格递增的数列"});
}

// Makes the column of each family, and fills in the defaults that `model.columns` shows.
struct Maker {
  using Made = std::unique_ptr<Column>;
  const Reading& reading;
  const ColumnLists& earlier;
  const Place& place;

  Made operator()(const IgnoredSpec& /*spec*/) const { return std::make_unique<Column>(); }

  static std::unique_ptr<NumericColumn> numeric(const Density* density, ColumnKind kind, NumericColumn::Fit fit = {}) {
    auto column = std::make_unique<NumericColumn>();
    column->density = std::unique_ptr<const Density>(density);
    column->kind = kind;
    column->fit = fit;
    return column;
  }
  template <std::derived_from<Family> Chosen>
  Made operator()(const Chosen& family) const {
    return numeric(new DensityOf(family), std::same_as<Chosen, Gaussian> ? ColumnKind::gaussian : ColumnKind::density);
  }
  template <class Chosen>
  Made operator()(const WithoutOptions<Chosen>& /*spec*/) const {
    return (*this)(Chosen{});
  }
  Made operator()(const StudentSpec& /*spec*/) const {
    return numeric(new DensityOf(StudentT{}), ColumnKind::gaussian, NumericColumn::Fit::heavy_tails);
  }
  Made operator()(const KernelSpec& spec) const {
    auto column = numeric(new DensityOf(Gaussian{}), ColumnKind::density, NumericColumn::Fit::kernel);
    if (spec.bandwidth) column->bandwidth = *spec.bandwidth;
    return column;
  }

  [[nodiscard]] std::unique_ptr<CategoricalColumn> categorical(const std::optional<std::vector<Label>>& levels,
                                                               std::optional<bool> ignore_case) const {
    auto column = std::make_unique<CategoricalColumn>();
    column->kind = ColumnKind::categorical;
    column->levels.keeps_case = ignore_case == false;
    column->is_closed = levels.has_value();
    if (!levels) return column;
    for (std::size_t i = 0; i < levels->size(); ++i) {
      if (column->levels.declare((*levels)[i], reading) != Levels::first + i)
        place["levels"][i].reject((*levels)[i], {"different from the other levels", "与其他取值不同的值"});
    }
    if (levels->empty()) place["levels"].reject(*levels, {"at least one value", "至少一个取值"});
    return column;
  }
  Made operator()(const CategoricalSpec& spec) const { return categorical(spec.levels, spec.ignore_case); }
  Made operator()(BernoulliSpec& spec) const {
    const std::vector<Label> numbers{0, 1};
    const std::vector<Label> booleans{false, true};
    if (!spec.levels) spec.levels = numbers;
    auto column = categorical(spec.levels, spec.ignore_case);
    if (spec.levels->size() != 2) place["levels"].reject(*spec.levels, {"two values", "两个取值"});
    // true is 1 and false is 0, whichever pair the column came in.
    for (std::uint32_t i = 0; i < 2 && (*spec.levels == numbers || *spec.levels == booleans); ++i) {
      for (const auto* pair : {&numbers, &booleans}) column->levels.alias((*pair)[i].spelled(), Levels::first + i);
    }
    return column;
  }
  Made operator()(BinnedSpec& spec) const {
    if (!spec.edges) place["edges"].demand({"an array", "数组"});
    require_rising(*spec.edges, place["edges"]);
    spec.bins.reset();
    auto column = categorical({}, {});
    column->is_closed = true;
    column->edges = spec.edges;
    std::string below = "(-∞";
    for (const double edge : *spec.edges) {
      column->levels.declare(below + ", " + format_number(edge) + ")", reading);
      below = "[" + format_number(edge);
    }
    if (column->levels.declare(below + ", ∞)", reading) != Levels::first + spec.edges->size())
      place["edges"].reject(*spec.edges, {"distinct", "互不相同的数"});
    return column;
  }

  Made operator()(TextSpec& spec) const {
    spec.lowercase = spec.lowercase.value_or(true);
    spec.ngrams = spec.ngrams.value_or(1);
    TokenOptions tokens{reading.normalise, *spec.lowercase, spec.signs.value_or(reading.signs), *spec.ngrams};
    if (spec.stop_words) tokens.stop_words = *spec.stop_words;
    tokens.characters = spec.characters;
    if (spec.characters) {
      const Place lengths = place["characters"];
      const auto [least, most] = *spec.characters;
      whole_within(1, Lengths::longest, static_cast<double>(least), lengths[std::size_t{0}]);
      whole_within(least, Lengths::longest, static_cast<double>(most), lengths[1]);
      if (tokens.ngrams > 1 || !tokens.stop_words.empty() || spec.signs == false)
        fail(characters_and_words, {{"option", lengths.path}});
    }
    auto column = std::make_unique<TextColumn>();
    column->kind = ColumnKind::words;
    column->tokeniser = Tokeniser(tokens);
    spec.model = column->model = spec.model.value_or(EventModel::multinomial);
    column->clip_query = spec.clip_query.value_or(true);
    if (spec.vocabulary_size) column->stated_size = *spec.vocabulary_size;
    if (spec.model == EventModel::binary) spec.clip_query = column->clip_query;
    return column;
  }

  // A column that changed its family would change the meaning of a joint factor's counts, so a part's is fixed.
  [[nodiscard]] JointColumn::Member member(const JointSpec::Part& part, const Place& at) const {
    require_rising(part.cuts, at["cuts"]);
    for (const auto* numbers : {&earlier.gaussians, &earlier.densities}) {
      for (NumericColumn* column : *numbers) {
        if (column->name != part.column) continue;
        column->follows_data = false;
        return {column, nullptr, part.cuts};
      }
    }
    for (CategoricalColumn* column : earlier.categories) {
      if (column->name != part.column || !part.cuts.empty()) continue;
      column->follows_data = false;
      return {column, &column->levels, {}};
    }
    at["column"].reject(part.column,
                        {"an earlier column: numeric, categorical without cuts, or text as the only part of one factor",
                         "前面的某一列：数值列、不带 cuts 的离散列，或单独构成一个因子的文本列"});
  }
  Made operator()(const JointSpec& spec) const {
    whole_within(1, JointColumn::most_parts, static_cast<double>(spec.parts.size()), place["parts"]["length"]);
    auto column = std::make_unique<JointColumn>();
    column->kind = ColumnKind::joint;
    column->smoothing = within(Bound::positive, Quantity::approximate(spec.smoothing), place["smoothing"]).value();
    for (TextColumn* text : earlier.texts) {
      const auto& [name, cuts] = spec.parts.front();
      if (text->name != name || spec.parts.size() > 1 || !cuts.empty() || text->phrases != nullptr) continue;
      text->phrases = column.get();
      column->parts.push_back({text, &column->phrases, {}});
      return column;
    }
    for (std::size_t i = 0; i < spec.parts.size(); ++i)
      column->parts.push_back(member(spec.parts[i], place["parts"][i]));
    return column;
  }
};

std::vector<std::string> as_set(const std::vector<std::string>& items) {
  std::vector<std::uint32_t> order = all_ids(items.size());
  sort_ids(order, [&](auto left, auto right) { return items[left] < items[right]; });
  std::vector<std::string> set;
  for (const std::uint32_t i : order) {
    if (set.empty() || set.back() != items[i]) set.push_back(items[i]);
  }
  return set;
}

void as_set(std::optional<std::vector<Label>>& levels) {
  if (!levels) return;
  std::vector<std::string> spellings;
  for (const Label& level : *levels) spellings.push_back(level.spelled());
  spellings = as_set(spellings);
  levels.emplace(spellings.begin(), spellings.end());
}

// A family without what makes no difference to its counts.
ColumnFamily essence(ColumnFamily family) {
  if (auto* spec = std::get_if<CategoricalSpec>(&family)) as_set(spec->levels);
  if (auto* spec = std::get_if<BernoulliSpec>(&family)) as_set(spec->levels);
  if (auto* spec = std::get_if<JointSpec>(&family)) spec->smoothing = 1;
  if (auto* spec = std::get_if<TextSpec>(&family)) {
    if (spec->model != EventModel::binary) spec->clip_query.reset();
    std::vector<std::string> stop_words = spec->stop_words.value_or(std::vector<std::string>());
    for (std::string& word : stop_words) word = *spec->lowercase ? loose_key(word) : word;
    spec->stop_words = as_set(stop_words);
  }
  return family;
}

}  // namespace

void NumericColumn::enlist(ColumnLists& lists) {
  (kind == ColumnKind::gaussian ? lists.gaussians : lists.densities).push_back(this);
}
void CategoricalColumn::enlist(ColumnLists& lists) { lists.categories.push_back(this); }
void TextColumn::enlist(ColumnLists& lists) { lists.words.push_back(lists.texts.emplace_back(this)); }
void CountsColumn::enlist(ColumnLists& lists) { lists.words.push_back(lists.counts = this); }
void JointColumn::enlist(ColumnLists& lists) { lists.joints.push_back(this); }

double as_weight(double power, const Place& place) {
  if (power > 1e6) place.reject(power, {"at most a million", "不超过一百万的数"});
  return power;
}

std::unique_ptr<Column> make_column(const ColumnSpec& spec, const Reading& reading, const ColumnLists& earlier,
                                    const Place& place) {
  const ColumnOptions& options = spec.options;
  ColumnFamily declared = options.family;
  std::unique_ptr<Column> column = std::visit(Maker{reading, earlier, place}, declared);
  column->name = spec.name;
  column->family = std::visit([](const auto& family) { return family.name; }, declared);
  column->declared = std::move(declared);
  if (options.decimal) column->notation.mark = mark_of(*options.decimal);
  if (options.thousands) column->notation.groups_by_points = *options.thousands;
  if (options.unit) column->notation.unit = *options.unit;
  if (options.weight) column->weight = as_weight(*options.weight, place["weight"]);
  column->commit();
  return column;
}

ColumnSpec Column::spec() const {
  ColumnOptions options{declared};
  if (notation.mark != DecimalMark::unknown)
    options.decimal = notation.mark == DecimalMark::comma ? DecimalOption::comma : DecimalOption::point;
  if (!notation.groups_by_points) options.thousands = false;
  if (!notation.unit.empty()) options.unit = notation.unit;
  if (weight != 1) options.weight = weight;
  return {name, std::move(options), true};
}

ColumnFamily spec_of(NumberFamily family) {
  if (family == NumberFamily::gaussian) return Numeric<Gaussian>{};
  if (family == NumberFamily::categorical) return CategoricalSpec{};
  return BernoulliSpec{std::vector<Label>{0, 1}};
}

bool count_alike(const Column& one, const Column& other) {
  const std::string& unit = one.notation.unit;
  if (!unit.empty() && !other.notation.unit.empty() && !is_same_unit(unit, other.notation.unit)) return false;
  if (one.follows_data && other.follows_data) return true;
  return one.family == other.family && essence(one.declared) == essence(other.declared);
}

}  // namespace bayeskit
