// The games that were recorded from the real simulator.
#pragma once

#include <array>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "game/bitscreen/frame.h"

namespace crewpilot::test {

inline constexpr std::array kRecordings = {"eight",   "leavers",           "odd-colors",
                                           "retuned", "sixteen",           "solo",
                                           "vanta9",  "rival-evidencebot", "rival-nottoodumb"};

struct Recording {
  explicit Recording(std::string folder);

  // From the tick on which the slot joined.
  [[nodiscard]] std::vector<Frame> frames(int slot) const;

  std::string name;
  nlohmann::json episode;
  std::vector<nlohmann::json> ticks;
};

}  // namespace crewpilot::test
