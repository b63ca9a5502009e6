#include "homework/course/revising.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <string>
#include <utility>

#include "homework/course/generator.hpp"

namespace bayeskit::homework {
namespace {

struct Pairing {
  double likeness;
  std::size_t from, to;
};

// Takes the likest pair first, and each item once.
std::vector<std::optional<std::size_t>> paired(std::vector<Pairing> pairings, std::size_t from, std::size_t to) {
  std::ranges::stable_sort(pairings, std::ranges::greater(), &Pairing::likeness);
  std::vector<std::optional<std::size_t>> result(from);
  std::vector<char> is_taken(to);
  for (const Pairing& pairing : pairings) {
    if (!result[pairing.from] && std::exchange(is_taken[pairing.to], 1) == 0) result[pairing.from] = pairing.to;
  }
  return result;
}

void collect_words(const Value& value, std::vector<std::uint64_t>& words) {
  if (!value.is_list() && !value.is_object()) return words.push_back(fingerprint(value.spelled()));
  for (std::size_t i = 0; i < value.size(); ++i) collect_words(value.at(i), words);
}

// What a question is compared by.
struct Contents {
  std::uint64_t fingerprint;
  std::vector<std::uint64_t> words;  // each number and name in its problem, sorted
};

std::vector<Contents> contents_of(const Revision& revision) {
  std::vector<Contents> all;
  for (const SetQuestion& question : revision.questions) {
    Contents& contents = all.emplace_back(question.fingerprint());
    for (const char* part : {"problem", "generate"}) {
      if (!question.stored.get(part).is_null()) collect_words(question.stored.get(part), contents.words);
    }
    std::ranges::sort(contents.words);
  }
  return all;
}

// From 0 to 1.
double share_in_common(const Contents& first, const Contents& second) {
  std::vector<std::uint64_t> common;
  std::ranges::set_intersection(first.words, second.words, std::back_inserter(common));
  return 2 * static_cast<double>(common.size()) / static_cast<double>(first.words.size() + second.words.size());
}

// By step: a fingerprint of its answer and of all that it is worked out from, in which no name has a part.
std::vector<std::uint64_t> signatures_of(const Worksheet& sheet) {
  std::vector<std::uint64_t> signatures;
  for (const Step& step : sheet.steps) {
    std::uint64_t inputs = 0;
    for (const Index input : step.calculation.inputs) inputs += signatures[input];
    const std::string answer = step.kind == nullptr ? step.value.text() : step.is_choice() ? "" : answer_of(step).text;
    signatures.push_back(
        fingerprint(answer + ' ' + std::to_string(inputs), fingerprint(step.kind == nullptr ? "" : step.kind->step)));
  }
  return signatures;
}

double parts_in_common(const Step& first, const Step& second) {
  const std::array agree{first.label == second.label, first.column == second.column, first.level == second.level,
                         first.parameter == second.parameter};
  return static_cast<double>(std::ranges::count(agree, true));
}

std::vector<std::string> keys_of(const WorkedQuestion& question) {
  std::vector<std::string> keys;
  for (const auto& asked : question.asked()) keys.push_back(key_of(question.sheet().steps[asked.step]));
  return keys;
}

std::vector<std::string> only_in(std::vector<std::string> names, const std::vector<std::string>& others) {
  std::erase_if(names, [&](const std::string& name) { return std::ranges::contains(others, name); });
  return names;
}

// A chosen class follows its renaming, where it is clear which class it became.
std::optional<std::string> respelled(const std::string& typed, const Step& from, const Step& to) {
  const std::vector<std::string> gone = only_in(from.choice_names(), to.choice_names());
  if (!std::ranges::contains(gone, typed)) return typed;
  const std::vector<std::string> come = only_in(to.choice_names(), from.choice_names());
  return gone.size() == 1 && come.size() == 1 ? std::optional(come[0]) : std::nullopt;
}

}  // namespace

std::vector<std::optional<std::size_t>> counterparts(const Revision& from, const Revision& to) {
  const std::vector<Contents> before = contents_of(from);
  const std::vector<Contents> after = contents_of(to);
  std::vector<Pairing> pairings;
  for (std::size_t i = 0; i < before.size(); ++i) {
    for (std::size_t j = 0; j < after.size(); ++j) {
      const bool is_same = before[i].fingerprint == after[j].fingerprint;
      const bool has_title = !from.questions[i].title.empty() && from.questions[i].title == to.questions[j].title;
      const double common = share_in_common(before[i], after[j]);
      // Each kind of evidence outweighs all that follow it.
      if (has_title || common >= 0.5 || i == j)
        pairings.push_back({(is_same ? 4 : 0) + (has_title ? 2 : 0) + common + (i == j ? 1e-9 : 0), i, j});
    }
  }
  return paired(std::move(pairings), before.size(), after.size());
}

std::vector<std::optional<Answer>> carried_over(const std::vector<Answer>& answers, const WorkedQuestion& from,
                                                const WorkedQuestion& to) {
  const std::vector<std::uint64_t> before = signatures_of(from.sheet());
  const std::vector<std::uint64_t> after = signatures_of(to.sheet());
  const std::vector<std::string> old_keys = keys_of(from);
  const std::vector<std::string> new_keys = keys_of(to);
  const std::vector<std::string> gone = only_in(old_keys, new_keys);
  const std::vector<std::string> come = only_in(new_keys, old_keys);
  std::vector<Pairing> pairings;
  for (std::size_t i = 0; i < old_keys.size(); ++i) {
    for (std::size_t j = 0; j < new_keys.size(); ++j) {
      const Index old_step = from.asked()[i].step;
      const Index new_step = to.asked()[j].step;
      if (before[old_step] != after[new_step]) continue;
      if (old_keys[i] != new_keys[j] &&
          !(std::ranges::contains(gone, old_keys[i]) && std::ranges::contains(come, new_keys[j])))
        continue;
      pairings.push_back(
          {parts_in_common(from.sheet().steps[old_step], to.sheet().steps[new_step]), old_step, new_step});
    }
  }
  const auto steps = paired(std::move(pairings), before.size(), after.size());
  std::vector<std::optional<Answer>> result;
  for (const Answer& answer : answers) {
    const auto step = steps[answer.step];
    const auto typed =
        step ? respelled(answer.typed, from.sheet().steps[answer.step], to.sheet().steps[*step]) : std::nullopt;
    result.push_back(typed ? std::optional(Answer{static_cast<Index>(*step), *typed}) : std::nullopt);
  }
  return result;
}

}  // namespace bayeskit::homework
