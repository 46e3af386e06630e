#pragma once

#include <vector>

#include "sim/pose/kernel/kernel.h"

namespace gaitkeeper::sim {

/// Those that this processor can run, slowest first: `baseline`, `avx2`, `avx512`.
[[nodiscard]] std::vector<const Kernel*> available_kernels();

/// The one that new mixers use: the fastest, unless another was set.
[[nodiscard]] const Kernel& default_kernel();
void set_default_kernel(const Kernel& kernel);

}  // namespace gaitkeeper::sim
