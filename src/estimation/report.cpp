#include "estimation/report.hpp"

#include "estimation/data_reader.hpp"
#include "numeric/special.hpp"
#include "support/limits.hpp"

namespace bayeskit::estimation {
namespace {

constexpr Message on_boundary{"boundary-maximum", "The {name} lies on a boundary. {reason}",
                              "{name}位于边界。{reason}"};
constexpr Message only_a_limit{"unbounded-maximum", "The {name} is a limit, not a true maximum. {reason}",
                               "{name}只是极限位置，并非真正的最大值点。{reason}"};
constexpr Message not_unique{"not-unique", "The {name} is not unique. {reason}", "{name}不唯一。{reason}"};
constexpr Message level_top{
    "not-unique",
    "The {name} is not unique: every value from {lower} to {upper} is a maximum. The middle one is given.",
    "{name}不唯一：{lower} 到 {upper} 之间的每个值都是最大值点。这里给出的是中点。"};
constexpr Message no_estimate{"no-estimate", "The {name} does not exist. {reason}", "{name}不存在。{reason}"};
constexpr Message no_data{"no-data", "There are no observations, so there is no MLE, and the posterior is the prior.",
                          "没有观测值，因此没有极大似然估计，后验即为先验。"};
constexpr Message no_moments{
    "no-moment-estimate",
    "There is no moment estimate: the data do not give the moments needed, or no value of the parameters was found to have them.",
    "没有矩估计：数据未给出所需的矩，或找不到与之对应的参数值。"};
constexpr Message no_information{
    "no-standard-error",
    "The maximum is not a smooth peak, so Fisher information and standard errors do not apply to it.",
    "最大值点不是光滑的峰，费希尔信息量和标准误在此不适用。"};
constexpr Message unknown_constant{
    "unknown-constant",
    "The summary fixes the likelihood only up to a constant factor. The log-likelihood, AIC, BIC and evidence need the values themselves.",
    "汇总量只能把似然函数确定到相差一个常数因子。对数似然、AIC、BIC 和证据需要各观测值。"};
constexpr Message improper_prior{"improper-prior", "The prior has no finite integral, so there is no evidence.",
                                 "先验的积分不是有限值，因此没有证据。"};
constexpr Message improper_posterior{
    "improper-posterior",
    "Likelihood × prior cannot be scaled to a distribution, so the posterior has no mean, variance or interval.",
    "似然与先验之积无法归一化为分布，因此后验没有均值、方差和区间。"};
constexpr Message untrusted{"untrusted-integral",
                            "An integral could not be worked out reliably, so the figures that need it are left out.",
                            "有一个积分无法可靠地算出，因此略去了依赖它的结果。"};
constexpr Message only_the_map{
    "map-only",
    "Under this family and prior only the MAP is given. For a posterior mean, an interval and the evidence, use a prior of hypotheses.",
    "在该分布和先验下只给出最大后验估计。若需要后验均值、区间和证据，请改用有限个假设（hypotheses）作为先验。"};
constexpr Message wald_outside{
    "wald-outside-range",
    "The Wald interval of {parameters} leaves the range of possible values, so its normal approximation is poor for this sample.",
    "{parameters} 的 Wald 区间超出了参数的取值范围，说明正态近似对该样本并不适用。"};
constexpr Message heavy_tail{
    "infinite-moment",
    "The posterior of {parameter} has so heavy a tail that its variance, and perhaps its mean, is not finite.",
    "{parameter} 的后验尾部太重，其方差（可能还有均值）不是有限值。"};
constexpr Message inexact{
    "not-exact", "Results are decimals: exact fractions are kept for up to {rows} values of up to 15 digits each.",
    "结果以小数给出：精确分数只适用于至多 {rows} 个、每个至多 15 位有效数字的观测值。"};

// A line for each piece, such as "f(x) = θ, 0 < x < 1".
std::vector<Math> formulas_of(const algebra::Statement& statement) {
  const Math name = statement.is_discrete ? Math{"P(x) = ", "P(x) = "} : Math{"f(x) = ", "f(x) = "};
  const Math between = statement.is_discrete ? Math{", …, ", R"(, \dots, )"} : Math{" < x < ", " < x < "};
  const Math joint = statement.is_discrete ? Math{", x = ", R"(,\quad x = )"} : Math{", ", R"(,\quad )"};
  std::vector<Math> lines;
  lines.reserve(statement.pieces.size());
  for (const auto& piece : statement.pieces)
    lines.push_back(name + print(piece.density) + joint + print(piece.lower) + between + print(piece.upper));
  return lines;
}

class Report {
 public:
  explicit Report(const Estimation& estimation)
      : estimation_(estimation),
        model_(estimation.model()),
        sample_(estimation.sample()),
        constant_(model_.constant(sample_)),
        stated_(symbolic(estimation)) {}

