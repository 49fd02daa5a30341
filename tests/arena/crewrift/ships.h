// The ships that these tests play on. Each is prepared once in a process.
#pragma once

#include "arena/crewrift/config.h"
#include "arena/crewrift/parts.h"
#include "tests/support/crewrift_recording.h"
#include "tests/support/paths.h"

namespace crewpilot::crewrift {

inline among_them::Parts parts_on(const Ship& ship) {
  return make_parts(ship, std::make_shared<const Map>(bake_layers(ship.map).value()));
}

inline const among_them::Parts& on_our_ship() {
  static const among_them::Parts parts = parts_on(builtin_ship());
  return parts;
}

inline const among_them::Parts& on_the_real_ship() {
  static const among_them::Parts parts =
      parts_on(import_ship(test::crewrift_data(), [](const std::string& warning) {
                 ADD_FAILURE() << warning;
               }).value());
  return parts;
}

}  // namespace crewpilot::crewrift
