find_package(Python REQUIRED COMPONENTS Interpreter)
add_custom_target(python_tests DEPENDS python_package crewpilot)
set(package_folder ${PROJECT_BINARY_DIR}/python)

function(add_python_test name)
  add_test(NAME python/${name} COMMAND ${Python_EXECUTABLE} -m ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(python/${name} PROPERTIES TIMEOUT 900 LABELS python ENVIRONMENT
    "PYTHONPATH=${package_folder};MYPYPATH=${package_folder};CREWPILOT_BINARY=$<TARGET_FILE:crewpilot>")
endfunction()

file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file ${files})
  cmake_path(GET file STEM name)
  add_python_test(${name} pytest ${file})
endforeach()

# mypy needs the stub that the build writes, so it runs here and not with the lint.
file(GLOB_RECURSE examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.py)
add_python_test(mypy mypy --cache-dir ${PROJECT_BINARY_DIR}/mypy ${package_folder}/crewpilot ${examples})
