#ifdef GAITKEEPER_X86_KERNELS
#define GAITKEEPER_KERNEL_WIDTH 16
#include "sim/pose/kernel/loops.h"

namespace gaitkeeper::sim {

const Kernel avx512_kernel{"avx512", mix_loop, add_loop};

}  // namespace gaitkeeper::sim
#endif
