#pragma once

#include "estimation/accumulator.hpp"
#include "estimation/options.hpp"
#include "table/table.hpp"

namespace bayeskit::estimation {

// Reads a column of values, and perhaps a second of weights, checking each against the family.
class DataReader {
 public:
  // `place` names the values in errors. With `keys`, row i is called place.keys[i], and not place[i].
  DataReader(Table& table, SamplingModel& model, Place place = "data", std::span<const std::string> keys = {});

  // Adds these rows.
  void read(std::size_t first, std::size_t end, Accumulator& accumulator);
  SampleStatistics read_all();

  bool is_exact;

 private:
  std::size_t read_batch(std::size_t first, std::size_t count, Accumulator& accumulator);
  std::size_t read_weights(std::size_t first, std::size_t count);
  std::span<const double> read_values(const Block& block);
  double read_code(const Cell& cell, std::size_t row);
  void check(const ValueBatch& batch, const Block& block) const;
  [[nodiscard]] Place place_of(std::size_t row) const;
  [[noreturn]] void refuse(const Cell& cell, std::size_t row) const;

  Table& table_;
  SamplingModel& model_;
  Place place_;
  std::span<const std::string> keys_;
  std::vector<double> values_;
  std::vector<double> weights_;
  std::vector<Observation> exact_;
  std::vector<double> small_codes_;  // of the labels 0, 1, 2, …, which spares spelling each. NaN until it is met
};

// `options_place` is that of the options which hold the weights.
SampleStatistics read_sample(SamplingModel& model, const Data& data, const Place& place,
                             const std::optional<RawData>& weights = {}, const Place& options_place = "options");
// Fails on a figure that this family cannot use, or on any beside a frequency table.
void refuse_unused(const SamplingModel& model, const SampleSummary& summary, const Place& place);
SampleStatistics read_summary(const SamplingModel& model, const SampleSummary& given, const Place& place);
// Each value as a sample of its own.
std::vector<SampleStatistics> read_singly(SamplingModel& model, const RawData& values, const Place& place);

}  // namespace bayeskit::estimation
