// The cached maps that are too many to hold in memory. Each is loaded only to be tried against a frame.
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <mutex>

#include "maps/map.h"

namespace crewpilot {

// The bots of a process share one, and any thread may call it.
class OlderMaps {
 public:
  // What the maps in memory fail to explain.
  enum class Need { kArt, kGround };
  using Open = std::function<SharedMap(const std::filesystem::path& pack)>;  // Null if it cannot.

  // The most recent first. There must be at least one.
  OlderMaps(std::vector<std::filesystem::path> packs, Open open)
      : packs_(std::move(packs)), open_(std::move(open)) {}

  // Offers `accepts` each map that might have drawn the frame, and returns whether it took one. That map then
  // stays in memory. After a search has failed, each call offers only one map, in turn, so that an unknown
  // ship costs little.
  bool offer(Need need, const Frame& frame, const std::function<bool(const SharedMap&)>& accepts);
  // The next call will search them all again.
  void start_over();

 private:
  std::vector<std::filesystem::path> packs_;
  Open open_;
  std::mutex mutex_;
  std::vector<SharedMap> accepted_;
  std::array<bool, 2> searched_in_vain_{};  // By need.
  std::size_t next_ = 0;
};

}  // namespace crewpilot
