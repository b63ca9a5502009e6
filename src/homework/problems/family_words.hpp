#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "estimation/options.hpp"

// What the questions' wordings share.
namespace bayeskit::homework {

// As it reads inside a sentence, such as "normal".
Text family_name(std::string_view family);

// The lower (0) or upper (1) end of a range as it was written, and empty if it is open.
std::string written_end(const estimation::RawData& ends, std::size_t side);
// A custom family's density or distribution function, as its pieces or as one piece over its support.
std::vector<estimation::PieceOption> written_pieces(const estimation::CustomFamily& family);

}  // namespace bayeskit::homework
