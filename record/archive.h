// A folder that logs are recorded into.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "base/result.h"
#include "record/tick.h"

namespace crewpilot::record {

// A log that cannot be written stops with a warning, and whoever feeds it carries on.
class Archive {
 public:
  enum class Pace {
    // add() never waits. One thread writes every log, and each frame is on disk about a second after it came.
    kLive,
    // add() does the writing, so nothing is ever dropped. Each log may be on a thread of its own.
    kPatient,
  };
  struct Settings {
    std::filesystem::path folder;
    Pace pace = Pace::kLive;
    std::function<void(const std::string&)> warn;  // Called once at most, from any thread.
    // Live frames that may wait for the disk, about 9 KB each. A log that would add to that many stops.
    int most_waiting = 24'000;
    // If set, it is called with each log's path once the file is there, from any thread.
    std::function<void(const std::filesystem::path&)> on_created;
  };

  // Makes the folder, and checks that it can be written.
  static Result<std::shared_ptr<Archive>> open(Settings settings);
  // It must outlive its sinks. It returns when all that they were given is written.
  virtual ~Archive() = default;

  // The log is STEM.sqlite, or STEM-2.sqlite if that is taken.
  virtual std::unique_ptr<Sink> begin(const std::string& stem, LogInfo info) = 0;
};

}  // namespace crewpilot::record
