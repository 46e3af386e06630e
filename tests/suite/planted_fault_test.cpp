#include <gmock/gmock.h>

#include <filesystem>
#include <ostream>
#include <string>
#include <vector>

#include "tests/support/paths.h"
#include "tests/support/workspace.h"

namespace gaitkeeper {
namespace {

struct Fault {
  std::string name;
  std::string file;
  std::string right;
  std::string wrong;
  std::string witness;  ///< A scenario whose `expect` lines object.
};

std::ostream& operator<<(std::ostream& out, const Fault& fault) { return out << fault.name; }

std::vector<Fault> faults() {
  return {
      {"PivotExitOutranked", "lyra",
       "to: Cycle, when: layer_changed, blend: inertial}\n        - id: pivot",
       "to: Cycle, when: layer_changed, blend: inertial, priority: 3}\n        - id: pivot",
       "pivot/weapon_change_released"},
      {"ShotOutranked", "idle", "when: firing, duration: 0",
       "when: firing, duration: 0, priority: 3", "idle/break_shot"},
      {"TurnThreshold", "idle", "turn_angle: 50", "turn_angle: 49", "idle/look_around"},
      {"DeadZone", "character", "cardinal_dead_zone: 10", "cardinal_dead_zone: 8",
       "ground/dead_zone"},
      {"FadeDuration", "lyra", "priority: 2, duration: 0.25", "priority: 2, duration: 0.2",
       "pivot/released"},
      {"ReselectWindow", "pivot", "reselect_window: 0.2", "reselect_window: 0.3",
       "pivot/veer_outside_window"},
      {"RootYawSign", "character", "root_yaw_offset - yaw_delta", "root_yaw_offset + yaw_delta",
       "idle/turn_left"},
      {"TurnOnlyOneWay", "idle", "abs(root_yaw_offset) > turn_angle",
       "root_yaw_offset > turn_angle", "idle/turn_right"},
      {"ExitRemoved", "lyra", "- {from: Stop, to: Start, when: has_acceleration, duration: 0.1}",
       "", "ground/tap_and_go"},
      {"AliasMemberRemoved", "lyra", "PivotSources: [Start, Cycle]", "PivotSources: [Cycle]",
       "pivot/from_start"},
      {"InertialBlendLost", "lyra", "priority: 2, blend: inertial", "priority: 2", "ground/crouch"},
      {"WrongClip", "weapons", "left: jog_stop_left", "left: jog_stop_right", "ground/left"},
      {"CycleMayLead", "ground", "always_follower", "can_be_leader", "ground/forward"},
      {"AngleWrapped", "character", "clamp(velocity_angle_with_offset, -180, 180)",
       "velocity_angle_with_offset", "ground/start_behind"},
      {"ReversalInWorldAxes", "character", "rotate(acceleration, -yaw)", "acceleration",
       "pivot/view_turned"},
      {"LandingInItsOwnGroup", "air", "name: locomotion", "name: landing", "air/running_jump"},
      {"RecoveryNotHalved", "overlays", " * if(crouching, 0.5, 1)", "", "air/recovery_crouched"},
      {"CurveFilteredOut", "lyra", ", applyHipfireOverridePose]", "]", "upper_body/reload"},
  };
}

/// A copy of the shipped Lyra suite.
class PlantedFault : public testing::TestWithParam<Fault> {
 protected:
  PlantedFault() {
    for (const std::filesystem::path folder : {"scenarios", "golden"}) {
      std::filesystem::create_directory(copy.root() / folder);
      std::filesystem::copy(test::source_dir() / folder / "lyra", copy.root() / folder / "lyra",
                            std::filesystem::copy_options::recursive);
    }
  }

  test::Workspace copy;
};

TEST_P(PlantedFault, FailsTheRunAndCannotBeApproved) {
  const Fault& fault = GetParam();
  const std::string witness = "scenarios/lyra/" + fault.witness + ".yaml";
  ASSERT_EQ(copy.run("run " + witness).status, 0);

  const std::string graph = "scenarios/lyra/" + fault.file + ".graph.yaml";
  std::string text = copy.read(graph);
  const std::size_t at = text.find(fault.right);
  ASSERT_NE(at, std::string::npos) << fault.right;
  copy.write(graph, text.replace(at, fault.right.size(), fault.wrong));

  const test::ProgramResult run = copy.run("run " + witness);
  EXPECT_EQ(run.status, 1) << run.both();
  const test::ProgramResult approval = copy.run("approve " + witness);
  EXPECT_EQ(approval.status, 1) << approval.both();
}

INSTANTIATE_TEST_SUITE_P(Lyra, PlantedFault, testing::ValuesIn(faults()),
                         [](const auto& fault) { return fault.param.name; });

}  // namespace
}  // namespace gaitkeeper
