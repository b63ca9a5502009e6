#include "evaluation/tuning/text_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "evaluation/held_out_factors.hpp"
#include "evaluation/tuning/blank.hpp"

namespace bayeskit::evaluation {
namespace {

struct Way {
  EventModel model;
  int ngrams;
  bool by_characters;
  double growth;  // about how many times it multiplies the vocabulary and the work
  Phrase words;
};

// The simplest come first, and win a tie.
constexpr std::array ways{
    Way{EventModel::multinomial, 1, false, 1, {"", ""}},
    Way{EventModel::binary, 1, false, 1, {"words, each counted once", "词，每个词只计一次"}},
    Way{EventModel::bernoulli, 1, false, 1, {"words that are present or absent", "词的出现与否"}},
    Way{EventModel::complement, 1, false, 1, {"words, scored against the other classes", "词，并用补集模型计分"}},
    Way{EventModel::binary, 2, false, 6, {"words and pairs of words, each counted once", "词和相邻词对，每个只计一次"}},
    Way{EventModel::binary,
        1,
        true,
        10,
        {"runs of 2 to 5 characters, each counted once", "2 到 5 个连续字符，每个只计一次"}},
};
constexpr std::array alphas{1.0, 0.3, 0.1, 0.03, 0.01};

// A text column for which no way of reading was declared.
bool is_open(const WordColumn& column) {
  const auto* text = std::get_if<TextSpec>(&column.declared);
  return text != nullptr && !column.is_closed && text->model == EventModel::multinomial && text->ngrams == 1 &&
         !text->characters && !text->stop_words && !text->vocabulary_size && text->signs.value_or(true);
}

ColumnFamily read_as(const WordColumn& column, std::size_t way) {
  if (way == 0 || !is_open(column)) return column.declared;
  TextSpec text = std::get<TextSpec>(column.declared);
  text.model = ways[way].model;
  text.ngrams = ways[way].ngrams;
  if (ways[way].by_characters) text.characters = Lengths{2, 5};
  return text;
}

// Longer tokens are not tried where their counts would take hundreds of megabytes, or minutes.
bool is_affordable(const Way& way, Model& plain) {
  const auto fits = [&](const WordColumn* column) {
    const std::vector<double>& totals = plain.statistics().words[column->index].by_class;
    const std::vector<double>& weights = plain.statistics().class_weights;
    const double uses = std::reduce(totals.begin(), totals.end()) / std::reduce(weights.begin(), weights.end()) *
                        plain.statistics().rows;
    const auto counts = static_cast<double>(column->size()) * static_cast<double>(plain.schema().class_count() + 4);
    return way.growth * std::max(counts, uses) <= 20'000'000;
  };
  return way.growth == 1 || std::ranges::all_of(plain.schema().words, fits);
}

// The best way so far for each trial, α and column.
class Costs {
 public:
  Costs(const TuningPlan& tuning, std::size_t columns)
      : tuning_(tuning), columns_(columns), best_(tuning.trials() * alphas.size() * columns) {}

  // Gives the cost over all the trials and columns.
  double add(const HeldOutFactors& factors, std::size_t alpha, std::size_t way) {
    double sum = 0;
    for (std::size_t column = 0; column < columns_; ++column) {
      const Logs scores = sum_of(factors.prior, factors.bundles[column]);
      for (std::size_t trial = 0; trial < tuning_.trials(); ++trial) {
        const Examples examples = factors.outside(tuning_.test_fold(trial));
        const Criterion by = tuning_.settings.by;
        // A weight will mend overconfidence, so that must not count against a way.
        const double cost =
            mark(examples, scores, by == Criterion::accuracy ? 1 : best_power(examples, scores)).cost(by);
        Best& best = at(trial, alpha, column);
        if (cost < best.cost) best = {cost, way};
        sum += cost;
      }
    }
    return sum;
  }

