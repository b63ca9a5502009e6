#pragma once

#include <cstddef>
#include <cstdint>

namespace bayeskit::bindings {

// The reused memory through which everything crosses. bindings/js/memory.ts lists them in the same order.
enum class Buffer : std::uint8_t { message, slots, kinds, text, row_starts, indices, count };

// Grows a buffer, keeping its contents, and gives its address: 0 when memory has run out.
std::uintptr_t reserve(unsigned buffer, std::size_t bytes);

template <class Item>
Item* contents(Buffer buffer) {
  return reinterpret_cast<Item*>(reserve(static_cast<unsigned>(buffer), 0));  // NOLINT(performance-no-int-to-ptr)
}

inline std::uintptr_t address(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

}  // namespace bayeskit::bindings
