#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "runner/report/trace/wording.h"
#include "runner/scenario/loader.h"
#include "runner/scenario/playback.h"
#include "sim/base/suggest.h"
#include "tests/support/workspace.h"

namespace gaitkeeper::test {

using ::testing::AllOf;
using ::testing::AnyOf;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::Pointwise;

/// A graph with the looping clip `base`, the clips `a` and `b` of 1 s and `turn` of 2 s.
inline std::string with_montages(const std::string& montages,
                                 const std::string& rest = "root: {slot: {input: {clip: base}}}") {
  return R"(semantics: unreal
parameters: {p: false}
clips:
  base: {length: 1, loop: true}
  a: {length: 1}
  b: {length: 1}
  turn: {length: 2}
  noisy: {length: 1, notifies: [{name: step, at: 0.25}, {name: trail, at: 0.15, until: 0.5}]}
montages: {)" +
         montages + "}\n" + rest + "\n";
}

/// Every frame of a graph under a timeline.
class Played {
 public:
  Played(const std::string& graph, const std::string& timeline, int ticks, double rate = 10) {
    folder_.write("g.graph.yaml", graph);
    scenario_ = runner::Loader().load_text(
        folder_.root() / "s.yaml",
        fmt::format("graph: g.graph.yaml\nrate: {}\nduration: {}f\ntimeline: [{}]\n", rate, ticks,
                    timeline));
    for (runner::Playback playback(scenario_); !playback.done();) {
      frames.push_back(playback.advance());
    }
  }

  [[nodiscard]] const runner::Scenario& scenario() const { return scenario_; }

  [[nodiscard]] std::vector<double> weights(const std::string& clip, int from = 0) const {
    return series(clip, from, &sim::ClipFrame::weight);
  }
  /// 0 where it has no weight.
  [[nodiscard]] std::vector<double> times(const std::string& clip, int from = 0) const {
    return series(clip, from, &sim::ClipFrame::time);
  }

  /// "3 m enters section B", "4 notify hit".
  [[nodiscard]] std::vector<std::string> log(bool (*wanted)(sim::EventType)) const {
    const sim::Catalog& catalog = scenario_.catalog();
    std::vector<std::string> lines;
    for (const sim::Frame& frame : frames) {
      for (const sim::Event& event : frame.events) {
        if (!wanted(event.type)) continue;
        lines.push_back(
            sim::is_montage(event.type)
                ? fmt::format("{} {}", frame.tick, runner::describe_montage_event(catalog, event))
                : fmt::format("{} {} {}", frame.tick, name_of(event.type),
                              catalog.notifies[event.notify]));
      }
    }
    return lines;
  }
  [[nodiscard]] std::vector<std::string> events() const { return log(sim::is_montage); }
  [[nodiscard]] std::vector<std::string> notifies() const { return log(sim::is_notify); }

  std::vector<sim::Frame> frames;

 private:
  [[nodiscard]] std::vector<double> series(const std::string& clip, int from,
                                           double sim::ClipFrame::*field) const {
    const sim::Index index = require_name(scenario_.catalog().clips, clip, "clip", {});
    std::vector<double> values;
    for (const sim::Frame& frame : std::span(frames).subspan(from)) {
      double& sum = values.emplace_back();
      for (const sim::ClipFrame& entry : frame.clips) sum += entry.clip == index ? entry.*field : 0;
    }
    return values;
  }

  Workspace folder_;
  runner::Scenario scenario_;
};

inline auto are(const std::vector<double>& values, double tolerance = 1e-9) {
  return Pointwise(DoubleNear(tolerance), values);
}

}  // namespace gaitkeeper::test
