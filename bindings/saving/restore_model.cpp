// Apart from restore_counts.cpp, so that bayeskit/score links without given probabilities.
#include <memory>

#include "convert/classifier.hpp"
#include "saving/saved_model.hpp"

namespace bayeskit {

std::unique_ptr<Model> restore_model(const Input& saved) {
  if (saved.value().get("likelihoods").is_null()) return restore_counts(saved, Sums::exact);
  return refusing_damage(saved, [&] {
    const Settings settings = read_settings(saved);
    if (settings.class_prior.shares.empty()) saved["settings"]["classPrior"].reject({"an object", "对象"});
    return Model::from_probabilities(
        {settings.class_prior.shares, convert::read<Likelihoods>(saved["likelihoods"]), settings.options()});
  });
}

}  // namespace bayeskit
