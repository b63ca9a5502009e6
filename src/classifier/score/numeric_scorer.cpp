#include "classifier/score/numeric_scorer.hpp"

#include "classifier/score/kernels.hpp"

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

constexpr double most_cached_whole = 1024;

}  // namespace

NumericScorer::NumericScorer(const Basis& basis, Group group)
    : Scorer(basis, basis.schema.offset(group), basis.schema.inputs(group).size()),
      is_gaussian_(group == Group::gaussian),
      statistics_(is_gaussian_ ? basis.statistics.gaussians : basis.statistics.densities),
      columns_(width) {
  for (std::size_t j = 0; j < width; ++j) fit_column(j);
  if (!is_gaussian_) return;
  const std::size_t stride = basis.stride;
  terms_.resize(width * gaussian_terms * stride);
  peaks_.resize(stride);
  for (std::size_t j = 0; j < width; ++j) {
    double* terms = &terms_[j * gaussian_terms * stride];
    for (std::size_t c = 0; c < fits(j).size(); ++c) {
      const auto [mean, variance] = fits(j)[c].parameters;
      terms[c] = mean;
      terms[stride + c] = basis.weight(offset + j) * Gaussian::curvature(variance);
      peaks_[c] += terms[2 * stride + c] = basis.weight(offset + j) * Gaussian::peak(variance).value;
    }
  }
}

template <Number N>
std::vector<Summary<N>> NumericScorer::samples(std::size_t column) const {
  std::vector<Summary<N>> result;
  result.reserve(classes());
  for (const std::uint32_t id : basis().classes) result.push_back(statistics_.summary<N>(id, column));
  return result;
}

Variance NumericScorer::variance(std::size_t column) const {
  return this->column(column).is_kernel ? Variance::unbiased : basis().settings.variance;
}

void NumericScorer::fit_column(std::size_t column) {
  const Column& described = this->column(column);
  columns_[column].fits = fit_numeric<double>(*described.density, samples<double>(column), variance(column));
  if (fits(column).empty() && classes() > 0)
    return notes.push_back(note(constant_column, {{"column", described.name}}));
  for (const Repair repair : {Repair::variance, Repair::whole_column}) {
    Value labels;
    for (std::size_t c = 0; c < classes(); ++c) {
      if (fits(column)[c].repair == repair) labels.push(basis().label(c));
    }
    if (labels.size() == 0 || (repair == Repair::variance && described.bandwidth > 0)) continue;
    notes.push_back(note(repair == Repair::variance ? zero_variance : no_values,
                         {{"column", described.name}, {"classes", labels}}));
  }
  if (described.is_kernel) fit_kernels(column);
}

void NumericScorer::fit_kernels(std::size_t column) {
  Fitted& fitted = columns_[column];
  const auto values_of = [&](std::uint32_t id) { return statistics_.values[statistics_.at(id, column)].sorted(); };
  for (std::size_t c = 0; c < classes(); ++c) {
    auto values = values_of(basis().classes[c]);
    if (values.empty() && fitted.all_values.sorted().empty()) {
      for (const std::uint32_t id : basis().classes) {
        for (const auto& [value, count] : values_of(id)) fitted.all_values.add(value, count);
      }
    }
    if (values.empty()) values = fitted.all_values.sorted();
    const double given = this->column(column).bandwidth;
    fitted.kernels.emplace_back(
        values, given > 0 ? given : KernelDensity::usual_bandwidth(values, std::sqrt(fitted.fits[c].parameters[1])));
  }
}

double NumericScorer::log_density(std::size_t column, std::size_t position, double x) const {
  const Fitted& fitted = columns_[column];
  if (!fitted.kernels.empty()) return fitted.kernels[position].log_density(x);
  return this->column(column).density->log_density(x, fitted.fits[position].parameters);
}

void NumericScorer::score_density(const Batch& batch, std::size_t column, double* scores) const {
  const std::size_t count = fits(column).size();
  const bool is_discrete = this->column(column).density->is_discrete;
  const double weight = basis().weight(offset + column);
  std::vector<double>& by_whole = columns_[column].by_whole;
  for (std::size_t row = 0; row < batch.rows(); ++row, scores += basis().stride) {
    const double x = batch.densities.at(row, column);
    if (std::isnan(x)) continue;
    if (!is_discrete || x >= most_cached_whole) {
      for (std::size_t c = 0; c < count; ++c) scores[c] += weight * log_density(column, c, x);
      continue;
    }
    const std::size_t start = static_cast<std::size_t>(x) * count;
    if (by_whole.size() < start + count) by_whole.resize(start + count, NAN);
    for (std::size_t c = 0; c < count; ++c) {
      if (std::isnan(by_whole[start + c])) by_whole[start + c] = weight * log_density(column, c, x);
      scores[c] += by_whole[start + c];
    }
  }
}

