// The evidence behind each suspicion, in the viewer and the story.
#include <gmock/gmock.h>

#include "engine/among_them/definition.h"
#include "record/memory_track.h"
#include "review/export/story.h"
#include "review/viewer/viewer.h"

namespace crewpilot::review {
namespace {

// Red has ten items, each heavier than the last, from frames 1 to 10. Lime has one, which clears it.
SeatLog log_with_evidence(const std::vector<record::Score>& options = {}) {
  const auto track = std::make_shared<record::MemoryTrack>(record::LogInfo());
  record::Mind mind{.suspicions = {{"blue", 20}, {"red", 80}}, .scores = options};
  for (int frame = 0; frame < 30; ++frame) {
    if (frame >= 1 && frame <= 10) mind.evidence.push_back({"red", "kind", "was near", frame, frame / 4.0});
    if (frame == 20) mind.evidence.push_back({"lime", "kind", "did a task", frame, -3});
    track->add({{.number = frame, .mind = mind}});
  }
  return {"al", track, &among_them::definition()};
}

std::vector<Control> controls_of(const std::vector<SeatLog>& logs, const ViewState& state, Command command) {
  Canvas canvas(View::kWidth, View::kHeight);
  std::vector<Control> controls = View(logs).draw(canvas, state);
  std::erase_if(controls, [&](const Control& control) { return control.command != command; });
  return controls;
}

TEST(Evidence, AClickInTheViewerGoesToItsMoment) {
  const std::vector<SeatLog> logs = {log_with_evidence()};
  Viewer viewer(logs, {.frame = 29});
  Canvas canvas(View::kWidth, View::kHeight);
  const auto act_on = [&](Input::Kind kind, Command command, int row, int turns = 0) {
    viewer.draw(canvas);
    const Area area = controls_of(logs, viewer.state(), command).at(row).area;
    viewer.handle({.kind = kind, .at = area.center(), .turns = turns});
    viewer.handle({.kind = Input::Kind::kRelease});
  };
  act_on(Input::Kind::kPress, Command::kGoTo, 1);
  EXPECT_EQ(viewer.state().frame, 9) << "the second heaviest item on the most suspected";

  viewer.handle({Input::Kind::kKey, "End"});
  act_on(Input::Kind::kWheel, Command::kGoTo, 0, -99);
  EXPECT_EQ(controls_of(logs, viewer.state(), Command::kGoTo).back().amount, 1);

  act_on(Input::Kind::kPress, Command::kSuspect, 2);
  EXPECT_EQ(viewer.state().suspect, "lime");
  act_on(Input::Kind::kPress, Command::kGoTo, 0);
  EXPECT_EQ(viewer.state().frame, 20);
}

TEST(Evidence, TakesThePlaceOfTheOptionsOnlyWhenAskedFor) {
  const std::vector<SeatLog> logs = {log_with_evidence({{"a station", 1}})};
  Viewer viewer(logs, {.frame = 29});
  Canvas canvas(View::kWidth, View::kHeight);
  viewer.draw(canvas);
  for (const std::string who : {"red", "blue", "lime", ""}) {
    viewer.handle({Input::Kind::kKey, "E"});
    EXPECT_EQ(viewer.state().suspect, who);
    EXPECT_EQ(controls_of(logs, viewer.state(), Command::kScroll).size(), who.empty() ? 0U : 1U);
  }
}

TEST(Evidence, EachItemInTheStoryHasItsWeightAndLinksToItsMoment) {
  const SeatLog log = log_with_evidence();
  const std::string page = story_of(*log.track, log.presentation(), {0, 29});
  for (const int frame : {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 20}) {
    EXPECT_NE(page.find(fmt::format(R"(href="#frame-{}")", frame)), std::string::npos) << frame;
    EXPECT_NE(page.find(fmt::format(R"(id="frame-{}")", frame)), std::string::npos) << frame;
  }
  EXPECT_LT(page.find(">+2.5<"), page.find(">+0.5<"));
  EXPECT_NE(page.find(R"(did a task</span><b class="clears">−3.0<)"), std::string::npos);
}

}  // namespace
}  // namespace crewpilot::review
