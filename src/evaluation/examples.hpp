#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// Held-out rows as plain arrays, over which weights are quickly tried.
namespace bayeskit::evaluation {

// Labelled rows. One of weight 0 counts for nothing, which is how rows are kept out of a choice.
struct Examples {
  std::size_t classes = 0;
  std::vector<std::uint32_t> class_of;
  std::vector<float> weights;

  [[nodiscard]] std::size_t rows() const { return class_of.size(); }
  [[nodiscard]] double total_weight() const;
  // Rows of unequal weights tell only as much as this share of them would with equal ones.
  [[nodiscard]] double worth_of_a_row() const;
  // Of many rows, an evenly spaced few thousand are enough to fit a weight or two. This gives those rows of a list.
  [[nodiscard]] std::vector<float> thinned(const std::vector<float>& by_row) const;
  [[nodiscard]] Examples thinned() const;
};

// Logarithms of a factor or of a score, by row and then by class. Floats are exact enough to choose by, and quicker.
using Logs = std::vector<float>;
// Stands for the logarithm of zero, which could not be multiplied by a weight of 0. No other log comes near it.
constexpr float ruled_out = -1e6F;

// From rows of `stride` scores, whose classes lie at `places` in a row of logs.
void write_logs(std::span<const double> scores, std::size_t stride, std::span<const std::uint32_t> places,
                std::span<float> logs);
// Gives no weight to the rows whose class these logs rule out, since no weight of a factor can mend that.
void drop_hopeless(Examples& examples, const Logs& logs);
void add_multiple(Logs& sum, double times, const Logs& logs);
[[nodiscard]] Logs sum_of(Logs left, const Logs& right);

enum class Criterion : std::uint8_t { log_loss, accuracy };

// Sums over the rows, by their weights.
struct Marks {
  double total = 0;
  double wrong = 0;
  double log_loss = 0;

  Marks& operator+=(const Marks& other);
  [[nodiscard]] double cost(Criterion by) const { return by == Criterion::accuracy ? wrong : log_loss; }
};
// For the scores raised to a power.
Marks mark(const Examples& examples, const Logs& scores, double power = 1);

// How many of so many wrong rows another model may get right by luck.
double by_luck(double wrong);
// Whether a change that took the share wrong from `before` to `after`, on so many rows, might yet cost 1.5 points of
// accuracy on new ones. The fewer the rows, the more it has to gain to rule that out.
bool may_do_harm(double before, double after, double rows);

// The power of the scores that has the least log loss, or 1 if the rows are too few to tell. It changes no prediction.
double best_power(const Examples& examples, const Logs& scores);

}  // namespace bayeskit::evaluation