void NumericScorer::score(const Batch& batch, std::size_t first, std::size_t end, double* scores) const {
  const std::size_t stride = basis().stride;
  const auto add = [&](std::size_t from, std::size_t count, const double* peaks) {
    add_gaussian_logs({batch.rows(), stride, scores}, batch.gaussians.cells + from, width, count,
                      &terms_[from * gaussian_terms * stride], peaks);
  };
  if (is_gaussian_ && end - first == width) return add(0, width, peaks_.data());
  for (std::size_t j = first; j < end; ++j) {
    if (is_gaussian_) {
      add(j, 1, &terms_[(j * gaussian_terms + 2) * stride]);
    } else {
      score_density(batch, j, scores);
    }
  }
}

void NumericScorer::survey(const Batch& batch, Survey& survey) const {
  for (std::size_t row = 0; row < batch.rows(); ++row) {
    for (std::size_t j = 0; j < width && survey.is_known[row] == 0; ++j) {
      if (!std::isnan(cells(batch).at(row, j)) && !fits(j).empty()) survey.is_known[row] = 1;
    }
  }
}

std::vector<Factor> NumericScorer::factors(std::size_t column, std::optional<double> x) const {
  const Density& density = *this->column(column).density;
  const std::vector<Summary<Quantity>> exact_samples = samples<Quantity>(column);
  const auto exact_fits = fit_numeric<Quantity>(density, exact_samples, variance(column));
  std::vector<Factor> row;
  for (std::size_t c = 0; c < classes(); ++c) {
    // At the very edge of a zero variance the two number types may part ways, and predictions go by the doubles.
    const auto& [rounded, repair] = fits(column)[c];
    Parameters<Quantity> parameters{Quantity::approximate(rounded[0]), Quantity::approximate(rounded[1])};
    if (!exact_fits.empty() && exact_fits[c].repair == repair) parameters = exact_fits[c].parameters;
    const auto& kernels = columns_[column].kernels;
    if (!kernels.empty()) parameters[0] = Quantity::decimal(kernels[c].bandwidth());
    Factor& cell = row.emplace_back(factor(column, x, 1));
    cell.curve = Curve{&density, parameters, exact_samples[c]};
    if (!x) continue;
    cell.log = log_density(column, c, *x);
    cell.value = kernels.empty() ? density.density(Quantity::decimal(*x), parameters)
                                 : Quantity::approximate(std::exp(cell.log));
  }
  return row;
}

std::vector<std::vector<Factor>> NumericScorer::explain(const Batch& batch, std::size_t column,
                                                        Notes& /*notes*/) const {
  const double x = cells(batch).at(0, column);
  if (std::isnan(x) || fits(column).empty()) return {};
  return {factors(column, x)};
}

FittedColumn NumericScorer::table(std::size_t column, std::size_t /*most_rows*/) const {
  FittedColumn result{this->column(column).name, this->column(column).family, 0, {}};
  if (!fits(column).empty()) result.rows.push_back(factors(column, std::nullopt));
  return result;
}

// A numeric column tells most at the typical value of each class.
LogTable NumericScorer::log_table(std::size_t column) const {
  const Density& density = *this->column(column).density;
  LogTable result;
  for (const Summary<double>& sample : samples<double>(column)) {
    if (sample.weight == 0 || fits(column).empty()) continue;
    const double typical = density.value_with_statistic(sample.mean);
    const double x = density.is_discrete ? std::round(typical) : typical;
    result.levels.emplace_back(x);
    for (std::size_t c = 0; c < classes(); ++c) result.logs.push_back(log_density(column, c, x));
  }
  return result;
}

Scorer::Size NumericScorer::size(std::size_t column) const {
  double values = 0;
  for (std::size_t id = 0; this->column(column).is_kernel && id < statistics_.classes(); ++id) {
    values += static_cast<double>(statistics_.values[statistics_.at(id, column)].sorted().size()) /
              static_cast<double>(classes());
  }
  return {values > 0 ? values + 1 : static_cast<double>(this->column(column).density->parameter_names.size()), 0};
}

}  // namespace bayeskit
