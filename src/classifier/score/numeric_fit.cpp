#include "classifier/score/numeric_fit.hpp"

namespace bayeskit {
namespace {

// The column as one sample, and the part of its scatter that lies within the classes.
template <Number N>
std::pair<Summary<N>, N> pool(std::span<const Summary<N>> samples) {
  Summary<N> all;
  N within{};
  for (const Summary<N>& sample : samples) {
    if (sample.weight == 0) continue;
    if (all.weight == 0 || sample.least < all.least) all.least = sample.least;
    if (all.weight == 0 || sample.greatest > all.greatest) all.greatest = sample.greatest;
    const N shift = sample.mean - all.mean;
    const N share = sample.weight / (all.weight + sample.weight);
    all.scatter += sample.scatter + shift * shift * all.weight * share;
    all.mean += shift * share;
    all.partner_mean += (sample.partner_mean - all.partner_mean) * share;
    all.weight += sample.weight;
    if (has_spread(sample)) within += sample.scatter;
  }
  return {all, within};
}

template <Number N>
bool is_valid(const Density& density, const Parameters<N>& parameters) {
  return density.is_valid({value_of(parameters[0]), value_of(parameters[1])});
}

// Each class gets two more rows' worth of the whole column's variance, so none is left without a spread.
template <Number N>
std::vector<NumericFit<N>> fit_heavy_tails(const Density& density, std::span<const Summary<N>> samples) {
  const Summary<N> all = pool(samples).first;
  if (all.weight == 0 || !has_spread(all)) return {};
  std::vector<NumericFit<N>> fits;
  for (const Summary<N>& sample : samples) {
    const Summary<N> widened{sample.weight + 2, sample.mean, sample.scatter + 2 * all.scatter / all.weight};
    fits.push_back(
        {density.mle(sample.weight == 0 ? all : widened), sample.weight == 0 ? Repair::whole_column : Repair::none});
  }
  return fits;
}

}  // namespace

template <Number N>
std::vector<NumericFit<N>> fit_numeric(const NumericColumn& column, std::span<const Summary<N>> samples,
                                       Variance variance) {
  const Density& density = *column.density;
  if (column.fit == NumericColumn::Fit::heavy_tails) return fit_heavy_tails(density, samples);
  // Silverman's rule for a kernel's bandwidth takes the unbiased variance.
  const bool unbiased =
      column.fit == NumericColumn::Fit::kernel || (variance == Variance::unbiased && column.divides_by_choice());
  std::optional<std::pair<Summary<N>, N>> pooled;
  std::vector<NumericFit<N>> fits;
  fits.reserve(samples.size());
  for (Summary<N> sample : samples) {
    const bool lacks_spread = density.needs_spread && (!has_spread(sample) || (unbiased && sample.weight <= 1));
    if (sample.weight > 0 && !lacks_spread) {
      if (unbiased) sample.scatter = Gaussian::unbiased_variance(sample) * sample.weight;
      const Parameters<N> parameters = density.mle(sample);
      if (is_valid(density, parameters)) {
        fits.push_back({parameters});
        continue;
      }
    }

    if (!pooled) pooled = pool(samples);
    const auto& [all, within] = *pooled;
    if (all.weight == 0 || (density.needs_spread ? !has_spread(all) : !is_valid(density, density.mle(all)))) return {};
    if (sample.weight == 0) {
      fits.push_back({density.mle(all), Repair::whole_column});
    } else if (!density.needs_spread) {
      // Such as waiting times that are all zero. One more row, at the column's mean, makes the estimate finite.
      sample.mean = (sample.sum() + all.mean) / (sample.weight + 1);
      fits.push_back({density.mle(sample), Repair::variance});
    } else {
      // Borrowed from the column itself, so that it follows the column's units, and smaller the more rows agree.
      const N borrowed = (within > 0 ? within : all.scatter) / all.weight / (sample.weight + 1);
      using std::sqrt;
      const N half_range = sqrt(3 * borrowed);
      sample = {
          sample.weight,  sample.mean, borrowed * sample.weight, sample.mean - half_range, sample.mean + half_range,
          inexact<N>(NAN)};
      fits.push_back({density.mle(sample), Repair::variance});
    }
  }
  return fits;
}

template std::vector<NumericFit<double>> fit_numeric(const NumericColumn&, std::span<const Summary<double>>, Variance);
template std::vector<NumericFit<Quantity>> fit_numeric(const NumericColumn&, std::span<const Summary<Quantity>>,
                                                       Variance);

}  // namespace bayeskit
