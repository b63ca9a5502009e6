#include "convert/estimation.hpp"

#include "../call.hpp"
#include "../host_table.hpp"

namespace bayeskit::bindings {
namespace {

using convert::read, convert::write;
using estimation::Data, estimation::Drawn, estimation::Estimation, estimation::curves, estimation::grid;
using estimation::EstimateOptions, estimation::PlotOptions, estimation::SampleOptions, estimation::SimulateOptions;

// Raw values arrive as a table, and a summary as plain data.
Estimation estimation_of(const Input& request, const EstimateOptions& options) {
  if (!request["table"]) return {convert::read_data(request["data"]), options};
  HostTable table(request["table"]);
  return {table, options};
}

Value estimate(const Input& request) {
  return write(report(estimation_of(request, read<EstimateOptions>(request["options"]))));
}

template <auto Plot>
Value plot(const Input& request) {
  const auto options = read<PlotOptions>(request["options"]);
  return write(Plot(estimation_of(request, options), options));
}

Value contours(const Input& request) {
  return write(estimation::contours(estimation_of(request, read<EstimateOptions>(request["options"]))));
}

Value path(const Input& request) {
  if (!request["table"]) request["data"].reject({"an array of values, in their order", "按顺序排列的观测值数组"});
  HostTable table(request["table"]);
  return write(estimation::path(table, read<PlotOptions>(request["options"])));
}

// Labels are shared, and numbers moved, since there may be millions.
Value sample(const Input& request) {
  Drawn drawn = draw_sample(read<SampleOptions>(request["options"]));
  if (drawn.labels.empty()) return Value::typed(std::move(drawn.values));
  const Value labels = drawn.labels;
  Value list = Value::list();
  for (const double position : drawn.values) list.push(labels.at(static_cast<std::size_t>(position)));
  return list;
}

Value simulate(const Input& request) { return write(estimation::simulate(read<SimulateOptions>(request["options"]))); }
Value families(const Input& /*request*/) { return write(estimation::describe_families()); }

}  // namespace

EMSCRIPTEN_BINDINGS(estimation) {
  expose<estimate>("estimate");
  expose<plot<curves>>("estimateCurves");
  expose<plot<grid>>("estimateGrid");
  expose<contours>("estimateContours");
  expose<path>("estimatePath");
  expose<sample>("sample");
  expose<simulate>("simulate");
  expose<families>("families");
}

}  // namespace bayeskit::bindings
