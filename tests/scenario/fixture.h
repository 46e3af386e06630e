#pragma once

#include <gmock/gmock.h>

#include <string>

#include "runner/check/expect/checker.h"
#include "runner/scenario/loader.h"
#include "runner/scenario/playback.h"
#include "tests/support/workspace.h"

namespace gaitkeeper::runner {

/// A suite with one graph. Its scenarios run at 10 Hz for 2 s unless they say otherwise.
class ScenarioFixture : public testing::Test {
 protected:
  ScenarioFixture() {
    workspace.write("scenarios/gaitkeeper.yaml",
                    "defaults: {graph: hero.graph.yaml, rate: 10, duration: 2s}\n");
    workspace.write("scenarios/hero.graph.yaml", R"(
enums: {Weapon: [sword, bow]}
constants: {limit: 0.5}
parameters: {go: false, hit: false, aim: 0.0, look: [0, 0], weapon: sword, name: nobody}
define: {aiming: aim > limit}
clips:
  idle: {length: 2, loop: true, curves: {lean: [[0, 0], [2, 2]]}}
  run:
    length: 0.5
    loop: true
    notifies: [{name: step, at: 0.05}, {name: dust, at: 0.25, until: 0.45}]
  flinch: {length: 0.4}
root:
  machine:
    name: main
    states: {Idle: {clip: idle}, Run: {clip: run}, Hit: {clip: flinch}}
    transitions:
      - {from: Idle, to: Run, when: go, duration: 0.4, curve: linear}
      - {from: Run, to: Idle, when: not go, duration: 0}
      - {from: [Idle, Run], to: Hit, when: hit, duration: 0.2, curve: linear, priority: 0}
      - {id: recover, from: Hit, to: Idle, auto: true, duration: 0}
)");
  }

  Scenario load(const std::string& text, const std::string& name = "test") {
    return Loader().load(locate_scenario(workspace.write("scenarios/" + name + ".yaml", text)));
  }

  std::string error_of(const std::string& text) {
    return test::error_from([&] { load(text); });
  }

  std::string failures_of(const std::string& text) {
    const Scenario scenario = load(text);
    ExpectationChecker checker(scenario);
    for (Playback playback(scenario); !playback.done();) {
      playback.advance();
      ExpectationChecker snapshot = checker;
      snapshot.observe(playback.frame(), playback.controls());
      checker = snapshot;
    }
    std::string report;
    for (const auto& list : {checker.finish(), check_sweep(scenario)}) {
      for (const ExpectationFailure& failure : list) report += to_string(failure) + '\n';
    }
    return report;
  }

  test::Workspace workspace;
};

}  // namespace gaitkeeper::runner
