#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "estimation/estimation.hpp"
#include "formula/formula.hpp"

namespace bayeskit::homework {

// The letters that a derivation may be written in, and what they come to on a problem's data.
class Letters {
 public:
  using Point = std::vector<double>;

  Letters(const estimation::Estimation& estimation, const Input& data);

  // The sides of a line. Drops a closing "+ const" or "= 0", and fails as a Formula does.
  [[nodiscard]] std::vector<Formula> read(std::string_view typed) const;
  // Here "p = 0" is an answer, and not an equation to solve.
  [[nodiscard]] std::vector<Formula> read_estimator(std::string_view typed) const;
  // Courses take S about the sample mean or about μ, so a formula has two readings.
  [[nodiscard]] double evaluate(const Formula& formula, const Point& point, bool is_s_about_mu) const;
  [[nodiscard]] bool uses_parameter(const Formula& formula, std::size_t parameter) const;
  [[nodiscard]] bool overflows(const Formula& formula, const Point& point) const;
  [[nodiscard]] Text notation() const;
  // Whether a formula read by one can be evaluated by the other.
  [[nodiscard]] bool is_like(const Letters& other) const { return notation_.variables == other.notation_.variables; }

  // Whether it speaks of these data alone: it has no letter for the sample, or only n beside every value written out.
  [[nodiscard]] bool is_in_figures(const Formula& formula) const;
  // Whether it has a number that may have come from the data.
  [[nodiscard]] bool has_figures(const Formula& formula) const;
  // Tries each way of putting statistics back for the figures that equal them, as n for the 3 of Σx/3.
  bool any_generalisation(const Formula& formula, const std::function<bool(const Formula&)>& holds) const;

 private:
  struct Meaning {
    static constexpr std::size_t fixed = SIZE_MAX;

    std::size_t parameter = fixed;
    double value = 0;  // of a fixed letter, and otherwise the power to which the parameter is raised
    bool is_statistic = false;
  };

  void declare(std::string_view names, Meaning meaning);
  void declare_parameters(const estimation::Estimation& estimation);
  void declare_data(const estimation::Estimation& estimation);
  void take_sample(const estimation::Estimation& estimation, const Input& data);
  void add_statistics();
  [[nodiscard]] std::vector<double> variables_at(const Point& point, bool is_s_about_mu) const;

  Notation notation_{.sample = true, .answer = true};
  std::vector<Meaning> meanings_;  // of each letter, and then of statistics that have none
  std::vector<double> values_;
  std::vector<double> weights_;
  double n_;
  bool is_custom_;
  std::optional<double> center_;  // the sample's, where μ is estimated
};

}  // namespace bayeskit::homework
