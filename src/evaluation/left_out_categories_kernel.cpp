#include "classifier/scoring/categorical_scorer.hpp"
#include "evaluation/left_out.hpp"

namespace bayeskit {
namespace {

using Row = LeftOutScorer::Row;

class CategoriesPart final : public LeftOutScorer::Part {
 public:
  CategoriesPart(const Basis& basis, const CategoricalScorer& scorer) : basis_(basis), scorer_(scorer) {
    for (std::size_t j = 0; j < scorer.width; ++j) {
      const auto& margins = scorer.margins(j);
      columns_.push_back({&basis.statistics.categories[j], &margins, basis.settings.pseudo_count(margins.levels),
                          basis.weight(scorer.offset + j), scorer.column(j).is_closed});
    }
  }

  // A value that only this row has becomes unseen, so it is hidden from the full model's scores.
  void begin(const Batch& batch, std::span<const Row> rows, double* scores) override {
    shared_.block = batch.block;
    shared_.codes = batch.codes;
    for (const Row& row : rows) {
      std::uint32_t* code = &shared_.codes[row.row * columns_.size()];
      for (const Counted& column : columns_) {
        if (!column.is_closed && column.margins->by_level[*code] <= row.weight * (1 + 1e-12)) *code = Levels::missing;
        ++code;
      }
    }
    scorer_.score(shared_, 0, columns_.size(), scores);
  }

  bool score(const Batch& batch, const Row& row) override {
    LogSum ratios;
    for (std::size_t j = 0, at = row.row * columns_.size(); j < columns_.size(); ++j, ++at) {
      const auto& [counts, margins, pseudo_count, weight, is_closed] = columns_[j];
      if (shared_.codes[at] == Levels::missing) {
        if (batch.codes[at] != Levels::missing && basis_.settings.unseen == Unseen::smooth)
          add_unseen(columns_[j], row);
        continue;
      }
      const double count = counts->row(batch.codes[at])[row.id];
      const double total = margins->by_class[row.id];
      const double rest =
          smoothed(remaining(count, row.weight), remaining(total, row.weight), pseudo_count, margins->levels);
      ratios.add(rest / smoothed(count, total, pseudo_count, margins->levels), weight);
    }
    row.scores[row.position] += ratios.total();
    return true;
  }

 private:
  struct Counted {
    const CountTable* counts;
    const CategoricalScorer::Margins* margins;
    double pseudo_count;
    double weight;
    bool is_closed;
  };

  [[gnu::noinline]] void add_unseen(const Counted& column, const Row& row) const {
    const double levels = column.margins->levels - 1;
    for (std::size_t c = 0; levels > 0 && c < basis_.classes.size(); ++c) {
      const double total = remaining(column.margins->by_class[basis_.classes[c]], c == row.position ? row.weight : 0);
      row.scores[c] += column.weight * std::log(smoothed(0.0, total, basis_.settings.pseudo_count(levels), levels));
    }
  }

  const Basis& basis_;
  const CategoricalScorer& scorer_;
  std::vector<Counted> columns_;
  Batch shared_;
};

}  // namespace

std::unique_ptr<LeftOutScorer::Part> left_out_part(const Basis& basis, const CategoricalScorer& scorer) {
  return std::make_unique<CategoriesPart>(basis, scorer);
}

}  // namespace bayeskit
