#pragma once

#include "classifier/score/kernel_density.hpp"
#include "classifier/score/numeric_fit.hpp"
#include "classifier/score/scorer.hpp"

namespace bayeskit {

// The Gaussian columns, which are scored with SIMD, or the columns of all the other densities.
class NumericScorer final : public Scorer {
 public:
  NumericScorer(const Basis& basis, ColumnKind kind);

  void score(const Batch& batch, std::size_t first, std::size_t end, double* scores) const override;
  void survey(const Batch& batch, Survey& survey) const override;

  [[nodiscard]] const NumericStatistics& statistics() const { return statistics_; }
  // By class position.
  template <Number N>
  [[nodiscard]] std::vector<Summary<N>> samples(std::size_t column) const {
    std::vector<Summary<N>> result;
    result.reserve(basis_.classes.size());
    for (const std::uint32_t id : basis_.classes) result.push_back(statistics_.summary<N>(id, column));
    return result;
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

  [[nodiscard]] const NumericColumn& column(std::size_t index) const { return *statistics_.columns[index]; }
  [[nodiscard]] bool is_in_terms(std::size_t column) const;
  void prepare_terms();
  void fit_kernels(std::size_t column);
  void score_density(const Batch& batch, std::size_t column, double* scores) const;

  const Basis& basis_;
  ColumnKind kind_;
  const NumericStatistics& statistics_;
  std::vector<Fitted> columns_;
  std::vector<double> terms_;  // for add_gaussian_logs
  std::vector<double> peaks_;
  bool are_all_in_terms_ = true;
};

}  // namespace bayeskit
