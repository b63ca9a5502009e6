#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "distributions/families.hpp"
#include "text/words.hpp"

// What can be declared of a column. docs/api.md describes each option.
namespace bayeskit {

struct CategoricalSpec {
  static constexpr std::string_view name = "categorical";
  std::optional<std::vector<Label>> levels{};
  std::optional<bool> ignore_case{};
  bool operator==(const CategoricalSpec&) const = default;
};

struct BernoulliSpec {
  static constexpr std::string_view name = "bernoulli";
  std::optional<std::vector<Label>> levels{};
  std::optional<bool> ignore_case{};
  bool operator==(const BernoulliSpec&) const = default;
};

// How a document's counts of words become a probability.
enum class EventModel : std::uint8_t { multinomial, bernoulli, binary, complement };

struct TextSpec {
  static constexpr std::string_view name = "text";
  std::optional<EventModel> model{};
  std::optional<bool> clip_query{};
  std::optional<Whole<1, 1'000'000'000>> vocabulary_size{};
  std::optional<bool> lowercase{};
  std::optional<bool> signs{};
  std::optional<Whole<1, 5>> ngrams{};
  std::optional<std::vector<std::string>> stop_words{};
  std::optional<Lengths> characters{};
  bool operator==(const TextSpec&) const = default;
};

struct IgnoredSpec {
  static constexpr std::string_view name = "ignore";
  bool operator==(const IgnoredSpec&) const = default;
};

struct BinnedSpec {
  static constexpr std::string_view name = "binned";
  std::optional<std::vector<double>> edges{};
  std::optional<Whole<2, 1000>> bins{};
  bool operator==(const BinnedSpec&) const = default;
};

struct KernelSpec {
  static constexpr std::string_view name = "kernel";
  std::optional<Positive> bandwidth{};
  bool operator==(const KernelSpec&) const = default;
};

// A Gaussian column's statistics, scored by a bell with heavy tails.
struct StudentSpec {
  static constexpr std::string_view name = "student";
  bool operator==(const StudentSpec&) const = default;
};

// A factor whose value is the combination of other columns' values or bins.
struct JointSpec {
  static constexpr std::string_view name = "joint";
  struct Part {
    std::string column;
    std::vector<double> cuts{};  // of a numeric column. A value on a cut belongs to the bin above
    bool operator==(const Part&) const = default;
  };
  std::vector<Part> parts;
  Positive smoothing{};
  bool operator==(const JointSpec&) const = default;
};

template <class Chosen>
struct WithoutOptions {
  static constexpr std::string_view name = Chosen::name;
  bool operator==(const WithoutOptions&) const = default;
};

// A family of distributions, as in Numeric<Gaussian>{} or Numeric<Binomial>{.trials = 5}. It takes the options that
// define the distribution, and not those that only `estimate` has.
template <class Chosen>
using Numeric = std::conditional_t<Chosen::setting.name.empty(), WithoutOptions<Chosen>, Chosen>;

template <class... Families>
using AnyColumnOf = std::variant<CategoricalSpec, BernoulliSpec, TextSpec, IgnoredSpec, BinnedSpec, KernelSpec,
                                 Numeric<Families>..., StudentSpec, JointSpec>;
using ColumnFamily = NumericFamilies::After<AnyColumnOf>;

enum class DecimalOption : std::uint8_t { point, comma };

struct ColumnOptions {
  ColumnFamily family;
  std::optional<DecimalOption> decimal{};
  std::optional<bool> thousands{};
  std::optional<std::string> unit{};
  std::optional<NonNegative> weight{};  // the power of its factors
};

struct ColumnSpec {
  std::string name;
  ColumnOptions options;
  bool may_be_absent = false;  // from the table, as a column of another model may. Otherwise that is a misspelling
};

}  // namespace bayeskit
