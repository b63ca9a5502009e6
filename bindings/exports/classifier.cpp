#include "convert/classifier.hpp"

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "../host_table.hpp"
#include "../model_handle.hpp"
#include "saving/saved_model.hpp"

namespace bayeskit::bindings {
namespace {

using convert::read, convert::write;

Value fit(const Input& request) {
  HostTable table(request["table"]);
  return hand_over(Model::fit(table, read<FitOptions>(request["options"])));
}

Value fit_matrix(const Input& request) {
  HostTable table(request["table"]);
  return hand_over(Model::fit_matrix(table, read<MatrixOptions>(request["options"])));
}

Value from_probabilities(const Input& request) {
  return hand_over(Model::from_probabilities(convert::read_probabilities(request["description"])));
}

Value restore(const Input& request) {
  request["options"].allow(Input::Names{});
  return hand_over(restore_model(request["saved"]));
}

template <void (Model::*Change)(Table&)>
Value change(Model& model, const Input& request) {
  HostTable table(request["table"]);
  (model.*Change)(table);
  return {};
}

Value merge_saved(Model& model, const Input& request) {
  model.merge(*restore_model(request["saved"]));
  return {};
}

std::uintptr_t merge(Model& model, bool chinese, Model& other) {
  return answer(
      [&](const Input& /*request*/) {
        model.merge(other);
        return Value();
      },
      chinese);
}

Value configure(Model& model, const Input& request) {
  model.configure(convert::read_changes(request["settings"]));
  return {};
}

Value prune(Model& model, const Input& request) {
  model.prune(read<PruneOptions>(request["options"]));
  return {};
}

Explanation explanation(Model& model, const Input& request) {
  HostTable query(request["table"]);
  return model.explain(query);
}

std::size_t count_option(const Input& request, std::string_view name, std::size_t usual) {
  request["options"].allow({name});
  return request["options"][name] ? request["options"][name].integer(1, 1'000'000) : usual;
}

Value tables(Model& model, const Input& request) {
  return convert::write_tables(priors_of(model.predictor()),
                               fitted_tables(model.predictor(), count_option(request, "rows", 1000)));
}

Value likelihood(Model& model, const Input& request) {
  HostTable table(request["table"]);
  return log_likelihood(model, table);
}

// Given probabilities and a matrix of counts have families that cannot be declared.
Value columns(Model& model, const Input& /*request*/) {
  Value list = Value::list();
  for (const auto& column : model.schema().columns)
    list.push(convert::write_column(column->spec()).set("family", column->family));
  return list;
}

Value explain(Model& model, const Input& request) { return convert::write_explanation(explanation(model, request)); }
Value clues(Model& model, const Input& request) { return write(evidence(explanation(model, request))); }
Value telling(Model& model, const Input& request) {
  return write(most_telling(model.predictor(), count_option(request, "count", 20)));
}
Value parameters(Model& model, const Input& /*request*/) { return write(parameter_count(model.predictor())); }
Value settings(Model& model, const Input& /*request*/) { return write(model.settings().options()); }
Value prior_weight(Model& model, const Input& /*request*/) { return model.schema().prior_weight; }
Value notes(Model& model, const Input& /*request*/) { return model.notes(); }
Value save(Model& model, const Input& /*request*/) { return save_model(model); }

}  // namespace

EMSCRIPTEN_BINDINGS(classifier) {
  expose<fit>("fit");
  expose<fit_matrix>("fitMatrix");
  expose<from_probabilities>("fromProbabilities");
  expose<restore>("restore");

  expose<change<&Model::update>>("update");
  expose<change<&Model::forget>>("forget");
  expose<merge_saved>("mergeSaved");
  model_class().function("merge", &merge);
  expose<configure>("configure");
  expose<prune>("prune");
  expose<columns>("columns");
  expose<settings>("settings");
  expose<prior_weight>("priorWeight");
  expose<notes>("notes");
  expose<save>("save");
  expose<explain>("explain");
  expose<clues>("evidence");
  expose<tables>("tables");
  expose<telling>("mostTelling");
  expose<parameters>("parameterCount");
  expose<likelihood>("logLikelihood");
}

}  // namespace bayeskit::bindings
