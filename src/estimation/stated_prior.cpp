#include "estimation/stated_prior.hpp"

#include <algorithm>

namespace bayeskit::estimation {
namespace {

using algebra::Expr;

// Each call gives one kind of prior's density, and notes its letters and its range.
class Stater {
 public:
  Stater(const algebra::Statement& family, std::span<const Letter> taken)
      : stated{1, {}, family.parameters}, family_(family), first_(family.parameters[0].symbol) {
    for (const auto& parameter : family.parameters) taken_.push_back(base_of(parameter.symbol).name());
    for (const Letter& letter : taken) taken_.push_back(base_of(letter.what).name());
  }

  StatedPrior stated;

  // A flat prior, and those that have no density.
  Expr operator()(const auto& /*prior*/) { return 1; }

  Expr operator()(const FormulaPrior& prior) { return algebra::tree_of(prior.density.spelled(), taken_); }

  Expr operator()(const BetaPrior& prior) {
    cut_to(0, 1);
    const Expr alpha = letter("α", "alpha", prior.alpha);
    return pow(first_, alpha - 1) * pow(1 - first_, letter("β", "beta", prior.beta) - 1);
  }

  Expr operator()(const GammaPrior& prior) {
    cut_to(0, algebra::infinity());
    const Expr shape = letter("α", "shape", prior.shape);
    const Expr rate = prior.rate ? letter("β", "rate", *prior.rate) : 1 / letter("s", "scale", *prior.scale);
    return pow(first_, shape - 1) * exp(-rate * first_);
  }

  Expr operator()(const NormalPrior& prior) {
    const Expr mean = letter("μ_0", "mean", prior.mean);
    const Expr variance = prior.variance ? letter("τ", "variance", *prior.variance, 2)
                                         : pow(letter("τ", "standardDeviation", *prior.standard_deviation), 2);
    return exp(-pow(first_ - mean, 2) / (2 * variance));
  }

  Expr operator()(const InverseGammaPrior& prior) { return inverse_gamma(prior.shape, prior.scale); }

  Expr operator()(const NormalInverseGammaPrior& prior) {
    const Expr& variance = family_.parameters.back().symbol;
    const Expr mean = letter("μ_0", "mean", prior.mean);
    const Expr kappa = letter("κ", "kappa", prior.kappa);
    return inverse_gamma(prior.shape, prior.scale) * exp(-kappa * pow(first_ - mean, 2) / (2 * variance)) /
           sqrt(variance);
  }

  // It is of the width of the support, one end of which is the parameter.
  Expr operator()(const ParetoPrior& prior) {
    const algebra::Statement::Piece& support = family_.pieces[0];
    const Expr shape = letter("α", "shape", prior.shape);
    const Expr scale = letter("s", "scale", prior.scale);
    if (support.upper == first_) {
      stated.parameters[0].lower = support.lower + scale;
    } else {
      stated.parameters[0].upper = support.upper - scale;
    }
    return pow(support.upper - support.lower, -(shape + 1));
  }

  Expr operator()(const DirichletPrior& prior) {
    const auto* listed = std::get_if<std::vector<GivenPositive>>(&prior.alpha);
    const auto* named = std::get_if<ByName<GivenPositive>>(&prior.alpha);
    std::optional<Expr> shared;
    if (listed == nullptr && named == nullptr) shared = letter("α", "alpha", std::get<GivenPositive>(prior.alpha));
    Expr density = 1;
    for (std::size_t k = 0; k < family_.parameters.size(); ++k) {
      const std::string name = numbered("α", k).name();
      const Expr alpha = shared              ? *shared
                         : listed != nullptr ? letter(name, "alpha[" + std::to_string(k) + ']', (*listed)[k])
                                             : letter(name, "alpha." + (*named)[k].name, (*named)[k].value);
      density = density * pow(family_.parameters[k].symbol, alpha - 1);
    }
    return density;
  }

 private:
  // A letter that the family has too gets a subscript.
  Expr letter(std::string name, const std::string& key, const Quantity& value, int power = 1) {
    while (std::ranges::contains(taken_, algebra::symbol(name).name())) name += name.contains('_') ? "0" : "_0";
    stated.letters.push_back({"prior." + key, pow(algebra::symbol(name), power), value});
    return stated.letters.back().what;
  }

  Expr inverse_gamma(const Quantity& shape, const Quantity& scale) {
    const Expr& variance = family_.parameters.back().symbol;
    const Expr alpha = letter("α", "shape", shape);
    return pow(variance, -(alpha + 1)) * exp(-letter("β", "scale", scale) / variance);
  }

  void cut_to(const Expr& lower, const Expr& upper) {
    algebra::Statement::Parameter& parameter = stated.parameters[0];
    if (evaluate(parameter.lower) < evaluate(lower)) parameter.lower = lower;
    if (evaluate(parameter.upper) > evaluate(upper)) parameter.upper = upper;
  }

  const algebra::Statement& family_;
  Expr first_;
  std::vector<std::string> taken_;
};

}  // namespace

std::optional<StatedPrior> state_prior(const Prior& prior, const algebra::Statement& family,
                                       std::span<const Letter> taken) {
  if (std::holds_alternative<HypothesesPrior>(prior)) return {};
  Stater stater(family, taken);
  stater.stated.density = std::visit([&](const auto& each) { return stater(each); }, prior);
  return stater.stated;
}

}  // namespace bayeskit::estimation
