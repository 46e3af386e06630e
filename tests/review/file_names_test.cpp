#include <gmock/gmock.h>

#include <string>

#include "tests/review/hero.h"

namespace gaitkeeper::test {
namespace {

using testing::HasSubstr;

TEST(FileNames, SettingsApplyInCapitalsToo) {
  for (const char* name :
       {"scenarios/gaitkeeper.YAML", "scenarios/Gaitkeeper.yml", "GAITKEEPER.YAML"}) {
    HeroSuite suite;
    suite.add("start", kStartRunning);
    suite.approve_all();
    suite.write(name, "budget: {depth: 0}\n");
    const ProgramResult result = suite.run("run");
    EXPECT_EQ(result.status, 1) << name;
    EXPECT_THAT(result.out, HasSubstr("budget"));
  }
}

TEST(FileNames, AScenarioMayBeCalledGaitkeeper) {
  HeroSuite suite;
  suite.add("Gaitkeeper", "");
  suite.approve_all();
  EXPECT_EQ(suite.run("run Gaitkeeper").status, 0);
}

TEST(FileNames, InitAddsNoSettingsBesideThoseThatExist) {
  Workspace folder;
  folder.write("scenarios/gaitkeeper.yml", "defaults: {rate: 30}\n");
  EXPECT_EQ(folder.run("init").status, 0);
  EXPECT_EQ(folder.shell("ls scenarios/gaitkeeper*").out, "scenarios/gaitkeeper.yml\n");
}

}  // namespace
}  // namespace gaitkeeper::test
