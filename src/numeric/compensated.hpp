#pragma once

namespace bayeskit {

// A sum held as two doubles, about 32 digits, so that subtracting what was added gives back what was there.
struct Compensated {
  double high = 0;
  double low = 0;

  Compensated() = default;
  Compensated(double number) : high(number) {}
  Compensated(double large, double small) : high(large), low(small) {}

  // Knuth's two-sum: the rounded sum and exactly what rounding lost.
  static Compensated sum(double left, double right) {
    const double total = left + right;
    const double from_right = total - left;
    return {total, (left - (total - from_right)) + (right - from_right)};
  }

  // Dekker's product, since WebAssembly has no fused multiply-add.
  static Compensated product(double left, double right) {
    const auto upper_half = [](double number) {
      const double scaled = number * (0x1p27 + 1);
      return scaled - (scaled - number);
    };
    const double a = upper_half(left);
    const double b = upper_half(right);
    const double rounded = left * right;
    return {rounded, ((a * b - rounded) + a * (right - b) + (left - a) * b) + (left - a) * (right - b)};
  }

  friend Compensated operator+(Compensated left, Compensated right) {
    const Compensated total = sum(left.high, right.high);
    return sum(total.high, total.low + (left.low + right.low));
  }
  friend Compensated operator-(Compensated left, Compensated right) {
    return left + Compensated(-right.high, -right.low);
  }
  friend Compensated operator*(Compensated left, Compensated right) {
    const Compensated total = product(left.high, right.high);
    return sum(total.high, total.low + (left.high * right.low + left.low * right.high));
  }
  friend Compensated operator/(Compensated left, Compensated right) {
    const double first = left.high / right.high;
    return sum(first, (left - right * first).high / right.high);
  }
  Compensated& operator+=(Compensated other) { return *this = *this + other; }
};

}  // namespace bayeskit
