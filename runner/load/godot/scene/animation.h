#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/base/diagnostic.h"
#include "sim/clip/clip.h"

namespace gaitkeeper::runner::godot {

/// In the order of Godot's `Animation.TrackType`.
enum class TrackType : std::uint8_t {
  Value,
  Position,
  Rotation,
  Scale,
  BlendShape,
  Method,
  Bezier,
  Audio,
  Animation
};

/// In the order of Godot's `Animation.LoopMode`.
enum class LoopMode : std::uint8_t { None, Linear, PingPong };

struct MethodKey {
  double time{};
  std::string method;
  std::string words;  ///< Its text arguments, which often say what is meant: `play("step")`.
  std::vector<sim::Datum> args;
};

struct Track {
  TrackType type{};
  std::string path;  ///< As filters spell it: `Armature/Skeleton3D:Hips`.
  bool enabled{true};
  std::vector<MethodKey> keys;  ///< Of a method track, in time order.
  std::string fault;            ///< Why some or all of its keys could not be read.
  sim::Source source;
};

struct Animation {
  std::string name;  ///< `clip`, or `library/clip` in a named library.
  double length{1};  ///< As saved. Godot holds it in single precision.
  LoopMode loop_mode{};
  std::vector<Track> tracks;
  std::vector<sim::BoneTrack> bone_tracks;  ///< The enabled tracks that move the tree's skeleton.
  std::vector<sim::NodeTrack> node_tracks;  ///< The other enabled transform tracks.
  sim::Source source;
};

}  // namespace gaitkeeper::runner::godot
