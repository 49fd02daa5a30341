#include "arena/crewrift/stream_art.h"

#include "arena/crewrift/run_encoder.h"
#include "game/among_them/layout.h"

namespace crewpilot::crewrift {
namespace {

using sprite_v1::RecordWriter;

// pixel_at(WorldPos) gives an Rgba.
template <class PixelAt>
sprite_v1::Sprite painted(int width, int height, std::string label, PixelAt&& pixel_at) {
  std::vector<Rgba> pixels;
  pixels.reserve(static_cast<std::size_t>(width) * height);
  Rect{0, 0, width, height}.for_each([&](WorldPos p) { pixels.push_back(pixel_at(p)); });
  return sprite_v1::Sprite::of(width, height,
                               {reinterpret_cast<const char*>(pixels.data()), sizeof(Rgba) * pixels.size()},
                               std::move(label));
}

sprite_v1::Sprite filled(int width, int height, std::string label, Rgba color) {
  sprite_v1::Sprite block{.label = std::move(label)};
  RunEncoder(block, width, height).add(color, width * height);
  return block;
}

sprite_v1::Sprite outline(int width, int height, std::string label) {
  const Rect inside{1, 1, width - 2, height - 2};
  return painted(width, height, std::move(label),
                 [&](WorldPos p) { return rgba_of(inside.contains(p) ? kClear : among_them::kInk); });
}

sprite_v1::Sprite icon(const Sprite& art, std::string label) {
  return painted(Sprite::kSize, Sprite::kSize, std::move(label), [&](WorldPos p) {
    return rgba_of(art.at({p.x, p.y}));
  });
}

// A square figure in a player's colour, with a clear border.
template <class PixelAt>
sprite_v1::Sprite actor(int size, Color color, bool flipped, std::string label, PixelAt&& pixel_at) {
  constexpr int kShadePercent = 48;
  const Rgb tint = kRoster.colors[color];
  const auto shaded = [](int channel) { return static_cast<std::uint8_t>(channel * kShadePercent / 100); };
  return painted(size + 2, size + 2, std::move(label), [&](WorldPos p) {
    if (!Rect{1, 1, size, size}.contains(p)) return Rgba{};
    const Rgba pixel = pixel_at(Offset{flipped ? size - p.x : p.x - 1, p.y - 1});
    if (pixel == Ship::kShade) return opaque({shaded(tint.r), shaded(tint.g), shaded(tint.b)});
    return pixel == Ship::kTint ? opaque(tint) : pixel;
  });
}

void define_map(const Ship& ship, RecordWriter& out) {
  const MapSource& map = ship.map;
  const Rect bounds = map.bounds();
  out.define(sprite::kMap,
             painted(bounds.w, bounds.h, "map", [&](WorldPos p) { return ship.picture.at(p); }));
  int id = object::kMarker;
  const auto mark = [&](Rect area, std::string label) {
    out.define(id, filled(area.w, area.h, std::move(label), {}));
    out.place({id, {area.x, area.y}, kLowestZ + 1, id});
    ++id;
  };
  for (const Place& station : map.stations) mark(station.area, "task");
  for (std::size_t vent = 0; vent < map.vents.size(); ++vent)
    mark(map.vents[vent].area, ship.vent_names[vent]);
  for (const Place& room : map.rooms) mark(room.area, "Room " + room.name);
  out.define(sprite::kWalkability, painted(bounds.w, bounds.h, "walkability map", [&](WorldPos p) {
               return map.walk.at(p) ? opaque({0xff, 0xff, 0xff}) : Rgba{};
             }));
}

void define_icons(const Ship& ship, RecordWriter& out) {
  const Art& art = ship.map.art;
  out.define(sprite::kTaskBubble, icon(art.task_icon, "task bubble"));
  out.define(sprite::kKillReady, icon(art.kill_icon, "imposter icon"));
  out.define(sprite::kKillCooling, icon(art.kill_icon.shadowed(), "imposter icon cooldown"));
  out.define(sprite::kGhostIcon, icon(art.ghost_icon, "ghost icon"));
  out.define(sprite::kButton, icon(ship.button, "meeting button"));
  out.define(sprite::kTaskArrow, filled(1, 1, "task arrow", rgba_of(among_them::play::kRadarColor)));
  out.define(sprite::kBackground,
             painted(kScreenSize, kScreenSize, "interstitial background",
                     [&](WorldPos p) { return rgba_of(art.backdrop.pixels[p.y * kScreenSize + p.x]); }));
  out.define(sprite::kCursor, outline(kActorSize, kActorSize + 2, "vote cursor"));
  out.define(sprite::kSkipCursor, outline(30, 8, "vote skip cursor"));
  for (const Color color : kSlotColors) {
    const Rgba paint = opaque(kRoster.colors[color]);
    const std::string name(kRoster.names[color]);
    out.define(sprite::kOwnSeat + place_of(color), filled(2, 1, "vote self marker " + name, paint));
    out.define(sprite::kVote + place_of(color), filled(2, 1, "vote dot " + name, paint));
  }
}

void define_actors(const Ship& ship, Color color, RecordWriter& out) {
  const std::string_view name = kRoster.names[color];
  const auto facing = [&](const char* kind, bool flipped) {
    return fmt::format("{} {} {}", kind, name, flipped ? "left" : "right");
  };
  const auto figure = [&](int style, int row) {
    return [&ship, corner = WorldPos{Ship::kFigureSize * style, Ship::kFigureSize * row}](Offset p) {
      return ship.figures.at(corner + p);
    };
  };
  const auto ghost = [&](Offset p) {
    const Color pixel = ship.map.art.ghost.at(p);
    if (pixel == Sprite::kShade) return Ship::kShade;
    return pixel == Sprite::kTint ? Ship::kTint : rgba_of(pixel);
  };
  for (int style = 0; style < Ship::kFigureStyles; ++style) {
    for (const bool flipped : {false, true})
      out.define(player_sprite(color, style, flipped),
                 actor(Ship::kFigureSize, color, flipped, facing("player", flipped), figure(style, 0)));
  }
  for (const bool flipped : {false, true})
    out.define(ghost_sprite(color, flipped),
               actor(Sprite::kSize, color, flipped, facing("ghost", flipped), ghost));
  for (int style = 0; style < Ship::kFigureStyles; ++style)
    out.define(body_sprite(color, style),
               actor(Ship::kFigureSize, color, false, fmt::format("body {}", name), figure(style, 1)));
}

}  // namespace

StreamArt::StreamArt(const Ship& ship, SharedMap map)
    : map_(std::move(map)),
      shadow_(ship.shadow),
      shadow_edges_(Bitmap::from(shadow_.width, shadow_.height, [&](WorldPos p) {
        return p.x > 0 && shadow_.at(p) != shadow_.at(p - Offset{1, 0});
      })) {
  opening_.begin({kScreenSize, kScreenSize});
  define_map(ship, opening_);
  define_icons(ship, opening_);
  for (const Color color : kSlotColors) define_actors(ship, color, opening_);
}

void StreamArt::draw_shadow(WorldPos viewer, sprite_v1::Sprite& sprite) const {
  const Sight& sight = map_->scenery.sight();
  const ScreenMask visible = sight.visible_from(viewer, kEye);
  const WorldPos camera = kViewport.view_from(viewer).origin();
  RunEncoder pixels(sprite, kScreenSize, kScreenSize);
  for (int y = 0; y < kScreenSize; ++y) {
    const WorldPos left = camera + Offset{0, y};
    // Walls, and what is off the map, stay clear.
    const RowBits hidden = ~visible.rows[y] & row_of(sight.open_pixels(), left);
    const RowBits edges = (hidden ^ hidden << 1) | (hidden & row_of(shadow_edges_, left));
    Rgba color;
    int start = 0;
    for_each_bit(edges, [&](int x) {
      if (x > start) pixels.add(color, x - start);
      color = rgba_of((hidden >> x & 1) != 0 ? shadow_.at(left + Offset{x, 0}) : kClear);
      start = x;
    });
    pixels.add(color, kScreenSize - start);
  }
}

}  // namespace crewpilot::crewrift
