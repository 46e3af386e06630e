#include "tests/support/paths.h"

namespace gaitkeeper::test {

std::filesystem::path source_dir() { return GAITKEEPER_SOURCE_DIR; }
std::filesystem::path program_path() { return GAITKEEPER_PROGRAM; }

}  // namespace gaitkeeper::test
