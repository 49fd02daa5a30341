// Keeps text from strangers, such as a player's name or a server's reason, from acting on a terminal.
#pragma once

#include <string>
#include <string_view>

namespace crewpilot::cli {

// Writes each control character but the newline and the tab, and each bidirectional control, as \uXXXX. A
// byte that is not UTF-8 becomes \ufffd. JSON reads those escapes, so a line of JSON keeps its value.
std::string escape_controls(std::string_view text);

}  // namespace crewpilot::cli
