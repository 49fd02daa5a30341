// The games that were recorded from Crewrift's real server.
#pragma once

#include <array>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "game/message.h"

namespace crewpilot::test {

inline constexpr std::array kCrewriftRecordings = {
    "prime",         "prime-stock", "prime-mixed", "classic", "hunt-isolated", "vote-basic",
    "task-pressure", "reconnect",   "retuned",     "solo",    "sixteen"};

// The `crewrift` folder beside game_data().
std::filesystem::path crewrift_data();

struct CrewriftRecording {
  struct Received {
    int tick = 0;
    StoredMessage message;
  };

  explicit CrewriftRecording(const std::string& name);

  [[nodiscard]] std::filesystem::path stream_file(int slot) const;
  // The slot must be one of the episode's `viewers`.
  [[nodiscard]] std::vector<Received> stream(int slot) const;
  // From 1.
  [[nodiscard]] nlohmann::json tick(int number) const { return nlohmann::json::parse(ticks.at(number - 1)); }

  std::filesystem::path folder;
  nlohmann::json episode;
  std::vector<std::string> ticks;  // Lines of JSON.
};

}  // namespace crewpilot::test
