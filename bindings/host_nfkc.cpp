// Lends the core JavaScript's String.prototype.normalize.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <string>

#include "support/normalise.hpp"

EMSCRIPTEN_BINDINGS(nfkc) {
  bayeskit::unicode::use_nfkc([](const std::string& text) {
    return emscripten::val(text).call<std::string>("normalize", emscripten::val("NFKC"));
  });
}
