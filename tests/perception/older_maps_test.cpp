#include "maps/packs/older_maps.h"

#include <gtest/gtest.h>

#include "maps/packs/pack.h"
#include "perception/among_them/map_recognizer.h"
#include "tests/support/maps.h"
#include "tests/support/paths.h"
#include "tests/support/stage.h"

namespace crewpilot::among_them {
namespace {

SharedMap room(const char* middle) { return test::draw_map({"########", middle, "########"}, 20); }

Frame frame_on(const SharedMap& map, Screen screen = Screen::kPlaying) {
  test::Stage stage(map, screen);
  stage.add(test::kRed, map->source.home);
  return stage.frame();
}

SharedMap repainted(Color from, Color to) {
  MapSource source = room("#..H...#")->source;
  std::ranges::replace(source.picture.pixels, from, to);
  return std::make_shared<const Map>(bake_layers(source).value());
}

// One map is in memory. Of the older ones, 20 are alike, and the last has another floor and backdrop.
class ManyMaps : public testing::Test {
 protected:
  ManyMaps() {
    Map odd = *repainted(13, 14);
    odd.source.art.backdrop.fill(kScreen, 10);
    oldest_ = std::make_shared<const Map>(odd);
    std::vector packs(20, folder_.write("other", encode_pack(*repainted(13, 4))));
    packs.push_back(folder_.write("oldest", encode_pack(*oldest_)));
    const auto open = [this](const std::filesystem::path& pack) {
      ++loads_;
      return pack.filename() == "oldest" ? oldest_ : nullptr;
    };
    Map recent = *recent_;
    recent.older = std::make_shared<OlderMaps>(packs, open);
    recent_ = std::make_shared<const Map>(std::move(recent));
    candidates_ = {recent_};
  }

  test::TempDir folder_;
  SharedMap recent_ = room("#..H...#");
  SharedMap oldest_;
  std::vector<SharedMap> candidates_;
  int loads_ = 0;
};

TEST_F(ManyMaps, NoneIsLoadedWhileARecentOneFits) {
  MapRecognizer eyes(candidates_);
  for (const Frame& frame :
       {frame_on(recent_, Screen::kLobby), frame_on(recent_), Frame{}, frame_on(recent_)})
    eyes.see(frame);
  EXPECT_EQ(loads_, 0);
}

TEST_F(ManyMaps, TheOldestIsFoundOnTheFirstFrameAndOnlyOnceForAllBots) {
  for (int bot = 0; bot < 3; ++bot) {
    MapRecognizer eyes(candidates_);
    EXPECT_EQ(eyes.see(frame_on(oldest_)).play.position, oldest_->source.home);
    EXPECT_EQ(eyes.map(), oldest_);
  }
  EXPECT_EQ(loads_, 1);
}

TEST_F(ManyMaps, OneOfEachArtIsTriedOnAMenu) {
  MapRecognizer eyes(candidates_);
  EXPECT_EQ(eyes.see(frame_on(oldest_, Screen::kLobby)).screen, Screen::kLobby);
  EXPECT_EQ(loads_, 2);
}

TEST_F(ManyMaps, AnUnknownShipHasThemSearchedOnceAGame) {
  MapRecognizer eyes(candidates_);
  const Frame unknown = frame_on(repainted(13, 7));
  eyes.see(unknown);
  loads_ = 0;
  for (int tick = 0; tick < 24; ++tick) eyes.see(unknown);
  EXPECT_EQ(loads_, 2);
  eyes.see(frame_on(recent_, Screen::kLobby));
  for (int tick = 0; tick < 12; ++tick) eyes.see(frame_on(oldest_));
  EXPECT_EQ(eyes.map(), oldest_);
}

}  // namespace
}  // namespace crewpilot::among_them
