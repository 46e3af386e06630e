#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runner/scenario/playback.h"
#include "sim/clip/skeleton.h"
#include "tests/support/workspace.h"

namespace gaitkeeper::test {

/// A scene with the looping clips `idle` and `run`, each one second long and each with a node of
/// that name. `nodes` must hold one whose id is `root`.
///
/// Both move the bone `Hips` along Z: `idle` holds it at 1, and `run` takes it from 0 to 4. Only
/// `run` moves `Arm`, to an X of 2, and it calls `step` at 0.5 s.
[[nodiscard]] std::string scene_with(const std::string& nodes, const std::string& tree = "");

/// A machine that starts in `idle`, and has one transition to `run` with these properties.
[[nodiscard]] std::string machine_nodes(const std::string& transition, const std::string& id);

/// A BlendTree of one node, `Op`, over these inputs.
[[nodiscard]] std::string blend_nodes(const std::string& type, const std::string& properties = "",
                                      const std::vector<std::string>& inputs = {"idle", "run"});

/// Properties for a transition that follows an advance expression.
[[nodiscard]] std::string advancing_on(const std::string& expression);

/// Whether all that the tree wrote to the two frames is the same, to the bit.
[[nodiscard]] bool same_frame(const sim::Frame& a, const sim::Frame& b);

/// Plays scenarios at 10 ticks a second, and answers by name.
class Stage {
 public:
  explicit Stage(const std::string& scene);

  /// From now on scenarios play a graph file that wraps the scene.
  Stage& wrap(const std::string& graph);
  /// Plays from the start. `timeline` is a YAML list without its brackets.
  Stage& play(int ticks, const std::string& timeline = "");
  /// What `play` says about its input, or "no error".
  [[nodiscard]] std::string error(const std::string& timeline = "");
  /// Runs the program on a scenario that has these keys besides `graph`.
  ProgramResult run(const std::string& command, const std::string& keys);

  [[nodiscard]] const sim::Frame& frame() const { return playback_->frame(); }
  [[nodiscard]] const sim::Model& model() const { return *scenario_.model; }
  [[nodiscard]] const sim::Catalog& catalog() const { return scenario_.catalog(); }
  [[nodiscard]] std::string state() const;
  [[nodiscard]] double weight(const std::string& clip) const;
  [[nodiscard]] const sim::Value& value(const std::string& variable) const;
  [[nodiscard]] double number(const std::string& variable) const { return value(variable).data.x; }
  [[nodiscard]] sim::Transform bone(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> finding_codes() const;

 private:
  Workspace workspace_;
  std::string graph_{"hero.tscn"};
  runner::Scenario scenario_;
  std::unique_ptr<runner::Playback> playback_;
};

}  // namespace gaitkeeper::test
