#include "../call.hpp"
#include "../host_table.hpp"
#include "../model_handle.hpp"
#include "evaluation/calibration.hpp"
#include "evaluation/class_densities.hpp"
#include "evaluation/dependence.hpp"
#include "evaluation/em.hpp"
#include "evaluation/metrics.hpp"

namespace bayeskit::bindings {
namespace {

template <Value (*Evaluate)(Model&, Table&, const Input&)>
Value on_table(Model& model, const Input& request) {
  HostTable table(request["table"]);
  return Evaluate(model, table, request["options"]);
}

Value validate(Model& model, Table& table, const Input& options) {
  HeldOut held_out = cross_validate(model, table, options);
  deliver(0, held_out.best, held_out.probabilities.data(), held_out.classes.size());
  Value result = metrics(held_out);
  result.append("answers", held_out.answers).append("truth", Value::typed(std::move(held_out.truth)));
  result.append("underflows", Value::typed(std::move(held_out.underflows)));
  return result.append("weights", Value::typed(std::move(held_out.weights)));
}

Value roc(const Input& request) {
  HeldOut held_out;
  for (const Input& label : request["classes"].items()) held_out.classes.push_back(label.value());
  held_out.truth = request["truth"].numbers();
  held_out.weights = request["weights"].numbers();
  held_out.probabilities = request["probabilities"].numbers();
  held_out.underflows = request["underflows"].numbers();
  // The caller may have transferred the array away since.
  if (held_out.probabilities.size() != held_out.truth.size() * held_out.classes.size()) {
    request["probabilities"].reject({"as validation gave it", "交叉验证给出的原数组"});
  }
  return roc_curves(held_out);
}

Value em(const Input& request) {
  HostTable table(request["table"]);
  auto [model, trace, converged, notes] = fit_em(table, request["options"]);
  return Value::object(
      {{"trace", trace}, {"converged", converged}, {"notes", notes}, {"model", hand_over(std::move(model))}});
}

Value densities(Model& model, const Input& request) {
  return class_densities(model, request["column"], request["options"]);
}

}  // namespace

EMSCRIPTEN_BINDINGS(evaluation) {
  expose<on_table<validate>>("crossValidate");
  expose<on_table<choose_alpha>>("chooseAlpha");
  expose<on_table<dependence>>("dependence");
  expose<on_table<calibrate>>("calibrate");
  expose<roc>("roc");
  expose<em>("fitEM");
  expose<densities>("classDensities");
}

}  // namespace bayeskit::bindings
