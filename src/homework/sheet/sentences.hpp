#pragma once

#include "support/text.hpp"

namespace bayeskit::homework {

// Adds a sentence to a paragraph, or an item to a list.
void add_sentence(Text& paragraph, const Text& sentence);
void add_item(Text& list, const Text& item);

}  // namespace bayeskit::homework
