#pragma once

#include "distributions/binomial.hpp"
#include "support/unicode.hpp"

namespace bayeskit::estimation {

// A binomial of one trial, whose two values may be labels. The classifier counts its values as it does a categorical's.
class Bernoulli final : public Estimator<Binomial> {
 public:
  explicit Bernoulli(const Input& options) : Estimator(Input(Value::object({{"trials", 1}}))) {
    name = "bernoulli";
    settings = {"success"};
    formula = "p^{x_i} (1 - p)^{1 - x_i}";
    support =
        say({"0 or 1 (for two labels, set success to one of them)", " 0 或 1（若是两个标签，请用 success 指定其一）"});
    takes_labels = static_cast<bool>(options["success"]);
    if (takes_labels) success_ = unicode::trim(read_label(options["success"]));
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

}  // namespace bayeskit::estimation
