#include "python/bindings/interpreter.h"

#include "base/secrets.h"
#include "engine/games.h"

namespace crewpilot::python {

Held hold(nb::object object) {
  return {new nb::object(std::move(object)), [](nb::object* held) {
            const nb::gil_scoped_acquire gil;
            delete held;
          }};
}

nb::module_ package(const char* name) {
  return nb::module_::import_(fmt::format("crewpilot.{}", name).c_str());
}

nb::str text_of(std::string_view bytes) {
  return nb::steal<nb::str>(
      PyUnicode_DecodeUTF8(bytes.data(), static_cast<Py_ssize_t>(bytes.size()), "replace"));
}

void raise(const Error& error) {
  // Only a policy's fault has more than one line: its traceback follows.
  const char* kind = error.kind == Error::Kind::kBadInput            ? "BadInputError"
                     : error.message.find('\n') != std::string::npos ? "PolicyError"
                                                                     : "Error";
  const nb::object type = package("errors").attr(kind);
  PyErr_SetObject(type.ptr(), text_of(without_secrets(error.message)).ptr());
  throw nb::python_error();
}

Error error_in(nb::python_error& exception) {
  const nb::module_ errors = package("errors");
  if (!exception.matches(errors.attr("Error"))) throw std::move(exception);
  return {exception.matches(errors.attr("BadInputError")) ? Error::Kind::kBadInput : Error::Kind::kFailure,
          nb::str(exception.value()).c_str()};
}

engine::Context python_context() {
  const auto warn = [](const std::string& line) {
    const nb::gil_scoped_acquire gil;
    try {
      package("errors").attr("warn")(text_of(printable(without_secrets(line), 1000)));
    } catch (nb::python_error& filtered) {
      filtered.discard_as_unraisable("a warning from crewpilot");
    }
  };
  return {.games = engine::built_in_games(), .warn = warn};
}

void Options::get(engine::BatchOptions& options) const {
  get("game", options.scenario.game);
  get("map", options.scenario.map);
  get("config", options.scenario.config);
  get("results", options.scenario.results);
  get("seed", options.seed);
  get("bot_seed", options.bot_seed);
  get("bot_map", options.bot_map);
  get("latency", options.link.latency);
  get("jitter", options.link.jitter);
  get("drop", options.link.drop);
  get("real_time", options.pace.real_time);
  get("jobs", options.jobs);
  std::optional<int> patience;
  get("patience", patience);
  if (patience) options.pace.patience = std::chrono::seconds(*patience);
}

}  // namespace crewpilot::python
