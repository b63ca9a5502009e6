#include "evaluation/dependence.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "evaluation/column_choice.hpp"
#include "evaluation/contingency.hpp"
#include "evaluation/stored_rows.hpp"
#include "numeric/random.hpp"
#include "numeric/special.hpp"
#include "support/limits.hpp"
#include "support/sort.hpp"

namespace bayeskit::evaluation {
namespace {

constexpr Message dependent{
    "dependent-columns",
    "\"{first}\" and \"{second}\" are dependent within a class, so their evidence is counted twice and probabilities are pushed toward 0 and 1. Drop one, or calibrate the model.",
    "“{first}”与“{second}”在同一类别内并不独立，它们的证据被重复计算，使概率偏向 0 和 1。可以去掉其中一列，或校准模型。"};
constexpr Message words_skipped{"words-not-compared", "The words of \"{column}\" are not compared.",
                                "未比较“{column}”中的词。"};

constexpr std::size_t most_rows = 5000;  // ample for a dependence strong enough to matter
constexpr std::size_t most_columns = 1000;
constexpr double least_strength = 0.25;
constexpr double significance = 0.01;  // for all the pairs together

using Groups = std::vector<std::uint8_t>;

// Cuts numbers at their quantiles, into more groups the more of them there are.
void group_numbers(std::span<const double> values, Groups& groups) {
  std::vector<double> present;
  std::ranges::copy_if(values, std::back_inserter(present), [](double x) { return !std::isnan(x); });
  present = sorted(std::move(present));
  const std::size_t count =
      std::clamp<std::size_t>(static_cast<std::size_t>(std::sqrt(static_cast<double>(present.size()) / 5)), 2, 4);
  std::vector<double> cuts;
  for (std::size_t i = 1; i < count && !present.empty(); ++i) cuts.push_back(present[(i * present.size() - 1) / count]);
  // A cut on the greatest value would leave nothing above it.
  for (double& cut : cuts) cut = cut == present.back() ? std::nextafter(cut, -INFINITY) : cut;
  for (const double x : values)
    groups.push_back(std::isnan(x) ? missing_group
                                   : static_cast<std::uint8_t>(std::ranges::lower_bound(cuts, x) - cuts.begin()));
}

// The commonest values get a group each, and the rest share one.
Groups group_codes(std::span<const double> codes, std::size_t end) {
  std::vector<std::uint32_t> uses(end);
  for (const double code : codes) ++uses[static_cast<std::size_t>(code)];
  uses[Levels::missing] = 0;
  std::vector<std::uint32_t> order = all_ids(end);
  sort_ids(order, [&](auto left, auto right) { return uses[left] > uses[right]; });
  Groups group_of(end);
  for (std::size_t rank = 0; rank < end; ++rank)
    group_of[order[rank]] = static_cast<std::uint8_t>(std::min<std::size_t>(rank, missing_group - 1));
  group_of[Levels::missing] = missing_group;
  Groups groups;
  for (const double code : codes) groups.push_back(group_of[static_cast<std::size_t>(code)]);
  return groups;
}

// A column's groups, with the rows in order of class.
struct Grouped {
  const Column* column;
  Groups within;
  Groups overall;
};

struct Member {
  const Batch* batch;
  std::size_t row;
};
using Strata = std::vector<std::vector<Member>>;

Grouped group_column(const Schema& schema, std::size_t input, const Strata& strata) {
  Grouped result{schema.inputs()[input], {}, {}};
  const bool is_categorical = result.column->kind == ColumnKind::categorical;
  std::vector<double> values;
  for (const auto& members : strata) {
    for (const auto& [batch, row] : members) values.push_back(cell_of(schema, *result.column, *batch, row));
    if (!is_categorical) group_numbers(std::span(values).last(members.size()), result.within);
  }
  if (is_categorical) {
    result.within = result.overall = group_codes(values, schema.categories[result.column->index]->levels.end());
  } else {
    group_numbers(values, result.overall);
  }
  return result;
}

// In the table's order.
std::vector<std::size_t> chosen_inputs(const Schema& schema, const std::optional<std::vector<std::string>>& names,
                                       Notes& notes) {
  const auto candidates = schema.inputs().first(schema.offset(ColumnKind::words));
  std::vector<std::string> known;
  for (const Column* column : candidates) known.emplace_back(column->name);
  std::vector<std::uint32_t> inputs = names ? std::vector<std::uint32_t>() : all_ids(known.size());
  if (names) {
    for (const std::string& name : *names)
      inputs.push_back(
          static_cast<std::uint32_t>(position_among(known, name, Place("options.columns")[inputs.size()])));
  } else {
    for (const Column* column : schema.words) notes.push_back(note(words_skipped, {{"column", column->name}}));
  }
  limits::check(
      inputs.size(), most_columns,
      {"columns to compare (choose some with the option columns)", "待比较的列（请用 columns 选项选出一部分）"});
  sort_ids(inputs, [&](auto left, auto right) { return candidates[left]->place < candidates[right]->place; });
  return {inputs.begin(), std::unique(inputs.begin(), inputs.end())};
}

struct Pair {
  const Grouped* left;
  const Grouped* right;
  ChiSquared within;
  bool is_dependent = false;

