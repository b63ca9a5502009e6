#include "homework/problems/given/typed_density.hpp"

#include <cmath>

#include "estimation/custom/instance.hpp"

namespace bayeskit::homework {
namespace {

class TypedDensity final : public Density {
 public:
  TypedDensity(const estimation::CustomFamily& family, const Place& place)
      : definition(family, place, estimation::Definition::Parameters::none), instance_(definition, {}) {
    name = estimation::CustomFamily::name;
    is_discrete = definition.is_discrete;
  }

  estimation::Definition definition;

  [[nodiscard]] bool supports(double x) const override {
    return x >= instance_.support().lower && x <= instance_.support().upper && (!is_discrete || is_whole(x));
  }
  [[nodiscard]] bool is_valid(const Parameters<double>& /*none*/) const override { return true; }
  // Sums over whole numbers start from here, which is all that a problem needs of it.
  [[nodiscard]] double mean(const Parameters<double>& /*none*/) const override {
    return instance_.expect([](double x) { return x; });
  }

  [[nodiscard]] std::vector<double> landmarks(const Parameters<double>& /*none*/) const override {
    std::vector<double> marks;
    for (const auto& [lower, upper] : instance_.extents()) marks.insert(marks.end(), {lower, upper});
    const auto is_beside = [&](double end) { return std::abs(instance_.mode() - end) < 1e-10 * std::abs(end); };
    if (std::ranges::none_of(marks, is_beside)) marks.push_back(instance_.mode());
    return marks;
  }

  // Nothing is estimated.
  [[nodiscard]] double statistic(double x) const override { return x; }
  [[nodiscard]] double value_with_statistic(double statistic) const override { return statistic; }
  [[nodiscard]] Parameters<double> mle(const Summary<double>& /*sample*/) const override { return {}; }
  [[nodiscard]] Parameters<Quantity> mle(const Summary<Quantity>& /*sample*/) const override { return {}; }

  [[nodiscard]] double log_density(double x, const Parameters<double>& /*none*/) const override {
    return supports(x) ? std::fmax(instance_.log_density(x), -HUGE_VAL) : -HUGE_VAL;
  }

  [[nodiscard]] Quantity density(const Quantity& x, const Parameters<Quantity>& /*none*/) const override {
    const double logarithm = log_density(x.value(), {});
    if (logarithm == -HUGE_VAL) return 0;
    const Quantity value = instance_.piece_for(x.value())->density.exact(definition.variables({}, x));
    return value.is_exact() ? value : Quantity::approximate(std::exp(logarithm));
  }

 private:
  estimation::Instance instance_;
};

}  // namespace

std::shared_ptr<const Density> typed_density(const estimation::CustomFamily& formula, const Place& place) {
  return std::make_shared<TypedDensity>(formula, place);
}

std::vector<algebra::Statement::Piece> typed_pieces(const Density& density) {
  const estimation::Definition& definition = static_cast<const TypedDensity&>(density).definition;
  std::vector<algebra::Statement::Piece> pieces = definition.statement().pieces;
  if (!definition.normaliser) return pieces;
  const estimation::Letter& letter = definition.letters.back();
  for (auto& piece : pieces)
    piece.density = substitute(piece.density, letter.what, definition.normaliser->closed_form.value_or(letter.value));
  return pieces;
}

}  // namespace bayeskit::homework
