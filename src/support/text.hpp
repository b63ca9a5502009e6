#pragma once

#include <cstdint>
#include <string>

namespace bayeskit {

enum class Language : std::uint8_t { english, chinese };

// Words for a person, in both languages. The caller's language is picked last, so the core never tracks one.
struct Text {
  std::string english;
  std::string chinese;

  [[nodiscard]] const std::string& in(Language language) const {
    return language == Language::chinese ? chinese : english;
  }
};

// The shortest decimal that reads back as `number`, as JavaScript would spell it in all ordinary cases.
std::string format_number(double number);

// `number` rounded to so many significant digits, without trailing zeros.
std::string format_number(double number, int digits);

}  // namespace bayeskit
