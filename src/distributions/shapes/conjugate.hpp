#pragma once

#include "distributions/shapes/shape.hpp"

// The shapes that the families' likelihoods have, each named for its conjugate prior.
namespace bayeskit::estimation {

// p^successes (1 − p)^failures
SharedShape beta_shape(const Quantity& successes, const Quantity& failures);

// Π p_k^count_k, over probabilities with these names that sum to 1
SharedShape dirichlet_shape(const Point& counts, const std::vector<std::string>& names);

// λ^events e^(−exposure λ). The two names say which statistic of a sample each is.
SharedShape gamma_shape(const Quantity& events, const Quantity& exposure, std::string_view events_name,
                        std::string_view exposure_name);

// exp(−precision (μ − center)² / 2)
SharedShape normal_shape(const Quantity& precision, const Quantity& center);

// v^(−n/2) exp(−(scatter + n (μ − center)²) / 2v). Without a center, the mean is known and v is the only parameter.
SharedShape inverse_gamma_shape(const Quantity& n, const Quantity& scatter, const std::optional<Quantity>& center);

// (b − a)^(−n), for a ≤ least and b ≥ greatest. An end that is known stands in for its extreme.
enum class KnownEnd : std::uint8_t { neither, lower, upper };
SharedShape pareto_shape(const Quantity& n, const Quantity& least, const Quantity& greatest, KnownEnd known);

}  // namespace bayeskit::estimation
