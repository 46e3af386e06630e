#include "fuzz/harness.h"

using namespace gaitkeeper;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::survive(data, size, [](std::string_view bytes) {
    // The magic at both ends is given, so that mutations go to what lies between.
    const std::string magic = bytes.starts_with("RSCC") ? "RSCC" : "RSRC";
    const std::string_view body = bytes.substr(bytes.starts_with(magic) ? magic.size() : 0);
    fuzz::load_and_play(fuzz::save("scene.scn", magic + std::string(body) + magic));
  });
}
