#include "classifier/explain/given_column.hpp"

#include <algorithm>

#include "classifier/explain/column_view.hpp"
#include "numeric/simd.hpp"
#include "support/unicode.hpp"
#include "table/number_reader.hpp"

namespace bayeskit {
namespace {

constexpr Message sum_too_large{"invalid-probabilities",
                                "The probabilities in {option} add up to {sum}, which is more than 1.",
                                "{option} 中的概率之和为 {sum}，超过了 1。"};
constexpr Message bad_parameters{"invalid-option",
                                 "{option} does not describe a {family} distribution: a parameter is out of range.",
                                 "{option} 不是有效的 {family} 分布：参数超出范围。"};
constexpr Message not_given{"probability-not-given",
                            "P({value} | {class}) is not given, and does not follow from the probabilities that are.",
                            "没有给出 P({value} | {class})，也无法由已知概率推出。"};
constexpr Message zero_is_ambiguous{
    "ambiguous-value",
    "0 could mean that the feature is absent, or be the point whose density is given. Ask with false for absent, or give probabilities by value, as { 1: p } or { 0: p }.",
    "0 既可能表示该特征不出现，也可能是给定密度所在的点。表示不出现请用 false，或按取值给出概率，如 { 1: p } 或 { 0: p }。"};
constexpr Message implied{"implied-complement",
                          "The probability of \"{value}\" in column \"{column}\" is taken as 1 minus those given.",
                          "“{column}”列中“{value}”的概率取为 1 减去已给出的概率。"};

// The ways to write the two answers to a yes-or-no question, so that any of one kind stands for the others.
std::optional<bool> truth_of(std::string_view key) {
  const std::string word = '|' + std::string(key) + '|';
  if (std::string_view("|yes|true|y|t|1|present|是|有|").contains(word)) return true;
  if (std::string_view("|no|false|n|f|0|absent|否|无|").contains(word)) return false;
  return std::nullopt;
}

std::uint32_t find_level(const Dictionary& keys, std::string_view key) {
  const std::uint32_t level = keys.find(key);
  if (level != Dictionary::absent || keys.size() > 2 || !truth_of(key)) return level;
  for (std::uint32_t other = 0; other < keys.size(); ++other) {
    if (truth_of(keys[other]) == truth_of(key)) return other;
  }
  return level;
}

GivenColumn::Distribution read_family(const GivenDistribution& given, const Place& place) {
  GivenColumn::Distribution distribution{.density = Density::named(*given.family, given.figures, place)};
  const Density& density = *distribution.density;
  std::vector<std::string> allowed{"family"};
  if (!density.setting.name.empty()) allowed.emplace_back(density.setting.name);
  for (std::size_t i = 0; i < density.parameter_names.size(); ++i) {
    const bool as_deviation = is_by_deviation(given, density.parameter_names[i]);
    const std::string& key = allowed.emplace_back(as_deviation ? deviation_key : density.parameter_names[i]);
    const Quantity parameter = stated_as(item_named(given.figures, key), place[key]).number;
    distribution.parameters[i] = as_deviation ? parameter * abs(parameter) : parameter;
  }
  for (const auto& figure : given.figures) place.allow(figure.name, allowed);
  if (!density.is_valid({distribution.parameters[0].value(), distribution.parameters[1].value()}))
    fail(bad_parameters, {{"option", place.path}, {"family", density.name}});
  return distribution;
}

GivenColumn::Distribution read_constant(const Label& figure, const Place& place) {
  const Quantity number = stated_as(figure, place).number;
  if (number.sign() < 0) place.reject(figure, {"zero or more", "非负数"});
  return {.constant = number};
}

class GivenView final : public ColumnView {
 public:
  GivenView(const Predictor& predictor, const GivenColumn& given) : ColumnView(predictor, given), given_(given) {}

  std::vector<FactorsByClass> explain(const Batch& batch, Notes& notes) const override {
    const GivenColumn::Lookup found = given_.look_up(batch, 0);
    if (found.factors.empty()) return {};
    if (found.is_implied)
      notes.push_back(note(implied, {{"column", column.name}, {"value", found.factors.front().level}}));
    return {found.factors};
  }

