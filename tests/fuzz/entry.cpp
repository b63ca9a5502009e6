#include <cstdint>

#include "fuzz.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace bayeskit::fuzz;
  attempt([&] { exercise({reinterpret_cast<const char*>(data), size}); });
  return 0;
}
