#pragma once

#include "convert/homework.hpp"
#include "homework/course/class_marking.hpp"

namespace bayeskit::convert {

homework::SetQuestion read_question(const Input& question);

// These check the format and the version first, since a newer file may have any fields.
homework::Assignment read_assignment(const Input& stored);
homework::Assignment read_draft(const Input& draft);
homework::Submission read_submission(const Input& stored);

std::vector<homework::HandedIn> read_files(const Input& files);
homework::AnswerTable read_answer_table(const Input& rows);

template <>
struct Leaf<homework::SetQuestion> {
  static constexpr std::uint8_t kinds = objects;
  static homework::SetQuestion read(const Input& input) { return read_question(input); }
  static Value write(const homework::SetQuestion& question) { return question.stored; }
};
BAYESKIT_STRUCT(homework::EarlierRevision, language, questions);
BAYESKIT_STRUCT(homework::Assignment, (format, defaulted), (version, defaulted), (id, defaulted), (revision, omitted),
                (title, omitted), (language, omitted), questions, (earlier, defaulted | null_if_empty | omitted),
                (exact_names, omitted), (editor, omitted));

template <>
struct Listed<homework::Submission, true> {};
BAYESKIT_LEAF(homework::Submission, objects, read_submission(input));
BAYESKIT_STRUCT(homework::Submission, format, version, assignment, (revision, omitted), student, (time, omitted),
                answers);
BAYESKIT_STRUCT(homework::StudentWork, student, answers, revision, time);
BAYESKIT_STRUCT(homework::OpenOptions, student, revision, resume);

BAYESKIT_ENUM(homework::Change, "changed", "new");
BAYESKIT_STRUCT(homework::AskedPrompt, (prompt, flat), marks, (answer, omitted));
BAYESKIT_STRUCT(homework::PaperQuestion, title, wording, problem, text, notes, steps, out_of, (change, omitted));
BAYESKIT_STRUCT(homework::DroppedAnswer, question, title, answer);
BAYESKIT_STRUCT(homework::Paper, title, student, person, revision, questions, out_of, dropped);

BAYESKIT_STRUCT(homework::Override, student, question, key, answer, score, comment);
BAYESKIT_STRUCT(homework::ClassOptions, (class_list, defaulted), (overrides, defaulted));

// A step without an answer has a verdict that no mark has.
template <>
struct Leaf<homework::MarkedStep> {
  static constexpr std::uint8_t kinds = objects;
  static Value write(const homework::MarkedStep& step);
};
BAYESKIT_STRUCT(homework::MarkedQuestion, number, score, out_of, steps);
BAYESKIT_STRUCT(homework::StudentMarks, student, index, revision, score, out_of, questions);
BAYESKIT_STRUCT(homework::CommonMistake, cause, message, students, count);
BAYESKIT_STRUCT(homework::ClassMarks, students, missing, mistakes, notes);

}  // namespace bayeskit::convert
