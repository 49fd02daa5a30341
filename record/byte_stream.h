// Streams the bytes of a file or a pipe, and undoes zstd or gzip on the way.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace crewpilot::record {

// Returns whether it wants more.
using ByteSink = std::function<bool(std::string_view bytes)>;

struct StreamEnd {
  std::string_view compression;  // "zstd", "gzip" or empty.
  std::string fault;             // Why the bytes stopped before the end, if they did.
};

// Passes on bytes as soon as they can be read from the file descriptor.
StreamEnd stream_bytes(int descriptor, const ByteSink& sink);

}  // namespace crewpilot::record
