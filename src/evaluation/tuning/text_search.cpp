#include "evaluation/tuning/text_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>

#include "evaluation/held_out_factors.hpp"
#include "evaluation/tuning/blank.hpp"

namespace bayeskit::evaluation {
namespace {

enum class Unit : std::uint8_t { words, pairs, characters, phrases };

struct Way {
  EventModel model;
  Unit unit;
  Phrase words;
};

// The simplest come first, and win a tie.
constexpr std::array ways{
    Way{EventModel::multinomial, Unit::words, {"", ""}},
    Way{EventModel::binary, Unit::words, {"words, each counted once", "词，每个词只计一次"}},
    Way{EventModel::bernoulli, Unit::words, {"words that are present or absent", "词的出现与否"}},
    Way{EventModel::complement, Unit::words, {"words, scored against the other classes", "词，并用补集模型计分"}},
    Way{EventModel::binary, Unit::pairs, {"words and pairs of words, each counted once", "词和相邻词对，每个只计一次"}},
    Way{EventModel::binary,
        Unit::characters,
        {"runs of 2 to 5 characters, each counted once", "2 到 5 个连续字符，每个只计一次"}},
    Way{EventModel::binary,
        Unit::phrases,
        {"whole phrases, with words standing in for a phrase that is new", "整个短语，没见过的短语再看其中的词"}},
};
constexpr std::array alphas{1.0, 0.3, 0.1, 0.03, 0.01};

double total_weight(const Model& model) {
  const std::vector<double>& weights = model.statistics().class_weights;
  return std::reduce(weights.begin(), weights.end());
}

// A model that has learnt nothing, and reads each column of words in its chosen way. `keeps_others` is for the rest.
std::unique_ptr<Model> reading(Model& plain, Settings settings, std::span<const std::size_t> chosen,
                               bool keeps_others) {
  const auto family_of = [&](const Column& column) -> ColumnFamily {
    if (column.kind != ColumnKind::words) return keeps_others ? column.declared : IgnoredSpec{};
    if (chosen[column.index] == 0) return column.declared;
    const Way& way = ways[chosen[column.index]];
    TextSpec text = std::get<TextSpec>(column.declared);
    text.model = way.model;
    if (way.unit == Unit::pairs) text.ngrams = 2;
    if (way.unit == Unit::characters) text.characters = Lengths{2, 5};
    return text;
  };
  std::unique_ptr<Model> model = blank_like(plain.schema(), std::move(settings), family_of);
  // Smoothing is one row's worth, whatever the unit of the weights.
  const double row_weight = total_weight(plain) / plain.statistics().rows;
  Tuning change{.prior_weight = plain.schema().prior_weight};
  for (const WordColumn* column : model->schema().words) {
    if (ways[chosen[column->index]].unit == Unit::phrases)
      change.joints.push_back({{{model->schema().position(*column)}}, row_weight});
  }
  model->tune(change);
  return model;
}

// The share of a column's documents that repeat no earlier one.
double share_of_new(const Folds& folds, std::size_t column) {
  Dictionary different;
  double documents = 0;
  for (const StoredRows& fold : folds.rows) {
    for (const Chunk& chunk : fold.chunks()) {
      const Documents& texts = chunk.batch.documents[column];
      for (std::size_t row = 0; row < chunk.rows.size(); ++row) {
        const std::span words(texts.words + texts.starts[row], texts.words + texts.starts[row + 1]);
        if (words.empty()) continue;
        different.intern({reinterpret_cast<const char*>(words.data()), words.size_bytes()});
        ++documents;
      }
    }
  }
  return documents > 0 ? static_cast<double>(different.size()) / documents : 1;
}

// The complement model needs smoothing, and phrases need cells that mostly recur. No way is tried whose counts would
// take hundreds of megabytes, or minutes.
bool suits(const Way& way, Model& plain, const WordColumn& column, double new_share) {
  constexpr double most_counts = 20'000'000;
  const double rows = plain.statistics().rows;
  const auto cells_a_token = static_cast<double>(plain.schema().class_count() + 4);
  if (way.unit == Unit::words) return way.model != EventModel::complement || plain.settings().pseudo_count(1.0) > 0;
  if (way.unit == Unit::phrases) return new_share <= 0.5 && new_share * rows * cells_a_token <= most_counts;
  const std::vector<double>& totals = plain.statistics().words[column.index].by_class;
  const double uses = std::reduce(totals.begin(), totals.end()) / total_weight(plain) * rows;
  const double growth = way.unit == Unit::pairs ? 6 : 10;  // of the vocabulary and the work
  return growth * std::max(static_cast<double>(column.size()) * cells_a_token, uses) <= most_counts;
}

// What a column's factors and the prior cost together, with the weights that the search would give them or with none.
double cost_of(const Examples& examples, const Logs& prior, std::span<const Logs* const> factors, Criterion by) {
  Examples few = examples.thinned();
  const Logs few_priors = examples.thinned(prior);
  drop_hopeless(few, few_priors);
  Search search(few, few_priors, true, 1, 0);
  for (const Logs* logs : factors) {
    const Logs few_logs = examples.thinned(*logs);
    search.offer_own(few_logs, best_power(few, sum_of(few_priors, few_logs)));
  }
  search.weigh();
  const std::vector<double> weights = search.own_weights();
  Logs unweighted = prior;
  Logs weighted(prior.size());
  add_multiple(weighted, weights.front(), prior);
  for (std::size_t i = 0; i < factors.size(); ++i) {
    add_multiple(unweighted, 1, *factors[i]);
    add_multiple(weighted, weights[i + 1], *factors[i]);
  }
  return std::min(mark(examples, weighted).cost(by), mark(examples, unweighted).cost(by));
}

// The best way so far for each trial, α and column.
class Costs {
 public:
  Costs(const TuningPlan& tuning, std::size_t columns)
      : tuning_(tuning), columns_(columns), best_(tuning.trials() * alphas.size() * columns) {}

