// Categorical columns and joint factors, whose factors are smoothed counts of values.
#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "classifier/explain/column_view.hpp"
#include "support/sort.hpp"

namespace bayeskit {
namespace {

constexpr Message no_values{
    "no-values-in-class",
    "Class \"{class}\" has no values in column \"{column}\", so every value is taken as equally likely.",
    "类别“{class}”在“{column}”列中没有任何值，因此各取值按等可能处理。"};

ColumnView::Size size_of(double levels) { return {std::max(levels - 1, 0.0), std::log(std::max(levels, 1.0))}; }

class CategoricalView final : public ColumnView {
 public:
  CategoricalView(const Predictor& predictor, const CategoricalColumn& described)
      : ColumnView(predictor, described),
        described_(described),
        scorer_(predictor.categories()),
        margins_(scorer_.margins(column.index)) {}

  std::vector<FactorsByClass> explain(const Batch& batch, Notes& /*notes*/) const override {
    const std::uint32_t code = batch.codes[column.index];
    if (!scorer_.has_factor(column.index, code)) return {};
    return {factors(code, scorer_.level(batch, 0, column.index))};
  }

  [[nodiscard]] FittedColumn table(std::size_t most_rows) const override {
    const Levels& levels = described_.levels;
    std::vector<std::uint32_t> codes = all_ids(levels.end());
    std::erase_if(codes, [&](std::uint32_t code) { return !scorer_.is_seen(column.index, code); });
    if (!described_.is_closed)
      sort_ids(codes, [&](auto left, auto right) { return label_precedes(levels.value(left), levels.value(right)); });
    FittedColumn result{column.name, column.family, codes.size(), {}};
    codes.resize(std::min(codes.size(), most_rows));
    for (const std::uint32_t code : codes) result.rows.push_back(factors(code, levels.value(code)));
    return result;
  }

  [[nodiscard]] Size size() const override { return size_of(margins_.levels); }

  void add_notes(Notes& notes) const override {
    for (std::size_t c = 0; margins_.levels > 0 && c < classes(); ++c) {
      if (margins_.by_class[basis.classes[c]] == 0)
        notes.push_back(note(no_values, {{"column", column.name}, {"class", basis.label(c)}}));
    }
  }

 private:
  [[nodiscard]] FactorsByClass factors(std::size_t code, const Label& level) const {
    const CountTable& counts = basis.statistics.categories[column.index];
    FactorsByClass row;
    for (const std::uint32_t id : basis.classes) {
      const double count = scorer_.is_seen(column.index, code) ? counts.at(code, id) : 0;
      row.push_back(counted(level, counts_of(count, margins_.by_class[id], margins_.levels)));
    }
    return row;
  }

  const CategoricalColumn& described_;
  const CategoricalScorer& scorer_;
  const CategoricalScorer::Margins& margins_;
};

// Such as "30 ≤ age < 45" or "sex = F".
std::string condition(const JointColumn::Member& part, const Label& value) {
  const std::string& name = part.column->name;
  if (value.is_missing()) return name + " = ?";
  if (part.levels != nullptr) return name + " = " + value.spelled();
  if (part.cuts.empty()) return name + " ≠ ?";
  const auto bin = static_cast<std::size_t>(value.number);
  if (bin == part.cuts.size()) return name + " ≥ " + format_number(part.cuts.back());
  return (bin > 0 ? format_number(part.cuts[bin - 1]) + " ≤ " : "") + name + " < " + format_number(part.cuts[bin]);
}

class JointView final : public ColumnView {
 public:
  JointView(const Predictor& predictor, const JointColumn& joint)
      : ColumnView(predictor, joint), joint_(joint), scorer_(predictor.joints()) {}

  std::vector<FactorsByClass> explain(const Batch& batch, Notes& /*notes*/) const override {
    const std::uint32_t code = batch.joint_codes[column.index];
    if (!scorer_.is_seen(column.index, code)) return {};
    return {factors(code)};
  }

  [[nodiscard]] FittedColumn table(std::size_t most_rows) const override {
    std::vector<std::uint32_t> codes = all_ids(joint_.end());
    std::erase_if(codes, [&](std::uint32_t code) { return !scorer_.is_seen(column.index, code); });
    sort_ids(codes, [&](auto left, auto right) {
      return std::ranges::lexicographical_compare(joint_.combination(left), joint_.combination(right), label_precedes);
    });
    FittedColumn result{column.name, column.family, codes.size(), {}};
    codes.resize(std::min(codes.size(), most_rows));
    for (const std::uint32_t code : codes) result.rows.push_back(factors(code));
    return result;
  }

  // Its combinations add no cell to a joint table of the columns.
  [[nodiscard]] Size size() const override { return {size_of(scorer_.levels(column.index)).parameters, 0}; }

 private:
  [[nodiscard]] FactorsByClass factors(std::size_t code) const {
    const std::vector<Label> values = joint_.combination(code);
    std::string level;
    std::vector<std::string> columns;
    for (std::size_t i = 0; i < values.size(); ++i) {
      level += (i > 0 ? ", " : "") + condition(joint_.parts[i], values[i]);
      columns.push_back(joint_.parts[i].column->name);
    }
    const Statistics& statistics = basis.statistics;
    Quantity all;
    for (const double total : statistics.class_weights) all += statistics.exact_amount(total);
    FactorsByClass row;
    for (const std::uint32_t id : basis.classes) {
      Counts counts = counts_of(statistics.joints[column.index].at(code, id), statistics.class_weights[id],
                                scorer_.levels(column.index));
      counts.pseudo_count = JointScorer::pseudo_count(Quantity::decimal(joint_.smoothing), counts.total, all);
      row.emplace_back(counted(level, counts)).columns = columns;
    }
    return row;
  }

  const JointColumn& joint_;
  const JointScorer& scorer_;
};

}  // namespace

View view_of(const Predictor& predictor, const CategoricalColumn& column) {
  return std::make_unique<CategoricalView>(predictor, column);
}

View view_of(const Predictor& predictor, const JointColumn& column) {
  return std::make_unique<JointView>(predictor, column);
}

}  // namespace bayeskit
