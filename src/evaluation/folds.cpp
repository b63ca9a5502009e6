#include "evaluation/folds.hpp"

#include "numeric/random.hpp"
#include "support/sort.hpp"

namespace bayeskit {
namespace {

constexpr Message too_few{"too-few-rows", "Validation needs labelled rows in at least two folds.",
                          "交叉验证需要至少两折中都有带标签的行。"};

constexpr std::size_t most_folds = 1000;

Truth read_truth(Schema& schema, Table& table) {
  Truth truth{std::vector(table.rows, Truth::none)};
  std::vector<double> heaviest;
  BatchReader reader(schema, table, Purpose::learn, BatchReader::Labels::required);
  for (std::size_t first = 0; first < table.rows; first += heaviest.size()) {
    heaviest.assign(reader.read_labels(first, 4096), 0);
    const auto& by_class = reader.membership().by_class;
    for (std::uint32_t id = 0; id < by_class.size(); ++id) {
      for (const auto& [row, weight] : by_class[id]) {
        if (weight <= heaviest[row]) continue;
        truth.labelled += heaviest[row] == 0 ? 1 : 0;
        heaviest[row] = weight;
        truth.class_of[first + row] = id;
      }
    }
  }
  return truth;
}

// Deals each class's rows round the folds, shuffled, carrying on from where the class before stopped.
std::vector<std::uint32_t> stratify(const Truth& truth, std::span<const std::uint32_t> classes, std::size_t class_count,
                                    std::uint32_t folds, Random random) {
  std::vector<std::vector<std::uint32_t>> rows_of(class_count);
  for (std::uint32_t row = 0; row < truth.class_of.size(); ++row) {
    if (truth.class_of[row] != Truth::none) rows_of[truth.class_of[row]].push_back(row);
  }
  std::vector<std::uint32_t> fold_of(truth.class_of.size(), Truth::none);
  std::uint32_t next = 0;
  for (const std::uint32_t id : classes) {
    for (auto& rows = rows_of[id]; !rows.empty(); rows.pop_back()) {
      std::swap(rows.back(), rows[random.below(static_cast<std::uint32_t>(rows.size()))]);
      fold_of[rows.back()] = next;
      next = next + 1 == folds ? 0 : next + 1;
    }
  }
  return fold_of;
}

std::vector<std::uint32_t> given_folds(const Input& given, const Truth& truth) {
  const std::vector<double> numbers = given.numbers();
  const auto is_fold = [](double number) { return number >= 0 && number < most_folds && is_whole(number); };
  if (numbers.size() != truth.class_of.size() || !std::ranges::all_of(numbers, is_fold)) {
    given.reject({"a fold number from 0 to 999 for each of the {rows} rows", " {rows} 行各自的折编号（0 到 999）"},
                 {{"rows", truth.class_of.size()}});
  }
  std::vector<std::uint32_t> fold_of;
  fold_of.reserve(numbers.size());
  for (std::size_t row = 0; row < numbers.size(); ++row)
    fold_of.push_back(truth.class_of[row] == Truth::none ? Truth::none : static_cast<std::uint32_t>(numbers[row]));
  return fold_of;
}

}  // namespace

Folds::Folds(Model& model, Table& table, const Input& options, bool keeps_loo_together)
    : schema(model.schema()), settings(model.settings()), unchanged_(schema) {
  model.require_counts();
  if (settings.unseen == Unseen::error) settings.unseen = Unseen::skip;
  truth = read_truth(schema, table);
  if (truth.labelled < 2) fail(too_few);
  std::vector<std::uint8_t> is_present(schema.class_count());
  for (const std::uint32_t id : truth.class_of) {
    if (id != Truth::none) is_present[id] = 1;
  }
  classes = all_ids(is_present.size());
  std::erase_if(classes, [&](std::uint32_t id) { return is_present[id] == 0 && !schema.has_soft_labels; });
  sort_ids(classes, [&](auto left, auto right) { return label_precedes(schema.label(left), schema.label(right)); });

  const Input given = options["folds"];
  const Random random(options["seed"] ? options["seed"].integer(0, UINT32_MAX) : 0);
  std::vector<std::uint32_t> fold_of;
  std::size_t count = most_folds;
  if (given.value().is_list()) {
    fold_of = given_folds(given, truth);
  } else {
    if (given.value().is_string() && given.value() != "loo")
      given.reject({"a number of folds, \"loo\" or an array", "折数、“loo”或数组"});
    is_loo = given.value().is_string() && keeps_loo_together;
    if (!given.value().is_string()) count = given ? given.integer(2, most_folds) : 5;
    count = is_loo ? 1 : std::min(count, truth.labelled);
    if (is_loo) {
      fold_of = truth.class_of;
      for (std::uint32_t& fold : fold_of) fold = fold == Truth::none ? fold : 0;
    } else {
      fold_of = stratify(truth, classes, schema.class_count(), static_cast<std::uint32_t>(count), random);
    }
  }
  rows = store_rows(schema, table, BatchReader::Labels::required, fold_of, count);
  std::erase_if(rows, [](const StoredRows& fold) { return fold.size() == 0; });
  if (!is_loo && rows.size() < 2) fail(too_few);
}

}  // namespace bayeskit
