#pragma once

#include <string>
#include <string_view>

namespace bayeskit::homework {

// LaTeX that pdfLaTeX compiles, whatever characters the names in it have. Chinese is left as it is, for ctex.
std::string with_latex_symbols(std::string_view latex);

}  // namespace bayeskit::homework
