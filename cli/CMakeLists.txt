# A library, main() and all, so that a user's program can be this one with more policies.
crewpilot_library(cli OWN_OPTIONS PUBLIC crewpilot::engine PRIVATE CLI11::CLI11 spdlog::spdlog)
# A program with another list of games has its own main().
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(crewpilot_cli PRIVATE CREWPILOT_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and CLI11 is slow to optimise.
target_compile_options(crewpilot_cli BEFORE PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(crewpilot ${empty_source})
set_target_properties(crewpilot PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(crewpilot PRIVATE crewpilot::cli)
