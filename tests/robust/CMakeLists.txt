# The tests that also run under the sanitizers, and the fuzzer. A sanitized build compiles no others.
add_library(fuzz_targets STATIC fuzz_targets.cpp frame_targets.cpp stream_targets.cpp)
add_executable(robust_tests mutation_test.cpp threads_test.cpp)
target_link_libraries(robust_tests PRIVATE fuzz_targets GTest::gmock_main OpenSSL::SSL)

if(CREWPILOT_SANITIZE)
  # The presets leave the rest unoptimised, to build quickly. These two are most of a frame's time.
  foreach(hot crewpilot_game crewpilot_perception)
    target_compile_options(${hot} PRIVATE -O1)
    set_target_properties(${hot} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  endforeach()
  target_sources(fuzz_targets PRIVATE ../support/game_folder.cpp ../support/maps.cpp ../support/paths.cpp)
  target_compile_definitions(fuzz_targets PRIVATE CREWPILOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CREWPILOT_BINARY="")
  target_link_libraries(fuzz_targets PUBLIC crewpilot::engine GTest::gmock)
  target_sources(robust_tests PRIVATE ../support/batches.cpp ../support/mock_server.cpp
                                      ../net/client_test.cpp ../bot/client/fleet_test.cpp)
else()
  target_link_libraries(fuzz_targets PUBLIC test_support)
endif()

if(CREWPILOT_SANITIZE MATCHES fuzzer)
  add_executable(fuzz fuzz_main.cpp)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
  # These compare pixels, not the input's bytes, so tracing each comparison only slows them.
  foreach(folder game perception nav)
    target_compile_options(crewpilot_${folder} PRIVATE -fno-sanitize-coverage=trace-cmp)
  endforeach()
else()
  add_library(fuzz OBJECT fuzz_main.cpp) # Only to be checked.
endif()
target_link_libraries(fuzz PRIVATE fuzz_targets)

foreach(target fuzz_targets robust_tests fuzz)
  crewpilot_warnings(${target})
  crewpilot_unity(${target})
  crewpilot_precompile(${target} tests)
endforeach()
gtest_discover_tests(robust_tests TEST_PREFIX robust/ DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60
                     PROPERTIES TIMEOUT 900 LABELS robust)
