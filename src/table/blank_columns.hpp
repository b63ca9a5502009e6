#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "table/block.hpp"

namespace bayeskit {

// Which columns of a block hold only missing cells. Where each row has a few of thousands of keys that is nearly all of
// them, and one pass along the rows costs far less than reading each. In any other block it finds none.
class BlankColumns {
 public:
  void find_in(const Block& block);

  [[nodiscard]] bool empty() const { return is_filled_.empty(); }
  [[nodiscard]] bool contains(std::size_t column) const { return !empty() && is_filled_[column] == 0; }

 private:
  std::vector<std::int64_t> is_filled_;  // as wide as a double, so that the pass is vectorised
};

}  // namespace bayeskit
