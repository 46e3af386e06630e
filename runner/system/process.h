#pragma once

#include <string>
#include <vector>

namespace gaitkeeper::runner {

struct ProcessOutput {
  int status{};  ///< Not 0 if it failed, was killed or could not start; `err` then says why.
  std::string out;
  std::string err;
};

/// Runs a program on the PATH to its end, without a shell and with no input.
[[nodiscard]] ProcessOutput capture_process(const std::vector<std::string>& arguments);

}  // namespace gaitkeeper::runner
