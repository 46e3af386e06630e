#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "runner/report/html/run_data.h"
#include "runner/report/html/series.h"
#include "runner/scenario/loader.h"
#include "sim/math/random.h"
#include "tests/support/workspace.h"

namespace gaitkeeper::runner::html {
namespace {

using nlohmann::json;

json corners_of(const Line& line) {
  std::string out;
  JsonWriter writer(out);
  line.write(writer);
  return json::parse(out);
}

double value_at(const json& corners, sim::Ticks tick) {
  sim::Ticks at = corners[0];
  for (std::size_t i = 2; i < corners.size(); i += 2) {
    const sim::Ticks span = corners[i];
    if (tick <= at + span) {
      const double from = corners[i - 1];
      const double share = static_cast<double>(tick - at) / static_cast<double>(span);
      return from + (corners[i + 1].get<double>() - from) * share;
    }
    at += span;
  }
  return corners.back();
}

TEST(ReportLine, AFadeCostsItsCorners) {
  Line line;
  for (int tick = 0; tick < 1000; ++tick) line.add(tick, std::clamp((tick - 29) / 12.0, 0.0, 1.0));
  EXPECT_EQ(corners_of(line), json::parse("[0, 0, 29, 0, 12, 1]"));
}

TEST(ReportLine, EverySampleStaysWithinTheErrorAndZeroIsExact) {
  sim::Random random(7);
  const auto noise = [&] { return static_cast<double>(random.bits() % 2001) / 1000 - 1; };
  for (int round = 0; round < 50; ++round) {
    Line line;
    std::vector<double> samples;
    double slope = 0;
    for (double value = 0; samples.size() < 200; value += slope += noise() * 1e-5 * round) {
      if (noise() > 0.9) value = slope = 0;
      line.add(sim::count(samples), value);
      samples.push_back(value);
    }
    const json corners = corners_of(line);
    for (sim::Index tick = 0; tick < sim::count(samples); ++tick) {
      ASSERT_NEAR(value_at(corners, tick), samples[tick], samples[tick] == 0 ? 5e-5 : 2.5e-4)
          << "round " << round << ", tick " << tick;
    }
  }
}

TEST(ReportData, ALongRunIsCutToTheStretchAroundItsFirstFailure) {
  test::Workspace workspace;
  workspace.run("init");
  workspace.shell("echo 'repeat: 50' >> scenarios/run_and_stop.yaml");
  const Scenario scenario = load_scenario(workspace.root() / "scenarios/run_and_stop.yaml");
  Verdict verdict;
  verdict.failures.push_back({.tick = 5999, .time = 100});
  const std::string data = run_data(scenario, verdict, 20'000);
  EXPECT_LE(data.size(), 20'000);
  const json actual = json::parse(data)["actual"];
  EXPECT_THAT(actual["first"].get<int>(), testing::AllOf(testing::Gt(0), testing::Lt(5999)));
  EXPECT_THAT(actual["last"].get<int>(), testing::AllOf(testing::Gt(5999), testing::Lt(8999)));
}

TEST(ReportFile, ItNeedsNoOtherFileAndNoNameEndsItsData) {
  test::Workspace workspace;
  workspace.write("scenarios/a.graph.yaml", R"(
clips: {a: {length: 1}}
root: {machine: {states: {"</script><!--": {clip: a}}}}
)");
  workspace.write("scenarios/a.yaml", "graph: a.graph.yaml\nduration: 1s\n");
  workspace.write("scenarios/broken.yaml", "graph: a.graph.yaml\n");
  EXPECT_EQ(workspace.run("run --html report.html").status, 2);
  const std::string page = workspace.read("report.html");
  EXPECT_THAT(page, testing::HasSubstr("\\u003c/script>\\u003c!--"));
  EXPECT_THAT(page, testing::HasSubstr("a scenario needs 'duration'"));
  for (const char* outside : {"<!--", " src=", "report.css", "\nimport ", "https://"}) {
    EXPECT_EQ(page.find(outside), std::string::npos) << outside;
  }
}

}  // namespace
}  // namespace gaitkeeper::runner::html
