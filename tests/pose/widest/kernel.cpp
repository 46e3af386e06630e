#include "tests/pose/widest/kernel.h"

#define GAITKEEPER_KERNEL_WIDTH 16
#include "sim/pose/kernel/loops.h"

namespace gaitkeeper::sim {

const Kernel widest_kernel{"widest", mix_loop, add_loop};

}  // namespace gaitkeeper::sim
