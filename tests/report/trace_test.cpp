#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "runner/report/trace/json.h"
#include "tests/support/paths.h"
#include "tests/support/workspace.h"

namespace gaitkeeper::runner {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::StartsWith;

std::vector<std::string> pieces(const std::string& text, char separator) {
  std::istringstream stream(text);
  std::vector<std::string> found;
  for (std::string piece; std::getline(stream, piece, separator);) found.push_back(piece);
  return found;
}

/// A fades to B from tick 30 over 12 ticks, and C interrupts that in tick 36.
class TraceExport : public testing::Test {
 protected:
  TraceExport() {
    workspace_.write("a.graph.yaml", R"(
parameters: {go: 0, mood: calm, aim: [0, 0]}
clips:
  a: {length: 2, loop: true, curves: {Lean: [[0, 0], [2, 4]]}}
  b:
    length: 1
    notifies: [{name: step, at: 0.05}, {name: dust, at: 0.09, until: 0.15}]
  c: {length: 1}
root:
  machine:
    name: main
    states: {A: {clip: a}, B: {clip: b}, C: {clip: c}}
    transitions:
      - {id: leave, from: A, to: B, when: go > 0.5}
      - {from: B, to: C, when: go > 1.5}
)");
    workspace_.write("s.yaml", R"(
graph: a.graph.yaml
duration: 1s
timeline:
  - {at: 0.5s, set: {go: 1, mood: "=1+1", aim: [0.5, -1]}}
  - {at: 36f, set: {go: 2}}
)");
  }

  std::string trace(const std::string& options) {
    const test::ProgramResult result = workspace_.run("trace s.yaml " + options);
    EXPECT_EQ(result.status, 0) << result.err;
    return result.out;
  }

  std::vector<json> ticks(const std::string& options = "") {
    std::vector<json> parsed;
    for (const std::string& line : pieces(trace("--format jsonl " + options), '\n')) {
      parsed.push_back(json::parse(line));
    }
    return parsed;
  }

  void use_mannequin() {
    const auto model = test::source_dir() / "scenarios/lyra/mannequin.glb";
    workspace_.write("a.graph.yaml", "clips: {a: {gltf: '" + model.string() +
                                         "', animation: 0, loop: true}}\nroot: {clip: a}\n");
    workspace_.write("s.yaml", "graph: a.graph.yaml\nduration: 5f\n");
  }

