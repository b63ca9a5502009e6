#include <optional>
#include <string>

#include "../call.hpp"
#include "../model_handle.hpp"
#include "convert/evaluation.hpp"
#include "convert/table.hpp"

namespace bayeskit::bindings {
namespace {

decisions::Question read_question(Model& model, const Input& options) {
  options.allow({"column", "given"});
  std::optional<std::string> column;
  // A matrix's columns are known by number.
  if (options["column"]) column = convert::read<Label>(options["column"]).spelled();
  NamedCells known = convert::read<std::optional<NamedCells>>(options["given"]).value_or(NamedCells());
  std::erase_if(known, [](const Keyed<StoredCell>& cell) { return Cell(cell.value).is_empty(); });
  LabelTable row(known);
  return decisions::question_of(model, column, &row);
}

Value boundary(Model& model, const Input& request) {
  return convert::write(decisions::boundary(read_question(model, request["options"])));
}

Value error_rate(Model& model, const Input& request) {
  const auto [rule, features] = read_question(model, request["options"]);
  return convert::write(error_rates(rule, features));
}

}  // namespace

EMSCRIPTEN_BINDINGS(decisions) {
  expose<boundary>("boundary");
  expose<error_rate>("errorRate");
}

}  // namespace bayeskit::bindings
