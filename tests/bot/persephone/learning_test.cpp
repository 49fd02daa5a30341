// The bot goes by the rules that it sees, and doubts those that it has not.
#include <gmock/gmock.h>

#include "tests/bot/persephone/staged_game.h"

namespace crewpilot::persephone {
namespace {

using Act = Intent::Act;

const PixelBot& bot_at(const test::PersephoneMatch& match, int player) {
  return dynamic_cast<const PixelBot&>(match.bot(player));
}

TEST(PersephoneLearning, ReadsEveryPageOfAnIntroThatLastsOneSecond) {
  for (const int rounds : {1, 2, 4, 5}) {
    for (const selfplay::LinkSettings link : {selfplay::LinkSettings{}, {6, 3}, {12, 1}}) {
      test::PersephoneMatch match(
          {.deck = standard_deck(6), .rounds = std::vector<Round>(rounds, {2.5, 1}), .fast_timers = true},
          all("default"), link);
      while (match.game().state().phase != Phase::kPlaying) match.step();
      const Observation& seen = bot_at(match, 3).observation();
      EXPECT_THAT(seen.briefing.rounds, testing::SizeIs(rounds)) << link.latency;
      EXPECT_THAT(seen.briefing.roles, testing::SizeIs(6));
      EXPECT_EQ(seen.self, 3);
    }
  }
}

TEST(PersephoneLearning, AnyRoundMayBeTheLastIfTheScheduleWasMissed) {
  int decisions = 0;
  const auto doubt = [&](const Situation& now) {
    ++decisions;
    EXPECT_TRUE(now.seen.briefing.rounds.empty() && now.may_be_last_round() && !now.is_last_round());
    return Intent{};
  };
  test::PersephoneMatch match(
      {.deck = standard_deck(4), .rounds = std::vector<Round>(4, {3, 1}), .fast_timers = true},
      [&](int /*player*/, std::uint64_t seed) { return scripted(doubt, seed); }, {.latency = 25});
  while (!match.game().state().outcome) {
    EXPECT_FALSE(match.bot(0).status().game_may_end) << "the result comes first";
    match.step();
  }
  EXPECT_GT(decisions, 0);
}

TEST(PersephoneLearning, ShoutsAsSoonAsTheServerLetsIt) {
  for (const int cooldown : {0, 100, 240, 400}) {
    Config config{.deck = standard_deck(4), .rounds = {{30, 1}, {1, 1}}, .fast_timers = true};
    config.deck[2].role = Role::kShade;  // So Hades finds that it is alone, and has more to say.
    config.cooldowns.shout = cooldown;
    test::PersephoneMatch match(config, all("default"), {.latency = 2});
    while (match.game().state().phase != Phase::kSelect) match.step();
    std::vector<int> ticks;
    for (const Room& room : match.game().state().rooms) {
      for (const ChatMessage& message : room.messages) {
        if (message.text.starts_with("I AM HADES")) ticks.push_back(message.tick);
      }
    }
    ASSERT_THAT(ticks, testing::SizeIs(2)) << cooldown;
    EXPECT_LT(ticks[1] - ticks[0], cooldown + 2 * kTicksPerSecond);
  }
}

TEST(PersephoneLearning, LearnsAnItemsCooldownByTrying) {
  for (const int cooldown : {60, 400}) {
    int learnt = 0;
    const auto show = [&](const Situation& now) {
      learnt = now.cooldown(Item::kShowRole).length();
      if (!now.beliefs.company) return Intent{Act::kOpenWhisper};
      return Intent{.act = now.can_use(Item::kShowRole) ? Act::kUse : Act::kStay, .item = Item::kShowRole};
    };
    Config config{.deck = {{}}, .rounds = {{25, 1}}, .fast_timers = true};
    config.cooldowns.items.fill(cooldown);
    test::PersephoneMatch match(config,
                                [&](int /*player*/, std::uint64_t seed) { return scripted(show, seed); });
    while (match.game().state().phase != Phase::kPlaying || match.game().state().timer > 1) match.step();
    EXPECT_NEAR(learnt, cooldown, 2 * kTicksPerSecond);
    EXPECT_GE(match.game().state().whispers.begin()->second.messages.size(), 600 / (cooldown + 48) + 1);
  }
}

TEST(PersephoneLearning, ReadsAClaimThatShortLinesCutInTwo) {
  for (const int length : {7, 8, 10}) {
    test::PersephoneMatch match(
        {.deck = standard_deck(6), .rounds = {{2, 1}}, .chat_line_length = length, .fast_timers = true},
        all("default"));
    while (match.game().state().phase != Phase::kSelect) match.step();
    for (int player = 0; player < match.seats(); ++player) {
      if (length > 7 || match.game().state().players[player].card.role != Role::kPersephone) {
        EXPECT_TRUE(bot_at(match, player).beliefs().me().speaks) << length << ", player " << player;
      }
    }
  }
}

TEST(PersephoneLearning, KnowsTheRoomsPopulationAfterAnUnevenSwap) {
  const struct {
    int players, psychopomps, latency;
  } cases[] = {{3, 1, 0}, {5, 1, 0}, {5, 2, 0}, {5, 2, 25}, {6, 4, 0}, {9, 3, 0}, {9, 4, 0}};
  for (const auto& c : cases) {
    SCOPED_TRACE(fmt::format("{} players, {} psychopomps", c.players, c.psychopomps));
    Config config{.deck = standard_deck(c.players),
                  .rounds = std::vector<Round>(3, {3, c.psychopomps}),
                  .fast_timers = true};
    test::PersephoneMatch match(config, all("idle"), {.latency = c.latency});
    for (const State& state = match.game().state(); !state.outcome; match.step()) {
      for (int player = 0; state.phase == Phase::kPlaying && state.timer == 1 && player < c.players;
           ++player) {
        EXPECT_EQ(bot_at(match, player).beliefs().population,
                  std::ranges::count(state.players, state.players[player].room, &Player::room))
            << "round " << state.round << ", player " << player;
      }
    }
  }
}

TEST(PersephoneLearning, PlaysDecksOfAnySize) {
  for (const int players : {1, 2, 26}) {
    test::PersephoneMatch match({.deck = standard_deck(players), .rounds = {{1.5, 1}}, .fast_timers = true},
                                all("default"));
    match.finish_game();
    EXPECT_EQ(match.seats(), players);
  }
}

}  // namespace
}  // namespace crewpilot::persephone
