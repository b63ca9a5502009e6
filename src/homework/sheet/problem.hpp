#pragma once

#include <span>
#include <utility>

#include "homework/sheet/address.hpp"

namespace bayeskit::homework {

// A problem of any kind. A kind is a struct with an overload of `work`, which checks it and builds its worksheet.
class Problem {
 public:
  // A strict problem accepts no rounding that the student does not show.
  template <class Kind>
    requires requires(const Kind& kind) { work(kind, Detail()); }
  Problem(Kind kind, bool is_strict = false)
      : Problem([kind = std::move(kind)](const Detail& detail) { return work(kind, detail); }, is_strict) {}
  Problem(Builder build, bool is_strict) : build_(std::move(build)), is_strict_(is_strict) {}

  [[nodiscard]] Worksheet worked(const Detail& detail) const;
  // A worksheet that has every step that these addresses name, if any has.
  [[nodiscard]] Worksheet worked_for(std::span<const Address> addresses, Detail detail) const;
  [[nodiscard]] Problem under(const Convention& convention) const;

 private:
  Builder build_;
  bool is_strict_;
};

}  // namespace bayeskit::homework
