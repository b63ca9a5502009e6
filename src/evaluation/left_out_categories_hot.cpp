#include "classifier/score/categorical_scorer.hpp"
#include "evaluation/left_out.hpp"

namespace bayeskit {
namespace {

using Row = LeftOutScorer::Row;

class CategoriesPart final : public LeftOutScorer::Part {
 public:
  CategoriesPart(const Basis& basis, const CategoricalScorer& scorer) : basis_(basis), scorer_(scorer) {
    for (std::size_t j = 0; j < scorer.width; ++j) {
      starts_.push_back(codes_);
      codes_ += scorer.margins(j).by_level.size();
    }
    unit_changes_.resize(codes_ * basis.classes.size(), NAN);
    for (std::size_t j = 0; j < scorer.width; ++j) {
      const std::vector<double>& totals = scorer.margins(j).by_level;
      for (std::size_t code = Levels::first; code < totals.size() && !scorer.column(j).is_closed; ++code) {
        if (totals[code] > 0) rarest_ = std::min(rarest_, totals[code]);
      }
    }
  }

  // A value that only this row has becomes unseen, so it is hidden from the full model's scores.
  void begin(const Batch& batch, std::span<const Row> rows, double* scores) override {
    shared_.block = batch.block;
    shared_.codes = batch.codes;
    for (const Row& row : rows) {
      for (std::size_t j = 0; is_all_of(rarest_, row) && j < starts_.size(); ++j) {
        std::uint32_t& code = shared_.codes[row.row * starts_.size() + j];
        if (code == Levels::missing || scorer_.column(j).is_closed ||
            !is_all_of(scorer_.margins(j).by_level[code], row))
          continue;
        code = Levels::missing;
        if (basis_.settings.unseen == Unseen::smooth) add_unseen(j, row);
      }
    }
    scorer_.score(shared_, 0, starts_.size(), scores);
  }

  bool score(const Batch& batch, const Row& row) override {
    const std::uint32_t* codes = &shared_.codes[row.row * starts_.size()];
    double* known = &unit_changes_[row.position * codes_];
    double sum = 0;
    for (std::size_t j = 0; j < starts_.size(); ++j) {
      // A number that only this row has would count as its nearest, whose factor only a refit gives.
      if (codes[j] == Levels::missing && scorer_.takes_nearest(j) &&
          batch.codes[row.row * starts_.size() + j] != Levels::missing)
        return false;
      double& unit_change = known[starts_[j] + codes[j]];
      if (row.weight == 1 && std::isnan(unit_change)) unit_change = change(j, codes[j], row);
      sum += row.weight == 1 ? unit_change : change(j, codes[j], row);
    }
    row.scores[row.position] += sum;
    return true;
  }

 private:
  static bool is_all_of(double total, const Row& row) { return total <= row.weight * (1 + 1e-12); }

  // What leaving the row out does to its own class's log factor.
  [[gnu::noinline]] [[nodiscard]] double change(std::size_t column, std::uint32_t code, const Row& row) const {
    if (code == Levels::missing) return 0;
    const auto& [by_class, by_level, levels] = scorer_.margins(column);
    const double count = remaining(basis_.statistics.categories[column].at(code, row.id), row.weight);
    const double rest =
        smoothed(count, remaining(by_class[row.id], row.weight), basis_.settings.pseudo_count(levels), levels);
    return basis_.weight(scorer_.offset + column) * std::log(rest) - scorer_.logs(column, code)[row.position];
  }

  [[gnu::noinline]] void add_unseen(std::size_t column, const Row& row) const {
    const double levels = scorer_.margins(column).levels - 1;
    for (std::size_t c = 0; levels > 0 && c < basis_.classes.size(); ++c) {
      const double total =
          remaining(scorer_.margins(column).by_class[basis_.classes[c]], c == row.position ? row.weight : 0);
      row.scores[c] += basis_.weight(scorer_.offset + column) *
                       std::log(smoothed(0.0, total, basis_.settings.pseudo_count(levels), levels));
    }
  }

  const Basis& basis_;
  const CategoricalScorer& scorer_;
  std::vector<std::size_t> starts_;
  std::size_t codes_ = 0;
  std::vector<double> unit_changes_;  // for a row of weight 1: by class position, column and code, once worked out
  double rarest_ = HUGE_VAL;          // the least total of a value that could become unseen
  Batch shared_;
};

}  // namespace

std::unique_ptr<LeftOutScorer::Part> left_out_part(const Basis& basis, const CategoricalScorer& scorer) {
  return std::make_unique<CategoriesPart>(basis, scorer);
}

}  // namespace bayeskit
