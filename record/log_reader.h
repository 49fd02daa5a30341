// Opens a log. One that is cut or damaged gives what can still be read, and says so in Track::damage().
#pragma once

#include <filesystem>

#include "record/track.h"

namespace crewpilot::record {

// Whether it starts as a log does or is named as one, so that a damaged log cannot pass for raw frames. A
// pipe is left unread.
bool is_log(const std::filesystem::path& path);

// It reads the index alone, so a long log opens as fast as a short one. The path may lead into a zip
// file, as artifact.zip/game.sqlite does.
Result<std::unique_ptr<Track>> open_log(const std::filesystem::path& path);

// Only what it says of itself, for searching a folder. Nothing if it is no log.
std::optional<LogInfo> peek_at_log(const std::filesystem::path& path);

}  // namespace crewpilot::record
