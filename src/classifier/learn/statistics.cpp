#include "classifier/learn/statistics.hpp"

#include <algorithm>

#include "support/limits.hpp"
#include "support/sort.hpp"

namespace bayeskit {
namespace {

constexpr Message never_held{
    "never-learnt", "These rows cannot be forgotten: the model's counts for \"{column}\" cannot have held them.",
    "无法遗忘这些行：模型中“{column}”的计数不可能包含它们。"};
constexpr Message loses_precision{
    "precision-lost",
    "These rows cannot be forgotten: they dwarf the rest of \"{column}\", whose variance would be lost to rounding. Fit the remaining rows afresh.",
    "无法遗忘这些行：它们远大于“{column}”列的其余值，方差会因舍入而丢失。请用剩余的行重新拟合。"};

constexpr double finest_weight_scale = 1e6;

void add_to(std::vector<double>& totals, const std::vector<double>& parts) {
  for (std::size_t i = 0; i < parts.size(); ++i) totals[i] += parts[i];
}

bool take_from(std::vector<double>& totals, const std::vector<double>& parts) {
  for (std::size_t i = 0; i < parts.size(); ++i) totals[i] = remaining(totals[i], parts[i]);
  return std::ranges::all_of(totals, [](double total) { return total >= 0; });
}

// No column can have seen more of a class than there is of it.
bool fits_within(const std::vector<double>& parts, const std::vector<double>& totals) {
  for (std::size_t c = 0; c < totals.size(); ++c) {
    if (parts[c] > totals[c] * (1 + 1e-9)) return false;
  }
  return true;
}

bool subtract_words(WordCounts& words, const WordCounts& other, EventModel model) {
  if (!words.counts.subtract(other.counts) || !words.missing.subtract(other.missing) ||
      !take_from(words.documents, other.documents)) {
    return false;
  }
  words.sum_margins();
  const bool counts_documents = model == EventModel::bernoulli || model == EventModel::binary;
  for (std::size_t c = 0; c < words.documents.size(); ++c) {
    if (words.documents[c] == 0 && words.by_class[c] > 0) return false;
    if (!counts_documents || other.documents[c] == 0) continue;
    for (std::size_t word = 0; word < words.counts.levels(); ++word) {
      if (words.counts.at(word, c) + words.missing.at(word, c) > words.documents[c] * (1 + 1e-9)) return false;
    }
  }
  return true;
}

}  // namespace

void WordCounts::sum_margins() {
  by_word = counts.level_totals();
  by_class = counts.class_totals();
  by_class.resize(documents.size());
}

Statistics::Statistics(const Schema& schema)
    : gaussians{.columns = schema.gaussians, .moments = {}, .exact = {}, .values = {}},
      densities{.columns = schema.densities, .moments = {}, .exact = {}, .values = {}},
      categories(schema.categories.size()),
      words(schema.words.size()),
      joints(schema.joints.size()) {
  if (std::ranges::none_of(gaussians.columns, &Column::follows_data)) return;
  for (const Column* column : gaussians.columns) few_values.push_back({.is_kept = column->follows_data});
}

void Statistics::grow(const Schema& schema) {
  const std::size_t classes = schema.class_count();
  const std::uint64_t numeric_cells = std::uint64_t{classes} * schema.offset(ColumnKind::categorical);
  limits::check(numeric_cells, limits::numeric_cells, {"numeric columns × classes", "数值列数 × 类别数"});
  if (numeric_cells > limits::exact_cells) has_exact_sums = false;
  class_weights.resize(classes);
  gaussians.grow(classes, has_exact_sums);
  densities.grow(classes, has_exact_sums);
  for (std::size_t j = 0; j < categories.size(); ++j) categories[j].grow(schema.categories[j]->levels.end(), classes);
  for (std::size_t j = 0; j < words.size(); ++j) {
    words[j].counts.grow(schema.words[j]->size(), classes);
    words[j].by_word.resize(words[j].counts.levels());
    words[j].by_class.resize(classes);
    words[j].documents.resize(classes);
  }
  for (std::size_t j = 0; j < joints.size(); ++j) joints[j].grow(schema.joints[j]->end(), classes);
}

std::vector<std::uint32_t> Statistics::held_classes(const Schema& schema) const {
  std::vector<std::uint32_t> ids = all_ids(class_weights.size());
  std::erase_if(ids, [&](std::uint32_t id) { return class_weights[id] == 0 && !schema.has_soft_labels; });
  return ids;
}

void Statistics::expect_rows(double count) {
  const auto numeric_columns = static_cast<double>(gaussians.columns.size() + densities.columns.size());
  if (rows + count > limits::exact_rows || (rows + count) * numeric_columns > limits::exact_cells)
    has_exact_sums = false;
}

void Statistics::note_weight(double weight) {
  while (weight_scale > 0 && std::rint(weight * weight_scale) / weight_scale != weight) {
    weight_scale = weight_scale < finest_weight_scale ? 10 * weight_scale : 0;
  }
}

Quantity Statistics::exact_amount(double count) const {
  const double units = std::rint(count * weight_scale);
  if (weight_scale == 0 || units > 1e13 || std::abs(count * weight_scale - units) > 1e-11 * units)
    return Quantity::approximate(count);
  return Quantity::ratio(static_cast<std::int64_t>(units), static_cast<std::int64_t>(weight_scale));
}

void Statistics::add(const Batch& batch, const Membership& membership) {
  gaussians.add(batch.gaussians, batch.rows(), membership);
  for (std::size_t j = 0; j < few_values.size(); ++j) few_values[j].add(batch.gaussians, j, membership);
  densities.add(batch.densities, batch.rows(), membership);
  count_categories(categories, batch.codes.data(), membership);
  for (std::size_t j = 0; j < words.size(); ++j) count_words(words[j], batch.documents[j], membership);
  count_categories(joints, batch.joint_codes.data(), membership);
  count_classes(*this, membership);
  rows += static_cast<double>(batch.rows() - membership.unlabelled.size());
  unlabelled_rows += static_cast<double>(membership.unlabelled.size());
}

void Statistics::add(const Statistics& other) {
  expect_rows(other.rows);
  has_exact_sums = has_exact_sums && other.has_exact_sums;
  gaussians.grow(0, has_exact_sums);
  densities.grow(0, has_exact_sums);
  gaussians.add(other.gaussians);
  few_values.resize(std::min(few_values.size(), other.few_values.size()));
  for (std::size_t j = 0; j < few_values.size(); ++j) few_values[j].add(other.few_values[j]);
  densities.add(other.densities);
  for (std::size_t j = 0; j < categories.size(); ++j) categories[j].add(other.categories[j]);
  for (std::size_t j = 0; j < other.words.size(); ++j) {
    words[j].counts.add(other.words[j].counts);
    words[j].missing.add(other.words[j].missing);
    add_to(words[j].by_word, other.words[j].by_word);
    add_to(words[j].by_class, other.words[j].by_class);
    add_to(words[j].documents, other.words[j].documents);
  }
  for (std::size_t j = 0; j < joints.size(); ++j) joints[j].add(other.joints[j]);
  add_to(class_weights, other.class_weights);
  rows += other.rows;
  unlabelled_rows += other.unlabelled_rows;
  weight_scale = weight_scale == 0 || other.weight_scale == 0 ? 0 : std::max(weight_scale, other.weight_scale);
}

void Statistics::subtract(const Statistics& other, const Schema& schema) {
  const auto require = [](bool held, std::string_view column) {
    if (!held) fail(never_held, {{"column", column}});
  };
  require(take_from(class_weights, other.class_weights), schema.target.front());
  has_exact_sums = has_exact_sums && other.has_exact_sums;
  for (const auto& [own, taken] : {std::pair{&gaussians, &other.gaussians}, std::pair{&densities, &other.densities}}) {
    own->grow(0, has_exact_sums);
    std::vector<double> weights(class_weights.size());
    for (std::size_t j = 0; j < own->columns.size(); ++j) {
      const Removal removal = own->subtract(*taken, j);
      if (removal == Removal::loses_precision) fail(loses_precision, {{"column", own->columns[j]->name}});
      for (std::size_t c = 0; c < weights.size(); ++c) weights[c] = own->moments[own->at(c, j)].weight.high;
      require(removal == Removal::done && fits_within(weights, class_weights), own->columns[j]->name);
    }
  }
  for (std::size_t j = 0; j < few_values.size(); ++j)
    require(few_values[j].add(other.few_values[j], -1), gaussians.columns[j]->name);
  for (std::size_t j = 0; j < categories.size(); ++j) {
    require(categories[j].subtract(other.categories[j], Levels::first) &&
                fits_within(categories[j].class_totals(Levels::first), class_weights),
            schema.categories[j]->name);
  }
  for (std::size_t j = 0; j < words.size(); ++j) {
    const WordColumn& column = *schema.words[j];
    require(subtract_words(words[j], other.words[j], column.model) && fits_within(words[j].documents, class_weights),
            column.name);
  }
  for (std::size_t j = 0; j < joints.size(); ++j)
    require(joints[j].subtract(other.joints[j], Levels::first), schema.joints[j]->name);
  rows = std::max(0.0, rows - other.rows);
  unlabelled_rows = std::max(0.0, unlabelled_rows - other.unlabelled_rows);
  weight_scale = weight_scale == 0 || other.weight_scale == 0 ? 0 : std::max(weight_scale, other.weight_scale);
}

}  // namespace bayeskit
