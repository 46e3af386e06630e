add_library(gaitkeeper_runner STATIC)
gaitkeeper_configure(gaitkeeper_runner)
gaitkeeper_sources(gaitkeeper_runner
  check/*.cpp golden/*.cpp load/*.cpp report/*.cpp scenario/*.cpp system/*.cpp)
gaitkeeper_embed(gaitkeeper_runner embedded/*)
target_link_libraries(gaitkeeper_runner
  PUBLIC gaitkeeper::sim Threads::Threads
  PRIVATE nlohmann_json::nlohmann_json ${GAITKEEPER_FILE_LIBRARIES})

add_executable(gaitkeeper)
add_executable(gaitkeeper::program ALIAS gaitkeeper)
gaitkeeper_configure(gaitkeeper)
gaitkeeper_sources(gaitkeeper cli/*.cpp)
# CLI11 is slow to compile, so the one file that includes it stays apart.
set_source_files_properties(cli/main.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS GAITKEEPER_VERSION="${PROJECT_VERSION}")
target_link_libraries(gaitkeeper PRIVATE gaitkeeper_runner CLI11::CLI11)
set_target_properties(gaitkeeper PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
