# Each NAME.cpp in this folder is a policy, and defines make_NAME_policy(). This writes the list of them.
file(GLOB policy_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
set(policy_list "")
foreach(file ${policy_files})
  get_filename_component(name ${file} NAME_WLE)
  if(NOT name MATCHES "^[a-z][a-z0-9_]*$")
    message(FATAL_ERROR "${file}: a policy's name takes lower-case letters, digits and _; rename the file")
  endif()
  string(APPEND policy_list "CREWPILOT_POLICY(${name})\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/policies.inc CONTENT "${policy_list}")
set_source_files_properties(${PROJECT_SOURCE_DIR}/bot/among_them/policy.cpp
                            PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/generated)
