// The games of Persephone's Escape that were recorded from the real simulator.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "game/bitscreen/frame.h"

namespace crewpilot::test {

inline constexpr std::array kPersephoneRecordings = {"01-p6-host",     "02-p10-default", "03-p12-leader",
                                                     "04-p16-guest",   "05-p20-usurp",   "06-p24-corners",
                                                     "07-p8-spy-fast", "08-p14-clutter"};

struct PersephoneRecording {
  explicit PersephoneRecording(const std::string& name);

  // As JSON text, which takes a twentieth of the memory of its parsed form.
  std::string episode;
  std::vector<std::string> truth;  // One for each frame.
  std::vector<Frame> frames;
};

}  // namespace crewpilot::test
