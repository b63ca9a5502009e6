#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "homework/problems/derivation_case.hpp"

namespace bayeskit::homework {

// Marks a derivation's formulas. `own_log` and `own_derivative` are the student's wrong answers, and otherwise empty.
class Derivation {
 public:
  explicit Derivation(const Input& problem);

  [[nodiscard]] const estimation::Estimation& estimation() const { return own_.trial.estimation; }
  [[nodiscard]] const Letters& letters() const { return own_.letters; }

  Mark judge_log_likelihood(const std::string& typed);
  Mark judge_derivative(const std::string& typed, std::size_t parameter, const std::string& own_log);
  Mark judge_estimator(const std::string& typed, std::size_t parameter, const std::string& own_log,
                       const std::string& own_derivative);

 private:
  // Something said of a formula on one sample, with S taken about μ or not.
  using Claim = std::function<bool(const DerivationCase&, const Formula&, bool is_s_about_mu)>;

  const DerivationCase* trial(const TrialPlan& plan);
  const DerivationCase* refute_on_trials(const Formula& formula, const Claim& claim, bool is_s_about_mu);
  // A sample on which the claim is false, which is the problem's own if that will do. Null if it holds in general.
  const DerivationCase* refute(const Formula& formula, const Claim& claim);
  // A claim about an earlier formula with figures in it can be tried only on the data that they came from.
  bool follows(const Formula& formula, const Formula& earlier, const Claim& claim);
  [[nodiscard]] Mark refuted(const DerivationCase& counter, const Text& otherwise) const;

  Mark judge_slope(const Formula& formula, std::size_t parameter, const std::string& own_log);
  Mark judge_solution(const Formula& formula, std::size_t parameter, const std::string& earlier, bool is_derivative);

  DerivationCase own_;
  Value options_;  // as the problem gives them
  std::optional<estimation::Estimation> empty_;
  std::map<TrialPlan, std::optional<DerivationCase>> trials_;  // each made when first needed
};

}  // namespace bayeskit::homework
