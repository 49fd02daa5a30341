# Each NAME.cpp is a policy, and defines make_NAME_policy(). This gives the list of them to REGISTRY, a game's
# policy.cpp, by way of FOLDER.
function(crewpilot_list_policies registry folder)
  set(policy_list "")
  foreach(file ${ARGN})
    get_filename_component(name ${file} NAME_WLE)
    if(NOT name MATCHES "^[a-z][a-z0-9_]*$")
      message(FATAL_ERROR "${file}: a policy's name takes lower-case letters, digits and _; rename the file")
    endif()
    string(APPEND policy_list "CREWPILOT_POLICY(${name})\n")
  endforeach()
  file(CONFIGURE OUTPUT ${folder}/policies.inc CONTENT "${policy_list}")
  set_source_files_properties(${registry} PROPERTIES INCLUDE_DIRECTORIES ${folder})
  # A policy often starts as a copy of another, with the same private names.
  set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
