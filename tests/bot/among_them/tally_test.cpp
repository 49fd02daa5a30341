// Votes for the outcome, answers to accusations, and meetings that are not worth calling.
#include <gmock/gmock.h>

#include "tests/bot/among_them/deck.h"

namespace crewpilot::among_them {
namespace {

using test::deck;
using test::Scrimmage;

constexpr int kSkip = kSkipVote;
// The bot is crew among eight, and sees nothing.
constexpr const char* kAmongEight = R"("minPlayers": 8, "slots": [{"role": "crew"}, {"role": "imposter"}])";

// The votes of the seats from 1.
void set_votes(Scrimmage& s, const std::vector<int>& votes) {
  for (int seat = 1; seat <= std::ssize(votes); ++seat) s.player(seat).vote = votes[seat - 1];
}

// Whom the meeting ejects, or -1.
int ejected_after(Scrimmage& s) {
  EXPECT_TRUE(s.until(Screen::kVoteResult, 400));
  return s.state().ejected;
}

TEST(Tally, ItTiesTheVoteToSaveItself) {
  Scrimmage s({deck(), kAmongEight});
  s.call_meeting();
  set_votes(s, {0, 0, 0, 6, 6, 7, kSkip});
  EXPECT_EQ(ejected_after(s), -1);
  EXPECT_EQ(s.player(0).vote, 6);
  EXPECT_THAT(s.stages, testing::Contains("tactical"));
}

TEST(Tally, ItSkipsWhenThatIsWhatSavesIt) {
  Scrimmage s({deck(), kAmongEight});
  s.call_meeting();
  set_votes(s, {0, 0, 0, 0, kSkip, kSkip, kSkip});
  EXPECT_EQ(ejected_after(s), -1);
}

TEST(Tally, ItJoinsThePileThatCanCarryThoughAnotherPlayerIsAsLikely) {
  Scrimmage s({deck(), kAmongEight});
  s.call_meeting();
  for (const int liar : {1, 2}) s.game().chat(liar, "saw red vent");
  set_votes(s, {kSkip, kSkip, 2, 2, 2, kSkip, 2});
  EXPECT_EQ(ejected_after(s), 2);
}

TEST(Tally, WithNobodyToAccuseItWaitsForTheOthersButNotForEver) {
  Scrimmage s({deck(), kAmongEight});
  s.call_meeting();
  s.run(BotSettings().vote_patience - 10);
  s.player(3).vote = kSkip;
  s.run(BotSettings().vote_patience - 10);
  EXPECT_EQ(s.player(0).vote, kNoVote);
  s.run(20);
  EXPECT_EQ(s.player(0).vote, kSkip);
}

TEST(Tally, AnImposterTiesTheVoteToSaveItsPartner) {
  Scrimmage s({deck(), test::as_imposter("")});
  s.call_meeting();
  set_votes(s, {kSkip, 1, 1, 1, 2, 2});
  EXPECT_EQ(ejected_after(s), -1);
}

TEST(Speaker, AnswersAnAccusation) {
  Scrimmage s({deck(), test::as_crew("[0]")});
  ASSERT_TRUE(s.until([&] { return s.player(0).progress > 2; }, 200));
  s.call_meeting();
  s.run(20);
  s.game().chat(3, "red sus");
  s.run(120);
  EXPECT_EQ(s.state().messages.back().text, "red is clear. I was in West");
}

TEST(Button, ProofIsNotTakenToATableThatNeverVotes) {
  for (const int ballot : {kSkip, 1}) {
    // In Crewrift the button buys no time, so only the vote can make it worthwhile.
    Scrimmage s({.map = deck(),
                 .config = test::as_crew("[2]", R"("taskCompleteTicks": 400, "buttonCalls": 9, )"),
                 .is_crewrift = true});
    for (int meeting = 0; meeting < 4; ++meeting) {
      s.call_meeting();
      // With votes, the meeting ends level.
      set_votes(
          s, {ballot == kSkip ? kSkip : 2, ballot == kSkip ? kSkip : 1, ballot == kSkip ? kSkip : 2, ballot});
      ASSERT_TRUE(s.until(Screen::kPlaying, 600));
      ASSERT_EQ(s.state().ejected, -1);
    }
    for (int seat = 1; seat < 5; ++seat) s.place(seat, {});
    ASSERT_TRUE(s.until([&] { return s.player(0).progress > 2; }, 200));
    s.place(1, {168, 92});
    s.run(2);
    s.press(1, kB);
    s.run(600);
    EXPECT_EQ(s.stages.contains("button"), ballot != kSkip);
  }
}

}  // namespace
}  // namespace crewpilot::among_them