  Estimate write() {
    result_.family = model_.name;
    result_.parameters = model_.parameters;
    if (std::holds_alternative<CustomFamily>(estimation_.options().family) && !model_.takes_labels)
      result_.formulas = formulas_of(stated_.statement);
    result_.n = sample_.n;
    result_.level = estimation_.options().level.value();
    if (result_.level <= 0 || result_.level > 1 - 1e-9)
      Place("options.level").reject(result_.level, {"between 0 and 1, such as 0.95", " 0 到 1 之间的数，如 0.95"});
    const WorkedMaximum mle = work_out(estimation_, stated_, Goal::mle);
    result_.derivation = explain_mle(estimation_, stated_, mle);
    if (sample_.empty()) {
      notes_.push_back(note(no_data));
    } else {
      add_mle(mle);
    }
    if (estimation_.posterior() != nullptr) {
      add_map();
      add_posterior();
    } else if (estimation_.options().predict_at) {
      Place("options.prior").demand({"a prior, since predictAt needs a posterior", "先验（predictAt 需要后验）"});
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] double tail() const { return (1 - result_.level) / 2; }

  void remark_on(const Peak& peak, const char* estimate, const Phrase& name) {
    using enum Peak::Kind;
    if (peak.kind <= corner) return;
    if (!peak.plateau.empty()) {
      return notes_.push_back(
          note(level_top,
               {{"estimate", estimate}, {"name", say(name)}, {"lower", peak.plateau[0]}, {"upper", peak.plateau[1]}}));
    }
    const Message& message = peak.kind == boundary    ? on_boundary
                             : peak.kind == unbounded ? only_a_limit
                             : peak.kind == several   ? not_unique
                                                      : no_estimate;
    notes_.push_back(note(message, {{"estimate", estimate}, {"name", say(name)}, {"reason", say(peak.reason)}}));
  }

  void remark_on(Shape::Obstacle obstacle, const Message& if_divergent) {
    using enum Shape::Obstacle;
    notes_.push_back(note(obstacle == diverges ? if_divergent : obstacle == unsettled ? untrusted : only_the_map));
  }

  void add_mle(const WorkedMaximum& mle) {
    const Peak& peak = mle.peak;
    result_.mle = mle.estimates;
    result_.moments = work_out_moments(estimation_, stated_).estimates;
    result_.unbiased_variance = estimation_.unbiased_variance();
    remark_on(peak, "mle", {"MLE", "极大似然估计"});
    if (result_.moments.empty()) notes_.push_back(note(no_moments));
    if (!constant_) notes_.push_back(note(unknown_constant));
    if (sample_.values.mean && !sample_.values.mean->is_exact() && !model_.takes_logarithm && !model_.takes_labels) {
      notes_.push_back(note(inexact, {{"rows", limits::exact_rows}}));
    }
    if (peak.point.empty()) return;
    add_uncertainty(peak.point);
    if (!constant_ || peak.kind == Peak::Kind::unbounded) return;
    const double log_likelihood = estimation_.log_likelihood(values_of(peak.point));
    const auto free = static_cast<double>(model_.free_parameters());
    result_.log_likelihood = log_likelihood;
    result_.aic = 2 * free - 2 * log_likelihood;
    result_.bic = free * std::log(sample_.n.value()) - 2 * log_likelihood;
  }

  void add_uncertainty(const Point& mle) {
    const double z = -normal_quantile(tail());
    std::vector<std::string> outside;
    for (std::size_t i = 0; i < mle.size(); ++i) {
      if (const auto interval = model_.confidence(sample_, i, tail()))
        result_.confidence_interval.push_back({model_.parameters[i], *interval});
      const auto information = estimation_.likelihood().information(mle, i);
      const auto variance = information ? estimation_.likelihood().sampling_variance(mle, i) : std::nullopt;
      if (!variance) continue;
      Solved error = sqrt(*variance);
      if (variance->is_exact()) error = settle(error, algebra::sqrt(*variance));
      result_.fisher_information.push_back({model_.parameters[i], *information});
      result_.standard_error.push_back({model_.parameters[i], error});
      const Interval wald{mle[i].value() - z * error.value(), mle[i].value() + z * error.value()};
      const Interval domain = estimation_.likelihood().domain(i);
      if (wald.lower < domain.lower || wald.upper > domain.upper) outside.push_back(model_.parameters[i]);
      result_.wald_interval.push_back({model_.parameters[i], wald});
    }
    if (!outside.empty()) notes_.push_back(note(wald_outside, {{"parameters", outside}}));
    if (result_.standard_error.size() < mle.size()) notes_.push_back(note(no_information));
  }

  void add_map() {
    const WorkedMaximum map = work_out(estimation_, stated_, Goal::map);
    const Peak& peak = map.peak;
    remark_on(peak, "map", {"MAP", "最大后验估计"});
    result_.map = map.estimates;
    result_.map_derivation = explain_map(estimation_, stated_, map);
    if (peak.point.empty() || peak.kind == Peak::Kind::unbounded) return;
    const Shape& prior = *estimation_.prior();
    const Penalty penalty = estimation_.has_flat_prior()
                                ? Penalty{"none", say({"A flat prior adds no penalty.", "均匀先验不带来任何惩罚。"})}
                                : prior.penalty();
    const std::vector<double> point = values_of(peak.point);
    const double loss = 0 - estimation_.log_likelihood(point);
    const double regularizer = 0 - prior.log_at(point);
    // The two may be opposite infinities at an end of the range.
    if (!std::isfinite(loss + regularizer)) return;
    result_.objective = {loss, regularizer, loss + regularizer, {penalty, penalty_line(stated_, penalty)}};
  }

  void add_posterior() {
    const Shape& posterior = *estimation_.posterior();
    if (!posterior.is_proper()) return remark_on(posterior.why_improper(), improper_posterior);
    for (std::size_t i = 0; i < model_.parameters.size(); ++i) {
      const std::string& name = model_.parameters[i];
      const Law law = posterior.marginal(i);
      if (law.mean) result_.posterior_mean.push_back({name, *law.mean});
      if (law.variance) result_.posterior_variance.push_back({name, *law.variance});
      if (!law.variance) notes_.push_back(note(heavy_tail, {{"parameter", name}}));
      result_.credible_interval.push_back({name, law.between(tail())});
    }
    if (!estimation_.prior()->is_proper()) {
      remark_on(estimation_.prior()->why_improper(), improper_prior);
    } else if (constant_) {
      result_.evidence = posterior.area_over(*estimation_.prior()) * *constant_;
    }

    const bool is_list = std::holds_alternative<HypothesesPrior>(*estimation_.options().prior);
    result_.posterior = is_list ? weigh_hypotheses(posterior, constant_) : Posterior{posterior.distribution()};
    const Distribution next = model_.predicts_by_means ? Distribution{model_.name, result_.posterior_mean}
                              : is_list                ? Distribution{"mixture"}
                                                       : model_.predictive(*result_.posterior);
    result_.predictive = {next, predict(estimation_, estimation_.options().predict_at.value_or(RawData()), notes_)};
  }

  const Estimation& estimation_;
  SamplingModel& model_;
  const SampleStatistics& sample_;
  std::optional<Mass> constant_;
  Symbolic stated_;
  Estimate result_;
  Notes& notes_ = result_.notes;
};

}  // namespace

// The probability of a new value is its evidence, with the posterior as the prior.
std::vector<Prediction> predict(const Estimation& estimation, const RawData& values, Notes& notes) {
  limits::check(values.size(), limits::predicted_values, {"values to predict", "待预测的取值"});
  SamplingModel& model = estimation.model();
  const Shape& posterior = *estimation.posterior();
  const std::vector<SampleStatistics> samples = read_singly(model, values, "options.predictAt");
  std::vector<Prediction> predictions;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const SampleStatistics& one = samples[i];
    const Mass chance = posterior.times(model.likelihood(one))->area_over(posterior) * *model.constant(one);
    if (std::isnan(chance.log)) {
      notes.push_back(note(untrusted));
      continue;
    }
    predictions.push_back({values[i], chance.value});
  }
  return predictions;
}

Estimate report(const Estimation& estimation) { return Report(estimation).write(); }

}  // namespace bayeskit::estimation
