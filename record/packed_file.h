// Reads a file that may be compressed as a whole, with gzip or zlib.
#pragma once

#include <filesystem>
#include <string>

#include "base/result.h"

namespace crewpilot::record {

// Plain bytes come back as they are. Throws BadData if the data is damaged, or unpacks to more than `most`.
std::string unpacked(std::string bytes, std::size_t most);

// The limit holds both for the file and for what it unpacks to.
Result<std::string> read_unpacked(const std::filesystem::path& path, std::size_t most);

// Up to `count` of the first plain bytes. Empty unless it is a regular file, since a pipe cannot be read
// twice.
std::string unpacked_start(const std::filesystem::path& path, std::size_t count);

}  // namespace crewpilot::record
