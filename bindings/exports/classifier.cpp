#include <algorithm>

#include "../call.hpp"
#include "../host_table.hpp"
#include "../model_handle.hpp"
#include "classifier/understanding.hpp"

namespace bayeskit::bindings {
namespace {

Value fit(const Input& request) {
  HostTable table(request["table"]);
  const Input options(request["options"].value(), "options");
  return hand_over(request["isMatrix"].boolean() ? Model::fit_matrix(table, options) : Model::fit(table, options));
}

Value from_probabilities(const Input& request) {
  return hand_over(Model::from_probabilities(Input(request["description"].value(), "description")));
}

Value restore(const Input& request) {
  request["options"].allow(Input::Names{});
  return hand_over(Model::restore(request["saved"]));
}

template <void (Model::*Change)(Table&)>
Value change(const Input& request) {
  HostTable table(request["table"]);
  (model_of(request).*Change)(table);
  return {};
}

Value merge(const Input& request) {
  // A model of this module need not make the trip through JavaScript.
  const Input other = request["other"];
  model_of(request).merge(other ? Input(model_at(static_cast<std::uintptr_t>(other.number())).save(), "other")
                                : request["saved"]);
  return {};
}

Value configure(const Input& request) {
  model_of(request).configure(request["settings"]);
  return {};
}

// What the wrapper needs to write a query and to read the outcome.
Value layout(const Input& request) {
  const Schema& schema = model_of(request).schema();
  Value inputs = Value::list();
  for (const Column* column : schema.matrix_width > 0 ? std::span<Column* const>() : schema.inputs())
    inputs.push(column->name);
  const auto texts = schema.inputs(Group::words);
  return Value::object({{"inputs", inputs},
                        {"names", schema.matrix_width > 0 ? std::vector<std::string>() : schema.names()},
                        {"matrixWidth", schema.matrix_width},
                        {"follows", std::ranges::any_of(schema.inputs(), &Column::follows_data)},
                        {"text", texts.size() == 1 ? Value(texts[0]->name) : Value()}});
}

Value labels(const Input& request) {
  const Predictor& predictor = model_of(request).predictor();
  Value classes = Value::list();
  for (std::size_t c = 0; c < predictor.classes(); ++c) classes.push(predictor.basis().label(c));
  return Value::object({{"classes", classes}, {"answers", predictor.answers()}});
}

Value predict_all(const Input& request) {
  HostTable table(request["table"]);
  Model& model = model_of(request);
  return model.predict(table, [&](std::size_t first_row, const Outcomes& outcomes) {
    deliver(first_row, outcomes.best, outcomes.probabilities.data(), model.predictor().classes());
  });
}

// Skips the tape, which would cost more than the prediction. Gives Outcomes::best and leaves the probabilities in the
// message buffer, or gives minus the address of an error's reply.
int predict_row(std::uintptr_t handle, int layout, std::size_t width, bool wants_probabilities, bool chinese) {
  try {
    Model& model = model_at(handle);
    const Outcomes& outcomes =
        model.predict(written_block(static_cast<Layout>(layout), 0, 1, width), wants_probabilities);
    if (wants_probabilities)
      std::copy_n(outcomes.probabilities.data(), model.predictor().classes(), contents<double>(Buffer::message));
    return outcomes.best[0];
  } catch (...) {
    return -static_cast<int>(answer_with_error(chinese));
  }
}

Explanation explanation(const Input& request) {
  HostTable query(request["table"]);
  return model_of(request).explain(query);
}

std::size_t count_option(const Input& request, std::string_view name, std::size_t usual) {
  request["options"].allow({name});
  return request["options"][name] ? request["options"][name].integer(1, 1'000'000) : usual;
}

Value tables(const Input& request) {
  const Predictor& predictor = model_of(request).predictor();
  Value priors = Value::list();
  for (const Factor& prior : predictor.priors()) priors.push(with_counts(prior));
  return Value::object(
      {{"priors", priors}, {"columns", fitted_tables(predictor, count_option(request, "rows", 1000))}});
}

Value likelihood(const Input& request) {
  HostTable table(request["table"]);
  return log_likelihood(model_of(request), table);
}

Value explain_row(const Input& request) { return explanation(request); }
Value evidence_for_row(const Input& request) { return evidence(explanation(request)); }
Value telling(const Input& request) {
  return most_telling(model_of(request).predictor(), count_option(request, "count", 20));
}
Value parameters(const Input& request) { return parameter_count(model_of(request).predictor()); }
Value columns(const Input& request) { return model_of(request).schema().columns; }
Value settings(const Input& request) { return model_of(request).settings(); }
Value notes(const Input& request) { return model_of(request).notes(); }
Value save(const Input& request) { return model_of(request).save(); }
void release(std::uintptr_t handle) { delete &model_at(handle); }

}  // namespace

EMSCRIPTEN_BINDINGS(classifier) {
  expose<fit>("fit");
  expose<from_probabilities>("fromProbabilities");
  expose<restore>("restore");
  expose<change<&Model::update>>("update");
  expose<change<&Model::forget>>("forget");
  expose<merge>("merge");
  expose<configure>("configure");
  expose<layout>("layout");
  expose<labels>("labels");
  expose<columns>("columns");
  expose<settings>("settings");
  expose<notes>("notes");
  expose<save>("save");
  expose<predict_all>("predictAll");
  expose<explain_row>("explain");
  expose<evidence_for_row>("evidence");
  expose<tables>("tables");
  expose<telling>("mostTelling");
  expose<parameters>("parameterCount");
  expose<likelihood>("logLikelihood");
  emscripten::function("predictRow", &predict_row);
  emscripten::function("release", &release);
}

}  // namespace bayeskit::bindings
