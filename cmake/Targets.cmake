function(crewpilot_warnings target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wno-missing-field-initializers
    $<$<BOOL:${CREWPILOT_WERROR}>:-Werror>)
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
endfunction()
