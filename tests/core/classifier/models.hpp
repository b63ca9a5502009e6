#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "../json.hpp"
#include "classifier/explain/overview.hpp"
#include "convert/classifier.hpp"
#include "convert/table.hpp"
#include "saving/saved_model.hpp"
#include "table/label_table.hpp"

// Models and tables from JSON, as the wrapper would pass them.
namespace bayeskit::testing {

std::unique_ptr<Model> fitted(const Value& table, const Value& options);
std::unique_ptr<Model> fitted(std::string_view table, std::string_view options);
inline std::unique_ptr<Model> fitted(const char* table, const char* options) {
  return fitted(std::string_view(table), std::string_view(options));
}

std::vector<double> probabilities(Model& model, const Value& table);
Explanation working(Model& model, std::string_view query);
// The notes' codes, joined by spaces.
std::string codes_of(const Notes& notes);
bool are_close(const std::vector<double>& left, const std::vector<double>& right, double tolerance = 1e-9);

// The code of the error that `action` throws.
template <class Action>
std::string code_of_failure(Action action) {
  const std::string said = failure(action);
  return said.substr(0, said.find(':'));
}

// Rows of numbers, then their labels if there are any.
class MatrixTable final : public Table {
 public:
  MatrixTable(const Input& matrix, std::vector<double> labels, bool as_sparse);
  Block read(std::size_t first, std::size_t count, Selection columns) override;

 private:
  std::vector<double> cells_, labels_, entries_;
  std::vector<std::uint32_t> starts_, indices_;
};

}  // namespace bayeskit::testing
