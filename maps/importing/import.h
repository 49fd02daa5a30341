// Reads a map from the game's own files.
#pragma once

#include <filesystem>

#include "base/result.h"
#include "maps/map_source.h"

namespace crewpilot {

// `text` is the contents of `json_file`, and names the map's image. That, and the sprites, font and backdrop,
// are looked for beside the file, and then where the game looks.
Result<MapSource> import_map(const std::filesystem::path& json_file, std::string_view text);

inline constexpr std::size_t kMaxMapFileBytes = std::size_t{256} << 20;

}  // namespace crewpilot
