#include "distributions/estimator.hpp"

#include "support/unicode.hpp"
#include "table/reading.hpp"

namespace bayeskit::estimation {
namespace {

using algebra::Expr;

// The sums and means that a spread gives of this function of x.
void add_sums(algebra::Values& figures, const Expr& of_x, const Quantity& n, const SampleStatistics::Spread& spread) {
  if (!spread.mean) return;
  const Expr mean = apply(algebra::Kind::mean, {of_x});
  figures.known.insert(figures.known.end(), {{sum(of_x), n * *spread.mean}, {mean, *spread.mean}});
  if (!spread.scatter) return;
  figures.known.insert(figures.known.end(), {{sum(pow(of_x, 2)), *spread.scatter + n * pow(*spread.mean, 2)},
                                             {sum(pow(of_x - mean, 2)), *spread.scatter}});
}

}  // namespace

Expr symbol_of(const ParameterDescription& parameter) {
  constexpr std::string_view square = "²";
  const std::string_view written = parameter.symbol;
  if (!written.ends_with(square)) return algebra::symbol(written);
  return pow(algebra::symbol(written.substr(0, written.size() - square.size())), 2);
}

Expr numbered(std::string_view letter, std::size_t position) {
  return algebra::symbol(std::string(letter) + '_' + std::to_string(position + 1));
}

void SamplingModel::adopt(std::span<const ParameterDescription> described, const DensityText& text) {
  estimated_.assign(described.begin(), described.end());
  for (const ParameterDescription& each : described) parameters.emplace_back(each.name);
  text_ = text;
}

void SamplingModel::set_known(std::size_t parameter, std::string_view option, const Quantity& value) {
  letters.push_back({std::string(option), symbol_of(estimated_[parameter]), value});
  parameters.erase(parameters.begin() + static_cast<std::ptrdiff_t>(parameter));
  estimated_.erase(estimated_.begin() + static_cast<std::ptrdiff_t>(parameter));
}

algebra::Statement SamplingModel::statement() const {
  algebra::Statement stated{.parameters = {}, .pieces = {}, .is_discrete = is_discrete};
  std::vector<std::string> names;
  for (const ParameterDescription& each : estimated_) {
    stated.parameters.push_back({symbol_of(each), Quantity::decimal(each.lower), Quantity::decimal(each.upper)});
    names.push_back(base_of(symbol_of(each)).name());
  }
  for (const Letter& each : letters) names.push_back(base_of(each.what).name());
  const auto tree = [&](std::string_view text) { return algebra::tree_of(text, names); };
  stated.pieces = {{tree(text_.density), tree(text_.lower), tree(text_.upper)}};
  return stated;
}

algebra::Statement::Piece SamplingModel::row(std::size_t label, const Expr& probability) const {
  const Quantity value = Quantity::parse(labels()[label]).value_or(label);
  return {probability, value, value, numbered("N", label)};
}

algebra::Values SamplingModel::figures(const SampleStatistics& sample) const {
  algebra::Values all{{{algebra::sample_size(), sample.n}}};
  for (const Letter& each : letters) all.known.push_back({each.what, each.value});
  if (counts_labels) {
    for (std::size_t k = 0; k < labels().size(); ++k) all.known.push_back({numbered("N", k), sample.count(k)});
    return all;
  }
  for (const auto& [value, weight] : sample.observations) {
    all.sample.push_back(value);
    all.weights.push_back(weight);
  }
  const Expr x = algebra::observation();
  add_sums(all, x, sample.n, sample.values);
  if (takes_logarithm) add_sums(all, log(x), sample.n, sample.statistics);
  if (takes_complement) add_sums(all, log(1 - x), sample.n, {sample.log_complement, std::nullopt});
  if (sample.least) all.known.push_back({apply(algebra::Kind::least, {x}), *sample.least});
  if (sample.greatest) all.known.push_back({apply(algebra::Kind::greatest, {x}), *sample.greatest});
  return all;
}

bool SamplingModel::supports(double x) const { return density->supports(x); }
std::optional<double> SamplingModel::code(std::string_view /*label*/) { return {}; }
void SamplingModel::close() {}
std::span<const std::string> SamplingModel::labels() const { return {}; }
Mass SamplingModel::base(const Quantity& /*x*/) const { return {}; }
std::optional<Mass> SamplingModel::constant(const SampleStatistics& sample) const { return sample.base; }

Point SamplingModel::moments(const SampleStatistics& sample, const Shape& /*likelihood*/) const {
  const Quantity matched = density->mle(Summary<Quantity>{sample.n, *sample.values.mean})[0];
  if (!std::isfinite(matched.value())) return {};
  return {matched};
}

std::optional<Quantity> SamplingModel::unbiased_variance(const SampleStatistics& /*sample*/) const { return {}; }

std::optional<Interval> SamplingModel::confidence(const SampleStatistics& /*sample*/, std::size_t /*parameter*/,
                                                  double /*tail*/) const {
  return {};
}

void SamplingModel::restate(Estimates& /*estimates*/) const {}
Distribution SamplingModel::predictive(const Distribution& /*posterior*/) const { return {"mixture"}; }
std::size_t SamplingModel::free_parameters() const { return parameters.size(); }
bool SamplingModel::is_valid(std::span<const double> point) const {
  return density->is_valid({point.front(), point.back()});
}

bool marks_missing(std::string_view label) {
  static const Reading usual;
  return usual.is_missing(unicode::trim(label));
}

}  // namespace bayeskit::estimation
