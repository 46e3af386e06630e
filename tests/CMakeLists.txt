include(GoogleTest)

add_library(test_support STATIC)
gaitkeeper_configure(test_support)
gaitkeeper_sources(test_support support/*.cpp)
target_link_libraries(test_support PUBLIC gaitkeeper_runner GTest::gmock nlohmann_json::nlohmann_json)
set_source_files_properties(support/paths.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS
    "GAITKEEPER_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";GAITKEEPER_PROGRAM=\"$<TARGET_FILE:gaitkeeper>\"")

# Each folder with *_test.cpp files is one test program, named after it.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  add_executable(${folder}_tests)
  gaitkeeper_configure(${folder}_tests)
  gaitkeeper_sources(${folder}_tests ${folder}/*.cpp)
  # Optimising the tests themselves would double the build and speed up nothing that matters.
  target_compile_options(${folder}_tests PRIVATE -O0)
  target_link_libraries(${folder}_tests PRIVATE test_support GTest::gmock_main)
  add_dependencies(${folder}_tests gaitkeeper)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endforeach()
