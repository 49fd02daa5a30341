set(empty_source ${PROJECT_BINARY_DIR}/generated/empty.cpp)
file(CONFIGURE OUTPUT ${empty_source} CONTENT "")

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
    add_library(${maker} OBJECT ${empty_source})
    target_include_directories(${maker} PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(${maker} PRIVATE tl::expected fmt::fmt $<$<STREQUAL:${folder},tests>:GTest::gmock>)
    target_precompile_headers(${maker} PRIVATE ${PROJECT_SOURCE_DIR}/${folder}/precompiled.h)
    crewpilot_warnings(${maker})
    if(NOT folder STREQUAL tests)
      set_target_properties(${maker} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
  endif()
  target_precompile_headers(${target} REUSE_FROM ${maker})
endfunction()

# Compiles TARGET's sources several at a time, so that the headers they share are parsed once.
function(crewpilot_unity target)
  if(NOT CREWPILOT_UNITY EQUAL 1)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${CREWPILOT_UNITY}
      UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  endif()
endfunction()

# Makes crewpilot::FOLDER from every source file below FOLDER. OWN_OPTIONS says that it is not compiled as the rest are.
function(crewpilot_library folder)
  cmake_parse_arguments(ARG OWN_OPTIONS "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  add_library(crewpilot_${folder} STATIC ${sources})
  add_library(crewpilot::${folder} ALIAS crewpilot_${folder})
  set_target_properties(crewpilot_${folder} PROPERTIES EXPORT_NAME ${folder} POSITION_INDEPENDENT_CODE ON)
  crewpilot_unity(crewpilot_${folder})
  set_property(GLOBAL APPEND PROPERTY crewpilot_folders ${folder})
  target_include_directories(crewpilot_${folder} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_compile_features(crewpilot_${folder} INTERFACE cxx_std_20)
  target_link_libraries(crewpilot_${folder} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  crewpilot_warnings(crewpilot_${folder})
  if(NOT ARG_OWN_OPTIONS)
    crewpilot_precompile(crewpilot_${folder} cmake)
  elseif(CREWPILOT_PRECOMPILE)
    target_precompile_headers(crewpilot_${folder} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.h)
  endif()
endfunction()
