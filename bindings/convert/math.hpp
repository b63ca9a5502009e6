#pragma once

#include "convert/convert.hpp"
#include "formula/print.hpp"
#include "formula/solved.hpp"

namespace bayeskit::convert {

template <>
struct Leaf<Solved> {
  static constexpr std::uint8_t kinds = objects;
  static Value write(const Solved& solved) {
    Value number = to_value(solved);
    return solved.closed_form ? number.set("closedForm", print(*solved.closed_form).text) : number;
  }
};

BAYESKIT_STRUCT(Math, text, latex);

}  // namespace bayeskit::convert
