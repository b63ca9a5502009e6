#include "evaluation/left_out.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "distributions/gaussian.hpp"
#include "numeric/log_sum.hpp"

namespace bayeskit::evaluation {
namespace {

// Once a row holds all but this share of a sum, what is left has too few correct digits.
constexpr double least_share = 1e-5;
// A kernel's bandwidth follows its values. With more than this many, one fewer barely moves it, and it is held fixed.
constexpr std::size_t few_values = 200;

// Welford's update, run backwards.
Summary<double> without(Summary<double> sample, double x, double weight) {
  const double distance = x - sample.mean;
  const double shift = distance * weight / (sample.weight - weight);
  sample.scatter -= shift * distance * sample.weight;
  sample.mean -= shift;
  sample.weight -= weight;
  return sample;
}

// Beside a weight that dwarfs it, a part may have been lost from its total already.
double rest_of(double total, double part) { return std::max(0.0, remaining(total, part)); }

// A few multiplications are quicker than the logarithm that a power costs.
void add_power(LogSum& sum, double factor, double power) {
  if (power != 2 && power != 3) return sum.add(factor, power);
  sum.add(factor, 1);
  sum.add(power == 2 ? factor : factor * factor, 1);
}

// Puts one logarithm in another's place, unless the old one is so large that the sum has lost its other terms.
bool swap_term(double& sum, double old_log, double new_log) {
  sum += new_log - old_log;
  return std::abs(old_log) < 1e6;
}

}  // namespace

LeftOutScorer::LeftOutScorer(const Predictor& predictor)
    : predictor_(predictor), basis_(predictor.basis()), absent_(predictor.classes()) {
  for (const double weight : basis_.statistics.class_weights) all_weight_ += weight;
  for (const auto* columns : {&basis_.schema.gaussians, &basis_.schema.densities}) {
    for (const NumericColumn* column : *columns) {
      const NumericScorer& scorer = predictor.numeric(*column);
      const auto fits = scorer.fits(column->index);
      const double weight = basis_.weight(basis_.schema.position(*column));
      if (fits.empty() || weight == 0) continue;
      const auto is_unrepaired = [](const NumericFit<double>& fit) { return fit.repair == Repair::none; };
      const bool is_gaussian =
          column->kind == ColumnKind::gaussian && column->fit == NumericColumn::Fit::maximum_likelihood;
      numbers_.push_back({column, weight, scorer.samples<double>(column->index), fits,
                          is_gaussian && std::ranges::all_of(fits, is_unrepaired)});
    }
  }
}

std::vector<std::uint8_t> LeftOutScorer::score(const Chunk& chunk, std::vector<double>& scores) {
  predictor_.score(chunk.batch, scores);
  // Whether the model knows anything in a row depends on the row being out of it.
  std::vector<std::uint8_t> needs_refit(chunk.rows.size(), basis_.settings.require_evidence ? 1 : 0);
  for (std::size_t position = 0; position < predictor_.classes(); ++position) {
    const std::uint32_t id = basis_.classes[position];
    if (id >= chunk.membership.by_class.size()) continue;
    const double own = basis_.statistics.class_weights[id];
    const double added = basis_.settings.class_alpha.value();
    const double prior_weight = predictor_.counts_prior() ? basis_.weights.prior : 0;
    for (const auto& [index, weight] : chunk.membership.by_class[id]) {
      const Row row{chunk.batch, index, position, id, weight, &scores[index * basis_.stride]};
      // The prior's denominator shrinks alike for every class, so it cancels.
      row.scores[position] += weighted(prior_weight, std::log((own - weight + added) / (own + added)));
      // A soft label is in several classes at once.
      const bool is_corrected = needs_refit[index] == 0 && weight == chunk.weights[index] &&
                                own - weight > least_share * own && correct_numbers(row) && correct_categories(row) &&
                                std::ranges::all_of(basis_.schema.words, [&](const WordColumn* column) {
                                  return correct_words(*column, row);
                                });
      if (is_corrected) correct_joints(row);
      needs_refit[index] = is_corrected ? 0 : 1;
    }
  }
  return needs_refit;
}

bool LeftOutScorer::correct_numbers(const Row& row) {
  const double lost_freedom = basis_.settings.variance == Variance::unbiased ? 1 : 0;
  LogSum variance_ratios;
  double exponents = 0;
  for (Numbers& numbers : numbers_) {
    const double x = row.batch.numbers(numbers.column->kind).at(row.row, numbers.column->index);
    if (std::isnan(x)) continue;
    const Summary<double>& all = numbers.samples[row.position];
    const Summary<double> rest = without(all, x, row.weight);
    const double freedom = rest.weight - lost_freedom;
    if (numbers.is_plain_gaussian && freedom > least_share * all.weight && rest.scatter > least_share * all.scatter) {
      const double before = Gaussian::curvature(numbers.fits[row.position].parameters[1]);
      const double after = Gaussian::curvature(rest.scatter) * freedom;
      exponents += numbers.weight * (Gaussian::exponent(x, rest.mean, after) - Gaussian::exponent(x, all.mean, before));
      variance_ratios.add(after / before, numbers.weight);
    } else if (!refit_numbers(numbers, x, row)) {
      return false;
    }
  }
  if (!numbers_.empty()) row.scores[row.position] += exponents + variance_ratios.total() / 2;
  return true;
}

[[gnu::noinline]] bool LeftOutScorer::refit_numbers(Numbers& numbers, double x, const Row& row) const {
  const NumericColumn& column = *numbers.column;
  const Density& density = *column.density;
  const NumericScorer& scorer = predictor_.numeric(column);
  const auto values = [&] { return scorer.statistics().values[scorer.statistics().at(row.id, column.index)].sorted(); };
  const Summary<double> all = numbers.samples[row.position];
  if (column.fit == NumericColumn::Fit::kernel) {
    const double peak = Gaussian::peak(1).value - std::log(scorer.bandwidth(column.index, row.position));
    const double own_share =
        row.weight / all.weight * std::exp(peak - scorer.log_density(column.index, row.position, x));
    row.scores[row.position] += numbers.weight * std::log((1 - own_share) * all.weight / (all.weight - row.weight));
    return values().size() > few_values && own_share < 1 - least_share;
  }

  Summary<double> rest = without(all, density.statistic(x), row.weight);
  if (rest.weight <= least_share * all.weight) return false;
  const bool loses_spread = has_spread(all) && rest.scatter <= least_share * all.scatter;
  // A mean at the very end of its range, such as a binomial's p of 1, must not be missed by a rounding error.
  if (loses_spread || (!density.needs_spread && all.mean > 0 && rest.mean <= least_share * all.mean)) return false;
  const auto is_lone_end = [&](const auto& end) { return end.value == x && remaining(end.count, row.weight) == 0; };
  if (density.needs_partner) return false;
  if (density.needs_range && (is_lone_end(values().front()) || is_lone_end(values().back()))) return false;
  if (!has_spread(all)) rest.scatter = 0;

  numbers.samples[row.position] = rest;
  const auto fits = fit_numeric<double>(column, numbers.samples, basis_.settings.variance);
  numbers.samples[row.position] = all;
  for (std::size_t c = 0; c < fits.size(); ++c) {
    if (fits[c].parameters == numbers.fits[c].parameters) continue;
    if (!swap_term(row.scores[c], numbers.weight * scorer.log_density(column.index, c, x),
                   numbers.weight * density.log_density(x, fits[c].parameters)))
      return false;
  }
  return !fits.empty();
}

bool LeftOutScorer::correct_categories(const Row& row) const {
  const auto& columns = basis_.schema.categories;
  if (columns.empty()) return true;
  const CategoricalScorer& scorer = predictor_.categories();
  LogSum shares;
  for (std::size_t j = 0; j < columns.size(); ++j) {
    const std::uint32_t code = row.batch.codes[row.row * columns.size() + j];
    const double weight = basis_.weight(scorer.offset + j);
    if (code == Levels::missing || weight == 0) continue;
    const auto& [by_class, by_level, levels] = scorer.margins(j);
    const double* logs = scorer.logs(j, code);
    if (!columns[j]->is_closed && remaining(by_level[code], row.weight) == 0) {
      // The value becomes unseen, and is skipped unless it is smoothed or counts as its nearest.
      if (basis_.settings.unseen == Unseen::smooth || columns[j]->follows_data) return false;
      for (std::size_t c = 0; c < predictor_.classes(); ++c) {
        if (!swap_term(row.scores[c], logs[c], 0)) return false;
      }
      continue;
    }
    const double count = remaining(basis_.statistics.categories[j].row(code)[row.id], row.weight);
    const double total = remaining(by_class[row.id], row.weight);
    shares.add(smoothed(count, total, pseudo_count(levels), levels), weight);
    row.scores[row.position] -= logs[row.position];
  }
  row.scores[row.position] += shares.total();
  return true;
}

// The row's share of the smoothing goes to the other classes, so every class's factor changes.
void LeftOutScorer::correct_joints(const Row& row) const {
  const auto& joints = basis_.schema.joints;
  for (const JointColumn* joint : joints) {
    const std::uint32_t code = row.batch.joint_codes[row.row * joints.size() + joint->index];
    const double* counts = basis_.statistics.joints[joint->index].row(code);
    const double levels = predictor_.joints().levels(joint->index);
    for (std::size_t c = 0; c < predictor_.classes(); ++c) {
      const std::uint32_t id = basis_.classes[c];
      const auto share = [&](double own, double gone) {
        const double total = basis_.statistics.class_weights[id] - own;
        const double added = JointScorer::pseudo_count(joint->smoothing, total, all_weight_ - gone);
        return smoothed(remaining(counts[id], own), total, added, levels);
      };
      row.scores[c] += basis_.weight(basis_.schema.position(*joint)) *
                       std::log(share(id == row.id ? row.weight : 0, row.weight) / share(0, 0));
    }
  }
}

// Σ log P(absent) over the vocabulary, as if the class had this many documents.
double LeftOutScorer::log_all_absent(const WordColumn& column, std::size_t position, double documents) {
  for (const Absent& known : absent_[position]) {
    if (known.column == column.index && known.documents == documents) return known.log;
  }
  const WordScorer& scorer = predictor_.words(column);
  LogSum product;
  for (std::size_t word = 0; word < column.size(); ++word) {
    const double lacking = std::max(0.0, documents - scorer.share(word, basis_.classes[position]).count);
    if (scorer.is_seen(word)) product.add(smoothed(lacking, documents, pseudo_count(2), 2.0), 1);
  }
  return absent_[position].emplace_back(column.index, documents, product.total()).log;
}

// Leaving a document out shrinks one class's counts, and takes the words that only it has out of the vocabulary.
bool LeftOutScorer::correct_words(const WordColumn& column, const Row& row) {
  const WordScorer& scorer = predictor_.words(column);
  const Documents& documents = row.batch.documents[column.index];
  const double weight = basis_.weight(scorer.offset);
  if (documents.is_missing[row.row] != 0 || weight == 0) return true;
  // A known phrase takes the place of the words, unless no other row has it.
  const double phrases = scorer.phrase_count(row.batch, row.row);
  if (phrases > 0 && remaining(phrases, row.weight) > 0) return true;
  const bool were_scored = phrases == 0;
  const bool is_presence = column.model == EventModel::bernoulli;
  const bool is_complement = column.model == EventModel::complement;

  words_.clear();
  places_.resize(std::max(places_.size(), column.size()));
  double length = 0;
  for (std::size_t entry = documents.starts[row.row]; entry < documents.starts[row.row + 1]; ++entry) {
    const std::uint32_t id = documents.words[entry];
    // In text, a repeat that was learnt with a count of zero is still asked.
    if (column.is_closed && documents.count(entry) == 0) continue;
    if (places_[id] >= words_.size() || words_[places_[id]].id != id) {
      places_[id] = static_cast<std::uint32_t>(words_.size());
      words_.push_back({id});
    }
    words_[places_[id]].learnt += row.weight * documents.count(entry);
    words_[places_[id]].asked += column.is_closed ? documents.count(entry) : 1;
    length += row.weight * documents.count(entry);
  }
  double vanished = 0;
  for (Word& word : column.is_closed ? std::span<Word>() : words_) {
    word.vanishes = remaining(scorer.counts().by_word[word.id], word.learnt) == 0;
    vanished += word.vanishes ? 1 : 0;
  }
  const double levels = scorer.levels() - (is_presence || column.stated_size > 0 ? 0 : vanished);
  const double added = pseudo_count(levels);
  if (vanished == scorer.seen_words() || scorer.counts().missing.levels() > 0 || (is_presence && added == 0))
    return false;

  for (std::size_t c = 0; c < predictor_.classes(); ++c) {
    const bool shrinks = (c == row.position) != is_complement;
    if (!shrinks && vanished == 0 && were_scored) continue;
    const std::uint32_t id = basis_.classes[c];
    const double all = scorer.share(0, id).total;
    const double total = rest_of(all, !shrinks ? 0 : is_presence ? row.weight : length);
    LogSum product;
    double counted = is_presence ? weight * log_all_absent(column, c, all) : 0;
    for (const Word& word : words_) {
      const double count = scorer.share(word.id, id).count;
      counted += word.asked * scorer.logs(word.id)[c];
      if (is_presence) product.add(1 / smoothed(std::max(0.0, total - count), total, added, levels), 1);
      if (word.vanishes && basis_.settings.unseen != Unseen::smooth) continue;
      add_power(product, smoothed(rest_of(count, shrinks ? word.learnt : 0), total, added, levels), word.asked);
    }
    const double log = product.total() + (is_presence ? log_all_absent(column, c, total) : 0);
    if (!swap_term(row.scores[c], were_scored ? counted : 0, weight * (is_complement ? -log : log))) return false;
  }
  return true;
}

}  // namespace bayeskit::evaluation
