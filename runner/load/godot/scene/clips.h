#pragma once

#include <map>
#include <string>

#include "runner/load/godot/resource/resource.h"
#include "runner/load/godot/scene/animation.h"

namespace gaitkeeper::runner::godot {

/// The Animation resources of an AnimationPlayer or AnimationTree.
struct ClipSet {
  std::map<std::string, const Resource*> clips;  ///< By `library/clip`.
  /// Libraries (by `library/`) and clips whose files are missing or unsupported.
  std::map<std::string, Unavailable> unread;
  std::map<std::string, const Resource*> libraries;
  bool states_all{};  ///< It replaces whatever libraries an instanced scene had.
};

[[nodiscard]] ClipSet collect_clips(const Object& mixer);

/// All but the bone tracks, which need a skeleton.
[[nodiscard]] Animation read_animation(const std::string& name, const Resource& clip);

/// The name of one of a track's properties: `tracks/3/path`.
[[nodiscard]] std::string track_property(std::size_t track, std::string_view field);

/// As a file spells it: `rotation_3d`.
[[nodiscard]] std::string_view spelling_of(TrackType type);

}  // namespace gaitkeeper::runner::godot
