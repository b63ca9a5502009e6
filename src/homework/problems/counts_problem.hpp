#pragma once

#include <variant>

#include "homework/sheet/worksheet.hpp"
#include "support/place.hpp"

namespace bayeskit::homework {

// Naive Bayes itself, with no data: its log-likelihood and its estimates as formulas in the counts.
struct CountsProblem {
  static constexpr std::string_view name = "counts";
  enum class Features : std::uint8_t { bernoulli, categorical };

  // Each parameter is a number or a letter.
  struct Beta {
    static constexpr std::string_view name = "beta";
    Label alpha, beta;
  };
  struct Dirichlet {
    static constexpr std::string_view name = "dirichlet";
    Label alpha;
  };
  using Prior = std::variant<Beta, Dirichlet>;

  Features features = Features::bernoulli;
  std::optional<Prior> prior{};        // on each feature's probabilities in each class
  std::optional<Prior> class_prior{};  // a Dirichlet, on the classes' probabilities
  Place place = "problem";
};

Worksheet work(const CountsProblem& problem, const Detail& detail);

}  // namespace bayeskit::homework
