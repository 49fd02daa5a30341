// The zip of its logs that a hosted player leaves behind.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <set>
#include <string>

#include "game/result.h"

namespace crewpilot::client {

class Artifact {
 public:
  static constexpr std::uintmax_t kMostBytes = 200'000'000;

  // The logs are those that appear in `folder` from now on. If it is empty, a temporary one serves.
  static Result<std::unique_ptr<Artifact>> open(std::string url, const std::filesystem::path& folder);
  ~Artifact();
  Artifact(const Artifact&) = delete;
  Artifact& operator=(const Artifact&) = delete;

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  // Once the logs are finished. It sends the newest that fit, and returns how many; with none, it sends
  // nothing.
  [[nodiscard]] Result<int> deliver(std::uintmax_t most_bytes = kMostBytes,
                                    std::chrono::seconds since_game = {}) const;
  // A hosted player has 30 s from the end of its game in which to exit.
  static std::chrono::seconds time_to_upload(std::chrono::seconds since_game);
  // Removes the temporary files, for a process that will not get as far as the destructor.
  void discard() const;

 private:
  Artifact() = default;

  std::string url_;
  std::filesystem::path scratch_, folder_;
  std::set<std::filesystem::path> earlier_;
};

}  // namespace crewpilot::client
