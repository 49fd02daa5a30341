// The whole picture of one moment: the frame, the map, the panels and the timeline.
#pragma once

#include "review/baked_maps.h"
#include "review/draw/map_view.h"
#include "review/seat_log.h"

namespace crewpilot::review {

struct ViewState {
  int seat_log = 0;
  int frame = 0;
  Layers layers;
  double zoom = 1;              // 1 shows the whole floor.
  double pan_x = 0, pan_y = 0;  // World pixels, from the middle of the floor.
  bool follow = false;          // The map is centred on the bot instead.
  std::string suspect;          // Whose evidence the user has asked for, if anyone's.
  int evidence_skipped = 0;     // How far that list is scrolled.

  bool interactive = false;  // Show the buttons, the keys and the three fields below.
  bool playing = false;
  double speed = 1;
  bool live = false;
};

// What a key or a click asks for.
enum class Command {
  kPlayPause,
  kStep,      // By `amount` frames.
  kGoTo,      // Frame `amount`.
  kEvent,     // 1 for the next, -1 for the one before.
  kDecision,  // Likewise.
  kSpeed,     // 1 for faster, -1 for slower.
  kLayer,
  kSelectSeat,
  kNextSeat,
  kFollow,
  kSuspect,      // An index into View::suspects().
  kNextSuspect,  // 1 for the next, -1 for the one before.
  kScroll,       // The list of evidence, which can skip at most `amount` items.
  kScrub,        // These two last until the mouse button is let go.
  kPan,
  kQuit,
};
// A part of the view that can be clicked.
struct Control {
  Area area;
  Command command = Command::kPlayPause;
  int amount = 0;
};

class View {
 public:
  static constexpr int kWidth = 1280, kHeight = 800;
  static constexpr int kLeastWidth = 1100, kLeastHeight = 620;

  // There must be at least one log. They must outlive the view, and may grow.
  explicit View(const std::vector<SeatLog>& seat_logs) : seat_logs_(seat_logs) {}

  std::vector<Control> draw(Canvas& canvas, const ViewState& state);
  // Only the map, `scale` times its size, around the bot.
  void draw_close_up(Canvas& canvas, Area area, const ViewState& state, double scale);
  // The camera as last drawn, and the one that shows the whole floor.
  [[nodiscard]] const Camera& camera() const { return camera_; }
  [[nodiscard]] const Camera& whole() const { return whole_; }
  [[nodiscard]] const std::vector<Label>& labels() const { return map_view_.labels(); }
  // As last drawn.
  [[nodiscard]] const std::vector<record::Score>& suspects() const { return suspects_; }

 private:
  SharedMap map_for(const SeatLog& seat_log);
  MapScene scene_for(const ViewState& state, const record::Tick& tick);
  void draw_header(Canvas& canvas, Area area, const ViewState& state);
  void draw_map(Canvas& canvas, Area area, const ViewState& state, const MapScene& scene);
  void draw_lists(Canvas& canvas, Area area, const ViewState& state, const MapScene& scene);
  void draw_transport(Canvas& canvas, Area area, const ViewState& state);

  const std::vector<SeatLog>& seat_logs_;
  BakedMaps baked_maps_;
  SharedMap stored_, baked_;
  std::vector<Rgb> picture_;
  MapView map_view_;
  Camera camera_, whole_;
  std::vector<record::Score> suspects_;
  std::vector<Control> controls_;
};

}  // namespace crewpilot::review
