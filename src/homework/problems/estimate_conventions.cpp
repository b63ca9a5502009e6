#include <memory>
#include <utility>
#include <variant>

#include "homework/problems/estimate_steps.hpp"
#include "homework/sheet/causes.hpp"
#include "homework/sheet/rule_changes.hpp"

namespace bayeskit::homework {
namespace {

using Figure = std::optional<estimation::GivenPositive>;

// The problem under another convention, which starts as a copy of it.
struct Rereading {
  EstimateProblem problem;
  RuleChanges changes{};

  template <class Prior>
  Prior* prior() {
    return problem.options.prior ? std::get_if<Prior>(&*problem.options.prior) : nullptr;
  }

  // Reads the same number as the other of two parameters.
  void move(Figure& from, const char* old_key, Figure& to, const char* new_key) {
    if (!from) return;
    to = std::exchange(from, std::nullopt);
    changes.renamed.push_back({old_key, new_key});
  }

  void offer(Worksheet& sheet, const Cause& cause, bool is_ruled_out = true) {
    if (changes.renamed.empty() && !changes.from) return;
    const auto shared = std::make_shared<const Rereading>(std::move(*this));
    sheet.conventions.push_back({{&cause}, {shared, &shared->changes}, is_ruled_out, [shared](const Detail& detail) {
                                   return work(shared->problem, detail);
                                 }});
  }
};

void offer_rate_or_scale(Worksheet& sheet, Rereading other) {
  auto* gamma = other.prior<estimation::GammaPrior>();
  if (gamma == nullptr) return;
  const bool has_rate = gamma->rate.has_value();
  has_rate ? other.move(gamma->rate, "rate", gamma->scale, "scale")
           : other.move(gamma->scale, "scale", gamma->rate, "rate");
  other.offer(sheet, has_rate ? causes::gamma_by_scale : causes::gamma_by_rate);
}

// The prior's spread and the known one are reread together, since a student reads N(0, 4) in one way.
void offer_spreads(Worksheet& sheet, Rereading other, bool as_deviations) {
  const auto reread = [&](Figure& variance, const char* variance_key, Figure& deviation, const char* deviation_key) {
    as_deviations ? other.move(variance, variance_key, deviation, deviation_key)
                  : other.move(deviation, deviation_key, variance, variance_key);
  };
  if (auto* prior = other.prior<estimation::NormalPrior>())
    reread(prior->variance, "variance", prior->standard_deviation, "standardDeviation");
  if (auto* family = std::get_if<Gaussian>(&other.problem.options.family))
    reread(family->known_variance, "knownVariance", family->known_standard_deviation, "knownStandardDeviation");
  other.offer(sheet, as_deviations ? causes::normal_by_deviation : causes::normal_by_variance);
}

void offer_other_start(Worksheet& sheet, Rereading other) {
  auto* family = std::get_if<Geometric>(&other.problem.options.family);
  if (family == nullptr) return;
  const bool is_stated = other.problem.options.states_from;
  if (!is_stated) sheet.open_rules = std::make_shared<const RuleChanges>(RuleChanges{.from = family->first()});
  family->from = 1 - family->first();
  other.changes.from = family->first();
  other.offer(sheet, family->first() == 1 ? causes::geometric_from_1 : causes::geometric_from_0, is_stated);
}

}  // namespace

void add_conventions(Worksheet& sheet, const EstimateProblem& problem) {
  offer_rate_or_scale(sheet, {problem});
  for (const bool as_deviations : {true, false}) offer_spreads(sheet, {problem}, as_deviations);
  offer_other_start(sheet, {problem});
}

}  // namespace bayeskit::homework
