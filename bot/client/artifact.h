// The zip of its logs that a hosted player leaves behind.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "base/result.h"

namespace crewpilot::client {

class Artifact {
 public:
  static constexpr std::uintmax_t kMostBytes = 200'000'000;

  static Result<std::unique_ptr<Artifact>> open(std::string url);
  ~Artifact();

  // A temporary folder, for logs that have no other. It is removed with the artifact.
  [[nodiscard]] const std::filesystem::path& scratch() const { return scratch_; }
  // Takes each log that this process begins, from any thread. Other seats' logs may lie in the same folder.
  void add(const std::filesystem::path& log);
  // Once the logs are finished. It sends the newest that fit, and returns how many; with none, it sends
  // nothing.
  [[nodiscard]] Result<int> deliver(std::chrono::milliseconds limit) const;
  // Removes the temporary files, for a process that will not get as far as the destructor.
  void discard() const;

 private:
  Artifact(std::string url, std::filesystem::path scratch)
      : url_(std::move(url)), scratch_(std::move(scratch)) {}
  [[nodiscard]] std::vector<std::filesystem::path> newest_that_fit() const;

  std::string url_;
  std::filesystem::path scratch_;
  mutable std::mutex mutex_;
  std::vector<std::filesystem::path> logs_;  // The oldest first.
};

}  // namespace crewpilot::client
