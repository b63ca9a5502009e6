#include "classifier/learn/merging.hpp"

#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "classifier/learn/following.hpp"
#include "support/limits.hpp"

namespace bayeskit {
namespace {

constexpr Message mismatch{
    "model-mismatch",
    "The models cannot be merged, because they differ in \"{column}\". Fit one with the other's columns and target.",
    "两个模型在“{column}”上不一致，无法合并。请用其中一个的 columns 和 target 去拟合另一个。"};

void require(bool same, std::string_view column) {
  if (!same) fail(mismatch, {{"column", column}});
}

// For each of a schema's columns, by its place, the like column of the same name in another.
std::vector<const Column*> twins_of(const Schema& schema, const Schema& other) {
  Dictionary names;
  for (const Column* column : other.factors()) names.intern(column->name);
  std::vector<const Column*> twins(schema.columns.size());
  for (const Column* column : schema.factors()) {
    const std::uint32_t match = names.find(column->name);
    require(match != Dictionary::absent && count_alike(*other.factors()[match], *column), column->name);
    twins[column->place] = other.factors()[match];
  }
  return twins;
}

// Another model's statistics, under this schema's ids.
class Translation {
 public:
  Translation(Schema& schema, const Schema& other_schema, const Statistics& other)
      : result(schema), schema_(schema), other_schema_(other_schema), other_(other) {
    for (const std::uint32_t id : other.held_classes(other_schema))
      classes_.emplace_back(id, schema.labels.declare(other_schema.label(id), schema.reading) - Levels::first);
    limits::check(schema.class_count(), limits::classes, {"classes", "类别"});
    result.rows = other.rows;
    result.unlabelled_rows = other.unlabelled_rows;
    result.weight_scale = other.weight_scale;
    result.has_exact_sums = other.has_exact_sums;
    result.grow(schema);
    by_class(other.class_weights, result.class_weights);
  }

  void add(const NumericColumn& column, const Column& twin) {
    if (twin.kind == ColumnKind::categorical) {
      const Levels& levels = other_schema_.categories[twin.index]->levels;
      return add_counted(result, column.index, of_classes(counted_levels(levels, other_.categories[twin.index])));
    }
    NumericStatistics& to = result.numeric(column.kind);
    const NumericStatistics& from = other_.numeric(twin.kind);
    for (const auto& [theirs, ours] : classes_) to.add(to.at(ours, column.index), from, from.at(theirs, twin.index));
    if (!column.follows_data) return;
    result.few_values[column.index].add(twin.follows_data && !other_.few_values.empty()
                                            ? of_classes(other_.few_values[twin.index])
                                            : FewValues{.is_kept = false});
  }

  void add(CategoricalColumn& column, const Column& twin) {
    const Levels& levels = other_schema_.categories[twin.index]->levels;
    by_level(other_.categories[twin.index], result.categories[column.index], Levels::first, [&](std::uint32_t code) {
      if (column.holds_codes) column.levels.count_up_to(levels.value(code).number);
      return column.levels.declare(levels.value(code), schema_.reading);
    });
  }

  void add(WordColumn& column, const Column& twin) {
    const WordCounts& from = other_.words[twin.index];
    WordCounts& to = result.words[column.index];
    const auto adopt = [&](std::uint32_t id) { return column.adopt(*other_schema_.words[twin.index], id); };
    by_level(from.counts, to.counts, 0, adopt);
    if (from.missing.levels() > 0) to.missing.grow(column.size(), schema_.class_count());
    by_level(from.missing, to.missing, 0, adopt);
    by_class(from.documents, to.documents);
    to.sum_margins();
  }

  void add(JointColumn& column, const Column& twin) {
    by_level(other_.joints[twin.index], result.joints[column.index], Levels::first, [&](std::uint32_t code) {
      return column.declare(other_schema_.joints[twin.index]->combination(code), schema_.reading);
    });
  }

  Statistics result;

 private:
  void by_class(const std::vector<double>& from, std::vector<double>& to) const {
    for (const auto& [theirs, ours] : classes_) to[ours] += from[theirs];
  }

  // Copies the levels from `first` on that have a count.
  void by_level(const CountTable& from, CountTable& to, std::uint32_t first,
                const std::function<std::uint32_t(std::uint32_t)>& own_level) const {
    const std::vector<double> totals = from.level_totals();
    for (std::uint32_t level = first; level < totals.size(); ++level) {
      if (totals[level] == 0) continue;
      const std::uint32_t own = own_level(level);
      to.grow(own + 1, schema_.class_count());
      for (const auto& [theirs, ours] : classes_) to.row(own)[ours] += from.at(level, theirs);
    }
  }

  [[nodiscard]] FewValues of_classes(const FewValues& from) const {
    FewValues to{from.is_kept, from.values};
    by_level(from.counts, to.counts, 0, std::identity());
    return to;
  }

  Schema& schema_;
  const Schema& other_schema_;
  const Statistics& other_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> classes_;  // each one's id there and here
};

}  // namespace

void merge_statistics(Schema& schema, Statistics& statistics, const Schema& other_schema, const Statistics& other) {
  // A matrix's plain labels have no name to differ in.
  const bool takes_any_target = schema.matrix && !schema.has_soft_labels;
  const auto width_of = [](const Schema& one) { return one.matrix ? one.matrix->width : 0; };
  require(!other_schema.stated && width_of(other_schema) == width_of(schema) &&
              (takes_any_target || other_schema.target == schema.target),
          schema.target.front());
  require(other_schema.reading.ignore_case == schema.reading.ignore_case, "ignoreCase");
  const std::vector<const Column*> twins = twins_of(schema, other_schema);
  if (other_schema.factors().size() != schema.factors().size()) twins_of(other_schema, schema);  // names the extra one
  // Where the two have inferred different families, a Gaussian can take in the numbers of both.
  make_gaussian(schema, statistics,
                [&](const Column& column) { return twins[column.place]->declared.index() != column.declared.index(); });

  Translation translation(schema, other_schema, other);
  const auto add_all = [&](const auto& columns) {
    for (auto* column : columns) translation.add(*column, *twins[column->place]);
  };
  add_all(schema.gaussians);
  add_all(schema.densities);
  add_all(schema.categories);
  add_all(schema.words);
  add_all(schema.joints);
  statistics.grow(schema);
  statistics.add(translation.result);
}

}  // namespace bayeskit
