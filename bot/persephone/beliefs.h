// What the bot believes about the game: each player's role and room, and the state of its own whisper.
#pragma once

#include <array>
#include <bitset>

#include "bot/persephone/speech.h"
#include "perception/persephone/observation.h"

namespace crewpilot::persephone {

using Players = std::bitset<kMaxPlayers>;  // By index.

struct Person {
  enum class Proof { kNone, kHearsay, kOwnWord, kBadge, kInfo };  // Weakest first.

  std::optional<Role> role;  // Their key role, or else their team's plain role.
  Proof proof = Proof::kNone;
  Claim::Plan plan = Claim::Plan::kNone;  // The last plan that they announced.
  bool speaks = false;                    // They have shouted their role.
  bool swapped = false;                   // They have swapped roles with this bot.
  std::optional<Team> color;  // The team that the info view lists them on, as after a colour swap.
  std::optional<int> room;

  WorldPos position;
  int seen_tick = -1;  // When last seen at `position` in this room; -1 if not in this round.
  int moved_tick = 0;
  bool whispering = false;

  [[nodiscard]] bool is_on(Team team) const { return role && team_of(*role) == team; }
  // Whether they could have any role of that team. A Spy's colour is false, but a Spy is not a key player.
  [[nodiscard]] bool may_be_key_of(Team team) const { return !role && color.value_or(team) == team; }
};

// The whisper that the bot is in.
struct Company {
  Players others;
  int last_event = 0;  // The tick on which somebody last came, went or swapped.
  int last_entry = 0;  // The tick of the last entry, which erases all offers.
  int last_line = 0;   // The tick on which its messages last changed.
  Players askers;      // Those who have asked to enter, and are not in.
  std::optional<Who> first_asker;
  int asked_at = 0;  // When `first_asker` came to the head of the queue.
  int swaps = 0;
  int color_swaps = 0;
  Players maybe_swapped;  // Those present at a swap among more than two.
  Players showed;
  bool info_is_stale = false;  // A role or team has been disclosed since the info view was last seen.
};

struct Beliefs {
  void update(const Observation& seen);

  [[nodiscard]] bool is_here(int player) const { return room && people[player].room == room; }
  [[nodiscard]] bool sees(int player) const { return people[player].seen_tick == tick; }
  // The player in this room with the strongest proof of having `role`, if any.
  [[nodiscard]] std::optional<int> here_as(Role role) const;
  [[nodiscard]] int count_here(Team team) const;
  // How many in this room have no known role, seen or not.
  [[nodiscard]] int strangers_here() const;
  // Whether that team's key pair is known, or has claimed, to have swapped.
  [[nodiscard]] bool has_qualified(Team team) const;
  // The members of the bot's whisper who are not in `wanted`, but could still take a role swap.
  [[nodiscard]] Players bystanders(Players wanted) const;
  // Whether the phase could end within `ticks`.
  [[nodiscard]] bool may_end_within(int ticks) const;
  // Whether there are enough others in the room who could make this player its leader during the selection.
  [[nodiscard]] bool may_be_voted_in(const Observation& seen) const;
  [[nodiscard]] const Person& me() const { return people[self]; }
  // Whether the bot knows its own index, role and room.
  [[nodiscard]] bool is_ready() const { return self >= 0 && room && me().role; }

  int tick = 0;
  int game = 0;
  Phase phase = Phase::kLobby;
  int round = 0;
  int round_began = 0;
  std::optional<int> round_seconds;  // The round's length.
  std::optional<int> phase_ends;     // A tick; the clock's rounding can put it up to a second off.
  int self = -1;
  std::optional<int> room;
  int population = 0;  // Of this room.
  std::optional<int> leader;
  std::array<Person, kMaxPlayers> people;
  std::array<std::optional<int>, kMaxPlayers> votes;  // By voter, since the leader last changed.
  int votes_changed_at = 0;
  // The bot's last shout since anyone entered the room: "" if none, nullopt if it is out of view.
  std::optional<std::string> own_shout;
  std::optional<Company> company;
  bool has_news = false;  // There are unread shouts.
  int read_at = -1;       // The last tick on which the shout view was open.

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
  int most_lost_frames_ = 0;     // The most frames lost in one second.
  int larger_room_ = 0;          // Which room has the extra player, if the total is odd.
  bool is_swap_uneven_ = false;  // This round's exchange changes which room is larger.
};

}  // namespace crewpilot::persephone
