#include <algorithm>
#include <array>

#include "classifier/score/score_loops.hpp"
#include "distributions/gaussian.hpp"
#include "numeric/simd.hpp"

namespace bayeskit {
namespace {

using simd::Pair;

// Calls tile<Pairs>(first class) over the classes, in the widest tiles that fit.
template <std::size_t Widest, class Tile>
void for_each_tile(std::size_t stride, Tile tile, std::size_t first = 0) {
  for (; first + 2 * Widest <= stride; first += 2 * Widest) tile.template operator()<Widest>(first);
  if constexpr (Widest > 1) for_each_tile<Widest / 2>(stride, tile, first);
}

template <std::size_t Pairs>
void add_to(double* scores, const std::array<Pair, Pairs>& sums) {
  for (std::size_t p = 0; p < Pairs; ++p) simd::store(scores + 2 * p, simd::load(scores + 2 * p) + sums[p]);
}

struct GaussianJob {
  Scores scores;
  const double* cells;
  std::size_t cell_stride;
  std::size_t columns;
  const double* terms;
  const double* peaks;
};

// Several rows share each load of a mean and a curvature, with their sums in registers. The plain form assumes that
// no cell is missing, and gives up if one is.
template <std::size_t Rows, std::size_t Pairs, bool Masked>
bool add_gaussian_tile(const GaussianJob& job, std::size_t row, std::size_t first_class) {
  const std::size_t stride = job.scores.stride;
  const std::size_t cell_stride = job.cell_stride;
  std::array<std::array<Pair, Pairs>, Rows> sums{};
  const double* terms = job.terms + first_class;
  const double* cell = job.cells + row * cell_stride;
#pragma clang loop unroll(disable)
  for (const double* end = cell + job.columns; cell < end; ++cell, terms += gaussian_terms * stride) {
    for (std::size_t p = 0; p < Pairs; ++p) {
      const Pair mean = simd::load(terms + 2 * p);
      const Pair curvature = simd::load(terms + stride + 2 * p);
      for (std::size_t r = 0; r < Rows; ++r) {
        const Pair x = simd::splat(cell[r * cell_stride]);
        const Pair exponent = Gaussian::exponent(x, mean, curvature);
        sums[r][p] +=
            Masked ? simd::keep(exponent + simd::load(terms + 2 * stride + 2 * p), simd::is_number(x)) : exponent;
      }
    }
  }
  if constexpr (!Masked) {
    Pair all{};
    for (const auto& of_row : sums) all += of_row[0];
    if (std::isnan(all[0])) return false;
    for (auto& of_row : sums) {
      for (std::size_t p = 0; p < Pairs; ++p) of_row[p] += simd::load(job.peaks + first_class + 2 * p);
    }
  }
  for (std::size_t r = 0; r < Rows; ++r) add_to(job.scores.cells + (row + r) * stride + first_class, sums[r]);
  return true;
}

template <std::size_t Rows, std::size_t Pairs>
std::size_t add_gaussian_rows(const GaussianJob& job, std::size_t row, std::size_t first_class) {
  // Missing cells come in company, so after one the plain form is not tried for a while.
  constexpr int patience = 16;
  for (int masked = 0; row + Rows <= job.scores.rows; row += Rows) {
    if (masked == 0 && add_gaussian_tile<Rows, Pairs, false>(job, row, first_class)) continue;
    masked = masked == 0 ? patience : masked - 1;
    add_gaussian_tile<Rows, Pairs, true>(job, row, first_class);
  }
  return row;
}

template <std::size_t Pairs>
void add_word_tile(double* scores, std::span<const std::uint32_t> ids, const double* counts, const double* logs,
                   std::size_t stride, std::uint32_t words) {
  std::array<Pair, Pairs> sums{};
#pragma clang loop unroll(disable)
  for (const std::uint32_t id : ids) {
    const double count = counts == nullptr ? 1 : *counts++;
    if (!(count > 0)) continue;  // a stored zero, or a missing cell
    const double* factors = logs + std::min(id, words) * stride;
    for (std::size_t p = 0; p < Pairs; ++p) sums[p] += simd::load(factors + 2 * p) * count;
  }
  add_to(scores, sums);
}

}  // namespace

void add_gaussian_logs(Scores scores, const double* cells, std::size_t cell_stride, std::size_t columns,
                       const double* terms, const double* peaks) {
  const GaussianJob job{scores, cells, cell_stride, columns, terms, peaks};
  for_each_tile<4>(scores.stride, [&]<std::size_t Pairs>(std::size_t first_class) {
    constexpr std::size_t rows = Pairs == 4 ? 2 : 4 / Pairs;
    add_gaussian_rows<1, Pairs>(job, add_gaussian_rows<rows, Pairs>(job, 0, first_class), first_class);
  });
}

void add_categorical_logs(Scores scores, const std::uint32_t* codes, std::size_t code_stride, const double* logs,
                          std::span<const std::uint32_t> starts) {
  for_each_tile<4>(scores.stride, [&]<std::size_t Pairs>(std::size_t first_class) {
    // Few classes leave registers free for several rows, whose additions need not wait for each other.
    std::size_t row = 0;
    const auto add_rows = [&]<std::size_t Rows>() {
      for (; row + Rows <= scores.rows; row += Rows) {
        std::array<std::array<Pair, Pairs>, Rows> sums{};
        const std::uint32_t* code = codes + row * code_stride;
#pragma clang loop unroll(disable)
        for (const std::uint32_t start : starts) {
          for (std::size_t r = 0; r < Rows; ++r) {
            const double* factors = logs + first_class + start + code[r * code_stride] * scores.stride;
            for (std::size_t p = 0; p < Pairs; ++p) sums[r][p] += simd::load(factors + 2 * p);
          }
          ++code;
        }
        for (std::size_t r = 0; r < Rows; ++r) add_to(scores.cells + (row + r) * scores.stride + first_class, sums[r]);
      }
    };
    if constexpr (Pairs == 1) add_rows.template operator()<4>();
    add_rows.template operator()<1>();
  });
}

void add_word_logs(Scores scores, const Documents& documents, const double* counts, const double* logs,
                   std::uint32_t words) {
  // A word's row is seldom in cache, so it is fetched in as few visits as the registers allow.
  static constexpr std::array tiles{add_word_tile<1>, add_word_tile<2>,  add_word_tile<3>,  add_word_tile<4>,
                                    add_word_tile<5>, add_word_tile<6>,  add_word_tile<7>,  add_word_tile<8>,
                                    add_word_tile<9>, add_word_tile<10>, add_word_tile<11>, add_word_tile<12>};
  for (std::size_t row = 0; row < scores.rows; ++row) {
    const std::size_t first = documents.starts[row];
    const std::span ids(documents.words + first, documents.starts[row + 1] - first);
    for (std::size_t c = 0; c < scores.stride; c += 2 * tiles.size()) {
      tiles[std::min((scores.stride - c) / 2, tiles.size()) - 1](scores.cells + row * scores.stride + c, ids,
                                                                 counts == nullptr ? nullptr : counts + first, logs + c,
                                                                 scores.stride, words);
    }
  }
}

}  // namespace bayeskit
