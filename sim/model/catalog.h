#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "sim/base/diagnostic.h"
#include "sim/base/finding.h"
#include "sim/base/index.h"
#include "sim/base/value.h"
#include "sim/clip/clip.h"
#include "sim/clip/skeleton.h"

namespace gaitkeeper::sim {

struct StateInfo {
  std::string name;
  Source source;
  bool junction{};           ///< Has no pose: a conduit, or Godot's Start and End.
  std::string rule;          ///< A conduit's own rule.
  std::vector<Index> clips;  ///< Those that it may play.
};

/// One edge. A declaration with several sources is one edge for each.
struct TransitionInfo {
  Index from{kNone};
  Index to{kNone};
  std::string id;    ///< The author's name for it, if any.
  std::string rule;  ///< As an expression; empty is always true.
  int priority{};
  double duration{};
  bool automatic{};   ///< Also waits for the end of the source's clip.
  bool on_request{};  ///< Taken only by Godot's `travel`, never by its rule.
  bool disabled{};
  Source source;
};

struct MachineInfo {
  std::string name;
  Source source;
  Index parent{kNone};        ///< The machine that holds it; parents come first.
  Index parent_state{kNone};  ///< The state of `parent` that it is in.
  Index entry{kNone};
  std::vector<StateInfo> states;
  std::vector<TransitionInfo> transitions;  ///< In declaration order.
  bool last_declared_wins{};                ///< How equal priorities are settled.
  bool takes_requests{};  ///< `travel` and `start` can reach a state that no edge leads to.
};

struct VariableInfo {
  std::string name;
  Value initial;
  bool settable{};                   ///< By a scenario; otherwise the graph writes it.
  bool read{true};                   ///< Something in the graph depends on it.
  std::vector<std::string> choices;  ///< The values of an enum, or the names that it accepts.
  Source source;
};

enum class BlendKind : std::uint8_t { Cut, Crossfade, Inertial };

/// How a transition, a one-shot or the like blends. Its duration comes with each event.
struct BlendInfo {
  std::string name;  ///< For messages, unless it is a transition's: "the fade-in of Attack".
  bool inertial{};
  std::string curve;  ///< See `describe_curve`.
  Index profile{kNone};
};

/// A bone, curve or other track, and its share in a filter or its factor in a profile.
struct TrackShare {
  std::string track;
  double share{1};
};

struct ProfileInfo {
  std::string name;
  bool scales_time{};              ///< Otherwise it scales weights.
  std::vector<TrackShare> tracks;  ///< Those whose factor is not 1.
};

struct FilterInfo {
  std::string name;  ///< For messages; may be empty.
  bool additive{};
  std::vector<TrackShare> tracks;  ///< Those that it lets through.
};

enum class BranchKind : std::uint8_t { OneShot, Input, Case };

/// A part of a blend tree that plays only when it is chosen: a one-shot's shot, an input of Godot's
/// Transition node, or a case of a `select`.
struct BranchInfo {
  BranchKind kind{};
  std::string name;  ///< For messages: "Attack", "Stance: crouch".
  Source source;
};

/// A node that plays clips.
struct PlayerInfo {
  std::vector<Index> clips;     ///< Those that it may play; none if it does not lead to the output.
  std::vector<Index> branches;  ///< Those that it is in, outermost first.
  Index machine{kNone};         ///< The innermost machine around it,
  Index state{kNone};           ///< and which of that machine's states.
  std::vector<Index> filters;   ///< Those whose layer it is in, outermost first.
  /// Its time may depend on other players, or on the inputs when it starts: sync, seeks, hooks.
  bool synced{};
};

enum class Engine : std::uint8_t { Native, Godot };

/// Names everything that a frame refers to by index, and describes the graph to the tools that
/// check or draw it.
struct Catalog {
  Engine engine{};
  Source source;
  std::vector<MachineInfo> machines;
  std::vector<Clip> clips;
  std::vector<std::string> notifies;
  std::vector<std::string> markers;
  std::vector<std::string> curves;
  std::vector<VariableInfo> variables;
  std::vector<std::string> properties;  ///< Track paths: `Hitbox:monitoring`.
  std::vector<PlayerInfo> players;
  std::vector<BranchInfo> branches;
  std::vector<BlendInfo> blends;
  std::vector<ProfileInfo> profiles;
  std::vector<FilterInfo> filters;
  Symbols symbols;
  Skeleton skeleton;

  /// Constants and named expressions that rules may mention, as expressions.
  std::map<std::string, std::string> definitions;
  /// What the compiler noticed.
  std::vector<Finding> findings;
  /// Every file that the graph was read from.
  std::vector<std::string> files;

  bool has_movement{};
  /// Which of `move`, `yaw`, `crouch` and `jump` can change what the graph does.
  std::vector<std::string> controls_read;
  /// Where the skeleton's X, Y and Z axes point in the character's own space, in centimetres. The
  /// default is glTF's: metres, Y up, facing +Z.
  std::array<Vec3, 3> model_axes{Vec3{0, -100, 0}, Vec3{0, 0, 100}, Vec3{100, 0, 0}};
};

}  // namespace gaitkeeper::sim
