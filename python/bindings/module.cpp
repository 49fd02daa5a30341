#include "base/secrets.h"
#include "python/bindings/interpreter.h"
#include "python/bindings/python_bot.h"

// NOLINTNEXTLINE(performance-unnecessary-value-param,cppcoreguidelines-avoid-non-const-global-variables)
NB_MODULE(_core, module) {
  using namespace crewpilot;
  using namespace crewpilot::python;
  module.doc() = "crewpilot's C++ half. Import crewpilot instead.";
  // A policy's file may keep our objects in its globals until the process ends.
  nb::set_leak_warnings(false);
  script_loader() = load_python_policy;
  for (const auto bind : {bind_choices, bind_frame, bind_commands, bind_logs, bind_training}) bind(module);
  module.def("names_a_secret", names_a_secret, "name"_a);
  module.def("without_secrets", without_secrets, "text"_a, "known"_a);
}
