// A screen that is not one of the game's is not reported as another.
#include <gmock/gmock.h>

#include "arena/persephone/game.h"
#include "arena/persephone/renderer.h"
#include "base/files.h"
#include "game/persephone/layout.h"
#include "perception/persephone/perceiver.h"
#include "tests/support/paths.h"
#include "tests/support/persephone_recording.h"

namespace crewpilot::persephone {
namespace {

// Player 0's screen in the first round, with one of its bars written over.
Observation seen_with(Menus::Tab tab, bool whispers, ScreenRect bar, const std::vector<Label>& labels) {
  Game game({.deck = standard_deck(6), .fast_timers = true});
  while (game.join("")) continue;
  while (game.state().phase != Phase::kPlaying) game.step();
  game.hold(0, whispers ? kA : Buttons{});
  game.step();
  game.edit_state().players[0].menus.tab = tab;
  Picture picture;
  Renderer().draw(game.config(), game.state(), 0, picture);
  picture.fill(bar, kBlack);
  for (const Label& label : labels) builtin_art().font.draw(picture, label.at, label.text, label.ink);
  Frame frame;
  pack(picture, frame);
  return Perceiver().see(frame);
}

TEST(PersephoneScreens, TheWorldHasNoPhaseUnderATopBarOfNone) {
  const Label clock{"R1 0:15", kClock};
  const Label role{"HADES", {85, 2}, color_of(Team::kShades)};
  const struct {
    std::vector<Label> labels;
    std::optional<Phase> phase;
  } cases[] = {{{clock, role}, Phase::kPlaying},
               {{clock, world::kSelecting}, Phase::kSelect},
               {{clock, world::kLeadersMeet, role}, Phase::kSummit},
               {{{"THE LEADER IS CHOOSING", kClock, kDim}}, {}},
               {{{"PICK 1", kClock, kAlert}}, {}},
               {{clock, {"PAUSED", kTitle, kDim}, role}, {}},
               {{clock, {"VOTE", kTitle, kAlert}, role}, {}},
               {{clock}, {}},
               {{}, {}}};
  for (const auto& c : cases) {
    const Observation seen =
        seen_with(Menus::Tab::kMain, false, {0, 0, minimap::kBorder.x, kTopBar.h}, c.labels);
    EXPECT_EQ(seen.phase, c.phase) << &c - cases;
    EXPECT_EQ(seen.outcome, std::nullopt);
  }
}

TEST(PersephoneScreens, AChatViewWithOtherLabelsIsUnknown) {
  const Label keys{"J:SEND K:BACK", kHint, kDim};
  EXPECT_EQ(seen_with(Menus::Tab::kMain, true, {}, {}).view, View::kWhisper);
  EXPECT_EQ(seen_with(Menus::Tab::kMain, true, kBottomBar, {keys}).view, View::kUnknown);
  EXPECT_EQ(seen_with(Menus::Tab::kShout, false, kBottomBar, {keys}).view, View::kUnknown);
  EXPECT_EQ(seen_with(Menus::Tab::kShout, false, {42, 0, 80, 9}, {{"PAUSED", kTitle, kAlert}}).view,
            View::kUnknown);
}

TEST(PersephoneScreens, AnOlderVersionsSelectionHasNoPhase) {
  REQUIRE_GAME_DATA();
  const std::string bytes =
      read_file(test::game_data().parent_path() / "cases/frames-old-persephone-phase/frame.bin",
                2 * kFrameBytes)
          .value();
  Picture picture;  // The file has a byte for each pixel.
  std::ranges::copy(bytes, picture.pixels.begin());
  Frame frame;
  pack(picture, frame);
  Perceiver eyes;
  EXPECT_EQ(eyes.see(frame).phase, std::nullopt);
  EXPECT_EQ(eyes.observation().outcome, std::nullopt);
}

TEST(PersephoneScreens, TheIntrosCountdownIsReadOnItsFirstFrameInTheRealFont) {
  REQUIRE_GAME_DATA();
  for (const auto& [name, seconds] : {std::pair{"01-p6-host", 15}, {"07-p8-spy-fast", 1}}) {
    Perceiver eyes;
    for (const Frame& frame : test::PersephoneRecording(name).frames) {
      if (eyes.see(frame).view == View::kIntroRoster) break;
    }
    EXPECT_EQ(eyes.observation().briefing.seconds_left, seconds);
  }
}

}  // namespace
}  // namespace crewpilot::persephone
