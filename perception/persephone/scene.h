// The part of a frame that shows the ground, sorted by colour.
#pragma once

#include "game/bitscreen/screen_mask.h"
#include "game/persephone/layout.h"

namespace crewpilot::persephone {

class Scene {
 public:
  // `window` is the rows in which the ground shows. The picture must outlive its use.
  void look(const Picture& picture, int room, ScreenRect window, bool with_minimap);

  [[nodiscard]] const Picture& picture() const { return *picture_; }
  [[nodiscard]] int room() const { return room_; }
  [[nodiscard]] const world::Ground& ground() const { return world::kGround[room_]; }
  [[nodiscard]] ScreenRect window() const { return window_; }

  [[nodiscard]] bool shows(ScreenPos p) const { return window_.contains(p) && !cover_.contains(p); }
  // kClear where it does not show.
  [[nodiscard]] Color at(ScreenPos p) const { return shows(p) ? picture_->at(p) : kClear; }

  // What does not show is in none of these. `shade` is the floor in fog.
  struct Row {
    RowBits shown = 0, black = 0, wall = 0, floor = 0, dot = 0, shade = 0;
  };
  [[nodiscard]] const Row& row(int y) const { return rows_[y]; }

 private:
  const Picture* picture_ = nullptr;
  int room_ = 0;
  ScreenRect window_, cover_;
  std::array<Row, kScreenSize> rows_{};
};

}  // namespace crewpilot::persephone
