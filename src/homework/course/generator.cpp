#include "homework/course/generator.hpp"

#include "numeric/quantity.hpp"

#include <array>
#include <cmath>

#include "support/unicode.hpp"

namespace bayeskit::homework {
namespace {

std::string read_seed(const Input& input) {
  const Value& value = input.value();
  if (!value.is_string() && !(value.is_number() && std::isfinite(value.number())))
    input.reject({"a number or a string", "数或字符串"});
  return std::string(unicode::trim(value.spelled()));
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

Value generate_estimate(Theme theme, Dice& dice) {
  const std::string_view family =
      std::array{"bernoulli", "exponential", "poisson", "gaussian", "geometric"}.at(dice.story.below(5));
  Value options = Value::object({{"family", family}});
  Value data = Value::list();
  if (family == "bernoulli") {
    const int successes = dice.between(2, 14);
    const int failures = dice.between(2, 11);
    data = Value::object({{"successes", successes}, {"failures", failures + (failures == successes ? 1 : 0)}});
  } else if (family == "gaussian") {
    const int count = dice.between(4, 6);
    const int mean = dice.between(6, 20);
    for (const int deviation : dice.deviations(count, count)) data.push(mean + deviation);
  } else {
    data = draw_values(dice, family == "poisson" ? 0 : 1, family == "exponential" ? 9 : 6);
  }
  if (family == "geometric") options.set("from", 1);
  if (theme == Theme::map) {
    const int first = dice.between(2, 6);
    const int second = dice.between(2, 5);
    if (family == "gaussian") {
      options.set("knownVariance", second * second);
      options.set("prior",
                  Value::object({{"family", "normal"}, {"mean", 5 * (first - 1)}, {"variance", dice.between(2, 9)}}));
    } else if (family == "bernoulli" || family == "geometric") {
      options.set("prior", Value::object({{"family", "beta"}, {"alpha", first}, {"beta", second}}));
    } else {
      options.set("prior", Value::object({{"family", "gamma"}, {"shape", first}, {"rate", second}}));
    }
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

Value generate(const Input& options, Language language) {
  options.allow({"seed", "theme", "variant", "language"});
  const auto theme = static_cast<Theme>(
      options["theme"] ? options["theme"].choice({"categorical", "zero-frequency", "smoothing", "mixed", "tables",
                                                  "text", "bernoulli-text", "mle", "map", "derivation", "density",
                                                  "bias", "posterior", "boundary"})
                       : 0);
  const std::uint64_t seed = fingerprint(read_seed(options["seed"]));
  const std::string variant = options["variant"] ? read_seed(options["variant"]) : "";
  Dice dice{Random(seed), Random(fingerprint('\n' + variant, seed))};
  if (theme == Theme::boundary) return generate_boundary(dice);
  if (theme >= Theme::density) return generate_letters(theme, dice);
  if (theme >= Theme::mle) return generate_estimate(theme, dice);
  return (theme >= Theme::text ? generate_documents : generate_table)(theme, dice, language);
}

}  // namespace bayeskit::homework
