#include "estimation/data_reader.hpp"

#include <algorithm>

#include "support/limits.hpp"
#include "table/label_table.hpp"
#include "table/number_reader.hpp"

namespace bayeskit::estimation {
namespace {

constexpr Message outside{"outside-support",
                          "{option} is {value}, but a value of this {family} distribution must be {support}.",
                          "{option} 为 {value}，但该 {family} 分布的取值应为{support}。"};
constexpr Message missing{"missing-value", "{option} is missing or NaN. Leave it out, or fill it in.",
                          "{option} 缺失或为 NaN。请删去或补上。"};
constexpr Message marked_missing{
    "missing-value",
    "{option} is \"{value}\", which marks a missing value. Leave it out, or fill it in. To count it as a value, list it in the levels of a categorical.",
    "{option} 为“{value}”，表示缺失值。请删去或补上；若它确是一个取值，请使用类别分布并在 levels 中列出。"};
constexpr Message out_of_scale{"limit-exceeded",
                               "The size of {option} is {value}, and must be from {least} to {most}. Change the units.",
                               "{option} 的大小为 {value}，应在 {least} 到 {most} 之间。请换用别的单位。"};

constexpr std::array<std::uint32_t, 1> value_column{0};
constexpr std::array<std::uint32_t, 1> weight_column{1};

bool is_blank(const Cell& cell) { return cell.kind == CellKind::text && cell.text.empty(); }

LabelTable table_of(const std::vector<Label>& values, const std::optional<RawData>& weights = {}) {
  if (weights && weights->size() != values.size())
    Place("options.weights")
        .reject(std::vector<Label>(*weights), {"an array of length {n}", "长度为 {n} 的数组"}, {{"n", values.size()}});
  std::vector<std::vector<StoredCell>> rows;
  rows.reserve(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) rows.push_back({values[i], weights ? (*weights)[i] : Label()});
  return {weights ? std::vector<std::string>{"data", "weights"} : std::vector<std::string>{"data"}, std::move(rows)};
}

void check_scale(const std::string& option, double size, double most) {
  if (size <= most && (size == 0 || size >= 1 / limits::magnitude)) return;
  fail(out_of_scale, {{"option", option}, {"value", size}, {"least", 1 / limits::magnitude}, {"most", most}});
}

}  // namespace

DataReader::DataReader(Table& table, SamplingModel& model, Place place, std::span<const std::string> keys)
    : is_exact(table.rows <= limits::exact_rows), table_(table), model_(model), place_(std::move(place)), keys_(keys) {}

Place DataReader::place_of(std::size_t row) const { return keys_.empty() ? place_[row] : place_[keys_[row]]; }

void DataReader::refuse(const Cell& cell, std::size_t row) const {
  const std::string option = place_of(row).path;
  if (cell.is_empty() || is_blank(cell)) fail(missing, {{"option", option}, {"position", row}});
  if (cell.kind == CellKind::text && marks_missing(cell.text))
    fail(marked_missing, {{"option", option}, {"position", row}, {"value", cell}});
  fail(outside,
       {{"option", option}, {"position", row}, {"value", cell}, {"family", model_.name}, {"support", model_.support}});
}

std::size_t DataReader::read_weights(std::size_t first, std::size_t count) {
  const Block block = table_.read(first, count, weight_column);
  weights_.resize(block.rows);
  for (std::size_t i = 0; i < block.rows; ++i) {
    const Cell cell = block.cell(i, 0);
    weights_[i] = cell.number;
    if (!is_exact && cell.kind == CellKind::number && cell.number >= 0 && cell.number <= limits::magnitude) continue;
    const Place place = keys_.empty() ? Place("options.weights")[first + i] : place_of(first + i);
    const Quantity weight = within(Bound::non_negative, read_quantity({cell, place.path}), place, label_of(cell));
    weights_[i] = weight.value();
    if (is_exact) exact_[i].weight = weight;
  }
  return block.rows;
}

double DataReader::read_code(const Cell& cell, std::size_t row) {
  if (!std::isfinite(cell.number) || cell.kind > CellKind::text || is_blank(cell)) refuse(cell, row);
  const auto code = cell.kind == CellKind::text ? model_.code(cell.text) : model_.code(to_value(cell).spelled());
  if (!code) refuse(cell, row);
  constexpr int most_small = 10'000;
  if (cell.kind == CellKind::number && cell.number >= 0 && cell.number < most_small && is_whole(cell.number)) {
    const auto position = static_cast<std::size_t>(cell.number);
    small_codes_.resize(std::max(small_codes_.size(), position + 1), NAN);
    small_codes_[position] = *code;
  }
  return *code;
}

std::span<const double> DataReader::read_values(const Block& block) {
  const bool is_plain = block.kinds == nullptr && !is_exact;
  if (is_plain && !model_.takes_labels) return {block.slots, block.rows};
  values_.resize(block.rows);
  for (std::size_t i = 0; i < block.rows; ++i) {
    if (is_plain) i += look_up({block.slots + i, block.rows - i}, small_codes_, &values_[i]);
    if (i == block.rows) break;
    const Cell cell = block.cell(i, 0);
    const std::size_t row = block.first_row + i;
    if (model_.takes_labels || cell.kind <= CellKind::boolean) {
      values_[i] = model_.takes_labels ? read_code(cell, row) : cell.number;
      if (is_exact && std::isfinite(values_[i])) exact_[i].value = Quantity::decimal(values_[i]);
      continue;
    }
    // A word where 0 or 1 belongs is best answered by the support, which says how to name a success.
    if (model_.trials == 1 && !Quantity::parse(cell.text)) refuse(cell, row);
    const Quantity value = read_quantity({cell, place_of(row).path});
    values_[i] = value.value();
    if (is_exact) exact_[i].value = value;
  }
  return values_;
}

void DataReader::check(const ValueBatch& batch, const Block& block) const {
  const Scan& all = batch.scanned;
  if (model_.takes_labels || (all.is_finite() && model_.supports(all.least) && model_.supports(all.greatest) &&
                              (!model_.is_discrete || are_whole(batch.values)))) {
    return;
  }
  for (std::size_t i = 0; i < block.rows; ++i) {
    // A frequency table may list a value that cannot occur, and did not.
    if (!weights_.empty() && weights_[i] == 0) continue;
    if (!model_.supports(batch.values[i])) refuse(block.cell(i, 0), block.first_row + i);
  }
}

std::size_t DataReader::read_batch(std::size_t first, std::size_t count, Accumulator& accumulator) {
  if (is_exact) exact_.assign(count, {});
  if (table_.width() > 1) count = read_weights(first, count);
  const Block block = table_.read(first, count, value_column);
  ValueBatch batch{read_values(block), {}};
  batch.scanned = scan(batch.values);
  check(batch, block);
  if (is_exact) exact_.resize(block.rows);
  if (table_.width() > 1) {
    std::size_t kept = 0;
    values_.resize(block.rows);
    for (std::size_t i = 0; i < block.rows; ++i) {
      if (weights_[i] == 0) continue;
      if (is_exact) exact_[kept] = exact_[i];
      values_[kept] = batch.values[i];
      weights_[kept++] = weights_[i];
    }
    if (is_exact) exact_.resize(kept);
    const auto values = std::span(values_).first(kept);
    batch = {values, scan(values), std::span(weights_).first(kept)};
  }
  if (const double size = std::max(-batch.scanned.least, batch.scanned.greatest); size > limits::magnitude) {
    check_scale(place_.path, size, limits::magnitude);
  }
  batch.exact = exact_;
  accumulator.add(batch);
  return block.rows;
}

void DataReader::read(std::size_t first, std::size_t end, Accumulator& accumulator) {
  while (first < end) first += read_batch(first, std::min(end - first, ValueBatch::most), accumulator);
}

SampleStatistics DataReader::read_all() {
  Accumulator accumulator(model_);
  read(0, table_.rows, accumulator);
  SampleStatistics sample = accumulator.sample();
  check_scale(place_.path, std::max(-sample.least->value(), sample.greatest->value()), limits::magnitude);
  check_scale(keys_.empty() ? "options.weights" : place_.path, sample.n.value(), limits::observations);
  return sample;
}

SampleStatistics read_sample(SamplingModel& model, const Data& data, const Place& place,
                             const std::optional<RawData>& weights, const Place& options_place) {
  if (const auto* values = std::get_if<RawData>(&data)) {
    LabelTable table = table_of(*values, weights);
    return DataReader(table, model, place).read_all();
  }
  if (weights) {
    options_place["weights"].reject(std::vector<Label>(*weights),
                                    {"left out when the data are a summary", "空（数据已是汇总量）"});
  }
  const auto& summary = std::get<SampleSummary>(data);
  refuse_unused(model, summary, place);
  if (!summary.counts) return read_summary(model, summary, place);
  std::vector<std::string> keys;
  RawData values;
  RawData times;
  for (const auto& [key, count] : *summary.counts) {
    // Keys are strings, even where they were booleans.
    const bool is_boolean = !model.takes_labels && (key == "true" || key == "false");
    keys.push_back(key);
    values.push_back(is_boolean ? Label(key == "true") : Label(key));
    times.push_back(count);
  }
  LabelTable table = table_of(values, times);
  return DataReader(table, model, place["counts"], keys).read_all();
}

std::vector<SampleStatistics> read_singly(SamplingModel& model, const RawData& values, const Place& place) {
  LabelTable table = table_of(values);
  DataReader reader(table, model, place);
  std::vector<SampleStatistics> samples;
  for (std::size_t i = 0; i < values.size(); ++i) {
    Accumulator accumulator(model);
    reader.read(i, i + 1, accumulator);
    samples.push_back(accumulator.sample());
  }
  return samples;
}

}  // namespace bayeskit::estimation
