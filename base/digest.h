// A short hash of some bytes, the same on every machine.
#pragma once

#include <fmt/core.h>
#include <cstdint>
#include <string>
#include <string_view>

namespace crewpilot {

// FNV-1a. It detects accidental changes, but is not cryptographic.
constexpr std::uint64_t digest(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325U;
  for (const unsigned char byte : bytes) hash = (hash ^ byte) * 0x100000001b3U;
  return hash;
}

inline std::string hex_digest(std::string_view bytes) { return fmt::format("{:016x}", digest(bytes)); }

}  // namespace crewpilot
