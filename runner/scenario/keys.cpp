#include "runner/scenario/keys.h"

#include <fmt/core.h>

#include "runner/scenario/names.h"

namespace gaitkeeper::runner {

std::string call_text(const sim::Notify& key) {
  std::vector<std::string> parts;
  if (!key.target.empty()) parts.push_back("target " + key.target);
  if (!key.args.empty()) parts.push_back(fmt::format("args [{}]", sim::to_string(key.args)));
  return parts.empty() ? "" : fmt::format(" ({})", joined(parts));
}

}  // namespace gaitkeeper::runner
