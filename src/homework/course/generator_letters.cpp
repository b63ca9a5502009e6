#include <array>
#include <string>

#include "homework/course/generator.hpp"

namespace bayeskit::homework {
namespace {

// A density of x in θ, for any whole a from 2 to 5, and b = a − 1.
struct Pattern {
  const char* density;
  const char* lower;
  const char* upper;
  bool has_plain_mean = true;  // so that the moment estimator is short
};

// The first four have an MLE at an edge of the support or a gamma sum, whose mean and variance a student can find.
constexpr auto shapes = std::to_array<Pattern>({
    {"{a} x^{b}/θ^{a}", "0", "θ"},
    {"{a} e^(-{a}(x - θ))", "θ", nullptr},
    {"{a} x^{b} e^(-x^{a}/θ)/θ", "0", nullptr, false},
    {"x^{b} e^(-x/θ)/({b}! θ^{a})", "0", nullptr},
    {"{a} θ x^{b} e^(-θ x^{a})", "0", nullptr, false},
    {"θ^{a} x^{b} e^(-θ x)/{b}!", "0", nullptr},
    {"θ x^(θ - 1)/{a}^θ", "0", "{a}"},
    {"θ {a}^θ/x^(θ + 1)", "{a}", nullptr, false},
    {"(θ + {a}) x^(θ + {b})", "0", "1"},
    {"{a} θ (1 - x)^({a} θ - 1)", "0", "1"},
});
constexpr std::uint32_t shapes_for_bias = 4;
// These four have a Gamma prior's own form as their likelihood.
constexpr std::uint32_t first_conjugate = 4, conjugates = 4;

Value family_of(const Pattern& shape, int a) {
  const auto filled = [&](const char* pattern) {
    return pattern == nullptr ? Value() : Value(say({pattern, ""}, {{"a", a}, {"b", a - 1}}).english);
  };
  return Value::object({{"family", "custom"},
                        {"parameter", "θ"},
                        {"range", Value::list({0, Value()})},
                        {"density", filled(shape.density)},
                        {"support", Value::list({filled(shape.lower), filled(shape.upper)})}});
}

}  // namespace

Value generate_letters(Theme theme, Dice& dice) {
  const std::uint32_t choice = theme == Theme::posterior
                                   ? first_conjugate + dice.story.below(conjugates)
                                   : dice.story.below(theme == Theme::bias ? shapes_for_bias : shapes.size());
  const Pattern& shape = shapes.at(choice);
  Value options = family_of(shape, dice.between(2, 5));
  Value ask = Value::list({"logLikelihood", "derivative", "mle"});
  if (theme == Theme::bias) {
    ask = Value::list({"mle", "expectedValue", "samplingVariance", "bias"});
  } else if (theme == Theme::posterior) {
    const int prior_shape = dice.between(2, 6);
    options.set("prior", Value::object({{"family", "gamma"}, {"shape", prior_shape}, {"rate", dice.between(1, 5)}}));
    ask = Value::list({"map", "posterior", "posteriorMean"});
  } else if (shape.has_plain_mean) {
    ask.push("mean").push("moments");
  }
  return Value::object({{"kind", "letters"}, {"options", options}, {"ask", ask}});
}

}  // namespace bayeskit::homework
