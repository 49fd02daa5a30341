# The package is laid out in python/crewpilot of the build folder, where the tests import it.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind REQUIRED CONFIG)
set(package ${CMAKE_CURRENT_BINARY_DIR}/crewpilot)

file(GLOB sources CONFIGURE_DEPENDS training/*.cpp)
add_library(crewpilot_training STATIC ${sources})
set_target_properties(crewpilot_training PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(crewpilot_training PUBLIC crewpilot::engine)
target_compile_options(crewpilot_training PRIVATE $<$<CONFIG:Release>:-O3>)

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS ${sources})
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
target_link_libraries(_core PRIVATE crewpilot_training crewpilot::cli)
# Nothing of the libraries is exported, so nothing can clash with another module's copy of fmt or Boost.
target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)
foreach(target crewpilot_training _core)
  crewpilot_warnings(${target})
  crewpilot_unity(${target})
endforeach()
nanobind_add_stub(python_package MODULE crewpilot._core OUTPUT ${package}/_core.pyi
                  PYTHON_PATH ${CMAKE_CURRENT_BINARY_DIR} DEPENDS _core)

file(GLOB sources CONFIGURE_DEPENDS crewpilot/*.py crewpilot/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(source ${sources})
  cmake_path(GET source FILENAME name)
  file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
endforeach()

if(SKBUILD)
  install(TARGETS _core LIBRARY DESTINATION crewpilot COMPONENT python)
  install(FILES ${package}/_core.pyi DESTINATION crewpilot COMPONENT python)
endif()