  TextChoice choice(std::size_t trial) {
    TextChoice chosen;
    double least = HUGE_VAL;
    for (std::size_t alpha = 0; alpha < alphas.size(); ++alpha) {
      TextChoice each{{}, alpha > 0 ? std::optional(alphas[alpha]) : std::nullopt};
      double cost = 0;
      for (std::size_t column = 0; column < columns_; ++column) {
        cost += at(trial, alpha, column).cost;
        each.ways.push_back(at(trial, alpha, column).way);
      }
      if (cost >= least) continue;
      least = cost;
      chosen = std::move(each);
    }
    return chosen;
  }

 private:
  struct Best {
    double cost = HUGE_VAL;
    std::size_t way = 0;
  };
  Best& at(std::size_t trial, std::size_t alpha, std::size_t column) {
    return best_[(trial * alphas.size() + alpha) * columns_ + column];
  }

  const TuningPlan& tuning_;
  std::size_t columns_;
  std::vector<Best> best_;
};

}  // namespace

std::vector<TextChoice> choose_text(Model& plain, Table& table, const TuningPlan& tuning, const Progress& progress) {
  const std::vector<WordColumn*>& columns = plain.schema().words;
  const std::size_t alpha_count = tuning.keeps_alpha ? 1 : alphas.size();
  const std::size_t way_count =
      std::ranges::any_of(columns, [](auto* column) { return is_open(*column); }) ? ways.size() : 1;
  std::vector<Bundle> each;
  each.reserve(columns.size());
  for (std::size_t column = 0; column < columns.size(); ++column) each.push_back({column});

  Costs costs(tuning, columns.size());
  for (std::size_t way = 0; way < way_count && !columns.empty(); ++way) {
    if (!is_affordable(ways[way], plain)) continue;
    const std::unique_ptr<Model> model = blank_like(plain.schema(), plain.settings(), [&](const Column& column) {
      return column.kind == ColumnKind::words ? read_as(*columns[column.index], way) : IgnoredSpec{};
    });
    Specification specification = specification_of(*model);
    const Folds folds(specification.schema, table, tuning.folds, tuning.most_rows);
    double last = HUGE_VAL;
    for (std::size_t alpha = 0; alpha < alpha_count; ++alpha) {
      if (alpha > 0) specification.settings.alpha = Quantity::decimal(alphas[alpha]);
      const double cost = costs.add(held_out_factors(specification, folds, each), alpha, way);
      progress(static_cast<double>(way * alpha_count + alpha + 1) / static_cast<double>(way_count * alpha_count));
      // On a small table every α is cheap, and stopping would let the test rows have a say.
      if (cost > std::exchange(last, cost) && tuning.tests == 1) break;
    }
  }
  std::vector<TextChoice> choices;
  choices.reserve(tuning.trials());
  for (std::size_t trial = 0; trial < tuning.trials(); ++trial) choices.push_back(costs.choice(trial));
  return choices;
}

bool TextChoice::changes_nothing() const {
  return !alpha && std::ranges::all_of(ways, [](std::size_t way) { return way == 0; });
}

std::unique_ptr<Model> TextChoice::applied_to(Model& plain) const {
  Settings settings = plain.settings();
  if (alpha) settings.alpha = Quantity::decimal(*alpha);
  return blank_like(plain.schema(), std::move(settings), [&](const Column& column) {
    const bool is_text = column.kind == ColumnKind::words;
    return is_text ? read_as(*plain.schema().words[column.index], ways[column.index]) : column.declared;
  });
}

Choice TextChoice::described(const Schema& plain) const {
  Choice choice{Choice::Kind::text, {}, {}};
  const auto add = [&](const Text& sentence) {
    choice.message.english += (choice.message.english.empty() ? "" : " ") + sentence.english;
    choice.message.chinese += sentence.chinese;
  };
  for (const WordColumn* column : plain.words) {
    const std::size_t way = ways[column->index];
    if (way > 0 || alpha) choice.columns.push_back(column->name);
    if (way > 0) {
      add(say({"Read \"{column}\" as {way}.", "“{column}”列的特征改为{way}。"},
              {{"column", column->name}, {"way", say(evaluation::ways[way].words)}}));
    }
  }
  if (alpha)
    add(say({"Smoothed the counts of words with α = {alpha}.", "词频改用 α = {alpha} 平滑。"}, {{"alpha", *alpha}}));
  return choice;
}

}  // namespace bayeskit::evaluation
