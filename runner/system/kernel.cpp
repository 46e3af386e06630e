#include "runner/system/kernel.h"

#include <fmt/core.h>

#include <cstdlib>
#include <string>

#include "sim/base/diagnostic.h"
#include "sim/pose/dispatch.h"

namespace gaitkeeper::runner {

void choose_kernel_from_environment() {
  const char* setting = std::getenv("GAITKEEPER_KERNEL");
  const std::string wanted = setting == nullptr ? "" : setting;
  if (wanted.empty()) return;
  std::string choices;
  for (const sim::Kernel* kernel : sim::available_kernels()) {
    if (wanted == kernel->name) return sim::set_default_kernel(*kernel);
    choices += fmt::format("{}{}", choices.empty() ? "" : ", ", kernel->name);
  }
  throw sim::InputError({"GAITKEEPER_KERNEL"},
                        fmt::format("this processor has no kernel '{}'", wanted),
                        fmt::format("Unset the variable, or choose one of: {}.", choices));
}

}  // namespace gaitkeeper::runner
