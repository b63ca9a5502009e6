#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <utility>

#include "formula/expr.hpp"

namespace bayeskit::algebra {

// Recent results of a function of one expression. A derivation is in letters, so each estimate of a family, and each
// student of a class, asks for the same few again. Declare one `thread_local`.
template <class Result>
class Memo {
 public:
  // `work` must depend on nothing but the key. It may use this memo in turn.
  template <class Work>
  Result recall(const Expr& key, const Work& work) {
    if (key.weight() > heaviest_key) return work();
    std::optional<Entry>& slot = slots_[key.spelling_hash() % slots_.size()];
    if (slot && slot->key.is_spelt_as(key)) return slot->result;
    Result result = work();
    slot = Entry{key, result};
    return result;
  }

 private:
  static constexpr std::size_t heaviest_key = 200;  // which bounds the memory that is kept

  struct Entry {
    Expr key;
    Result result;
  };
  std::array<std::optional<Entry>, 256> slots_;
};

}  // namespace bayeskit::algebra
