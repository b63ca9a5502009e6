#include "evaluation/tuning/plan.hpp"

#include <algorithm>
#include <cmath>

namespace bayeskit::evaluation {
namespace {

constexpr double most_logs = 32'000'000;  // held at once, as floats
constexpr double most_cells = 10'000'000;
constexpr double least_rows = 1000;
constexpr double enough_rows = 30'000;
constexpr double enough_test_rows = 600;

// Calling a column text says nothing yet of how to read it.
bool leaves_reading_open(const ColumnFamily& family) {
  const auto* text = std::get_if<TextSpec>(&family);
  return text != nullptr && !text->model && !text->clip_query && !text->ngrams && !text->characters &&
         !text->stop_words && !text->vocabulary_size && !text->signs;
}

std::vector<TuningPlan::Role> roles_of(const Schema& schema, const Table& table, const ModelOptions& options) {
  using Role = TuningPlan::Role;
  std::vector<Role> roles(schema.columns.size(), Role::fixed);
  for (const Column* column : schema.gaussians) roles[column->place] = Role::numbers;
  for (const TextColumn* column : schema.texts)
    roles[column->place] = column->phrases == nullptr ? Role::text : Role::fixed;
  // A few whole numbers were read as categories, but they have an order too.
  for (const CategoricalColumn* column : schema.categories)
    roles[column->place] =
        column->follows_data && column->levels.end() > Levels::first + 2 ? Role::numbers : Role::categories;
  if (const auto* given = std::get_if<FitOptions>(&options); given != nullptr && given->columns) {
    for (const ColumnSpec& spec : *given->columns) {
      if (leaves_reading_open(spec.options.family)) continue;
      const std::uint32_t found = table.find(spec.name);
      if (const Column* column = schema.find(found == Table::no_column ? spec.name : table.name(found)))
        roles[column->place] = Role::fixed;
    }
  }
  return roles;
}

bool states_smoothing(const ModelOptions& options) {
  const auto states = [](const auto& either) {
    return either.settings.alpha || either.settings.m || either.settings.preset;
  };
  return std::visit(states, options);
}

}  // namespace

TuningPlan::TuningPlan(Model& plain, const Table& table, const ModelOptions& options, const TuneSettings& chosen)
    : roles(roles_of(plain.schema(), table, options)), keeps_alpha(states_smoothing(options)), settings(chosen) {
  const Schema& schema = plain.schema();
  const auto classes = static_cast<double>(std::max<std::size_t>(schema.class_count(), 1));
  const auto columns = static_cast<double>(schema.offset(ColumnKind::words));
  const double searched = std::min(columns, 100.0);
  // Each column offers up to four factors, and pairs add about a hundred.
  const double factors =
      8 + 4 * searched + static_cast<double>(schema.words.size()) + (settings.pairs && columns > 1 ? 100 : 0);
  const double affordable = std::min(most_logs / (classes * factors), most_cells / (columns + 1));
  const double rows = std::min(std::clamp(affordable, least_rows, enough_rows), plain.statistics().rows);
  most_rows = static_cast<std::size_t>(std::max(rows, least_rows));

  // With a great many classes, even the least rows leave room for only a few factors.
  const double room = most_logs / (classes * std::max(rows, 1.0));
  most_columns = static_cast<std::size_t>(std::clamp(room / 4, 1.0, 100.0));
  settings.pairs = settings.pairs && room > 100;

  const double count = rows >= 4000 && schema.words.empty() ? 10 : 5;
  folds = {Whole<2, most_folds>(static_cast<int>(count)), settings.seed};
  tests = static_cast<std::size_t>(std::clamp(std::round(count * enough_test_rows / std::max(rows, 1.0)), 1.0, count));
}

}  // namespace bayeskit::evaluation
