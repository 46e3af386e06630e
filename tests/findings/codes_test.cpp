#include <gmock/gmock.h>

#include <map>
#include <sstream>

#include "runner/check/findings/findings.h"
#include "runner/load/model.h"
#include "runner/system/files.h"
#include "tests/findings/lint_support.h"
#include "tests/support/paths.h"

namespace gaitkeeper::test {
namespace {

TEST(FindingCodes, TheManualListsEachUnderWhatItTakesToFindIt) {
  std::istringstream manual(runner::read_file(source_dir() / "docs/findings.md", 1U << 20U));
  std::multimap<std::string, std::string> documented;
  std::string heading;
  for (std::string line; std::getline(manual, line);) {
    if (line.starts_with("## ")) heading = line.substr(3);
    if (!heading.starts_with("Found ") || !line.starts_with("| `")) continue;
    documented.emplace(line.substr(3, line.find('`', 3) - 3), heading);
  }
  std::multimap<std::string, std::string> expected;
  for (const sim::FindingTraits& traits : sim::finding_traits()) {
    expected.emplace(traits.name, (traits.flags & sim::kNeedsRun) != 0 ? "Found by running"
                                                                       : "Found without running");
  }
  EXPECT_EQ(documented, expected);
}

TEST(FindingCodes, WhatVersion1CouldMissInABinarySceneCountsAsNew) {
  for (const auto& [file, since] : {std::pair("faulty.tscn", 1), std::pair("faulty.scn", 2)}) {
    const auto model = runner::load_model(source_dir() / "tests/findings/scenes" / file, "", {});
    const runner::Findings found = runner::graph_findings(*model);
    ASSERT_FALSE(found.empty());
    for (const sim::Finding& finding : found) EXPECT_EQ(finding.since(), since) << finding.message;
  }
}

using NotRecorded = Linting;

TEST_F(NotRecorded, BonesOfAGraphWithoutASkeletonAreReported) {
  const std::string graph = "clips: {a: {length: 1}}\nroot: {clip: a}";
  EXPECT_THAT(lint_run(graph, "duration: 1s\nrecord: {bones: all}"),
              testing::ElementsAre("not-recorded"));
  EXPECT_THAT(lint_run(graph, "duration: 1s"), testing::IsEmpty());
}

}  // namespace
}  // namespace gaitkeeper::test
