#include "evaluation/tuning/choices.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "support/sort.hpp"

namespace bayeskit::evaluation {
namespace {

using Kind = Choice::Kind;
using Names = std::vector<std::string>;

constexpr Phrase heavy_tails{"Gave {columns} a bell with heavy tails, so that one stray number cannot decide.",
                             "{columns}改用厚尾的钟形分布，使个别异常值不能左右结果。"};
constexpr Phrase shrunk{"Smoothed {columns} toward the classes' overall shares, so that a rare value favours no class.",
                        "{columns}的计数向各类别的总体比例平滑，使罕见取值不偏向任何类别。"};
constexpr Phrase weighed{"Gave each factor a weight, so that evidence that columns repeat is counted once.",
                         "为每个因子加上权重，使各列重复的证据只计一次。"};
constexpr Phrase one_power{
    "Raised every score to the power {power}, which mends the probabilities and changes no prediction.",
    "把所有得分取 {power} 次幂，只校准概率，不改变预测。"};
constexpr Phrase dropped{"Dropped {columns}, which added nothing to the rest.",
                         "去掉了{columns}，因为没有提供其余各列之外的信息。"};
constexpr Phrase binned{"Cut {columns} into bins, where no bell fits well.",
                        "{columns}不太符合钟形分布，因此加入了分箱。"};
constexpr Phrase paired{
    "Counted columns together where one's meaning depends on another, in {count} of the factors: {columns}.",
    "一列的含义取决于另一列时，把它们合在一起计数（半朴素贝叶斯），共 {count} 个因子：{columns}。"};
constexpr Phrase unchanged{"Kept the textbook model, since no change did clearly better on held-out rows.",
                           "保留了教科书式的模型，因为各种改动在留出的行上都没有明显更好。"};
constexpr Phrase with_gain{"{choice} Accuracy {accuracy} points, log loss {logLoss}.",
                           "{choice}准确率 {accuracy} 个百分点，对数损失 {logLoss}。"};

constexpr Phrase with_weights{"{choice} Its gain is part of that of the weights.", "{choice}其收益已计入权重一项。"};

constexpr Phrase with_later{"{choice} It pays only with what follows.", "{choice}它要与后面的改动一起才见效。"};

// The first few, and how many more there are.
Text listed(const Names& names) {
  constexpr std::size_t most = 4;
  Text list;
  for (std::size_t i = 0; i < std::min(names.size(), most); ++i) {
    list.english += (i == 0 ? "\"" : i + 1 == names.size() ? " and \"" : ", \"") + names[i] + '"';
    list.chinese += (i == 0 ? "“" : "、“") + names[i] + "”";
  }
  if (names.size() <= most) return list;
  return say({"{list} and {more} more", "{list}及另外 {more} 项"}, {{"list", list}, {"more", names.size() - most}});
}

std::string with_sign(double number, double scale) {
  const double size = std::round(std::abs(number) * scale) / scale;
  return (size == 0 ? "±" : number > 0 ? "+" : "−") + format_number(size);
}

void add_once(Names& names, const std::string& name) {
  if (!std::ranges::contains(names, name)) names.push_back(name);
}

// Which columns each kind of change reached.
struct Changes {
  Names heavy_tailed, shrunk, binned, weighed, dropped, paired;
  Names pairs;  // the heaviest first
  std::size_t pair_count = 0;

  Changes(const Schema& schema, const TuningPlan& tuning) {
    std::vector<std::uint8_t> is_part(schema.columns.size());
    std::vector<std::uint32_t> order = all_ids(schema.joints.size());
    sort_ids(order, [&](auto left, auto right) { return schema.joints[left]->weight > schema.joints[right]->weight; });
    for (const std::uint32_t index : order) {
      const JointColumn& joint = *schema.joints[index];
      std::string crossed;
      for (const JointColumn::Member& part : joint.parts) {
        is_part[part.column->place] = 1;
        crossed += (crossed.empty() ? "" : " × ") + part.column->name;
        if (!tuning.is_added(joint) || part.column->kind == ColumnKind::words) continue;
        const bool is_cut = tuning.role(*part.column) == TuningPlan::Role::numbers;
        add_once(joint.parts.size() > 1 ? paired : is_cut ? binned : shrunk, part.column->name);
      }
      if (joint.parts.size() == 1 || !tuning.is_added(joint)) continue;
      add_once(pairs, crossed);
      ++pair_count;
    }
    for (const auto& column : schema.columns) {
      if (column->kind >= ColumnKind::joint) continue;
      (column->weight > 0 || is_part[column->place] != 0 ? weighed : dropped).push_back(column->name);
      if (tuning.role(*column) == TuningPlan::Role::numbers && column->weight > 0) heavy_tailed.push_back(column->name);
    }
  }
};

// Choices in order, each with what was gained since the one before.
class Ledger {
 public:
  explicit Ledger(const Steps& steps) : steps_(steps) {}

