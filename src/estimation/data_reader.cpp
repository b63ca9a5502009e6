#include "estimation/data_reader.hpp"

#include <algorithm>

#include "support/limits.hpp"
#include "table/number_reader.hpp"
#include "table/value_table.hpp"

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

void check_scale(const std::string& option, double size, double most) {
  if (size <= most && (size == 0 || size >= 1 / limits::magnitude)) return;
  fail(out_of_scale, {{"option", option}, {"value", size}, {"least", 1 / limits::magnitude}, {"most", most}});
}

}  // namespace

DataReader::DataReader(Table& table, Model& model, std::string path, std::span<const std::string> keys)
    : is_exact(table.rows <= limits::exact_rows), table_(table), model_(model), path_(std::move(path)), keys_(keys) {}

Input DataReader::value_at(const Cell& cell, std::size_t row) const {
  return {cell, keys_.empty() ? path_ + '[' + std::to_string(row) + ']' : path_ + '.' + keys_[row]};
}

void DataReader::refuse(const Cell& cell, std::size_t row) const {
  const std::string option = value_at(cell, row).path();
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
    const Quantity weight = read_non_negative(
        keys_.empty() ? Input(cell, "options.weights[" + std::to_string(first + i) + ']') : value_at(cell, first + i));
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
    const Quantity value = read_quantity(value_at(cell, row));
    values_[i] = value.value();
    if (is_exact) exact_[i].value = value;
  }
  return values_;
}

void DataReader::check(const Batch& batch, const Block& block) const {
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

std::size_t DataReader::read_batch(std::size_t first, std::size_t count, Tally& tally) {
  if (is_exact) exact_.assign(count, {});
  if (table_.width() > 1) count = read_weights(first, count);
  const Block block = table_.read(first, count, value_column);
  Batch batch{read_values(block), {}};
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
    check_scale(path_, size, limits::magnitude);
  }
  batch.exact = exact_;
  tally.add(batch);
  return block.rows;
}

void DataReader::read(std::size_t first, std::size_t end, Tally& tally) {
  while (first < end) first += read_batch(first, std::min(end - first, Batch::most), tally);
}

Sample DataReader::read_all() {
  Tally tally(model_);
  read(0, table_.rows, tally);
  Sample sample = tally.sample();
  check_scale(path_, std::max(-sample.least->value(), sample.greatest->value()), limits::magnitude);
  check_scale(keys_.empty() ? "options.weights" : path_, sample.n.value(), limits::observations);
  return sample;
}

Sample read_sample(Model& model, const Input& data, const Input& weights) {
  if (data.value().is_list()) {
    Value columns = Value::object({{"data", data.value()}});
    if (weights) columns.set("weights", weights.value());
    ValueTable table(Input(columns, "options"));
    return DataReader(table, model, data.path()).read_all();
  }
  if (!data.value().is_object()) data.reject({"an array of values, or a summary", "观测值数组或汇总量"});
  if (weights) weights.reject({"left out when the data are a summary", "空（数据已是汇总量）"});
  const Input counts = data["counts"];
  if (!counts) return read_summary(model, data);
  data.allow({"counts"});
  Value values = Value::list();
  Value times = Value::list();
  for (const std::string& key : counts.keys()) {
    // Keys are strings, even where they were booleans.
    const bool is_boolean = !model.takes_labels && (key == "true" || key == "false");
    values.push(is_boolean ? Value(key == "true") : Value(key));
    times.push(counts.value().at(times.size()));
  }
  ValueTable table(Input(Value::object({{"data", values}, {"weights", times}})));
  return DataReader(table, model, counts.path(), counts.keys()).read_all();
}

}  // namespace bayeskit::estimation
