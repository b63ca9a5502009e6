#include "evaluation/tuning/tune.hpp"

#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "evaluation/held_out_factors.hpp"
#include "evaluation/tuning/joint_counter.hpp"
#include "evaluation/validation.hpp"
#include "samples.hpp"

using namespace bayeskit;
using namespace bayeskit::evaluation;
using namespace bayeskit::testing;
using Catch::Approx;

namespace {

const std::vector<std::string> names{"sign", "size", "noise", "same", "y"};

// The class is whether `sign` agrees with `size`, of which neither says anything alone. One label in twenty is wrong.
Cells agreement(Random& random) {
  const std::uint32_t sign = random.below(2);
  const double size = normal(random);
  return {sign, size, random.below(2) == 0 ? "p" : "q", "always",
          ((sign == 1) == (size > 0)) != (random.below(20) == 0)};
}

const Choice* find(const Tuned& tuned, Choice::Kind kind) {
  const auto found = std::ranges::find(tuned.choices, kind, &Choice::kind);
  return found == tuned.choices.end() ? nullptr : &*found;
}

void check_gains(const Tuned& tuned) {
  Choice::Gain sum;
  for (const Choice& choice : tuned.choices)
    sum = {sum.accuracy + choice.gain.accuracy, sum.log_loss + choice.gain.log_loss};
  CHECK(sum.accuracy == Approx(tuned.after.accuracy - tuned.before.accuracy).margin(1e-9));
  CHECK(sum.log_loss == Approx(tuned.before.log_loss - tuned.after.log_loss).margin(1e-9));
}

}  // namespace

TEST_CASE("the search's leave-one-out factor is the model's") {
  const auto rows = drawn(40, 1, [](Random& random) -> Cells { return {random.below(4), random.below(3)}; });
  Examples examples{3, {}, std::vector<float>(rows.size(), 1)};
  std::vector<double> codes;
  for (const Cells& row : rows) {
    codes.push_back(row[0].number);
    examples.class_of.push_back(static_cast<std::uint32_t>(row[1].number));
  }
  const Grouping grouping = categories(0, codes);
  JointCounter counter(examples);
  counter.count(std::array{&grouping});
  const Logs logs = counter.logs(2);

  CellTable table({"c", "y"}, rows);
  const auto model = Model::fit(table, options_from(R"({"target": "y", "classPrior": "uniform", "columns": {
    "c": {"family": "categorical", "weight": 0}, "j": {"family": "joint", "smoothing": 2, "parts": [{"column": "c"}]}}})"));
  const std::vector<double> expected = cross_validate(specification_of(*model), table, {LeaveOut::one}).probabilities;
  for (std::size_t at = 0; at < logs.size(); at += 3)
    REQUIRE(logs[at] - logs[at + 2] == Approx(std::log(expected[at] / expected[at + 2])).margin(0.04));
}

TEST_CASE("tuning finds a pair, and says what it did") {
  CellTable table(names, drawn(400, 1, agreement));
  std::vector<double> shares;
  const Tuned tuned = tune(table, FitOptions{"y"}, {}, [&](double share) { shares.push_back(share); });
  const double accuracy = accuracy_on(*tuned.model, names, drawn(2000, 2, agreement));
  CHECK(accuracy > 0.9);
  CHECK(tuned.after.accuracy == Approx(accuracy).margin(0.05));
  CHECK(tuned.before.accuracy < 0.75);
  REQUIRE(find(tuned, Choice::Kind::pair) != nullptr);
  CHECK(find(tuned, Choice::Kind::pair)->message.english.contains("size × sign"));
  CHECK(std::ranges::contains(find(tuned, Choice::Kind::dropped)->columns, "same"));
  check_gains(tuned);
  CHECK(std::ranges::is_sorted(shares));
  CHECK(shares.back() == 1);
  CHECK(save_model(*tune(table, FitOptions{"y"}).model) == save_model(*tuned.model));

  // A column of 0 and 1 that is a part still takes any number.
  CellTable more(names, {{"2.0", 0.5, "r", "always", true}});
  CHECK_NOTHROW(tuned.model->update(more));

  const Tuned naive = tune(table, FitOptions{"y"}, {.pairs = false});
  CHECK(find(naive, Choice::Kind::pair) == nullptr);
  CHECK(naive.after.accuracy < 0.75);
}

TEST_CASE("tuning claims nothing for noise") {
  const Criterion by = GENERATE(Criterion::accuracy, Criterion::log_loss);
  std::vector<std::string> wide;
  for (int j = 0; j <= 110; ++j) wide.push_back("c" + std::to_string(j));
  CellTable table(wide, drawn(150, 4, [](Random& random) {
                    Cells row;
                    for (int j = 0; j < 110; ++j) row.emplace_back(j % 2 == 0 ? normal(random) : random.below(3));
                    row.emplace_back(random.below(2));
                    return row;
                  }));
  const Tuned tuned = tune(table, FitOptions{"c110"}, {.by = by});
  CHECK(tuned.after.accuracy < 0.62);
  CHECK(tuned.after.log_loss == Approx(std::log(2)).margin(0.05));
  check_gains(tuned);
}

