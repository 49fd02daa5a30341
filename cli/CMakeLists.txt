set(build_name ${PROJECT_BINARY_DIR}/generated/build_name.cpp)
add_custom_target(crewpilot_build_name BYPRODUCTS ${build_name} COMMENT "Naming the build"
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION} -DOUTPUT=${build_name}
          -P ${PROJECT_SOURCE_DIR}/cmake/BuildName.cmake)

# A library, main() and all, so that a user's program can be this one with more policies.
crewpilot_library(cli OWN_OPTIONS PUBLIC crewpilot::review PRIVATE CLI11::CLI11 spdlog::spdlog)
target_sources(crewpilot_cli PRIVATE ${build_name})
set_source_files_properties(${build_name} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # The lint never makes it.
target_compile_definitions(crewpilot_cli PRIVATE CREWPILOT_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and CLI11 is slow to optimise.
target_compile_options(crewpilot_cli BEFORE PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(crewpilot ${empty_source})
set_target_properties(crewpilot PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(crewpilot PRIVATE crewpilot::cli)
