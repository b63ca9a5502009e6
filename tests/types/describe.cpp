// Prints the converter's tables as JSON, for check.mjs to compare with the TypeScript declarations.
#include <array>
#include <iostream>
#include <map>
#include <string>

#include "convert/classifier.hpp"
#include "convert/course.hpp"
#include "convert/estimation.hpp"
#include "convert/evaluation.hpp"
#include "convert/problems.hpp"

namespace {

using namespace bayeskit;
using convert::Table;
using convert::Type;

struct Root {
  const char* name;  // as bindings/js/index.ts exports it
  const Type* type;
};

template <class Item>
constexpr const Type* taken = &Table<Item, true>::type;
template <class Item>
constexpr const Type* returned = &Table<Item, false>::type;

// What a call takes or returns. The types inside these are compared too.
constexpr auto roots = std::to_array<Root>({
    {"ColumnOptions", taken<ColumnOptions>},
    {"FitOptions", taken<FitOptions>},
    {"Settings", taken<SettingOptions>},
    {"AlphaOptions", taken<evaluation::AlphaOptions>},
    {"AlphaChoice", returned<evaluation::AlphaChoice>},
    {"Calibration", returned<evaluation::Calibration>},
    {"DependenceOptions", taken<evaluation::DependenceOptions>},
    {"DependentPair", returned<evaluation::DependentPair>},
    {"ClassMetrics", returned<evaluation::ClassMetrics>},
    {"RocCurve", returned<evaluation::RocCurve>},
    {"HeldOutScore", returned<evaluation::Score>},
    {"Choice", returned<evaluation::Choice>},
    {"EmSettings", taken<evaluation::EmSettings>},
    {"RangeOptions", taken<evaluation::RangeOptions>},
    {"ClassDensities", returned<evaluation::ClassDensities>},
    {"Boundary", returned<decisions::Boundary>},
    {"ErrorRate", returned<decisions::ErrorRates>},
    {"PruneOptions", taken<PruneOptions>},
    {"Evidence", returned<Clue>},
    {"ParameterCount", returned<ParameterCount>},
    {"EstimateData", taken<estimation::Data>},
    {"EstimateOptions", taken<estimation::EstimateOptions>},
    {"CurveOptions", taken<estimation::PlotOptions>},
    {"SampleOptions", taken<estimation::SampleOptions>},
    {"SimulateOptions", taken<estimation::SimulateOptions>},
    {"Estimate", returned<estimation::Estimate>},
    {"Curve", returned<estimation::Curve>},
    {"Contours", returned<estimation::Contours>},
    {"Grid", returned<estimation::Grid>},
    {"Path", returned<estimation::Path>},
    {"SamplingDistribution", returned<estimation::SamplingDistribution>},
    {"FamilyDescription", returned<estimation::FamilyDescription>},
    {"Problem", taken<convert::StoredProblem>},
    {"Solution", returned<homework::Solution>},
    {"Mark", returned<homework::Feedback>},
    {"ConventionMatch", returned<convert::MatchWithOptions>},
    {"GenerateOptions", taken<homework::GenerateOptions>},
    {"OpenAssignmentOptions", taken<homework::OpenOptions>},
    {"StudentWork", taken<homework::StudentWork>},
    {"MarkClassOptions", taken<homework::ClassOptions>},
    {"Paper", returned<homework::Paper>},
    {"Submission", returned<homework::Submission>},
    {"ClassMarks", returned<homework::ClassMarks>},
});

// Adds a type and all that it holds, and gives its number.
std::size_t describe(const Type* type, std::map<const Type*, std::size_t>& numbers, std::string& json) {
  const auto [entry, is_new] = numbers.emplace(type, numbers.size());
  if (!is_new) return entry->second;
  constexpr std::array forms{"leaf", "enumeration", "record", "optional", "list", "map", "variant"};
  std::string members;
  for (const convert::Member& member : type->members) {
    const std::size_t inner = member.type == nullptr ? 0 : describe(member.type, numbers, json);
    members += std::string(members.empty() ? "" : ",") + R"({"key":")" + member.key + R"(","flags":)" +
               std::to_string(member.flags) + R"(,"type":)" + std::to_string(inner) + '}';
  }
  json += (json.empty() ? "\"" : ",\"") + std::to_string(entry->second) + R"(":{"form":")" +
          forms[static_cast<std::size_t>(type->form)] + R"(","kinds":)" + std::to_string(type->kinds) + R"(,"tag":")" +
          (type->tag == nullptr ? "" : type->tag) + R"(","members":[)" + members + "]}";
  return entry->second;
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape)
  std::map<const Type*, std::size_t> numbers;
  std::string types;
  std::cout << R"({"roots":[)";
  for (const Root& root : roots) {
    std::cout << (&root == roots.data() ? "" : ",") << "[\"" << root.name << "\","
              << describe(root.type, numbers, types) << ']';
  }
  std::cout << R"(],"types":{)" << types << "}}\n";
}
