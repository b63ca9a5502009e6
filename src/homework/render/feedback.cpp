#include "homework/render/feedback.hpp"

#include "homework/sheet/causes.hpp"
#include "homework/sheet/sentences.hpp"

namespace bayeskit::homework {
namespace {

constexpr Phrase another_convention{"This is right under another convention: {names}.",
                                    "按另一种约定是对的：{names}。"};

std::vector<std::string> codes_of(const Causes& causes) {
  std::vector<std::string> codes;
  for (const Cause* cause : causes) codes.emplace_back(cause->code);
  return codes;
}

Text convention_names(const Causes& causes) {
  Text names;
  for (const Cause* cause : causes) {
    if (cause->kind != Cause::Kind::mistake) add_item(names, say(cause->words));
  }
  return names;
}

Text convention_opening(const Mark& mark) {
  constexpr Phrase possibly{"This may be right under another convention: {names}.",
                            "这可能是按另一种约定得到的：{names}。"};
  constexpr Phrase ruled_out{"The problem asks otherwise, so it earns no mark.", "本题另有规定，因此不得分。"};
  constexpr Phrase unproven{
      "The problem allows that, but it earns the mark only if your other answers keep to it, and a fraction, a third digit or a second answer shows it.",
      "本题允许这种约定，但须其他答案也与之一致，并且有分数、三位有效数字或另一个答案为证，才能得分。"};
  constexpr Phrase open{"The problem does not say which to use, so it earns the mark.", "本题未作规定，因此得分。"};
  Text text = say(mark.is_tentative ? possibly : another_convention, {{"names", convention_names(mark.causes)}});
  add_sentence(text, say(mark.is_ruled_out ? ruled_out : mark.lacks_evidence ? unproven : open));
  if (mark.causes.back()->kind == Cause::Kind::mistake)
    add_sentence(text, say({"A mistake would give it too.", "下面的错误也会得到这个答案。"}));
  return text;
}

Phrase wrong_opening(const Mark& mark) {
  if (mark.causes.empty() && mark.remark.english.empty()) {
    return {"Not right, and the cause cannot be told from this answer. Check the steps before it, or take a hint.",
            "不正确，仅凭这个答案看不出原因。请检查前面的步骤，或查看提示。"};
  }
  if (mark.is_tentative) {
    return {"Not right. So few digits may fit a mistake by chance, so this is only a possibility:",
            "不正确。位数较少，可能只是碰巧相符，因此以下仅是可能的原因："};
  }
  if (mark.causes.size() > 1)
    return {"Not right. Several mistakes would each give this answer.", "不正确。以下几种错误都会得到这个答案。"};
  return {"Not right.", "不正确。"};
}

Text opening(const Mark& mark) {
  constexpr Phrase from_slip{
      "This follows from your own earlier answer, so no further mark is lost. Put that step right first.",
      "这是由你前面的答案推出的，不再重复扣分。请先改正前面那一步。"};
  constexpr Phrase from_rounding{"This follows from your own rounded figures, so it earns the mark, but it is far off.",
                                 "这是由你写出的近似值推出的，因此得分，但与精确值相差较大。"};
  switch (mark.verdict) {
    case Verdict::correct:
      return say({"Correct.", "正确。"});
    case Verdict::carried:
      return say(mark.causes == Causes{&causes::early_rounding} ? from_rounding : from_slip);
    case Verdict::convention:
      return convention_opening(mark);
    case Verdict::wrong:
      return say(wrong_opening(mark));
    default:
      return {};
  }
}

}  // namespace

Text describe(const Cause& cause) {
  if (cause.kind == Cause::Kind::mistake) return say(cause.words);
  return say({"Another convention was used: {name}.", "使用了另一种约定：{name}。"}, {{"name", say(cause.words)}});
}

Feedback feedback_of(const Mark& mark) {
  Feedback feedback{
      .verdict = mark.verdict, .message = opening(mark), .score = mark.earns() ? 1U : 0U, .position = mark.position};
  for (const Cause* cause : mark.causes) {
    if (cause->kind == Cause::Kind::mistake && mark.verdict != Verdict::unreadable)
      add_sentence(feedback.message, say(cause->words));
  }
  add_sentence(feedback.message, mark.remark);
  if (!mark.causes.empty()) feedback.cause = mark.causes[0]->code;
  if (mark.causes.size() > 1) feedback.causes = codes_of(mark.causes);
  if (mark.is_tentative) feedback.tentative = true;
  if (!mark.latex.empty()) feedback.latex = mark.latex;
  return feedback;
}

ConventionMatch convention_match(const Convention& convention, bool rounded) {
  Text message = convention.causes.empty() ? say({"This is right for the problem as given.", "按本题的规定就是对的。"})
                                           : say(another_convention, {{"names", convention_names(convention.causes)}});
  if (!convention.presets.empty()) {
    add_sentence(message, say({"Presets with these rules: {presets}.", "采用这些规则的预设：{presets}。"},
                              {{"presets", convention.presets}}));
  }
  if (rounded) add_sentence(message, say(causes::rounded_steps.words));
  return {codes_of(convention.causes),
          message,
          convention.changes,
          {convention.presets.begin(), convention.presets.end()},
          rounded};
}

}  // namespace bayeskit::homework
