#include <algorithm>
#include <cmath>

#include "homework/problems/letters_trials.hpp"
#include "support/parse_double.hpp"

// There is no algebra here. Likely forms are proposed, and the first that the marker would accept is the answer.
namespace bayeskit::homework {
namespace {

using Candidates = std::vector<std::string>;

// An option as it would be written inside a formula, or "?" when it is absent.
std::string written(const Value& option, const char* otherwise = "?") {
  if (option.is_null() || option.is_list() || option.is_object()) return otherwise;
  const std::string text = option.spelled();
  return text.find_first_of("+-*/ ") == std::string::npos ? text : '(' + text + ')';
}

std::string either(const Value& object, std::string_view key, std::string_view other, const char* before,
                   const char* after) {
  return object.get(other).is_null() ? written(object.get(key)) : before + written(object.get(other)) + after;
}

// The conjugate families' estimators, in the problem's own letters.
Candidates textbook_forms(const Trials& trials, const estimation::SamplingModel& model, std::size_t parameter) {
  const Value& options = trials.options();
  Value prior = options.get("prior");
  if (prior.get("family") == "flat") prior = Value::object({{"alpha", 1}, {"beta", 1}, {"shape", 1}, {"rate", 0}});
  const bool is_wait = model.is_waiting_time;
  const std::string total = !options.get("trials").is_null()  ? "n " + written(options.get("trials"))
                            : options.get("from") == Value(0) ? "n + Σx"
                            : is_wait                         ? "Σx"
                                                              : "n";
  const std::string y = model.takes_logarithm ? " ln x" : "x";
  const std::string known_mean = written(options.get(model.takes_logarithm ? "knownLogMean" : "knownMean"), "");
  const std::string center = !known_mean.empty() ? known_mean : model.takes_logarithm ? "mean(ln x)" : "x̄";
  const std::string scatter = "Σ(" + y + " - " + center + ")^2";
  const std::string kappa = written(prior.get("kappa"));
  const std::string mean = written(prior.get("mean"));
  const std::string apart =
      kappa == "?" ? "" : " + n " + kappa + " (" + center + " - " + mean + ")^2/(n + " + kappa + ')';
  Candidates forms;
  for (const char* pattern : {
           "{s}/{T}",
           "{center}",
           "{S}/n",
           "({s} + {alpha} - 1)/({t} + {alpha} + {beta} - 2)",
           "({s} + {alpha})/({t} + {alpha} + {beta})",
           "({s} + {alpha} - 1)/(n + {K} ({alpha} - 1))",
           "({s} + {alpha})/(n + {K}*{alpha})",
           "({s} + {shape} - 1)/({t} + {rate})",
           "({s} + {shape})/({t} + {rate})",
           "({tau}*Σ{y} + {v}*{mean})/(n*{tau} + {v})",
           "(Σ{y} + {kappa}*{mean})/(n + {kappa})",
           "({S} + 2*{scale}{apart})/(n + 2*{shape} + 2)",
           "({S} + 2*{scale}{apart})/(n + 2*{shape} + 3)",
           "({S} + 2*{scale}{apart})/(n + 2*{shape} - 2)",
           "x̄ - √(3S/n)",
           "x̄ + √(3S/n)",
           "2x̄{less}",
           "max(max(x), {scale}{plus})",
           "min(min(x), -{scale}{plus})",
           "(n + {shape})/(n + {shape} - 1) * max(max(x){less}, {scale}){plus}",
           "ln(mean(x^2)/x̄^2)",
           "ln(x̄^2/√(mean(x^2)))",
       }) {
    const std::string end = written(options.get(options.get("knownMin").is_null() ? "knownMax" : "knownMin"));
    forms.push_back(
        say({pattern, ""}, {{"s", model.takes_labels ? "N_" + std::to_string(parameter + 1)
                                  : model.trials > 0 ? "k"
                                  : is_wait          ? "n"
                                                     : "Σx"},
                            {"t", total},
                            {"T", written(total)},
                            {"K", model.parameters.size()},
                            {"y", y},
                            {"center", center},
                            {"S", scatter},
                            {"apart", apart},
                            {"mean", mean},
                            {"kappa", kappa},
                            {"alpha", written(prior.get("alpha"))},
                            {"beta", written(prior.get("beta"))},
                            {"shape", written(prior.get("shape"))},
                            {"scale", written(prior.get("scale"))},
                            {"rate", either(prior, "rate", "scale", "1/", "")},
                            {"tau", either(prior, "variance", "standardDeviation", "", "^2")},
                            {"v", either(options, model.takes_logarithm ? "knownLogVariance" : "knownVariance",
                                         "knownStandardDeviation", "", "^2")},
                            {"less", end == "0" ? "" : " - " + end},
                            {"plus", end == "0" ? "" : " + " + end}})
            .english);
  }
  return forms;
}

// Whole numbers in the same proportions, or nothing where those would be large.
std::optional<std::vector<int>> whole_ratios(std::span<const double> numbers) {
  double largest = 0;
  for (const double number : numbers) largest = std::max(largest, std::abs(number));
  for (int scale = 1; scale <= 60 && largest > 0; ++scale) {
    std::vector<int> wholes;
    for (const double number : numbers) {
      const double scaled = number / largest * scale;
      if (std::abs(scaled - std::round(scaled)) < 1e-5) wholes.push_back(static_cast<int>(std::round(scaled)));
    }
    if (wholes.size() == numbers.size()) return wholes;
  }
  return {};
}

// Such as "2Σx - n", with its positive terms first. An empty name stands for 1.
std::string combination(std::span<const int> factors, std::span<const std::string> names) {
  std::string text;
  for (const int sign : {1, -1}) {
    for (std::size_t i = 0; i < factors.size(); ++i) {
      const int size = factors[i] * sign;
      if (size <= 0) continue;
      text += text.empty() ? (sign < 0 ? "-" : "") : (sign < 0 ? " - " : " + ");
      text += (size > 1 || names[i].empty() ? std::to_string(size) : "") + names[i];
    }
  }
  return text;
}

std::string quotient(const std::string& above, const std::string& below) {
  if (below == "1") return above;
  const bool is_single = below == "n" || below == "x̄" || parse_double(below);
  return (above.contains(' ') ? '(' + above + ')' : above) + '/' + (is_single ? below : '(' + below + ')');
}

// (aT + b)/(cT + d) for a statistic T, or its square or square root, through three of the samples.
void add_ratios(Candidates& forms, Trials& trials, const Target& target, const std::string& statistic) {
  const bool is_sum = statistic.starts_with("Σ");
  const Formula formula(statistic, trials.notation());
  for (const double power : {1.0, 2.0, 0.5}) {
    std::vector<std::array<double, 2>> points;
    for (std::size_t i = 0; i < Trials::count && points.size() < 3; ++i) {
      const auto solution = trials[i].solve(target);
      const double t = trials[i].evaluate(formula) / (is_sum ? static_cast<double>(trials[i].values.size()) : 1);
      if (!solution || solution->is_clipped() ||
          std::ranges::any_of(points, [&](const auto& seen) { return seen[0] == t; }))
        continue;
      points.push_back({t, std::pow(solution->value.value(), power)});
    }
    if (points.size() < 3) return;
    // Each coefficient is a determinant of the equations aT + b − cTy − dy = 0.
    std::array<double, 4> fit{};
    for (std::size_t i = 0; i < 3; ++i) {
      const auto [t, y] = points[i];
      const auto [t1, y1] = points[(i + 1) % 3];
      const auto [t2, y2] = points[(i + 2) % 3];
      fit = {fit[0] + t * y * (y1 - y2), fit[1] + t * y * (t1 * y2 - t2 * y1), fit[2] + t * (y1 - y2),
             fit[3] + t * y * (t1 - t2)};
    }
    const double below = fit[2] * points[0][0] + fit[3];
    auto wholes = whole_ratios(fit);
    if (!wholes) continue;
    if ((*wholes)[3] == 0 ? (*wholes)[2] < 0 : below < 0) {
      for (int& whole : *wholes) whole = -whole;
    }
    const std::array<std::string, 2> names{statistic, is_sum ? "n" : ""};
    const std::string ratio =
        quotient(combination(std::span(*wholes).first(2), names), combination(std::span(*wholes).last(2), names));
    forms.push_back(power == 1 ? ratio : power == 2 ? "√(" + ratio + ')' : '(' + ratio + ")^2");
  }
}

// Σ c_k N_k / n, where c_k is what one more of value k adds to n times the estimate.
void add_shares(Candidates& forms, const Trial& trial, const Target& target) {
  const auto total_with = [&](std::optional<std::size_t> extra) {
    estimation::SampleStatistics sample = trial.estimation.sample();
    sample.counts.resize(trial.estimation.model().labels().size());
    if (extra) sample.counts[*extra] += 1;
    sample.n += extra ? 1 : 0;
    const auto solution = Trial{trial.estimation.with(sample)}.solve(target);
    return solution ? (solution->value * sample.n).value() : NAN;
  };
  const double before = total_with({});
  std::vector<double> factors;
  std::vector<std::string> names;
  for (std::size_t k = 0; k < trial.estimation.model().labels().size(); ++k) {
    factors.push_back(total_with(k) - before);
    names.push_back("N_" + std::to_string(k + 1));
  }
  factors.push_back(1);
  names.emplace_back("n");
  const auto wholes = whole_ratios(factors);
  if (!wholes) return;
  forms.push_back(quotient(combination(std::span(*wholes).first(names.size() - 1), names),
                           combination(std::span(*wholes).last(1), std::span(names).last(1))));
}

Candidates fitted_forms(Trials& trials, const Target& target) {
  Candidates forms;
  if (trials[0].estimation.model().takes_labels) add_shares(forms, trials[0], target);
  const std::string least = written(trials.options().get("support").at(0), "0");
  for (const char* pattern : {"x̄", "min(x)", "max(x)", "median(x)", "Σx^2", "Σ ln x", "Σ|x|", "Σ(1/x)", "Σ√x", "Σx^3",
                              "Σ ln(1 - x)", "Σ ln(1 + x)", "Σ(ln x)^2", "max(|x|)", "(min(x) + max(x))", "(x̄^2/π)",
                              "Σ ln(x/{least})", "(x̄/{least})", "(x̄ - {least})"}) {
    try {
      add_ratios(forms, trials, target, say({pattern, ""}, {{"least", least}}).english);
    } catch (const Error&) {
      continue;  // the support's end holds the parameter, so it is no statistic
    }
  }
  return forms;
}

}  // namespace

std::optional<std::string> find_closed_form(Trials& trials, const Target& target) {
  const auto first_right = [&](const Candidates& forms) -> std::optional<std::string> {
    for (const std::string& form : forms) {
      try {
        if (!form.contains('?') && trials.refute(Formula(form, trials.notation()), target) == nullptr) return form;
      } catch (const Error&) {
        continue;  // it has a letter that this problem lacks
      }
    }
    return {};
  };
  const estimation::SamplingModel& model = trials[0].estimation.model();
  const auto known = model.is_formula ? std::nullopt : first_right(textbook_forms(trials, model, target.parameter));
  return known ? known : first_right(fitted_forms(trials, target));
}

}  // namespace bayeskit::homework
