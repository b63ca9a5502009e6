#pragma once

#include "homework/sheet/figures.hpp"
#include "homework/sheet/worksheet.hpp"

namespace bayeskit::homework {

// Which intermediate results someone shortened before going on, and how.
struct Rounding {
  enum class Factors : std::uint8_t { with_prior, without_prior, irrational };

  Precision parameters{};
  bool of_deviation = false;  // and not of the variance
  Precision factors{};
  Factors which = Factors::with_prior;
  Precision subtotals{};
};

// The ways in which textbooks round. The first `common_roundings` are the usual ones.
std::span<const Rounding> roundings(bool with_parameters);
constexpr std::size_t common_roundings = 3;

// A value met on the way through a worksheet.
struct Traced {
  Quantity value{};
  bool is_changed = false;  // from the step's own value
  bool is_tainted = false;  // by a wrong answer of the student's
};

// The student's answers by step.
using OwnAnswers = std::vector<std::optional<Traced>>;

// One way in which a student may have gone through the method.
struct Variation {
  static constexpr Index everywhere = UINT32_MAX;

  const OwnAnswers* own = nullptr;
  const Rounding* rounding = nullptr;
  std::span<const Written> decimals{};  // that the answer shows, each standing in for a factor that it rounds
  const Slip* slip = nullptr;
  Index site = everywhere;  // of the slip
  bool is_rough = false;    // whether doubles will do
};

// Works a worksheet again under a variation, recalculating only what the variation reaches.
class Trace {
 public:
  Trace(const Worksheet& sheet, const Variation& variation) : sheet_(&sheet), variation_(variation) {}

  // What the step comes to, before anyone rounds or answers it.
  Traced result(Index index);
  Traced follow(const Calculation& calculation, const Quantity* unchanged = nullptr);
  // Puts this slip in place of any other, and keeps the results that neither reaches.
  void change_slip(const Slip& slip, Index site);

 private:
  [[nodiscard]] const Slip* slip_at(Index index) const;
  [[nodiscard]] bool is_answered(Index index) const { return variation_.own != nullptr && (*variation_.own)[index]; }
  void forget_slip();
  const Traced& input(Index index);
  void shorten(const Step& step, Traced& traced) const;

  const Worksheet* sheet_;
  Variation variation_;
  OwnAnswers known_;
};

}  // namespace bayeskit::homework
