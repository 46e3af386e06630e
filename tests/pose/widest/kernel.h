#pragma once

#include "sim/pose/kernel/kernel.h"

namespace gaitkeeper::sim {

/// The AVX-512 kernel's source at its sixteen lanes, in instructions that any processor has.
extern const Kernel widest_kernel;

}  // namespace gaitkeeper::sim
