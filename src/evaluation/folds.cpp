#include "evaluation/folds.hpp"

#include <algorithm>
#include <utility>

#include "numeric/random.hpp"
#include "support/sort.hpp"

namespace bayeskit::evaluation {
namespace {

constexpr Message too_few{"too-few-rows", "Validation needs labelled rows in at least two folds.",
                          "交叉验证需要至少两折中都有带标签的行。"};

}  // namespace

Specification specification_of(Model& model) {
  model.require_counts();
  Specification specification{model.schema(), model.settings(), model.schema().weights()};
  if (specification.settings.unseen == Unseen::error) specification.settings.unseen = Unseen::skip;
  specification.weights.factors.resize(model.schema().factors().size(), 1);
  return specification;
}

Folds::Folds(Schema& layout, Table& table, const FoldOptions& options, std::size_t most_rows)
    : schema(layout), leaves_one_out(options.leaves_one_out()), unchanged_(layout) {
  read_truth(layout, table);
  if (labelled < 2) fail(too_few);
  sort_classes();

  std::vector<std::uint32_t> fold_of = truth;
  std::size_t count = 1;
  if (const auto* wanted = std::get_if<Whole<2, most_folds>>(&options.folds)) {
    count = std::min<std::size_t>(*wanted, labelled);
    // A sample is the first folds of a deal into more.
    fold_of = stratified(labelled > most_rows ? 1 + count * labelled / most_rows : count, options.seed);
  } else if (const auto* numbers = std::get_if<std::vector<double>>(&options.folds)) {
    count = most_folds;
    fold_of = as_given(*numbers);
  } else {
    for (std::uint32_t& fold : fold_of) fold = fold == none ? none : 0;
  }
  rows = store_rows(layout, table, LabelUse::required, fold_of, count);
  std::erase_if(rows, [](const StoredRows& fold) { return fold.size() == 0; });
  if (!leaves_one_out && rows.size() < 2) fail(too_few);
}

void Folds::read_truth(Schema& layout, Table& table) {
  truth.assign(table.rows, none);
  std::vector<double> heaviest;
  LabelledReader reader(layout, table, Purpose::learn);
  for (std::size_t first = 0; first < table.rows; first += heaviest.size()) {
    heaviest.assign(reader.read_labels(first, 4096), 0);
    const auto& by_class = reader.membership().by_class;
    for (std::uint32_t id = 0; id < by_class.size(); ++id) {
      for (const auto& [row, weight] : by_class[id]) {
        if (weight <= heaviest[row]) continue;
        labelled += heaviest[row] == 0 ? 1 : 0;
        heaviest[row] = weight;
        truth[first + row] = id;
      }
    }
  }
}

void Folds::sort_classes() {
  position_of.assign(schema.class_count(), none);
  for (const std::uint32_t id : truth) {
    if (id != none) position_of[id] = 0;
  }
  classes = all_ids(schema.class_count());
  std::erase_if(classes, [&](std::uint32_t id) { return position_of[id] == none && !schema.has_soft_labels; });
  sort_ids(classes, [&](auto left, auto right) { return label_precedes(schema.label(left), schema.label(right)); });
  for (std::uint32_t position = 0; position < classes.size(); ++position) position_of[classes[position]] = position;
}

// Deals each class's rows round the folds, shuffled, carrying on from where the class before stopped.
std::vector<std::uint32_t> Folds::stratified(std::size_t count, std::uint32_t seed) const {
  std::vector<std::vector<std::uint32_t>> rows_of(schema.class_count());
  for (std::uint32_t row = 0; row < truth.size(); ++row) {
    if (truth[row] != none) rows_of[truth[row]].push_back(row);
  }
  Random random(seed);
  std::vector<std::uint32_t> fold_of(truth.size(), none);
  std::uint32_t next = 0;
  for (const std::uint32_t id : classes) {
    for (auto& left = rows_of[id]; !left.empty(); left.pop_back()) {
      std::swap(left.back(), left[random.below(static_cast<std::uint32_t>(left.size()))]);
      fold_of[left.back()] = next;
      next = next + 1 == count ? 0 : next + 1;
    }
  }
  return fold_of;
}

std::vector<std::uint32_t> Folds::as_given(const std::vector<double>& numbers) const {
  const auto is_fold = [](double number) { return number >= 0 && number < most_folds && is_whole(number); };
  if (numbers.size() != truth.size() || !std::ranges::all_of(numbers, is_fold)) {
    Place("options.folds")
        .reject(numbers,
                {"a fold number from 0 to 999 for each of the {rows} rows", " {rows} 行各自的折编号（0 到 999）"},
                {{"rows", truth.size()}});
  }
  std::vector<std::uint32_t> fold_of = truth;
  for (std::size_t row = 0; row < numbers.size(); ++row) {
    if (truth[row] != none) fold_of[row] = static_cast<std::uint32_t>(numbers[row]);
  }
  return fold_of;
}

}  // namespace bayeskit::evaluation
