# Benchmarks of whole programs over sockets. They are not tests: docs/speed.md says how to run them.
add_library(bench_live_support STATIC footage.cpp usage.cpp)
target_link_libraries(bench_live_support PUBLIC crewpilot::engine)
crewpilot_warnings(bench_live_support)
crewpilot_unity(bench_live_support)

foreach(program bench_lockstep bench_crowd empty_bot)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE bench_live_support)
  crewpilot_warnings(${program})
endforeach()
