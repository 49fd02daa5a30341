// Uploads a file to a URL: by a copy for file://, or by a PUT for http:// and https://.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <thread>

#include "base/result.h"

namespace crewpilot::net {

struct UploadSettings {
  // The time allowed for all tries and pauses together. It cannot cut short a host name's lookup.
  std::chrono::milliseconds limit{0};
  // The first try is given up after this long with no progress. Each later one waits twice as long.
  std::chrono::milliseconds patience = std::chrono::seconds(5);
  std::string trusted_certificates;  // As in ClientSettings.
  // Waits between two tries.
  std::function<void(std::chrono::milliseconds)> pause = [](auto time) { std::this_thread::sleep_for(time); };
};

// It blocks. No answer, a 408, a 429 or a 5xx is tried again until the limit, after a growing pause or the
// one that Retry-After asks for. A 307 or a 308 is followed, but never from https to http. The file is never
// held in memory, and no error repeats a URL's path or query, which may be signed.
Result<void> upload(const std::filesystem::path& file, std::string_view content_type, std::string_view url,
                    const UploadSettings& settings);

}  // namespace crewpilot::net
