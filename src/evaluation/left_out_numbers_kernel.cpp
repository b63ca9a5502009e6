#include "classifier/scoring/numeric_scorer.hpp"
#include "evaluation/left_out.hpp"

namespace bayeskit {
namespace {

using Row = LeftOutScorer::Row;

// Once a row holds all but this share of a sum, what is left has too few correct digits.
constexpr double least_share = 1e-5;
// A kernel's bandwidth follows its values. With more than this many, one fewer barely moves it, and it is held fixed.
constexpr std::size_t few_values = 200;

// Welford's update, run backwards.
Summary<double> without(Summary<double> sample, double x, double weight) {
  const double distance = x - sample.mean;
  const double rest = sample.weight - weight;
  sample.scatter -= weight * distance * distance * sample.weight / rest;
  sample.mean -= weight * distance / rest;
  sample.weight = rest;
  return sample;
}

class NumbersPart final : public LeftOutScorer::Part {
 public:
  NumbersPart(const Basis& basis, const NumericScorer& scorer)
      : basis_(basis),
        scorer_(scorer),
        is_gaussian_(scorer.column(0).group == Group::gaussian),
        samples_(scorer.width) {
    for (std::size_t j = 0; j < scorer.width; ++j) {
      for (const std::uint32_t id : basis.classes) samples_[j].push_back(scorer.statistics().summary<double>(id, j));
      const auto is_repaired = [](const NumericFit<double>& fit) { return fit.repair != Repair::none; };
      is_plain_.push_back(static_cast<std::uint8_t>(is_gaussian_ && !scorer.fits(j).empty() &&
                                                    std::ranges::none_of(scorer.fits(j), is_repaired)));
    }
  }

  // Gaussian factors are never zero, so the full model's can be put right by adding a difference.
  void begin(const Batch& batch, std::span<const Row> /*rows*/, double* scores) override {
    if (is_gaussian_) scorer_.score(batch, 0, scorer_.width, scores);
  }

  bool score(const Batch& batch, const Row& row) override {
    const double* cells = scorer_.cells(batch).cells + row.row * scorer_.width;
    const double correction = basis_.settings.variance == Variance::unbiased ? 1 : 0;
    LogSum variance_ratios;
    double exponents = 0;
    for (std::size_t j = 0; j < scorer_.width; ++j) {
      const double x = cells[j];
      if (std::isnan(x)) continue;
      if (is_plain_[j] != 0) {
        const Summary<double>& all = samples_[j][row.position];
        const Summary<double> rest = without(all, x, row.weight);
        if (rest.weight > correction + least_share * all.weight && rest.scatter > least_share * all.scatter) {
          const auto [mean, variance] = scorer_.fits(j)[row.position].parameters;
          const double precision = (rest.weight - correction) / rest.scatter;
          const double weight = basis_.weight(scorer_.offset + j);
          variance_ratios.add(variance * precision, weight);
          exponents += weight * (Gaussian::exponent(x, rest.mean, -0.5 * precision) -
                                 Gaussian::exponent(x, mean, Gaussian::curvature(variance)));
          continue;
        }
      }
      if (!scorer_.fits(j).empty() &&
          !(scorer_.column(j).is_kernel ? score_kernel(j, x, row) : refit_column(j, x, row)))
        return false;
    }
    row.scores[row.position] += exponents + 0.5 * variance_ratios.total();
    return true;
  }

 private:
  [[nodiscard]] std::span<const ValueCounts::Entry> values(std::size_t column, const Row& row) const {
    return scorer_.statistics().values[scorer_.statistics().at(row.id, column)].sorted();
  }

  // The general way, where one class's sample can reach the others' parameters through a borrowed variance.
  [[gnu::noinline]] bool refit_column(std::size_t column, double x, const Row& row) {
    const Density& density = *scorer_.column(column).density;
    Summary<double>& own = samples_[column][row.position];
    const Summary<double> all = own;
    const Summary<double> rest = without(all, density.statistic(x), row.weight);
    if (rest.weight <= least_share * all.weight) return false;
    const bool loses_spread = has_spread(all) && rest.scatter <= least_share * all.scatter;
    if (density.needs_spread ? loses_spread : all.mean > 0 && rest.mean <= least_share * all.mean) return false;
    if (density.needs_range) {
      for (const auto& end : {values(column, row).front(), values(column, row).back()}) {
        if (end.value == x && remaining(end.count, row.weight) == 0) return false;
      }
    }
    own = rest;
    if (!has_spread(all)) own.scatter = 0;
    const auto fits = fit_numeric<double>(density, samples_[column], basis_.settings.variance);
    own = all;
    // A mean at the very end of its range, such as a binomial's p of 1, must not be missed by a rounding error.
    const bool is_at_end = density.is_discrete && loses_spread;
    if (fits.empty() || is_at_end) return false;
    for (std::size_t c = 0; c < fits.size(); ++c) {
      if (is_gaussian_ && c != row.position && fits[c].repair == Repair::none) continue;
      const double counted = is_gaussian_ ? scorer_.log_density(column, c, x) : 0;
      // Taking out a huge term would leave the other columns' terms as rounding error.
      if (counted < -1e6) return false;
      row.scores[c] += basis_.weight(scorer_.offset + column) * (density.log_density(x, fits[c].parameters) - counted);
    }
    return true;
  }

  [[gnu::noinline]] bool score_kernel(std::size_t column, double x, const Row& row) const {
    if (values(column, row).size() <= few_values) return false;
    const double all = samples_[column][row.position].weight;
    for (std::size_t c = 0; c < basis_.classes.size(); ++c) {
      double log_density = scorer_.log_density(column, c, x);
      if (c == row.position) {
        const double own_share =
            row.weight / all * std::exp(Gaussian::peak(1).value - log_density) / scorer_.bandwidth(column, c);
        if (own_share > 1 - least_share) return false;
        log_density += std::log((1 - own_share) * all / (all - row.weight));
      }
      row.scores[c] += basis_.weight(scorer_.offset + column) * log_density;
    }
    return true;
  }

  const Basis& basis_;
  const NumericScorer& scorer_;
  bool is_gaussian_;
  std::vector<std::vector<Summary<double>>> samples_;  // by column and class position
  std::vector<std::uint8_t> is_plain_;                 // a Gaussian column in which no class borrows
};

}  // namespace

std::unique_ptr<LeftOutScorer::Part> left_out_part(const Basis& basis, const NumericScorer& scorer) {
  return std::make_unique<NumbersPart>(basis, scorer);
}

}  // namespace bayeskit
