#include "evaluation/validation.hpp"

#include "evaluation/hold_out.hpp"
#include "evaluation/metrics.hpp"

namespace bayeskit {
namespace {

// Files predictions under their rows of the table, and under the classes of all the data, which a fold may lack.
class Recorder {
 public:
  Recorder(const Folds& folds, const Settings& settings, Weights calibration)
      : folds_(folds),
        settings_(settings),
        calibration_(std::move(calibration)),
        position_of_(folds.schema.class_count()) {
    const std::size_t rows = folds.truth.class_of.size();
    for (const std::uint32_t id : folds.classes) {
      position_of_[id] = static_cast<std::uint32_t>(result.classes.size());
      result.classes.push_back(folds.schema.label(id));
    }
    result.answers = result.classes;
    result.folds = folds.is_loo ? folds.truth.labelled : folds.rows.size();
    result.probabilities.resize(rows * folds.classes.size());
    result.best.resize(rows, Outcomes::impossible);
    result.weights.resize(rows);
    result.truth.reserve(rows);
    for (const std::uint32_t id : folds.truth.class_of)
      result.truth.push_back(id == Truth::none ? -1.0 : position_of_[id]);
  }

  void predict(const Statistics& others, const StoredRows& fold) {
    const Predictor predictor(folds_.schema, others, settings_, calibration_);
    adopt(predictor);
    for (const Chunk& chunk : fold.chunks()) {
      predictor.score(chunk.batch, scores_);
      record(predictor, chunk, {});
    }
  }

  void leave_one_out(Statistics none) {
    std::vector<StoredRows> rows;
    for (const Chunk& chunk : folds_.rows.front().chunks()) {
      for (std::uint32_t row = 0; row < chunk.rows.size(); ++row) rows.emplace_back().append(chunk, std::array{row});
    }
    hold_out(folds_.schema, std::move(none), rows,
             [&](const Statistics& others, const StoredRows& row) { predict(others, row); });
  }

  HeldOut result;

 private:
  void adopt(const Predictor& predictor) {
    class_places_.clear();
    for (const std::uint32_t id : predictor.basis().classes) class_places_.push_back(position_of_[id]);
    answer_places_ = class_places_;
    if (!predictor.loss().decisions.empty()) answer_places_.clear();
    for (const Value& decision : predictor.loss().decisions) {
      const auto is_it = [&](const Value& answer) { return answer.spelled() == decision.spelled(); };
      const auto place =
          static_cast<std::uint32_t>(std::ranges::find_if(result.answers, is_it) - result.answers.begin());
      if (place == result.answers.size()) result.answers.push_back(decision);
      answer_places_.push_back(place);
    }
  }

  void record(const Predictor& predictor, const Chunk& chunk, std::span<const std::uint8_t> skipped) {
    outcomes_.probabilities = scores_;
    predictor.conclude(chunk.batch, outcomes_);
    file_outcomes(chunk, scores_, outcomes_, {class_places_, answer_places_, position_of_}, skipped, result);
  }

  const Folds& folds_;
  const Settings& settings_;
  Weights calibration_;
  std::vector<std::uint32_t> position_of_;
  std::vector<std::uint32_t> class_places_;
  std::vector<std::uint32_t> answer_places_;
  std::vector<double> scores_;
  Outcomes outcomes_;
};

// Several settings share each fold's statistics.
void run(const Folds& folds, std::span<Recorder> recorders) {
  Statistics statistics = plain_statistics(folds.schema);
  if (folds.is_loo) {
    for (Recorder& recorder : recorders) recorder.leave_one_out(statistics);
    return;
  }
  hold_out(folds.schema, std::move(statistics), folds.rows, [&](const Statistics& others, const StoredRows& fold) {
    for (Recorder& recorder : recorders) recorder.predict(others, fold);
  });
}

}  // namespace

HeldOut cross_validate(Model& model, Table& table, const Input& options) {
  options.allow({"folds", "seed"});
  const Folds folds(model, table, options, true);
  Recorder recorder(folds, folds.settings, model.schema().weights());
  run(folds, {&recorder, 1});
  return std::move(recorder.result);
}

Value choose_alpha(Model& model, Table& table, const Input& options) {
  options.allow({"folds", "seed", "alphas", "by"});
  const bool by_accuracy = options["by"] && options["by"].choice({"logLoss", "accuracy"}) == 1;
  const Input alphas = options["alphas"] ? options["alphas"] : Input(std::vector{0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0});
  if (alphas.items().empty() || alphas.items().size() > 100) alphas.reject({"from 1 to 100 numbers", " 1 到 100 个数"});
  const Folds folds(model, table, options, true);
  std::deque<Settings> candidates;
  std::vector<Recorder> recorders;
  recorders.reserve(alphas.value().size());
  for (const Input& alpha : alphas.items()) {
    candidates.push_back(folds.settings.with({.alpha = alpha.non_negative()}));
    recorders.emplace_back(folds, candidates.back(), Weights());
  }
  run(folds, recorders);

  Value tried = Value::list();
  double chosen = 0;
  std::array<double, 3> least{INFINITY};
  for (std::size_t i = 0; i < recorders.size(); ++i) {
    const Value figures = metrics(recorders[i].result);
    const double alpha = candidates[i].alpha.value();
    tried.push(
        Value::object({{"alpha", alpha}, {"accuracy", figures.get("accuracy")}, {"logLoss", figures.get("logLoss")}}));
    const std::array cost{by_accuracy ? -figures.get("accuracy").number() : 0, figures.get("logLoss").number(),
                          std::abs(std::log(alpha))};
    if (!(cost < least)) continue;
    least = cost;
    chosen = alpha;
  }
  return Value::object({{"alpha", chosen}, {"tried", tried}});
}

}  // namespace bayeskit
