#pragma once

#include <span>
#include <string_view>

namespace gaitkeeper::sim::expr {

/// A pure built-in function. Types are letters: n number, v vector, b bool, d direction.
/// A name may appear more than once, with different parameters.
struct Function {
  std::string_view name;
  std::string_view parameters;
  char result;
  std::string_view usage;
  void (*apply)(const double* in, double* out);
};

[[nodiscard]] std::span<const Function> functions();

}  // namespace gaitkeeper::sim::expr
