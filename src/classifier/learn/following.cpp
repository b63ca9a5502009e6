#include "classifier/learn/following.hpp"

#include <algorithm>
#include <numeric>

#include "classifier/schema/inference.hpp"
#include "support/sort.hpp"

namespace bayeskit {
namespace {

struct Change {
  const Column* column;
  NumberFamily family;
  FewValues counted;  // however many values there are
};

// A weight is a number of copies, but weights that average below 1 are shares, and leave each row a row.
NumberFamily family_of(const FewValues& counted, const Statistics& statistics) {
  const auto sum = [](const std::vector<double>& parts) { return std::accumulate(parts.begin(), parts.end(), 0.0); };
  const double rows_per_weight = std::max(1.0, statistics.rows / sum(statistics.class_weights));
  return family_of_numbers(counted.values, sum(counted.counts.level_totals()) * rows_per_weight);
}

CountTable as_categories(const FewValues& counted, const Schema& schema, Levels& levels) {
  CountTable counts;
  for (const double value : sorted(counted.values)) levels.declare(value, schema.reading);
  counts.grow(levels.end(), counted.counts.stride());
  for (std::size_t i = 0; i < counted.values.size(); ++i)
    std::copy_n(counted.counts.row(i), counted.counts.stride(),
                counts.row(levels.declare(counted.values[i], schema.reading)));
  return counts;
}

void apply(const std::vector<Change>& changes, Schema& schema, Statistics& statistics) {
  if (changes.empty()) return;
  struct Origin {
    std::size_t position = 0;  // among the columns of its kind
    const Change* change = nullptr;
  };
  std::vector<Origin> origins(schema.columns.size());
  for (const Column* column : schema.inputs()) origins[column->place].position = column->index;
  for (const Change& change : changes)
    origins[schema.replace(*change.column, spec_of(change.family)).place].change = &change;
  schema.arrange();

  Statistics next(schema);
  next.rows = statistics.rows;
  next.unlabelled_rows = statistics.unlabelled_rows;
  next.weight_scale = statistics.weight_scale;
  next.has_exact_sums = statistics.has_exact_sums;
  next.class_weights = statistics.class_weights;
  next.expect_rows(0);
  next.words.clear();
  next.grow(schema);
  const NumericStatistics& before = statistics.gaussians;
  for (std::size_t j = 0; j < next.gaussians.columns.size(); ++j) {
    const auto [from, change] = origins[schema.gaussians[j]->place];
    if (change != nullptr) {
      add_counted(next, j, change->counted);
      continue;
    }
    for (std::size_t c = 0; c < before.classes(); ++c) {
      next.gaussians.moments[next.gaussians.at(c, j)] = before.moments[before.at(c, from)];
      if (next.has_exact_sums) next.gaussians.exact[next.gaussians.at(c, j)] = before.exact[before.at(c, from)];
    }
    if (!next.few_values.empty())
      next.few_values[j] = statistics.few_values.empty() ? FewValues{.is_kept = false} : statistics.few_values[from];
  }
  for (std::size_t j = 0; j < next.categories.size(); ++j) {
    CategoricalColumn* column = schema.categories[j];
    const auto [from, change] = origins[column->place];
    next.categories[j].add(change != nullptr ? as_categories(change->counted, schema, column->levels)
                                             : statistics.categories[from]);
  }
  next.densities = std::move(statistics.densities);
  next.densities.grow(0, next.has_exact_sums);
  next.words = std::move(statistics.words);
  next.joints = std::move(statistics.joints);
  statistics = std::move(next);
}

}  // namespace

FewValues counted_levels(const Levels& levels, const CountTable& counts) {
  FewValues counted;
  const std::vector<double> totals = counts.level_totals();
  for (std::size_t code = Levels::first; code < totals.size(); ++code) {
    if (totals[code] == 0) continue;
    counted.values.push_back(levels.value(code).number);
    counted.counts.grow(counted.values.size(), counts.stride());
    std::copy_n(counts.row(code), counts.stride(), counted.counts.row(counted.values.size() - 1));
  }
  return counted;
}

void add_counted(Statistics& statistics, std::size_t column, const FewValues& counted) {
  NumericStatistics& gaussians = statistics.gaussians;
  for (std::size_t i = 0; i < counted.values.size(); ++i) {
    for (std::size_t c = 0; c < gaussians.classes(); ++c) {
      const double count = counted.counts.at(i, c);
      if (count == 0) continue;
      gaussians.moments[gaussians.at(c, column)].merge(
          {.pivot = counted.values[i], .weight = count, .first = 0, .second = 0});
      if (statistics.has_exact_sums)
        gaussians.exact[gaussians.at(c, column)].add(Quantity::decimal(counted.values[i]),
                                                     statistics.exact_amount(count));
    }
  }
  statistics.few_values[column].add(counted);
}

bool make_gaussian(Schema& schema, Statistics& statistics,
                   const std::function<bool(const CategoricalColumn&)>& is_chosen) {
  std::vector<Change> changes;
  for (std::size_t j = 0; j < statistics.categories.size(); ++j) {
    CategoricalColumn* column = schema.categories[j];
    if (column->follows_data && is_chosen(*column))
      changes.push_back({column, NumberFamily::gaussian, counted_levels(column->levels, statistics.categories[j])});
  }
  apply(changes, schema, statistics);
  return !changes.empty();
}

void follow_data(Schema& schema, Statistics& statistics) {
  std::vector<Change> changes;
  for (std::size_t j = 0; j < statistics.few_values.size(); ++j) {
    const FewValues& counted = statistics.few_values[j];
    if (counted.values.empty()) continue;
    const NumberFamily family = family_of(counted, statistics);
    if (family != NumberFamily::gaussian) changes.push_back({schema.gaussians[j], family, counted});
  }
  for (std::size_t j = 0; j < statistics.categories.size(); ++j) {
    CategoricalColumn* column = schema.categories[j];
    // A merge with a declared column may have brought words.
    column->follows_data = column->follows_data && column->levels.are_numbers();
    if (!column->follows_data) continue;
    FewValues counted = counted_levels(column->levels, statistics.categories[j]);
    const NumberFamily family = family_of(counted, statistics);
    // A value that no row has any longer is dropped, so that no query is moved to it.
    const std::size_t needed = family == NumberFamily::bernoulli ? 2 : counted.values.size();
    const bool is_settled = family == (column->is_closed ? NumberFamily::bernoulli : NumberFamily::categorical) &&
                            column->levels.end() == Levels::first + needed;
    if (!is_settled) changes.push_back({column, family, std::move(counted)});
  }
  apply(changes, schema, statistics);
}

}  // namespace bayeskit
