#include "buffers.hpp"

#include <emscripten/bind.h>

#include <array>
#include <cstdlib>

#include "support/dictionary.hpp"

namespace bayeskit::bindings {

std::uintptr_t reserve(unsigned buffer, std::size_t bytes) {
  struct Memory {
    void* start;
    std::size_t size;
  };
  static std::array<Memory, static_cast<std::size_t>(Buffer::count)> buffers{};
  Memory& memory = buffers[buffer];
  if (bytes > memory.size) {
    void* grown = std::realloc(memory.start, bytes + text_padding);
    if (grown == nullptr) return 0;
    memory = {grown, bytes};
  }
  return address(memory.start);
}

EMSCRIPTEN_BINDINGS(buffers) { emscripten::function("reserve", &reserve); }

}  // namespace bayeskit::bindings
