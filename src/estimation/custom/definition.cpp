#include "estimation/custom/definition.hpp"

#include <algorithm>
#include <cmath>

#include "estimation/custom/search.hpp"
#include "formula/calculus.hpp"
#include "formula/spelling.hpp"
#include "support/limits.hpp"

namespace bayeskit::estimation {
namespace {

constexpr std::size_t most_parameters = 3;
constexpr std::size_t most_pieces = 12;

void check_ends(const std::vector<Label>& pair, const Place& place) {
  if (pair.size() != 2)
    place.reject(pair, {"two ends, with null for an open one", "两个端点（没有端点的一侧写 null）"});
}

// σ for σ² or σ^2.
std::string without_square(const std::string& name) {
  return name.ends_with("^2") || name.ends_with("²") ? name.substr(0, name.size() - 2) : name;  // each is two bytes
}

bool is_zero(const Formula& formula) {
  return formula.nodes().size() == 1 && formula.nodes()[0].operation == Formula::Operation::number &&
         formula.nodes()[0].number.sign() == 0;
}

}  // namespace

Definition::Definition(const CustomFamily& family, const Place& place, Parameters wanted) {
  if (wanted == Parameters::some) {
    place.forbid(family.parameters && family.parameter, "parameter", "parameters");
    place.forbid(family.parameters && family.range, "range", "parameters");
    if (!family.parameters && !family.parameter) place["parameter"].demand({"a letter, such as θ", "一个字母，如 θ"});
    if (!family.parameters && !family.range) place["range"].demand({"the parameter's two ends", "参数范围的两个端点"});
    if (family.parameters && family.parameters->empty())
      place["parameters"].demand({"a range for each parameter", "每个参数的范围"});
  }
  read_letters(family, place);
  place.forbid(family.density && family.cdf, "density", "cdf");
  const char* key = family.probabilities ? "probabilities" : family.cdf ? "cdf" : "density";
  if (family.probabilities) {
    place.forbid(family.density || family.cdf, family.cdf ? "cdf" : "density", key);
    place.forbid(family.support.has_value(), key, "support");
    place.forbid(family.discrete.has_value(), key, "discrete");
    limits::check(family.probabilities->size(), limits::custom_levels, {"values", "取值"});
    for (const auto& [label, text] : *family.probabilities) {
      labels.push_back(label);
      pieces.push_back({read_formula(text, place[key][label])});
    }
  } else {
    is_discrete = family.discrete.value_or(false);
    read_pieces(family, family.cdf ? *family.cdf : family.density.value_or(Label()), place, place[key]);
  }
  if (pieces.empty()) place[key].demand({"at least one formula that is not 0", "至少一个不为 0 的公式"});
  if (is_discrete && !family.whole) guess_whole_parameters();
  if (auto flaw = find_flaw(*this, place[key])) throw Error(std::move(*flaw));
  if (normaliser) settle_normaliser();
}

void Definition::read_letters(const CustomFamily& family, const Place& place) {
  const auto declare = [&](const std::string& name, const Place& where, const Label& found) {
    const std::string plain = formula::plain_text(name).text;
    const auto is_same = [&](const std::string& other) { return formula::plain_text(other).text == plain; };
    if (!formula::is_name(plain) || plain == "x" || std::ranges::any_of(notation_.variables, is_same)) {
      where.reject(found, {"named by a letter of its own, such as θ, and not x", "用 x 以外的独立字母命名，如 θ"});
    }
    notation_.variables.push_back(name);
  };
  const ByName<RawData> ranges = family.parameter ? ByName<RawData>{{*family.parameter, *family.range}}
                                                  : family.parameters.value_or(ByName<RawData>());
  limits::check(ranges.size(), most_parameters, {"parameters", "参数"});
  for (const auto& [name, range] : ranges) {
    declare(without_square(name), place[family.parameters ? "parameters" : "parameter"], name);
    parameters.push_back(
        {.name = name, .is_square = without_square(name) != name, .is_whole = family.whole.value_or(false)});
  }
  limits::check(family.constants.size(), limits::custom_levels, {"constants", "常数"});
  for (const auto& [name, value] : family.constants) {
    declare(name, place["constants"][name], value.value());
    constants_.push_back(value);
    letters.push_back({"constants." + name, algebra::symbol(name), value});
  }
  for (std::size_t i = 0; i < ranges.size(); ++i)
    read_range(parameters[i], ranges[i].value,
               family.parameters ? place["parameters"][ranges[i].name] : place["range"]);
  if (!family.normalise) return;
  normaliser = {notation_.variables.size()};
  declare(*family.normalise, place["normalise"], *family.normalise);
  constants_.emplace_back(1);
}

void Definition::read_range(Parameter& parameter, const RawData& given, const Place& place) {
  const auto ends = read_ends(given, place);
  for (std::size_t side = 0; side < 2; ++side) {
    if (moves(ends[side])) place[side].reject(given[side], {"free of the parameter", "不含参数的式子"});
    parameter.range[side] = ends[side] ? ends[side]->exact(variables(Point(parameters.size())))
                                       : Quantity::approximate(side == 0 ? -HUGE_VAL : HUGE_VAL);
  }
  if (parameter.is_square) parameter.range[0] = std::max(parameter.range[0], Quantity());
  if (!(parameter.range[0] < parameter.range[1]))
    place.reject(std::vector<Label>(given), {"two ends, the lower first", "由小到大的两个端点"});
}

std::array<std::optional<Formula>, 2> Definition::read_ends(const RawData& given, const Place& place) const {
  check_ends(given, place);
  std::array<std::optional<Formula>, 2> ends;
  for (std::size_t side = 0; side < 2; ++side) {
    if (!given[side].is_missing()) ends[side] = read_formula(given[side], place[side]);
  }
  return ends;
}

// `own` is the place of the density or the CDF, and `place` that of the family.
void Definition::read_pieces(const CustomFamily& family, const PiecewiseFormula& given, const Place& place,
                             const Place& own) {
  Notation with_x = notation_;
  with_x.variables.emplace_back("x");
  if (const auto* listed = std::get_if<std::vector<PieceOption>>(&given)) {
    limits::check(listed->size(), most_pieces, {"pieces", "分段"});
    for (std::size_t k = 0; k < listed->size(); ++k)
      pieces.push_back({read_in(with_x, (*listed)[k].is, own[k]["is"]), read_ends((*listed)[k].on, own[k]["on"])});
  } else {
    pieces.push_back({read_in(with_x, std::get<Label>(given), own)});
  }
  const std::vector<Piece> typed = pieces;
  if (family.cdf) differentiate_pieces(own);
  std::erase_if(pieces, [](const Piece& piece) { return is_zero(piece.density); });
  if (pieces.empty()) return;

  const std::vector<double> somewhere = variables(probes()[0]);
  const auto start = [&](const Piece& piece) { return piece.ends[0] ? (*piece.ends[0])(somewhere) : -HUGE_VAL; };
  for (auto piece = pieces.begin(); piece != pieces.end(); ++piece)
    std::iter_swap(piece, std::ranges::min_element(piece, pieces.end(), {}, start));

  if (family.support) {
    const auto support = read_ends(*family.support, place["support"]);
    if (!pieces.front().ends[0]) pieces.front().ends[0] = support[0];
    if (!pieces.back().ends[1]) pieces.back().ends[1] = support[1];
  } else if (family.cdf && std::holds_alternative<Label>(given)) {
    guess_support(typed[0].density);
  }
}

void Definition::differentiate_pieces(const Place& place) {
  const algebra::Expr x = algebra::observation();
  for (Piece& piece : pieces) {
    const algebra::Expr cdf = tree_of(piece.density);
    const auto density = formula_of(is_discrete ? cdf - substitute(cdf, x, x - 1) : differentiate(cdf, x));
    if (!density) place.demand({"a formula with an elementary derivative", "导数为初等函数的公式"});
    piece.density = *density;
  }
}

Formula Definition::read_formula(const Label& text, const Place& place) const {
  return read_in(notation_, text, place);
}

Formula Definition::read_in(const Notation& notation, const Label& text, const Place& place) const {
  Formula typed = Formula::read({text, place.path}, notation);
  if (std::ranges::none_of(parameters, &Parameter::is_square)) return typed;
  return formula_of(algebra::tree_of(typed)).value_or(typed);
}

Point Definition::variables(const Point& point, const Quantity& x) const {
  Point all = point;
  all.append_range(constants_);
  all.push_back(x);
  return all;
}

std::vector<double> Definition::variables(std::span<const double> point) const {
  std::vector<double> all(point.size() + constants_.size() + 1);
  std::ranges::transform(constants_, std::ranges::copy(point, all.begin()).out, &Quantity::value);
  return all;
}

bool Definition::moves(const std::optional<Formula>& end) const {
  for (std::size_t i = 0; end && i < parameters.size(); ++i) {
    if (end->uses(i)) return true;
  }
  return end && normaliser && normaliser->is_sought && end->uses(normaliser->slot);
}

bool Definition::has_fixed_ends() const {
  return std::ranges::none_of(pieces, [&](const Piece& piece) { return moves(piece.ends[0]) || moves(piece.ends[1]); });
}

const std::optional<Formula>& Definition::end(std::size_t side) const {
  return side == 0 ? pieces.front().ends[0] : pieces.back().ends[1];
}

// They avoid round numbers, at which a wrong formula may happen to be right. Several parameters get more of them, since
// many will break a rule that no range can state, such as a < b.
std::vector<std::vector<double>> Definition::probes() const {
  constexpr std::array shares{0.19, 0.47, 0.83, 0.29, 0.07, 0.13};
  std::vector<std::vector<double>> points(parameters.size() == 1 ? 3 : 30);
  for (std::size_t j = 0; j < points.size(); ++j) {
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      const double value = ordinary_point(parameters[i].interval(), shares[(j + i * (1 + j / 6)) % shares.size()]);
      points[j].push_back(
          parameters[i].is_whole ? std::min(std::ceil(value), std::floor(parameters[i].range[1].value())) : value);
    }
  }
  return points;
}

}  // namespace bayeskit::estimation
