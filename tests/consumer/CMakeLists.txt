# A user's project, which .ci/install builds against an installed gaitkeeper.
cmake_minimum_required(VERSION 3.22)
project(consumer CXX)

find_package(gaitkeeper 0.1 REQUIRED)
find_package(GTest REQUIRED)
enable_testing()

gaitkeeper_add_suite(animation PATH ${SUITE} SHARDS 2)

add_executable(animation_tests animation.cpp)
target_link_libraries(animation_tests PRIVATE gaitkeeper::gaitkeeper GTest::gtest_main)
add_test(NAME animation_tests COMMAND animation_tests WORKING_DIRECTORY ${SUITE})
