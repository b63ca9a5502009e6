#include "classifier/learn/value_counts.hpp"

#include "classifier/learn/count_table.hpp"
#include "support/radix_sort.hpp"

namespace bayeskit {

void ValueCounts::add(double value, double count) {
  entries_.push_back({value, count});
  if (entries_.size() > 4 * in_order_ + 4096) static_cast<void>(sorted());
}

std::span<const ValueCounts::Entry> ValueCounts::sorted() const {
  if (in_order_ == entries_.size()) return entries_;
  radix_sort(entries_, [](const Entry& entry) { return entry.value; });
  std::size_t kept = 0;
  for (std::size_t i = 0; i < entries_.size();) {
    const double value = entries_[i].value;
    double added = 0;
    double removed = 0;
    for (; i < entries_.size() && entries_[i].value == value; ++i)
      (entries_[i].count > 0 ? added : removed) += entries_[i].count;
    if (const double count = remaining(added, -removed); count != 0) entries_[kept++] = {value, count};
  }
  entries_.resize(kept);
  in_order_ = kept;
  return entries_;
}

}  // namespace bayeskit
