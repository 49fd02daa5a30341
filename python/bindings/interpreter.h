// What the bindings share: the module's parts, and passing objects and errors between the two languages.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "engine/batches/batch_run.h"

namespace crewpilot::python {

namespace nb = nanobind;
using namespace nb::literals;

void bind_choices(nb::module_& module);
void bind_frame(nb::module_& module);
void bind_commands(nb::module_& module);
void bind_logs(nb::module_& module);
void bind_training(nb::module_& module);

// A Python object that any thread may copy or drop. Using it still takes the GIL.
using Held = std::shared_ptr<nb::object>;
Held hold(nb::object object);

// These need the GIL.
nb::module_ package(const char* name);
// Bytes that are not UTF-8 are replaced.
nb::str text_of(std::string_view bytes);
[[noreturn]] void raise(const Error& error);
template <class T>
T value_or_raise(Result<T> result) {
  if (!result) raise(result.error());
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}
// The error behind one of the package's own exceptions. Any other, such as KeyboardInterrupt, is thrown
// again.
Error error_in(nb::python_error& exception);

// Its warnings become Python's, from any thread.
engine::Context python_context();

// A command's options, by the names of the Python function's arguments. The package has checked them.
class Options {
 public:
  explicit Options(nb::dict values) : values_(std::move(values)) {}
  // One that is absent or None leaves `value` alone.
  template <class T>
  void get(const char* name, T& value) const {
    const nb::object given = values_.get(name, nb::none());
    if (!given.is_none() && !nb::try_cast(given, value))
      throw nb::type_error(fmt::format("{} cannot be {}", name, nb::repr(given).c_str()).c_str());
  }
  void get(engine::BatchOptions& options) const;

 private:
  nb::dict values_;
};

}  // namespace crewpilot::python
