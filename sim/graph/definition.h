#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "sim/expr/logic.h"
#include "sim/graph/ease.h"
#include "sim/graph/fade.h"
#include "sim/graph/montage/definition.h"
#include "sim/graph/space.h"
#include "sim/graph/switches.h"
#include "sim/model/catalog.h"
#include "sim/movement/movement.h"

/// A native graph as its author wrote it: a tree, with names unresolved.
namespace gaitkeeper::sim::graph {

/// A glTF clip's length is a float, which an author writes rounded.
inline constexpr double kLengthRounding = 1e-3;

/// Part of a filter or blend profile.
struct Selection {
  Text path;
  bool subtree{};
  int depth{};  ///< Levels over which a subtree reaches its full value.
  double value{1};
};

enum class ProfileMode : std::uint8_t { TimeFactor, WeightFactor };

struct ProfileDef {
  std::string name;
  ProfileMode mode{};
  std::vector<Selection> bones;
};

enum class SyncRole : std::uint8_t {
  CanBeLeader,
  AlwaysLeader,
  AlwaysFollower,
  TransitionLeader,
  TransitionFollower,
};

/// The time that an evaluator counts notifies from after a reset.
enum class Restart : std::uint8_t { Explicit, Start, Keep };

struct PlayerOptions {
  bool evaluator{};
  std::optional<bool> loop;
  double swap{};
  SyncRole role{};
  bool ignore_for_auto{};
  bool teleport{true};
  Restart restart{};
};

struct PlayerDef {
  PlayerOptions options;
  Text clip;
  Text rate;
  Text start;
  Text time;
  Text group;
};

enum class BlendShape : std::uint8_t { Two, Three, Space };

struct BlendDef {
  BlendShape shape{};
  Text x;
  Text y;
  std::vector<Vec2> points;
  bool sync{};
  SpaceDef space;
  SyncRole role{};  ///< In `space.group`.
};

struct AddDef {
  Text amount;
};

struct TimeScaleDef {
  Text scale;
};

struct OneShotDef {
  Text fire;
  Text abort;
  Text stop;
  Text fade_in;
  Text fade_out;
  Ease ease;
};

struct SelectDef {
  Text by;
  std::vector<Text> keys;  ///< Empty when the cases are a list.
  FadeDef fade;
  std::vector<Text> durations;  ///< Of the blend to each case; the fade's if empty or missing.
  InactiveCases inactive{};
};

struct InertializeDef {};

/// When a state or a transition fires a named notify, as positions in its `notifies`.
enum StateMoment : std::uint8_t { kEntered, kLeft, kFullyBlended };
enum FadeMoment : std::uint8_t { kStart, kEnd, kInterrupt };

struct StateDef {
  Text name;
  Index input{kNone};  ///< Among its machine's inputs; `kNone` for a conduit.
  Text conduit_rule;
  bool always_reset{};
  std::array<Text, 3> notifies;
};

struct AliasDef {
  Text name;
  std::vector<Text> states;
};

struct TransitionDef {
  Source source;
  Text id;
  std::vector<Text> from;
  Text to;
  Text rule;
  bool automatic{};
  Text trigger_time;
  int priority{};
  bool interruptible{true};
  FadeDef fade;
  std::array<Text, 3> notifies;
};

struct MachineDef {
  Text name;
  Text entry;
  Switches switches;
  std::vector<StateDef> states;
  std::vector<AliasDef> aliases;
  std::vector<TransitionDef> transitions;
};

/// `use` or `copy`.
struct ReferenceDef {
  Text name;
  bool copy{};
};

struct NodeDef {
  Source source;
  std::variant<PlayerDef, BlendDef, AddDef, TimeScaleDef, OneShotDef, SelectDef, InertializeDef,
               MachineDef, SlotDef, ReferenceDef>
      body;
  std::vector<NodeDef> inputs;
  std::vector<Selection> filter;  ///< Where the second input applies; everywhere if empty.
  std::vector<expr::Statement> on_init;
  std::vector<expr::Statement> on_relevant;
  std::vector<expr::Statement> on_update;

  [[nodiscard]] bool has_hooks() const {
    return !on_init.empty() || !on_relevant.empty() || !on_update.empty();
  }
};

struct NamedNode {
  Text name;
  NodeDef node;
};

struct GraphDef {
  /// Has the source, files, skeleton, clips and the names within clips. Compiling adds the rest.
  Catalog catalog;
  std::vector<std::optional<double>> root_distances;  ///< For each clip, if the author gave one.
  Switches switches;
  std::optional<MovementSettings> movement;
  Text root_motion_bone;
  bool root_motion_drives{};
  expr::Logic logic;
  std::vector<ProfileDef> profiles;
  std::vector<MontageDef> montages;
  std::vector<NamedNode> nodes;
  NodeDef root;
};

}  // namespace gaitkeeper::sim::graph
