#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <ostream>
#include <string>

#include "runner/system/atomic_file.h"
#include "runner/system/files.h"
#include "tests/support/paths.h"
#include "tests/support/workspace.h"

// recordings/scene.tscn has a track of every kind, mode and common type. Each .jsonl is what Godot
// 4.6.3 answered to `verify` under one setting of the tree. To record them again, run these tests
// with GAITKEEPER_GODOT and GAITKEEPER_RECORD set.
namespace gaitkeeper::runner::verify {
namespace {

constexpr std::string_view kRecordedGodot = R"(#!/bin/sh
if [ -n "$GAITKEEPER_RECORD" ]; then
  "$GAITKEEPER_GODOT" "$@" && if [ "$2" = --path ]; then cp "$3/../0.frames" frames; fi
elif [ "$2" = --path ]; then cp frames "$3/../0.frames"
else echo 4.6.3
fi
)";

struct Setting {
  std::string name;
  int callback_mode_discrete{};
  bool deterministic{};
};

void PrintTo(const Setting& setting, std::ostream* out) { *out << setting.name; }

class RecordedTracks : public testing::TestWithParam<Setting> {
 protected:
  static std::filesystem::path recorded(const std::string& name) {
    return test::source_dir() / "tests/verify/recordings" / name;
  }
  static std::string text_of(const std::string& name) {
    return read_file(recorded(name), 1U << 20U);
  }

  test::ProgramResult replay(int callback_mode_discrete, bool deterministic) {
    files.write("scenario.yaml", text_of("scenario.yaml"));
    files.write("scene.tscn",
                fmt::format("{}callback_mode_discrete = {}\ndeterministic = {}\n",
                            text_of("scene.tscn"), callback_mode_discrete, deterministic));
    std::filesystem::permissions(files.write("godot", kRecordedGodot),
                                 std::filesystem::perms::owner_all);
    return files.run("verify scenario.yaml --godot ./godot");
  }

  test::Workspace files;
};

TEST_P(RecordedTracks, AreMatchedUnderTheirOwnSettingAlone) {
  const auto& [name, mode, deterministic] = GetParam();
  const bool records = std::getenv("GAITKEEPER_RECORD") != nullptr;
  if (!records) files.write("frames", text_of(name + ".jsonl"));
  EXPECT_THAT(replay(mode, deterministic).both(), testing::HasSubstr(": 1 the same"));
  if (records) return write_file(recorded(name + ".jsonl"), files.read("frames"));
  EXPECT_EQ(replay((mode + 1) % 3, deterministic).status, 1);
  EXPECT_EQ(replay(mode, !deterministic).status, 1);
}

INSTANTIATE_TEST_SUITE_P(Godot, RecordedTracks,
                         testing::Values(Setting{"dominant", 0, true},
                                         Setting{"recessive", 1, true},
                                         Setting{"force_continuous", 2, true},
                                         Setting{"dominant_normalised", 0, false},
                                         Setting{"recessive_normalised", 1, false},
                                         Setting{"force_continuous_normalised", 2, false}),
                         [](const auto& named) { return named.param.name; });

}  // namespace
}  // namespace gaitkeeper::runner::verify
