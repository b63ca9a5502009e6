// The one call that bayeskit/score has besides those of exports/predict.cpp.
#include "../model_handle.hpp"
#include "saving/saved_model.hpp"

namespace bayeskit::bindings {
namespace {

constexpr Message given_model{"given-model",
                              "This model was built from given probabilities, so restore it with bayeskit/classifier.",
                              "该模型由给定的概率构成，请用 bayeskit/classifier 恢复。"};

Value restore(const Input& request) {
  request["options"].allow(Input::Names{});
  if (!request["saved"].value().get("likelihoods").is_null()) fail(given_model);
  return hand_over(restore_counts(request["saved"], Sums::rounded));
}

}  // namespace

EMSCRIPTEN_BINDINGS(score) { expose<restore>("restore"); }

}  // namespace bayeskit::bindings
