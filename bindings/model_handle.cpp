#include "model_handle.hpp"

#include <utility>

namespace bayeskit::bindings {
namespace {

std::unique_ptr<Model> newest;

std::unique_ptr<Model> take_model() { return std::move(newest); }

}  // namespace

const emscripten::class_<Model>& model_class() {
  static const emscripten::class_<Model> registered("Model");
  return registered;
}

Value hand_over(std::unique_ptr<Model> model) {
  newest = std::move(model);
  return {};
}

EMSCRIPTEN_BINDINGS(model) { emscripten::function("takeModel", &take_model); }

}  // namespace bayeskit::bindings
