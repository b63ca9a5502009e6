#include <algorithm>
#include <array>

#include "homework/solution.hpp"

namespace bayeskit::homework {
namespace {

std::string escape_markdown(std::string_view text) {
  std::string result;
  for (const char character : text) {
    if (std::string_view("\\`*_[]<>|$&#~!@").contains(character)) result += '\\';
    result += character == '\n' || character == '\r' ? ' ' : character;
  }
  return result;
}

// Prose holds Greek letters and other symbols, which LaTeX has only in math mode.
std::string latex_prose(std::string_view text) {
  std::string result = escape_latex(text);
  for (const std::string_view symbol : {"α", "β", "θ", "λ", "μ", "σ", "²", "−", "Σ", "x̄"}) {
    const std::string command = '$' + math(symbol).latex + '$';
    for (auto at = result.find(symbol); at != std::string::npos; at = result.find(symbol, at)) {
      result.replace(at, symbol.size(), command);
    }
  }
  return result;
}

// Everything in which the two formats differ. Each pair goes around its part.
struct Format {
  using Around = std::array<std::string_view, 2>;

  std::string (*escape)(std::string_view);
  Around heading, list, item, row;
  std::string_view between_cells;
  bool is_latex;
};

constexpr Format markdown{escape_markdown, {"### ", "\n\n"}, {"", "\n"}, {"- $", "$\n"}, {"| ", " |\n"}, " | ", false};
constexpr Format latex{latex_prose,
                       {"\\subsection*{", "}\n"},
                       {"\\begin{itemize}\n", "\\end{itemize}\n\n"},
                       {"  \\item $\\displaystyle ", "$\n"},
                       {"  ", " \\\\\n"},
                       " & ",
                       true};

void put(std::string& document, const Format::Around& around, std::string_view part) {
  ((document += around[0]) += part) += around[1];
}

std::string table_in(const Format& format, const Worksheet& sheet) {
  if (sheet.table.empty()) return "";
  const std::size_t width = sheet.table[0].size();
  std::string result = format.is_latex ? "\\begin{tabular}{" + std::string(width, 'l') + "}\n" : "";
  for (const std::vector<std::string>& row : sheet.table) {
    // After \\, LaTeX would take a leading * as part of the command.
    std::string cells = format.is_latex && !row.empty() && row[0].starts_with('*') ? "{}" : "";
    for (const std::string& cell : row)
      (cells += &cell == row.data() ? "" : format.between_cells) += format.escape(cell);
    put(result, format.row, cells);
    if (&row != sheet.table.data()) continue;
    for (std::size_t i = 0; i < width && !format.is_latex; ++i) result += "| --- ";
    result += format.is_latex ? "  \\hline\n" : "|\n";
  }
  return result + (format.is_latex ? "\\end{tabular}\n\n" : "\n");
}

std::string document_in(const Format& format, Language language, const Worksheet& sheet, bool with_working) {
  std::string result = format.escape(sheet.question.in(language)) + "\n\n" + table_in(format, sheet);
  // Steps of one kind go under one heading, in the order in which the kinds first appear.
  std::vector<const StepKind*> kinds;
  for (const Step& step : sheet.steps) {
    if (step.kind != nullptr && step.is_listed && std::ranges::find(kinds, step.kind) == kinds.end())
      kinds.push_back(step.kind);
  }
  for (const StepKind* kind : kinds) {
    put(result, format.heading, format.escape(say(kind->name).in(language)));
    std::string items;
    for (const Step& step : sheet.steps) {
      if (step.kind != kind || !step.is_listed) continue;
      put(items, format.item,
          with_working ? equation_of(step).latex : step.title.latex + R"( = \underline{\qquad\qquad})");
    }
    put(result, format.list, items);
  }
  for (const Note& note : sheet.notes) {
    if (with_working) result += format.escape(note.message.in(language)) + "\n\n";
  }
  result.pop_back();
  return result;
}

Text document_in(const Format& format, const Worksheet& sheet, bool with_working) {
  return {document_in(format, Language::english, sheet, with_working),
          document_in(format, Language::chinese, sheet, with_working)};
}

}  // namespace

Value documents_of(const Worksheet& sheet, bool with_working) {
  return Value::object(
      {{"markdown", document_in(markdown, sheet, with_working)}, {"latex", document_in(latex, sheet, with_working)}});
}

}  // namespace bayeskit::homework
