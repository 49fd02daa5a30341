file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set(build_name ${PROJECT_BINARY_DIR}/generated/build_name.cpp)
add_custom_target(crewpilot_build_name BYPRODUCTS ${build_name} COMMENT "Naming the build"
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION} -DOUTPUT=${build_name}
          -P ${PROJECT_SOURCE_DIR}/cmake/BuildName.cmake)
add_executable(crewpilot ${sources} ${build_name})
set_target_properties(crewpilot PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(crewpilot PRIVATE CREWPILOT_VERSION="${PROJECT_VERSION}")
target_link_libraries(crewpilot PRIVATE crewpilot::review CLI11::CLI11 spdlog::spdlog)
# Nothing here is hot, and CLI11 is slow to optimise.
target_compile_options(crewpilot PRIVATE $<$<CONFIG:Release>:-O1>)
crewpilot_warnings(crewpilot)
if(CREWPILOT_PRECOMPILE)
  target_precompile_headers(crewpilot PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.h)
endif()
