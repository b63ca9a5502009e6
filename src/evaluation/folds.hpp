#pragma once

#include "classifier/model.hpp"
#include "evaluation/stored_rows.hpp"

namespace bayeskit {

// Each row's class, which for a soft label is its heaviest.
struct Truth {
  static constexpr std::uint32_t none = UINT32_MAX;
  std::vector<std::uint32_t> class_of;
  std::size_t labelled = 0;
};

// The labelled rows of a table, dealt into folds. For leave-one-out they are all in one.
class Folds {
 public:
  // Reads the options `folds` and `seed`. The model's schema is back as it was once this is gone.
  Folds(Model& model, Table& table, const Input& options, bool keeps_loo_together);

  Schema& schema;
  Settings settings;  // the model's, but a value that only the held-out rows have is no error
  Truth truth;
  std::vector<StoredRows> rows;
  bool is_loo = false;
  std::vector<std::uint32_t> classes;  // the ids in the data, sorted by label

 private:
  ReadOnly unchanged_;
};

}  // namespace bayeskit
