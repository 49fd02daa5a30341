#include "review/draw/panels.h"

#include "review/colors.h"
#include "review/draw/rows.h"
#include "review/draw/theme.h"
#include "review/wording.h"

namespace crewpilot::review {
namespace {
using namespace theme;
using record::Score;

void draw_pad(Canvas& canvas, CanvasPos right, Buttons held) {
  const auto paint = [&](Buttons button) { return held.any_of(button) ? kAccent : kRaised; };
  const CanvasPos center = right - Offset{80, 0};
  for (const Buttons button : {kUp, kDown, kLeft, kRight})
    canvas.fill(Area::around(center + button.direction() * 14, 6), paint(button), 3);
  for (const auto& [button, name, x] : {std::tuple{kB, "B", 37}, {kA, "A", 11}}) {
    canvas.disc(subpixel(right.x - x, right.y), 11, paint(button));
    canvas.text_centered(right - Offset{x, 0}, name, {held.any_of(button) ? kPage : kDim, 11, true});
  }
}

std::vector<std::pair<std::string, std::string>> facts_of(const MapScene& scene, const MapSource* map,
                                                          bool has_intent) {
  const record::Tick& tick = scene.tick;
  const record::Mind& mind = tick.mind;
  const bool walks = mind.screen == scene.game.play_screen && mind.phase != "lobby";
  std::string where = walks ? "position unknown" : spaced(mind.screen) + " screen";
  if (mind.position) {
    where = fmt::format("{}, {}   {}", mind.position->x, mind.position->y,
                        map ? map->room_at(*mind.position) : mind.room);
  }
  std::vector<std::pair<std::string, std::string>> facts = {
      {"Who",
       fmt::format("{}, {}{}", mind.self.empty() ? "colour unknown" : mind.self,
                   mind.role.empty() ? "role unknown" : spaced(mind.role), mind.alive ? "" : ", dead")},
      {"Where", where}};
  if (!mind.phase.empty()) facts.emplace_back("Phase", spaced(mind.phase));
  if (mind.tasks_left)
    facts.emplace_back(
        "Tasks", fmt::format("{} known to be its own, {} left in all", mind.tasks.size(), *mind.tasks_left));
  if (!mind.route.empty()) {
    const WorldPos goal = mind.route.back();
    facts.emplace_back("Goal", fmt::format("{}, {}   {}", goal.x, goal.y, map ? map->room_at(goal) : ""));
  }
  if (!tick.chat.empty()) facts.emplace_back("Says", tick.chat);
  if (has_intent) {
    facts.emplace_back("Timing", tick.acted
                                     ? fmt::format("thought {} µs, input delay {}", tick.think_us, mind.delay)
                                     : "not answered: a newer frame was waiting");
  }
  return facts;
}

}  // namespace

Area inside_card(Area area) { return {area.x + kGap, area.y + 30, area.w - 2 * kGap, area.h - 36}; }

Area card(Canvas& canvas, Area area, std::string_view title) {
  canvas.fill(area, kCard, kRadius);
  canvas.text({area.x + kGap, area.y + 17}, title, {kFaint, 11, true}, area.w - 2 * kGap);
  return inside_card(area);
}

int keycap(Canvas& canvas, CanvasPos left, std::string_view key, Rgb ground) {
  constexpr TextStyle kFont{kText, 11};
  const int width = std::max(16, canvas.width_of(key, kFont) + 8);
  canvas.fill({left.x, left.y - 8, width, 17}, ground, 4);
  canvas.text_centered({left.x + width / 2, left.y}, key, kFont);
  return width;
}

Offset fitted(Offset picture, int room) {
  const int longest = std::max(picture.x, picture.y);
  const int side = longest <= room ? room / longest * longest : room;
  return {picture.x * side / longest, picture.y * side / longest};
}

void draw_intent(Canvas& canvas, Area area, const MapScene& scene, const MapSource* map, Origin origin,
                 Rgb color) {
  const bool has_intent = origin == Origin::kOwnLog;
  const Area inside = card(canvas, area, "INTENT");
  const record::Mind& mind = scene.tick.mind;
  canvas.clip(inside.hull({area.x, area.y, area.w, 1}));
  int y = inside.y + 14;
  if (origin != Origin::kFrameDump) {
    draw_pad(canvas, {inside.right(), area.y + 34}, scene.tick.buttons);
    canvas.text({inside.x, y}, has_intent ? mind.stage : "not known",
                {color == tint::kIdle ? kDim : color, 22, true}, inside.w - 110);
    y += 28;
  }
  const TextStyle font{has_intent ? kText : kFaint, 14};
  const std::string_view lack =
      origin == Origin::kReplay
          ? "A replay holds only the buttons. The beliefs are what our bot makes of this seat's frames."
          : "A frame dump holds no buttons or decisions.";
  for (const std::string& line : canvas.wrapped(has_intent ? mind.reason : lack, font, inside.w)) {
    canvas.text({inside.x, y}, line, font, inside.w);
    y += 20;
  }
  y += 8;
  for (const auto& [name, value] : facts_of(scene, map, has_intent)) {
    if (y + 8 > inside.bottom()) break;
    canvas.text({inside.x, y}, name, {kFaint, 12});
    canvas.text({inside.x + 58, y}, value, {kDim, 12}, inside.w - 58);
    y += kRow;
  }
  canvas.clip(canvas.bounds());
}

void draw_scores(Canvas& canvas, Area area, const MapScene& scene) {
  const Area inside = card(canvas, area, "OPTIONS WEIGHED");
  std::vector<Score> scores = scene.tick.mind.scores;
  if (scores.empty()) note(canvas, inside, "None");
  // The best option comes first.
  const double order =
      !scene.game.vote_screen.empty() && scene.tick.mind.screen == scene.game.vote_screen ? -1 : 1;
  std::ranges::stable_sort(scores, {}, [&](const Score& score) { return order * score.value; });
  draw_bars(canvas, inside, scene.game, scores, kAccent, [](const Score& score) { return score.name; });
}

std::vector<std::pair<Area, int>> draw_events(Canvas& canvas, Area area, const SeatLog& seat_log, int frame) {
  const Presentation& game = seat_log.presentation();
  const Area inside = card(canvas, area, "EVENTS");
  std::span<const record::Event> events = seat_log.track->events_in({0, frame});
  events = events.last(std::min<std::size_t>(events.size(), inside.h / kRow));
  if (events.empty()) note(canvas, inside, "None yet");
  std::vector<std::pair<Area, int>> rows;
  for (const record::Event& event : events) {
    const Area row = row_in(inside, static_cast<int>(rows.size()));
    const int middle = row.center().y;
    const bool is_fresh = frame - event.frame < kTicksPerSecond;
    if (is_fresh) canvas.fill({row.x - 5, row.y, row.w + 10, row.h}, kRaised, 3);
    canvas.text({row.x, middle}, clock_text(event.frame), {kFaint, 11});
    const int left = row.x + canvas.width_of(clock_text(frame), {kFaint, 11}) + 10;
    const bool is_talk = event.kind == "chat" || event.kind == "vote";
    canvas.disc(subpixel(left, middle), 3.5,
                is_talk ? player_style(game, event.who).color : style_of(game, event).color);
    canvas.text({left + 10, middle}, sentence(game, event) + (event.truth ? " (truth)" : ""),
                {is_fresh ? kText : kDim, 12}, row.right() - left - 10);
    rows.emplace_back(row, event.frame);
  }
  return rows;
}

void draw_timeline(Canvas& canvas, Area area, const SeatLog& seat_log, int frame) {
  record::Track& track = *seat_log.track;
  const Presentation& game = seat_log.presentation();
  const auto x = [&](int at) {
    return area.x + static_cast<int>(std::int64_t{at} * (area.w - 1) / std::max(1, track.frames() - 1));
  };
  const Area band{area.x, area.y + 22, area.w, 14};
  canvas.fill(band, kRaised);
  const std::vector<record::Decision>& decisions = track.decisions();
  const StageColors colors(game, decisions);
  for (auto first = decisions.begin(); first != decisions.end();) {
    const auto next =
        std::find_if(first, decisions.end(), [&](const auto& d) { return d.stage != first->stage; });
    const int left = x(first->frame);
    const Area span{left, band.y, (next == decisions.end() ? band.right() : x(next->frame)) - left, band.h};
    canvas.fill(span, {colors.of(first->stage), 0.55});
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
