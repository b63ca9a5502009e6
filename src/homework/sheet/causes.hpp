#pragma once

#include "homework/sheet/worksheet.hpp"

// Every mistake and convention that is recognised. The codes are stable, and docs/homework.md lists them.
namespace bayeskit::homework::causes {

constexpr auto convention = Cause::Kind::convention;

// In any method.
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

// Counting.
inline constexpr Cause all_rows{"divided-by-all-rows",
                                {"A count was divided by the total of all classes. Divide by that of the one class.",
                                 "计数除以了所有类别的总数，应除以该类别的总数。"}};
inline constexpr Cause other_denominator{
    "other-class-denominator", {"A count was divided by another class's total.", "计数除以了另一个类别的总数。"}};
inline constexpr Cause reversed{"reversed-conditional",
                                {"P(class | value) was used for P(value | class). Start from the rows of the class.",
                                 "把 P(取值 | 类别) 算成了 P(类别 | 取值)。应先找出该类别的行。"}};
inline constexpr Cause off_by_one{"count-off-by-one", {"A count is off by one.", "有一个计数多了或少了 1。"}};

// Combining.
inline constexpr Cause no_prior{"prior-left-out", {"The prior was left out of the score.", "得分中漏乘了先验。"}};
inline constexpr Cause no_factor{"factor-left-out",
                                 {"A factor was left out of the product.", "乘积中漏掉了一个因子。"}};
inline constexpr Cause added{"factors-added", {"The factors were added. Multiply them.", "把因子相加了，应当相乘。"}};
inline constexpr Cause score_as_posterior{
    "score-as-posterior",
    {"The score was given as the posterior. Divide it by the sum of all the scores.",
     "把得分当成了后验概率，还应除以各类别得分之和。"}};
inline constexpr Cause likelihood_as_posterior{
    "likelihood-as-posterior",
    {"P(x | class) was given for P(class | x). Multiply it by the prior, and divide by the sum of the scores.",
     "把 P(x | 类别) 当成了 P(类别 | x)。还应乘以先验，再除以各类别得分之和。"}};
inline constexpr Cause transposed_loss{
    "loss-transposed",
    {"The losses were read the wrong way round. A decision's risk uses what that decision costs under each true class.",
     "损失表的行与列用反了。一个决策的风险，用的是该决策在各真实类别下的损失。"}};
inline constexpr Cause marginals{
    "evidence-from-marginals",
    {"P(x) was taken as the product of each value's overall share. Features are independent only within a class, so add up the scores.",
     "把 P(x) 算成了各取值边缘概率的乘积。特征只在给定类别时独立，应把各类别的得分相加。"}};
inline constexpr Cause evidence_without_priors{"evidence-without-priors",
                                               {"The priors were left out of P(x).", "计算 P(x) 时漏掉了先验。"}};

inline constexpr Cause unweighted_errors{"errors-without-priors",
                                         {"The classes' error rates were added as they are. Weight each by its prior.",
                                          "把各类别的错误率直接相加了，应按先验加权。"}};

// Smoothing.
inline constexpr Cause numerator_only{
    "smoothed-numerator-only",
    {"Smoothing was added above and not below. The denominator grows once for each value.",
     "只在分子上做了平滑。每有一个取值，分母也要加一次。"}};
inline constexpr Cause alpha_once{
    "alpha-added-once",
    {"α was added below in place of αK. The denominator grows by α for each of the feature's K values.",
     "分母只加了 α，应加 αK：该特征有 K 个取值，每个取值都要加一次 α。"}};
inline constexpr Cause k_as_classes{
    "k-as-classes",
    {"K was taken as the number of classes. It is the number of values of that feature.",
     "把 K 取成了类别数，它应是该特征的取值个数。"}};
inline constexpr Cause zero_only{"smoothed-zero-only",
                                 {"Only the zero factor was smoothed. Smoothing applies to every count, or to none.",
                                  "只对为 0 的因子做了平滑。要平滑，就应对所有计数平滑。"}};

// Documents.
inline constexpr Cause plus_two{
    "two-for-vocabulary",
    {"2 was added below, where the size of the vocabulary belongs.", "分母加的是 2，应加词表的大小。"}};
inline constexpr Cause documents_counted{
    "documents-for-words",
    {"Documents were counted, where this model counts words.", "数的是文档，而这个模型数的是词。"}};
inline constexpr Cause unknown_kept{
    "unknown-words-kept",
    {"A word that no training document has was kept. Leave it out.", "保留了训练文档中没有出现过的词，应把它略去。"}};
inline constexpr Cause absent_ignored{
    "absent-words-ignored",
    {"Absent words were ignored. In the Bernoulli model each gives a factor of 1 − p.",
     "忽略了未出现的词。在伯努利模型中，每个这样的词都贡献因子 1 − p。"}};

// Parameters.
inline constexpr Cause deviation_for_variance{
    "deviation-against-variance",
    {"The standard deviation and the variance were mixed up. The variance is the square.",
     "混淆了标准差与方差。方差是标准差的平方。"}};
inline constexpr Cause rate_for_mean{
    "rate-against-mean",
    {"This is the reciprocal: the rate and the mean were mixed up.", "算成了倒数：混淆了速率参数与均值。"}};
inline constexpr Cause mle_for_map{"mle-against-map",
                                   {"The MLE and the Bayesian estimate were mixed up. Only the MLE ignores the prior.",
                                    "混淆了极大似然估计与贝叶斯估计。只有极大似然估计不用先验。"}};
inline constexpr Cause moments_for_mle{
    "moments-against-mle",
    {"The moment estimate and the MLE were mixed up. They differ for this distribution.",
     "混淆了矩估计与极大似然估计。对这个分布，两者并不相同。"}};
inline constexpr Cause exponent_as_parameter{
    "exponent-as-parameter",
    {"This is the exponent in the posterior's density. The parameter is 1 more than that.",
     "这是后验密度中的指数，参数应比它大 1。"}};
inline constexpr Cause function_of_mean{
    "function-of-the-mean",
    {"This is the function at the posterior mean. The step asks for the mean of the function.",
     "这是函数在后验均值处的值，而本步要求的是函数的后验均值。"}};
inline constexpr Cause lost_minus{
    "lost-minus-sign",
    {"A minus sign was lost: the derivative of ln(1 − θ) is −1/(1 − θ).", "丢了负号：ln(1 − θ) 的导数是 −1/(1 − θ)。"}};
inline constexpr Cause no_logarithm{
    "logarithm-not-taken", {"This is the likelihood itself. Take its logarithm.", "这是似然函数本身，还应取对数。"}};
inline constexpr Cause logarithm_too_soon{
    "logarithm-too-soon",
    {"This is the logarithm. The step asks for the product itself.", "这是取对数之后的结果，而本步要求的是乘积本身。"}};
inline constexpr Cause prior_not_multiplied{
    "likelihood-alone",
    {"This comes from the likelihood alone. Bring in the prior too.", "这只用到了似然函数，还应把先验考虑进来。"}};

// Estimators.
inline constexpr Cause one_observation{
    "one-observation",
    {"This is for a single observation. The sample has n of them.", "这是单个观测值的结果，而样本中有 n 个观测值。"}};
inline constexpr Cause mean_square{
    "mean-square-as-variance",
    {"This is the mean of the square. Take away the square of the mean.", "这是平方的均值，还应减去均值的平方。"}};
inline constexpr Cause bias_reversed{"bias-reversed",
                                     {"The sign is reversed. The bias is the estimator's mean less the parameter.",
                                      "符号反了。偏差等于估计量的期望减去参数。"}};

// Conventions.
inline constexpr Cause no_smoothing{"no-smoothing", {"no smoothing", "不做平滑"}, convention};
inline constexpr Cause laplace{
    "laplace-smoothing", {"Laplace smoothing, which adds 1 to each count", "拉普拉斯平滑（每个计数加 1）"}, convention};
inline constexpr Cause smoothed_prior{
    "smoothed-prior", {"the class prior is smoothed too", "类先验也做平滑"}, convention};
inline constexpr Cause unsmoothed_prior{
    "unsmoothed-prior", {"the class prior is not smoothed", "类先验不做平滑"}, convention};
inline constexpr Cause mle_variance{
    "mle-variance", {"the variance divides by n, not n − 1", "方差除以 n，而不是 n − 1"}, convention};
inline constexpr Cause unbiased_variance{
    "unbiased-variance", {"the variance divides by n − 1, not n", "方差除以 n − 1，而不是 n"}, convention};
inline constexpr Cause word_counts{
    "multinomial-text",
    {"every occurrence of a word counts (the multinomial model)", "词的每次出现都计数（多项式模型）"},
    convention};
inline constexpr Cause word_presence{
    "bernoulli-text",
    {"words are present or absent (the Bernoulli model)", "只看词是否出现（伯努利模型）"},
    convention};
inline constexpr Cause clipped_counts{
    "binary-text",
    {"a word counts once in a document (the binary model)", "每个词在一篇文档中只计一次（二值模型）"},
    convention};
inline constexpr Cause clipped_query{
    "clipped-query", {"a word counts once in the query too", "待分类文档中的词也只计一次"}, convention};
inline constexpr Cause unclipped_query{
    "unclipped-query",
    {"every occurrence of a word in the query counts", "待分类文档中词的每次出现都计数"},
    convention};
inline constexpr Cause posterior_mean{
    "posterior-mean",
    {"the estimate is the posterior's mean, not its mode", "点估计取后验均值，而不是众数"},
    convention};
inline constexpr Cause posterior_mode{
    "posterior-mode",
    {"the estimate is the posterior's mode, not its mean", "点估计取后验众数，而不是均值"},
    convention};
inline constexpr Cause gamma_by_scale{
    "gamma-by-scale", {"a Gamma's second parameter is its scale", "伽马分布的第二个参数是尺度"}, convention};
inline constexpr Cause gamma_by_rate{
    "gamma-by-rate", {"a Gamma's second parameter is its rate", "伽马分布的第二个参数是速率"}, convention};
inline constexpr Cause normal_by_deviation{
    "normal-by-deviation",
    {"a normal's second parameter is its standard deviation", "正态分布的第二个参数是标准差"},
    convention};
inline constexpr Cause normal_by_variance{
    "normal-by-variance", {"a normal's second parameter is its variance", "正态分布的第二个参数是方差"}, convention};
inline constexpr Cause geometric_from_0{
    "geometric-from-0", {"a geometric counts failures, from 0", "几何分布计的是失败次数，从 0 开始"}, convention};
inline constexpr Cause geometric_from_1{
    "geometric-from-1", {"a geometric counts trials, from 1", "几何分布计的是试验次数，从 1 开始"}, convention};
inline constexpr Cause log_base_2{"log-base-2", {"logarithms are to base 2", "对数以 2 为底"}, convention};
inline constexpr Cause log_base_10{"log-base-10", {"logarithms are to base 10", "对数以 10 为底"}, convention};

}  // namespace bayeskit::homework::causes
