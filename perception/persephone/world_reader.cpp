#include "perception/persephone/world_reader.h"

#include "game/bitscreen/pixel_ops.h"

namespace crewpilot::persephone {
namespace {

constexpr std::size_t kMostPositions = 512;  // That are weighed on one frame.
constexpr ScreenRect kWholeView{0, kTopBar.bottom(), kScreenSize, kBottomBar.y - kTopBar.bottom()};
constexpr ScreenRect kAboveStrip{0, kTopBar.bottom(), kScreenSize, world::kStrip.y - kTopBar.bottom()};

// The room whose lit floor is the commonest colour in `area`.
int room_by_floor(const Picture& picture, ScreenRect area) {
  constexpr int kRowsSampled = 5;
  const RowBits columns = span_bits(area.x, area.right() - 1);
  std::array<int, 2> pixels{};
  for (int y = area.y; y < area.bottom(); y += area.h / kRowsSampled) {
    for (const int room : {0, 1}) {
      const RowBits floor = matching(picture.row(y), world::kGround[room].floor) & columns;
      pixels[room] += std::popcount(static_cast<std::uint64_t>(floor)) +
                      std::popcount(static_cast<std::uint64_t>(floor >> 64));
    }
  }
  return pixels[1] > pixels[0] ? 1 : 0;
}

}  // namespace

WorldReader::WorldReader() {
  sprites_.reserve(kMaxPlayers + 1);
  before_.reserve(kMaxPlayers);
  positions_.reserve(kMostPositions);
}

void WorldReader::read_lobby(Reader reader, Observation& seen) {
  seen.room = room_by_floor(reader.picture, kWholeView);
  // Everyone wears a badge here, which is a chance to learn where each shape stands in its box.
  scene_.look(reader.picture, *seen.room, kWholeView, false);
  find_sprites(scene_, reader.shapes, sprites_);
  reckoner_.walk({});
}

void WorldReader::read_exchange(Reader reader, Observation& seen) {
  seen.room = room_by_floor(reader.picture, exchange::kPanel);
  scene_.look(reader.picture, *seen.room, exchange::kPanel, false);
  find_sprites(scene_, reader.shapes, sprites_);
  ExchangeView& view = seen.exchange;
  view.departing.clear();
  view.arriving.clear();
  for (const Sprite& sprite : sprites_) {
    const Listed listed{sprite.who, marks_of(scene_, sprite, {}).badge};
    const auto departing = static_cast<int>(view.departing.size());
    const auto is_at = [&](ScreenPos place) { return chebyshev(sprite.corner - place) <= 1; };
    if (is_at(exchange::kOwnLeader)) {
      view.leader = listed;
    } else if (is_at(exchange::kOtherLeader)) {
      view.other_leader = listed;
    } else {
      (is_at(exchange::departing_sprite(departing)) ? view.departing : view.arriving).push_back(listed);
    }
  }
  view.viewer_departs = reader.font.reads(reader.picture, exchange::kExchanged);
  for (const Label& label :
       {exchange::kHeading, exchange::kDeparting, exchange::kWatching, exchange::kEscorting})
    reader.font.reads(reader.picture, label);
}

// The viewer always wears its badge.
void WorldReader::find_self(const CameraFit& camera_fit, Observation& seen) const {
  int found = 0;
  for (const Sprite& sprite : sprites_) {
    if (!camera_fit.area.contains(to_world(sprite.corner, camera_fit.camera))) continue;
    const Badge badge = marks_of(scene_, sprite, sprites_).badge;
    if (!badge.role_shown || (seen.team && badge.team != seen.team)) continue;
    seen.self = ++found == 1 ? sprite.who.player : std::nullopt;
  }
}

// Players move in index order, so the viewer met those after it where they stood on the frame before.
std::optional<WorldPos> WorldReader::predict(const CameraFit& camera_fit, const Observation& seen) {
  std::array<WorldPos, std::size_t{2} * kMaxPlayers> others{};
  std::size_t count = 0;
  for (const Sprite& sprite : sprites_) {
    if (sprite.who.player && sprite.who.player < seen.self)
      others[count++] = to_world(sprite.corner, camera_fit.camera);
  }
  for (const Figure& figure : before_) {
    if (!figure.who.player || figure.who.player > seen.self) others[count++] = figure.position;
  }
  return reckoner_.walk(
      {camera_fit.room_size, mappers_[scene_.room()].obstacles(), std::span(others).first(count)});
}

// Each position costs a fog of its own, so the others are tried only if the expected one is wrong.
void WorldReader::narrow_by_shadows(const CameraFit& camera_fit, std::optional<WorldPos> expected) {
  const std::vector<Rect>& obstacles = mappers_[scene_.room()].obstacles();
  if (obstacles.empty()) return;
  const auto judge = [&](WorldPos p) { return judge_shadows(scene_, camera_fit, obstacles, sprites_, p); };
  if (expected && std::ranges::count(positions_, *expected) != 0 && judge(*expected) != Shadows::kWrong)
    return;
  Shadows best = Shadows::kWrong;
  std::size_t kept = 0;
  for (const WorldPos p : positions_) {
    const Shadows verdict = judge(p);
    if (verdict > best) kept = 0;
    if (verdict >= best) positions_[kept++] = p;
    best = std::max(best, verdict);
  }
  positions_.resize(kept);
}

void WorldReader::locate(const CameraFit& camera_fit, const ShapeLearner& shapes, Observation& seen) {
  WorldView& view = seen.world;
  const bool active = is_active(seen.phase.value_or(Phase::kPlaying));
  const std::optional<WorldPos> expected = active ? predict(camera_fit, seen) : std::nullopt;
  positions_.clear();
  if (seen.self && shapes.of(*seen.self).placed) {
    find_viewer(scene_, camera_fit, shapes, *seen.self, seen.team, sprites_, positions_);
    // Players who overlap can walk through the outer wall, where the minimap does not follow.
    const CameraFit wider{camera_fit.room_size, camera_fit.camera, camera_fit.area.grown(kPlayerSize - 1)};
    if (positions_.empty() && wider.area.intersection(positions_in(wider.room_size)) != wider.area)
      find_viewer(scene_, wider, shapes, *seen.self, seen.team, sprites_, positions_);
  }
  if (positions_.empty()) camera_fit.area.for_each([&](WorldPos p) { positions_.push_back(p); });
  if (positions_.size() > 1 && active && seen.room_size) narrow_by_shadows(camera_fit, expected);

  Rect area;
  for (const WorldPos p : positions_) area = area.hull({p.x, p.y, 1, 1});
  view.area = area;
  view.exact = positions_.size() == 1;
  if (view.exact) {
    view.position = positions_.front();
  } else if (expected && std::ranges::count(positions_, *expected) != 0) {
    view.position = expected;
  }
}

void WorldReader::list_players(const CameraFit& camera_fit, Observation& seen) const {
  WorldView& view = seen.world;
  for (const Sprite& sprite : sprites_) {
    Figure figure = marks_of(scene_, sprite, sprites_);
    figure.position = to_world(sprite.corner, camera_fit.camera);
    // Part of a sprite in the viewer's colour, where the viewer is, is taken to be the viewer.
    const bool may_be_own = view.area->grown(1).contains(figure.position) &&
                            (!seen.self || sprite.who.color == player_color(*seen.self));
    if (seen.self && sprite.who.player ? sprite.who.player != seen.self : !may_be_own) {
      view.players.push_back(figure);
      continue;
    }
    view.chosen = figure.chosen;
  }
}

void WorldReader::list_blips(int room_size, WorldView& view) const {
  const Picture& picture = scene_.picture();
  const Color floor = scene_.ground().floor;
  constexpr RowBits kColumns = span_bits(minimap::kArea.x, minimap::kArea.right() - 1);
  for (int y = minimap::kArea.y; y < minimap::kArea.bottom(); ++y) {
    for_each_bit(~matching(picture.row(y), floor) & kColumns, [&](int x) {
      Blip blip{picture.at({x, y}), minimap::area_of({x, y}, room_size)};
      if (first_player_of(blip.color) < 0 || std::ssize(view.blips) == kMaxPlayers) return;
      blip.in_view = std::ranges::any_of(view.players, [&](const Figure& figure) {
        return figure.who.color == blip.color && blip.area.contains(center_of(figure.position));
      });
      view.blips.push_back(blip);
    });
  }
}

void WorldReader::read_world(Reader reader, Observation& seen) {
  const bool active = is_active(seen.phase.value_or(Phase::kPlaying));
  seen.room = room_by_floor(reader.picture, minimap::kArea);
  scene_.look(reader.picture, *seen.room, active ? kAboveStrip : kWholeView, true);
  find_sprites(scene_, reader.shapes, sprites_);
  const std::optional<CameraFit> camera_fit = camera_finder_.frame(scene_);
  seen.room_size = camera_finder_.room_size();
  if (!camera_fit) {
    reckoner_.settle({});
    reckoner_.walk({});
    return;
  }
  seen.world.camera = camera_fit->camera;
  if (!seen.self && active) find_self(*camera_fit, seen);
  locate(*camera_fit, reader.shapes, seen);
  list_players(*camera_fit, seen);
  if (active) reckoner_.settle(seen.world.position);
  before_ = seen.world.players;
  if (!seen.room_size) return;

  list_blips(*seen.room_size, seen.world);
  RoomMapper& mapper = mappers_[*seen.room];
  if (mapper.room_size() != seen.room_size) mapper = RoomMapper(*seen.room_size);
  if (!active) return;
  // The viewer may be too much covered to have been found.
  if (const std::optional<WorldPos> own = seen.world.position)
    sprites_.push_back({{}, to_screen(*own, camera_fit->camera)});
  mapper.look(scene_, camera_fit->camera, sprites_);
}

}  // namespace crewpilot::persephone
