#include "perception/persephone/scene.h"

#include "game/bitscreen/pixel_ops.h"

namespace crewpilot::persephone {

void Scene::look(const Picture& picture, int room, ScreenRect window, bool with_minimap) {
  if (window != window_) rows_ = {};
  picture_ = &picture;
  room_ = room;
  window_ = window;
  cover_ = with_minimap ? minimap::kBorder : ScreenRect{};
  const RowBits whole = span_bits(window.x, window.right() - 1);
  const RowBits beside = whole & ~span_bits(minimap::kBorder.x, minimap::kBorder.right() - 1);
  for (int y = window.y; y < window.bottom(); ++y) {
    Row& row = rows_[y];
    row.shown = y < cover_.bottom() ? beside : whole;
    const auto colored = [&](Color color) { return matching(picture.row(y), color) & row.shown; };
    row.black = colored(kBlack);
    row.wall = colored(world::kWall);
    row.floor = colored(ground().floor);
    row.dot = colored(ground().dot);
    row.shade = ground().fogged_floor == kBlack ? row.black : colored(ground().fogged_floor);
  }
}

}  // namespace crewpilot::persephone
