#pragma once

#include "estimation/tally.hpp"
#include "table/table.hpp"

namespace bayeskit::estimation {

// Reads a column of values, and perhaps a second of weights, checking each against the family.
class DataReader {
 public:
  // `path` names the values in errors. With `keys`, row i is called path.keys[i], and not path[i].
  DataReader(Table& table, Model& model, std::string path = "data", std::span<const std::string> keys = {});

  // Adds these rows.
  void read(std::size_t first, std::size_t end, Tally& tally);
  Sample read_all();

  bool is_exact;

 private:
  std::size_t read_batch(std::size_t first, std::size_t count, Tally& tally);
  std::size_t read_weights(std::size_t first, std::size_t count);
  std::span<const double> read_values(const Block& block);
  double read_code(const Cell& cell, std::size_t row);
  void check(const Batch& batch, const Block& block) const;
  [[nodiscard]] Input value_at(const Cell& cell, std::size_t row) const;
  [[noreturn]] void refuse(const Cell& cell, std::size_t row) const;

  Table& table_;
  Model& model_;
  std::string path_;
  std::span<const std::string> keys_;
  std::vector<double> values_;
  std::vector<double> weights_;
  std::vector<Observation> exact_;
  std::vector<double> small_codes_;  // of the labels 0, 1, 2, …, which spares spelling each. NaN until it is met
};

// From a list of values with optional weights, a frequency table, or a summary.
Sample read_sample(Model& model, const Input& data, const Input& weights);
Sample read_summary(const Model& model, const Input& summary);

}  // namespace bayeskit::estimation