TEST_CASE("tuning bins a column that no bell fits, unless its family is declared") {
  const auto stripes = [](Random& random) -> Cells {
    const double x = 4 * random.uniform();
    return {x, static_cast<int>(x) % 2};
  };
  CellTable table({"x", "y"}, drawn(400, 1, stripes));
  const Tuned tuned = tune(table, FitOptions{"y"});
  CHECK(accuracy_on(*tuned.model, {"x", "y"}, drawn(1000, 2, stripes)) > 0.94);
  CHECK(find(tuned, Choice::Kind::bins) != nullptr);

  const Tuned declared = tune(table, options_from(R"({"target": "y", "columns": {"x": "gaussian"}})"));
  CHECK(declared.model->schema().columns.size() == 1);
  CHECK(declared.model->schema().columns[0]->family == "gaussian");
}

TEST_CASE("tuning reads words that never recur by their characters, unless told how to read them") {
  const auto endings = [](Random& random) -> Cells {
    const std::uint32_t y = random.below(2);
    return {"w" + std::to_string(random.below(100'000)) + (y == 0 ? "ing" : "ed"), y};
  };
  CellTable table({"t", "y"}, drawn(120, 1, endings));
  const Criterion by = GENERATE(Criterion::accuracy, Criterion::log_loss);
  const Tuned tuned = tune(table, options_from(R"({"target": "y", "columns": {"t": "text"}})"), {.by = by});
  CHECK(accuracy_on(*tuned.model, {"t", "y"}, drawn(200, 2, endings)) > 0.98);
  CHECK(tuned.choices.front().message.chinese.contains("连续字符"));
  check_gains(tuned);

  for (const std::string option : {R"("ngrams": 2)", R"("ngrams": 1)", R"("model": "multinomial")"}) {
    const Tuned told = tune(
        table, options_from(R"({"target": "y", "alpha": 2, "columns": {"t": {"family": "text", )" + option + "}}}"));
    CHECK(find(told, Choice::Kind::text) == nullptr);
    CHECK(told.model->settings().alpha == 2);
  }
}

TEST_CASE("tuning counts phrases that recur, and leaves the words to those that are new") {
  // A regular shop has a class of its own, whatever its words say. A new one has that of its trade.
  const auto shops = [](Random& random) -> Cells {
    const std::uint32_t trade = random.below(3);
    const std::string kind = " trade" + std::to_string(trade);
    if (random.below(4) == 0) return {"n" + std::to_string(random.below(1'000'000)) + kind, trade};
    const std::uint32_t first = random.below(4);
    const std::uint32_t last = random.below(4);
    const bool is_odd = (first + last + trade) % 3 == 0;
    return {"f" + std::to_string(first) + " l" + std::to_string(last) + kind, (trade + (is_odd ? 1 : 0)) % 3};
  };
  CellTable table({"t", "y"}, drawn(600, 1, shops));
  const Tuned tuned = tune(table, options_from(R"({"target": "y", "columns": {"t": "text"}})"));
  CHECK(tuned.before.accuracy < 0.85);
  CHECK(accuracy_on(*tuned.model, {"t", "y"}, drawn(500, 2, shops)) > 0.98);
  CHECK(tuned.choices.front().message.english.contains("whole phrases"));
  CHECK(find(tuned, Choice::Kind::smoothing) == nullptr);
  check_gains(tuned);
}

TEST_CASE("tuning text without smoothing leaves out the model that needs it") {
  CellTable table({"t", "y"}, {{"a b", 0}, {"a c", 0}, {"d b", 1}, {"d e", 1}});
  const Tuned tuned = tune(table, options_from(R"({"target": "y", "alpha": 0, "columns": {"t": "text"}})"));
  CHECK(tuned.model->settings().alpha == 0);
}

TEST_CASE("tuning trusts a rare value whose rows agree, among many classes") {
  // Most rows are of class 0, and each code of the rest has one class and about three rows.
  const auto codes = [](Random& random) -> Cells {
    const std::uint32_t code = random.below(3) == 0 ? 1 + random.below(200) : 0;
    return {"c" + std::to_string(code), code == 0 ? 0 : 1 + code % 40};
  };
  CellTable table({"code", "y"}, drawn(1800, 1, codes));
  const Tuned tuned = tune(table, FitOptions{"y"});
  CHECK(accuracy_on(*tuned.model, {"code", "y"}, drawn(1000, 2, codes)) > 0.96);
}

TEST_CASE("tuning copes with the least tables") {
  const auto rows =
      GENERATE(std::vector<Cells>{{1.5, "a"}, {2.5, "b"}}, std::vector<Cells>{{1.5, "a"}, {2.5, "a"}, {3, "a"}},
               std::vector<Cells>{{Label(), "a"}, {Label(), "b"}, {Label(), "b"}, {1, Label()}});
  CellTable table({"x", "y"}, rows);
  const Tuned tuned = tune(table, FitOptions{"y"});
  CHECK(tuned.choices.at(0).kind == Choice::Kind::unchanged);
  CHECK(save_model(*tuned.model) == save_model(*Model::fit(table, {"y"})));
  CellTable one({"x", "y"}, {rows[0]});
  CHECK(code_of_failure([&] { tune(one, FitOptions{"y"}); }) == "too-few-rows");
}

TEST_CASE("a large table is sampled, class by class") {
  CellTable table({"x", "y"},
                  drawn(5000, 1, [](Random& random) -> Cells { return {normal(random), random.below(2)}; }));
  const auto model = Model::fit(table, {"y"});
  const Folds folds(model->schema(), table, {}, 1000);
  CHECK(folds.rows.size() == 5);
  const HeldOutFactors factors = held_out_factors(specification_of(*model), folds, std::vector<Bundle>{{0}});
  CHECK(static_cast<double>(factors.examples.rows()) == Approx(1000).margin(50));
  CHECK(factors.inside(0).total_weight() + factors.outside(0).total_weight() == factors.examples.total_weight());
}
