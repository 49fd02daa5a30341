// A server's settings, in the game's own JSON.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/result.h"
#include "game/persephone/rules.h"
#include "game/persephone/vocabulary.h"

namespace crewpilot::persephone {

// The real game has no limit on players. From index kMaxPlayers on, a player looks like an earlier one.
inline constexpr int kMaxSeats = 100;

struct Card {
  Role role = Role::kShade;
  Team team = Team::kShades;
  friend bool operator==(Card, Card) = default;
};

struct Round {
  double seconds = 15;
  int psychopomps = 1;  // How many leave each room after it.
  friend bool operator==(Round, Round) = default;
};

// In ticks.
struct Cooldowns {
  std::array<int, kItemCount> items = [] {
    std::array<int, kItemCount> all{};
    all.fill(kItemCooldownTicks);
    return all;
  }();
  int whisper = kWhisperCooldownTicks;
  int shout = kShoutCooldownTicks;
  friend bool operator==(const Cooldowns&, const Cooldowns&) = default;
};

// The four key roles, and then equal numbers of plain Shades and Nymphs.
std::vector<Card> standard_deck(int players);

struct Config {
  std::vector<Card> deck = standard_deck(10);  // One for each player.
  std::vector<Round> rounds = std::vector<Round>(3);
  std::optional<int> obstacles;  // In each room.
  Cooldowns cooldowns;
  int chat_line_length = kChatLineLength;
  bool fast_timers = false;
  std::string room_a_prefix;  // Players whose names start with it go to room 0 first.

  std::uint64_t seed = 1;
  std::vector<std::string> tokens;  // One for each slot of a tournament; none in free play.
  int max_games = 0;                // Free play only; 0 is endless. Not in the real game.
  std::vector<std::string> unknown_keys;

  [[nodiscard]] int players() const { return static_cast<int>(deck.size()); }
  [[nodiscard]] bool is_tournament() const { return !tokens.empty(); }
  [[nodiscard]] Timers timers() const { return fast_timers ? kFastTimers : Timers{}; }
};

// `source` is inline JSON or the name of a file.
Result<Config> load_config(const std::string& source);

// The JSON of the settings that affect play and are not the defaults. Equal rules give equal text.
std::string changed_rules_json(const Config& config);

}  // namespace crewpilot::persephone
