#include "homework/course/assignment.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "homework/course/worked_question.hpp"
#include "support/limits.hpp"

namespace bayeskit::homework {
namespace {

constexpr std::size_t most_revisions = 1'000;

// The order of an object's fields does not count, and nor do absent ones, since storage may change either.
std::uint64_t fingerprint_of(const Value& value) {
  if (!value.is_list() && !value.is_object()) {
    return fingerprint(value.is_null() || (value.is_number() && !std::isfinite(value.number())) ? "" : value.spelled());
  }
  std::uint64_t result = 0;
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (value.is_object() && value.at(i).is_null()) continue;
    result += fingerprint(value.is_object() ? value.keys()[i] : std::to_string(i),
                          fingerprint(std::to_string(fingerprint_of(value.at(i)))));
  }
  return result;
}

Value untitled(const SetQuestion& question) { return Value(question.stored).set("title", nullptr); }

Language language_of(const std::optional<std::string>& tag, const Place& place) {
  const std::string code = tag ? tag->substr(0, tag->find('-')) : "en";
  if (code != "en" && code != "zh") place.reject(tag, {"\"en\" or \"zh\"", "“en”或“zh”"});
  return code == "zh" ? Language::chinese : Language::english;
}

Revision revision_of(const std::optional<std::string>& tag, std::vector<SetQuestion> questions, const Place& place) {
  limits::check(questions.size(), limits::questions, {"questions", "题目"});
  if (questions.empty()) place["questions"].reject(Value::list(), {"at least one question", "至少一道题"});
  Revision revision{language_of(tag, place["language"]), std::move(questions), ""};
  Value content = Value::list({revision.language == Language::chinese});
  for (const SetQuestion& question : revision.questions) content.push(untitled(question));
  for (std::uint64_t bits = fingerprint_of(content); revision.fingerprint.size() < 12; bits >>= 5U)
    revision.fingerprint += "0123456789abcdefghjkmnpqrstvwxyz"[bits & 31U];
  return revision;
}

Revision latest_of(const Assignment& assignment) {
  return revision_of(assignment.language, assignment.questions, assignment.place);
}

std::optional<std::size_t> position_in(const std::vector<SetQuestion>& questions, const SetQuestion& question) {
  const auto found = std::ranges::find(questions, question.fingerprint(), &SetQuestion::fingerprint);
  return found == questions.end() ? std::nullopt : std::optional<std::size_t>(found - questions.begin());
}

// Questions that have not changed are stored once, which keeps links short.
EarlierRevision stored_beside(const std::vector<SetQuestion>& latest, const Revision& revision) {
  EarlierRevision stored{revision.language == Language::chinese ? "zh" : "en", {}};
  for (const SetQuestion& question : revision.questions) {
    if (const auto position = position_in(latest, question)) {
      stored.questions.emplace_back(*position);
    } else {
      stored.questions.emplace_back(question);
    }
  }
  return stored;
}

}  // namespace

std::uint64_t SetQuestion::fingerprint() const { return fingerprint_of(untitled(*this)); }

std::vector<Revision> revisions_of(const Assignment& assignment) {
  limits::check(assignment.earlier.size(), most_revisions, {"revisions", "修订版本"});
  std::vector<Revision> revisions;
  for (const EarlierRevision& earlier : assignment.earlier) {
    const Place place = assignment.place["earlier"][revisions.size()];
    std::vector<SetQuestion> questions;
    for (const auto& question : earlier.questions) {
      const auto* position = std::get_if<std::size_t>(&question);
      if (position != nullptr && *position >= assignment.questions.size())
        place["questions"][questions.size()].reject(*position, {"the position of a question", "某道题的位置"});
      questions.push_back(position != nullptr ? assignment.questions[*position] : std::get<SetQuestion>(question));
    }
    revisions.push_back(revision_of(earlier.language, std::move(questions), place));
  }
  revisions.push_back(latest_of(assignment));
  return revisions;
}

std::string id_of(const Assignment& assignment) {
  return assignment.version == 1 || assignment.id.empty() ? latest_of(assignment).fingerprint : assignment.id;
}

bool has_exact_names(const Assignment& assignment) {
  return assignment.version == 1 || assignment.exact_names.value_or(false);
}

Assignment create_assignment(Assignment draft, const std::optional<Assignment>& revises) {
  const Revision drafted = latest_of(draft);
  const bool is_handed_out = !revises && (draft.version == 1 || draft.revision == drafted.fingerprint);
  for (SetQuestion& question : draft.questions) {
    const WorkedQuestion worked(question, drafted.language, any_student);
    const SharedChanges& open = worked.sheet().open_rules;
    const bool was_seen = is_handed_out || (revises && position_in(revises->questions, question));
    if (!was_seen && open && !question.recipe)
      question.stored.set("problem", question.format.amended(question.stored.get("problem"), *open));
  }
  if (is_handed_out) {
    draft.id = id_of(draft);
    return draft;
  }

  draft.format = assignment_format;
  draft.version = course_version;
  draft.revision = latest_of(draft).fingerprint;
  draft.id = revises ? id_of(*revises) : *draft.revision;
  draft.exact_names = revises && has_exact_names(*revises) ? std::optional(true) : std::nullopt;
  draft.earlier.clear();
  for (const Revision& revision : revises ? revisions_of(*revises) : std::vector<Revision>()) {
    if (revision.fingerprint != draft.revision) draft.earlier.push_back(stored_beside(draft.questions, revision));
  }
  return draft;
}

}  // namespace bayeskit::homework
