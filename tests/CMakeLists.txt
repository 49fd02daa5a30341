find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Test code compiles in half the time at this level; the code under test stays optimised.
add_compile_options($<$<CONFIG:Release>:-O1>)
# At that level GCC 12 finds faults in std::string that are not there, and a precompiled header lets them through.
add_compile_options(
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds;-Wno-stringop-overflow;-Wno-stringop-overread;-Wno-restrict>")

add_subdirectory(robust)
if(CREWPILOT_SANITIZE)
  return()
endif()

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC crewpilot::engine GTest::gmock rapidcheck
                                          PNG::PNG PkgConfig::hwy PkgConfig::zstd ZLIB::ZLIB)
target_compile_definitions(test_support PRIVATE
  CREWPILOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CREWPILOT_BINARY="$<TARGET_FILE:crewpilot>")
crewpilot_warnings(test_support)
crewpilot_unity(test_support)
# It replaces operator new, which must not be inlined into the others.
set_source_files_properties(support/counting_new.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
crewpilot_precompile(test_support tests)

add_subdirectory(bench)

# scripts/test FOLDER builds the target FOLDER_tests, and runs the tests with the label FOLDER.
foreach(folder base game maps net perception nav record bot arena selfplay review cli games policies scripts)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE test_support GTest::gmock_main Boost::headers OpenSSL::SSL)
  crewpilot_warnings(${folder}_tests)
  crewpilot_unity(${folder}_tests)
  crewpilot_precompile(${folder}_tests tests)
  gtest_discover_tests(${folder}_tests TEST_PREFIX ${folder}/ DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                       PROPERTIES TIMEOUT 900 LABELS ${folder})
endforeach()
add_dependencies(cli_tests crewpilot)
pkg_check_modules(xcb REQUIRED IMPORTED_TARGET xcb)
target_link_libraries(cli_tests PRIVATE PkgConfig::xcb)
target_link_libraries(bot_tests PRIVATE referee)
add_subdirectory(tug)
add_dependencies(games_tests crewpilot_with_tug)
target_compile_definitions(games_tests PRIVATE CREWPILOT_WITH_TUG="$<TARGET_FILE:crewpilot_with_tug>")
add_subdirectory(outside)
add_subdirectory(bench_live)
if(CREWPILOT_PYTHON)
  add_subdirectory(python)
endif()

add_custom_target(install_tests DEPENDS crewpilot)
foreach(check PlaysAndHasATrueManPageAndCompletion BuildsAUsersPolicy PackagesWithItsDependencies GetsTheMapFromAGitUrl)
  add_test(NAME install/${check} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/run ${check} ${PROJECT_BINARY_DIR})
  # Installing writes into the build folder.
  set_tests_properties(install/${check} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77 RESOURCE_LOCK install
                       LABELS install)
endforeach()
