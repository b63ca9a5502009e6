#include "classifier/score/numeric_scorer.hpp"
#include "evaluation/left_out.hpp"
#include "numeric/log_sum.hpp"
#include "numeric/simd.hpp"

namespace bayeskit {
namespace {

using Row = LeftOutScorer::Row;

// Once a row holds all but this share of a sum, what is left has too few correct digits.
constexpr double least_share = 1e-5;
// A kernel's bandwidth follows its values. With more than this many, one fewer barely moves it, and it is held fixed.
constexpr std::size_t few_values = 200;

// Welford's update, run backwards, on one sample or on a SIMD pair of them.
template <class Sample, class Lanes>
Sample without(Sample sample, Lanes x, double weight, Lanes share_of_rest) {
  const Lanes distance = x - sample.mean;
  const Lanes shift = distance * share_of_rest;
  sample.scatter -= shift * distance * sample.weight;
  sample.mean -= shift;
  sample.weight -= weight;
  return sample;
}

// Two neighbouring Gaussian columns of one class.
struct TwoColumns {
  simd::Pair weight;
  simd::Pair mean;
  simd::Pair scatter;
  simd::Pair curvature;  // NaN where some class borrows its variance, which takes the general way
  simd::Pair power;      // of calibration
  // Worked out ahead, to spare each row two divisions.
  simd::Pair unit_share;  // of the rest, for a row of weight 1
  simd::Pair inverse_curvature;
};

class NumbersPart final : public LeftOutScorer::Part {
 public:
  NumbersPart(const Basis& basis, const NumericScorer& scorer)
      : basis_(basis),
        scorer_(scorer),
        is_gaussian_(scorer.column(0).group == Group::gaussian),
        samples_(scorer.width),
        pairs_(simd::padded(scorer.width) / 2),
        columns_(pairs_ * basis.classes.size()) {
    for (std::size_t j = 0; j < scorer.width; ++j) {
      for (const std::uint32_t id : basis.classes) samples_[j].push_back(scorer.statistics().summary<double>(id, j));
      const auto is_repaired = [](const NumericFit<double>& fit) { return fit.repair != Repair::none; };
      const bool is_plain =
          is_gaussian_ && !scorer.fits(j).empty() && std::ranges::none_of(scorer.fits(j), is_repaired);
      for (std::size_t c = 0; c < basis.classes.size(); ++c) {
        TwoColumns& two = columns_[c * pairs_ + j / 2];
        two.weight[j % 2] = samples_[j][c].weight;
        two.mean[j % 2] = samples_[j][c].mean;
        two.scatter[j % 2] = samples_[j][c].scatter;
        two.curvature[j % 2] = is_plain ? Gaussian::curvature(scorer.fits(j)[c].parameters[1]) : NAN;
        two.power[j % 2] = basis.weight(scorer.offset + j);
        two.unit_share = 1 / (two.weight - 1);
        two.inverse_curvature = 1 / two.curvature;
      }
    }
  }

  // Gaussian factors are never zero, so the full model's can be put right by adding a difference.
  void begin(const Batch& batch, std::span<const Row> /*rows*/, double* scores) override {
    if (is_gaussian_) scorer_.score(batch, 0, scorer_.width, scores);
  }

  bool score(const Batch& batch, const Row& row) override {
    const double* cells = scorer_.cells(batch).cells + row.row * scorer_.width;
    const std::size_t width = scorer_.width;
    const TwoColumns* columns = &columns_[row.position * pairs_];
    const double weight = row.weight;
    const auto change_at = [&](std::size_t j) {
      return change(columns[j / 2], j + 1 < width ? simd::load(cells + j) : simd::Pair{cells[j], NAN}, weight);
    };
    // So many ratios of variances can be multiplied without overflow.
    constexpr std::size_t run = 32;
    const simd::Pair ones = simd::splat(1);
    LogSum variance_ratios;
    simd::Pair exponents{};
    simd::Bits any_unsound{};
    for (std::size_t first = 0; first < width; first += run) {
      simd::Pair ratios = ones;
      for (std::size_t j = first; j < std::min(width, first + run); j += 2) {
        const auto [exponent, ratio, is_sound, is_unsound] = change_at(j);
        exponents += simd::keep(exponent, is_sound);
        ratios *= is_sound ? ratio : ones;
        any_unsound |= is_unsound;
      }
      if (basis_.weights.empty()) variance_ratios.add(ratios[0] * ratios[1], 1);
    }
    const bool is_plain = (any_unsound[0] | any_unsound[1]) == 0 && basis_.weights.empty();
    for (std::size_t j = 0; !is_plain && j < width; ++j) {
      const Change two = change_at(j - j % 2);
      if (two.is_sound[j % 2] != 0 && !basis_.weights.empty()) {
        variance_ratios.add(two.ratio[j % 2], basis_.weight(scorer_.offset + j));
      } else if (two.is_unsound[j % 2] != 0 && !scorer_.fits(j).empty()) {
        if (!(scorer_.column(j).is_kernel ? score_kernel(j, cells[j], row) : refit_column(j, cells[j], row)))
          return false;
      }
    }
    row.scores[row.position] += exponents[0] + exponents[1] + 0.5 * variance_ratios.total();
    return true;
  }

 private:
  // What leaving a row out does to its Gaussian factors. A missing cell is neither sound nor unsound.
  struct Change {
    simd::Pair exponent;
    simd::Pair ratio;  // of the variance with the row to that without
    simd::Bits is_sound;
    simd::Bits is_unsound;
  };
  [[gnu::always_inline]] [[nodiscard]] Change change(const TwoColumns& all, simd::Pair x, double weight) const {
    const TwoColumns rest = without(all, x, weight, weight == 1 ? all.unit_share : weight / (all.weight - weight));
    const simd::Pair freedom = rest.weight - correction_;
    const simd::Pair curvature = -0.5 * freedom / rest.scatter;
    const simd::Bits is_sound = (freedom > least_share * all.weight) & (rest.scatter > least_share * all.scatter) &
                                simd::is_number(all.curvature);
    return {all.power * (Gaussian::exponent(x, rest.mean, curvature) - Gaussian::exponent(x, all.mean, all.curvature)),
            curvature * all.inverse_curvature, is_sound, simd::is_number(x) & ~is_sound};
  }

  [[nodiscard]] std::span<const ValueCounts::Entry> values(std::size_t column, const Row& row) const {
    return scorer_.statistics().values[scorer_.statistics().at(row.id, column)].sorted();
  }

  // The general way, where one class's sample can reach the others' parameters through a borrowed variance.
  [[gnu::noinline]] bool refit_column(std::size_t column, double x, const Row& row) {
    const Density& density = *scorer_.column(column).density;
    Summary<double>& own = samples_[column][row.position];
    const Summary<double> all = own;
    const Summary<double> rest = without(all, density.statistic(x), row.weight, row.weight / (all.weight - row.weight));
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
  double correction_ = basis_.settings.variance == Variance::unbiased ? 1 : 0;
  std::vector<std::vector<Summary<double>>> samples_;  // by column and class position
  std::size_t pairs_;
  std::vector<TwoColumns> columns_;  // by class position
};

}  // namespace

std::unique_ptr<LeftOutScorer::Part> left_out_part(const Basis& basis, const NumericScorer& scorer) {
  return std::make_unique<NumbersPart>(basis, scorer);
}

}  // namespace bayeskit
