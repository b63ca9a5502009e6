#include "estimation/estimation.hpp"

#include <algorithm>

#include "estimation/data_reader.hpp"
#include "estimation/hypotheses.hpp"
#include "estimation/models.hpp"

namespace bayeskit::estimation {
namespace {

std::shared_ptr<Model> model_for(const Input& options, Input::Names more_options) {
  std::vector<std::string_view> keys{"prior", "weights", "level", "predictAt"};
  keys.insert(keys.end(), more_options);
  return read_model(options, keys);
}

}  // namespace

Estimation::Estimation(const Input& data, const Input& options, Input::Names more_options)
    : options_(options), model_(model_for(options, more_options)) {
  start(read_sample(*model_, data, options["weights"]));
}

Estimation::Estimation(Table& data, const Input& options, Input::Names more_options)
    : options_(options), model_(model_for(options, more_options)) {
  start(DataReader(data, *model_).read_all());
}

void Estimation::start(Sample sample) {
  constexpr Message no_levels{"no-data", "There are no values, and no levels were given. Give one or the other.",
                              "既没有观测值，也没有给出 levels。请至少提供其一。"};
  if (parameters().empty()) fail(no_levels);
  model_->close();
  if (options_["prior"]) read_prior();
  take(std::move(sample));
}

void Estimation::read_prior() {
  constexpr Message unsuitable{
      "unsuitable-prior",
      "{option} is \"{found}\", but the priors for {parameters} of a {family} distribution are {choices}.{remedy}",
      "{option} 为“{found}”，但 {family} 分布的 {parameters} 可用的先验只有 {choices}。{remedy}"};
  const Input prior = options_["prior"];
  const std::string family = prior["family"].string();
  const SharedShape flat = model_->likelihood({});
  std::vector<std::string_view> choices = flat->prior_names();
  if (family == "flat") {
    prior.allow({"family"});
    has_flat_prior_ = true;
    prior_ = flat;
  } else if (family == hypotheses_name) {
    prior_ = read_hypotheses(prior, *model_, flat);
  } else if (std::ranges::find(choices, family) != choices.end()) {
    prior_ = flat->read_prior(prior);
  } else {
    choices.insert(choices.end(), {"flat", hypotheses_name});
    const bool may_be_known = parameters().size() == 2 && !model_->takes_labels;
    const Text remedy = say({" For a prior on one parameter, give the other as known: {settings}.",
                             "若只对一个参数设先验，请把另一个设为已知：{settings}。"},
                            {{"settings", model_->settings}});
    fail(unsuitable, {{"option", prior["family"].path()},
                      {"found", family},
                      {"parameters", parameters()},
                      {"family", model_->name},
                      {"choices", choices},
                      {"remedy", may_be_known ? remedy : Text{}}});
  }
}

void Estimation::take(Sample sample) {
  sample_ = std::move(sample);
  likelihood_ = model_->likelihood(sample_);
  log_constant_ = model_->constant(sample_).value_or(Mass{}).log;
  if (prior_) posterior_ = has_flat_prior_ ? likelihood_ : prior_->times(likelihood_);
}

Estimation Estimation::with(Sample sample) const {
  Estimation other = *this;
  other.take(std::move(sample));
  return other;
}

Estimates Estimation::named(const Point& point) const {
  Estimates estimates;
  for (std::size_t i = 0; i < point.size(); ++i) estimates.push_back({parameters()[i], point[i]});
  return estimates;
}

Estimates Estimation::mle() const {
  Estimates estimates = named(likelihood_->peak().point);
  if (!estimates.empty()) model_->restate(estimates);
  return estimates;
}

Estimates Estimation::map() const { return posterior_ ? named(posterior_->peak().point) : Estimates(); }

Estimates Estimation::posterior_mean() const {
  Estimates estimates;
  if (!posterior_ || !posterior_->is_proper()) return estimates;
  for (std::size_t i = 0; i < parameters().size(); ++i) {
    if (const auto mean = posterior_->marginal(i).mean) estimates.push_back({parameters()[i], *mean});
  }
  return estimates;
}

Estimates Estimation::moments() const {
  Estimates estimates = sample_.empty() ? Estimates() : named(model_->moments(sample_));
  if (!estimates.empty()) model_->restate(estimates);
  return estimates;
}

std::optional<Quantity> Estimation::unbiased_variance() const {
  return sample_.empty() ? std::nullopt : model_->unbiased_variance(sample_);
}

double Estimation::log_likelihood(std::span<const double> point) const {
  return likelihood_->log_at(point) + log_constant_;
}

std::optional<Quantity> find(const Estimates& estimates, std::string_view name) {
  const auto found = std::ranges::find(estimates, name, &Named::name);
  return found == estimates.end() ? std::nullopt : std::optional(found->value);
}

}  // namespace bayeskit::estimation
