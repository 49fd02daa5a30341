// The screens on the backdrop, in our art and in the real game's.
#include "perception/among_them/menus.h"

#include <gmock/gmock.h>

#include "base/random.h"
#include "perception/among_them/perceiver.h"
#include "tests/support/maps.h"
#include "tests/support/paths.h"
#include "tests/support/stage.h"

namespace crewpilot::among_them {
namespace {

using test::Stage;

Stage random_meeting(const SharedMap& map, Random& random) {
  Stage stage(map, Screen::kVoting);
  std::vector<Color> colors(kSlotColors.begin(), kSlotColors.end());
  random.shuffle(colors);
  colors.resize(random.between(1, kMaxPlayers));
  std::vector<int> choices = {kSkipVote};
  for (const Color color : colors) {
    Player& player = stage.add(color);
    player.alive = random.below(5) != 0;
    if (player.alive) choices.push_back(player.slot);
  }
  const auto any_choice = [&] { return choices[random.below(static_cast<int>(choices.size()))]; };
  const int favourite = any_choice();
  for (Player& player : stage.state.players) {
    const int cursor = random.below(2) == 0 ? favourite : any_choice();
    player.cursor = cursor == kSkipVote ? static_cast<int>(colors.size()) : cursor;
    if (player.alive && random.below(4) != 0) player.vote = random.below(3) == 0 ? any_choice() : favourite;
  }
  return stage;
}

// A vote may go unread only if the frame would be the very same without it.
void expect_right_votes(const Stage& stage, int viewer, const VoteView& view) {
  Stage as_read = stage;
  for (std::size_t seat = 0; seat < view.seats.size(); ++seat) {
    const Player& player = stage.state.players[seat];
    EXPECT_EQ(std::pair(view.seats[seat].color, view.seats[seat].alive),
              std::pair(player.color, player.alive));
    EXPECT_THAT(view.seats[seat].vote, testing::AnyOf(player.vote, kNoVote));
    as_read.state.players[seat].vote = view.seats[seat].vote;
  }
  EXPECT_TRUE(as_read.picture(viewer) == stage.picture(viewer));
}

void read_random_meetings(const SharedMap& map) {
  Random random(1);
  for (int trial = 0; trial < 5000 && !testing::Test::HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const Stage stage = random_meeting(map, random);
    const Player& viewer = stage.state.players[random.below(static_cast<int>(stage.state.players.size()))];
    const VoteView view = read_vote(stage.picture(viewer.slot), map->source.art, viewer.color).value();
    ASSERT_EQ(view.seats.size(), stage.state.players.size());
    EXPECT_EQ(view.own_seat, viewer.slot);
    EXPECT_EQ(view.cursor, viewer.cursor);
    expect_right_votes(stage, viewer.slot, view);
  }
}

TEST(VoteScreen, RivalColoursAreNotInSlotOrder) { read_random_meetings(test::petrel()); }

TEST(VoteScreen, ReadsAnyMeetingInTheRealArt) {
  REQUIRE_GAME_DATA();
  read_random_meetings(test::skeld());
}

void expect_chat_is_read(const SharedMap& map) {
  const std::string messages[] = {
      "red sus",
      "I saw light blue kill lime. It was in Electrical, I'll swear",
      "All of us: WIN IT, 10 to 0",
      "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~",
      "two  spaces",
      std::string(70, 'W') + " and on",
      "the quick brown fox jumps over the lazy dog; THE FIVE BOXING WIZARDS JUMP QUICKLY 0123456789",
  };
  for (const int seats : {3, 12}) {
    for (const std::string& text : messages) {
      Stage stage(map, Screen::kVoting);
      for (int seat = 0; seat < seats; ++seat) stage.add(kSlotColors[seat]);
      stage.state.messages = {{test::kBlack, text}, {test::kWhite, "ok"}};
      const std::vector<ChatLine> chat = read_chat(stage.picture(), map->source.art, seats);
      ASSERT_EQ(chat.size(), 2) << text;
      EXPECT_EQ(chat[0].text, text);
      EXPECT_EQ(std::pair(chat[0].speaker, chat[1].speaker), std::pair(test::kBlack, test::kWhite));
    }
  }
}

TEST(VoteScreen, ReadsWrappedChatInOurFont) { expect_chat_is_read(test::petrel()); }

TEST(VoteScreen, ReadsWrappedChatInTheRealFont) {
  REQUIRE_GAME_DATA();
  expect_chat_is_read(test::skeld());
}

TEST(Menus, ListEveryCountOfPlayers) {
  Stage stage(test::petrel());
  Perceiver perceiver(stage.map);
  for (int count = 1; count <= kMaxPlayers; ++count) {
    Player& newest = stage.add(kSlotColors[kMaxPlayers - count]);
    newest.role = count % 3 == 1 ? Role::kImposter : Role::kCrew;
    newest.alive = count % 2 == 0;

    stage.state.phase = Screen::kLobby;
    EXPECT_EQ(perceiver.see(stage.frame()).screen, Screen::kLobby);
    stage.state.phase = Screen::kRoleReveal;
    EXPECT_EQ(perceiver.see(stage.frame()).listed.size(), (count + 2) / 3);
    EXPECT_EQ(perceiver.observation().role, Role::kImposter);
    EXPECT_EQ(perceiver.see(stage.frame(-1)).screen, Screen::kSpectator);
    stage.state.phase = Screen::kGameOver;
    stage.state.outcome = static_cast<Outcome>(count % 3);
    const Observation& seen = perceiver.see(stage.frame());
    EXPECT_EQ(seen.outcome, stage.state.outcome);
    ASSERT_EQ(seen.listed.size(), count);
    const Listed& last = seen.listed.back();
    EXPECT_EQ(std::tuple(last.color, last.role.value(), last.alive),
              std::tuple(newest.color, newest.role, newest.alive));
  }
}

}  // namespace
}  // namespace crewpilot::among_them