  // Lists what every class has in the same form: a family, or a probability for the level.
  [[nodiscard]] FittedColumn table(std::size_t most_rows) const override {
    FittedColumn result{column.name, column.family, given_.levels.size(), {}};
    for (std::size_t level = 0; level < std::min(std::max<std::size_t>(given_.levels.size(), 1), most_rows); ++level) {
      FactorsByClass row;
      for (const GivenColumn::Distribution& distribution : given_.by_class) {
        if (given_.levels.empty() && distribution.density) {
          row.push_back(factor({}, 1));
          row.back().family = distribution.density->name;
          row.back().curve = Curve{distribution.density.get(), distribution.parameters, std::nullopt};
        } else if (distribution.constant) {
          row.push_back(factor(given_.levels.empty() ? Label(true) : given_.levels[level], *distribution.constant));
        } else if (!given_.levels.empty() && !distribution.density) {
          const auto unlisted =
              std::ranges::count_if(distribution.by_level, [](const auto& listed) { return !listed; });
          if (!distribution.by_level[level] && unlisted > 1 && distribution.rest.sign() > 0) continue;
          row.push_back(factor(given_.levels[level], distribution.by_level[level].value_or(distribution.rest)));
        }
      }
      const auto is_like_first = [&](const Factor& cell) {
        return cell.curve.has_value() == row.front().curve.has_value();
      };
      if (row.size() == classes() && std::ranges::all_of(row, is_like_first)) result.rows.push_back(row);
    }
    return result;
  }

  [[nodiscard]] Size size() const override {
    const GivenColumn::Distribution& first = given_.by_class.front();
    if (first.density) return {static_cast<double>(first.density->parameter_names.size()), 0};
    const double levels = std::max(2.0, static_cast<double>(first.by_level.size()) + (first.rest.sign() > 0 ? 1 : 0));
    return {levels - 1, std::log(levels)};
  }