  void add(Choice choice, Steps::Step step) {
    choices_.push_back(std::move(choice));
    ends_.push_back(step);
  }
  void add(Kind kind, const Phrase& phrase, const Names& columns, Steps::Step step) {
    if (!columns.empty()) add({kind, columns, say(phrase, {{"columns", listed(columns)}})}, step);
  }

  // A step that the trials took and the last search did not goes with its neighbour.
  std::vector<Choice> close(Steps::Step last) {
    if (choices_.empty()) return {{Kind::unchanged, {}, say(unchanged)}};
    ends_.back() = last;
    const Marks* before = &steps_.marks[Steps::plain];
    for (std::size_t i = 0; i < choices_.size(); ++i) {
      const Marks& after = steps_.marks[ends_[i]];
      Choice& choice = choices_[i];
      if (after.wrong > before->wrong && i + 1 < choices_.size()) {
        choice.message = say(with_later, {{"choice", choice.message}});
        continue;
      }
      choice.gain = {(before->wrong - after.wrong) / after.total, (before->log_loss - after.log_loss) / after.total};
      choice.message = say(with_gain, {{"choice", choice.message},
                                       {"accuracy", with_sign(100 * choice.gain.accuracy, 10)},
                                       {"logLoss", with_sign(-choice.gain.log_loss, 1000)}});
      before = &after;
    }
    return std::move(choices_);
  }

 private:
  const Steps& steps_;
  std::vector<Choice> choices_;
  std::vector<Steps::Step> ends_;
};

}  // namespace

std::vector<Choice> describe(const Schema& tuned, const TuningPlan& tuning, std::optional<Choice> text,
                             const Steps& steps, Steps::Step last, double power) {
  const Changes changes(tuned, tuning);
  Ledger ledger(steps);
  if (last == Steps::plain) return ledger.close(last);
  if (text && last != Steps::plain_tempered) ledger.add(std::move(*text), Steps::text);
  const Names& heavy_tailed = last == Steps::plain_tempered ? Names() : changes.heavy_tailed;
  if (last != Steps::pairs && power == 1) {
    ledger.add(Kind::family, heavy_tails, heavy_tailed, last);
    return ledger.close(last);
  }
  if (last == Steps::pairs) {
    ledger.add({Kind::weights, changes.weighed, say(weighed)}, Steps::weights);
    ledger.add(Kind::bins, binned, changes.binned, Steps::bins);
  } else {
    ledger.add({Kind::weights, changes.weighed, say(one_power, {{"power", power}})}, last);
  }
  if (changes.pair_count > 0) {
    const Text message = say(paired, {{"count", changes.pair_count}, {"columns", listed(changes.pairs)}});
    ledger.add({Kind::pair, changes.paired, message}, Steps::pairs);
  }
  std::vector<Choice> choices = ledger.close(last);

  // These pay only once the factors are weighted, so they follow the weights and share their gain.
  auto place = std::ranges::find(choices, Kind::weights, &Choice::kind);
  const auto add_with_weights = [&](Kind kind, const Phrase& phrase, const Names& columns) {
    if (columns.empty()) return;
    const Text change = say(phrase, {{"columns", listed(columns)}});
    place = choices.insert(place + 1, {kind, columns, say(with_weights, {{"choice", change}})});
  };
  add_with_weights(Kind::family, heavy_tails, heavy_tailed);
  add_with_weights(Kind::smoothing, shrunk, changes.shrunk);
  add_with_weights(Kind::dropped, dropped, changes.dropped);
  return choices;
}

}  // namespace bayeskit::evaluation
