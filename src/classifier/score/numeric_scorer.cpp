#include "classifier/score/numeric_scorer.hpp"

#include "classifier/score/score_loops.hpp"

namespace bayeskit {
namespace {

constexpr double most_cached_whole = 1024;

}  // namespace

NumericScorer::NumericScorer(const Basis& basis, ColumnKind kind)
    : Scorer(basis.schema.offset(kind), basis.statistics.numeric(kind).columns.size()),
      basis_(basis),
      kind_(kind),
      statistics_(basis.statistics.numeric(kind)),
      columns_(width) {
  for (std::size_t j = 0; j < width; ++j) {
    columns_[j].fits = fit_numeric<double>(column(j), samples<double>(j), basis.settings.variance);
    if (column(j).fit == NumericColumn::Fit::kernel && !fits(j).empty()) fit_kernels(j);
    are_all_in_terms_ = are_all_in_terms_ && is_in_terms(j);
  }
  if (kind == ColumnKind::gaussian) prepare_terms();
}

bool NumericScorer::is_in_terms(std::size_t column) const {
  return kind_ == ColumnKind::gaussian && this->column(column).fit == NumericColumn::Fit::maximum_likelihood;
}

void NumericScorer::prepare_terms() {
  const std::size_t stride = basis_.stride;
  terms_.resize(width * gaussian_terms * stride);
  peaks_.resize(stride);
  for (std::size_t j = 0; j < width; ++j) {
    double* terms = &terms_[j * gaussian_terms * stride];
    for (std::size_t c = 0; is_in_terms(j) && c < fits(j).size(); ++c) {
      const auto [mean, variance] = fits(j)[c].parameters;
      terms[c] = mean;
      terms[stride + c] = basis_.weight(offset + j) * Gaussian::curvature(variance);
      peaks_[c] += terms[2 * stride + c] = basis_.weight(offset + j) * Gaussian::peak(variance).value;
    }
  }
}

void NumericScorer::fit_kernels(std::size_t column) {
  Fitted& fitted = columns_[column];
  const auto values_of = [&](std::uint32_t id) { return statistics_.values[statistics_.at(id, column)].sorted(); };
  for (std::size_t c = 0; c < basis_.classes.size(); ++c) {
    auto values = values_of(basis_.classes[c]);
    if (values.empty() && fitted.all_values.sorted().empty()) {
      for (const std::uint32_t id : basis_.classes) {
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
  const double weight = basis_.weight(offset + column);
  const NumberMatrix& cells = batch.numbers(kind_);
  std::vector<double>& by_whole = columns_[column].by_whole;
  for (std::size_t row = 0; weight > 0 && row < batch.rows(); ++row, scores += basis_.stride) {
    const double x = cells.at(row, column);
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
  const std::size_t stride = basis_.stride;
  const auto add = [&](std::size_t from, std::size_t count, const double* peaks) {
    add_gaussian_logs({batch.rows(), stride, scores}, batch.gaussians.cells + from, width, count,
                      &terms_[from * gaussian_terms * stride], peaks);
  };
  const bool is_at_once = !terms_.empty() && end - first == width;
  if (is_at_once) add(0, width, peaks_.data());
  if (is_at_once && are_all_in_terms_) return;
  for (std::size_t j = first; j < end; ++j) {
    if (!is_in_terms(j)) {
      score_density(batch, j, scores);
    } else if (!is_at_once) {
      add(j, 1, &terms_[(j * gaussian_terms + 2) * stride]);
    }
  }
}

void NumericScorer::survey(const Batch& batch, Survey& survey) const {
  for (std::size_t row = 0; row < batch.rows(); ++row) {
    for (std::size_t j = 0; j < width && survey.is_known[row] == 0; ++j) {
      if (!std::isnan(batch.numbers(kind_).at(row, j)) && !fits(j).empty()) survey.is_known[row] = 1;
    }
  }
}

}  // namespace bayeskit
