#include <gtest/gtest.h>

#include <cstdint>
#include <locale>
#include <string>
#include <vector>

#include "runner/report/trace/trace.h"
#include "runner/scenario/loader.h"
#include "runner/scenario/suite.h"
#include "runner/system/parallel.h"
#include "tests/support/paths.h"

namespace gaitkeeper::test {
namespace {

/// "name: digest" for each scenario in a folder. The threads share the graphs, as in `run`.
std::vector<std::string> digests(const std::string& folder, std::int64_t threads) {
  const auto files = runner::find_scenarios({(source_dir() / folder).string()});
  runner::Loader loader;
  std::vector<std::string> lines(files.size());
  runner::parallel_for(files.size(), threads, [&](std::size_t i) {
    const runner::Scenario scenario = loader.load(files[i]);
    lines[i] = scenario.name() + ": ";
    runner::write_trace(scenario, {runner::TraceFormat::Digest},
                        [&](std::string_view piece) { lines[i] += piece; });
  });
  return lines;
}

TEST(Portability, DigestsAreTheSameOnOneThreadAndOnEight) {
  EXPECT_EQ(digests("scenarios", 1), digests("scenarios", 8));
}

/// Writes 1.500,25.
class GermanNumbers : public std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  std::string do_grouping() const override { return "\3"; }
};

/// The program never adopts the user's locale, but one that links the library may.
TEST(Portability, DigestsAreTheSameUnderAGlobalLocale) {
  for (const char* folder : {"scenarios/basics", "scenarios/godot", "scenarios/lyra/pivot"}) {
    const std::vector<std::string> plain = digests(folder, 1);
    const std::locale before = std::locale::global({std::locale::classic(), new GermanNumbers});
    EXPECT_EQ(digests(folder, 1), plain);
    std::locale::global(before);
  }
}

}  // namespace
}  // namespace gaitkeeper::test
