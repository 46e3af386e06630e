#pragma once

#include <optional>
#include <string>

#include "sim/expr/compiler.h"

/// Movement as a Godot script sees it: metres, with X right, Y up and Z back. A graph file that
/// wraps a scene reads it so, and so do the expectations of its scenarios.
namespace gaitkeeper::sim::godot {

inline constexpr double kCentimetresPerMetre = 100;

/// Host functions from this one on belong to `run_space_call`.
inline constexpr int kFirstSpaceCall = 1000;

/// Like `expr::compile_sense`.
[[nodiscard]] std::optional<expr::Term> compile_space_sense(expr::Compiler& compiler,
                                                            const std::string& name);
/// The built-in functions that have to know which way is up.
[[nodiscard]] std::optional<expr::Term> compile_space_call(expr::Compiler& compiler,
                                                           const expr::Syntax& call);

void run_space_call(int function, const double* in, double* out);

}  // namespace gaitkeeper::sim::godot
