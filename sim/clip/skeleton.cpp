#include "sim/clip/skeleton.h"

#include <fmt/core.h>

#include "sim/base/suggest.h"

namespace gaitkeeper::sim {

Index require_bone(const std::vector<Bone>& bones, std::string_view name, const Source& source) {
  if (!bones.empty()) return require_name(bones, name, "bone", source);
  throw InputError(source, fmt::format("unknown bone '{}'", name),
                   "The graph has no skeleton. Take its clips from a glTF file, or name no bones.");
}

}  // namespace gaitkeeper::sim
