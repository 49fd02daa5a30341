// The games most worth watching, and the commands that open each at the moment that decided it.
#pragma once

#include "review/report/report.h"

namespace crewpilot::review {

// No text in it has a control character.
struct WatchedGame {
  const selfplay::Moment* at = nullptr;  // It points into the summary.
  selfplay::Weakness weakness = selfplay::Weakness::kNone;
  std::string title, moment;
  std::vector<std::string>
      commands;      // For a shell, in order. There are none if the game cannot be had again.
  std::string note;  // Why not, or what else to know. It may be empty.
};

// The plainest cases of the leading findings; or with none, the quickest losses.
std::vector<WatchedGame> games_to_watch(const Report& report, const selfplay::Summary& summary);

// Text as one word of a command.
std::string shell_word(std::string_view text);

}  // namespace crewpilot::review
