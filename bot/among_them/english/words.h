// Cuts a message into words and phrases, and gives each its class.
#pragma once

#include "bot/among_them/english/pattern.h"

namespace crewpilot::among_them::english {

// With no FILLER, and with a STOP at the end. A quotation is one UNSURE word.
Words words_of(std::string_view message, std::span<const std::string_view> names);

}  // namespace crewpilot::among_them::english
