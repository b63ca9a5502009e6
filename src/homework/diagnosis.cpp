#include "homework/diagnosis.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "formula/spelling.hpp"
#include "homework/address.hpp"
#include "support/parse_double.hpp"

namespace bayeskit::homework {
namespace {

// Nobody works more steps than this by hand, and a search through them all would take long.
constexpr std::size_t most_searched_steps = 300;

// The step and the unanswered steps that it rests on, nearest first.
std::vector<Index> ancestry(const Worksheet& sheet, Index index, const OwnAnswers* own) {
  std::vector<char> is_reached(index + 1);
  is_reached[index] = 1;
  std::vector<Index> result;
  for (Index at = index + 1; at-- > 0;) {
    if (is_reached[at] == 0 || (at != index && own != nullptr && (*own)[at])) continue;
    result.push_back(at);
    for (const Index input : sheet.steps[at].calculation.inputs) is_reached[input] = 1;
  }
  return result;
}

std::uint64_t bits_of(const Quantity& choices) { return static_cast<std::uint64_t>(choices.value()); }

// A label as a number, so that +1, 1 and 1.0 are one class.
std::optional<double> number_named(const std::string& name) {
  return parse_double(std::string_view(name).substr(name.starts_with('+') ? 1 : 0));
}

std::uint64_t choice_named(const Step& step, std::string_view name) {
  std::uint64_t loose = 0;
  for (std::size_t i = 0; i < step.choices.size(); ++i) {
    const std::string choice = step.choices[i].spelled();
    if (choice == name) return std::uint64_t{1} << i;
    if (loose == 0 && loosely(choice) == loosely(name)) loose = std::uint64_t{1} << i;
  }
  const auto number = loose == 0 ? number_named(loosely(name)) : std::nullopt;
  for (std::size_t i = 0; number && i < step.choices.size(); ++i) {
    if (number_named(loosely(step.choices[i].spelled())) == number) return std::uint64_t{1} << i;
  }
  return loose;
}

std::optional<Response> choices_named(const Step& step, const std::string& typed) {
  if (const std::uint64_t one = choice_named(step, typed)) return Response{{one}};
  const std::string name = loosely(typed);
  if (name == "tie" || name == "平局" || name == "并列") return Response{.is_tie = true};
  if (name == "none" || name == "无") return Response{};
  std::uint64_t several = 0;
  for (std::size_t start = 0; start <= name.size();) {
    const std::size_t end = std::min(name.find(',', start), name.size());
    const std::uint64_t one = choice_named(step, name.substr(start, end - start));
    if (one == 0) return std::nullopt;
    several |= one;
    start = end + 1;
  }
  return Response{{several}};
}

// A class's own name may hold = or end in a full stop, so each is dropped only if the name is not found with it.
Response read_choice(const Step& step, const std::string& typed) {
  if (const auto whole = choices_named(step, typed)) return *whole;
  const bool is_undefined = says_undefined(typed);  // which also refuses what is too long to search
  const std::string text = loosely(typed);
  for (std::size_t start = 0; start < text.size(); ++start) {
    const bool is_right_side =
        start > 0 && text[start - 1] == '=' && (start == 1 || !std::string_view("!<>").contains(text[start - 2]));
    if (start > 0 && !is_right_side) continue;
    std::string name = text.substr(start);
    if (const auto found = choices_named(step, name)) return *found;
    if (!name.ends_with('.') && !name.ends_with("。")) continue;
    name.resize(name.size() - (name.ends_with('.') ? 1 : std::string_view("。").size()));
    if (const auto found = choices_named(step, name)) return *found;
  }
  if (is_undefined) return {};
  formula::fail_to_read(0, {"write one of {choices}, or \"tie\" or \"none\"", "请填写 {choices} 之一，或“并列”“无”"},
                        {{"choices", step.choices}});
}

class SlipSearch {
 public:
  SlipSearch(const Worksheet& sheet, Index index, const Response& response, const OwnAnswers& own)
      : sheet_(sheet), index_(index), response_(response), own_(own), sites_(ancestry(sheet, index, &own)) {}

  std::vector<Finding> run() {
    try_habits(nullptr);
    if (!response_.is_precise()) return found_;
    // There are dozens of single slips further back, and one of them would give almost any two digits.
    for (const Index site : sites_.size() <= most_searched_steps ? std::span(sites_).subspan(1) : std::span<Index>()) {
      for (const Slip& slip : sheet_.steps[site].slips) attempt(slip, site, nullptr, Match::rounded);
    }
    for (const Rounding& rounding : roundings(false).first(sites_.size() > 1 ? common_roundings : 0)) {
      if (found_.empty()) try_habits(&rounding);
    }
    return found_;
  }

