// What others say is checked against the facts, and one stranger's word ejects nobody.
#include <gmock/gmock.h>

#include "tests/bot/among_them/deck.h"

namespace crewpilot::among_them {
namespace {

using test::deck;
using test::Scrimmage;

// Red, the bot, is crew among eight.
constexpr int kOrangeSeat = 1, kYellowSeat = 2, kPinkSeat = 4, kLimeSeat = 5, kBlueSeat = 6;
using Chat = std::vector<std::pair<int, std::string>>;

struct Heard {
  int vote;
  ByColor guilt;
};

Heard after(const Chat& chat, bool yellow_is_dead) {
  Scrimmage s(
      {deck(), R"("minPlayers": 8, "slots": [{"role": "crew"}, {"role": "imposter"}, {"role": "crew"}])"});
  s.player(kYellowSeat).alive = !yellow_is_dead;
  s.call_meeting();
  for (const auto& [seat, text] : chat) s.game().chat(seat, text);
  const int vote = s.await_vote();
  return {vote, s.bot().beliefs().guilt};
}

TEST(Hearsay, AnImpossibleClaimCountsAgainstItsSpeakerAlone) {
  const std::pair<const char*, bool> cases[] = {
      {"saw pink kill", false},           {"pink killed yellow", false},
      {"pink was by the body", false},    {"pink killed lime. pink sus", true},
      {"green was killed by pink", true},
  };
  for (const auto& [claim, yellow_is_dead] : cases) {
    const Heard heard = after({{kOrangeSeat, claim}}, yellow_is_dead);
    EXPECT_THAT(heard.vote, testing::AnyOf(kSkipVote, kOrangeSeat)) << claim;
    EXPECT_LE(heard.guilt[test::kPink], heard.guilt[test::kBlue] + 1e-9) << claim;
    EXPECT_GT(heard.guilt[test::kOrange], 1.5 * heard.guilt[test::kBlue]) << claim;
  }
}

TEST(Hearsay, OneStrangersWordIsNotEnoughHoweverItIsPut) {
  for (const char* claim :
       {"pink killed yellow", "yellow killed by pink", "saw pink vent. vote pink", "pink faked a task",
        "lime is clear, blue is safe, pink killed yellow", "pink and lime are both sus"}) {
    const Heard heard = after({{kOrangeSeat, claim}}, true);
    EXPECT_EQ(heard.vote, kSkipVote) << claim;
    EXPECT_GT(heard.guilt[test::kPink], heard.guilt[test::kLightBlue] * 0.9) << claim;
  }
}

TEST(Hearsay, AWitnessWhoNamesTheVictimFirstAccusesTheKiller) {
  const Heard heard = after({{kLimeSeat, "yellow killed by pink"}}, true);
  EXPECT_GT(heard.guilt[test::kPink], heard.guilt[test::kLime]);
  EXPECT_GT(heard.guilt[test::kPink], 1.2 * after({}, true).guilt[test::kPink]);
}

TEST(Hearsay, WitnessesWhoAgreeAreBelieved) {
  const Chat chat = {{kLimeSeat, "yellow killed by pink"}, {kBlueSeat, "I saw pink kill yellow"}};
  EXPECT_EQ(after(chat, true).vote, kPinkSeat);
}

TEST(Hearsay, NamingAVictimOrAColourThatIsNotPlayingSaysNothing) {
  const Heard heard = after({{kLimeSeat, "yellow sus"}, {kBlueSeat, "green sus"}}, true);
  EXPECT_EQ(heard.guilt, after({}, true).guilt);
}

}  // namespace
}  // namespace crewpilot::among_them
