// Reads and writes whole files.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/result.h"

namespace crewpilot {

// A missing, unreadable, empty or over-large file is bad input.
Result<std::string> read_file(const std::filesystem::path& path, std::size_t max_bytes);

// The file that writing to `path` would reach, whether or not it is there yet: `path`, unless that is a link.
std::filesystem::path link_target(const std::filesystem::path& path);

// A folder, a read-only file, or a name in a missing or read-only folder is bad input.
Result<void> check_writable(const std::filesystem::path& path);

// Writes beside `path` and renames, so a failure never leaves half a file or destroys the old one. A link
// stays a link, and the file keeps its permissions.
Result<void> replace_file(const std::filesystem::path& path, std::string_view bytes);

// Gives `draft` the permissions of `old`, the file that it is about to replace, if that exists.
void copy_permissions(const std::filesystem::path& old, const std::filesystem::path& draft);

// Text from outside, made safe for one line of a terminal: no control characters, and at most `limit` bytes.
std::string printable(std::string_view text, std::size_t limit = 120);

}  // namespace crewpilot
