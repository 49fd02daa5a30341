// The timeline at the foot of the view.
#include "review/draw/panels.h"

#include <cmath>

#include "review/draw/theme.h"
#include "review/wording.h"

namespace crewpilot::review {

void draw_timeline(Canvas& canvas, Area area, const SeatLog& seat_log, int frame) {
  using namespace theme;
  record::Track& track = *seat_log.track;
  const Presentation& game = seat_log.presentation();
  const auto x = [&](int at) {
    return area.x + static_cast<int>(std::int64_t{at} * (area.w - 1) / std::max(1, track.frames() - 1));
  };
  const Area band{area.x, area.y + 22, area.w, 14};
  canvas.fill(band, kRaised);
  const std::vector<record::Decision>& decisions = track.decisions();
  for (auto first = decisions.begin(); first != decisions.end();) {
    const auto next =
        std::find_if(first, decisions.end(), [&](const auto& d) { return d.stage != first->stage; });
    const int left = x(first->frame);
    const Area span{left, band.y, (next == decisions.end() ? band.right() : x(next->frame)) - left, band.h};
    canvas.fill(span, {stage_color(game, first->stage), 0.55});
    if (canvas.width_of(first->stage, {kText, 10}) + 8 < span.w)
      canvas.text({left + 4, band.center().y - 1}, first->stage, {kText, 10});
    first = next;
  }
  if (const int lead_in = std::min(track.info().lead_in, track.frames() - 1); lead_in > 0)
    canvas.fill({band.x, band.y, x(lead_in) - band.x, band.h}, {kPage, 0.6});

  int seconds = 1;
  for (const int step : {2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 36'000}) {
    if (x(seconds * kTicksPerSecond) - area.x < 64) seconds = step;
  }
  for (int at = 0; at < track.frames(); at += seconds * kTicksPerSecond) {
    canvas.fill({x(at), band.bottom(), 1, 4}, kFaint);
    if (x(at) + 36 < area.right()) canvas.text({x(at) + 4, band.bottom() + 9}, clock_text(at), {kFaint, 10});
  }
  for (const int weight : {0, 1, 2}) {
    for (const record::Event& event : track.events()) {
      const EventStyle& mark = style_of(game, event);
      if (mark.weight != weight) continue;
      const SubpixelPos head{x(event.frame) + 0.5, band.y - 5.0 - 5.5 * weight};
      canvas.line(head, {head.x, band.y - 1.0}, 1, {mark.color, 0.7});
      if (weight > 0) canvas.disc(head, 1.2 + 1.5 * weight, mark.color);
    }
  }
  canvas.fill({x(frame) - 1, area.y, 2, band.bottom() + 3 - area.y}, kText);
  canvas.disc(subpixel(x(frame), band.center().y), 7.5, kPage);
  canvas.disc(subpixel(x(frame), band.center().y), 6, kText);
}

int frame_at(Area area, int frames, int x) {
  const double part = std::clamp(static_cast<double>(x - area.x) / std::max(1, area.w - 1), 0.0, 1.0);
  return static_cast<int>(std::lround(part * (frames - 1)));
}

}  // namespace crewpilot::review
