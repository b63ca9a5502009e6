#include "evaluation/tuning/grouping.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "support/sort.hpp"

namespace bayeskit::evaluation {
namespace {

// A number with few digits above `low` and at most `high`, near their middle, so that a cut reads well.
double round_between(double low, double high) {
  const double middle = low + (high - low) / 2;
  const double digits = -std::floor(std::log10((high - low) / 2));
  const double scale = std::pow(10, std::abs(digits));
  const double rounded = digits > 0 ? std::round(middle * scale) / scale : std::round(middle / scale) * scale;
  return rounded > low && rounded <= high ? rounded : high;
}

double x_log_x(double x) { return x > 0 ? x * std::log(x) : 0; }

}  // namespace

Grouping narrow_bins(std::size_t column, std::span<const double> numbers) {
  constexpr std::size_t most_bins = 48;
  constexpr std::size_t most_sorted = 1000;
  std::vector<double> sample;
  const std::size_t step = 1 + numbers.size() / most_sorted;
  for (std::size_t row = 0; row < numbers.size(); row += step) {
    if (!std::isnan(numbers[row])) sample.push_back(numbers[row]);
  }
  sample = sorted(std::move(sample));

  Grouping bins{.column = column, .is_numeric = true};
  // A value that fills many bins' share leaves those bins to the values after it. Few values get a bin each.
  const bool has_few = distinct(sample).size() <= most_bins;
  for (std::size_t at = 1, start = 0; at < sample.size() && bins.cuts.size() + 1 < most_bins; ++at) {
    const bool is_full = (at - start) * (most_bins - bins.cuts.size()) >= sample.size() - start;
    if (sample[at] == sample[at - 1] || !(is_full || has_few)) continue;
    bins.cuts.push_back(round_between(sample[at - 1], sample[at]));
    start = at;
  }
  std::array<double, 64> cuts{};
  std::ranges::fill(std::ranges::copy(bins.cuts, cuts.begin()).out, cuts.end(), HUGE_VAL);
  bins.group_of.resize(numbers.size());
  for (std::size_t row = 0; row < numbers.size(); ++row) {
    // A binary search without a branch.
    std::size_t bin = 0;
    for (std::size_t half = cuts.size() / 2; half > 0; half /= 2)
      bin += cuts[bin + half - 1] <= numbers[row] ? half : 0;
    bins.group_of[row] = static_cast<std::uint16_t>(std::isnan(numbers[row]) ? bins.cuts.size() + 1 : bin);
  }
  bins.size = std::ranges::max(bins.group_of) + 1U;
  return bins;
}

Grouping categories(std::size_t column, std::span<const double> codes) {
  Grouping values{.column = column};
  std::vector<std::uint32_t> numbers(static_cast<std::size_t>(std::ranges::max(codes)) + 1);
  values.group_of.reserve(codes.size());
  for (const double code : codes) {
    std::uint32_t& number = numbers[static_cast<std::size_t>(code)];
    if (number == 0) number = ++values.size;
    values.group_of.push_back(static_cast<std::uint16_t>(number - 1));
  }
  return values;
}

Grouping bins_at(const Grouping& narrow, std::span<const std::uint32_t> positions) {
  Grouping bins{.column = narrow.column, .is_numeric = true, .group_of = narrow.group_of};
  std::vector<std::uint16_t> bin_of(narrow.size);
  for (std::uint32_t group = 1; group < narrow.size; ++group) {
    const bool is_missing = group > narrow.cuts.size();
    if (!is_missing && std::ranges::contains(positions, group - 1)) bins.cuts.push_back(narrow.cuts[group - 1]);
    bin_of[group] = static_cast<std::uint16_t>(bins.cuts.size() + (is_missing ? 1 : 0));
  }
  bins.size = bin_of.back() + 1U;
  for (std::uint16_t& group : bins.group_of) group = bin_of[group];
  return bins;
}

Grouping even_bins(const Grouping& narrow, std::size_t count, double shift) {
  const double width = static_cast<double>(narrow.cuts.size()) / static_cast<double>(count);
  std::vector<std::uint32_t> positions;
  for (std::size_t cut = 1; cut < count; ++cut)
    positions.push_back(static_cast<std::uint32_t>(width * (static_cast<double>(cut) + shift)));
  return bins_at(narrow, positions);
}

std::vector<std::uint32_t> telling_cuts(const Grouping& narrow, const Examples& examples, std::size_t most) {
  const std::size_t classes = examples.classes;
  const std::size_t bins = narrow.cuts.size() + 1;
  // Each class's weight in the bins before each one.
  std::vector<double> before((bins + 2) * classes);
  for (std::size_t row = 0; row < examples.rows(); ++row)
    before[(narrow.group_of[row] + 1U) * classes + examples.class_of[row]] += examples.weights[row];
  for (std::size_t at = classes; at < before.size(); ++at) before[at] += before[at - classes];
  const auto log_likelihood = [&](std::size_t first, std::size_t end) {
    double total = 0;
    double sum = 0;
    for (std::size_t c = 0; c < classes; ++c) {
      const double count = before[end * classes + c] - before[first * classes + c];
      total += count;
      sum += x_log_x(count);
    }
    return sum - x_log_x(total);
  };

  struct Range {
    std::size_t first;
    std::size_t end;
    std::size_t middle = 0;
    double gain = 0;
  };
  const auto best_split = [&](std::size_t first, std::size_t end) {
    Range range{first, end};
    const double whole = log_likelihood(first, end);
    for (std::size_t middle = first + 1; middle < end; ++middle) {
      const double gain = log_likelihood(first, middle) + log_likelihood(middle, end) - whole;
      if (gain > range.gain) range = {first, end, middle, gain};
    }
    return range;
  };
  std::vector<Range> ranges{best_split(0, bins)};
  std::vector<std::uint32_t> cuts;
  while (cuts.size() < most) {
    Range& best = *std::ranges::max_element(ranges, {}, &Range::gain);
    // Less than this is what the best of many cuts gains by chance.
    if (best.gain < 3 + 0.5 * static_cast<double>(classes)) break;
    cuts.push_back(static_cast<std::uint32_t>(best.middle - 1));
    const Range upper = best_split(best.middle, best.end);
    best = best_split(best.first, best.middle);
    ranges.push_back(upper);
  }
  return cuts;
}

}  // namespace bayeskit::evaluation
