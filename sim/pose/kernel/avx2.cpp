#ifdef GAITKEEPER_X86_KERNELS
#define GAITKEEPER_KERNEL_WIDTH 8
#include "sim/pose/kernel/loops.h"

namespace gaitkeeper::sim {

const Kernel avx2_kernel{"avx2", mix_loop, add_loop};

}  // namespace gaitkeeper::sim
#endif
