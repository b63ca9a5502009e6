#pragma once

#include <emscripten/bind.h>

#include <cstdint>
#include <memory>

#include "call.hpp"
#include "classifier/model.hpp"

// A model is an object of the Embind class `Model`, which the wrapper deletes.
namespace bayeskit::bindings {

const emscripten::class_<Model>& model_class();

// Keeps a new model for the wrapper to take once the call has replied, since a reply holds only plain data.
Value hand_over(std::unique_ptr<Model> model);

// An operation that takes a model is a method of its class.
template <Value (*Method)(Model&, const Input&)>
void expose(const char* name) {
  model_class().function(
      name, +[](Model& model, bool chinese) {
        return answer([&](const Input& request) { return Method(model, request); }, chinese);
      });
}

}  // namespace bayeskit::bindings
