// Finds the camera from the minimap and the floor's dots, and the viewer from those and its own sprite.
#pragma once

#include "game/buttons.h"
#include "game/persephone/movement.h"
#include "perception/persephone/figures.h"

namespace crewpilot::persephone {

// What the minimap and the dots say, before any sprite is looked for.
struct CameraFit {
  int room_size = 0;
  WorldPos camera;
  Rect area;  // The viewer's position is in here.
};

// Finds the camera, and narrows down the size of the room unless expect() has given it.
class CameraFinder {
 public:
  void expect(int room_size);
  [[nodiscard]] std::optional<int> room_size() const;
  // Empty if no size fits, or if those that do put the camera in different places. While several agree,
  // `room_size` is the largest.
  std::optional<CameraFit> frame(const Scene& scene);

 private:
  static constexpr int kSizes = (kMaxRoomSize - kMinRoomSize) / kRoomSizeStep + 1;
  static constexpr unsigned kAnySize = (1U << kSizes) - 1;
  unsigned sizes_ = kAnySize;  // A bit for each.
  int misfits_ = 0;            // Frames in a row that none of them explained.
  unsigned frames_ = 0;
};

// The positions in `camera_fit.area` that best explain the picture: one if enough of the own sprite shows,
// and otherwise all those at which it would not. `sprites` are those that were found, whose outlines are not
// its own.
void find_viewer(const Scene& scene, const CameraFit& camera_fit, const ShapeLearner& shapes, int self,
                 std::optional<Team> team, std::span<const Sprite> sprites, std::vector<WorldPos>& positions);

// Whether a viewer at `position` would see the shadows of `obstacles` where the scene has them. An obstacle
// that is not in the list makes it kPossible at best.
enum class Shadows { kWrong, kPossible, kRight };
Shadows judge_shadows(const Scene& scene, const CameraFit& camera_fit, std::span<const Rect> obstacles,
                      std::span<const Sprite> sprites, WorldPos position);

// Runs the physics on the viewer's buttons, for the frames that hide it.
class DeadReckoner {
 public:
  void press(Buttons buttons, int delay);
  // Starts a frame. Call one of the rest after it.
  void advance();
  // Where the buttons have brought the viewer, if they and its last position are known.
  std::optional<WorldPos> walk(const Surroundings& around);
  void stop() { motion_.velocity = motion_.carry = {}; }
  // Ends the frame with the position that was found, if any.
  void settle(std::optional<WorldPos> position);

 private:
  static constexpr int kKept = 256;
  std::array<Buttons, kKept> held_{};  // By the frame that they answered.
  unsigned frame_ = 0;
  std::optional<int> delay_;
  Motion motion_;
  bool located_ = false;
};

}  // namespace crewpilot::persephone
