// What a player has made of the game so far: who is who, who is where, and how its own business stands.
#pragma once

#include <array>
#include <bitset>

#include "bot/persephone/speech.h"
#include "perception/persephone/observation.h"

namespace crewpilot::persephone {

using Players = std::bitset<kMaxPlayers>;  // By index.

struct Person {
  enum class Proof { kNone, kHearsay, kOwnWord, kBadge, kInfo };  // From the weakest.

  std::optional<Role> role;  // The key role that it fills, or its team's plain one.
  Proof proof = Proof::kNone;
  Claim::Plan plan = Claim::Plan::kNone;  // The last that it announced.
  bool speaks = false;                    // It has said who it is.
  bool swapped = false;                   // Roles, with this player.
  std::optional<int> room;

  WorldPos position;
  int seen_tick = -1;  // When it was last at `position` in this room; -1 for not in this round.
  int moved_tick = 0;
  bool whispering = false;

  [[nodiscard]] bool is_on(Team team) const { return role && team_of(*role) == team; }
};

// The whisper that this player is in.
struct Company {
  Players others;
  int last_event = 0;  // The tick on which somebody last came, went or swapped.
  int last_entry = 0;  // An entry erases all offers.
  int swaps = 0;
  Players maybe_swapped;  // Those present at a swap among more than two.
  Players showed;
  bool info_is_stale = false;  // A role has been disclosed since the info view was last seen.
};

struct Beliefs {
  void update(const Observation& seen);

  [[nodiscard]] bool is_here(int player) const { return room && people[player].room == room; }
  [[nodiscard]] bool sees(int player) const { return people[player].seen_tick == tick; }
  // Somebody in this room who is thought to fill `role`, by the best proof.
  [[nodiscard]] std::optional<int> here_as(Role role) const;
  [[nodiscard]] int count_here(Team team) const;
  // How many in this room have no known role, seen or not.
  [[nodiscard]] int strangers_here() const;
  // Whether that team's key pair is known, or has claimed, to have swapped.
  [[nodiscard]] bool has_qualified(Team team) const;
  [[nodiscard]] const Person& me() const { return people[self]; }
  // It knows who and where it is.
  [[nodiscard]] bool is_ready() const { return self >= 0 && room && me().role; }

  int tick = 0;
  int game = 0;
  Phase phase = Phase::kLobby;
  int round = 0;
  int round_began = 0;
  std::optional<int> round_seconds;  // Its length.
  std::optional<int> phase_ends;     // The tick, to within the last second's rounding.
  int self = -1;
  std::optional<int> room;
  int population = 0;  // Of this room.
  std::optional<int> leader;
  std::array<Person, kMaxPlayers> people;
  std::optional<Company> company;
  bool has_news = false;  // There are shouts that it has not read.
  int read_at = -1;       // When it last had the shouts before it.

 private:
  void note_phase(const Observation& seen);
  void note_self(const Observation& seen);
  void note_role(int player, Role role, Person::Proof proof);
  void note_badge(const Who& who, const Badge& badge, const Briefing& briefing);
  void note_claim(const Line& line);
  void note_world(const Observation& seen);
  void note_shouts(const Observation& seen);
  void note_whisper(const Observation& seen);
  void note_info(const Observation& seen);
  void note_exchange(const Observation& seen);
  void place(const Who& who, std::optional<int> in);

  std::vector<Line> lines_;  // As last read.
  Strip strip_;
  std::optional<int> seconds_;
};

}  // namespace crewpilot::persephone
