function(crewpilot_warnings target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wno-missing-field-initializers
    $<$<BOOL:${CREWPILOT_WERROR}>:-Werror>)
endfunction()

# Gives TARGET the precompiled.h of FOLDER, which is parsed once for all who name it. They must be compiled
# with the same options.
function(crewpilot_precompile target folder)
  if(NOT CREWPILOT_PRECOMPILE)
    return()
  endif()
  set(maker precompiled_${folder})
  if(NOT TARGET ${maker})
    # A target of its own, since GCC wants every macro of the maker's to be defined by each user too.
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/empty.cpp CONTENT "")
    add_library(${maker} OBJECT ${PROJECT_BINARY_DIR}/generated/empty.cpp)
    target_include_directories(${maker} PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(${maker} PRIVATE tl::expected fmt::fmt $<$<STREQUAL:${folder},tests>:GTest::gmock>)
    target_precompile_headers(${maker} PRIVATE ${PROJECT_SOURCE_DIR}/${folder}/precompiled.h)
    crewpilot_warnings(${maker})
  endif()
  target_precompile_headers(${target} REUSE_FROM ${maker})
endfunction()

# Makes crewpilot::FOLDER from every source file below FOLDER.
function(crewpilot_library folder)
  cmake_parse_arguments(ARG "" "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  add_library(crewpilot_${folder} STATIC ${sources})
  add_library(crewpilot::${folder} ALIAS crewpilot_${folder})
  target_include_directories(crewpilot_${folder} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(crewpilot_${folder} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  crewpilot_warnings(crewpilot_${folder})
  crewpilot_precompile(crewpilot_${folder} cmake)
endfunction()
