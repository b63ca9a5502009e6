#include "support/dictionary.hpp"

#include <algorithm>
#include <bit>
#include <boost/unordered/unordered_flat_set.hpp>
#include <cstring>
#include <string>
#include <vector>

#include "support/limits.hpp"

namespace bayeskit {
namespace {

// A word of up to this many bytes lies whole in its table entry, so most look-ups never leave the table.
constexpr std::size_t inline_bytes = 11;

template <class Integer>
Integer load(const char* bytes) {
  Integer result = 0;
  std::memcpy(&result, bytes, sizeof result);
  return result;
}

std::uint64_t mix(std::uint64_t bits) {
  bits *= 0x9E3779B97F4A7C15U;
  return bits ^ bits >> 32U;
}

// A short word's bytes and length. For a longer one, `head` is a hash of it and `tail` is `long_word`.
struct Key {
  static constexpr std::uint32_t long_word = UINT32_MAX;
  std::uint64_t head;
  std::uint32_t tail;
};

struct Entry {
  std::uint64_t head;
  std::uint32_t tail;
  std::uint32_t id;
};

// The mask of n bytes starts n before the zeros do.
constexpr std::string_view masks("\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\0\0\0\0\0\0\0\0\0\0\0\0",
                                 2 * inline_bytes + 1);

[[gnu::noinline]] Key long_key(const char* bytes, std::size_t size) {
  std::uint64_t hash = size;
  for (std::size_t at = 0; at < size; at += sizeof hash)
    hash = mix(hash ^ load<std::uint64_t>(bytes + std::min(at, size - sizeof hash)));
  return {hash, Key::long_word};
}

inline Key padded_key(const char* bytes, std::size_t size) {
  if (size > inline_bytes) return long_key(bytes, size);
  const char* mask = masks.data() + inline_bytes - size;
  return {load<std::uint64_t>(bytes) & load<std::uint64_t>(mask),
          (load<std::uint32_t>(bytes + 8) & load<std::uint32_t>(mask + 8)) | static_cast<std::uint32_t>(size) << 24U};
}

struct Probe {
  Key key;
  std::string_view word;
};

std::uint64_t load_up_to_eight(const char* bytes, std::size_t size) {
  static_assert(std::endian::native == std::endian::little);
  if (size >= 4)
    return load<std::uint32_t>(bytes) | std::uint64_t{load<std::uint32_t>(bytes + size - 4)} << 8 * (size - 4);
  std::uint64_t result = 0;
  while (size-- > 0) result = result << 8U | load<std::uint8_t>(bytes + size);
  return result;
}

// The same key, for a word that nothing may follow.
Probe probe_for(std::string_view word) {
  const char* const bytes = word.data();
  const std::size_t size = word.size();
  if (size > inline_bytes) return {long_key(bytes, size), word};
  const std::size_t first = std::min<std::size_t>(size, 8);
  const auto tail = static_cast<std::uint32_t>(load_up_to_eight(bytes + first, size - first) | size << 24U);
  return {{load_up_to_eight(bytes, first), tail}, word};
}

// All words end to end: word i runs from starts[i] to starts[i + 1].
struct Words {
  std::string bytes;
  std::vector<std::uint32_t> starts{0};

  std::string_view operator[](std::size_t id) const { return {bytes.data() + starts[id], starts[id + 1] - starts[id]}; }
};

// Both the hash and the equality of the table.
struct Matcher {
  using is_transparent = void;
  using is_avalanching = std::true_type;
  const Words* words;

  static std::size_t hash(std::uint64_t head, std::uint32_t tail) {
    return static_cast<std::size_t>(mix(mix(head) + tail));
  }
  std::size_t operator()(const Probe& probe) const { return hash(probe.key.head, probe.key.tail); }
  std::size_t operator()(const Entry& entry) const { return hash(entry.head, entry.tail); }

  bool operator()(const Probe& probe, const Entry& entry) const {
    return probe.key.head == entry.head && probe.key.tail == entry.tail &&
           (entry.tail != Key::long_word || (*words)[entry.id] == probe.word);
  }
  bool operator()(const Entry& left, const Entry& right) const { return left.id == right.id; }
};

}  // namespace

struct Dictionary::Index {
  Words words;
  boost::unordered_flat_set<Entry, Matcher, Matcher> entries{0, Matcher{&words}, Matcher{&words}};

  [[gnu::noinline]] std::uint32_t add(std::string_view word) {
    const auto id = static_cast<std::uint32_t>(entries.size());
    limits::check(id + 1, limits::distinct_values, {"different values or words in a column", "一列中不同的取值或词"});
    // Cutting back first discards whatever an allocation failure left behind.
    while (words.starts.size() > id + 1) words.starts.pop_back();
    if (words.bytes.size() > words.starts.back()) words.bytes.resize(words.starts.back());
    words.bytes += word;
    words.starts.push_back(static_cast<std::uint32_t>(words.bytes.size()));
    const Key key = probe_for(word).key;
    entries.insert(Entry{key.head, key.tail, id});
    return id;
  }
};

Dictionary::Dictionary() : index_(std::make_unique<Index>()) {}
Dictionary::Dictionary(Dictionary&&) noexcept = default;
Dictionary::~Dictionary() = default;

Dictionary::Dictionary(const Dictionary& other) : Dictionary() {
  for (std::size_t id = 0; id < other.size(); ++id) index_->add(other[id]);
}

Dictionary& Dictionary::operator=(Dictionary other) noexcept {
  index_.swap(other.index_);
  return *this;
}

[[gnu::noinline]] std::uint32_t Dictionary::find(std::string_view word) const {
  const auto found = index_->entries.find(probe_for(word));
  return found == index_->entries.end() ? absent : found->id;
}

bool Dictionary::find_all(const char* padded_text, std::span<const Slice> words, std::uint32_t* ids) const {
  const auto& entries = index_->entries;
  bool are_known = true;
  for (const auto [start, size] : words) {
    const auto found = entries.find(Probe{padded_key(padded_text + start, size), {padded_text + start, size}});
    are_known &= found != entries.end();
    *ids++ = found == entries.end() ? absent : found->id;
  }
  return are_known;
}

std::uint32_t Dictionary::intern(std::string_view word) {
  const std::uint32_t id = find(word);
  return id == absent ? index_->add(word) : id;
}

void Dictionary::reserve(std::size_t words) { index_->entries.reserve(std::min(words, limits::distinct_values)); }

std::string_view Dictionary::operator[](std::size_t id) const { return index_->words[id]; }
std::size_t Dictionary::size() const { return index_->entries.size(); }

void Dictionary::truncate(std::size_t size) {
  while (this->size() > size) index_->entries.erase(probe_for((*this)[this->size() - 1]));
}

}  // namespace bayeskit
