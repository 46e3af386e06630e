#include "sim/pose/dispatch.h"

#include <atomic>

namespace gaitkeeper::sim {
namespace {

std::atomic<const Kernel*>& chosen_kernel() {
  static std::atomic<const Kernel*> kernel{available_kernels().back()};
  return kernel;
}

}  // namespace

std::vector<const Kernel*> available_kernels() {
  std::vector<const Kernel*> kernels{&baseline_kernel};
#ifdef GAITKEEPER_X86_KERNELS
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx2")) kernels.push_back(&avx2_kernel);
  if (__builtin_cpu_supports("avx512f")) kernels.push_back(&avx512_kernel);
#endif
  return kernels;
}

const Kernel& default_kernel() { return *chosen_kernel().load(); }

void set_default_kernel(const Kernel& kernel) { chosen_kernel().store(&kernel); }

}  // namespace gaitkeeper::sim
