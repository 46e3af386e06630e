#pragma once

namespace gaitkeeper::sim {

/// A number held as the sum of two doubles, for about 100 bits of precision. `high` is the nearest
/// double. The arithmetic needs `-ffp-contract=off`, and magnitudes below 1e290.
struct Wide {
  double high{};
  double low{};
};

/// Knuth's two-sum.
[[nodiscard]] constexpr Wide exact_sum(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

/// Dekker's product: halves of 26 bits multiply without rounding.
[[nodiscard]] constexpr Wide exact_product(double a, double b) {
  const auto halves = [](double x) {
    const double shifted = x * (0x1p27 + 1);
    const double high = shifted - (shifted - x);
    return Wide{high, x - high};
  };
  const Wide p = halves(a);
  const Wide q = halves(b);
  const double product = a * b;
  return {product, p.high * q.high - product + p.high * q.low + p.low * q.high + p.low * q.low};
}

[[nodiscard]] constexpr Wide operator-(Wide a) { return {-a.high, -a.low}; }

[[nodiscard]] constexpr Wide operator+(Wide a, Wide b) {
  const Wide sum = exact_sum(a.high, b.high);
  return exact_sum(sum.high, sum.low + (a.low + b.low));
}

[[nodiscard]] constexpr Wide operator-(Wide a, Wide b) { return a + -b; }

[[nodiscard]] constexpr Wide operator*(Wide a, Wide b) {
  const Wide product = exact_product(a.high, b.high);
  return exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

[[nodiscard]] constexpr Wide operator/(Wide a, Wide b) {
  const double estimate = a.high / b.high;
  return exact_sum(estimate, (a - b * Wide{estimate}).high / b.high);
}

}  // namespace gaitkeeper::sim
