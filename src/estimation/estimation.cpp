#include "estimation/estimation.hpp"

#include <algorithm>

#include "estimation/data_reader.hpp"
#include "estimation/hypotheses.hpp"
#include "estimation/models.hpp"

namespace bayeskit::estimation {

Estimation::Estimation(const Data& data, const EstimateOptions& options, const Place& place, const Place& data_place)
    : options_(new EstimateOptions(options)), model_(make_model(options, place)) {
  start(read_sample(*model_, data, data_place, options.weights, place), place);
}

Estimation::Estimation(Table& data, const EstimateOptions& options)
    : options_(new EstimateOptions(options)), model_(make_model(options, "options")) {
  if (options.weights)
    Place("options.weights").reject(options.weights->size(), {"a column of the table", "表中的一列"});
  start(DataReader(data, *model_).read_all());
}

Estimation::Estimation(std::shared_ptr<SamplingModel> model, const EstimateOptions& options)
    : options_(new EstimateOptions(options)), model_(std::move(model)) {
  start({});
}

void Estimation::start(SampleStatistics sample, const Place& place) {
  constexpr Message no_levels{"no-data", "There are no values, and no levels were given. Give one or the other.",
                              "既没有观测值，也没有给出 levels。请至少提供其一。"};
  if (parameters().empty()) fail(no_levels);
  model_->close();
  if (options_->prior) choose_prior(*options_->prior, place["prior"]);
  take(std::move(sample));
}

void Estimation::choose_prior(const Prior& prior, const Place& place) {
  constexpr Message unsuitable{
      "unsuitable-prior",
      "{option} is \"{found}\", but the priors for {parameters} of a {family} distribution are {choices}.{remedy}",
      "{option} 为“{found}”，但 {family} 分布的 {parameters} 可用的先验只有 {choices}。{remedy}"};
  const SharedShape flat = model_->likelihood({});
  const auto* listed = std::get_if<HypothesesPrior>(&prior);
  prior_ = std::holds_alternative<FlatPrior>(prior) ? flat
           : listed != nullptr                      ? hypotheses_shape(*listed, *model_, place)
                                                    : flat->shape_of(prior, place);
  if (prior_) return;
  std::vector<std::string_view> choices = flat->prior_names();
  choices.insert(choices.end(), {FlatPrior::name, HypothesesPrior::name});
  const auto* unknown = std::get_if<UnknownPrior>(&prior);
  const std::string_view name = std::visit([](const auto& each) { return each.name; }, prior);
  const Text remedy = say({" For a prior on one parameter, give the other as known: {settings}.",
                           "若只对一个参数设先验，请把另一个设为已知：{settings}。"},
                          {{"settings", model_->known_keys}});
  fail(unsuitable, {{"option", place["family"].path},
                    {"found", unknown != nullptr ? unknown->family : name},
                    {"parameters", parameters()},
                    {"family", model_->name},
                    {"choices", choices},
                    {"remedy", parameters().size() == 2 && !model_->known_keys.empty() ? remedy : Text{}}});
}

void Estimation::take(SampleStatistics sample) {
  sample_ = std::move(sample);
  likelihood_ = model_->likelihood(sample_);
  log_constant_ = model_->constant(sample_).value_or(Mass{}).log;
  if (prior_) posterior_ = has_flat_prior() ? likelihood_ : prior_->times(likelihood_);
}

Estimation Estimation::with(SampleStatistics sample) const {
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
    if (const auto mean = posterior_->mean(i)) estimates.push_back({parameters()[i], *mean});
  }
  return estimates;
}

Estimates Estimation::moments() const {
  Estimates estimates = sample_.empty() ? Estimates() : named(model_->moments(sample_, *likelihood_));
  if (!estimates.empty()) model_->restate(estimates);
  return estimates;
}

std::optional<Quantity> Estimation::unbiased_variance() const {
  return sample_.empty() ? std::nullopt : model_->unbiased_variance(sample_);
}

double Estimation::log_likelihood(std::span<const double> point) const {
  return likelihood_->log_at(point) + log_constant_;
}

}  // namespace bayeskit::estimation
