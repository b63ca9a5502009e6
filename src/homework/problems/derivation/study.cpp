#include "homework/problems/derivation/study.hpp"

#include <algorithm>
#include <utility>

#include "support/limits.hpp"

namespace bayeskit::homework {
namespace {

using estimation::Estimation;

const Estimation& within_limit(const Estimation& estimation) {
  limits::check(std::max(estimation.parameters().size(),
                         estimation.model().estimates_shares ? estimation.model().labels().size() : 0),
                limits::derived_parameters, {"parameters in a derivation", "推导题的参数"});
  return estimation;  // NOLINT(bugprone-return-const-ref-from-parameter): both callers pass a named object
}

std::optional<int> size_of(const LettersProblem& problem) {
  return problem.n ? std::optional(static_cast<int>(problem.n->value)) : std::nullopt;
}

}  // namespace

Study::Study(const LettersProblem& problem)
    : place_(problem.place["options"]),
      lettering_(problem),
      options_(lettering_->as_written()),
      estimation_(estimation::RawData(), lettering_->options_with(lettering_->numbers_for(plans(nullptr)[0])), place_),
      posed_(within_limit(estimation_), problem, lettering(), lettering_->numbers_for(plans(nullptr)[0]),
             size_of(problem)),
      vocabulary_(posed_, estimation_.model(), false) {
  const TrialPlan first = plans(nullptr)[0];
  trials_[first].emplace(Trial::draw(estimation_, first, posed_.statement.size), posed_,
                         lettering_->numbers_for(first));
}

Study::Study(const FormulaProblem& problem, WrittenOptions options, const Estimation& estimation,
             std::vector<double> values)
    : place_(problem.place["options"]),
      options_(std::move(options)),
      estimation_(within_limit(estimation)),
      posed_(estimation_, problem, nullptr, {}, {}),
      vocabulary_(posed_, estimation_.model(), true),
      own_(std::in_place, Trial{estimation_, std::move(values)}, posed_, algebra::Values()) {}

Estimation Study::empty_for(const algebra::Values& numbers) {
  if (!numbers.known.empty()) return {estimation::RawData(), lettering_->options_with(numbers), place_};
  if (lettering_) return estimation_;
  if (!empty_) {
    // Trials are drawn as 0 and 1, or from the labels that the problem's data turned out to hold.
    estimation::EstimateOptions options{estimation_.options().family, estimation_.options().prior};
    const auto labels = estimation_.model().labels();
    if (auto* coin = std::get_if<Bernoulli>(&options.family)) coin->success.reset();
    if (auto* die = std::get_if<Categorical>(&options.family)) die->levels.emplace(labels.begin(), labels.end());
    empty_.emplace(estimation::RawData(), options);
  }
  return *empty_;
}

const Case* Study::trial(const TrialPlan& plan) {
  const auto [place, is_new] = trials_.try_emplace(plan);
  std::optional<Case>& made = place->second;
  try {
    const algebra::Values numbers = is_new && lettering_ ? lettering_->numbers_for(plan) : algebra::Values();
    if (is_new) made.emplace(Trial::draw(empty_for(numbers), plan, posed_.statement.size), posed_, numbers);
  } catch (const Error&) {
    return nullptr;
  }
  return made ? &*made : nullptr;
}

std::vector<const Case*> Study::ordinary(std::size_t count) {
  std::vector<const Case*> cases;
  if (own_) cases.push_back(&*own_);
  for (const TrialPlan& plan : plans(nullptr)) {
    const Case* made = plan.is_far || cases.size() >= count ? nullptr : trial(plan);
    if (made != nullptr) cases.push_back(made);
  }
  return cases;
}

bool Study::exists(const Target& target) {
  if (own_ || example().solve(target)) return example().solve(target).has_value();
  // Where no ordinary sample has an estimate, the distribution has none.
  return std::ranges::any_of(ordinary(), [&](const Case* each) { return each->solve(target).has_value(); });
}

const Case* Study::refute_on_trials(const Formula& formula, Method method, const Claim& claim, bool is_s_about_mu) {
  bool was_tried = own_.has_value();
  for (const TrialPlan& plan : plans(&formula)) {
    const Case* other = trial(plan);
    if (other == nullptr || !other->surface(method).has_probes()) continue;
    if (claim(*other, formula, is_s_about_mu)) {
      was_tried = true;
      continue;
    }
    const auto overflows = [&](const Surface::Point& probe) { return vocabulary_.overflows(formula, *other, probe); };
    if (std::ranges::none_of(other->surface(method).probes(), overflows)) return other;
  }
  return was_tried ? nullptr : &example();
}

const Case* Study::refute(const Formula& formula, Method method, const Claim& claim) {
  const Case* counter = own();
  for (const bool is_s_about_mu : {false, true}) {
    if (own_ && !claim(*own_, formula, is_s_about_mu)) continue;
    if (own_ && vocabulary_.is_in_figures(formula, *own_)) return nullptr;
    counter = refute_on_trials(formula, method, claim, is_s_about_mu);
    const auto holds = [&](const Formula& general) {
      return refute_on_trials(general, method, claim, is_s_about_mu) == nullptr;
    };
    if (counter == nullptr || (own_ && vocabulary_.any_generalisation(formula, *own_, holds))) return nullptr;
  }
  return counter;
}

bool Study::follows(const Formula& formula, const Formula& earlier, Method method, const Claim& claim) {
  if (!own_ || !vocabulary_.has_figures(earlier, *own_)) return refute(formula, method, claim) == nullptr;
  return claim(*own_, formula, false) || claim(*own_, formula, true);
}

Mark Study::refuted(const Case& counter, const Text& otherwise) const {
  if (!own_ || &counter == own()) return {.remark = otherwise};
  return {.remark = say({"It fits these data, but a formula must hold for any sample, and it fails for {sample}.",
                         "它与本题数据相符，但公式应对任意样本成立，而取 {sample} 时它不成立。"},
                        {{"sample", counter.describe()}})};
}

}  // namespace bayeskit::homework
