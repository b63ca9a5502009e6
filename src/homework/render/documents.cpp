#include <algorithm>
#include <array>

#include "homework/render/latex_symbols.hpp"
#include "homework/render/solution.hpp"
#include "homework/sheet/sentences.hpp"

namespace bayeskit::homework {
namespace {

std::string escape_markdown(std::string_view text) {
  std::string result;
  for (const char character : text) {
    if (std::string_view("\\`*_[]<>|$&#~!@").contains(character)) result += '\\';
    if (character == '/' && result.ends_with(':')) result += '\\';  // or an address would become a link
    result += character == '\n' || character == '\r' ? ' ' : character;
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
constexpr Format latex{escape_latex,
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

// The steps of one kind, as LaTeX.
struct Section {
  const StepKind* kind;
  std::vector<std::string> lines{};
  Text explanation{};
};

std::vector<Section> sections_of(const Worksheet& sheet, bool with_working) {
  std::vector<Section> sections;
  for (const Step& step : sheet.steps) {
    if (!(with_working ? step.is_shown() : step.is_asked())) continue;
    auto own = std::ranges::find(sections, step.kind, &Section::kind);
    if (own == sections.end()) own = sections.insert(own, {step.kind});
    own->lines.push_back(with_working ? equation_of(step).latex : step.title.latex + R"( = \underline{\qquad\qquad})");
    if (with_working && !own->explanation.english.contains(step.explanation.english))
      add_sentence(own->explanation, step.explanation);
    // A density's parameters go before the likelihoods, though some of those came first.
    if (step.calculation.inputs.empty()) continue;
    const auto source =
        std::ranges::find(own, sections.end(), sheet.steps[step.calculation.inputs[0]].kind, &Section::kind);
    if (source != sections.end()) std::swap(*own, *source);
  }
  return sections;
}

Text document_in(const Format& format, const Worksheet& sheet, std::span<const Section> sections,
                 std::span<const Note> notes) {
  Text document;
  const auto add = [&](const Format::Around& around, const Text& prose) {
    put(document.english, around, format.escape(prose.english));
    put(document.chinese, around, format.escape(prose.chinese));
  };
  const auto add_to_both = [&](const Format::Around& around, const std::string& part) {
    put(document.english, around, part);
    put(document.chinese, around, part);
  };
  constexpr Format::Around paragraph{"", "\n\n"};
  add(paragraph, sheet.question);
  add_to_both({}, table_in(format, sheet));
  for (const Section& section : sections) {
    add(format.heading, say(section.kind->name));
    if (!section.explanation.english.empty()) add(paragraph, section.explanation);
    std::string items;
    for (const std::string& line : section.lines) put(items, format.item, line);
    add_to_both(format.list, items);
  }
  for (const Note& note : notes) add(paragraph, note.message);
  document.english.pop_back();
  document.chinese.pop_back();
  return document;
}

}  // namespace

Documents documents_of(const Worksheet& sheet, bool with_working) {
  const std::vector<Section> sections = sections_of(sheet, with_working);
  const auto notes = std::span(sheet.notes).first(with_working ? sheet.notes.size() : 0);
  const Text source = document_in(latex, sheet, sections, notes);
  return {document_in(markdown, sheet, sections, notes),
          {with_latex_symbols(source.english), with_latex_symbols(source.chinese)}};
}

}  // namespace bayeskit::homework
