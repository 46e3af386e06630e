# gaitkeeper_add_suite(<name> [PATH <folder>] [SHARDS <count>] [STRICT] [ARGS <argument>...])
#
# Registers `gaitkeeper run` on the suite in PATH (default: the current source folder) with CTest.
# With SHARDS there are that many tests, <name>.1 and onward, which `ctest -j` runs side by side.
function(gaitkeeper_add_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 suite "STRICT" "PATH;SHARDS" "ARGS")
  if(DEFINED suite_UNPARSED_ARGUMENTS OR "${suite_KEYWORDS_MISSING_VALUES}" MATCHES "PATH|SHARDS")
    message(FATAL_ERROR "gaitkeeper_add_suite takes a name, then PATH <folder>, SHARDS <count>, "
      "STRICT and ARGS <argument>...; it was given: ${ARGV}")
  endif()
  if(DEFINED suite_SHARDS AND NOT suite_SHARDS MATCHES "^[1-9][0-9]*$")
    message(FATAL_ERROR "gaitkeeper_add_suite: SHARDS must be 1 or more, not '${suite_SHARDS}'")
  endif()

  get_filename_component(folder "${suite_PATH}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_SOURCE_DIR}")
  set(command $<TARGET_FILE:gaitkeeper::program> run ${suite_ARGS})
  if(suite_STRICT)
    list(APPEND command --strict)
  endif()
  if(NOT DEFINED suite_SHARDS)
    add_test(NAME ${name} COMMAND ${command} WORKING_DIRECTORY "${folder}")
    return()
  endif()
  foreach(shard RANGE 1 ${suite_SHARDS})
    add_test(NAME ${name}.${shard} COMMAND ${command} --shard ${shard}/${suite_SHARDS}
      WORKING_DIRECTORY "${folder}")
  endforeach()
endfunction()
