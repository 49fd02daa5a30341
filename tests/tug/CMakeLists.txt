add_executable(crewpilot_with_tug definition.cpp main.cpp rules.cpp)
target_link_libraries(crewpilot_with_tug PRIVATE crewpilot::cli)
crewpilot_warnings(crewpilot_with_tug)
crewpilot_unity(crewpilot_with_tug)
