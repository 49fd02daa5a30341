# Two components, and a Debian package of each: `program`, and `development` for writing a policy.
include(CMakePackageConfigHelpers)

set(man_page ${PROJECT_BINARY_DIR}/generated/crewpilot.6)
set(completion ${PROJECT_BINARY_DIR}/generated/crewpilot.bash)
install(TARGETS crewpilot COMPONENT program)
install(CODE "
  execute_process(COMMAND \"$<TARGET_FILE:crewpilot>\" manual OUTPUT_FILE \"${man_page}\" COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND \"$<TARGET_FILE:crewpilot>\" manual --bash OUTPUT_FILE \"${completion}\"
                  COMMAND_ERROR_IS_FATAL ANY)" COMPONENT program)
install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man6 COMPONENT program)
install(FILES ${completion} DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME crewpilot
        COMPONENT program)
install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)

set(header_dir ${CMAKE_INSTALL_INCLUDEDIR}/crewpilot)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/crewpilot)
set(policy_dir ${CMAKE_INSTALL_DATADIR}/crewpilot)
get_property(folders GLOBAL PROPERTY crewpilot_folders)
foreach(folder ${folders})
  install(TARGETS crewpilot_${folder} EXPORT crewpilotTargets
          ARCHIVE COMPONENT development INCLUDES DESTINATION ${header_dir})
  install(DIRECTORY ${folder} DESTINATION ${header_dir} COMPONENT development
          FILES_MATCHING PATTERN *.h PATTERN policies EXCLUDE)
endforeach()
# The policies are examples, and their names go into a user's program.
foreach(folder ${policy_folders})
  cmake_path(GET folder PARENT_PATH game)
  cmake_path(GET game FILENAME game)
  install(DIRECTORY ${folder} DESTINATION ${policy_dir}/${game} COMPONENT development)
endforeach()
install(EXPORT crewpilotTargets NAMESPACE crewpilot:: DESTINATION ${package_dir} COMPONENT development)
set(config ${PROJECT_BINARY_DIR}/generated/crewpilotConfig)
configure_package_config_file(cmake/crewpilotConfig.cmake.in ${config}.cmake
                              INSTALL_DESTINATION ${package_dir} PATH_VARS policy_dir)
write_basic_package_version_file(${config}Version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${config}.cmake ${config}Version.cmake cmake/Dependencies.cmake cmake/Policies.cmake
        DESTINATION ${package_dir} COMPONENT development)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The crewpilot authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "bot that plays social-deduction games")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME crewpilot)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "It plays on live servers, plays itself, and reviews its games.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS ca-certificates)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS "bash-completion, ffmpeg")
if(CREWPILOT_VIEWER)
  set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS libsdl2-2.0-0) # It is loaded only when a window opens.
endif()
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME crewpilot-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION "Its headers and libraries, for writing a policy of your own.")
file(STRINGS cmake/debian-libraries.txt libraries REGEX "^[^#]")
list(JOIN libraries ", " libraries)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "g++, cmake, make, pkg-config, ${libraries}")
include(CPack)
