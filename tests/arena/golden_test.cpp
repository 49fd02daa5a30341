// The renderer against the game's own pictures of its menus.
#include <png.h>

#include "tests/support/maps.h"
#include "tests/support/paths.h"
#include "tests/support/stage.h"

namespace crewpilot::among_them {
namespace {

using test::Stage;

Picture golden(const std::string& name) {
  png_image png{.version = PNG_IMAGE_VERSION};
  std::vector<Rgb> pixels(2 * kFrameBytes);
  const auto file = test::game_data() / "screens" / (name + ".png");
  EXPECT_TRUE(png_image_begin_read_from_file(&png, file.c_str()) && png.width * png.height == pixels.size());
  png.format = PNG_FORMAT_RGB;
  EXPECT_TRUE(png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr));
  Picture picture;
  std::ranges::transform(pixels, picture.pixels.begin(), [](Rgb rgb) {
    return static_cast<Color>(std::ranges::find(kPalette, rgb) - kPalette.begin());
  });
  return picture;
}

Stage with_players(int count, Screen phase) {
  Stage stage(test::skeld(), phase);
  for (int slot = 0; slot < count; ++slot) stage.add(kSlotColors[slot]);
  return stage;
}

TEST(Golden, LobbiesAndTheSpectator) {
  REQUIRE_GAME_DATA();
  EXPECT_TRUE(with_players(3, Screen::kLobby).picture() == golden("need_more"));
  EXPECT_TRUE(with_players(8, Screen::kPlaying).picture(-1) == golden("game_in_progress"));
  Stage starting = with_players(5, Screen::kLobby);
  starting.rules.min_players = 5;
  starting.state.timer = 0;
  EXPECT_TRUE(starting.picture() == golden("game_starting"));
}

TEST(Golden, TheVoteAndItsResults) {
  REQUIRE_GAME_DATA();
  Stage stage = with_players(8, Screen::kVoting);
  stage.state.players[0].cursor = 8;
  for (const auto& [seat, vote] : {std::pair{0, kSkipVote}, {1, 3}, {2, 3}, {3, 1}})
    stage.state.players[seat].vote = vote;
  stage.state.messages = {
      {test::kRed, "red sus"}, {test::kYellow, "body in nav"}, {test::kPink, "skip maybe"}};
  EXPECT_TRUE(stage.picture() == golden("vote"));
  stage.state.phase = Screen::kVoteResult;
  EXPECT_TRUE(stage.picture() == golden("result_no_one"));
  stage.state.ejected = 3;
  EXPECT_TRUE(stage.picture() == golden("result_player"));
}

TEST(Golden, Victory) {
  REQUIRE_GAME_DATA();
  Stage stage = with_players(8, Screen::kGameOver);
  stage.state.outcome = Outcome::kCrew;
  stage.state.players[0].role = stage.state.players[1].role = Role::kImposter;
  stage.state.players[1].alive = false;
  EXPECT_TRUE(stage.picture() == golden("victory"));
}

}  // namespace
}  // namespace crewpilot::among_them
