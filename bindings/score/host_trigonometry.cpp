// In the two smaller modules, takes the place of the C library's functions, whose table of π is 3 kB that does not
// compress. Only Boost's digamma and trigamma name them, for a negative argument, which no gamma or beta column has.
#include <emscripten/em_math.h>

extern "C" {
double sin(double angle) { return emscripten_math_sin(angle); }
double tan(double angle) { return emscripten_math_tan(angle); }
}
