// Puts files in a zip archive, and takes them out.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "base/result.h"

namespace crewpilot::record {

// Each goes in under its own name, with no folder. They are not compressed, as a log already is.
Result<void> write_zip(const std::filesystem::path& zip, const std::vector<std::filesystem::path>& files);

// A path that goes on inside a zip file, such as artifact.zip/game.sqlite.
struct ZipPath {
  std::filesystem::path zip;
  std::filesystem::path inside;  // Empty for the zip file itself.
};
// Nothing if no part of the path is a zip file.
std::optional<ZipPath> split_at_zip(const std::filesystem::path& path);

// The paths that it holds, from its own top.
Result<std::vector<std::filesystem::path>> list_zip(const std::filesystem::path& zip);
Result<void> extract(const ZipPath& from, const std::filesystem::path& to);

}  // namespace crewpilot::record
