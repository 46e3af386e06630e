#pragma once

#include <cstdio>
#include <string_view>

namespace gaitkeeper::runner {

/// An environment variable; empty if it is not set.
[[nodiscard]] std::string_view environment(const char* name);

/// Whether the stream is a terminal that can redraw a line.
[[nodiscard]] bool is_terminal(std::FILE* stream);

/// Makes mixers use the kernel that `GAITKEEPER_KERNEL` names, if it is set. Throws `InputError`
/// for one that this processor cannot run.
void choose_kernel_from_environment();

}  // namespace gaitkeeper::runner
