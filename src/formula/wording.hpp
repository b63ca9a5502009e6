#pragma once

#include <cstddef>
#include <string_view>

#include "formula/spelling.hpp"

// The words that students put around an answer, in English and Chinese.
namespace bayeskit::formula {

// The length of the =, "is" or 为 at this place, or 0.
std::size_t equals_length(std::string_view text, std::size_t at);

// Of "n/λ − Σx = 0, so λ = n/Σx", the equation that it ends with.
PlainText conclusion(const PlainText& line);

// Without "about", 左右, "(3 s.f.)" and their kind. Only listed words go, so that "not" and "under" stay to be refused.
PlainText without_words(PlainText side);

// Fails if what stands before an equals sign denies the answer, or holds another one.
void refuse_hedge(const PlainText& side);

}  // namespace bayeskit::formula
