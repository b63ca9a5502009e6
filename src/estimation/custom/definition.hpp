#pragma once

#include <array>
#include <optional>

#include "estimation/options.hpp"
#include "formula/formula.hpp"

namespace bayeskit::estimation {

// A question's own distribution: a table of probabilities, or a density in one piece or several. For a table, x is the
// position of a label. The slots of every formula are the parameters, the constants, any normaliser, and then x.
class Definition {
 public:
  struct Parameter {
    std::string name;
    std::array<Quantity, 2> range{};
    bool is_square = false;  // it is σ², though the formulas were typed in σ
    bool is_whole = false;

    [[nodiscard]] Interval interval() const { return {range[0].value(), range[1].value()}; }
  };

  struct Piece {
    Formula density;
    std::array<std::optional<Formula>, 2> ends{};
  };

  // The letter that makes the total 1.
  struct Normaliser {
    std::size_t slot;
    std::optional<algebra::Expr> closed_form{};
    bool is_sought = true;  // afresh at each value of the parameters, since it holds them and has no closed form
  };

  enum class Parameters : std::uint8_t { some, none };

  // Fails unless the options describe a distribution.
  Definition(const CustomFamily& family, const Place& place, Parameters wanted = Parameters::some);

  std::vector<Parameter> parameters;
  std::vector<Letter> letters;      // the constants, and a normaliser that is one
  std::vector<std::string> labels;  // empty for a density
  std::vector<Piece> pieces;        // one a label, or rising
  std::optional<Normaliser> normaliser;
  bool is_discrete = true;

  // Reads a further formula in the parameters, such as a prior.
  [[nodiscard]] Formula read_formula(const Label& text, const Place& place) const;
  // A tree in the question's letters as one of these formulas, and the reverse.
  [[nodiscard]] std::optional<Formula> formula_of(const algebra::Expr& tree) const;
  [[nodiscard]] algebra::Expr tree_of(const Formula& formula) const;
  // Its pieces have no counts.
  [[nodiscard]] algebra::Statement statement() const;

  // The values of all the slots.
  [[nodiscard]] Point variables(const Point& point, const Quantity& x = 0) const;
  [[nodiscard]] std::vector<double> variables(std::span<const double> point) const;

  // Whether an end of a piece depends on any parameter.
  [[nodiscard]] bool moves(const std::optional<Formula>& end) const;
  [[nodiscard]] bool has_fixed_ends() const;
  // The lower or upper end of the whole support.
  [[nodiscard]] const std::optional<Formula>& end(std::size_t side) const;
  // Ordinary values of the parameters, at which the formulas are checked.
  [[nodiscard]] std::vector<std::vector<double>> probes() const;

 private:
  void read_letters(const CustomFamily& family, const Place& place);
  void read_range(Parameter& parameter, const RawData& given, const Place& place);
  [[nodiscard]] Formula read_in(const Notation& notation, const Label& text, const Place& place) const;
  [[nodiscard]] std::array<std::optional<Formula>, 2> read_ends(const RawData& given, const Place& place) const;
  void read_pieces(const CustomFamily& family, const PiecewiseFormula& given, const Place& place, const Place& own);
  void differentiate_pieces(const Place& place);
  void guess_support(const Formula& cdf);
  void guess_whole_parameters();
  void settle_normaliser();

  Notation notation_;  // without x
  Point constants_;
};

// Why the formulas are no distribution, if they are not. `place` is that of the density or the table.
std::optional<Note> find_flaw(const Definition& definition, const Place& place);

}  // namespace bayeskit::estimation