  [[nodiscard]] ChiSquared overall() const {
    ChiSquared mixed;
    mixed.add(left->overall, right->overall);
    return mixed;
  }
  [[nodiscard]] double p_value() const {
    return within.freedom > 0 ? gamma_upper_tail(within.freedom / 2, within.statistic / 2) : 1;
  }
};

}  // namespace

Dependence dependence(const Specification& specification, Table& table, const DependenceOptions& options) {
  Schema& schema = specification.schema;
  Dependence result;
  const std::vector<std::size_t> inputs = chosen_inputs(schema, options.columns, result.notes);
  if (inputs.size() < 2) return result;

  const ReadOnly unchanged(schema);
  // Drawn at random, since every n-th row could fall in step with the classes.
  std::vector<std::uint32_t> is_dropped(table.rows);
  Random random(0);
  for (std::uint32_t& dropped : is_dropped)
    dropped = random.below(static_cast<std::uint32_t>(table.rows)) < most_rows ? 0 : 1;
  const std::vector<StoredRows> stored = store_rows(schema, table, LabelUse::required, is_dropped, 1);
  Strata strata(schema.class_count());
  for (const Chunk& chunk : stored.front().chunks()) {
    for (std::size_t id = 0; id < chunk.membership.by_class.size(); ++id) {
      for (const auto& [row, weight] : chunk.membership.by_class[id]) {
        if (2 * weight > chunk.weights[row]) strata[id].push_back({&chunk.batch, row});
      }
    }
  }
  std::vector<Grouped> columns;
  columns.reserve(inputs.size());
  for (const std::size_t input : inputs) columns.push_back(group_column(schema, input, strata));

  const auto tests = static_cast<double>(columns.size()) * static_cast<double>(columns.size() - 1) / 2;
  std::vector<Pair> pairs;
  for (std::size_t a = 0; a < columns.size(); ++a) {
    for (std::size_t b = a + 1; b < columns.size(); ++b) {
      Pair& pair = pairs.emplace_back(&columns[a], &columns[b], ChiSquared());
      for (std::size_t id = 0, first = 0; id < strata.size(); first += strata[id++].size()) {
        pair.within.add(std::span(columns[a].within).subspan(first, strata[id].size()),
                        std::span(columns[b].within).subspan(first, strata[id].size()));
      }
      // A textbook table is too small for a test, but a copy is plain to see.
      const bool is_copy = pair.within.is_perfect() && pair.overall().is_perfect();
      pair.is_dependent =
          is_copy || (pair.within.strength() >= least_strength && pair.p_value() < significance / tests);
    }
  }

  std::vector<std::uint32_t> order = all_ids(pairs.size());
  const auto rank = [&](std::uint32_t i) { return pairs[i].within.strength() + (pairs[i].is_dependent ? 2 : 0); };
  sort_ids(order, [&](auto left, auto right) { return rank(left) > rank(right); });
  order.resize(std::min<std::size_t>(order.size(), options.count));
  for (const std::uint32_t i : order) {
    const Pair& pair = pairs[i];
    const std::string& first = pair.left->column->name;
    const std::string& second = pair.right->column->name;
    result.pairs.push_back(
        {{first, second}, pair.within.strength(), pair.overall().strength(), pair.p_value(), pair.is_dependent});
    if (pair.is_dependent) result.notes.push_back(note(dependent, {{"first", first}, {"second", second}}));
  }
  return result;
}

}  // namespace bayeskit::evaluation
