cmake_minimum_required(VERSION 3.25)
project(crewpilot VERSION 0.1.0 LANGUAGES CXX)

option(CREWPILOT_TESTS "Build the tests" ON)
option(CREWPILOT_VIEWER "Build the window for review and play --gui, which needs SDL2" ON)
option(CREWPILOT_PYTHON "Build the Python module, which needs Python and nanobind" OFF)
option(CREWPILOT_WERROR "Treat compiler warnings as errors" OFF)
# They defeat a compiler cache, which saves more.
string(COMPARE EQUAL "${CMAKE_CXX_COMPILER_LAUNCHER}" "" uncached)
option(CREWPILOT_PRECOMPILE "Use precompiled headers" ${uncached})
set(CREWPILOT_UNITY 12 CACHE STRING "How many sources to compile as one: 1 for each alone, 0 for a whole folder")
set(CREWPILOT_SANITIZE "" CACHE STRING "What to pass to -fsanitize=. With it, the only tests are tests/robust")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# -O3 takes much longer to compile, and pays only in a bot's own tick. Those folders ask for it below.
# The libraries are position-independent, for the Python module; the second flag makes that cost no speed.
string(REPLACE -O3 "-O2 -fno-semantic-interposition" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Every x86-64 processor since 2008 can count bits. Without this, that is a call to a library.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options($<$<CONFIG:Release>:-mpopcnt>)
endif()

if(CREWPILOT_SANITIZE)
  add_compile_options(-fsanitize=${CREWPILOT_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${CREWPILOT_SANITIZE})
endif()

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Embedded.cmake)
include(cmake/Targets.cmake)

# One library a folder. A folder uses only those above it.
crewpilot_library(base PUBLIC tl::expected fmt::fmt nlohmann_json::nlohmann_json PRIVATE ZLIB::ZLIB)
crewpilot_library(game PUBLIC crewpilot::base Boost::headers PRIVATE PkgConfig::hwy PkgConfig::snappy)
crewpilot_library(maps PUBLIC crewpilot::game PRIVATE Boost::headers crewpilot_opencv ZLIB::ZLIB PNG::PNG)
crewpilot_library(net PUBLIC crewpilot::game
                  PRIVATE Boost::headers Boost::url OpenSSL::SSL Threads::Threads)
crewpilot_library(perception PUBLIC crewpilot::maps PRIVATE Boost::headers)
crewpilot_library(nav PUBLIC crewpilot::maps PRIVATE crewpilot_opencv)
crewpilot_library(record PUBLIC crewpilot::maps
                  PRIVATE PkgConfig::zstd SQLite::SQLite3 ZLIB::ZLIB ${MINIZIP_LIBRARY} Threads::Threads)
crewpilot_library(bot PUBLIC crewpilot::perception crewpilot::nav crewpilot::net crewpilot::record Boost::headers)
include(bot/Policies.cmake)
crewpilot_embed(crewpilot_bot crewpilot_fitted_weights ${PROJECT_SOURCE_DIR}/bot/among_them/deduction/weights.json)
foreach(folder game maps perception nav bot)
  target_compile_options(crewpilot_${folder} PRIVATE $<$<CONFIG:Release>:-O3>)
endforeach()
crewpilot_library(arena PUBLIC crewpilot::bot)
crewpilot_library(selfplay PUBLIC crewpilot::arena
                  PRIVATE OpenSSL::Crypto PkgConfig::lbfgs crewpilot_opencv Threads::Threads)
crewpilot_library(review PUBLIC crewpilot::selfplay
                  PRIVATE PNG::PNG GIF::GIF OpenSSL::Crypto crewpilot_opencv crewpilot_stb Threads::Threads)
set(font_folders truetype/dejavu dejavu dejavu-sans-fonts TTF)
find_file(DEJAVU_REGULAR DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES ${font_folders} REQUIRED)
find_file(DEJAVU_BOLD DejaVuSans-Bold.ttf PATHS /usr/share/fonts PATH_SUFFIXES ${font_folders} REQUIRED)
crewpilot_embed(crewpilot_review crewpilot_regular_font ${DEJAVU_REGULAR})
crewpilot_embed(crewpilot_review crewpilot_bold_font ${DEJAVU_BOLD})
if(CREWPILOT_VIEWER)
  find_path(SDL2_INCLUDE_DIR SDL.h PATH_SUFFIXES SDL2)
  if(NOT SDL2_INCLUDE_DIR)
    message(FATAL_ERROR "The viewer needs SDL2: install libsdl2-dev, or configure with -DCREWPILOT_VIEWER=OFF")
  endif()
  # Only SDL2's headers are used. The library is loaded when a window opens.
  set_source_files_properties(review/viewer/window.cpp PROPERTIES COMPILE_DEFINITIONS CREWPILOT_VIEWER)
  target_include_directories(crewpilot_review SYSTEM PRIVATE ${SDL2_INCLUDE_DIR})
  target_link_libraries(crewpilot_review PRIVATE ${CMAKE_DL_LIBS})
endif()
crewpilot_library(engine PUBLIC crewpilot::review)
set(build_name ${PROJECT_BINARY_DIR}/generated/build_name.cpp)
add_custom_target(crewpilot_build_name BYPRODUCTS ${build_name} COMMENT "Naming the build"
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION} -DOUTPUT=${build_name}
          -P ${PROJECT_SOURCE_DIR}/cmake/BuildName.cmake)
target_sources(crewpilot_engine PRIVATE ${build_name})
set_source_files_properties(${build_name} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # It changes with each commit.
add_subdirectory(cli)
include(cmake/Install.cmake)
if(CREWPILOT_PYTHON)
  add_subdirectory(python)
endif()

if(CREWPILOT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
