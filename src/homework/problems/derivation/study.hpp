#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "homework/problems/derivation/vocabulary.hpp"

namespace bayeskit::homework {

// What the steps of a problem in formulas share: the question's letters, and the samples on which answers are tried.
class Study {
 public:
  // Something said of a formula on one sample, with S taken about μ or not.
  using Claim = std::function<bool(const Case&, const Formula&, bool is_s_about_mu)>;

  explicit Study(const LettersProblem& problem);
  // `values` are the data as they were given, if they were given one by one.
  Study(const FormulaProblem& problem, WrittenOptions options, const estimation::Estimation& estimation,
        std::vector<double> values);
  Study(const Study&) = delete;
  Study& operator=(const Study&) = delete;

  [[nodiscard]] const Lettering* lettering() const { return lettering_ ? &*lettering_ : nullptr; }
  // As the problem gives them, with an everyday number for each letter.
  [[nodiscard]] const WrittenOptions& options() const { return options_; }
  [[nodiscard]] const Posed& posed() const { return posed_; }
  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }
  [[nodiscard]] const estimation::Estimation& estimation() const { return estimation_; }
  [[nodiscard]] const Case* own() const { return own_ ? &*own_ : nullptr; }
  // The problem's own data, or else the first trial.
  const Case& example() { return own_ ? *own_ : *trial(plans(nullptr)[0]); }

  [[nodiscard]] std::vector<TrialPlan> plans(const Formula* formula) const {
    return plan_trials(options_.prior, formula);
  }
  // Each is made when first needed, so that a wrong answer costs one. Null where the family has no such sample.
  const Case* trial(const TrialPlan& plan);
  // The first of the ordinary trials, with the problem's own data before them.
  std::vector<const Case*> ordinary(std::size_t count = ordinary_trials);
  bool exists(const Target& target);

  // A sample on which a claim about this surface is false, which is the problem's own if that will do. Null if it holds
  // in general.
  const Case* refute(const Formula& formula, Method method, const Claim& claim);
  // A claim about an earlier formula with figures in it can be tried only on the data that they came from.
  bool follows(const Formula& formula, const Formula& earlier, Method method, const Claim& claim);
  // `otherwise` serves unless the formula fits the problem's own data.
  [[nodiscard]] Mark refuted(const Case& counter, const Text& otherwise) const;

 private:
  const Case* refute_on_trials(const Formula& formula, Method method, const Claim& claim, bool is_s_about_mu);
  [[nodiscard]] estimation::Estimation empty_for(const algebra::Values& numbers);

  Place place_;
  std::optional<Lettering> lettering_;
  WrittenOptions options_;
  estimation::Estimation estimation_;  // on the problem's data, or on none with the first trial's letters
  Posed posed_;
  Vocabulary vocabulary_;
  std::optional<Case> own_;
  std::optional<estimation::Estimation> empty_;
  std::map<TrialPlan, std::optional<Case>> trials_;
};

using SharedStudy = std::shared_ptr<Study>;

}  // namespace bayeskit::homework
