// The part of Encoder that reads an inferred column of whole numbers, whose categories are numbers however spelt.
#include <cmath>

#include "classifier/schema/encoder.hpp"
#include "support/limits.hpp"

namespace bayeskit {
namespace {

bool holds_only_numbers(const Block& block, std::size_t column) {
  for (std::size_t row = 0; block.kinds != nullptr && row < block.rows; ++row) {
    if (block.kinds[row * block.width + column] != CellKind::number) return false;
  }
  return true;
}

}  // namespace

void Encoder::encode_whole_numbers(CategoricalColumn& described, Purpose purpose, std::uint32_t* codes,
                                   std::size_t stride) {
  Levels& levels = described.levels;
  const std::size_t input = schema_.position(described);
  const std::size_t rows = batch_.rows();
  const bool learn = purpose == Purpose::learn;
  Block numbers = batch_.block;
  std::size_t column = input;
  std::vector<std::size_t> words;
  if (!holds_only_numbers(numbers, input)) {
    scratch_.resize(rows);
    reader(input).read(batch_.block, input, scratch_.data(), 1, &words);
    numbers = {.rows = rows, .width = 1, .slots = scratch_.data()};
    column = 0;
  }
  const std::size_t known = levels.end();
  const std::size_t misses = levels.misses();
  const bool is_finite = levels.encode(numbers, column, reading_, learn, codes, stride) == rows;
  for (std::size_t row = 0; (!is_finite || levels.end() > known) && row < rows; ++row) {
    if (std::abs(numbers.cell(row, column).number) > limits::magnitude) reject(row, input, number_too_large);
  }

  const bool takes_nearest = schema_.takes_nearest && (purpose == Purpose::query || purpose == Purpose::explain);
  for (std::size_t row = 0; takes_nearest && levels.misses() != misses && row < rows; ++row) {
    std::uint32_t& code = codes[row * stride];
    if (code != Levels::unknown) continue;
    const double number = numbers.cell(row, column).number;
    code = levels.nearest(number, [](std::uint32_t) { return true; });
    if (code != Levels::unknown) batch_.moved.push_back({input, number, code});
  }
  // A word may still name a value, as TRUE does.
  for (const std::size_t row : words) {
    codes[row * stride] = levels.code(batch_.block.cell(row, input), reading_, false);
    if (learn && codes[row * stride] == Levels::unknown) reject(row, input, not_a_number);
  }
}

}  // namespace bayeskit
