#include "review/export/story_charts.h"

#include <set>

#include "review/colors.h"
#include "review/draw/grid_view.h"
#include "review/draw/labels.h"
#include "review/draw/theme.h"
#include "review/html.h"
#include "review/png.h"
#include "review/wording.h"

namespace crewpilot::review {
namespace {

using record::Event;

// By round. None is like another, or like a dot in the same key.
std::map<int, std::string> round_colors(const Presentation& game, const std::vector<Walk>& walks) {
  constexpr Rgb kFirst[] = {{92, 200, 255}, {255, 200, 70}, {255, 130, 200}, {255, 150, 90}, {200, 170, 255}};
  constexpr std::size_t kMostRoundColors = 64;
  std::vector<Rgb> taken(std::begin(kFirst), std::end(kFirst));
  for (const EventStyle& style : game.events) {
    if (!style.legend.empty()) taken.push_back(style.color);
  }
  std::map<int, std::string> colors;
  for (const Walk& walk : walks) {
    if (colors.contains(walk.round)) continue;
    const bool is_late = walk.round >= std::ssize(kFirst);
    if (is_late && taken.size() < kMostRoundColors) taken.push_back(spare_color(taken));
    colors[walk.round] = css_color(is_late ? taken.back() : kFirst[walk.round]);
  }
  return colors;
}

std::string pin(const Presentation& game, const Event& moment, std::size_t index, double x, double y) {
  return fmt::format(
      R"svg(<a href="#moment-{0}"><title>{1} {2}</title><g transform="translate({3:.1f} {4:.1f})">)svg"
      R"(<circle r="9" fill="{5}" class="pin"/><text y="3.6" class="number">{0}</text></g></a>)",
      index + 1, clock_text(moment.frame), escaped(sentence(game, moment)), x, y,
      css_color(style_of(game, moment).color));
}

std::string event_dot(const Presentation& game, const Event& event, double x, double y) {
  return fmt::format(
      R"(<circle cx="{:.1f}" cy="{:.1f}" r="4.5" fill="{}" class="pin"><title>{} {}</title></circle>)", x, y,
      css_color(style_of(game, event).color), clock_text(event.frame), escaped(sentence(game, event)));
}

std::string key(const std::string& color, std::string_view meaning) {
  return fmt::format(R"(<span class="key"><i style="background:{}"></i>{}</span> )", color, escaped(meaning));
}

// Moves a pin sideways by `step` until it covers none in `taken`, adds it, and returns its x.
double clear_of(std::vector<std::pair<double, double>>& taken, double x, double y, double step) {
  const auto covers = [&](const auto& other) {
    return std::abs(other.first - x) < 18 && std::abs(other.second - y) < 18;
  };
  while (std::ranges::any_of(taken, covers)) x += step;
  return taken.emplace_back(x, y).first;
}

// They keep clear of each other and of the pins. A browser's usual fonts are no wider than ours.
std::string room_names(const Backdrop& ground, const std::vector<std::pair<double, double>>& pins) {
  Canvas ruler(0, 0);
  Labels labels(ruler, {0, 0, ground.world.w, ground.world.h});
  for (const auto& [x, y] : pins) labels.avoid(Area::around({static_cast<int>(x), static_cast<int>(y)}, 9));
  std::set<std::string_view> named;
  for (const Place& room : ground.rooms) {
    const Area area{room.area.x, room.area.y, room.area.w, room.area.h};
    if (!named.contains(room.name) && labels.add_inside(area, room.name, {theme::kDim, 10}))
      named.insert(room.name);
  }
  std::string svg;
  for (const Label& label : labels.placed()) {
    svg += fmt::format(R"(<text x="{}" y="{}" class="room">{}</text>)", label.box.center().x,
                       label.box.center().y + 3, escaped(label.text));
  }
  return svg;
}

}  // namespace

std::string css_color(Rgb color) { return fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b); }

std::string player_chip(const Presentation& game, std::string_view who, const std::string& role) {
  std::string chip = fmt::format(R"(<span class="chip"><i style="background:{}"></i>{}</span>)",
                                 css_color(player_style(game, who).color), escaped(who));
  const RoleStyle::Emphasis emphasis = role_style(game, role).emphasis;
  if (emphasis == RoleStyle::kPlain) return chip;
  return fmt::format(R"({} <span class="{}">{}</span>)", chip,
                     emphasis == RoleStyle::kHostile ? "alarm" : "note", escaped(spaced(role)));
}

std::string frame_image(const Presentation& game, record::Track& track, int frame) {
  if (track.at(frame) == nullptr) return {};
  return fmt::format(R"(<img alt="Frame {}" src="{}">)", frame,
                     png_url(encode_png(Canvas(game, track.whole_message(frame)))));
}

Backdrop Backdrop::of(const MapSource& map, std::span<const Rgb> sent) {
  if (!sent.empty())
    return {.png = encode_png(map.bounds().w, sent), .world = map.bounds(), .rooms = map.rooms};
  Image picture(map.bounds().w, map.bounds().h, 0);
  map.bounds().for_each([&](WorldPos p) { picture.at(p) = map.color_at(p); });
  return {.png = encode_png(picture), .world = map.bounds(), .rooms = map.rooms};
}

Backdrop Backdrop::of(const record::GridSnapshot& grid, int size) {
  const record::GridPicture cells(grid);
  const CellRect bounds = cells.bounds().empty() ? CellRect{0, 0, 1, 1} : cells.bounds();
  std::vector<Rgb> pixels;
  bounds.for_each([&](Cell cell) { pixels.push_back(color_of(cells.at(cell)).value_or(theme::kCard)); });
  // Shifted, so that a position falls on the middle of the player that stands there.
  const Rect world = pixels_of(bounds);
  return {.png = encode_png(bounds.w, pixels),
          .world = {world.x - size / 2, world.y - size / 2, world.w, world.h},
          .is_learnt = true};
}

