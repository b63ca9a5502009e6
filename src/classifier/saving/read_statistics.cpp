#include <algorithm>

#include "classifier/learn/following.hpp"
#include "classifier/saving/saved_model.hpp"
#include "support/limits.hpp"
#include "support/sort.hpp"

namespace bayeskit {
namespace {

using Ids = std::vector<std::uint32_t>;

constexpr std::size_t moment_numbers = 8;
constexpr double most_count = 1e150;

void require(bool holds, const Input& input) {
  if (!holds) input.reject({"consistent with the rest of the model", "与模型其余部分一致的值"});
}

bool is_count(double number) { return number >= 0 && number <= most_count; }
bool is_at_most(double part, double whole) { return part <= whole * (1 + 1e-6); }

std::vector<Input> items(const Input& input, std::size_t count) {
  require(input.value().size() == count, input);
  return input.items();
}

void read_by_class(const Input& saved, const Ids& classes, std::vector<double>& by_id) {
  const std::vector<double> numbers = saved.numbers();
  require(numbers.size() == classes.size() && std::ranges::all_of(numbers, is_count), saved);
  for (std::size_t c = 0; c < classes.size(); ++c) by_id[classes[c]] += numbers[c];
}

void read_counts(const Input& saved, const Ids& levels, const Ids& classes, CountTable& table) {
  const std::vector<Input> by_class = items(saved, classes.size());
  for (std::size_t c = 0; c < classes.size(); ++c) {
    const std::vector<double> pairs = by_class[c].numbers();
    require(pairs.size() % 2 == 0, by_class[c]);
    for (std::size_t i = 0; i < pairs.size(); i += 2) {
      require(pairs[i] >= 0 && pairs[i] < static_cast<double>(levels.size()) && is_whole(pairs[i]) &&
                  is_count(pairs[i + 1]),
              by_class[c]);
      table.row(levels[static_cast<std::size_t>(pairs[i])])[classes[c]] += pairs[i + 1];
    }
  }
}

ExactSums read_sums(const Input& saved, const Moments& moments) {
  if (!saved) return {Quantity::approximate(moments.weight.high), 0, 0};
  const std::vector<Input> texts = items(saved, 3);
  const auto number = [&](std::size_t i) {
    const auto parsed = Quantity::parse(texts[i].string());
    require(parsed && parsed->is_exact(), texts[i]);
    return *parsed;
  };
  ExactSums sums{number(0), number(1), number(2)};
  const Summary<Quantity> exact = sums.summary();
  const Summary<double> rounded = moments.summary();
  const double spread =
      std::sqrt((moments.gross + rounded.scatter) / std::max(rounded.weight, 1e-300)) + std::abs(rounded.mean);
  require(exact.scatter.sign() >= 0 && std::abs(sums.weight.value() - rounded.weight) <= 1e-6 * rounded.weight &&
              std::abs(exact.mean.value() - rounded.mean) <= 1e-6 * spread &&
              std::abs(exact.scatter.value() - rounded.scatter) <= 1e-6 * spread * spread * rounded.weight,
          saved);
  return sums;
}

void read_numeric(const Input& saved, const Ids& classes, const std::vector<double>& class_weights,
                  NumericStatistics& statistics, std::size_t column) {
  const Column& described = *statistics.columns[column];
  const std::vector<double> numbers = saved["moments"].numbers();
  require(numbers.size() == moment_numbers * classes.size(), saved["moments"]);
  const std::vector<double> first_bounds = saved["grossFirst"] ? saved["grossFirst"].numbers() : std::vector<double>();
  require(!saved["grossFirst"] || first_bounds.size() == classes.size(), saved["grossFirst"]);
  const auto by_class = [&](std::string_view key, bool is_kept) {
    return is_kept && !classes.empty() ? items(saved[key], classes.size()) : std::vector<Input>();
  };
  const std::vector<Input> sums = by_class("sums", !statistics.exact.empty());
  const std::vector<Input> values = by_class("values", described.keeps_values());
  for (std::size_t c = 0; c < classes.size(); ++c) {
    const double* at = &numbers[moment_numbers * c];
    const double gross_first = first_bounds.empty() ? implied_gross_first(at[7], at[1]) : first_bounds[c];
    const Moments moments{at[0], {at[1], at[2]}, {at[3], at[4]}, {at[5], at[6]}, at[7], gross_first};
    const Summary<double> summary = moments.summary();
    const double squares = at[5] + at[6];  // more than `gross` once a merge has moved the pivot
    const bool is_sound = is_count(at[1]) && is_at_most(at[1], class_weights[classes[c]]) &&
                          std::abs(at[2]) <= 1e-9 * at[1] && std::abs(summary.mean) <= limits::magnitude &&
                          std::abs(at[0]) <= limits::magnitude && at[7] >= 0 && gross_first >= 0 &&
                          squares >= -1e-9 * (at[7] + at[1] * at[0] * at[0]) &&
                          is_at_most(squares, 4 * limits::magnitude * limits::magnitude * at[1]);
    if (!is_sound) require(false, saved["moments"]);
    const std::size_t i = statistics.at(classes[c], column);
    statistics.moments[i].merge(moments);
    if (!sums.empty()) statistics.exact[i].merge(read_sums(sums[c], moments));
    if (values.empty()) continue;
    const std::vector<double> pairs = values[c].numbers();
    require(pairs.size() % 2 == 0 && pairs.empty() == (at[1] == 0), values[c]);
    for (std::size_t k = 0; k < pairs.size(); k += 2) {
      require(std::abs(pairs[k]) <= limits::magnitude && pairs[k + 1] > 0 && is_count(pairs[k + 1]), values[c]);
      statistics.values[i].add(pairs[k], pairs[k + 1]);
    }
  }
}

// A column that follows the data has moments, or counts of its values, or both.
void read_following(const Input& saved, const Ids& classes, Statistics& statistics, std::size_t column) {
  NumberTally counted{.is_kept = static_cast<bool>(saved["levels"])};
  if (counted.is_kept) {
    counted.values = saved["levels"].numbers();
    require(std::ranges::all_of(counted.values, [](double x) { return std::abs(x) <= limits::magnitude; }),
            saved["levels"]);
    counted.counts.grow(counted.values.size(), statistics.class_weights.size());
    read_counts(saved["counts"], all_ids(counted.values.size()), classes, counted.counts);
    const std::vector<double> totals = counted.counts.class_totals();
    for (const std::uint32_t id : classes)
      require(is_at_most(totals[id], statistics.class_weights[id]), saved["counts"]);
  }
  if (counted.is_kept && !saved["moments"]) return add_counted(statistics, column, counted);
  read_numeric(saved, classes, statistics.class_weights, statistics.gaussians, column);
  statistics.tallies[column].add(counted);
}

void read_categorical(const Input& saved, const Ids& classes, const Schema& schema, const Column& column,
                      CountTable& table, const std::vector<double>& class_weights) {
  const std::size_t declared = column.levels->end();
  Ids codes;
  const std::vector<Input> levels = saved["levels"].items();
  for (std::size_t i = 0; schema.matrix_width > 0 && i < levels.size(); ++i) {
    // As a fit does, which keeps the quick way for integer codes.
    if (levels[i].value().is_number()) column.levels->count_up_to(levels[i].value().number());
  }
  for (const Input& level : levels) codes.push_back(column.levels->declare(checked_label(level), schema.reading));
  require(!column.is_closed || column.levels->end() == declared, saved["levels"]);
  table.grow(column.levels->end(), schema.class_count());
  read_counts(saved["counts"], codes, classes, table);
  const std::vector<double> totals = table.class_totals();
  for (const std::uint32_t id : classes) require(is_at_most(totals[id], class_weights[id]), saved["counts"]);
}

void read_words(const Input& saved, const Ids& classes, Vocabulary& vocabulary, WordCounts& counts) {
  Ids ids = all_ids(vocabulary.matrix_width);
  const Value words = saved["words"].value();
  require(vocabulary.matrix_width > 0 || words.is_list(), saved["words"]);
  for (std::size_t i = 0; vocabulary.matrix_width == 0 && i < words.size(); ++i) {
    if (!words.at(i).is_string()) require(false, saved["words"]);
    ids.push_back(vocabulary.words.intern(words.at(i).string()));
  }
  counts.counts.grow(vocabulary.size(), counts.documents.size());
  read_counts(saved["counts"], ids, classes, counts.counts);
  if (saved["missing"]) {
    counts.missing.grow(vocabulary.size(), counts.documents.size());
    read_counts(saved["missing"], ids, classes, counts.missing);
  }
  read_by_class(saved["documents"], classes, counts.documents);
  read_by_class(saved["totals"], classes, counts.by_class);
  counts.by_word = counts.counts.level_totals();
  if (vocabulary.model == WordModel::complement) {
    const std::vector<double> uses = saved["uses"].numbers();
    require(uses.size() == ids.size(), saved["uses"]);
    for (std::size_t i = 0; i < ids.size(); ++i) {
      double& total = counts.by_word[ids[i]];
      if (std::abs(uses[i] - total) > 1e-9 * total) require(false, saved["uses"]);
      total = uses[i];
    }
  }
  const std::vector<double> totals = counts.counts.class_totals();
  for (const std::uint32_t id : classes) {
    bool is_sound = is_at_most(totals[id], counts.by_class[id]) && is_at_most(counts.by_class[id], totals[id]);
    for (std::size_t word = 0; vocabulary.model == WordModel::bernoulli && word < vocabulary.size(); ++word) {
      is_sound =
          is_sound && remaining(counts.documents[id], counts.counts.at(word, id) + counts.missing.at(word, id)) >= 0;
    }
    require(is_sound, saved["counts"]);
  }
}

}  // namespace

Statistics read_statistics(Schema& schema, const Input& saved) {
  Ids classes;
  limits::check(saved["classes"].value().size(), limits::classes, {"classes", "类别"});
  // Given classes are the keys of their priors, which keep their case.
  const Reading reading = schema.given.is_null() ? schema.reading : Reading();
  for (const Input& label : saved["classes"].items()) {
    const std::uint32_t id = schema.labels.declare(checked_label(label), reading) - Levels::first;
    require(std::ranges::find(classes, id) == classes.end(), label);
    classes.push_back(id);
  }
  require(!schema.has_soft_labels || schema.class_count() >= schema.target.size(), saved["classes"]);

  Statistics statistics(schema);
  statistics.rows = saved["rows"].non_negative();
  statistics.unlabelled_rows = saved["unlabelledRows"].non_negative();
  statistics.weight_scale = static_cast<double>(saved["weightScale"].integer(0, 1'000'000));
  statistics.has_exact_sums = saved["exactSums"].boolean();
  statistics.grow(schema);
  read_by_class(saved["classWeights"], classes, statistics.class_weights);

  const std::vector<Input> columns = fields_by_input(schema, saved["statistics"]);
  for (std::size_t i = 0; i < schema.offset(Group::given); ++i) {
    const Column& column = *schema.inputs()[i];
    const std::size_t j = i - schema.offset(column.group);
    if (column.group == Group::words) {
      read_words(columns[i], classes, *column.vocabulary, statistics.words[j]);
    } else if (column.group == Group::categorical) {
      read_categorical(columns[i], classes, schema, column, statistics.categories[j], statistics.class_weights);
    } else if (column.follows_data) {
      read_following(columns[i], classes, statistics, j);
    } else {
      read_numeric(columns[i], classes, statistics.class_weights,
                   column.group == Group::gaussian ? statistics.gaussians : statistics.densities, j);
    }
  }
  return statistics;
}

}  // namespace bayeskit
