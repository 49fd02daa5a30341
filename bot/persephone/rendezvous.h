// Gets two players who share nothing but the screen into one whisper.
#pragma once

#include "bot/persephone/policy.h"

namespace crewpilot::persephone {

// Each team has its own side of the room: the Shades the west and the Nymphs the east.
enum class Business { kSwap, kHandover };
// In the lane round the edge, where no obstacle stands and nobody is put down.
WorldPos meeting_spot(Team team, Business business, int room_size);

struct Date {
  int other = 0;
  bool opens = false;            // The other asks to enter.
  std::optional<WorldPos> spot;  // With none agreed, it goes to wherever the other is.
};

class Rendezvous {
 public:
  // Outside a whisper. The position must be known.
  Intent approach(const Situation& now, const Date& date);
  // In a whisper that lacks the one it is for: admits any of `welcome` who asks. Nothing when it is time to
  // leave.
  std::optional<Intent> keep_the_door(const Situation& now, Players welcome);
  // With nothing to do, it leaves the meeting spots free.
  static Intent stand_clear(const Situation& now);

 private:
  Intent search(const Situation& now);
  Intent open(const Situation& now, int other);

  std::optional<WorldPos> lookout_;  // Where it is going, to see more of the room or to be out of earshot.
  bool is_shifting_ = false;
  int trips_ = 0;
  Players avoided_;  // They have pushed in, so it opens no more whispers within their earshot.
};

}  // namespace crewpilot::persephone
