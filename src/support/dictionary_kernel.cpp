#include "support/dictionary.hpp"

#include <boost/unordered/unordered_flat_set.hpp>
#include <cstring>
#include <string>
#include <vector>

#include "support/limits.hpp"

namespace bayeskit {
namespace {

constexpr std::size_t head_size = sizeof(std::uint64_t);

template <class Integer>
std::uint64_t load(const char* bytes) {
  Integer result = 0;
  std::memcpy(&result, bytes, sizeof result);
  return result;
}

// With its length, the head identifies any word of up to eight bytes, so most look-ups never leave the table.
std::uint64_t head_of(const char* bytes, std::size_t size) {
  if (size >= head_size) return load<std::uint64_t>(bytes);
  if (size >= 4) return load<std::uint32_t>(bytes) | load<std::uint32_t>(bytes + size - 4) << 32U;
  if (size == 0) return 0;
  return load<std::uint8_t>(bytes) | load<std::uint8_t>(bytes + size / 2) << 8U |
         load<std::uint8_t>(bytes + size - 1) << 16U;
}

struct Entry {
  std::uint64_t head;
  std::uint32_t size;
  std::uint32_t id;
};

struct Probe {
  explicit Probe(std::string_view text) : head(head_of(text.data(), text.size())), word(text) {}
  std::uint64_t head;
  std::string_view word;
};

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

  static std::uint64_t mix(std::uint64_t bits) {
    bits *= 0x9E3779B97F4A7C15U;
    return (bits ^ bits >> 32U) * 0xD6E8FEB86659FD93U;
  }
  std::size_t operator()(const Probe& probe) const {
    const std::size_t size = probe.word.size();
    std::uint64_t hash = mix(probe.head + size);
    for (std::size_t at = head_size; at < size; at += head_size) {
      hash = mix(hash ^ load<std::uint64_t>(probe.word.data() + std::min(at, size - head_size)));
    }
    return static_cast<std::size_t>(hash ^ hash >> 32U);
  }
  std::size_t operator()(const Entry& entry) const { return (*this)(Probe((*words)[entry.id])); }

  bool operator()(const Probe& probe, const Entry& entry) const {
    const std::size_t size = entry.size;
    if (probe.head != entry.head || probe.word.size() != size) return false;
    for (std::size_t at = head_size; at < size; at += head_size) {
      const std::size_t offset = std::min(at, size - head_size);
      if (load<std::uint64_t>(probe.word.data() + offset) != load<std::uint64_t>((*words)[entry.id].data() + offset))
        return false;
    }
    return true;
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
    words.starts.resize(id + 1);
    words.bytes.resize(words.starts.back());
    words.bytes += word;
    words.starts.push_back(static_cast<std::uint32_t>(words.bytes.size()));
    entries.insert(Entry{Probe(word).head, static_cast<std::uint32_t>(word.size()), id});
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
  const auto found = index_->entries.find(Probe(word));
  return found == index_->entries.end() ? absent : found->id;
}

std::uint32_t Dictionary::intern(std::string_view word) {
  const std::uint32_t id = find(word);
  return id == absent ? index_->add(word) : id;
}

std::string_view Dictionary::operator[](std::size_t id) const { return index_->words[id]; }
std::size_t Dictionary::size() const { return index_->entries.size(); }

void Dictionary::truncate(std::size_t size) {
  while (this->size() > size) index_->entries.erase(Probe((*this)[this->size() - 1]));
}

}  // namespace bayeskit
