#include <algorithm>
#include <cmath>

#include "saving/saved_model.hpp"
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

Label checked_label(const Input& input) {
  const Value& value = input.value();
  if (!value.is_string() && !value.is_boolean() && !(value.is_number() && std::isfinite(value.number()))) {
    input.reject({"a string, a finite number or a boolean", "字符串、有限的数或布尔值"});
  }
  return label_of(value);
}

bool is_count(double number) { return number >= 0 && number <= most_count; }
bool is_at_most(double part, double whole) { return part <= whole * (1 + 1e-6); }

std::vector<Input> items(const Input& input, std::size_t count) {
  require(input.value().size() == count, input);
  return input.items();
}

std::vector<double> by_class(const Input& saved, std::size_t classes) {
  std::vector<double> numbers = saved.numbers();
  require(numbers.size() == classes && std::ranges::all_of(numbers, is_count), saved);
  return numbers;
}

void read_counts(const Input& saved, const Ids& levels, std::size_t classes, CountTable& table) {
  const std::vector<Input> lists = items(saved, classes);
  for (std::size_t c = 0; c < classes; ++c) {
    const std::vector<double> pairs = lists[c].numbers();
    require(pairs.size() % 2 == 0, lists[c]);
    for (std::size_t i = 0; i < pairs.size(); i += 2) {
      require(pairs[i] >= 0 && pairs[i] < static_cast<double>(levels.size()) && is_whole(pairs[i]) &&
                  is_count(pairs[i + 1]),
              lists[c]);
      table.row(levels[static_cast<std::size_t>(pairs[i])])[c] += pairs[i + 1];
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

void read_numeric(const Input& saved, const std::vector<double>& class_weights, NumericStatistics& statistics,
                  std::size_t column, Sums wanted) {
  const std::size_t classes = class_weights.size();
  const NumericColumn& described = *statistics.columns[column];
  const std::vector<double> numbers = saved["moments"].numbers();
  require(numbers.size() == moment_numbers * classes, saved["moments"]);
  const std::vector<double> first_bounds = saved["grossFirst"] ? saved["grossFirst"].numbers() : std::vector<double>();
  require(!saved["grossFirst"] || first_bounds.size() == classes, saved["grossFirst"]);
  const auto listed = [&](std::string_view key, bool is_kept) {
    return is_kept && classes > 0 ? items(saved[key], classes) : std::vector<Input>();
  };
  const std::vector<Input> sums = listed("sums", !statistics.exact.empty());
  const std::vector<Input> values = listed("values", described.keeps_values());
  for (std::size_t c = 0; c < classes; ++c) {
    const double* at = &numbers[moment_numbers * c];
    const double gross_first = first_bounds.empty() ? implied_gross_first(at[7], at[1]) : first_bounds[c];
    const Moments moments{at[0], {at[1], at[2]}, {at[3], at[4]}, {at[5], at[6]}, at[7], gross_first};
    const Summary<double> summary = moments.summary();
    const double squares = at[5] + at[6];  // more than `gross` once a merge has moved the pivot
    const bool is_sound = is_count(at[1]) && is_at_most(at[1], class_weights[c]) && std::abs(at[2]) <= 1e-9 * at[1] &&
                          std::abs(summary.mean) <= limits::magnitude && std::abs(at[0]) <= limits::magnitude &&
                          at[7] >= 0 && gross_first >= 0 && squares >= -1e-9 * (at[7] + at[1] * at[0] * at[0]) &&
                          is_at_most(squares, 4 * limits::magnitude * limits::magnitude * at[1]);
    if (!is_sound) require(false, saved["moments"]);
    const std::size_t i = statistics.at(c, column);
    statistics.moments[i].merge(moments);
    if (wanted == Sums::exact && !sums.empty()) statistics.exact[i].merge(read_sums(sums[c], moments));
    if (values.empty()) continue;
    const std::vector<double> pairs = values[c].numbers();
    require(pairs.size() % 2 == 0 && pairs.empty() == (at[1] == 0), values[c]);
    for (std::size_t k = 0; k < pairs.size(); k += 2) {
      require(std::abs(pairs[k]) <= limits::magnitude && pairs[k + 1] > 0 && is_count(pairs[k + 1]), values[c]);
      statistics.values[i].add(pairs[k], pairs[k + 1]);
    }
  }
}

// No column can have seen more of a class than there is of it.
void read_levels(const Input& saved, const Ids& codes, std::size_t end, const std::vector<double>& class_weights,
                 CountTable& table) {
  table.grow(end, class_weights.size());
  read_counts(saved["counts"], codes, class_weights.size(), table);
  const std::vector<double> totals = table.class_totals();
  for (std::size_t c = 0; c < class_weights.size(); ++c)
    require(is_at_most(totals[c], class_weights[c]), saved["counts"]);
}

FewValues read_few_values(const Input& saved, const std::vector<double>& class_weights) {
  if (!saved["levels"]) return {.is_kept = false};
  FewValues few{.values = saved["levels"].numbers()};
  require(few.values.size() <= FewValues::most_values &&
              std::ranges::all_of(few.values, [](double x) { return std::abs(x) <= limits::magnitude; }),
          saved["levels"]);
  read_levels(saved, all_ids(few.values.size()), few.values.size(), class_weights, few.counts);
  return few;
}

Ids read_codes(const Input& saved, const Reading& reading, CategoricalColumn& column) {
  const std::size_t declared = column.levels.end();
  const std::vector<Input> levels = saved.items();
  // As a fit does, which keeps the quick way for integer codes.
  for (const Input& level : levels) {
    if (column.holds_codes && level.value().is_number()) column.levels.count_up_to(level.number());
  }
  Ids codes;
  for (const Input& level : levels) codes.push_back(column.levels.declare(checked_label(level), reading));
  require(
      (!column.is_closed || column.levels.end() == declared) && (!column.follows_data || column.levels.are_numbers()),
      saved);
  return codes;
}

Ids read_codes(const Input& saved, const Reading& reading, JointColumn& joint) {
  Ids codes;
  for (const Input& level : saved.items()) {
    std::vector<Label> combination;
    combination.reserve(level.value().size());
    for (std::size_t i = 0; i < level.value().size(); ++i) combination.push_back(label_of(level.value().at(i)));
    require(codes.emplace_back(joint.declare(combination, reading)) != Levels::unknown, level);
  }
  return codes;
}

void read_vocabulary(const Input& saved, TextColumn& column) {
  const std::vector<std::string> words = saved.strings();
  column.words.reserve(words.size());
  for (std::size_t id = 0; id < words.size(); ++id) require(column.words.intern(words[id]) == id, saved);
}

void read_words(const Input& saved, const WordColumn& column, WordCounts& counts) {
  const std::size_t classes = counts.documents.size();
  const Ids ids = all_ids(column.size());
  counts.counts.grow(ids.size(), classes);
  read_counts(saved["counts"], ids, classes, counts.counts);
  if (saved["missing"]) {
    counts.missing.grow(ids.size(), classes);
    read_counts(saved["missing"], ids, classes, counts.missing);
  }
  counts.documents = by_class(saved["documents"], classes);
  counts.by_class = by_class(saved["totals"], classes);
  counts.by_word = counts.counts.level_totals();
  if (column.model == EventModel::complement) {
    const Input uses = saved["uses"];
    const std::vector<double> summed = std::exchange(counts.by_word, uses.numbers());
    const auto agree = [](double one, double other) { return std::abs(one - other) <= 1e-9 * other; };
    require(std::ranges::equal(counts.by_word, summed, agree), uses);
  }
  const std::vector<double> totals = counts.counts.class_totals();
  for (std::size_t id = 0; id < classes; ++id) {
    bool is_sound = is_at_most(totals[id], counts.by_class[id]) && is_at_most(counts.by_class[id], totals[id]);
    for (std::size_t word = 0; column.model == EventModel::bernoulli && word < ids.size(); ++word) {
      is_sound =
          is_sound && remaining(counts.documents[id], counts.counts.at(word, id) + counts.missing.at(word, id)) >= 0;
    }
    require(is_sound, saved["counts"]);
  }
}

}  // namespace

Statistics read_statistics(Schema& schema, const Input& saved, Sums sums) {
  limits::check(saved["classes"].value().size(), limits::classes, {"classes", "类别"});
  for (const Input& label : saved["classes"].items()) {
    const std::size_t next = schema.labels.end();
    require(schema.labels.declare(checked_label(label), schema.reading) == next, label);
  }
  require(!schema.has_soft_labels || schema.class_count() >= schema.target.size(), saved["classes"]);

  Statistics statistics(schema);
  statistics.rows = saved["rows"].non_negative();
  statistics.unlabelled_rows = saved["unlabelledRows"].non_negative();
  statistics.weight_scale = static_cast<double>(saved["weightScale"].integer(0, 1'000'000));
  statistics.has_exact_sums = saved["exactSums"].boolean() && sums == Sums::exact;
  statistics.grow(schema);
  statistics.class_weights = by_class(saved["classWeights"], schema.class_count());

  const std::vector<double>& totals = statistics.class_weights;
  const std::vector<Input> fields = fields_by_factor(schema, saved["statistics"]);
  const auto of = [&](const Column* column) -> const Input& { return fields[schema.position(*column)]; };
  for (const auto* columns : {&schema.gaussians, &schema.densities}) {
    for (const NumericColumn* column : *columns) {
      read_numeric(of(column), totals, statistics.numeric(column->kind), column->index, sums);
      if (column->follows_data) statistics.few_values[column->index] = read_few_values(of(column), totals);
    }
  }
  for (CategoricalColumn* column : schema.categories) {
    const Ids codes = read_codes(of(column)["levels"], schema.reading, *column);
    read_levels(of(column), codes, column->levels.end(), totals, statistics.categories[column->index]);
  }
  for (TextColumn* column : schema.texts) read_vocabulary(of(column)["words"], *column);
  for (const WordColumn* column : schema.words) read_words(of(column), *column, statistics.words[column->index]);
  for (JointColumn* column : schema.joints) {
    const Ids codes = read_codes(of(column)["levels"], schema.reading, *column);
    read_levels(of(column), codes, column->end(), totals, statistics.joints[column->index]);
  }
  return statistics;
}

}  // namespace bayeskit
