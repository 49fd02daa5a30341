// Puts files in a zip archive.
#pragma once

#include <filesystem>
#include <vector>

#include "game/result.h"

namespace crewpilot::record {

// Each goes in under its own name, with no folder. They are not compressed, as a log already is.
Result<void> write_zip(const std::filesystem::path& zip, const std::vector<std::filesystem::path>& files);

}  // namespace crewpilot::record
