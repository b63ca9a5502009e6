#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "homework/sheet/math.hpp"
#include "support/label.hpp"

// A problem's method as data: steps, each calculated from earlier ones. Solving, marking, carrying an error forward
// and diagnosing it all read this one description, so a kind of problem has only to build it.
namespace bayeskit::homework {

using Index = std::uint32_t;
using Values = std::span<const Quantity>;

// A reason for an answer to differ from the right one. A mistake is a sentence, and a convention is a name.
struct Cause {
  enum class Kind : std::uint8_t { mistake, convention };

  const char* code;
  Phrase words;
  Kind kind = Kind::mistake;
};
using Causes = std::vector<const Cause*>;

// A rule over the values of earlier steps, or without one a constant.
struct Calculation {
  std::function<Quantity(Values)> rule{};
  std::vector<Index> inputs{};
  Quantity constant{};
};

Calculation constant(const Quantity& value);
Calculation same_as(Index input);
Calculation product_of(std::vector<Index> inputs);
Calculation sum_of(std::vector<Index> inputs);
Calculation quotient_of(Index above, Index below);
Calculation root_of(Index input);

// A mistake, as a change to one step's calculation. Slips with the same cause and habit are also tried all together,
// as by a student who does the same at every step.
struct Slip {
  static constexpr int one_off = -1;

  const Cause* cause;
  Calculation calculation;
  int habit = 0;
  bool is_passive = false;  // alone it is no evidence of its habit: a slip that is not passive must fit too
};

enum class Verdict : std::uint8_t { correct, carried, convention, wrong, unreadable };

struct Mark {
  Verdict verdict = Verdict::wrong;
  Causes causes{};
  Text remark{};                          // said after the verdict and its causes: a place, a counter-example
  bool is_ruled_out = true;               // for a convention
  std::optional<Quantity> value{};        // what the answer comes to, for later steps to be carried from
  std::optional<std::size_t> position{};  // at which reading stopped
  bool lacks_evidence = false;  // for a convention that is open: the student's answers do not show that they follow it
  bool is_tentative = false;    // its causes fit too few digits to be more than possibilities
  std::string latex{};          // a formula as it was read

  [[nodiscard]] bool earns() const {
    return verdict < Verdict::convention || (verdict == Verdict::convention && !is_ruled_out && !lacks_evidence);
  }
};

// Marks a typed formula, and may fail as a Formula does. `wrong` holds, by step, the student's earlier answers that
// were not right, and is empty for the other steps.
using Judge = std::function<Mark(const std::string& typed, std::span<const std::string> wrong)>;

// What all the steps of one name share.
struct StepKind {
  const char* step;
  Phrase name;
  Phrase idea;  // the first hint
};

// What a textbook might round before going on. An `aside` counts as rounded only where an answer shows it so.
enum class Role : std::uint8_t { none, location, variance, deviation, prior, factor, subtotal, aside };

// What a figure's distance from the truth is measured against.
enum class Scale : std::uint8_t { amount, probability, logarithm };

// What a step was counted from. Rows are those of the problem's table, from 0.
struct Counting {
  std::optional<double> count{}, total{};
  std::optional<Quantity> pseudo_count{};
  std::optional<double> levels{};
  std::optional<std::vector<std::uint32_t>> rows{}, total_rows{};
};

struct Step {
  const StepKind* kind = nullptr;  // null for an intermediate that nobody is asked for
  // The rest of its address.
  Label label{};
  std::string column{};
  Label level{};
  std::string parameter{};
  std::string of{};               // the estimator, or the function of the parameter, that it is about
  bool level_is_implied = false;  // by the query
  bool of_is_implied = false;     // as the default

  Quantity value{};                            // for a choice, bit i is set where choices[i] is right
  std::optional<double> log{};                 // of a probability or density, in case `value` underflows
  std::optional<algebra::Expr> closed_form{};  // of an irrational value
  std::vector<Quantity> plateau{};             // the two ends, where every number between them is as right as `value`
  Calculation calculation{};                   // needed only where it has inputs
  std::vector<Calculation> routes{};           // other right ways from earlier steps
  std::vector<Slip> slips{};
  Role role = Role::none;
  Scale scale = Scale::amount;
  bool is_share = false;  // one of the steps of its kind that sum to 1: over the classes, or over a column in one class
  bool one_digit = false;        // whether one significant digit is enough
  bool is_listed = true;         // in the solution; otherwise it is only marked
  bool is_supplement = false;    // shown with the solution, but asked only where it is named
  bool is_restatement = false;   // it is the step before in another form, as σ is of σ²
  std::vector<Label> choices{};  // with these, the answer is a choice among them
  Judge judge{};                 // with this, the answer is a formula

  Math title{};
  // Only with Detail::prose.
  Math working{};  // what comes before "= answer"
  Math formula{};  // a formula's answer, whose text must pass `judge`
  Text notation{};
  Text method{};       // the second hint; by default, the steps to combine
  Text explanation{};  // why the answer is right, where its working does not show that
  Counting counting{};

  [[nodiscard]] bool is(std::string_view name) const { return kind != nullptr && kind->step == name; }
  [[nodiscard]] bool is_shown() const { return kind != nullptr && is_listed; }
  [[nodiscard]] bool is_asked() const { return is_shown() && !is_supplement; }
  [[nodiscard]] bool is_choice() const { return !choices.empty(); }
  [[nodiscard]] std::vector<std::string> choice_names() const;
  [[nodiscard]] bool has_underflowed() const;
};

// How much of a worksheet a caller needs.
struct Detail {
  bool slips = false;
  bool conventions = false;
  bool prose = false;
  bool tables = false;                  // steps that the solution would not list unasked
  bool lists_tables = false;            // the solution lists those steps too
  int log_base = 0;                     // of the log scores, where it is not e
  std::vector<std::string> subjects{};  // each `of` that the caller names, since a formula cannot be foreseen
  std::vector<std::string> named{};     // the steps that the caller names, which spares deriving the others
};

struct RuleChanges;
using SharedChanges = std::shared_ptr<const RuleChanges>;
struct Worksheet;
using Builder = std::function<Worksheet(const Detail&)>;

// The same problem under other rules.
struct Convention {
  Causes causes{};
  SharedChanges changes{};
  bool is_ruled_out = true;
  Builder work{};
  std::vector<std::string_view> presets{};  // the courses and tools that have these rules
};

struct Worksheet {
  std::vector<Step> steps{};              // inputs come before the steps that use them
  std::vector<Convention> conventions{};  // those of fewest causes first
  SharedChanges open_rules{};             // those that would state every rule that the problem leaves open
  Notes notes{};
  Notes doubts{};          // where the problem may not be the one that was meant, which the question points out
  Detail detail{};         // what the caller asked for
  bool is_strict = false;  // whether it accepts no rounding that is not shown
  // Only with Detail::prose.
  Text question{};
  std::vector<std::vector<std::string>> table{};  // shown under the question, headings first

  Index add(Step step);
  // Adds a step whose value is what its calculation gives.
  Index derive(Step step);
  [[nodiscard]] Quantity calculate(const Calculation& calculation) const;
  // That of a product or a weighted sum of these steps.
  [[nodiscard]] Scale scale_of(std::span<const Index> inputs) const;
};

// A step's number as it is shown, even where it underflows.
std::string decimal_of(const Step& step);
Math figure_of(const Step& step);
// A step's answer, whose text passes marking.
Math answer_of(const Step& step);

}  // namespace bayeskit::homework