 private:
  void try_habits(const Rounding* rounding) {
    const Match least = rounding == nullptr ? Match::truncated : Match::rounded;
    for (const Slip& slip : sheet_.steps[index_].slips) attempt(slip, index_, rounding, least);
    std::vector<const Slip*> tried;
    for (const Index site : std::span(sites_).subspan(1)) {
      for (const Slip& slip : sheet_.steps[site].slips) {
        const auto is_same = [&](const Slip* other) {
          return other->cause == slip.cause && other->habit == slip.habit;
        };
        if (slip.habit == Slip::one_off || slip.is_passive || std::ranges::any_of(tried, is_same)) continue;
        tried.push_back(&slip);
        attempt(slip, Variation::everywhere, rounding, least);
      }
    }
  }

  void attempt(const Slip& slip, Index site, const Rounding* rounding, Match least) {
    if (slip.is_passive || std::ranges::find(found_, slip.cause, &Finding::cause) != found_.end()) return;
    const Step& step = sheet_.steps[index_];
    const Traced traced =
        Trace(sheet_, {.own = &own_, .rounding = rounding, .slip = &slip, .site = site}).result(index_);
    if (traced.value != step.value && response_.against(step, traced) >= least) {
      found_.push_back({slip.cause, site, traced.value});
    }
  }

  const Worksheet& sheet_;
  Index index_;
  const Response& response_;
  const OwnAnswers& own_;
  std::vector<Index> sites_;
  std::vector<Finding> found_;
};

}  // namespace

Match Response::against(const Step& step, const Traced& traced) const {
  const Quantity& value = traced.value;
  if (step.is_choice()) {
    // On a tie, naming any one of the best is right, since that is what a classifier does.
    const std::uint64_t best = bits_of(value);
    const std::uint64_t named = bits_of(written.value);
    const bool is_right = is_tie ? std::popcount(best) > 1 : named == best || (named != 0 && (named & ~best) == 0);
    return is_right ? Match::exact : Match::none;
  }
  if (traced.is_changed || value.is_exact() || std::isnormal(value.value()))
    return compare(written, value, step.one_digit);
  if (step.log && std::isfinite(*step.log)) return compare_by_log(written, *step.log, step.one_digit);
  return written.value == value ? Match::exact : Match::none;
}

bool Response::follows(const Step& step, const Traced& traced) const {
  if (!traced.is_changed || !passes(against(step, traced))) return false;
  return traced.is_tainted || !written.unit || written.digits > 1 || passes(compare(written, step.value, true));
}

bool says_undefined(std::string_view typed) {
  std::string word = loosely(formula::plain_text(typed, true).text);
  std::erase_if(word, [](char character) { return std::string_view(" (){}").contains(character); });
  constexpr std::string_view words =
      "|none|undefined|notdefined|indeterminate|nan|0/0|0/0+0|frac00|无|未定义|无定义|无意义|不存在|";
  return !word.contains('|') && words.contains('|' + word + '|');
}

Response read_response(const Step& step, const std::string& typed) {
  if (step.is_choice()) return read_choice(step, typed);
  Response response;
  response.written = read_written(typed, &response.decimals);
  return response;
}

std::optional<Traced> RoundingSearch::find(Index index, const Response& response, std::size_t most) {
  const Step& step = sheet_->steps[index];
  if (!step.calculation.rule || step.is_choice()) return std::nullopt;
  const std::vector<Index> sites = ancestry(*sheet_, index, nullptr);
  if (sites.size() > most_searched_steps || index > 4 * most_searched_steps) return std::nullopt;
  const bool with_parameters = std::ranges::any_of(std::span(sites).subspan(1), [&](Index site) {
    return sheet_->steps[site].role >= Role::location && sheet_->steps[site].role <= Role::deviation;
  });
  Traced shown = Trace(*sheet_, {.own = own_, .decimals = response.decimals}).result(index);
  if (response.follows(step, shown)) return shown;
  // Cutting a factor to two digits loses under a tenth of it. A density can move much further.
  const double gap = std::abs(std::log(response.written.value.value() / shown.value.value()));
  if (!(gap < (with_parameters ? INFINITY : 0.5 + 0.1 * static_cast<double>(sites.size())))) return std::nullopt;

  const std::span<const Rounding> all = roundings(with_parameters);
  for (std::size_t i = 0; i < std::min(most, all.size()); ++i) {
    if (i == traces_.size()) traces_.emplace_back(*sheet_, Variation{own_, &all[i]});
    // Cutting a mean and a deviation that short moves a density so far that two digits would fit by chance.
    if (all[i].parameters.truncates && all[i].parameters.digits <= 2 && !response.is_precise()) continue;
    Traced traced = traces_[i].result(index);
    if (response.follows(step, traced)) return traced;
  }
  return std::nullopt;
}

std::vector<Finding> find_slips(const Worksheet& sheet, Index index, const Response& response, const OwnAnswers& own) {
  // Almost any slip can flip a choice between two classes, so naming one would be a guess.
  if (sheet.steps[index].is_choice()) return {};
  return SlipSearch(sheet, index, response, own).run();
}

}  // namespace bayeskit::homework