  test::Workspace workspace_;
};

TEST_F(TraceExport, JsonlHasALineForEachTick) {
  const std::vector<json> lines = ticks();
  ASSERT_EQ(lines.size(), 60);
  const json& tick = lines[32];
  EXPECT_EQ(tick["tick"], 32);
  EXPECT_EQ(tick["time"], 0.55);
  const json& main = tick["machines"]["main"];
  EXPECT_EQ(main["state"], "B");
  EXPECT_EQ(main["depth"], 1);
  EXPECT_NEAR(main["weights"]["A"], 0.75, 1e-12);
  EXPECT_NEAR(main["weights"]["B"], 0.25, 1e-12);
  EXPECT_EQ(tick["clips"].size(), 2);
  EXPECT_FALSE(tick["clips"][0].contains("masked_weight"));
  EXPECT_EQ(tick["events"][0]["type"], "notify_dropped");
  EXPECT_EQ(tick["events"][0]["name"], "step");
  EXPECT_EQ(tick["events"][0]["clip"], "b");
  EXPECT_EQ(tick["events"][0]["reason"], "below_threshold");
  EXPECT_EQ(tick["vars"], json::parse(R"({"go": 1, "mood": "=1+1", "aim": [0.5, -1]})"));
  EXPECT_EQ(tick["movement"]["position"], json::parse("[0, 0, 0]"));
  EXPECT_NEAR(lines[14]["curves"]["Lean"], 0.5, 1e-6);
  EXPECT_THAT(lines[30]["events"].get<std::vector<json>>(),
              testing::Contains(json::parse(
                  R"({"type":"transition","machine":"main","from":"A","to":"B","id":"leave",
                      "transition":0,"rule":"go > 0.5",
                      "blend":{"kind":"crossfade","duration":0.2,"curve":"linear"}})")));
}

TEST_F(TraceExport, RateCanBeOverridden) {
  const std::vector<json> lines = ticks("--rate 100");
  ASSERT_EQ(lines.size(), 100);
  EXPECT_EQ(lines[0]["time"], 0.01);
  for (const char* rate : {"0", "-1", "nan", "1e9"}) {
    EXPECT_EQ(workspace_.run(std::string("trace s.yaml --rate=") + rate).status, 2) << rate;
  }
}

TEST_F(TraceExport, TextGivesInputsAndReasonsAndSkipsSteadyTicks) {
  const std::string text = trace("");
  EXPECT_THAT(text, HasSubstr("input      go = 1\n"));
  EXPECT_THAT(text, HasSubstr("main: A → B over 0.2 s when go > 0.5 (go = 1"));
  EXPECT_THAT(text, HasSubstr("step in b: weight 0.25 < 0.4"));
  EXPECT_THAT(text, testing::Not(HasSubstr("\n    15 ")));
  EXPECT_THAT(text, HasSubstr("\n    59   1.000 s  main: C"));
}

TEST_F(TraceExport, CsvIsATableInWhichNoNameIsAFormula) {
  const std::vector<std::string> rows = pieces(trace("--format csv"), '\n');
  ASSERT_EQ(rows.size(), 61);
  const std::vector<std::string> titles = pieces(rows[0], ',');
  const std::vector<std::string> cells = pieces(rows[33] + ',', ',');
  ASSERT_EQ(cells.size(), titles.size());
  std::map<std::string, std::string> row;
  for (std::size_t i = 0; i < titles.size(); ++i) row[titles[i]] = cells[i];
  EXPECT_EQ(row["tick"], "32");
  EXPECT_EQ(row["state:main"], "B");
  EXPECT_NEAR(std::stod(row["weight:main:A"]), 0.75, 1e-12);
  EXPECT_EQ(row.at("clip_time:c"), "");
  EXPECT_EQ(row["events"], "notify_dropped step");
  EXPECT_EQ(row["var:mood"], "'=1+1");
  EXPECT_EQ(row["var:aim.y"], "-1");
}

TEST_F(TraceExport, PerfettoGivesOverlappingCrossfadesTracksOfTheirOwn) {
  const json document = json::parse(trace("--format perfetto"));
  std::map<int, json> open;
  std::map<std::string, std::pair<double, double>> slices;
  for (const json& event : document["traceEvents"]) {
    if (event["ph"] == "B") {
      EXPECT_TRUE(open.emplace(event["tid"], event).second) << event;
    } else if (event["ph"] == "E") {
      const json begun = open.at(event["tid"]);
      open.erase(event["tid"].get<int>());
      slices[begun["name"]] = {begun["ts"], event["ts"]};
    }
  }
  EXPECT_TRUE(open.empty());
  EXPECT_EQ(slices["B"], std::pair(516667.0, 616667.0));
  EXPECT_EQ(slices["A → B"], std::pair(516667.0, 700000.0));
  EXPECT_EQ(slices["B → C"], std::pair(616667.0, 800000.0));
  EXPECT_TRUE(slices.contains("dust"));
}

TEST_F(TraceExport, DigestSeesTheLastBit) {
  const std::string digest = trace("--format digest");
  EXPECT_THAT(digest, testing::MatchesRegex("[0-9a-f]{16}\n"));
  EXPECT_EQ(trace("--format digest"), digest);
  workspace_.shell("sed -i.old 's/go: 2/go: 2.0000000000000004/' s.yaml");
  EXPECT_NE(trace("--format digest"), digest);
}

TEST_F(TraceExport, DigestIncludesPoses) {
  use_mannequin();
  const auto digest_of = [&](const std::string& animation) {
    workspace_.shell("sed -i.old 's/animation: [^,]*/animation: " + animation +
                     ", length: 1/; s/length: 1, length/length/' a.graph.yaml");
    return std::pair(trace("--format jsonl"), trace("--format digest"));
  };
  const auto [first_frames, first_digest] = digest_of("0");
  const auto [second_frames, second_digest] = digest_of("1");
  EXPECT_EQ(first_frames, second_frames);
  EXPECT_NE(first_digest, second_digest);
}

TEST_F(TraceExport, BonesComeOnRequest) {
  EXPECT_THAT(workspace_.run("trace s.yaml --format jsonl --bones").err, HasSubstr("skeleton"));
  use_mannequin();
  EXPECT_FALSE(ticks()[0].contains("bones"));
  const json bones = ticks("--bones")[0]["bones"];
  EXPECT_GT(bones.size(), 10);
  workspace_.shell("echo 'record: {bones: [foot_l]}' >> s.yaml");
  EXPECT_EQ(ticks()[0]["bones"], json({{"foot_l", bones.at("foot_l")}}));
  EXPECT_THAT(trace("--format csv"), HasSubstr(",bone:foot_l.z"));
}

TEST_F(TraceExport, ARunThatStopsLeavesWellFormedOutput) {
  workspace_.shell("echo 'variables: {x: 0}\nupdate: x = 1 / (go - 2)' >> a.graph.yaml");
  const test::ProgramResult lines = workspace_.run("trace s.yaml --format jsonl");
  EXPECT_EQ(lines.status, 2);
  EXPECT_EQ(pieces(lines.out, '\n').size(), 36);
  EXPECT_TRUE(json::accept(workspace_.run("trace s.yaml --format perfetto").out));
  EXPECT_EQ(workspace_.run("trace s.yaml --format digest").out, "");
}

TEST_F(TraceExport, WarningsGoToStandardErrorAndDoNotFail) {
  const test::ProgramResult result = workspace_.run("trace s.yaml --format jsonl");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("[unused-input]"));
  EXPECT_THAT(result.out, StartsWith("{\"tick\":0,"));
}

TEST(JsonText, AnyBytesMakeValidJson) {
  const auto round_trip = [](const std::string& bytes) {
    std::string out;
    JsonWriter(out).text(bytes);
    return json::parse(out).get<std::string>();
  };
  for (const std::string& kept : {std::string("a\"\\/\n\t\x7f\0b", 9), std::string("é走😀")}) {
    EXPECT_EQ(round_trip(kept), kept);
  }
  for (const char* broken : {"\xff", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82"}) {
    EXPECT_THAT(round_trip(broken), StartsWith("\xef\xbf\xbd"));
  }
}

TEST(JsonText, NumbersAreExactAndWholeOnesStayWhole) {
  std::string out;
  JsonWriter(out).begin_array().number(1e6).number(-0.0).number(0.1 + 0.2).number(NAN).end_array();
  EXPECT_EQ(out, "[1000000,0,0.30000000000000004,null]");
}

}  // namespace
}  // namespace gaitkeeper::runner
