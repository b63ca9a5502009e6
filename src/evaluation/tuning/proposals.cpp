#include "evaluation/tuning/proposals.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bayeskit::evaluation {
namespace {

constexpr std::size_t most_parts = 4;
constexpr std::size_t first_tries = 90;
constexpr std::size_t generations = 3;
constexpr std::size_t later_tries = 70;  // in each generation
constexpr std::size_t parents = 8;
constexpr std::size_t most_chosen = 12;
constexpr double least_promise = 1;

}  // namespace

Proposals::Proposals(JointCounter& counter, Random& random, const Examples& examples, double smoothing)
    : counter_(counter), random_(random), smoothing_(smoothing) {
  // Far more cells than rows would be mostly empty, and a table of counts should stay in the cache.
  const double most_counts = 80'000;
  most_cells_ = std::max(
      64.0, std::min({2 * examples.total_weight(), 8000.0, most_counts / static_cast<double>(examples.classes)}));
}

bool Proposals::is_new(const Parts& parts) {
  const std::size_t known = met_.size();
  return met_.intern({reinterpret_cast<const char*>(parts.data()), std::span(parts).size_bytes()}) == known;
}

void Proposals::try_out(const Parts& parts) {
  double cells = 1;
  for (const Grouping* part : parts) cells *= part->size;
  if (cells > most_cells_ || !is_new(parts)) return;
  counter_.count(parts);
  tried_.push_back({parts, counter_.promise(confusions_, smoothing_)});
}

// Parts stay in the order of their columns.
void Proposals::grow(Parts parts) {
  if (parts.size() == most_parts || (parts.size() > 1 && random_.uniform() < 0.3))
    parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(below(parts.size())));
  const Parts& groupings = columns_[below(columns_.size())];
  const Grouping* added = groupings[below(groupings.size())];
  const auto place = std::ranges::lower_bound(parts, added->column, {}, &Grouping::column);
  if (place != parts.end() && (*place)->column == added->column) return;
  parts.insert(place, added);
  try_out(parts);
}

std::vector<std::uint32_t> Proposals::best(std::size_t count) const {
  std::vector<std::uint32_t> order;
  for (std::uint32_t i = 0; i < tried_.size(); ++i) {
    auto place = order.end();
    while (place != order.begin() && tried_[place[-1]].promise < tried_[i].promise) --place;
    order.insert(place, i);
    if (order.size() > count) order.pop_back();
  }
  return order;
}

std::vector<Joint> Proposals::choose(std::span<const Joint> in_use, std::vector<Confusion> confusions,
                                     double by_chance) {
  confusions_ = std::move(confusions);
  tried_.clear();
  met_ = {};
  for (const Joint& joint : in_use) {
    is_new(joint.parts);
    tried_.push_back({joint.parts, -HUGE_VAL});
  }
  for (const Parts& parts : std::exchange(runners_up_, {})) try_out(parts);
  for (std::size_t i = 0; i < first_tries; ++i) {
    const Parts& groupings = columns_[below(columns_.size())];
    const bool is_fresh = in_use.empty() || random_.uniform() < 0.35;
    grow(is_fresh ? Parts{groupings[below(groupings.size())]} : in_use[below(in_use.size())].parts);
  }
  if (tried_.empty()) return {};
  for (std::size_t generation = 0; generation < generations; ++generation) {
    const std::vector<std::uint32_t> order = best(parents);
    for (std::size_t i = 0; i < later_tries; ++i) grow(tried_[order[below(order.size())]].parts);
  }

  std::vector<Joint> chosen;
  for (const std::uint32_t i : best(5 * most_chosen)) {
    const auto& [parts, promise] = tried_[i];
    if (promise < (chosen.empty() ? std::max(by_chance, least_promise) : least_promise)) break;
    const auto has_same_columns = [&](const Joint& other) {
      return std::ranges::equal(parts, other.parts, {}, &Grouping::column, &Grouping::column);
    };
    if (chosen.size() < most_chosen && std::ranges::none_of(chosen, has_same_columns)) {
      chosen.push_back({parts, smoothing_});
    } else if (runners_up_.size() < most_chosen) {
      runners_up_.push_back(parts);
    }
  }
  return chosen;
}

}  // namespace bayeskit::evaluation
