#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace bayeskit {

// A piece of some text.
struct Slice {
  std::uint32_t start;
  std::uint32_t size;
};

// Text that is looked up in bulk must be followed by this many readable bytes.
constexpr std::size_t text_padding = 16;

// Numbers strings 0, 1, 2, … in order of first appearance.
class Dictionary {
 public:
  static constexpr std::uint32_t absent = UINT32_MAX;

  Dictionary();
  Dictionary(const Dictionary& other);
  Dictionary(Dictionary&&) noexcept;
  Dictionary& operator=(Dictionary other) noexcept;
  ~Dictionary();

  [[nodiscard]] std::uint32_t find(std::string_view word) const;
  // Several times faster than one by one: it reads past each word where `find` would branch on its length.
  // Says whether every word is known.
  bool find_all(const char* padded_text, std::span<const Slice> words, std::uint32_t* ids) const;
  std::uint32_t intern(std::string_view word);
  void reserve(std::size_t words);
  [[nodiscard]] std::string_view operator[](std::size_t id) const;
  [[nodiscard]] std::size_t size() const;

  // Drops the newest words, which undoes a failed call.
  void truncate(std::size_t size);

 private:
  struct Index;
  std::unique_ptr<Index> index_;
};

}  // namespace bayeskit
