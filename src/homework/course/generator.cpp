#include "homework/course/generator.hpp"

#include <array>
#include <string>
#include <utility>

#include "numeric/quantity.hpp"
#include "support/unicode.hpp"

namespace bayeskit::homework {
namespace {

std::string seed_text(const Label& seed, const Place& place) {
  if (seed.kind != Label::Kind::string && seed.kind != Label::Kind::number)
    place.reject(seed, {"a number or a string", "数或字符串"});
  return std::string(unicode::trim(seed.spelled()));
}

// Values whose mean is not 1, where a rate and a mean could not be told apart.
Value draw_values(Dice& dice, int least, int most) {
  for (;;) {
    Value values = Value::list();
    int excess = 0;
    for (int count = dice.between(4, 7); count > 0; --count) {
      const int value = dice.between(least, most);
      values.push(value);
      excess += value - 1;
    }
    if (excess > 0) return values;
  }
}

Value draw_tosses(Dice& dice) {
  const int successes = dice.between(2, 14);
  const int failures = dice.between(2, 11);
  return Value::object({{"successes", successes}, {"failures", failures + (failures == successes ? 1 : 0)}});
}

Value draw_measurements(Dice& dice) {
  const int count = dice.between(4, 6);
  const int mean = dice.between(6, 20);
  Value data = Value::list();
  for (const int deviation : dice.deviations(count, count)) data.push(mean + deviation);
  return data;
}

// Each adds a prior made from two small numbers.
void add_beta(Value& options, int first, int second, Dice& /*dice*/) {
  options.set("prior", Value::object({{"family", "beta"}, {"alpha", first}, {"beta", second}}));
}

void add_gamma(Value& options, int first, int second, Dice& /*dice*/) {
  options.set("prior", Value::object({{"family", "gamma"}, {"shape", first}, {"rate", second}}));
}

void add_normal(Value& options, int first, int second, Dice& dice) {
  options.set("knownVariance", second * second)
      .set("prior", Value::object({{"family", "normal"}, {"mean", 5 * (first - 1)}, {"variance", dice.between(2, 9)}}));
}

struct Exercise {
  const char* family;
  Value (*draw)(Dice& dice);
  void (*add_prior)(Value& options, int first, int second, Dice& dice);
  std::optional<int> from{};
};

constexpr auto exercises = std::to_array<Exercise>({
    {"bernoulli", draw_tosses, add_beta},
    {"exponential", [](Dice& dice) { return draw_values(dice, 1, 9); }, add_gamma},
    {"poisson", [](Dice& dice) { return draw_values(dice, 0, 6); }, add_gamma},
    {"gaussian", draw_measurements, add_normal},
    {"geometric", [](Dice& dice) { return draw_values(dice, 1, 6); }, add_beta, 1},
});

Value generate_estimate(Theme theme, Dice& dice) {
  const Exercise& exercise = exercises.at(dice.story.below(exercises.size()));
  const Value data = exercise.draw(dice);
  Value options = Value::object({{"family", exercise.family}});
  if (exercise.from) options.set("from", exercise.from);
  if (theme == Theme::map) {
    const int first = dice.between(2, 6);
    exercise.add_prior(options, first, dice.between(2, 5), dice);
  }
  return Value::object(
      {{"kind", theme == Theme::derivation ? "derivation" : "estimate"}, {"data", data}, {"options", options}});
}

// A density that rises over [0, w] against one that falls, or that is level. They always cross once, at a fraction.
Value generate_boundary(Dice& dice) {
  const bool is_level = dice.story.below(2) == 0;
  const int width = dice.between(1, 6);
  const auto law = [&](const std::string& density) {
    return Value::object({{"density", density}, {"support", Value::list({0, width})}});
  };
  const std::string w = std::to_string(width);
  const std::string area = width == 1 ? "" : '/' + std::to_string(width * width);
  const Value laws = Value::object(
      {{"A", law("2x" + area)}, {"B", law(is_level ? Quantity::ratio(1, width).text() : "2(" + w + " - x)" + area)}});
  const Quantity prior = Quantity::ratio(dice.between(4, 8), 10);
  return Value::object({{"kind", "given"},
                        {"priors", Value::object({{"A", prior.text()}, {"B", (1 - prior).text()}})},
                        {"likelihoods", Value::object({{"x", laws}})}});
}

}  // namespace

std::uint64_t fingerprint(std::string_view text, std::uint64_t start) {
  for (const char byte : text) start = (start ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
  return start;
}

std::vector<int> Dice::deviations(int count, int divisor) {
  for (;;) {
    std::vector<int> result;
    int sum = 0;
    int squares = 0;
    for (int i = 0; i < count; ++i) {
      result.push_back(between(-4, 4));
      sum += result.back();
      squares += result.back() * result.back();
    }
    // A variance of 1 would equal its own standard deviation.
    if (sum == 0 && squares > count && squares % divisor == 0) return result;
  }
}

std::vector<Value> Dice::shuffled(std::vector<Value> rows) {
  for (auto count = static_cast<std::uint32_t>(rows.size()); count > 1; --count)
    std::swap(rows[count - 1], rows[numbers.below(count)]);
  return rows;
}

Value generate(const GenerateOptions& options, Language language, const Place& place) {
  const Theme theme = options.theme;
  const std::uint64_t seed = fingerprint(seed_text(options.seed, place["seed"]));
  const std::string variant = options.variant ? seed_text(*options.variant, place["variant"]) : "";
  Dice dice{Random(seed), Random(fingerprint('\n' + variant, seed))};
  if (theme == Theme::boundary) return generate_boundary(dice);
  if (theme >= Theme::density) return generate_letters(theme, dice);
  if (theme >= Theme::mle) return generate_estimate(theme, dice);
  return (theme >= Theme::text ? generate_documents : generate_table)(theme, dice, language);
}

}  // namespace bayeskit::homework
