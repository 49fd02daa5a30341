// What the bot remembers of the game that it is in.
#pragma once

#include <string>

#include "bot/among_them/chat.h"
#include "bot/among_them/clues.h"
#include "maps/map.h"

namespace crewpilot::among_them {

struct Contact {
  WorldPos position;
  Offset step;  // Since the frame before; none if they were not on it.
  int tick = 0;
};

// What is known of whoever has one colour.
struct Person {
  bool dead = false;
  bool teammate = false;           // A fellow imposter.
  std::optional<Contact> contact;  // Lasts until their place is looked at and they are not there.
};

struct Meeting {
  int began = 0;
  Transcript transcript;
};

struct Beliefs {
  int tick = 0;  // Frames since the bot was made.
  int game = 0;  // Goes up whenever all of the rest is forgotten.

  std::optional<Role> role;
  std::optional<Color> self;
  bool alive = true;
  std::array<Person, kColorCount> people;
  std::vector<Clue> clues;
  int clock = 0;  // Frames since play began.
  std::optional<int> seated;
  int dead_at_meeting = 0;  // By the end of the last one.

  // These last from one meeting to the end of the next.
  int round = 0;
  int round_began = 0;  // By the clock.
  std::vector<Figure> bodies;
  std::vector<std::string> rooms_visited;  // The last few, the newest last.
  std::optional<Meeting> meeting;

  void update(const Observation& seen, const Map& map, const Rules& assumed);

  [[nodiscard]] bool sees(Color color) const {
    return people[color].contact && people[color].contact->tick == tick;
  }

 private:
  void forget_game();
  void begin_round();
  void update_play(const PlayView& view, const Map& map, const Rules& assumed);
  void update_vote(const VoteView& view);

  Screen last_screen_ = Screen::kUnknown;
  PlayView last_view_;
};

}  // namespace crewpilot::among_them
