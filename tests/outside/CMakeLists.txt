add_executable(mock_bot mock_bot.cpp)
target_link_libraries(mock_bot PRIVATE test_support OpenSSL::SSL)
crewpilot_warnings(mock_bot)

add_executable(outside_tests outside_test.cpp)
target_link_libraries(outside_tests PRIVATE test_support GTest::gmock_main)
target_compile_definitions(outside_tests PRIVATE CREWPILOT_MOCK_BOT="$<TARGET_FILE:mock_bot>")
add_dependencies(outside_tests mock_bot crewpilot)
crewpilot_warnings(outside_tests)
crewpilot_precompile(outside_tests tests)
gtest_discover_tests(outside_tests TEST_PREFIX outside/ DISCOVERY_MODE PRE_TEST
                     PROPERTIES TIMEOUT 900 LABELS outside)
