#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "classifier/explain/given.hpp"
#include "classifier/explain/overview.hpp"
#include "convert/estimation.hpp"

namespace bayeskit::convert {

template <>
struct Leaf<Stated> {
  static constexpr std::uint8_t kinds = numbers | strings;
  static Stated read(const Input& input);
  static Value write(const Stated& stated) { return stated.spelling; }
};

template <>
struct Leaf<ClassPrior> {
  static constexpr std::uint8_t kinds = strings | objects;
  static ClassPrior read(const Input& input);
  static Value write(const ClassPrior& prior);
};

template <>
struct Leaf<Preset> {
  static constexpr std::uint8_t kinds = strings;
  static Preset read(const Input& input);
  static Value write(const Preset& preset) { return preset.name; }
};

template <>
struct Leaf<Lengths> {
  static constexpr std::uint8_t kinds = arrays;
  static Lengths read(const Input& input);
  static Value write(const Lengths& lengths) { return Value::list({lengths.least, lengths.most}); }
};

template <>
struct Leaf<Target> {
  static constexpr std::uint8_t kinds = strings | arrays;
  static Target read(const Input& input);
};

template <>
struct Leaf<GivenDistribution> {
  static constexpr std::uint8_t kinds = numbers | strings | objects;
  static GivenDistribution read(const Input& input);
  static Value write(const GivenDistribution& given);
};

// A `given` problem will do, since its kind and its query are passed over.
GivenProbabilities read_probabilities(const Input& description);
// A copy of an object without these fields.
Value without(const Value& object, Input::Names keys);

// The option `columns`: families by name, or another model's list.
void read_columns(const Input& input, void* specs);
template <>
struct Builder<std::vector<ColumnSpec>, true> {
  static constexpr Type build() { return {.kinds = arrays | objects, .read = read_columns}; }
};

BAYESKIT_ENUM(Variance, "mle", "unbiased");
BAYESKIT_ENUM(Unseen, "skip", "smooth", "error");
BAYESKIT_STRUCT(SettingOptions, (preset, omitted), (alpha, omitted), (m, omitted), class_alpha, class_prior, variance,
                unseen, min_probability, require_evidence, (loss, null_if_empty));

BAYESKIT_ENUM(EventModel, "multinomial", "bernoulli", "binary", "complement");
BAYESKIT_ENUM(DecimalOption, ".", ",");
BAYESKIT_STRUCT(CategoricalSpec, (levels, omitted), (ignore_case, omitted));
BAYESKIT_STRUCT(BernoulliSpec, (levels, omitted), (ignore_case, omitted));
BAYESKIT_STRUCT(TextSpec, (model, omitted), (lowercase, omitted), (ngrams, omitted), (clip_query, omitted),
                (vocabulary_size, omitted), (signs, omitted), (stop_words, omitted), (characters, omitted));
BAYESKIT_STRUCT(BinnedSpec, (edges, omitted), (bins, omitted));
BAYESKIT_STRUCT(KernelSpec, (bandwidth, omitted));
BAYESKIT_STRUCT(JointSpec::Part, column, (cuts, defaulted | null_if_empty | omitted));
BAYESKIT_STRUCT(JointSpec, parts, (smoothing, defaulted));
BAYESKIT_TAGGED(ColumnFamily, "family");
BAYESKIT_STRUCT(ColumnOptions, (family, flat), (decimal, omitted), (thousands, omitted), (unit, omitted),
                (weight, omitted));
BAYESKIT_STRUCT(ColumnSpec, name, (options, flat));
BAYESKIT_ENUM(Reason, "small-integers", "identifier", "date", "empty", "missing-words");

BAYESKIT_STRUCT(FitOptions, target, features, columns, weight, missing, ignore_case, decimal, prior_weight,
                (settings, flat));
BAYESKIT_ENUM(MatrixFamily, "gaussian", "categorical", "bernoulli", "multinomial", "complement");
BAYESKIT_STRUCT(MatrixOptions, family, classes, (settings, flat));
BAYESKIT_STRUCT(GivenProbabilities, priors, (likelihoods, defaulted), (settings, flat));
BAYESKIT_STRUCT(PruneOptions, keep, min_count);

BAYESKIT_STRUCT(ParameterCount, naive, joint, log10_joint);
BAYESKIT_STRUCT(Clue, column, level, label, against, log_odds, (absent, omitted));

// For `configure`, where a null that is written out removes the `classPrior` or the `loss` that was set before.
SettingOptions read_changes(const Input& settings);
Value write_column(ColumnSpec spec);
Value write_columns(const std::vector<ColumnSpec>& specs);

// A factor's fields depend on what it was worked out from, so these are written by hand, in explanation.cpp.
Value write_explanation(const Explanation& explanation);
Value write_tables(const FactorsByClass& priors, const std::vector<FittedColumn>& columns);

}  // namespace bayeskit::convert
