// Leaves a file at a URL: file://, or http:// or https:// by a PUT.
#pragma once

#include <chrono>
#include <filesystem>
#include <string_view>

#include "game/result.h"

namespace crewpilot::net {

// It blocks. A lost connection or a 5xx answer is tried again, twice at most, within `limit`. The file is
// never held in memory, and no error repeats the URL's path or query, which may be signed.
Result<void> upload(const std::filesystem::path& file, std::string_view content_type, std::string_view url,
                    std::chrono::seconds limit);

}  // namespace crewpilot::net
