#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "formula/spelling.hpp"
#include "homework/problems/derivation/judges.hpp"
#include "homework/problems/derivation/named_law.hpp"
#include "homework/sheet/address.hpp"
#include "homework/sheet/causes.hpp"

namespace bayeskit::homework {
namespace {

using Point = Surface::Point;
using Reading = std::function<void(std::vector<double>& arguments)>;

struct Call {
  const NamedLaw* law;
  std::vector<Formula> arguments;
};

// In lower case, and without what only dresses a name.
std::string bare(std::string_view plain) {
  std::string name = loosely(plain);
  for (const std::string_view dress : {"mathcal", "分布", "{", "}", " ", "-"}) {
    for (std::size_t at = name.find(dress); at != std::string::npos; at = name.find(dress))
      name.erase(at, dress.size());
  }
  return name;
}

const NamedLaw* law_at_end(std::string_view head) {
  for (const std::string_view lead : {"~", "sim", "=", ":", " is ", "服从", "为", "是"}) {
    if (const std::size_t at = head.rfind(lead); at != std::string_view::npos) head.remove_prefix(at + lead.size());
  }
  const std::string name = bare(head);
  for (const NamedLaw& law : named_laws()) {
    const std::string all = std::string(law.name) + ' ' + std::string(law.spellings) + ' ';
    for (std::size_t start = 0, end = 0; (end = all.find(' ', start)) != std::string::npos; start = end + 1) {
      if (name == bare(formula::plain_text(all.substr(start, end - start)).text)) return &law;
    }
  }
  return nullptr;
}

// Such as "θ | x ~ Beta(4, 7)". Nothing for a line that ends otherwise.
std::optional<Call> read_call(const std::string& typed, const Notation& notation, std::size_t shares) {
  std::string text = formula::plain_text(typed).text;
  text.erase(text.find_last_not_of(". ") + 1);
  if (text.empty() || formula::nesting(text.back()) >= 0) return {};
  std::vector<std::string> parts;
  std::size_t end = text.size() - 1;
  int depth = 0;
  for (std::size_t at = end; depth <= 0 && at-- > 0;) {
    depth += formula::nesting(text[at]);
    if (depth <= 0 && !(depth == 0 && text[at] == ',')) continue;
    parts.insert(parts.begin(), text.substr(at + 1, end - at - 1));
    end = at;
  }
  const NamedLaw* law = depth > 0 ? law_at_end(std::string_view(text).substr(0, end)) : nullptr;
  // exp(−θ) is a density, and Γ(3) or N(1 − θ) a factor.
  if (law == nullptr || parts.size() != (law->arity() > 0 ? law->arity() : shares)) return {};
  Call call{law, {}};
  try {
    for (const std::string& part : parts) call.arguments.emplace_back(part, notation);
  } catch (const Error&) {
    if (parts.size() > 1) throw;
    return {};
  }
  return call;
}

// Whether the posterior has weight up to this end of a law, and none beyond. `inward` is 1 for a lower end.
bool ends_at(const Surface& surface, double end, double inward) {
  const estimation::Interval domain = surface.shape().domain(0);
  const auto has_weight = [&](double theta) {
    Point point = surface.peak();
    point[0] = theta;
    return theta > domain.lower && theta < domain.upper && surface.shape().log_at(point) > -HUGE_VAL;
  };
  const double size =
      std::abs(surface.probes()[0][0] - surface.probes()[1][0]) + std::abs(surface.probes()[2][0] - surface.peak()[0]);
  if (std::isinf(end))
    return (inward > 0 ? domain.lower : domain.upper) == end && has_weight(surface.peak()[0] - 100 * inward * size);
  return has_weight(end + 1e-5 * inward * size) && !has_weight(end - 1e-5 * inward * size);
}

bool is_posterior(const NamedLaw& law, const std::vector<double>& arguments, const Case& on) {
  const Surface& surface = on.surface(Method::map);
  if (law.arity() == 0) {
    const auto logarithm = [&](const Point& shares) {
      double total = 0;
      for (std::size_t i = 0; i < shares.size(); ++i) total += (arguments[i] - 1) * std::log(shares[i]);
      return total;
    };
    return on.trial.estimation.model().estimates_shares && surface.agree(logarithm, surface.truth(), true);
  }
  if (surface.peak().size() != (law.means[1] != nullptr ? 2U : 1U)) return false;
  algebra::Exprs given;
  for (const double argument : arguments) given.emplace_back(Quantity::approximate(argument));
  const algebra::Expr density = law.with(law.logarithm, given), v = algebra::symbol("v");
  const auto logarithm = [&](const Point& point) {
    return evaluate(density, {{{v, Quantity::approximate(point.back())}}}, point[0]);
  };
  return surface.agree(logarithm, surface.truth(), true) && ends_at(surface, evaluate(law.with(law.lower, given)), 1) &&
         ends_at(surface, evaluate(law.with(law.upper, given)), -1);
}

bool fits(Study& study, const Call& call, const Reading& reading = {}) {
  bool was_tried = false;
  for (const Case* on : study.ordinary(study.own() != nullptr ? 1 : ordinary_trials)) {
    if (!on->surface(Method::map).has_probes()) continue;
    std::vector<double> arguments;
    arguments.reserve(call.arguments.size());
    for (const Formula& argument : call.arguments)
      arguments.push_back(study.vocabulary().function_of(argument, *on)({}));
    if (reading) reading(arguments);
    if (!is_posterior(*call.law, arguments, *on)) return false;
    was_tried = true;
  }
  return was_tried;
}

Mark judge_call(Study& study, const Call& call) {
  using enum NamedLaw::Alternative;
  const NamedLaw& law = *call.law;
  const estimation::Prior& prior = *study.estimation().options().prior;
  const auto* gamma = std::get_if<estimation::GammaPrior>(&prior);
  const auto* normal = std::get_if<estimation::NormalPrior>(&prior);
  // The way in which the question states its prior is right too.
  if (fits(study, call)) return {Verdict::correct};
  if (law.alternative == scale && fits(study, call, [](std::vector<double>& given) { given[1] = 1 / given[1]; })) {
    if (gamma != nullptr && gamma->scale) return {Verdict::correct};
    return {.verdict = Verdict::convention, .causes = {&causes::gamma_by_scale}, .is_ruled_out = gamma != nullptr};
  }
  if (law.alternative == deviation && fits(study, call, [](std::vector<double>& given) { given[1] *= given[1]; })) {
    if (normal != nullptr && normal->standard_deviation) return {Verdict::correct};
    return {Verdict::convention, {&causes::normal_by_deviation}};
  }
  const auto as_exponents = [&](std::vector<double>& given) {
    for (std::size_t i = 0; i < std::min(given.size(), law.exponents); ++i) ++given[i];
  };
  if (law.exponents > 0 && fits(study, call, as_exponents)) return {Verdict::wrong, {&causes::exponent_as_parameter}};
  return {.remark = say({"That distribution is not in proportion to the likelihood times the prior.",
                         "该分布的密度与似然和先验之积不成正比。"})};
}

// Without a closing "on [x, 1]" or ", 0 < θ < 1", which is not marked.
std::string without_support(const std::string& typed) {
  int depth = 0;
  for (std::size_t at = 0; at < typed.size(); ++at) {
    const std::string_view rest = std::string_view(typed).substr(at);
    const auto starts = [&](std::string_view mark) { return rest.starts_with(mark); };
    const auto holds = [&](std::string_view mark) { return rest.contains(mark); };
    const bool is_clause = std::ranges::any_of(std::array{",", "，", ";", "；", " for ", " on ", " if "}, starts);
    if (depth == 0 && is_clause &&
        std::ranges::any_of(std::array{"<", ">", "≤", "≥", "\\le", "\\ge", "∈", "\\in", " on "}, holds)) {
      return typed.substr(0, at);
    }
    depth += formula::nesting(typed[at]);
  }
  return typed;
}

}  // namespace

Mark judge_posterior(Study& study, const std::string& typed) {
  const std::string line = without_support(typed);
  const auto call = read_call(line, study.vocabulary().data_notation(), study.estimation().parameters().size());
  return call ? judge_call(study, *call) : judge_likelihood(study, Method::map, line);
}

}  // namespace bayeskit::homework
