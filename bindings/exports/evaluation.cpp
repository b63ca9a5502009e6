#include "convert/evaluation.hpp"

#include <utility>

#include "../call.hpp"
#include "../host_table.hpp"
#include "../model_handle.hpp"

namespace bayeskit::bindings {
namespace {

using namespace evaluation;
using convert::read;
using convert::write;

Value validate(Model& model, const Input& request) {
  HostTable table(request["table"]);
  HeldOut held_out = cross_validate(specification_of(model), table, read<FoldOptions>(request["options"]));
  deliver(0, held_out.best, held_out.probabilities.data(), held_out.classes.size());
  Value result = write(metrics(held_out));
  // What the wrapper keeps for `roc` is moved, since it is as long as the table.
  result.append("answers", held_out.answers).append("truth", Value::typed(std::move(held_out.truth)));
  result.append("underflows", Value::typed(std::move(held_out.underflows)));
  return result.append("weights", Value::typed(std::move(held_out.weights)));
}

Value roc(const Input& request) {
  const auto rows = read<HeldOutRows>(request);
  // The caller may have transferred the array away since.
  if (rows.probabilities.size() != rows.truth.size() * rows.classes.size())
    request["probabilities"].reject({"as validation gave it", "交叉验证给出的原数组"});
  return write(roc_curves(rows));
}

template <class Options, auto Evaluate>
Value on_table(Model& model, const Input& request) {
  HostTable table(request["table"]);
  return write(Evaluate(specification_of(model), table, read<Options>(request["options"])));
}

Value calibrated(Model& model, const Input& request) {
  HostTable table(request["table"]);
  return write(calibrate(model, table, read<FoldOptions>(request["options"])));
}

template <class Result>
Value with_model(Result result) {
  return write(result).append("model", hand_over(std::move(result.model)));
}

Value tuned(const Input& request) {
  HostTable table(request["table"]);
  const auto run = [&](const auto& options) { return tune(table, options.model, options.own, report_progress); };
  const Input options = request["options"];
  return with_model(table.matrix_width > 0 ? run(read<convert::TuneMatrix>(options))
                                           : run(read<convert::TuneTable>(options)));
}

Value em(const Input& request) {
  HostTable table(request["table"]);
  const Input given = request["options"];
  if (table.matrix_width > 0) {
    const auto [family, settings, own] = read<convert::EmMatrixOptions>(given);
    return with_model(fit_em(table, MatrixOptions{.family = family, .settings = settings}, own));
  }
  // Only here may the target be left out.
  Value filled = given.keys().empty() ? Value::object() : given.value();
  if (!given["target"]) filled.set("target", "");
  auto [options, own] = read<convert::EmTable>({filled, given.path()});
  if (!given["target"]) options.target = {};
  return with_model(fit_em(table, options, own));
}

Value densities(Model& model, const Input& request) {
  return write(class_densities(model, request["column"].string(), read<RangeOptions>(request["options"])));
}

}  // namespace

EMSCRIPTEN_BINDINGS(evaluation) {
  expose<validate>("crossValidate");
  expose<on_table<AlphaOptions, choose_alpha>>("chooseAlpha");
  expose<on_table<DependenceOptions, dependence>>("dependence");
  expose<calibrated>("calibrate");
  expose<roc>("roc");
  expose<tuned>("tune");
  expose<em>("fitEM");
  expose<densities>("classDensities");
}

}  // namespace bayeskit::bindings
