// Brings two players into one whisper, though they share nothing but the screen.
#pragma once

#include "bot/persephone/policy.h"

namespace crewpilot::persephone {

enum class MeetingPurpose { kSwap, kHandover };
// The Shades meet at the west wall and the Nymphs at the east, in the lane where no obstacle or spawn is.
WorldPos meeting_spot(Team team, MeetingPurpose purpose, int room_size);

struct Meeting {
  int other = 0;
  bool opens = false;            // The bot opens the whisper, and the other asks to enter.
  std::optional<WorldPos> spot;  // If unset, the bot walks to the other player.
};

class Rendezvous {
 public:
  // Call this outside a whisper, when the bot's position is known.
  Intent approach(const Situation& now, const Meeting& meeting);
  // Waits in a whisper, and admits any of `welcome` who asks. Returns nullopt when it is time to leave.
  std::optional<Intent> wait_and_admit(const Situation& now, Players welcome);
  // Moves an idle bot away from the meeting spots.
  static Intent stand_clear(const Situation& now);

 private:
  Intent search(const Situation& now);
  Intent open(const Situation& now, int other);

  std::optional<WorldPos> lookout_;  // The goal while it searches the room or moves out of earshot.
  bool is_shifting_ = false;
  int trips_ = 0;
  Players avoided_;  // Unwanted players who asked to enter. No whisper is opened within their earshot.
};

}  // namespace crewpilot::persephone
