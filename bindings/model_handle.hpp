#pragma once

#include "buffers.hpp"
#include "classifier/model.hpp"

// The wrapper holds a model as its address, and releases it itself.
namespace bayeskit::bindings {

inline Value hand_over(std::unique_ptr<Model> model) { return address(model.release()); }

inline Model& model_at(std::uintptr_t handle) {
  return *reinterpret_cast<Model*>(handle);  // NOLINT(performance-no-int-to-ptr)
}

inline Model& model_of(const Input& request) {
  return model_at(static_cast<std::uintptr_t>(request["model"].number()));
}

}  // namespace bayeskit::bindings
