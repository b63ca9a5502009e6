#include "homework/problems/given/typed_density.hpp"

#include <cmath>

#include "estimation/custom/instance.hpp"
#include "homework/problems/kinds.hpp"
#include "support/untyped.hpp"

namespace bayeskit::homework {
namespace {

using algebra::Expr;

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

bool is_typed_density(const Value& given) {
  const auto is_formula = [&](const Value& field) {
    const std::string& text = field.string();
    return field.is_list() || (field.is_string() && !Quantity::parse(text.substr(0, text.find('%')))) ||
           (!field.is_null() && given.get("support").is_list());
  };
  return is_formula(given.get("density")) || is_formula(given.get("cdf"));
}

std::shared_ptr<const Density> read_typed_density(const Input& given) {
  if (!is_typed_density(given.value())) return {};
  given.allow({"family", "density", "cdf", "support", "discrete", "normalise", "constants"});
  if (given["family"]) static_cast<void>(given["family"].choice({estimation::CustomFamily::name}));
  const auto family = typed<estimation::CustomFamily>({without(given.value(), {"family"}), given.path()});
  return std::make_shared<TypedDensity>(family, given.path());
}

std::vector<algebra::Statement::Piece> pieces_of(const Density& density, std::span<const Expr> parameters,
                                                 const Expr& trials) {
  if (density.described.empty()) {
    const estimation::Definition& definition = static_cast<const TypedDensity&>(density).definition;
    std::vector<algebra::Statement::Piece> pieces = definition.statement().pieces;
    if (!definition.normaliser) return pieces;
    const estimation::Letter& letter = definition.letters.back();
    for (auto& piece : pieces)
      piece.density = substitute(piece.density, letter.what, definition.normaliser->closed_form.value_or(letter.value));
    return pieces;
  }
  if (density.text.density.empty()) return {};
  algebra::Exprs letters{algebra::symbol("m")};
  algebra::Exprs meanings{trials};
  for (const ParameterDescription& each : density.described) letters.push_back(estimation::symbol_of(each));
  meanings.append_range(parameters);
  std::vector<std::string> names;
  for (const Expr& letter : letters) names.push_back(base_of(letter).name());
  // In two rounds, since a question's own letters may be the family's.
  const auto stand_in = [](std::size_t i) { return Expr(algebra::Kind::symbol, {}, '#' + std::to_string(i)); };
  const auto tree = [&](std::string_view text) {
    Expr expr = algebra::tree_of(text, names);
    for (std::size_t i = 0; i < letters.size(); ++i) expr = substitute(expr, letters[i], stand_in(i));
    for (std::size_t i = 0; i < letters.size(); ++i) expr = substitute(expr, stand_in(i), meanings[i]);
    return expr;
  };
  return {{tree(density.text.density), tree(density.text.lower), tree(density.text.upper)}};
}

}  // namespace bayeskit::homework
