#include "runner/system/environment.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <string>

#include "sim/base/diagnostic.h"
#include "sim/pose/dispatch.h"

namespace gaitkeeper::runner {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_terminal(std::FILE* stream) {
  return ::isatty(::fileno(stream)) != 0 && environment("TERM") != "dumb";
}

void choose_kernel_from_environment() {
  const std::string_view wanted = environment("GAITKEEPER_KERNEL");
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
