#include "review/draw/map_view.h"

#include <cmath>

#include "review/draw/grid_view.h"
#include "review/draw/theme.h"
#include "review/wording.h"

namespace crewpilot::review {
namespace {

using namespace theme;

// What the bot has learnt, over the baked grid. Floor is chequered, to show the cells.
Rgb cell_at(const Map& map, const record::GridPicture& learnt, WorldPos p) {
  const Cell cell = to_cell(p);
  record::SnapshotCell shown = learnt.at(cell);
  if (shown.source == record::Source::kNone && map.source.bounds().contains(p))
    shown = {record::Source::kLayout, map.grid.at(cell) != Occupancy::kFree};
  const std::optional<Rgb> color = color_of(shown);
  if (!color || shown.wall || (cell.x + cell.y) % 2 == 0) return color.value_or(kCard);
  const auto darker = [](int value) { return static_cast<std::uint8_t>(value * 9 / 10); };
  return {darker(color->r), darker(color->g), darker(color->b)};
}

Rgb ground_at(const Map& map, std::span<const Rgb> picture, WorldPos p) {
  if (!map.source.bounds().contains(p)) return kCard;
  // Dimmed and half grey, so that what is drawn on it stands out.
  const Rgb color =
      picture.empty() ? kPalette[map.source.color_at(p)] : picture[p.y * map.source.bounds().w + p.x];
  const int grey = (color.r + 2 * color.g + color.b) / 4;
  const int light = map.floor.at(p) ? 50 : 20;
  const auto tone = [&](int value, int under) {
    return static_cast<std::uint8_t>(((value + grey) / 2 * light + under * (100 - light)) / 100);
  };
  return {tone(color.r, kCard.r), tone(color.g, kCard.g), tone(color.b, kCard.b)};
}

// Four samples a pixel keep thin walls from breaking up.
template <class ColorAt>
void draw_ground(Canvas& canvas, const Camera& camera, ColorAt&& color_at) {
  const Area area = canvas.bounds();
  const auto samples = [&](int size, double middle) {
    std::vector<int> world(std::size_t{2} * size);
    for (int i = 0; i < 2 * size; ++i)
      world[i] = static_cast<int>(std::floor(middle + (i + 0.5 - size) / 2 / camera.scale));
    return world;
  };
  const std::vector<int> xs = samples(area.w, camera.x);
  const std::vector<int> ys = samples(area.h, camera.y);
  area.for_each([&](CanvasPos p) {
    std::array<int, 3> sum{};
    for (int i = 0; i < 4; ++i) {
      const Rgb color = color_at(WorldPos{xs[2 * p.x + i % 2], ys[2 * p.y + i / 2]});
      sum = {sum[0] + color.r, sum[1] + color.g, sum[2] + color.b};
    }
    const auto mean = [&](int channel) { return static_cast<std::uint8_t>(sum[channel] / 4); };
    canvas.put(p, Rgb{mean(0), mean(1), mean(2)});
  });
}

void draw_graph(Canvas& canvas, const WaypointGraph& graph, const Camera& camera) {
  constexpr Rgb kColor{150, 170, 255};
  for (int node = 0; node < graph.size(); ++node) {
    const SubpixelPos from = camera.at(graph.point(node));
    for (const WaypointGraph::Edge edge : graph.edges(node)) {
      if (edge.jump) canvas.dashes(from, camera.at(graph.point(edge.to)), 1, {kAlarm, 0.45});
      if (!edge.jump && edge.to > node)
        canvas.hairline(from, camera.at(graph.point(edge.to)), {kColor, 0.16});
    }
  }
  for (int node = 0; node < graph.size(); ++node)
    canvas.disc(camera.at(graph.point(node)), 1.4, {kColor, 0.9});
}

CanvasPos pixel_at(SubpixelPos p) {
  constexpr double kFar = 1e6;
  return {static_cast<int>(std::clamp(p.x, -kFar, kFar)), static_cast<int>(std::clamp(p.y, -kFar, kFar))};
}

void label_roles(Labels& labels, const Camera& camera, const MapScene& scene) {
  for (const RoleStyle::Emphasis emphasis : {RoleStyle::kHostile, RoleStyle::kKey}) {
    const bool is_hostile = emphasis == RoleStyle::kHostile;
    for (const record::Actor& actor : scene.others) {
      if (role_style(scene.game, actor.role).emphasis != emphasis || (!is_hostile && camera.scale <= 1))
        continue;
      labels.add_beside(pixel_at(camera.at(actor.at)), spaced(actor.role),
                        {is_hostile ? kAlarm : kText, 10, is_hostile});
    }
  }
}

void label_ages(Labels& labels, const Camera& camera, const record::Tick& tick) {
  for (const record::Sighting& sighting : tick.mind.sightings) {
    const std::int64_t seconds =
        (std::int64_t{tick.number} - sighting.frame.value_or(tick.number)) / kTicksPerSecond;
    if (seconds > 0)
      labels.add_beside(pixel_at(camera.at(sighting.at)), fmt::format("{} s ago", seconds), {kDim, 10});
  }
}

// Roles matter most. The names of rooms ignore the markers, so that they stay put as players pass.
std::vector<Label> place_labels(Canvas& canvas, const MapSource& map, const Camera& camera, Layers layers,
                                const MapScene& scene) {
  Labels labels(canvas, camera.area);
  std::vector<Area> markers;
  const auto mark = [&](WorldPos p) { markers.push_back(Area::around(pixel_at(camera.at(p)), 8)); };
  for (const record::Actor& actor : scene.others) {
    if (layers.has(Layer::kTruth)) mark(actor.at);
  }
  for (const record::Sighting& sighting : scene.tick.mind.sightings) {
    if (layers.has(Layer::kSightings)) mark(sighting.at);
  }
  for (const Area marker : markers) labels.avoid(marker);
  if (layers.has(Layer::kTruth)) label_roles(labels, camera, scene);
  labels.forget_markers();
  for (const Place& room : map.rooms) {
    if (layers.has(Layer::kPlaces)) labels.add_inside(camera.of(room.area), room.name, {kDim, 10});
  }
  for (const Area marker : markers) labels.avoid(marker);
  if (layers.has(Layer::kSightings)) label_ages(labels, camera, scene.tick);
  return labels.placed();
}

void draw_route(Canvas& canvas, const MapSource& map, const Camera& camera, const record::Mind& mind) {
  constexpr int kAtVent = 16;
  const std::vector<WorldPos>& route = mind.route;
  const std::size_t walked = mind.position ? segment_at(route, *mind.position) : 0;
  for (std::size_t i = 1; i < route.size(); ++i) {
    const Vent* in = map.vent_near(route[i - 1], kAtVent);
    const Vent* out = map.vent_near(route[i], kAtVent);
    const Paint paint{kAccent, i <= walked ? 0.3 : 1};
    if (in != nullptr && out != nullptr && in != out) {
      canvas.dashes(camera.at(route[i - 1]), camera.at(route[i]), 2, paint);
    } else {
      canvas.line(camera.at(route[i - 1]), camera.at(route[i]), 2.2, paint);
    }
  }
  if (route.empty()) return;
  canvas.ring(camera.at(route.back()), 5, 2, kAccent);
  canvas.disc(camera.at(route.back()), 1.8, kAccent);
}

void draw_body(Canvas& canvas, SubpixelPos at, Rgb color, double alpha) {
  canvas.cross(at, 4, 5, {kText, 0.8 * alpha});
  canvas.cross(at, 4, 2.6, {color, alpha});
}

void draw_sightings(Canvas& canvas, const Camera& camera, const MapScene& scene) {
  const record::Tick& tick = scene.tick;
  for (const record::Sighting& sighting : tick.mind.sightings) {
    const SubpixelPos at = camera.at(sighting.at);
    const Rgb color = player_style(scene.game, sighting.who).color;
    if (sighting.kind == "body") {
      draw_body(canvas, at, color, 1);
      continue;
    }
    if (sighting.kind == "blip") {
      canvas.ring(at, 5.5, 1, {kText, 0.6});
      canvas.ring(at, 3.8, 2.2, color);
      continue;
    }
    if (const int size = tick.mind.size.value_or(0); size > 1 && !sighting.frame)
      canvas.fill(camera.of({sighting.at.x - size / 2, sighting.at.y - size / 2, size, size}), {color, 0.4});
    dot(canvas, at, 4, {color, sighting.frame || sighting.kind == "ghost" ? 0.55 : 1});
  }
}

// A ring is where someone really is, and a dashed line joins it to where the bot believes they are.
void draw_truth(Canvas& canvas, const Camera& camera, const MapScene& scene, bool with_sightings) {
  const record::Mind& mind = scene.tick.mind;
  for (const record::Actor& actor : scene.others) {
    const SubpixelPos at = camera.at(actor.at);
    const Rgb color = player_style(scene.game, actor.who).color;
    if (actor.kind == "body") {
      draw_body(canvas, at, color, 0.6);
      continue;
    }
    const double alpha = actor.kind == "ghost" ? 0.45 : 1;
    std::optional<WorldPos> believed = actor.who == mind.self ? mind.position : std::nullopt;
    for (const record::Sighting& sighting : mind.sightings) {
      if (with_sightings && sighting.who == actor.who && sighting.kind != "body") believed = sighting.at;
    }
    if (believed && *believed != actor.at) canvas.dashes(camera.at(*believed), at, 1.2, {color, 0.8 * alpha});
    canvas.ring(at, 8, 3.8, {color.r + color.g + color.b < 260 ? kDim : kPage, 0.8 * alpha});
    canvas.ring(at, 8, 2.2, {color, alpha});
  }
}

void draw_self(Canvas& canvas, const Camera& camera, const MapScene& scene) {
  const record::Mind& mind = scene.tick.mind;
  const Rgb color = player_style(scene.game, mind.self).color;
  for (std::size_t i = 1; i < scene.trail.size(); ++i) {
    if (chebyshev(scene.trail[i] - scene.trail[i - 1]) > scene.game.longest_step) continue;
    const double freshness = static_cast<double>(i) / static_cast<double>(scene.trail.size());
    canvas.line(camera.at(scene.trail[i - 1]), camera.at(scene.trail[i]), 2.5, {color, 0.7 * freshness});
  }
  if (!mind.position) return;
  const int half = mind.size.value_or(0) / 2;
  const auto outline_screen = [&](WorldPos corner) {
    canvas.outline(camera.of({corner.x, corner.y, scene.game.screen.x, scene.game.screen.y}), {kText, 0.3});
  };
  if (mind.camera) {
    outline_screen(*mind.camera - Offset{half, half});
  } else if (const std::optional<ScreenPos> own = scene.game.player_on_screen) {
    outline_screen(*mind.position - Offset{own->x, own->y});
  }
  canvas.disc(camera.at(*mind.position), 7.2, kText);
  canvas.disc(camera.at(*mind.position), 5.2, {color, mind.alive ? 1 : 0.5});
}

}  // namespace

Camera Camera::fitting(Area area, Rect world) {
  return {area, world.x + world.w / 2.0, world.y + world.h / 2.0,
          std::min(1.0 * area.w / std::max(world.w, 1), 1.0 * area.h / std::max(world.h, 1))};
}

SubpixelPos Camera::at(WorldPos p) const {
  return {area.x + area.w / 2.0 + (p.x + 0.5 - x) * scale, area.y + area.h / 2.0 + (p.y + 0.5 - y) * scale};
}

Area Camera::of(Rect r) const {
  const SubpixelPos corner = at(r.origin());
  const auto whole = [](double v) { return static_cast<int>(std::lround(v)); };
  return {whole(corner.x - scale / 2), whole(corner.y - scale / 2), std::max(1, whole(r.w * scale)),
          std::max(1, whole(r.h * scale))};
}

Rect floor_bounds(const Map& map) {
  constexpr int kMargin = 14;
  Rect floor;
  for (int node = 0; node < map.graph.size(); ++node)
    floor = floor.hull(Rect::around(map.graph.point(node), kMargin));
  return floor.empty() ? map.source.bounds() : floor;
}

Rect floor_bounds(const record::GridSnapshot& grid) {
  constexpr int kMargin = 6;
  constexpr int kLeastReach = 50;
  const Rect known = pixels_of(grid.bounds);
  return known.hull(Rect::around(known.center(), kLeastReach)).grown(kMargin);
}

std::size_t segment_at(const std::vector<WorldPos>& route, WorldPos p) {
  const auto length = [](Offset d) { return std::sqrt(static_cast<double>(length_squared(d))); };
  const auto detour = [&](std::size_t i) {
    return length(p - route[i]) + length(route[i + 1] - p) - length(route[i + 1] - route[i]);
  };
  std::size_t best = 0;
  for (std::size_t i = 1; i + 1 < route.size(); ++i) best = detour(i) < detour(best) ? i : best;
  return best;
}

std::vector<Rgb> map_picture(const Presentation& game, record::Track& track) {
  if (game.draw_map == nullptr || !has_ground(track.map())) return {};
  const auto& [frame, map] = *track.maps().rbegin();
  return game.draw_map(track.whole_message(frame), {map->source.bounds().w, map->source.bounds().h});
}

void MapView::draw(Canvas& canvas, const SharedMap& given, std::span<const Rgb> picture, const Camera& whole,
                   Layers layers, const MapScene& scene) {
  static const Map kNoGround;
  const Map& map = has_ground(given) ? *given : kNoGround;
  const bool as_grid = layers.has(Layer::kGrid) || !has_ground(given);
  Camera local = whole;
  local.area = {0, 0, whole.area.w, whole.area.h};
  if (std::tuple key{given, local, layers, as_grid ? scene.grid : record::GridSnapshot{}};
      !ground_ || key != key_) {
    key_ = std::move(key);
    if (!ground_ || ground_->bounds() != local.area) ground_.emplace(local.area.w, local.area.h);
    const record::GridPicture learnt(std::get<record::GridSnapshot>(key_));
    draw_ground(*ground_, local,
                [&](WorldPos p) { return as_grid ? cell_at(map, learnt, p) : ground_at(map, picture, p); });
    if (layers.has(Layer::kGraph)) draw_graph(*ground_, map.graph, local);
  }
  canvas.clip(whole.area);
  canvas.paste(*ground_, whole.area);

  const record::Mind& mind = scene.tick.mind;
  if (as_grid && scene.grid.empty()) {
    for (const Cell cell : mind.walls) canvas.fill(whole.of(pixels_of(cell)), kAlarm);
  }
  // From here on a position is drawn at the middle of the player that stands there.
  const int half = mind.size.value_or(0) / 2;
  const Camera camera{whole.area, whole.x - half, whole.y - half, whole.scale};
  for (const int station : mind.tasks) {
    if (!layers.has(Layer::kPlaces) || station < 0 || station >= std::ssize(map.source.stations)) continue;
    canvas.fill(camera.of(map.source.stations[station].area), {kGood, 0.3});
    canvas.outline(camera.of(map.source.stations[station].area), kGood);
  }
  if (layers.has(Layer::kRoute)) draw_route(canvas, map.source, camera, mind);
  labels_ = place_labels(canvas, map.source, camera, layers, scene);
  for (const Label& label : labels_) label.draw(canvas);
  if (layers.has(Layer::kTruth)) draw_truth(canvas, camera, scene, layers.has(Layer::kSightings));
  if (layers.has(Layer::kSightings)) draw_sightings(canvas, camera, scene);
  if (layers.has(Layer::kAim) && mind.aim) {
    if (mind.position) canvas.line(camera.at(*mind.position), camera.at(*mind.aim), 1.6, kWarm);
    canvas.disc(camera.at(*mind.aim), 4.2, kPage);
    canvas.disc(camera.at(*mind.aim), 3.2, kWarm);
  }
  if (layers.has(Layer::kPosition)) draw_self(canvas, camera, scene);
  canvas.clip(canvas.bounds());
}

}  // namespace crewpilot::review