std::string route_chart(const Presentation& game, const Backdrop& ground, const std::vector<Walk>& walks,
                        std::span<const Event> events, std::span<const Event> moments) {
  // A small room is enlarged, so that the pins and lines keep their size.
  constexpr int kUsualWidth = 640;
  const int zoom = ground.is_learnt ? std::max(1, kUsualWidth / ground.world.w) : 1;
  const auto placed = [&](WorldPos p) { return (p - ground.world.origin()) * zoom; };
  std::string svg = fmt::format(
      R"(<h2>{3}</h2><figure class="card"><svg viewBox="0 0 {0} {1}" role="img" aria-label="The route on the map">)"
      R"(<image class="{4}" width="{0}" height="{1}" href="{2}"/>)",
      ground.world.w * zoom, ground.world.h * zoom, png_url(ground.png), escaped(ground.title),
      ground.is_learnt ? "grid" : "deck");
  const std::map<int, std::string> rounds = round_colors(game, walks);
  for (const Walk& walk : walks) {
    svg += fmt::format(R"(<polyline class="{}" stroke="{}" points=")", walk.alive ? "walk" : "walk ghost",
                       rounds.at(walk.round));
    for (const WorldPos p : walk.points) svg += fmt::format("{},{} ", placed(p).x, placed(p).y);
    svg += "\"/>\n";
  }
  for (const Event& event : events) {
    if (event.at && style_of(game, event).weight == 1)
      svg += event_dot(game, event, placed(*event.at).x, placed(*event.at).y);
  }
  std::vector<std::pair<double, double>> taken;
  for (std::size_t i = 0; i < moments.size(); ++i) {
    if (const std::optional<WorldPos> at = moments[i].at)
      svg += pin(game, moments[i], i, clear_of(taken, placed(*at).x, placed(*at).y, 6), placed(*at).y);
  }
  svg += room_names(ground, taken) + "</svg><figcaption>";
  for (const auto& [round, color] : rounds) svg += key(color, fmt::format("round {}", round + 1));
  for (const EventStyle& style : game.events) {
    if (!style.legend.empty() && std::ranges::count(events, style.kind, &Event::kind) > 0)
      svg += key(css_color(style.color), style.legend);
  }
  if (!std::ranges::all_of(walks, &Walk::alive)) svg += "Dotted where it was a ghost. ";
  if (ground.is_learnt) svg += "The ground is what it had learnt by the end.";
  return svg + "</figcaption></figure>\n";
}

std::string timeline_chart(const Presentation& game, record::Track& track, record::FrameRange range,
                           std::span<const Event> moments) {
  constexpr double kLeft = 14, kWidth = 920;
  const auto x = [&](int frame) {
    return kLeft +
           kWidth * (std::clamp(frame, range.from, range.to + 1) - range.from) / (range.to + 1 - range.from);
  };
  std::string svg = R"(<h2>Timeline</h2><figure class="card"><svg viewBox="0 0 960 96" role="img" )"
                    R"(aria-label="Stages and events over time">)";
  svg += fmt::format(R"(<rect x="{}" y="52" width="{}" height="22" fill="{}"/>)", kLeft, kWidth,
                     css_color(theme::kRaised));
  std::set<std::string> stages;
  const std::vector<record::Decision>& decisions = track.decisions();
  const StageColors colors(game, decisions);
  for (std::size_t i = 0; i < decisions.size(); ++i) {
    const record::Decision& d = decisions[i];
    const double width = x(i + 1 < decisions.size() ? decisions[i + 1].frame : range.to + 1) - x(d.frame);
    if (width <= 0) continue;
    stages.insert(d.stage);
    svg += fmt::format(R"(<rect x="{:.2f}" y="52" width="{:.2f}" height="22" fill="{}" class="stage">)"
                       "<title>{} {}: {}</title></rect>\n",
                       x(d.frame), width, css_color(colors.of(d.stage)), clock_text(d.frame),
                       escaped(d.stage), escaped(d.reason));
  }
  const int step = ((range.to - range.from) / kTicksPerSecond / 120 + 1) * 10 * kTicksPerSecond;
  for (int frame = (range.from + step - 1) / step * step; frame <= range.to; frame += step)
    svg += fmt::format(R"(<text x="{:.1f}" y="90" class="time">{}</text>)", x(frame), clock_text(frame));
  for (const Event& event : track.events_in(range)) {
    if (style_of(game, event).weight == 1) svg += event_dot(game, event, x(event.frame), 44);
  }
  // From the last, so that a crowd at the end of the game is pushed inwards.
  std::vector<std::pair<double, double>> taken;
  for (std::size_t i = moments.size(); i-- > 0;) {
    const double at = clear_of(taken, x(moments[i].frame), 0, -2);
    svg += fmt::format(R"(<path d="M{:.1f} 24L{:.1f} 36V52" fill="none" stroke="{}"/>)", at,
                       x(moments[i].frame), css_color(style_of(game, moments[i]).color));
    svg += pin(game, moments[i], i, at, 15);
  }
  svg += "</svg><figcaption>";
  for (const std::string& stage : stages) svg += key(css_color(colors.of(stage)), stage);
  return svg + "</figcaption></figure>\n";
}

}  // namespace crewpilot::review
