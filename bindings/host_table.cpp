#include "host_table.hpp"

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <algorithm>

#include "buffers.hpp"
#include "support/limits.hpp"

namespace bayeskit::bindings {
namespace {

// The wrapper's `Host`.
emscripten::val& host() {
  static emscripten::val object;
  return object;
}

void connect(const emscripten::val& object) { host() = object; }

}  // namespace

Block written_block(Layout layout, std::size_t first_row, std::size_t rows, std::size_t width) {
  Block block{.first_row = first_row, .rows = rows, .width = width, .slots = contents<double>(Buffer::slots)};
  if (layout == Layout::cells) {
    block.kinds = contents<CellKind>(Buffer::kinds);
    block.text = contents<char>(Buffer::text);
  } else if (layout == Layout::sparse) {
    block.row_starts = contents<std::uint32_t>(Buffer::row_starts);
    block.indices = contents<std::uint32_t>(Buffer::indices);
  } else if (layout == Layout::integers) {
    block.integers = contents<std::int32_t>(Buffer::slots);
    block.slots = nullptr;
  }
  return block;
}

HostTable::HostTable(const Input& description) : id_(static_cast<int>(description["id"].number())) {
  const Value& given = description.value();
  rows = static_cast<std::size_t>(given.get("rows").number());
  matrix_width = static_cast<std::size_t>(given.get("matrixWidth").number());
  is_sparse = given.get("sparse").boolean();
  has_lines = given.get("hasLines").boolean();
  limits::check(given.get("names").size(), limits::columns, {"columns", "列"});
  limits::check(matrix_width, limits::distinct_values, {"columns", "列"});
  names = description["names"].strings();
  reading.override_with(description["reading"]);
}

Block HostTable::read(std::size_t first, std::size_t count, Selection columns) {
  const int written =
      host().call<int>("read", id_, first, std::min(count, rows - first), address(columns.data()), columns.size());
  // The wrapper has kept its own error, and throws that once the core has unwound.
  if (written == 0) fail({"read-failed", "", ""});
  return written_block(static_cast<Layout>(host()["layout"].as<int>()), first, static_cast<std::size_t>(written),
                       columns.size());
}

std::size_t HostTable::row_number(std::size_t row) const {
  return row < rows ? host().call<std::size_t>("line", id_, row) : row + 1;
}

void deliver(std::size_t first_row, std::span<const std::int32_t> best, const double* probabilities,
             std::size_t classes, const double* log_scores) {
  if (!host().call<bool>("deliver", first_row, best.size(), address(best.data()), address(probabilities), classes,
                         address(log_scores)))
    throw std::bad_alloc();
}

void report_progress(double share) {
  // The wrapper throws the caller's own error in this one's place.
  if (!host().call<bool>("report", share)) throw std::bad_alloc();
}

EMSCRIPTEN_BINDINGS(host) { emscripten::function("connect", &connect); }

}  // namespace bayeskit::bindings
