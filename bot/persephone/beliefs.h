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
  int last_line = 0;   // The tick on which its messages last changed.
  Players askers;      // Those who have asked to enter, and are not in.
  std::optional<Who> first_asker;
  int asked_at = 0;  // When `first_asker` came to the head of the queue.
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
  // The members of its whisper, beyond `wanted`, with whom it could still swap roles.
  [[nodiscard]] Players bystanders(Players wanted) const;
  // Whether the phase could run out within so many ticks.
  [[nodiscard]] bool may_end_within(int ticks) const;
  // Whether there are enough others in the room who could make this player its leader during the selection.
  [[nodiscard]] bool may_be_voted_in(const Observation& seen) const;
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
  std::array<std::optional<int>, kMaxPlayers> votes;  // By voter, since the leader last changed.
  int votes_changed_at = 0;
  // Its own last line in the room since anybody arrived: empty for none, and nothing if that is out of view.
  std::optional<std::string> own_shout;
  std::optional<Company> company;
  bool has_news = false;  // There are shouts that it has not read.
  int read_at = -1;       // When it last had the shouts before it.

 private:
  void note_phase(const Observation& seen);
  void note_clock(int seconds);
  void note_self(const Observation& seen);
  void note_role(int player, Role role, Person::Proof proof);
  void note_badge(const Who& who, const Badge& badge, const Briefing& briefing);
  void note_claim(const Line& line, const Line* before);
  void note_world(const Observation& seen);
  void note_shouts(const Observation& seen);
  void note_room_lines(const Observation& seen);
  void note_whisper(const Observation& seen);
  void note_info(const Observation& seen);
  void note_exchange(const Observation& seen);
  void place(const Who& who, std::optional<int> in);

  std::vector<Line> lines_;  // As last read.
  Strip strip_;
  std::optional<int> seconds_;
  int clock_seen_at_ = 0;
  bool is_end_exact_ = false;    // The clock has been seen to change in this phase.
  int most_lost_frames_ = 0;     // In one second.
  int larger_room_ = 0;          // With an odd number of players.
  bool is_swap_uneven_ = false;  // In this round's exchange.
};

}  // namespace crewpilot::persephone
