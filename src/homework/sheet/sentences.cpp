#include "homework/sheet/sentences.hpp"

#include "support/message.hpp"

namespace bayeskit::homework {
namespace {

void add(Text& whole, const Text& part, const Phrase& separator) {
  if (part.english.empty()) return;
  (whole.english += whole.english.empty() ? "" : separator.english) += part.english;
  (whole.chinese += whole.chinese.empty() ? "" : separator.chinese) += part.chinese;
}

}  // namespace

void add_sentence(Text& paragraph, const Text& sentence) { add(paragraph, sentence, {" ", ""}); }
void add_item(Text& list, const Text& item) { add(list, item, {"; ", "；"}); }

}  // namespace bayeskit::homework
