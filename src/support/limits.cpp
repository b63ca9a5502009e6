#include "support/limits.hpp"

namespace bayeskit::limits {

void check(std::uint64_t size, std::uint64_t limit, const Phrase& what) {
  constexpr Message exceeded{"limit-exceeded", "Too many {what}: {size}, where the limit is {limit}.",
                             "{what}过多：共 {size}，上限为 {limit}。"};
  if (size > limit) fail(exceeded, {{"what", say(what)}, {"size", size}, {"limit", limit}});
}

}  // namespace bayeskit::limits
