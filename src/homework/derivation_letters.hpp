#pragma once

#include "estimation/estimation.hpp"
#include "formula/formula.hpp"

namespace bayeskit::homework {

// The letters that a derivation may be written in, and what they come to on a problem's data.
class Letters {
 public:
  using Point = std::vector<double>;

  Letters(const estimation::Estimation& estimation, const Input& data);

  // Drops a closing "+ const" or "= 0", and fails as a Formula does.
  [[nodiscard]] Formula read(std::string_view typed) const;
  // Here "p = 0" is an answer, and not an equation to solve.
  [[nodiscard]] Formula read_estimator(std::string_view typed) const;
  // Courses take S about the sample mean or about μ, so a formula has two readings.
  [[nodiscard]] double evaluate(const Formula& formula, const Point& point, bool is_s_about_mu) const;
  [[nodiscard]] bool uses_parameter(const Formula& formula, std::size_t parameter) const;
  [[nodiscard]] Text notation() const;

 private:
  struct Meaning {
    static constexpr std::size_t fixed = SIZE_MAX;

    std::size_t parameter = fixed;
    double value = 0;  // of a fixed letter, and otherwise the power to which the parameter is raised
  };

  void declare(std::string_view names, Meaning meaning);
  void declare_parameters(const estimation::Estimation& estimation);
  void declare_data(const estimation::Estimation& estimation);
  void take_sample(const estimation::Estimation& estimation, const Input& data);

  Notation notation_{.sample = true, .answer = true};
  std::vector<Meaning> meanings_;
  std::vector<double> values_;
  std::vector<double> weights_;
  double n_;
  std::optional<double> center_;  // the sample's, where μ is estimated
};

}  // namespace bayeskit::homework
