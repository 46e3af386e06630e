#ifdef GAITKEEPER_X86_KERNELS
#include "sim/pose/kernel/loops.h"

namespace gaitkeeper::sim {

const Kernel avx2_kernel{"avx2", mix_loop, add_loop};

}  // namespace gaitkeeper::sim
#endif
