// What every module can do with a model.
#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "../buffers.hpp"
#include "../host_table.hpp"
#include "../model_handle.hpp"

namespace bayeskit::bindings {
namespace {

// What the wrapper needs to write a query and to read the outcome.
Value layout(Model& model, const Input& /*request*/) {
  const Schema& schema = model.schema();
  if (schema.matrix) return Value::object({{"matrixWidth", schema.matrix->width}});
  std::vector<std::string> inputs;
  for (const Column* column : schema.inputs()) inputs.push_back(column->name);
  return Value::object({{"inputs", inputs},
                        {"names", schema.names()},
                        {"follows", std::ranges::any_of(schema.inputs(), &Column::follows_data)},
                        {"text", schema.texts.size() == 1 ? Value(schema.texts[0]->name) : Value()}});
}

Value labels(Model& model, const Input& /*request*/) {
  return Value::object({{"classes", model.classes()}, {"answers", model.predictor().answers()}});
}

Value predict_all(Model& model, const Input& request) {
  const Input options = request["options"];
  options.allow({"logScores"});
  const bool wants_logs = options["logScores"] && options["logScores"].boolean();
  HostTable table(request["table"]);
  return model.predict(table, wants_logs ? Wanted::log_scores : Wanted::probabilities,
                       [&](std::size_t first_row, const Outcomes& outcomes) {
                         deliver(first_row, outcomes.best, outcomes.probabilities.data(), model.predictor().classes(),
                                 outcomes.log_scores.data());
                       });
}

// Skips the tape, which would cost more than the prediction. Gives Outcomes::best and leaves the probabilities in the
// message buffer, or gives minus the address of an error's reply.
int predict_row(Model& model, int layout, std::size_t width, bool wants_probabilities, bool chinese) {
  try {
    const Outcomes& outcomes = model.predict(written_block(static_cast<Layout>(layout), 0, 1, width),
                                             wants_probabilities ? Wanted::probabilities : Wanted::best);
    if (wants_probabilities)
      std::copy_n(outcomes.probabilities.data(), model.predictor().classes(), contents<double>(Buffer::message));
    return outcomes.best[0];
  } catch (...) {
    return -static_cast<int>(answer_with_error(chinese));
  }
}

}  // namespace

EMSCRIPTEN_BINDINGS(predict) {
  expose<layout>("layout");
  expose<labels>("labels");
  expose<predict_all>("predictAll");
  model_class().function("predictRow", &predict_row);
}

}  // namespace bayeskit::bindings
