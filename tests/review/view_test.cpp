#include <gif_lib.h>
#include <gmock/gmock.h>
#include <numbers>

#include "engine/among_them/definition.h"
#include "record/memory_track.h"
#include "review/among_them/presentation.h"
#include "review/draw/grid_view.h"
#include "review/export/export.h"
#include "review/export/story.h"
#include "review/export/video.h"
#include "review/viewer/viewer.h"
#include "review/wording.h"
#include "tests/support/logs.h"
#include "tests/support/maps.h"
#include "tests/support/paths.h"

namespace crewpilot::review {
namespace {
using testing::HasSubstr;
using testing::Not;

std::vector<Rgb> pixels_of(const Canvas& canvas) { return {canvas.pixels().begin(), canvas.pixels().end()}; }

TEST(Viewer, PlaysStepsAndJumps) {
  const std::vector<SeatLog> seat_logs = test::record_game(1, 2).seat_logs;
  record::Track& track = *seat_logs[0].track;
  Viewer viewer(seat_logs, {});
  const auto press = [&](const char* key, bool shift = false) {
    viewer.handle({Input::Kind::kKey, key, shift});
    return viewer.state().frame;
  };
  EXPECT_EQ(press("Left"), 0);
  EXPECT_EQ(press("N"), seat_logs[0].start());
  const int second = press("N");
  EXPECT_FALSE(track.events_in({second, second}).empty());
  EXPECT_EQ(press("Right", true), second + 24);
  EXPECT_EQ(press("Home"), 0);
  EXPECT_EQ(press("D"), track.decisions()[1].frame);
  EXPECT_EQ(press("S"), 0);

  EXPECT_FALSE(viewer.advance(1));
  press("Space");
  press("Up");
  for (int i = 0; i < 64; ++i) viewer.advance(1.0 / 64);
  EXPECT_EQ(press("Tab"), 48);
  EXPECT_EQ(viewer.state().seat_log, 1);
  viewer.advance(1e6);
  EXPECT_EQ(viewer.state().frame, track.frames() - 1);
  EXPECT_FALSE(viewer.state().playing);
}

TEST(Viewer, KeepsUpWithALiveGameUntilItIsPaused) {
  const auto track = std::make_shared<record::MemoryTrack>(record::LogInfo());
  const std::vector<SeatLog> seat_logs = {{"al", track, &among_them::definition()}};
  Viewer viewer(seat_logs, {.playing = true, .live = true});
  Canvas canvas(View::kLeastWidth, View::kLeastHeight);
  const auto grow = [&] {
    viewer.draw(canvas);
    for (int i = 0; i < 10; ++i) track->add(test::made_up_entry(track->frames()));
    viewer.advance(0);
    return viewer.state().frame;
  };
  EXPECT_EQ(grow(), 9);
  viewer.handle({Input::Kind::kKey, "Space"});
  EXPECT_EQ(grow(), 9);
  viewer.handle({Input::Kind::kKey, "End"});
  EXPECT_EQ(grow(), 29);
}

TEST(View, EveryLayerDrawsSomething) {
  const std::vector<SeatLog> seat_logs = test::record_game(1, 1).seat_logs;
  View view(seat_logs);
  Canvas canvas(View::kWidth, View::kHeight);
  const auto picture = [&](std::string_view layers) {
    view.draw(canvas, {.frame = *seat_logs[0].start() + 12, .layers = Layers::parse(layers).value()});
    return pixels_of(canvas);
  };
  const std::vector<Rgb> with_grid = picture("grid");
  EXPECT_FALSE(picture("grid,aim") == picture("aim"));
  for (const std::string_view layer : kLayerNames)
    EXPECT_EQ(picture(fmt::format("grid,{}", layer)) == with_grid, layer == "grid") << layer;
}

TEST(View, RemembersWhoEachBotWasAtTheLastFrame) {
  const std::vector<SeatLog> seat_logs = test::record_game(1, 2).seat_logs;
  const int last = seat_logs[0].track->frames() - 1;
  Canvas canvas(View::kWidth, View::kHeight);
  int tabs = 0;
  for (const Control& control : View(seat_logs).draw(canvas, {.frame = last})) {
    if (control.command != Command::kSelectSeat) continue;
    const SeatLog& log = seat_logs[control.amount];
    const std::string self = log.track->at(*log.start() + 5)->mind.self;
    EXPECT_EQ(canvas.at({control.area.x + 13, control.area.center().y}),
              player_style(log.presentation(), self).color);
    ++tabs;
  }
  EXPECT_EQ(tabs, 2);
}

TEST(View, NoLabelCoversAnotherOrLeavesTheMap) {
  const std::vector<SeatLog> seat_logs = test::record_game(1, 1).seat_logs;
  View view(seat_logs);
  Canvas canvas(View::kLeastWidth, View::kLeastHeight);
  for (int frame = *seat_logs[0].start(); frame < seat_logs[0].track->frames(); frame += 40) {
    view.draw(canvas, {.frame = frame});
    EXPECT_EQ(std::ranges::count(view.labels(), "imposter", &Label::text), 2) << frame;
    for (const Label& label : view.labels()) {
      const auto overlaps = [&](const Label& other) { return !other.box.intersection(label.box).empty(); };
      EXPECT_EQ(std::ranges::count_if(view.labels(), overlaps), 1) << frame << " " << label.text;
      EXPECT_EQ(label.box.intersection(view.camera().area), label.box);
    }
  }
}

TEST(View, WithNoMapItShowsTheGridAndLinesTheTruthUpWithIt) {
  const auto track = std::make_shared<record::MemoryTrack>(record::LogInfo());
  record::Entry entry{{.truth = {{"red", "player", {500, 300}}, {"lime", "player", {530, 300}}}}};
  entry.tick.mind = {
      .self = "red", .position = WorldPos{-20, -20}, .grid = {{-20, -1, 40, 4}, "40v40V40f40B"}};
  track->add(entry);
  const std::vector<SeatLog> seat_logs = {{"al", track, &among_them::definition()}};
  View view(seat_logs);
  Canvas canvas(View::kWidth, View::kHeight);
  view.draw(canvas, {.layers = Layers::parse("truth").value()});
  const record::GridPicture grid(entry.tick.mind.grid);
  for (const Cell cell : {Cell{1, -1}, {0, 0}, {1, 1}, {0, 2}})
    EXPECT_EQ(canvas.at(view.camera().of(pixels_of(cell)).center()), color_of(grid.at(cell))) << cell.y;
  const SubpixelPos lime = view.camera().at({10, -20});
  EXPECT_EQ(canvas.at({static_cast<int>(lime.x) + 8, static_cast<int>(lime.y)}),
            player_style(seat_logs[0].presentation(), "lime").color);
}

TEST(Canvas, ShapesCoverTheirAreaOnceAndFarPointsAreClipped) {
  constexpr Paint kHalf{{200, 0, 0}, 0.5};
  constexpr double kPi = std::numbers::pi;
  const std::pair<std::function<void(Canvas&)>, double> cases[] = {
      {[&](Canvas& c) {
         c.fill({10, 10, 60, 30}, kHalf, 8);
       },
       60 * 30 - (4 - kPi) * 64},
      {[&](Canvas& c) {
         c.disc({50.3, 50}, 6, kHalf);
       },
       kPi * 36},
      {[&](Canvas& c) {
         c.ring({50, 50.7}, 8, 2, kHalf);
       },
       kPi * 32},
      {[&](Canvas& c) {
         c.line({10, 10}, {70, 90}, 2, kHalf);
       },
       200 + kPi},
      {[&](Canvas& c) {
         c.line({-1e10, 50}, {1e10, 50}, 2, kHalf);
       },
       200},
      {[&](Canvas& c) {
         c.disc({1e10, -1e10}, 6, kHalf);
       },
       0},
  };
  for (const auto& [draw, area] : cases) {
    Canvas canvas(100, 100);
    draw(canvas);
    double covered = 0;
    for (const Rgb pixel : canvas.pixels()) covered += pixel.r / 100.0;
    EXPECT_NEAR(covered, area, 0.06 * area);
    EXPECT_LE(std::ranges::max(canvas.pixels(), {}, &Rgb::r).r, 100) << area;
  }
}

TEST(Presentation, AMessageThatCannotBeDrawnIsBlank) {
  const StoredMessage noise(100, 0xff);
  for (const Presentation& game : {Presentation(), among_them::presentation()})
    EXPECT_TRUE(pixels_of(Canvas(game, noise)) == pixels_of(Canvas(128, 128)));
}

TEST(Presentation, AGameWithNoneAndNoMapIsStillShownAndExported) {
  const auto track = std::make_shared<record::MemoryTrack>(record::LogInfo{.game = "tiny", .policy = "p"});
  track->add({{.mind = {.self = "al", .position = WorldPos{1, 2}}}, {{0, "goal", "al"}}});
  const GameLogs logs{{{"al", track, &among_them::definition()}}};
  Canvas canvas(View::kWidth, View::kHeight);
  Viewer(logs.seat_logs, {}).draw(canvas);
  const test::TempDir folder;
  for (const Format format : {Format::kHtml, Format::kJsonl, Format::kPng, Format::kSheet, Format::kGif})
    EXPECT_TRUE(export_game(logs, {format, folder.path() / "out.png", true, {0, 0}, 0, 0, Layers()}));
  EXPECT_THAT(story_of(*track, {}, {0, 0}), HasSubstr("goal al"));
}

TEST(Story, StrangersTextStaysText) {
  const std::string bad = "<script>\"x\"</script>\xff{}";
  record::MemoryTrack track({.build = bad, .name = bad, .policy = bad});
  Map map = *test::petrel();
  map.source.name = bad;
  map.source.rooms.push_back({bad, {0, 0, 400, 400}});
  record::Entry entry{{.acted = true, .truth = {{bad, bad, {}, bad}}}, {}, std::make_shared<const Map>(map)};
  entry.tick.mind = {.self = bad,
                     .role = bad,
                     .position = WorldPos{9, 9},
                     .suspicions = {{bad, 1}},
                     .stage = bad,
                     .reason = bad,
                     .scores = {{bad, 1}},
                     .evidence = {{bad, bad, bad, 0, 1}}};
  for (const std::string kind : {"kill", "task", "meeting", "chat", "vote", "role", "call", bad.c_str()})
    entry.events.push_back({0, kind, bad, bad, WorldPos{1, 1}, bad});
  track.add(entry);
  entry.tick.number = 1;
  entry.events = {{1, "ejection", bad}, {1, "game_over", {}, {}, {}, "imposters"}};
  track.add(entry);

  const std::string page = story_of(track, among_them::presentation(), {0, 1});
  EXPECT_THAT(page, HasSubstr("&#60;script&#62;&#34;x&#34;"));
  EXPECT_THAT(page, Not(HasSubstr("<script")));
  EXPECT_THAT(page, Not(HasSubstr("\"x\"")));
}

TEST(Gif, DecodesToTheSamePictures) {
  const test::TempDir folder;
  std::vector<Canvas> pictures;
  for (const int number : {0, 1, 1, 2})
    pictures.emplace_back(256, 256).paste(
        Canvas(among_them::presentation(), test::made_up_entry(number).tick.message), {0, 0, 256, 256});
  const auto output = Output::open(folder.path() / "a.gif", false).value();
  const PictureSource video = [&](const PictureVisitor& visit) {
    for (const Canvas& picture : pictures) EXPECT_TRUE(visit(picture));
    return Result<void>();
  };
  ASSERT_TRUE(write_gif(video, *output) && output->finish());

  GifFileType* gif = DGifOpenFileName((folder.path() / "a.gif").c_str(), nullptr);
  ASSERT_EQ(DGifSlurp(gif), GIF_OK);
  ASSERT_EQ(gif->ImageCount, 4);
  Canvas shown(gif->SWidth, gif->SHeight);
  for (int i = 0; i < gif->ImageCount; ++i) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif, i, &control);
    const GifImageDesc& patch = gif->SavedImages[i].ImageDesc;
    const GifByteType* index = gif->SavedImages[i].RasterBits;
    Area{patch.Left, patch.Top, patch.Width, patch.Height}.for_each([&](CanvasPos p) {
      const GifColorType color = patch.ColorMap->Colors[*index];
      if (*index++ != control.TransparentColor) shown.put(p, Rgb{color.Red, color.Green, color.Blue});
    });
    EXPECT_TRUE(pixels_of(shown) == pixels_of(pictures[i])) << i;
  }
  DGifCloseFile(gif, nullptr);
}

}  // namespace
}  // namespace crewpilot::review
