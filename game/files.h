// Whole files in and out.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "game/result.h"

namespace crewpilot {

// A missing, unreadable, empty or over-large file is bad input.
Result<std::string> read_file(const std::filesystem::path& path, std::size_t max_bytes);

// Writes beside `path` and renames, so a failure never leaves half a file or destroys the old one.
Result<void> replace_file(const std::filesystem::path& path, std::string_view bytes);

// Text from outside, made safe for one line of a terminal: no control characters, and at most `limit` bytes.
std::string printable(std::string_view text, std::size_t limit = 120);

}  // namespace crewpilot
