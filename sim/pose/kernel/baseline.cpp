#define GAITKEEPER_KERNEL_WIDTH 4
#include "sim/pose/kernel/loops.h"

namespace gaitkeeper::sim {

const Kernel baseline_kernel{"baseline", mix_loop, add_loop};

}  // namespace gaitkeeper::sim
