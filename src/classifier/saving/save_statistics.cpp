#include <algorithm>

#include "classifier/saving/saved_model.hpp"
#include "support/sort.hpp"

namespace bayeskit {
namespace {

using Ids = std::vector<std::uint32_t>;

// For each class, the pairs position, count, position, count, … of its non-zero counts among these levels.
Value save_counts(const CountTable& table, const Ids& levels, const Ids& classes) {
  std::vector<std::vector<double>> pairs(classes.size());
  for (std::size_t position = 0; position < levels.size() && levels[position] < table.levels(); ++position) {
    for (std::size_t c = 0; c < classes.size(); ++c) {
      const double count = table.at(levels[position], classes[c]);
      if (count > 0) pairs[c].insert(pairs[c].end(), {static_cast<double>(position), count});
    }
  }
  return pairs;
}

std::vector<double> chosen(const std::vector<double>& numbers, const Ids& ids) {
  std::vector<double> result;
  for (const std::uint32_t id : ids) result.push_back(numbers[id]);
  return result;
}

Value save_numeric(const NumericStatistics& statistics, std::size_t column, const Ids& classes) {
  std::vector<double> moments;
  std::vector<double> first_bounds;
  bool are_implied = true;
  Value sums = Value::list();
  Value values = Value::list();
  for (const std::uint32_t id : classes) {
    const std::size_t i = statistics.at(id, column);
    const auto& [pivot, weight, first, second, gross, gross_first] = statistics.moments[i];
    moments.insert(moments.end(),
                   {pivot, weight.high, weight.low, first.high, first.low, second.high, second.low, gross});
    first_bounds.push_back(gross_first);
    are_implied = are_implied && gross_first == implied_gross_first(gross, weight.high);
    if (!statistics.exact.empty()) {
      const ExactSums& exact = statistics.exact[i];
      sums.push(exact.is_exact() ? Value::list({exact.weight.text(), exact.sum.text(), exact.squares.text()})
                                 : Value());
    }
    if (!statistics.columns[column]->keeps_values()) continue;
    std::vector<double> pairs;
    for (const auto& [value, count] : statistics.values[i].sorted()) pairs.insert(pairs.end(), {value, count});
    values.push(pairs);
  }
  Value saved = Value::object({{"moments", moments}});
  if (!are_implied) saved.append("grossFirst", first_bounds);
  if (sums.size() > 0) saved.append("sums", sums);
  if (values.size() > 0) saved.append("values", values);
  return saved;
}

Value save_gaussian(const Statistics& statistics, std::size_t column, const Ids& classes) {
  Value saved = save_numeric(statistics.gaussians, column, classes);
  if (statistics.tallies.empty() || !statistics.tallies[column].is_kept) return saved;
  const NumberTally& tally = statistics.tallies[column];
  return saved.append("levels", tally.values)
      .append("counts", save_counts(tally.counts, all_ids(tally.values.size()), classes));
}

Value save_categorical(const Column& column, const CountTable& table, const Ids& classes) {
  const std::vector<double> totals = table.level_totals();
  Ids codes;
  Value levels = Value::list();
  for (std::uint32_t code = Levels::first; code < std::min(totals.size(), column.levels->end()); ++code) {
    if (totals[code] == 0) continue;
    codes.push_back(code);
    levels.push(column.levels->value(code));
  }
  return Value::object({{"levels", levels}, {"counts", save_counts(table, codes, classes)}});
}

Value save_words(const Vocabulary& vocabulary, const WordCounts& counts, const Ids& classes) {
  Ids ids = all_ids(counts.by_word.size());
  Value saved =
      Value::object({{"documents", chosen(counts.documents, classes)}, {"totals", chosen(counts.by_class, classes)}});
  if (vocabulary.matrix_width == 0) {
    std::erase_if(ids, [&](std::uint32_t id) { return counts.by_word[id] == 0; });
    Value words = Value::list();
    for (const std::uint32_t id : ids) words.push(vocabulary.word(id));
    saved.append("words", words);
  }
  saved.append("counts", save_counts(counts.counts, ids, classes));
  // Summing fractional counts again would differ in the last bit, and this model's probabilities are made of the sums.
  if (vocabulary.model == WordModel::complement) saved.append("uses", chosen(counts.by_word, ids));
  if (counts.missing.levels() > 0) saved.append("missing", save_counts(counts.missing, ids, classes));
  return saved;
}

}  // namespace

void save_statistics(const Schema& schema, const Statistics& statistics, Value& saved) {
  // The classes of soft labels are kept even without rows, since their order is that of the label's columns.
  Ids classes = all_ids(statistics.class_weights.size());
  std::erase_if(classes,
                [&](std::uint32_t id) { return statistics.class_weights[id] == 0 && !schema.has_soft_labels; });
  Value labels = Value::list();
  for (const std::uint32_t id : classes) labels.push(schema.label(id));

  Value columns = Value::object();
  const auto each = [&](Group group, const std::function<Value(const Column&, std::size_t)>& save) {
    for (std::size_t j = 0; j < schema.inputs(group).size(); ++j)
      columns.append(schema.inputs(group)[j]->name, save(*schema.inputs(group)[j], j));
  };
  each(Group::gaussian, [&](const Column&, std::size_t j) { return save_gaussian(statistics, j, classes); });
  each(Group::density, [&](const Column&, std::size_t j) { return save_numeric(statistics.densities, j, classes); });
  each(Group::categorical, [&](const Column& column, std::size_t j) {
    return save_categorical(column, statistics.categories[j], classes);
  });
  each(Group::words, [&](const Column& column, std::size_t j) {
    return save_words(*column.vocabulary, statistics.words[j], classes);
  });
  saved.append("classes", labels).append("classWeights", chosen(statistics.class_weights, classes));
  saved.append("rows", statistics.rows).append("unlabelledRows", statistics.unlabelled_rows);
  saved.append("weightScale", statistics.weight_scale)
      .append("exactSums", statistics.has_exact_sums)
      .append("statistics", columns);
}

}  // namespace bayeskit
