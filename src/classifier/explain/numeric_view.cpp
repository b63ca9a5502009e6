#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "classifier/explain/column_view.hpp"
#include "numeric/softmax.hpp"
#include "support/sort.hpp"

namespace bayeskit {
namespace {

constexpr Message constant_column{"constant-column",
                                  "Column \"{column}\" has no two different values, so it is left out.",
                                  "“{column}”列没有两个不同的值，未参与计算。"};
constexpr Message zero_variance{
    "zero-variance",
    "Column \"{column}\" has a zero or undefined variance in class {classes}, so a spread is borrowed from the rest of the column.",
    "“{column}”列在类别 {classes} 中的方差为零或无定义，已改用该列其余数据的离散程度。"};
constexpr Message no_values{
    "no-values-in-class",
    "Class {classes} has no values in column \"{column}\", so it takes the whole column's distribution.",
    "类别 {classes} 在“{column}”列中没有任何值，已改用整列的分布。"};

class NumericView final : public ColumnView {
 public:
  NumericView(const Predictor& predictor, const NumericColumn& described)
      : ColumnView(predictor, described),
        described_(described),
        scorer_(predictor.numeric(described)),
        fits_(scorer_.fits(column.index)) {}

  std::vector<FactorsByClass> explain(const Batch& batch, Notes& /*notes*/) const override {
    const double x = batch.numbers(column.kind).at(0, column.index);
    if (std::isnan(x) || fits_.empty()) return {};
    FactorsByClass row = curves();
    for (std::size_t c = 0; c < row.size(); ++c) {
      row[c].level = x;
      row[c].log = scorer_.log_density(column.index, c, x);
      row[c].value = is_kernel() ? Quantity::approximate(std::exp(row[c].log))
                                 : described_.density->density(Quantity::decimal(x), row[c].curve->parameters);
    }
    return {row};
  }

  [[nodiscard]] FittedColumn table(std::size_t /*most_rows*/) const override {
    FittedColumn result{column.name, column.family, 0, {}};
    if (!fits_.empty()) result.rows.push_back(curves());
    return result;
  }

  // A numeric column tells most at the typical value of each class.
  void for_each_level(const LevelVisitor& visit) const override {
    const Density& density = *described_.density;
    std::vector<double> levels;
    for (const Summary<double>& sample : scorer_.samples<double>(column.index)) {
      if (sample.weight == 0 || fits_.empty()) continue;
      const double typical = density.value_with_statistic(sample.mean);
      levels.push_back(density.is_discrete ? std::round(typical) : typical);
    }
    if (levels.empty()) return;
    const std::vector<double> points = distinct(levels);
    std::vector<Lead> leads;
    find_leads(points, all_ids(classes()), leads);
    for (const double x : levels) visit(x, *(leads.begin() + (std::ranges::lower_bound(points, x) - points.begin())));
  }

  [[nodiscard]] Size size() const override {
    const NumericStatistics& statistics = scorer_.statistics();
    double values = 0;
    for (std::size_t id = 0; is_kernel() && id < statistics.classes(); ++id)
      values += static_cast<double>(statistics.values[statistics.at(id, column.index)].sorted().size());
    return {values > 0 ? values / static_cast<double>(classes()) + 1
                       : static_cast<double>(described_.density->parameter_names.size()),
            0};
  }

  void add_notes(Notes& notes) const override {
    if (fits_.empty()) return notes.push_back(note(constant_column, {{"column", column.name}}));
    for (const Repair repair : {Repair::variance, Repair::whole_column}) {
      std::vector<Label> labels;
      for (std::size_t c = 0; c < classes(); ++c) {
        if (fits_[c].repair == repair) labels.push_back(basis.label(c));
      }
      if (labels.empty() || (repair == Repair::variance && described_.bandwidth > 0)) continue;
      notes.push_back(
          note(repair == Repair::variance ? zero_variance : no_values, {{"column", column.name}, {"classes", labels}}));
    }
  }

 private:
  [[nodiscard]] bool is_kernel() const { return described_.fit == NumericColumn::Fit::kernel; }

  [[nodiscard]] double log_at(std::size_t c, double x) const {
    return weight * scorer_.log_density(column.index, c, x);
  }

  // Adds the lead at each of some rising points. Halving them sheds classes, which spares trying each at every point.
  void find_leads(std::span<const double> points, std::vector<std::uint32_t> rivals, std::vector<Lead>& leads) const {
    if (points.size() > 1) {
      if (described_.density->is_bell && described_.density->is_symmetric && !is_kernel())
        shed_bells(rivals, points.front(), points.back());
      find_leads(points.first(points.size() / 2), rivals, leads);
      return find_leads(points.subspan(points.size() / 2), rivals, leads);
    }
    std::vector<double> logs(rivals.size());
    for (std::size_t i = 0; i < logs.size(); ++i) logs[i] = log_at(rivals[i], points[0]);
    const Lead lead = lead_of(logs);
    leads.push_back({rivals[lead.best], rivals[lead.rival], lead.log_odds});
  }

  // Drops the bells that stay below two others from `lower` to `upper`. A bell is least at one of those ends.
  void shed_bells(std::vector<std::uint32_t>& rivals, double lower, double upper) const {
    double first = -HUGE_VAL;
    double second = -HUGE_VAL;
    for (const std::uint32_t c : rivals) {
      const double least = std::min(log_at(c, lower), log_at(c, upper));
      second = std::max(second, std::min(first, least));
      first = std::max(first, least);
    }
    std::erase_if(rivals, [&](std::uint32_t c) {
      return log_at(c, std::clamp(fits_[c].parameters[0], lower, upper)) < second - 2 * tie_tolerance(second);
    });
  }

  [[nodiscard]] FactorsByClass curves() const {
    const std::vector<Summary<Quantity>> samples = scorer_.samples<Quantity>(column.index);
    const auto exact_fits = fit_numeric<Quantity>(described_, samples, basis.settings.variance);
    FactorsByClass row;
    for (std::size_t c = 0; c < classes(); ++c) {
      // At the very edge of a zero variance the two number types may part ways, and predictions go by the doubles.
      const auto& [rounded, repair] = fits_[c];
      Parameters<Quantity> parameters{Quantity::approximate(rounded[0]), Quantity::approximate(rounded[1])};
      if (!exact_fits.empty() && exact_fits[c].repair == repair) parameters = exact_fits[c].parameters;
      if (is_kernel()) parameters[0] = Quantity::decimal(scorer_.bandwidth(column.index, c));
      row.emplace_back(factor({}, 1)).curve = Curve{described_.density.get(), parameters, samples[c], is_kernel()};
    }
    return row;
  }

  const NumericColumn& described_;
  const NumericScorer& scorer_;
  std::span<const NumericFit<double>> fits_;
};

}  // namespace

View view_of(const Predictor& predictor, const NumericColumn& column) {
  return std::make_unique<NumericView>(predictor, column);
}

}  // namespace bayeskit