  // `factors` has a bundle for each factor of the schema. Gives the cost over all the trials and columns.
  double add(const Schema& schema, const HeldOutFactors& factors, std::size_t alpha,
             std::span<const std::size_t> tried) {
    const Criterion by = tuning_.settings.by;
    double sum = 0;
    for (const WordColumn* column : schema.words) {
      std::vector<const Logs*> logs{&factors.bundles[column->index]};
      if (column->phrases != nullptr) logs.push_back(&factors.bundles[schema.position(*column->phrases)]);
      for (std::size_t trial = 0; trial < tuning_.trials(); ++trial) {
        const double cost = cost_of(factors.outside(tuning_.test_fold(trial)), factors.prior, logs, by);
        Best& best = at(trial, alpha, column->index);
        if (cost < best.cost) best = {cost, tried[column->index]};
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
  Costs costs(tuning, columns.size());
  std::vector<double> new_shares;
  for (std::size_t way = 0; way < ways.size() && !columns.empty(); ++way) {
    std::vector<std::size_t> tried(columns.size());
    for (std::size_t j = 0; way > 0 && j < columns.size(); ++j) {
      if (tuning.role(*columns[j]) == TuningPlan::Role::text && suits(ways[way], plain, *columns[j], new_shares[j]))
        tried[j] = way;
    }
    if (!std::ranges::contains(tried, way)) continue;
    const std::unique_ptr<Model> model = reading(plain, plain.settings(), tried, false);
    Specification specification = specification_of(*model);
    const Folds folds(specification.schema, table, tuning.folds, tuning.most_rows);
    for (std::size_t j = new_shares.size(); j < plain.schema().texts.size(); ++j)
      new_shares.push_back(share_of_new(folds, j));
    std::vector<Bundle> each;
    while (each.size() < folds.schema.factors().size()) each.push_back({each.size()});
    double last = HUGE_VAL;
    for (std::size_t alpha = 0; alpha < alpha_count; ++alpha) {
      if (alpha > 0) specification.settings.alpha = Quantity::decimal(alphas[alpha]);
      const double cost = costs.add(folds.schema, held_out_factors(specification, folds, each), alpha, tried);
      progress(static_cast<double>(way * alpha_count + alpha + 1) / static_cast<double>(ways.size() * alpha_count));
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
  return reading(plain, std::move(settings), ways, true);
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
