#pragma once

#include <string>
#include <vector>

namespace gaitkeeper::runner {

struct ProcessOutput {
  int status{};  ///< Not 0 if it failed, was killed or could not start; `err` then says why.
  std::string out;
  std::string err;
};

/// Runs a program on the PATH to its end, without a shell and with no input. `variables`, each
/// `NAME=value`, add to the environment that it inherits, or replace what is there.
[[nodiscard]] ProcessOutput capture_process(const std::vector<std::string>& arguments,
                                            std::vector<std::string> variables = {});

}  // namespace gaitkeeper::runner
