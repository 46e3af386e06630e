#include "fuzz/harness.h"
#include "runner/golden/difference/comparison.h"
#include "runner/golden/format/reader.h"

using namespace gaitkeeper;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::survive(data, size, [](std::string_view text) {
    // A few lines may stand for millions of ticks, which is slow but no fault.
    constexpr int kMostFrames = 2000;
    runner::golden::TraceReader reader(std::string(text), "fuzz.trace");
    runner::golden::Comparison comparison(reader.header(), reader.header(), {});
    runner::golden::TraceFrame earlier;
    for (int i = 0; i < kMostFrames; ++i) {
      const runner::golden::TraceFrame* frame = reader.next();
      if (frame == nullptr) break;
      earlier.tick = frame->tick;
      comparison.add(earlier, *frame);
      earlier = *frame;
    }
    static_cast<void>(comparison.finish());
    reader.finish();
  });
}
