#include "review/draw/panels.h"

#include <cmath>

#include "review/draw/theme.h"
#include "review/wording.h"

namespace crewpilot::review {
namespace {

using namespace theme;
using record::Score;

constexpr int kRow = 19;
constexpr double kRuledOut = 1e9;

// Returns the area inside it, below the title.
Area card(Canvas& canvas, Area area, std::string_view title) {
  canvas.fill(area, kCard, kRadius);
  canvas.text({area.x + kGap, area.y + 17}, title, {kFaint, 11, true}, area.w - 2 * kGap);
  return {area.x + kGap, area.y + 30, area.w - 2 * kGap, area.h - 36};
}

void note(Canvas& canvas, Area inside, std::string_view text) {
  canvas.text({inside.x, inside.y + kRow / 2}, text, {kFaint, 12}, inside.w);
}

void draw_pad(Canvas& canvas, CanvasPos right, Buttons held) {
  const auto ink = [&](Buttons button) { return held.any_of(button) ? kAccent : kRaised; };
  const CanvasPos center = right - Offset{80, 0};
  for (const Buttons button : {kUp, kDown, kLeft, kRight})
    canvas.fill(Area::around(center + button.direction() * 14, 6), ink(button), 3);
  for (const auto& [button, name, x] : {std::tuple{kB, "B", 37}, {kA, "A", 11}}) {
    canvas.disc(spot_at(right.x - x, right.y), 11, ink(button));
    canvas.text_around(right - Offset{x, 0}, name, {held.any_of(button) ? kPage : kDim, 11, true});
  }
}

// A row for each score, with a bar behind it. The last row counts those that do not fit.
void draw_bars(Canvas& canvas, Area inside, const std::vector<Score>& scores, Rgb color,
               const std::function<std::string(const Score&)>& label) {
  double most = 1;
  for (const Score& score : scores)
    most = score.value < kRuledOut ? std::max(most, std::abs(score.value)) : most;
  const int rows = inside.h / kRow;
  for (int i = 0; i < std::min(rows, static_cast<int>(scores.size())); ++i) {
    const Area row{inside.x, inside.y + i * kRow, inside.w, kRow - 2};
    const int middle = row.center().y;
    if (i == rows - 1 && std::ssize(scores) > rows) {
      canvas.text({row.x + 6, middle}, fmt::format("and {} more", std::ssize(scores) - i), {kFaint, 12});
      break;
    }
    const Score& score = scores[i];
    const double part = score.value < kRuledOut ? std::min(1.0, std::abs(score.value) / most) : 0;
    canvas.fill({row.x, row.y, static_cast<int>(row.w * part), row.h}, {color, 0.2}, 3);
    int left = row.x + 6;
    if (color_in(score.name)) {
      dot(canvas, spot_at(left + 4, middle), 4, player_color(score.name));
      left += 15;
    }
    const std::string value = number_text(score.value);
    canvas.text_before({row.right() - 5, middle}, value, {kText, 12});
    canvas.text({left, middle}, label(score), {kText, 12},
                row.right() - left - canvas.width_of(value, {kText, 12}) - 12);
  }
}

std::vector<std::pair<std::string, std::string>> facts_of(const record::Tick& tick, const MapSource* map,
                                                          bool has_intent) {
  const record::Mind& mind = tick.mind;
  const bool walks = mind.screen == "playing" || (mind.screen == "world" && mind.phase != "lobby");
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

int x_of(Area area, int frames, int frame) {
  return area.x + static_cast<int>(std::int64_t{frame} * (area.w - 1) / std::max(1, frames - 1));
}

}  // namespace

void draw_intent(Canvas& canvas, Area area, const record::Tick& tick, const MapSource* map, bool has_intent) {
  const Area inside = card(canvas, area, "INTENT");
  const record::Mind& mind = tick.mind;
  canvas.clip(inside.hull({area.x, area.y, area.w, 1}));
  int y = inside.y + 14;
  if (has_intent) {
    draw_pad(canvas, {inside.right(), area.y + 34}, tick.buttons);
    const Rgb color = mind.stage == "wait" || mind.stage == "dead" ? kDim : stage_color(mind.stage);
    canvas.text({inside.x, y}, mind.stage, {color, 22, true}, inside.w - 110);
    y += 28;
  }
  const Pen pen{has_intent ? kText : kFaint, 14};
  for (const std::string& line : canvas.wrapped(
           has_intent ? mind.reason : "A frame dump holds no buttons or decisions.", pen, inside.w)) {
    canvas.text({inside.x, y}, line, pen, inside.w);
    y += 20;
  }
  y += 8;
  for (const auto& [name, value] : facts_of(tick, map, has_intent)) {
    if (y + 8 > inside.bottom()) break;
    canvas.text({inside.x, y}, name, {kFaint, 12});
    canvas.text({inside.x + 58, y}, value, {kDim, 12}, inside.w - 58);
    y += kRow;
  }
  canvas.clip(canvas.bounds());
}

void draw_scores(Canvas& canvas, Area area, const record::Tick& tick) {
  const Area inside = card(canvas, area, "OPTIONS WEIGHED");
  std::vector<Score> scores = tick.mind.scores;
  if (scores.empty()) note(canvas, inside, "None");
  // In a meeting the highest score wins, and elsewhere the lowest cost.
  const double order = tick.mind.screen == "voting" ? -1 : 1;
  std::ranges::stable_sort(scores, {}, [&](const Score& score) { return order * score.value; });
  draw_bars(canvas, inside, scores, kAccent, [](const Score& score) { return score.name; });
}

void draw_suspicions(Canvas& canvas, Area area, const record::Tick& tick,
                     std::span<const record::Actor> others) {
  const Area inside = card(canvas, area, "SUSPICIONS");
  std::vector<Score> scores = tick.mind.suspicions;
  if (scores.empty()) note(canvas, inside, "Nobody");
  std::ranges::stable_sort(scores, std::greater<>(), &Score::value);
  draw_bars(canvas, inside, scores, kAlarm, [&](const Score& score) {
    std::string label = score.name;
    if (std::ranges::count(tick.mind.dead, score.name) != 0) label += " †";
    const auto is_them = [&](const record::Actor& actor) {
      return actor.who == score.name && !actor.role.empty();
    };
    if (const auto found = std::ranges::find_if(others, is_them); found != others.end())
      label += fmt::format("  ({})", found->role);
    return label;
  });
}

void draw_cast(Canvas& canvas, Area area, const record::Tick& tick) {
  const Area inside = card(canvas, area, "WHO IS WHO");
  std::vector<record::RoleBelief> cast = tick.mind.cast;
  if (cast.empty()) note(canvas, inside, "It knows nobody");
  // Key roles first.
  std::ranges::stable_partition(
      cast, [](const record::RoleBelief& c) { return c.role != "shade" && c.role != "nymph"; });
  const int rows = inside.h / kRow;
  for (int i = 0; i < std::min(rows, static_cast<int>(cast.size())); ++i) {
    const int middle = inside.y + i * kRow + kRow / 2;
    if (i == rows - 1 && std::ssize(cast) > rows) {
      canvas.text({inside.x, middle}, fmt::format("and {} more", std::ssize(cast) - i), {kFaint, 12});
      break;
    }
    const record::RoleBelief& one = cast[i];
    dot(canvas, spot_at(inside.x + 5, middle), 4, player_color(one.who));
    canvas.text_before({inside.right(), middle}, one.basis, {kFaint, 11});
    const std::string shape = one.who.substr(one.who.find(' ') + 1);
    canvas.text({inside.x + 15, middle}, fmt::format("{}: {}", shape, spaced(one.role)), {kText, 12},
                inside.w - 19 - canvas.width_of(one.basis, {kFaint, 11}));
  }
}

std::vector<std::pair<Area, int>> draw_events(Canvas& canvas, Area area, record::Track& track, int frame) {
  const Area inside = card(canvas, area, "EVENTS");
  std::span<const record::Event> events = track.events_in({0, frame});
  events = events.last(std::min<std::size_t>(events.size(), inside.h / kRow));
  if (events.empty()) note(canvas, inside, "None yet");
  std::vector<std::pair<Area, int>> rows;
  for (const record::Event& event : events) {
    const Area row{inside.x, inside.y + static_cast<int>(rows.size()) * kRow, inside.w, kRow - 2};
    const int middle = row.center().y;
    const bool is_fresh = frame - event.frame < kTicksPerSecond;
    if (is_fresh) canvas.fill({row.x - 5, row.y, row.w + 10, row.h}, kRaised, 3);
    canvas.text({row.x, middle}, clock_text(event.frame), {kFaint, 11});
    const int left = row.x + canvas.width_of(clock_text(frame), {kFaint, 11}) + 10;
    const bool is_talk = event.kind == "chat" || event.kind == "vote";
    canvas.disc(spot_at(left, middle), 3.5, is_talk ? player_color(event.who) : mark_of(event).color);
    canvas.text({left + 10, middle}, sentence(event) + (event.truth ? " (truth)" : ""),
                {is_fresh ? kText : kDim, 12}, row.right() - left - 10);
    rows.emplace_back(row, event.frame);
  }
  return rows;
}

void draw_timeline(Canvas& canvas, Area area, record::Track& track, int frame) {
  const auto x = [&](int at) { return x_of(area, track.frames(), at); };
  const Area band{area.x, area.y + 22, area.w, 14};
  canvas.fill(band, kRaised);
  const std::vector<record::Decision>& decisions = track.decisions();
  for (auto first = decisions.begin(); first != decisions.end();) {
    const auto next =
        std::find_if(first, decisions.end(), [&](const auto& d) { return d.stage != first->stage; });
    const int left = x(first->frame);
    const Area span{left, band.y, (next == decisions.end() ? band.right() : x(next->frame)) - left, band.h};
    canvas.fill(span, {stage_color(first->stage), 0.55});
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
      const Mark mark = mark_of(event);
      if (mark.weight != weight) continue;
      const Spot head{x(event.frame) + 0.5, band.y - 5.0 - 5.5 * weight};
      canvas.line(head, {head.x, band.y - 1.0}, 1, {mark.color, 0.7});
      if (weight > 0) canvas.disc(head, 1.2 + 1.5 * weight, mark.color);
    }
  }
  canvas.fill({x(frame) - 1, area.y, 2, band.bottom() + 3 - area.y}, kText);
  canvas.disc(spot_at(x(frame), band.center().y), 7.5, kPage);
  canvas.disc(spot_at(x(frame), band.center().y), 6, kText);
}

int frame_at(Area area, int frames, int x) {
  const double part = std::clamp(static_cast<double>(x - area.x) / std::max(1, area.w - 1), 0.0, 1.0);
  return static_cast<int>(std::lround(part * (frames - 1)));
}

}  // namespace crewpilot::review
