include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS gaitkeeper)
install(DIRECTORY include/gaitkeeper TYPE INCLUDE)
foreach(target IN LISTS GAITKEEPER_FETCHED_LIBRARIES
    ITEMS gaitkeeper_api gaitkeeper_runner gaitkeeper_sim)
  install(FILES $<TARGET_FILE:${target}> DESTINATION ${CMAKE_INSTALL_LIBDIR}/gaitkeeper
    RENAME lib$<IF:$<STREQUAL:${target},fmt>,fmt,$<TARGET_FILE_BASE_NAME:${target}>>.a)
endforeach()
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/gaitkeeper
  FILES_MATCHING PATTERN *.json PATTERN __pycache__ EXCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gaitkeeper)
configure_package_config_file(cmake/gaitkeeperConfig.cmake.in gaitkeeperConfig.cmake
  INSTALL_DESTINATION ${package_folder}
  PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(gaitkeeperConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES cmake/gaitkeeperSuite.cmake ${PROJECT_BINARY_DIR}/gaitkeeperConfig.cmake
  ${PROJECT_BINARY_DIR}/gaitkeeperConfigVersion.cmake DESTINATION ${package_folder})

set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME
  gaitkeeper-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The gaitkeeper authors")
set(CPACK_PACKAGE_DESCRIPTION
  "Runs an animation graph or a Godot AnimationTree without an engine, at a fixed timestep,
and compares what happened with an approved golden trace.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For `diff --base`, and for linking gaitkeeper::gaitkeeper.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "git, libyaml-cpp-dev, libtinygltf-dev, libfmt-dev, libzstd-dev, libxxhash-dev")
include(CPack)
