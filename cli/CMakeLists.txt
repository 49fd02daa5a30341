file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(crewpilot ${sources})
set_target_properties(crewpilot PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(crewpilot PRIVATE CREWPILOT_VERSION="${PROJECT_VERSION}")
target_link_libraries(crewpilot PRIVATE crewpilot::review CLI11::CLI11 spdlog::spdlog)
# Nothing here is hot, and CLI11 is slow to optimise.
target_compile_options(crewpilot PRIVATE $<$<CONFIG:Release>:-O1>)
crewpilot_warnings(crewpilot)
