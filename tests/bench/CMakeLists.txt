find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(benchmarks ${sources})
set_target_properties(benchmarks PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(benchmarks PRIVATE crewpilot::engine benchmark::benchmark)
# The floor must be as well optimised as what it is compared with.
target_compile_options(benchmarks PRIVATE $<$<CONFIG:Release>:-O3>)
crewpilot_warnings(benchmarks)
crewpilot_unity(benchmarks)
# It uses the other game's namespace, which has the same names.
set_source_files_properties(persephone_bench.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(referee STATIC verdicts/referee.cpp)
target_link_libraries(referee PUBLIC crewpilot::engine)
crewpilot_warnings(referee)

add_executable(verdicts verdicts/main.cpp)
set_target_properties(verdicts PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(verdicts PRIVATE referee Threads::Threads)
crewpilot_warnings(verdicts)
