#include <gmock/gmock.h>

#include <fstream>

#include "tests/support/paths.h"

namespace gaitkeeper::test {
namespace {

/// The files in and below `folder` that include something from `other`.
std::vector<std::string> users_of(const std::string& other, const std::string& folder) {
  std::vector<std::string> users;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_dir() / folder)) {
    if (!entry.is_regular_file()) continue;
    std::ifstream file(entry.path());
    for (std::string line; std::getline(file, line);) {
      if (line.starts_with("#include \"" + other + "/")) users.push_back(entry.path().string());
    }
  }
  return users;
}

/// Each may include those before it, and none after it.
void expect_layers(const std::vector<std::string>& layers) {
  for (auto lower = layers.begin(); lower != layers.end(); ++lower) {
    for (auto upper = lower + 1; upper != layers.end(); ++upper) {
      EXPECT_THAT(users_of(*upper, *lower), testing::IsEmpty()) << *lower << " includes " << *upper;
    }
  }
}

TEST(Layers, IncludesRunOneWay) {
  expect_layers({"sim", "runner/system", "runner/load", "runner/scenario", "runner/golden",
                 "runner/check", "runner/report", "runner/cli"});
  expect_layers({"runner/check/findings", "runner/check/explore"});
  expect_layers({"sim/base", "sim/model", "sim/expr", "sim/graph", "sim/godot"});
}

TEST(Layers, AnIncludeIsNoticed) {
  EXPECT_THAT(users_of("runner/check/findings", "runner/check/explore"),
              testing::Not(testing::IsEmpty()));
}

}  // namespace
}  // namespace gaitkeeper::test
