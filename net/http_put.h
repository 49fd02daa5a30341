// One HTTP PUT of a file, on a connection of its own.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "net/event_loop.h"
#include "net/url.h"

namespace crewpilot::net {

struct PutRequest {
  Url url;
  std::filesystem::path file;
  std::string_view content_type;
  std::string trusted_certificates;  // As in ClientSettings.
  Clock::time_point deadline;
  Clock::duration patience{};  // The longest wait with no progress.
};

struct PutAnswer {
  int status = 0;  // 0 if no HTTP answer came.
  std::string location, retry_after;
};

// Blocks. It returns an error only if a retry cannot help: an unreadable file or a bad certificate.
Result<PutAnswer> http_put(const PutRequest& request);

}  // namespace crewpilot::net
