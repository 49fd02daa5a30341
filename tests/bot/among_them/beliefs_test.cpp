// Chat, and knowing that it is dead.
#include <gmock/gmock.h>

#include "tests/bot/among_them/deck.h"
#include "tests/support/bots.h"

namespace crewpilot::among_them {
namespace {

using test::Stage;

PolicyBot new_bot(const BotSettings& settings = {}) {
  return {{test::deck()}, test::policy_named(policies(), "default"), 1, settings};
}

Stage three_players(Screen phase) {
  Stage stage(test::deck(), phase);
  for (const Color color : {test::kRed, test::kLime, test::kBlack}) stage.add(color, {100, 40 + 5 * color});
  return stage;
}

TEST(Chat, RivalChatWrapsFillsTheFirstRowOrRepeatsWordForWord) {
  const std::vector<ChatMessage> said = {
      {test::kLime, "red sus"},
      {test::kLime, "red sus"},
      {test::kBlack, "red sus"},
      {test::kBlack, std::string(60, 'm')},
      {test::kLime,
       "a long message that has to wrap round onto a second line and then onto a third one as well"},
      {test::kLime, "red sus"},
      {test::kRed, "no"},
      {test::kLime, "red sus"},
      {test::kRed, "no"},
  };
  Stage stage = three_players(Screen::kVoting);
  PolicyBot bot = new_bot();
  std::vector<ChatLine> want;
  for (const ChatMessage& message : said) {
    stage.state.messages.push_back(message);
    if (stage.state.messages.size() > kChatMessagesKept)
      stage.state.messages.erase(stage.state.messages.begin());
    want.push_back({message.color, message.text});
    for (int frame = 0; frame < 3; ++frame) bot.observe(stage.frame());
  }
  EXPECT_TRUE(std::ranges::equal(bot.beliefs().meeting->transcript.lines(), want));
}

TEST(Beliefs, RivalItWasEjectedOrKilledWithTheGhostIconHidden) {
  const auto is_dead_after = [](const Picture& picture) {
    PolicyBot bot = new_bot();
    bot.observe(three_players(Screen::kPlaying).frame());
    EXPECT_TRUE(bot.beliefs().alive);
    bot.observe(Stage::packed(picture));
    return !bot.beliefs().alive;
  };
  Stage stage = three_players(Screen::kVoteResult);
  stage.state.ejected = 1;
  EXPECT_FALSE(is_dead_after(stage.picture()));
  stage.state.ejected = 0;
  EXPECT_TRUE(is_dead_after(stage.picture()));

  stage.state.players[0].alive = false;
  stage.state.phase = Screen::kVoting;
  EXPECT_TRUE(is_dead_after(stage.picture()));

  stage.state.phase = Screen::kPlaying;
  for (const ScreenPos hidden : {play::kStatusIcon, play::kViewer + play::kSpriteOffset}) {
    Picture picture = stage.picture();
    picture.fill(play::sprite_box(hidden), 5);
    EXPECT_TRUE(is_dead_after(picture));
  }
}

TEST(Beliefs, NotesAKillInFramesThatItNeverAnswered) {
  Stage stage = three_players(Screen::kPlaying);
  stage.state.players[1].motion.position = {120, 90};
  stage.state.players[2].motion.position = {134, 90};
  PolicyBot bot = new_bot();
  bot.observe(stage.frame());
  stage.state.players[1].alive = false;
  stage.state.bodies.push_back({test::kLime, {120, 90}});
  bot.observe(stage.frame());
  stage.state.players[2].motion.position = {400, 90};
  for (int frame = 0; frame < 9 * kTicksPerSecond; ++frame) bot.observe(stage.frame());
  bot.act();
  EXPECT_EQ(bot.why().stage, "report");
  ASSERT_EQ(bot.beliefs().clues.size(), 1);
  EXPECT_EQ(std::pair(bot.beliefs().clues[0].kind, bot.beliefs().clues[0].suspect),
            std::pair(Clue::Kind::kKill, test::kBlack));
}

TEST(Bot, ASettingTakesEffectWhereItIsUsed) {
  for (const int patience : {10, 30}) {
    PolicyBot bot = new_bot({.vote_patience = patience});
    bot.observe(three_players(Screen::kPlaying).frame());
    Stage stage = three_players(Screen::kVoting);
    stage.state.players[0].cursor = 3;
    int ticks = 0;
    for (bot.observe(stage.frame()); bot.act().buttons != kA && ticks < 100; ++ticks)
      bot.observe(stage.frame());
    EXPECT_EQ(ticks, patience);
  }
}

}  // namespace
}  // namespace crewpilot::among_them
