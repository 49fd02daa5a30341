#include "nav/ground/bump_sensor.h"

namespace crewpilot {

std::array<std::optional<Bump>, 2> BumpSensor::feel(const MotionModel& model) {
  constexpr int kFirmPixels = 10;
  const WorldPos here = model.now().position;
  const WorldPos before = std::exchange(last_, here).value_or(here);
  const int scale = model.physics().scale;
  std::array<std::optional<Bump>, 2> bumps;
  for (const int index : {0, 1}) {
    const auto part = [index](Offset d) { return index == 0 ? d.x : d.y; };
    const int velocity = part(model.now().velocity);
    Axis& axis = axes_[index];
    // On a slanting wall, the other axis may slide this one backward.
    const bool has_failed = velocity != 0 && part(here - before) * sign(velocity) <= 0;
    if (!has_failed || axis.way != sign(velocity)) axis = {{}, sign(velocity)};
    const Offset direction = index == 0 ? Offset{axis.way, 0} : Offset{0, axis.way};
    // Or this axis may go on, by sliding the other further than its own speed would take it.
    const int aside = index == 0 ? here.y - before.y : here.x - before.x;
    const int unexplained = aside * scale - (index == 0 ? model.now().velocity.y : model.now().velocity.x);
    if (!has_failed && magnitude(velocity) >= scale && 2 * unexplained * sign(aside) >= 3 * scale)
      bumps[index] = {here, here, direction};
    if (!has_failed) continue;
    // The game moves x and then y.
    const WorldPos tried_at = index == 0 ? before : here;
    if (axis.ticks == 0 || magnitude(velocity) < scale || part(axis.from - tried_at) != 0)
      axis.from = tried_at;
    axis.owed += magnitude(velocity);
    if (++axis.ticks < 2 || axis.owed < 2 * scale) continue;
    bumps[index] = {std::exchange(axis.from, tried_at), tried_at, direction,
                    axis.owed >= kFirmPixels * scale};
  }
  return bumps;
}

}  // namespace crewpilot
