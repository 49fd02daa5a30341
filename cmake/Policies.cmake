# Each NAME.cpp is a policy of GAME, and defines make_NAME_policy(). This writes the source OUTPUT, which lists them.
function(crewpilot_list_policies game output)
  foreach(file ${ARGN})
    get_filename_component(name ${file} NAME_WLE)
    if(NOT name MATCHES "^[a-z][a-z0-9_]*$")
      message(FATAL_ERROR "${file}: a policy's name takes lower-case letters, digits and _; rename the file")
    endif()
    string(APPEND declarations "PolicyFunction make_${name}_policy;\n")
    string(APPEND entries "{\"${name}\", make_${name}_policy}, ")
  endforeach()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "bot/@game@/policy.h"
namespace crewpilot::@game@ {
@declarations@
std::span<const NamedPolicy<PolicyFunction>> policies() {
  static constexpr NamedPolicy<PolicyFunction> kAll[] = {@entries@};
  return kAll;
}
}
]])
  # A policy often starts as a copy of another, with the same private names; and it is edited often.
  set_source_files_properties(${output} ${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
