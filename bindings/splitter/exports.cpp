// What bindings/js/table/splitter.ts calls. That file lays out the memory, past what the module starts with.
#include <array>
#include <cstdint>

#include "table/splitter.hpp"

// The address of the answer, which is five words, or null for irregular text.
extern "C" [[clang::export_name("split")]] const std::uint32_t* split(const char* text, std::uint32_t size,
                                                                      std::uint32_t first_line, char delimiter,
                                                                      bool has_quotes, std::uint32_t width, char* cells,
                                                                      std::uint32_t* starts, std::uint32_t* lines) {
  const auto found =
      bayeskit::split_rows({text, size}, first_line, {delimiter, has_quotes, width}, {cells, starts, lines});
  if (!found) return nullptr;
  static std::array<std::uint32_t, 5> answer;
  answer = {found->rows, found->size, found->next_line, found->spans_lines, bayeskit::is_ascii({text, size})};
  return answer.data();
}
