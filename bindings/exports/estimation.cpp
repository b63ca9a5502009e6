#include "estimation/estimation.hpp"

#include "../call.hpp"
#include "../host_table.hpp"
#include "estimation/plots.hpp"

namespace bayeskit::bindings {
namespace {

using estimation::Estimation;

// Raw values arrive as a table, and a summary as plain data.
Estimation read(const Input& request, Input::Names more_options = {}) {
  if (!request["table"]) return {request["data"], request["options"], more_options};
  HostTable table(request["table"]);
  return {table, request["options"], more_options};
}

Value estimate(const Input& request) { return report(read(request)); }
Value curves(const Input& request) { return estimation::curves(read(request, {"points", "window"})); }
Value grid(const Input& request) { return estimation::grid(read(request, {"points", "window"})); }

Value path(const Input& request) {
  if (!request["table"]) request["data"].reject({"an array of values, in their order", "按顺序排列的观测值数组"});
  HostTable table(request["table"]);
  return estimation::path(table, request["options"]);
}

Value sample(const Input& request) { return estimation::draw_sample(request["options"]); }
Value simulate(const Input& request) { return estimation::simulate(request["options"]); }

}  // namespace

EMSCRIPTEN_BINDINGS(estimation) {
  expose<estimate>("estimate");
  expose<curves>("estimateCurves");
  expose<grid>("estimateGrid");
  expose<path>("estimatePath");
  expose<sample>("sample");
  expose<simulate>("simulate");
}

}  // namespace bayeskit::bindings
