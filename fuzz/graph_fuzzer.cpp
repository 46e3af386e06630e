#include "fuzz/harness.h"

using namespace gaitkeeper;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::survive(data, size, [](std::string_view text) {
    fuzz::load_and_play(fuzz::save("fuzz.graph.yaml", text));
  });
}
