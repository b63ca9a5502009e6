#pragma once

#include "homework/sheet/worksheet.hpp"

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
inline constexpr Cause early_rounding{
    "early-rounding",
    {"Figures were rounded too early, which moved the result. Keep more digits, or fractions, until the last step.",
     "中间结果舍入过早，使结果产生了偏差。请在最后一步之前多保留几位，或使用分数。"}};
inline constexpr Cause unequal_sides{
    "unequal-sides",
    {"The two sides of your line are not equal. Check its arithmetic.", "等号两边不相等，请检查这一行的计算。"}};
inline constexpr Cause mixed_conventions{
    "mixed-conventions",
    {"It follows other conventions than the rest of your answers. Keep to one set for the whole problem.",
     "这一步所用的约定与你的其他答案不同。整道题应使用同一套约定。"}};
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
