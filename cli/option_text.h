// What the parser of arguments would take without a word, though it is seldom what was meant.
#pragma once

#include <string>

#include "cli/command.h"

namespace crewpilot::cli {

// Drops leading zeros, so that "010" is ten and not octal.
std::string in_decimal(std::string number);

// For an option that was given as text. It refuses or warns of an empty value, and warns of JSON that has a
// key twice.
Result<void> check_text(const Option& option, const std::string& value, bool has_default);

}  // namespace crewpilot::cli
