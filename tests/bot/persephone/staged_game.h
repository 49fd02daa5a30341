// Bots and set scenes for tests of Persephone's Escape in the arena.
#pragma once

#include "bot/persephone/pixel_bot.h"
#include "tests/support/bots.h"
#include "tests/support/match.h"

namespace crewpilot::persephone {

inline std::unique_ptr<Bot> bot_with(const std::string& policy, std::uint64_t seed) {
  return test::persephone_bots(policy)(seed);
}
inline test::PersephoneMatch::SeatFiller all(const std::string& policy) {
  return [policy](int /*player*/, std::uint64_t seed) { return bot_with(policy, seed); };
}

using Decide = std::function<Intent(const Situation&)>;
inline PolicyMaker policy_from(const Decide& decide) {
  struct Script final : Policy {
    explicit Script(Decide with) : script(std::move(with)) {}
    Intent decide(const Situation& now) override { return script(now); }
    Decide script;
  };
  return [decide] { return std::make_unique<Script>(decide); };
}
inline std::unique_ptr<Bot> scripted(const Decide& decide, std::uint64_t seed) {
  return std::make_unique<PixelBot>(policy_from(decide), seed);
}

// Players 0 to 3 are Hades, Cerberus, Persephone and Demeter, and the others are Shades and Nymphs in turn.
// `rooms` has a digit for each, and `leaders` are the first round's.
struct StagedGame {
  StagedGame(std::string_view rooms, std::array<int, 2> leaders,
             const test::PersephoneMatch::SeatFiller& fill, int latency = 0, int rounds = 3,
             std::uint64_t seed = 1)
      : match(config_for(static_cast<int>(rooms.size()), rounds, seed), fill, {.latency = latency}) {
    while (state().phase == Phase::kLobby && state().timer != 1) match.step();
    // No frame may show the deal that is being replaced.
    while (state().phase == Phase::kLobby) match.game().step();
    for (int i = 0; i < state().count(); ++i) {
      const Team team = (i < 4 ? i / 2 : i % 2) == 0 ? Team::kShades : Team::kNymphs;
      state().players[i].card = {i < 4 ? static_cast<Role>(i) : plain_role_of(team), team};
      state().players[i].room = rooms[i] - '0';
    }
    for (; state().intro_page < 3; ++state().intro_page) match.step();
    match.step();
    while (state().phase != Phase::kPlaying) match.game().step();
    for (int i = 0; i < state().count(); ++i) state().players[i].leader = i == leaders[0] || i == leaders[1];
    for (const int room : {0, 1}) state().rooms[room].messages.back().sprites = {leaders[room]};
  }
  static Config config_for(int players, int rounds, std::uint64_t seed) {
    return {.deck = standard_deck(players), .rounds = std::vector<Round>(rounds), .seed = seed};
  }
  State& state() { return match.game().edit_state(); }
  void run_to(Phase phase) {
    while (state().phase != phase) match.step();
  }

  test::PersephoneMatch match;
};

}  // namespace crewpilot::persephone
