# Run at every build, with SOURCE, VERSION and OUTPUT set. OUTPUT changes only when the name does.
set(name ${VERSION})
if(EXISTS ${SOURCE}/.git)
  execute_process(COMMAND git -C ${SOURCE} rev-parse --short=10 HEAD
                  OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  execute_process(COMMAND git -C ${SOURCE} --no-optional-locks status --porcelain --untracked-files=no
                  OUTPUT_VARIABLE changes ERROR_QUIET)
  if(commit)
    string(APPEND name "+${commit}")
  endif()
  if(changes)
    string(APPEND name "-modified")
  endif()
endif()
file(CONFIGURE OUTPUT ${OUTPUT} @ONLY CONTENT [[
#include <string>
namespace crewpilot::engine {
std::string build_name() { return "@name@"; }
}
]])
