#include "estimation/custom/custom.hpp"

#include <algorithm>
#include <cmath>

#include "estimation/custom/instance.hpp"
#include "estimation/custom/moments.hpp"
#include "estimation/custom/product.hpp"

namespace bayeskit::estimation {
namespace {

class Custom final : public SamplingModel {
 public:
  Custom(const CustomFamily& family, const Place& place)
      : definition_(std::make_shared<const Definition>(family, place)) {
    name = CustomFamily::name;
    is_formula = true;
    for (const Definition::Parameter& each : definition_->parameters) parameters.push_back(each.name);
    letters = definition_->letters;
    if (const auto& settled = definition_->normaliser)
      normaliser = {algebra::symbol(*family.normalise), settled->closed_form, settled->is_sought};
    is_discrete = definition_->is_discrete;
    takes_labels = counts_labels = !definition_->labels.empty();
    keeps_values = !takes_labels;
    const Interval any = Instance(*definition_, definition_->probes()[0]).support();
    fixed_ = {definition_->moves(definition_->end(0)) ? -HUGE_VAL : any.lower,
              definition_->moves(definition_->end(1)) ? HUGE_VAL : any.upper};
    support = say(takes_labels  ? Phrase{"one of {names}", " {names} 之一"}
                  : is_discrete ? Phrase{"a whole number from {lower} to {upper}", " {lower} 到 {upper} 之间的整数"}
                                : Phrase{"a finite number from {lower} to {upper}", " {lower} 到 {upper} 之间的有限数"},
                  {{"names", definition_->labels}, {"lower", fixed_.lower}, {"upper", fixed_.upper}});
  }

  [[nodiscard]] bool supports(double x) const override {
    return std::isfinite(x) && x >= fixed_.lower && x <= fixed_.upper && (!is_discrete || is_whole(x));
  }

  std::optional<double> code(std::string_view label) override {
    const auto found = std::ranges::find(definition_->labels, label);
    if (found == definition_->labels.end()) return {};
    return static_cast<double>(found - definition_->labels.begin());
  }

  [[nodiscard]] std::span<const std::string> labels() const override { return definition_->labels; }

  [[nodiscard]] SharedShape likelihood(const SampleStatistics& sample) const override {
    return formula_shape(definition_, observations(sample), growth_);
  }

  void expect_growth() override {
    if (keeps_values && parameters.size() == 1) growth_ = std::make_shared<Growth>();
  }

  [[nodiscard]] algebra::Statement statement() const override {
    algebra::Statement stated = definition_->statement();
    for (std::size_t k = 0; k < stated.pieces.size(); ++k) {
      if (takes_labels) stated.pieces[k] = row(k, stated.pieces[k].density);
      if (stated.pieces.size() > 1) stated.pieces[k].count = numbered("N", k);
    }
    return stated;
  }

  // Only pieces whose inner ends are fixed have counts that are known without the parameters.
  [[nodiscard]] algebra::Values figures(const SampleStatistics& sample) const override {
    algebra::Values all = SamplingModel::figures(sample);
    const std::vector<Definition::Piece>& pieces = definition_->pieces;
    const auto starts_anywhere = [&](const Definition::Piece& piece) { return definition_->moves(piece.ends[0]); };
    if (takes_labels || pieces.size() == 1 || std::any_of(pieces.begin() + 1, pieces.end(), starts_anywhere))
      return all;
    const Instance instance(*definition_, definition_->probes()[0]);
    for (std::size_t k = 0; k < pieces.size(); ++k) {
      Quantity count;
      for (const auto& [x, weight] : sample.observations)
        count += instance.piece_for(x.value()) == &pieces[k] ? weight : 0;
      all.known.push_back({numbered("N", k), count});
    }
    return all;
  }

  [[nodiscard]] Point moments(const SampleStatistics& sample, const Shape& likelihood) const override {
    return match_moments(*definition_, observations(sample), likelihood.peak().point);
  }

  [[nodiscard]] bool is_valid(std::span<const double> point) const override {
    for (std::size_t i = 0; i < point.size(); ++i) {
      const Definition::Parameter& parameter = definition_->parameters[i];
      const auto [lower, upper] = parameter.interval();
      if (point[i] < lower || point[i] > upper || (parameter.is_whole && !is_whole(point[i]))) return false;
    }
    return point.size() == 1 || Instance(*definition_, point).is_possible();
  }

  void draw(Random& random, std::span<const double> point, std::span<double> values) const override {
    if (!std::ranges::equal(point, drawn_at_)) {
      drawn_at_.assign(point.begin(), point.end());
      source_.emplace(*definition_, point);
    }
    source_->draw(random, values);
  }

 private:
  [[nodiscard]] std::vector<Observation> observations(const SampleStatistics& sample) const {
    std::vector<Observation> all = sample.observations;
    for (std::size_t k = 0; takes_labels && k < sample.counts.size(); ++k) {
      if (sample.counts[k].sign() > 0) all.push_back({k, sample.counts[k]});
    }
    return all;
  }

  std::shared_ptr<const Definition> definition_;
  std::shared_ptr<Growth> growth_;
  Interval fixed_{};  // the ends of the support that do not depend on the parameters
  // A simulation draws many samples at one point, and each would otherwise integrate the density again.
  mutable std::vector<double> drawn_at_;
  mutable std::optional<Instance> source_;
};

}  // namespace

SamplingModel* new_model(const CustomFamily& family, const Place& place) { return new Custom(family, place); }

}  // namespace bayeskit::estimation
