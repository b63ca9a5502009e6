#pragma once

#include "homework/worksheet.hpp"

// What a student is told.
namespace bayeskit::homework {

// Those that belong to no one method.
namespace causes {
inline constexpr Cause truncated{"truncated",
                                 {"It was truncated, where rounding would give another last digit.",
                                  "末位是直接截断的，四舍五入会得到另一个数字。"}};
inline constexpr Cause rounded_steps{
    "rounded-steps",
    {"It differs a little, because figures were rounded on the way.", "因中间结果有舍入，与精确值略有出入。"}};
inline constexpr Cause too_few_digits{"too-few-digits",
                                      {"It has too few digits: give at least two significant ones, or a fraction.",
                                       "位数太少：请至少保留两位有效数字，或写成分数。"}};
inline constexpr Cause rounded_to_zero{"rounded-to-zero",
                                       {"A small number is not 0: write it as a fraction, or in scientific notation.",
                                        "很小的数不等于 0：请写成分数或科学记数法。"}};
inline constexpr Cause too_large{"formula-too-large", {"The answer is too large to evaluate.", "答案过大，无法计算。"}};
}  // namespace causes

// A `Mark` and a `ConventionMatch` of bindings/js/homework/results.ts.
Value to_value(const Mark& mark);
Value convention_match(const Convention& convention, bool rounded);

// A cause as a sentence.
Text describe(const Cause& cause);

// Adds a sentence to a paragraph, or an item to a list.
void add_sentence(Text& paragraph, const Text& sentence);
void add_item(Text& list, const Text& item);

}  // namespace bayeskit::homework
