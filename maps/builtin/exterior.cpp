#include "maps/builtin/layers.h"

namespace crewpilot::builtin {

void paint_exterior(const Canvas& canvas) {
  canvas.paint(canvas.bounds(), [](Offset d) { return noise(d.x, d.y, 400) == 0 ? kLavender : kBlack; });
}

}  // namespace crewpilot::builtin
