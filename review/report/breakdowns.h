// How each player played in each role, as short lists that the text prints and the page draws as bars.
#pragma once

#include "selfplay/results/summary.h"

namespace crewpilot::review {

struct Breakdown {
  enum class Tone { kPlain, kGood, kBad };
  struct Bar {
    std::string label, value;
    double share = 0;  // From 0 to 1.
    Tone tone = Tone::kPlain;
  };

  std::string title;
  std::string note;  // It may be empty, or else `bars` may.
  std::vector<Bar> bars;
};

struct ProfileSheet {
  const selfplay::Profile* profile = nullptr;
  Side role;
  std::string player;
  std::string record;  // "won 3 of 4 games"
  std::vector<Breakdown> parts;
};

inline constexpr std::size_t kMostSheets = 32;

// By player, and then by role.
std::vector<ProfileSheet> profile_sheets(const selfplay::Summary& summary);

}  // namespace crewpilot::review
