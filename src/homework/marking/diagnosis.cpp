#include "homework/marking/diagnosis.hpp"

#include <algorithm>
#include <cmath>

#include "homework/sheet/causes.hpp"

namespace bayeskit::homework {
namespace {

class SlipSearch {
 public:
  SlipSearch(const Worksheet& sheet, Index index, const Response& response, const OwnAnswers& own)
      : sheet_(sheet),
        index_(index),
        response_(response),
        own_(own),
        sites_(ancestry(sheet, index, &own)),
        rough_(sheet, {}) {}

  std::vector<Finding> run() {
    try_habits(nullptr);
    if (!response_.is_precise()) return found_;
    // There are dozens of single slips further back, and one of them would give almost any two digits.
    for (const Index site : can_single_out_slip() ? std::span(sites_).subspan(1) : std::span<Index>()) {
      for (const Slip& slip : sheet_.steps[site].slips) attempt(slip, site, Match::rounded);
    }
    for (const Rounding& rounding : roundings(false).first(sites_.size() > 1 ? common_roundings : 0)) {
      if (found_.empty()) try_habits(&rounding);
    }
    return found_;
  }

 private:
  // Among a thousand slips, one would give four digits too.
  [[nodiscard]] bool can_single_out_slip() const {
    std::size_t slips = 0;
    for (const Index site : sites_) slips += sheet_.steps[site].slips.size();
    const Written& written = response_.written;
    return sites_.size() <= most_searched_steps && (slips <= 1000 || !written.unit || written.digits > 4);
  }

  void try_habits(const Rounding* rounding) {
    rounding_ = rounding;
    rough_ = {sheet_, {.own = &own_, .rounding = rounding, .is_rough = true}};
    const Match least = rounding == nullptr ? Match::truncated : Match::rounded;
    for (const Slip& slip : sheet_.steps[index_].slips) attempt(slip, index_, least);
    std::vector<const Slip*> tried;
    for (const Index site : std::span(sites_).subspan(1)) {
      for (const Slip& slip : sheet_.steps[site].slips) {
        const auto is_same = [&](const Slip* other) {
          return other->cause == slip.cause && other->habit == slip.habit;
        };
        if (slip.habit == Slip::one_off || slip.is_passive || std::ranges::any_of(tried, is_same)) continue;
        tried.push_back(&slip);
        attempt(slip, Variation::everywhere, least);
      }
    }
  }

  void attempt(const Slip& slip, Index site, Match least) {
    if (slip.is_passive || std::ranges::find(found_, slip.cause, &Finding::cause) != found_.end()) return;
    const Step& step = sheet_.steps[index_];
    // Long fractions are slow, and nearly every slip misses by far.
    rough_.change_slip(slip, site);
    const double rough = rough_.result(index_).value.value();
    const Written& written = response_.written;
    const double reach = 1e-6 * std::abs(rough) + (written.unit ? 2 * written.unit->value() : 0);
    if (std::abs(rough - written.value.value()) > reach) return;
    const Traced traced =
        Trace(sheet_, {.own = &own_, .rounding = rounding_, .slip = &slip, .site = site}).result(index_);
    // A whole number of one or two digits is the rounding of too many values.
    if (written.unit == Quantity(1) && !response_.is_precise()) least = Match::exact;
    if (traced.value != step.value && response_.against(step, traced) >= least) found_.push_back({slip.cause, site});
  }

  const Worksheet& sheet_;
  Index index_;
  const Response& response_;
  const OwnAnswers& own_;
  std::vector<Index> sites_;
  const Rounding* rounding_ = nullptr;  // of the habits that are being tried
  Trace rough_;
  std::vector<Finding> found_;
};

// A figure that is wrong only for being too short.
const Cause* shortening_of(const Step& step, const Response& response) {
  if (response.against(step, {step.value}) == Match::too_few_digits) return &causes::too_few_digits;
  const bool is_small = (step.value.sign() > 0 || step.has_underflowed()) && step.value.value() < 0.05;
  return response.written.value.sign() == 0 && is_small ? &causes::rounded_to_zero : nullptr;
}

}  // namespace

std::vector<Finding> find_slips(const Worksheet& sheet, Index index, const Response& response, const OwnAnswers& own) {
  // Almost any slip can flip a choice between two classes, so naming one would be a guess.
  if (sheet.steps[index].is_choice()) return {};
  return SlipSearch(sheet, index, response, own).run();
}

Mark diagnose(const Script& script, const Script::Entry& entry) {
  const Worksheet& sheet = script.sheet;
  const Response& response = *entry.response;
  Mark mark = entry.mark;
  if (const Cause* cause = shortening_of(sheet.steps[entry.step], response)) mark.causes.push_back(cause);
  mark.is_tentative = mark.causes.empty() && !response.is_precise();

  std::vector<Finding> findings = find_slips(sheet, entry.step, response, script.unrounded);
  if (findings.empty() && script.differs) findings = find_slips(sheet, entry.step, response, script.as_typed);
  for (const Finding& finding : findings) {
    if (finding.cause->kind == Cause::Kind::mistake) {
      mark.causes.push_back(finding.cause);
    } else if (mark.verdict == Verdict::wrong) {
      mark.verdict = Verdict::convention;
      mark.causes.insert(mark.causes.begin(), finding.cause);
    }
  }
  if (findings.size() == 1 && mark.verdict == Verdict::wrong && findings[0].site < entry.step) {
    const Math& place = sheet.steps[findings[0].site].title;
    if (!place.text.empty()) mark.remark = say({"Look again at {step}.", "请再检查 {step}。"}, {{"step", place.text}});
  }
  return mark;
}

}  // namespace bayeskit::homework