 private:
  const GivenColumn& given_;
};

}  // namespace

Stated stated_as(const Label& figure, const Place& place) {
  Stated stated;
  stated.number = read_quantity({figure, place.path});
  stated.spelling = figure;
  return stated;
}

GivenColumn::GivenColumn(const Likelihoods& likelihoods, std::size_t position, std::vector<std::string> classes)
    : Scorer(position, 1), classes(std::move(classes)) {
  name = likelihoods[position].name;
  family = "given";
  kind = ColumnKind::given;
  const ByName<GivenDistribution>& stated = likelihoods[position].value;
  const Place place = Place("likelihoods")[name];
  for (const auto& each : stated) place.allow(each.name, this->classes);
  for (const std::string& label : this->classes) {
    const auto found = std::ranges::find(stated, label, &Keyed<GivenDistribution>::name);
    if (found == stated.end()) place[label].demand({"a number, a fraction or a percentage", "数、分数或百分数"});
    const GivenDistribution& given = found->value;
    by_class.push_back(given.density    ? Distribution{.density = given.density}
                       : given.constant ? read_constant(*given.constant, place[label])
                       : given.family   ? read_family(given, place[label])
                                        : read_table(given.figures, place[label]));
  }
  for (Distribution& distribution : by_class) distribution.by_level.resize(levels.size());
}

void GivenColumn::enlist(ColumnLists& lists) {
  lists.given.push_back(this);
  lists.given_scorers.push_back(this);
}

GivenColumn::Distribution GivenColumn::read_table(const ByName<Label>& probabilities, const Place& place) {
  Distribution distribution;
  for (const auto& [value, figure] : probabilities) {
    const std::uint32_t level = keys.intern(loose_key(unicode::trim(value)));
    if (level == levels.size()) levels.emplace_back(value);
    distribution.by_level.resize(levels.size());
    distribution.by_level[level] = as_probability(stated_as(figure, place[value]), place[value]);
    distribution.rest -= *distribution.by_level[level];
  }
  const int excess = compare_to_one(1 - distribution.rest);
  if (excess > 0) fail(sum_too_large, {{"option", place.path}, {"sum", 1 - distribution.rest}});
  if (excess == 0) distribution.rest = 0;
  return distribution;
}

GivenColumn::Lookup GivenColumn::look_up(const Batch& batch, std::size_t row) const {
  const Cell cell = batch.block.cell(row, offset);
  const auto reject = [&](const Message& problem, Fields details) {
    fail_at(batch.table, batch.block.first_row + row, name, cell, problem, details);
  };
  if (cell.kind > CellKind::text) reject(not_a_cell, {});
  const Label value = label_of(cell);
  const std::string text(unicode::trim(value.spelled()));
  if (cell.is_empty() || text.empty()) return {};
  const std::string key = loose_key(text);
  const std::uint32_t level = find_level(keys, key);

  Lookup found;
  found.is_unseen = level == Dictionary::absent;
  for (std::size_t c = 0; c < classes.size(); ++c) {
    const Distribution& distribution = by_class[c];
    if (distribution.density || distribution.constant || distribution.rest.sign() > 0) found.is_unseen = false;
    if (distribution.density) {
      const Quantity x = stated_as(value, name).number;
      const auto& [first, second] = distribution.parameters;
      Factor& result = found.factors.emplace_back(
          factor_of(*this, x.value(), distribution.density->density(x, distribution.parameters)));
      result.family = distribution.density->name;
      result.log = distribution.density->log_density(x.value(), {first.value(), second.value()});
      result.curve = Curve{distribution.density.get(), distribution.parameters, std::nullopt};
      continue;
    }
    Quantity probability = distribution.rest;
    if (distribution.constant) {
      const auto could_be_probability = [](const Distribution& other) {
        return other.constant && *other.constant <= 1;
      };
      const bool is_denied = truth_of(key) == false && std::ranges::all_of(by_class, could_be_probability);
      if (is_denied && key == "0") reject(zero_is_ambiguous, {});
      probability = is_denied ? 1 - *distribution.constant : *distribution.constant;
      found.is_implied |= is_denied;
    } else if (level != Dictionary::absent && distribution.by_level[level]) {
      probability = *distribution.by_level[level];
    } else if (distribution.rest.sign() > 0) {
      const auto unlisted = std::ranges::count_if(distribution.by_level, [](const auto& listed) { return !listed; });
      if (unlisted + (level == Dictionary::absent ? 1 : 0) > 1 || distribution.rest == 1)
        reject(not_given, {{"class", classes[c]}});
      found.is_implied = true;
    }
    found.factors.push_back(factor_of(*this, value, probability));
  }
  if (found.is_unseen) found.factors.clear();
  return found;
}

void GivenColumn::score(const Batch& batch, std::size_t /*first*/, std::size_t /*end*/, double* scores) const {
  for (std::size_t row = 0; row < batch.rows(); ++row, scores += simd::padded(classes.size())) {
    const FactorsByClass factors = look_up(batch, row).factors;
    for (std::size_t c = 0; c < factors.size(); ++c) scores[c] += factors[c].log;
  }
}

void GivenColumn::for_each_unseen(const Batch& batch, const CellVisitor& visit) const {
  for (std::size_t row = 0; row < batch.rows(); ++row) {
    if (look_up(batch, row).is_unseen) visit(row, offset);
  }
}

void GivenColumn::survey(const Batch& batch, Survey& survey) const {
  for (std::size_t row = 0; row < batch.rows(); ++row) {
    const Lookup found = look_up(batch, row);
    if (!found.factors.empty()) survey.is_known[row] = 1;
    if (found.is_unseen) survey.unseen.push_back({row, this, label_of(batch.block.cell(row, offset))});
  }
}

View view_of(const Predictor& predictor, const GivenColumn& column) {
  return std::make_unique<GivenView>(predictor, column);
}

}  // namespace bayeskit
