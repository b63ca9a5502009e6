#pragma once

#include "classifier/score/kernel_density.hpp"
#include "classifier/score/numeric_fit.hpp"
#include "classifier/score/scorer.hpp"

namespace bayeskit {

// The Gaussian columns, which have a SIMD kernel, or the columns of all the other densities.
class NumericScorer final : public Scorer {
 public:
  NumericScorer(const Basis& basis, Group group);

  void score(const Batch& batch, std::size_t first, std::size_t end, double* scores) const override;
  void survey(const Batch& batch, Survey& survey) const override;
  [[nodiscard]] std::vector<std::vector<Factor>> explain(const Batch& batch, std::size_t column,
                                                         Notes& notes) const override;
  [[nodiscard]] FittedColumn table(std::size_t column, std::size_t most_rows) const override;
  [[nodiscard]] LogTable log_table(std::size_t column) const override;
  [[nodiscard]] Size size(std::size_t column) const override;

  [[nodiscard]] const NumericStatistics& statistics() const { return statistics_; }
  [[nodiscard]] const NumberMatrix& cells(const Batch& batch) const {
    return is_gaussian_ ? batch.gaussians : batch.densities;
  }
  // By class position, and empty for a column that is left out.
  [[nodiscard]] std::span<const NumericFit<double>> fits(std::size_t column) const { return columns_[column].fits; }
  [[nodiscard]] double log_density(std::size_t column, std::size_t position, double x) const;
  [[nodiscard]] double bandwidth(std::size_t column, std::size_t position) const {
    return columns_[column].kernels[position].bandwidth();
  }

 private:
  struct Fitted {
    std::vector<NumericFit<double>> fits;
    std::vector<KernelDensity> kernels;
    ValueCounts all_values;                // for a class that has none of its own
    mutable std::vector<double> by_whole;  // log masses at 0, 1, 2, …, which cost a gamma function each
  };

  template <Number N>
  [[nodiscard]] std::vector<Summary<N>> samples(std::size_t column) const;
  [[nodiscard]] Variance variance(std::size_t column) const;
  void fit_column(std::size_t column);
  void fit_kernels(std::size_t column);
  void score_density(const Batch& batch, std::size_t column, double* scores) const;
  // At x, or without a value for a fitted table.
  [[nodiscard]] std::vector<Factor> factors(std::size_t column, std::optional<double> x) const;

  bool is_gaussian_;
  const NumericStatistics& statistics_;
  std::vector<Fitted> columns_;
  std::vector<double> terms_;  // for add_gaussian_logs
  std::vector<double> peaks_;
};

}  // namespace bayeskit
