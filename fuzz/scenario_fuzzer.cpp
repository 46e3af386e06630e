#include "fuzz/harness.h"
#include "runner/scenario/loader.h"
#include "runner/scenario/playback.h"

using namespace gaitkeeper;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto graph = runner::load_model(fuzz::save("hero.graph.yaml", R"(
parameters: {hit: false, aim: 0.0}
clips:
  idle: {length: 2, loop: true}
  run: {length: 0.6, loop: true, notifies: [{name: foot_l, at: 0.05}]}
root:
  machine:
    name: main
    entry: Idle
    states: {Idle: {clip: idle}, Run: {clip: run, rate: 1 + aim}}
    transitions:
      - {from: Idle, to: Run, when: speed > 10 or hit, duration: 0.2}
      - {from: Run, to: Idle, when: speed < 10 and not hit, duration: 0.2}
)"),
                                               "", {});
  return fuzz::survive(data, size, [](std::string_view text) {
    constexpr int kMostSteps = 200;
    runner::Loader loader([](const auto&, const auto&, const auto&) { return graph; });
    const runner::Scenario scenario = loader.load_text(fuzz::save("fuzz.yaml", ""), text);
    runner::Playback playback(scenario);
    for (int i = 0; i < kMostSteps && !playback.done(); ++i) playback.advance();
  });
}
