#include "game/bitscreen/frame.h"

namespace crewpilot {

void Picture::fill(ScreenRect area, Color color) {
  area = area.intersection(kScreen);
  if (area.empty()) return;
  for (int y = area.y; y < area.bottom(); ++y) std::fill_n(row(y) + area.x, area.w, color);
}

}  // namespace crewpilot
