#include <algorithm>
#include <array>

#include "homework/course/generator.hpp"

namespace bayeskit::homework {
namespace {

using Names = std::vector<std::string>;

// Lists are separated by "|", and their names by spaces. The first list is the target and its two classes.
std::vector<Names> lists_of(const Phrase& story, Language language) {
  std::vector<Names> lists{{""}};
  for (const char character : std::string_view(language == Language::chinese ? story.chinese : story.english)) {
    if (character == '|') {
      lists.push_back({""});
    } else if (character == ' ') {
      lists.back().emplace_back();
    } else {
      lists.back().back() += character;
    }
  }
  return lists;
}

// Then three columns with their values, and the name of a measurement.
constexpr std::array<Phrase, 6> table_stories{{
    {"Commute Bike Bus|Sky Clear Cloudy Rain|Wind Calm Gusty|Bag Light Heavy|Temperature",
     "通勤 骑车 公交|天气 晴 阴 雨|风 无风 大风|背包 轻 重|气温"},
    {"Ripe Yes No|Colour Green Yellow Orange|Feel Firm Soft|Smell Faint Sweet|Sugar",
     "成熟 是 否|颜色 绿 黄 橙|手感 硬 软|气味 淡 甜|糖度"},
    {"Result Pass Fail|Attendance Low Medium High|Homework Done Missed|Sleep Short Long|Hours",
     "结果 及格 不及格|出勤 低 中 高|作业 完成 缺交|睡眠 短 长|复习时长"},
    {"Illness Cold Flu|Fever Absent Mild High|Cough Dry Wet|Onset Slow Sudden|Days",
     "诊断 感冒 流感|发热 不发热 低热 高热|咳嗽 干咳 有痰|起病 缓 急|病程"},
    {"Renews Yes No|Plan Basic Plus Family|Visits Rare Often|Complaint Never Once|Months",
     "续费 是 否|套餐 基础 高级 家庭|使用 偶尔 经常|投诉 没有 有过|月数"},
    {"Bird Finch Wren|Habitat Garden Wood Marsh|Beak Thin Thick|Song Short Long|Mass",
     "鸟种 燕雀 鹪鹩|生境 花园 树林 湿地|喙 细 粗|鸣声 短 长|体重"},
}};

// Then the text column, three words that lean to each class, and a word for the query alone.
constexpr std::array<Phrase, 4> document_stories{{
    {"Label Spam Ham|Text|free prize win meeting notes lunch|today",
     "类别 垃圾 正常|文本|免费 大奖 领取 会议 纪要 午餐|今天"},
    {"Review Good Bad|Text|fresh tasty friendly cold slow noisy|soup",
     "评价 好评 差评|文本|新鲜 好吃 热情 太凉 太慢 吵闹|汤"},
    {"Topic Sport Science|Text|goal team match cell theory lab|report",
     "主题 体育 科学|文本|进球 球队 比赛 细胞 理论 实验|报道"},
    {"Ticket Billing Fault|Text|refund invoice card crash screen login|please",
     "工单 账单 故障|文本|退款 发票 扣费 崩溃 屏幕 登录|麻烦"},
}};

// Unequal, so that leaving out the prior shows.
std::array<int, 2> class_sizes(Dice& dice, int least) {
  const int first = dice.between(0, 3);
  return {least + first, least + (first + dice.between(1, 3)) % 4};
}

// One column's values by class: each occurs, and the query's is missing from `lacking` and from no other class.
std::array<std::vector<int>, 2> draw_column(Dice& dice, std::array<int, 2> sizes, int levels, int asked, int lacking) {
  for (;;) {
    std::array<std::vector<int>, 2> cells;
    unsigned seen = 0;
    bool fits = true;
    for (int c = 0; c < 2; ++c) {
      for (int row = 0; row < sizes.at(c); ++row) cells.at(c).push_back(dice.between(0, levels - 1));
      for (const int cell : cells.at(c)) seen |= 1U << static_cast<unsigned>(cell);
      const auto count = std::ranges::count(cells.at(c), asked);
      fits = fits && (count == 0) == (c == lacking) && count < sizes.at(c);
    }
    if (fits && seen + 1 == 1U << static_cast<unsigned>(levels)) return cells;
  }
}

Value classify_problem(Dice& dice, std::vector<Value> rows, const Value& options) {
  return Value::object({{"kind", "classify"}, {"table", dice.shuffled(std::move(rows))}, {"options", options}});
}

}  // namespace

Value generate_table(Theme theme, Dice& dice, Language language) {
  const std::vector<Names> story = lists_of(table_stories.at(dice.story.below(table_stories.size())), language);
  const bool is_smoothed = theme == Theme::smoothing || (theme == Theme::tables && dice.story.below(2) == 0);
  const std::array<int, 2> sizes = class_sizes(dice, 3);
  const bool has_zero = theme == Theme::zero_frequency || theme == Theme::smoothing;
  const int zero_column = has_zero ? dice.between(1, 3) : 0;
  std::vector<Value> rows(static_cast<std::size_t>(sizes[0] + sizes[1]), Value::object());
  Value query = Value::object();
  Value columns = Value::object();
  for (int j = 1; j <= (theme == Theme::mixed || theme == Theme::tables ? 2 : 3); ++j) {
    const Names& column = story[j];
    const int levels = static_cast<int>(column.size()) - 1;
    const int asked = dice.between(0, levels - 1);
    const int lacking = j == zero_column ? dice.between(0, 1) : -1;
    auto row = rows.begin();
    for (const std::vector<int>& cells : draw_column(dice, sizes, levels, asked, lacking)) {
      for (const int cell : cells) (row++)->append(column[0], column[cell + 1]);
    }
    query.append(column[0], column[asked + 1]);
    columns.append(column[0], "categorical");
  }
  Value options =
      Value::object({{"target", story[0][0]}, {"columns", columns}, {"alpha", is_smoothed ? 1 : 0}, {"classAlpha", 0}});
  if (theme == Theme::mixed) {
    const std::string& name = story[4][0];
    const int asked = dice.between(10, 18);
    auto row = rows.begin();
    for (int c = 0; c < 2; ++c) {
      const int mean = asked + dice.between(1, 3) * (c == 0 ? 1 : -1);
      for (const int deviation : dice.deviations(sizes.at(c), sizes.at(c) - 1)) (row++)->append(name, mean + deviation);
    }
    query.append(name, asked);
    options.set("columns", columns.append(name, "gaussian")).append("variance", "unbiased");
  }
  for (int row = 0; row < sizes[0] + sizes[1]; ++row) rows[row].append(story[0][0], story[0][row < sizes[0] ? 1 : 2]);
  Value problem = classify_problem(dice, std::move(rows), options);
  return theme == Theme::tables ? problem : problem.append("query", query);
}

Value generate_documents(Theme theme, Dice& dice, Language language) {
  const std::vector<Names> story = lists_of(document_stories.at(dice.story.below(document_stories.size())), language);
  const std::string& column = story[1][0];
  const Names& words = story[2];
  const std::string& repeated = words[dice.story.below(3)];
  const Names query{repeated, words[3 + dice.story.below(3)], story[3][0], repeated};
  const std::array<int, 2> sizes = class_sizes(dice, 2);
  std::vector<Value> rows;
  // Until every word has occurred, so that each variant has the same vocabulary.
  for (unsigned seen = 0; seen != 0b111111U;) {
    rows.clear();
    seen = 0;
    for (int row = 0; row < sizes[0] + sizes[1]; ++row) {
      const int own = row < sizes[0] ? 0 : 1;
      Names document;
      for (int length = dice.between(2, 4); length > 0; --length) {
        const int side = dice.between(0, 3) == 0 ? 1 - own : own;
        const int word = 3 * side + dice.between(0, 2);
        document.push_back(words[word]);
        seen |= 1U << static_cast<unsigned>(word);
      }
      rows.push_back(Value::object({{column, document}, {story[0][0], story[0][1 + own]}}));
    }
  }
  const Value family =
      Value::object({{"family", "text"}, {"model", theme == Theme::text ? "multinomial" : "bernoulli"}});
  const Value options = Value::object(
      {{"target", story[0][0]}, {"columns", Value::object({{column, family}})}, {"alpha", 1}, {"classAlpha", 0}});
  return classify_problem(dice, std::move(rows), options).append("query", Value::object({{column, query}}));
}

}  // namespace bayeskit::homework
