#pragma once

#include "distributions/binomial.hpp"
#include "support/unicode.hpp"

namespace bayeskit {

// A binomial of one trial, whose two values may be labels. The classifier counts its values as it does a categorical's.
struct Bernoulli {
  static constexpr std::string_view name = "bernoulli";
  static constexpr Phrase title{"Bernoulli", "伯努利分布"};
  static constexpr std::array parameters{success_chance};

  std::optional<Label> success{};

  static DensityText in_symbols() { return {"p^x (1 - p)^(1 - x)", "0", "1"}; }
  static Phrase support() {
    return {"0 or 1 (for two labels, set success to one of them)", " 0 或 1（若是两个标签，请用 success 指定其一）"};
  }
};

template <>
class estimation::Estimator<Bernoulli> final : public Estimator<Binomial> {
 public:
  Estimator(const Bernoulli& family, const Place& place) : Estimator<Binomial>({}, place) {
    name = Bernoulli::name;
    support = say(Bernoulli::support());
    letters.clear();
    takes_labels = family.success.has_value();
    if (takes_labels) success_ = unicode::trim(family.success->spelled());
  }

  [[nodiscard]] algebra::Statement statement() const override {
    const algebra::Expr p = algebra::symbol("p");
    return {{{p, 0, 1}}, {{p, 1, 1, algebra::symbol("N_H")}, {1 - p, 0, 0, algebra::symbol("N_T")}}, true};
  }

  [[nodiscard]] algebra::Values figures(const SampleStatistics& sample) const override {
    return Estimator<Binomial>::figures(sample)
        .with(algebra::symbol("N_H"), sample.sum())
        .with(algebra::symbol("N_T"), sample.n - sample.sum());
  }

  std::optional<double> code(std::string_view label) override {
    label = unicode::trim(label);
    if (label == success_) return 1;
    if (!failure_) {
      if (marks_missing(label)) return {};
      failure_ = label;
      support =
          say({"\"{success}\" or one other label, here \"{failure}\"", "“{success}”或另一个标签（此处为“{failure}”）"},
              {{"success", success_}, {"failure", label}});
    }
    return label == *failure_ ? std::optional(0.0) : std::nullopt;
  }

 private:
  std::string success_;
  std::optional<std::string> failure_;
};

}  // namespace bayeskit
