#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "homework/problems/derivation/case.hpp"

namespace bayeskit::homework {

// The letters that an answer may be written in, and what they come to on a sample.
class Vocabulary {
 public:
  Vocabulary(const Posed& posed, const estimation::SamplingModel& model, bool has_data);

  [[nodiscard]] const Notation& notation() const { return notation_; }
  // The same without the parameters, which come last.
  [[nodiscard]] Notation data_notation() const;
  // What a formula means in the question's letters.
  [[nodiscard]] algebra::Expr tree_of(const Formula& formula) const;

  // The sides of a line. Drops a closing "+ const" or "= 0", and fails as a Formula does.
  [[nodiscard]] std::vector<Formula> read(std::string_view typed) const;
  // As a function of the parameters. Courses take S about the sample mean or about μ, so it has two readings. The
  // formula and the case must outlive it.
  [[nodiscard]] Surface::Function function_of(const Formula& formula, const Case& on, bool is_s_about_mu = false) const;
  [[nodiscard]] bool overflows(const Formula& formula, const Case& on, const Surface::Point& point) const;
  [[nodiscard]] bool uses(const Formula& formula, const algebra::Expr& letter) const;

  // The rest are for a problem's own data.
  // Whether it speaks of these data alone: it has no letter for the sample, or only n beside every value written out.
  [[nodiscard]] bool is_in_figures(const Formula& formula, const Case& own) const;
  // Whether it has a number that may have come from the data.
  [[nodiscard]] bool has_figures(const Formula& formula, const Case& own) const;
  // Tries each way of putting statistics back for the figures that equal them, as n for the 3 of Σx/3.
  bool any_generalisation(const Formula& formula, const Case& own,
                          const std::function<bool(const Formula&)>& holds) const;

 private:
  // Gives a formula's variables at a point.
  using Binder = std::function<std::vector<double>(const Surface::Point&)>;

  struct Meaning {
    algebra::Expr value;
    bool is_statistic = false;
    std::optional<algebra::Expr> about_mu{};  // the other reading of S
  };

  void declare(std::string_view names, const algebra::Expr& value, bool is_statistic = false);
  void declare_statistics(const estimation::SamplingModel& model, bool has_data);
  void declare_parameters(const estimation::SamplingModel& model);
  void add_unnamed_statistics();
  [[nodiscard]] Binder binder_for(const Formula& formula, const Case& on, bool is_s_about_mu) const;

  const Posed& posed_;
  Notation notation_{.sample = true, .answer = true};
  std::size_t data_letters_ = 0;
  std::vector<Meaning> meanings_;  // of each letter, and then of statistics that have none
  bool is_custom_;
};

}  // namespace bayeskit::homework
