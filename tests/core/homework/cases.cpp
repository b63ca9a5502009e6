#include "cases.hpp"

#include <stdexcept>

#include "convert/homework.hpp"

namespace bayeskit::testing {

Value book(std::string_view name) {
  static const Input textbook = fixture("textbook");
  for (const Input& each : textbook.items()) {
    if (each["name"].string() == name) return each["problem"].value();
  }
  throw std::out_of_range(std::string(name));
}

Value problem(std::string_view text) { return json(text).value(); }

Value estimating(std::string_view data, std::string_view options) {
  return Value::object({{"kind", "estimate"}, {"data", json(data).value()}, {"options", json(options).value()}});
}

Value clues() {
  return problem(R"({"kind": "given", "priors": {"A": "1/2", "B": "1/2"}, "query": {"p": true, "q": true},
    "likelihoods": {"p": {"A": 0.7, "B": 0.2}, "q": {"A": 0.6, "B": 0.15}}})");
}

Value with(Value problem, std::string_view fields) { return problem.assign(json(fields).value()); }

Value with_options(Value problem, std::string_view options) {
  return problem.set("options", with(problem.get("options"), options));
}

Address of_parameter(const char* step, const char* parameter) { return {.step = step, .parameter = parameter}; }

homework::Solution solution_of(const Value& problem, bool with_tables) {
  return homework::solve(convert::read_problem(problem), with_tables);
}

homework::Marks marks_of(const Value& problem, const std::vector<TypedAnswer>& answers) {
  return homework::check(convert::read_problem(problem), answers);
}

Feedback mark_of(const Value& problem, const Address& address, const std::string& typed) {
  return marks_of(problem, {{address, typed}}).marks[0];
}

std::string brief(const Feedback& mark) {
  return convert::write(mark.verdict).string() + (mark.cause ? ' ' + *mark.cause : "");
}

std::string brief(const Value& problem, const Address& address, const std::string& typed) {
  return brief(mark_of(problem, address, typed));
}

Briefs briefs(const Value& problem, const std::vector<TypedAnswer>& answers) {
  Briefs all;
  for (const Feedback& mark : marks_of(problem, answers).marks) all.push_back(brief(mark));
  return all;
}

std::string verdict(const Value& problem, const Address& address, const std::string& typed) {
  return verdicts(problem, {{address, typed}})[0];
}

Briefs verdicts(const Value& problem, const std::vector<TypedAnswer>& answers) {
  Briefs all = briefs(problem, answers);
  for (std::string& each : all) each = each.substr(0, each.find(' '));
  return all;
}

std::vector<TypedAnswer> answers_of(const homework::Solution& solution) {
  std::vector<TypedAnswer> answers;
  answers.reserve(solution.steps.size());
  for (const homework::SolvedStep& step : solution.steps) answers.push_back({step.prompt.address, step.answer});
  return answers;
}

}  // namespace bayeskit::testing
