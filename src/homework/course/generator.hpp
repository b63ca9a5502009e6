#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "numeric/random.hpp"
#include "support/label.hpp"
#include "support/place.hpp"

// Stored assignments hold only a seed, so what a seed gives must never change. A frozen sample in the tests guards it.
namespace bayeskit::homework {

// FNV-1a, which is the same everywhere.
std::uint64_t fingerprint(std::string_view text, std::uint64_t start = 0xCBF29CE484222325U);

enum class Theme : std::uint8_t {
  categorical,
  zero_frequency,
  smoothing,
  mixed,
  tables,
  text,
  bernoulli_text,
  mle,
  map,
  derivation,
  density,
  bias,
  posterior,
  boundary
};

struct GenerateOptions {
  Label seed;
  Theme theme = Theme::categorical;
  std::optional<Label> variant{};
};

// A problem in its stored form, with its names in this language.
Value generate(const GenerateOptions& options, Language language, const Place& place = "options");

struct Dice {
  Random story;    // settles the names and the steps, which all variants share
  Random numbers;  // settles the data

  int between(int least, int most) {
    return least + static_cast<int>(numbers.below(static_cast<std::uint32_t>(most - least + 1)));
  }
  // Whole numbers that sum to zero, and whose squares sum to a multiple of `divisor`.
  std::vector<int> deviations(int count, int divisor);
  std::vector<Value> shuffled(std::vector<Value> rows);
};

Value generate_table(Theme theme, Dice& dice, Language language);
Value generate_documents(Theme theme, Dice& dice, Language language);
Value generate_letters(Theme theme, Dice& dice);

}  // namespace bayeskit::homework
