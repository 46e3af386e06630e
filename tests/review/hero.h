#pragma once

#include <map>
#include <string>
#include <string_view>

#include "tests/support/workspace.h"

namespace gaitkeeper::test {

/// A suite around a small graph: Idle and Run by `go`, and Hit by `hit`.
class HeroSuite : public Workspace {
 public:
  HeroSuite();

  /// Writes `scenarios/NAME.yaml`, three seconds long. `timeline` is a list's items in flow style.
  void add(const std::string& name, const std::string& timeline, const std::string& more = "");
  /// Replaces the first `from`, which must be there.
  void edit(const std::string& file, std::string_view from, std::string_view to);
  void edit_graph(std::string_view from, std::string_view to) {
    edit("scenarios/hero.graph.yaml", from, to);
  }
  void slow_the_start() { edit_graph("when: go, duration: 0.2", "when: go, duration: 0.3"); }

  /// Throws unless every scenario is approved.
  void approve_all();
  /// The bytes of every file in and below `golden/`.
  [[nodiscard]] std::map<std::string, std::string> goldens() const;
};

inline constexpr const char* kStartRunning = "{at: 0.5s, set: {go: true}}";
inline constexpr const char* kTakeAHit = "{at: 1.5s, set: {hit: true}, for: 1f}";

/// The ID of the nth group on a screen, from 0.
[[nodiscard]] std::string group_id(const std::string& screen, int nth);

}  // namespace gaitkeeper::test
