#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "homework/course/student.hpp"
#include "homework/course/worked_question.hpp"
#include "homework/render/results.hpp"

// An assignment as students get it and hand it in. bindings/js/homework/assignments.ts describes each field.
namespace bayeskit::homework {

struct Submission {
  std::string format{answers_format};
  unsigned version = course_version;
  std::string assignment{};
  std::optional<std::string> revision{};
  std::string student{};
  std::optional<double> time{};
  std::vector<std::vector<TypedAnswer>> answers{};
};

struct StudentWork {
  Label student;
  std::vector<std::vector<TypedAnswer>> answers;
  std::optional<std::string> revision{};
  std::optional<double> time{};
};

struct OpenOptions {
  std::optional<Label> student{};
  std::optional<std::string> revision{};
  std::optional<Submission> resume{};
};

struct AskedPrompt {
  Prompt prompt;
  double marks;
  std::optional<std::string> answer{};
};

enum class Change : std::uint8_t { changed, added };

struct PaperQuestion {
  std::string title, wording;
  Value problem;
  Text text;
  Notes notes;
  std::vector<AskedPrompt> steps;
  double out_of;
  std::optional<Change> change{};
};

struct DroppedAnswer {
  std::size_t question;
  std::string title, answer;
};

struct Paper {
  std::string title, student, person, revision;
  std::vector<PaperQuestion> questions{};
  double out_of = 0;
  std::vector<DroppedAnswer> dropped{};
};

// Who works on which revision.
struct Sitting {
  const Revision* revision;
  Student student;
  std::string variant;
};

// Every student's paper of every revision. A question that students share is worked once.
class Papers {
 public:
  explicit Papers(const Assignment& assignment);

  Paper open(const OpenOptions& options);
  Submission hand_in(const StudentWork& work);

  [[nodiscard]] const Revision& latest() const { return revisions_.back(); }
  // Without a `revision`, the latest. Both refuse one that the assignment does not have.
  [[nodiscard]] Sitting sitting_of(const Student& student, const std::optional<std::string>& revision = {}) const;
  [[nodiscard]] Sitting sitting_of(const Submission& submission) const;
  std::shared_ptr<WorkedQuestion> question(const Sitting& sitting, std::size_t index);

 private:
  void resume(Paper& paper, const Sitting& sitting, const Submission& work);

  std::vector<Revision> revisions_;
  std::string id_, title_;
  unsigned version_;
  bool has_exact_names_;
  std::map<const SetQuestion*, std::shared_ptr<WorkedQuestion>> shared_;
};

}  // namespace bayeskit::homework
