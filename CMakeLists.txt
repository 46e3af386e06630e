cmake_minimum_required(VERSION 3.25)
project(gaitkeeper VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Deterministic simulator and regression harness for animation state machines")

option(GAITKEEPER_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(GAITKEEPER_BENCHMARKS "Build the benchmarks" OFF)
option(GAITKEEPER_WERROR "Treat compiler warnings as errors" OFF)
option(GAITKEEPER_UNITY "Compile each folder as one translation unit" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(sim)
add_subdirectory(runner)
if(GAITKEEPER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(GAITKEEPER_BENCHMARKS)
  add_subdirectory(bench)
endif()
