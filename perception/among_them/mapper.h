// Keeps the viewer's place on a ship with no map, and charts the ship as it goes.
#pragma once

#include "perception/among_them/ground_recorder.h"
#include "perception/among_them/hud.h"
#include "perception/among_them/landmarks.h"
#include "perception/among_them/sprite_spotter.h"
#include "perception/among_them/station_finder.h"

namespace crewpilot::among_them {

// Each frame is registered against the picture stitched so far, and then stitched in. Where the picture
// leaves an axis open, the caller's prediction settles it. A frame that fits nowhere begins a new chart, and
// the old one is kept, with those from earlier games, until the two are found to overlap.
class Mapper {
 public:
  // `source` gives the art, and any charts to start from.
  explicit Mapper(const MapSource& source);

  // For a frame that is not a menu. Returns whether it is a play frame: `seems_so`, or the next of the last.
  bool see(const Picture& picture, const Hud& hud, bool alive, std::optional<WorldPos> expected,
           bool seems_so);
  // For any other screen.
  void interrupt(Screen screen);
  // After the view has been given its position.
  void find_stations(const Hud& hud, bool has_tasks, PlayView& view);

  // Nothing on a new chart, until the picture has been seen to move, unless it is too plain to.
  [[nodiscard]] std::optional<WorldPos> position() const {
    return is_locked_ ? std::optional(position_) : std::nullopt;
  }
  [[nodiscard]] bool is_exact() const { return is_exact_; }
  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const StationFinder& stations() const { return stations_; }

  // After see(): a move that failed on that frame. It is ignored unless it is near the viewer.
  void bumped(Bump bump);
  // Says which cells of the chart the newest frame and its bumps have changed.
  [[nodiscard]] const GroundRecorder& ground() const { return ground_; }

  [[nodiscard]] const Chart& chart() const { return chart_; }
  [[nodiscard]] const ColorTally& tally() const { return tally_; }
  // Goes up with each new chart, after which no earlier position means anything.
  [[nodiscard]] int charts_begun() const { return charts_begun_; }
  // Whether it has found its place on a chart that it did not make on this walk.
  [[nodiscard]] bool has_recognised() const { return has_recognised_; }
  // The charts that it has added to.
  [[nodiscard]] Atlas learned() const;

 private:
  struct EarlierChart {
    Chart chart;
    bool is_own = false;
  };

  struct Shown {
    const Picture& picture;
    const Hud& hud;
    bool alive;
    const SpriteSpotter::Spotted& sprites;
  };

  std::optional<Landmarks::Match> fit_near(WorldPos guess, int reach);
  std::optional<Landmarks::Match> follow(std::optional<WorldPos> guess);
  void begin_chart();
  void search_earlier_charts();
  void read_sprites(const Shown& shown, WorldPos viewer);
  void choose_landmarks(const Shown& shown, std::optional<WorldPos> guess);
  void read_radar(const Picture& picture, const Hud& hud);
  void stitch(const Picture& picture);

  SpriteSpotter spotter_;
  SceneReader reader_;
  Landmarks landmarks_;
  ShadowReader shadows_;
  GroundRecorder ground_;
  ColorTally tally_;
  StationFinder stations_;
  Scene scene_;
  ScreenMask skip_;  // What does not show the ground, on this frame.
  ScreenMask news_;  // Where the frame shows what the chart has not.

  Chart chart_;
  std::vector<EarlierChart> earlier_;
  WorldPos position_;
  bool is_locked_ = false, is_exact_ = false, has_recognised_ = false;
  bool is_sent_home_ = false;  // The frame before was a menu.
  bool is_new_game_ = true;
  int charts_begun_ = 0;
  int moves_ = 0, next_search_ = 0;  // On this chart, in frames on which the viewer moved.
  WorldPos looked_from_;
  int looks_due_ = 0;
};

}  // namespace crewpilot::among_them
