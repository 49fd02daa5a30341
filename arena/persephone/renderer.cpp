#include "arena/persephone/renderer.h"

#include <cmath>

#include "arena/persephone/screens.h"
#include "game/bitscreen/pixel_ops.h"
#include "game/persephone/fog.h"

namespace crewpilot::persephone {
namespace {

constexpr Offset kFloorOrigin{0, kTopBar.h};  // Where the room's corner is in a floor's image.

}  // namespace

void Sheet::outline(ScreenRect box, Color ink) const {
  for (const int y : {box.y, box.bottom() - 1}) picture.fill({box.x, y, box.w, 1}, ink);
  for (const int x : {box.x, box.right() - 1}) picture.fill({x, box.y, 1, box.h}, ink);
}

std::string minutes_and_seconds(double seconds) {
  return fmt::format("{}:{:02g}", static_cast<int>(seconds / 60), std::fmod(seconds, 60));
}

void Sheet::clock() const {
  const int left = is_active(state.phase) ? seconds_shown(state.timer) : 0;
  text(kClock, fmt::format("R{} {}", state.round + 1, minutes_and_seconds(left)), kInk);
}

std::string Sheet::seconds() const { return std::to_string(seconds_shown(state.timer)) + 'S'; }

Team Sheet::seeming_team(int player) const {
  const Card card = state.players[player].card;
  const bool fools =
      card.role == Role::kSpy && player != viewer && !self().knows[player].has_swapped(Swap::kRole);
  return fools ? opponent_of(card.team) : card.team;
}

void Sheet::badge(ScreenPos at, Card card) const {
  for (int y = 0; y < marks::kBadgeHeight; ++y) {
    for (int x = 0; x < marks::kBadgeWidth; ++x)
      picture.put(at + marks::kBadge + Offset{x, y}, marks::badge_color(card.role, card.team, {x, y}));
  }
}

void Sheet::what_is_known(ScreenPos at, int player) const {
  const Acquaintance known = self().knows[player];
  if (player == viewer || known.knows_role())
    return badge(at, {state.players[player].card.role, seeming_team(player)});
  if (known.knows_team()) picture.put(at + marks::kTeamPixel, color_of(seeming_team(player)));
}

const Renderer::Floor& Renderer::floor_of(const State& state, int room) {
  Floor& floor = floors_[room];
  const int size = state.room_size;
  if (floor.room_size == size && floor.obstacles == state.rooms[room].obstacles) return floor;

  sights_.clear();
  floor = {size, state.rooms[room].obstacles, Image(size + kScreenSize, size + kScreenSize, kBlack)};
  const auto paint = [&](WorldPos p, Color lit, Color fogged) {
    floor.looks.at(p + kFloorOrigin) = static_cast<Color>(fogged << 4 | lit);
  };
  const auto wall = [&](WorldPos p) { paint(p, world::kWall, world::kWall); };
  const world::Ground ground = world::kGround[room];
  const Rect all{0, 0, size, size};
  all.for_each(wall);
  all.grown(-1).for_each([&](WorldPos p) {
    const bool dot = world::is_dot(p);
    paint(p, dot ? ground.dot : ground.floor, dot ? ground.fogged_dot : ground.fogged_floor);
  });
  for (const Rect obstacle : floor.obstacles) obstacle.intersection(all).for_each(wall);
  return floor;
}

const ScreenMask& Renderer::lit_for(const State& state, int viewer) {
  sights_.resize(state.players.size());
  const Player& player = state.players[viewer];
  const WorldPos at = player.motion.position;
  Sight& sight = sights_[viewer];
  if (sight.room == player.room && sight.viewer == at) return sight.lit;
  sight = {player.room, at,
           fog_of(state.rooms[player.room].obstacles, at, world::camera_for(at, state.room_size))};
  for (RowBits& row : sight.lit.rows) row = ~row;
  return sight.lit;
}

void Renderer::draw(const Config& config, const State& state, int viewer, Picture& picture) {
  const Sheet sheet{art_, config, state, viewer, picture};
  const View view = state.view_of(viewer);
  if (view == View::kWorld) {
    static constexpr ScreenMask kAllLit = [] {
      ScreenMask all;
      all.rows.fill(~RowBits{0});
      return all;
    }();
    const Image& looks = floor_of(state, sheet.self().room).looks;
    const ScreenMask& lit = is_active(state.phase) ? lit_for(state, viewer) : kAllLit;
    const WorldPos camera = world::camera_for(sheet.self().motion.position, state.room_size);
    compose({&looks.at(camera + kFloorOrigin), static_cast<std::size_t>(looks.width)}, lit, picture);
    return draw_world(sheet, lit);
  }
  picture.pixels.fill(kBlack);
  switch (view) {
    case View::kWhisper:
    case View::kSummit:
      return draw_whisper(sheet);
    case View::kShout:
      return draw_shout(sheet);
    case View::kInfo:
      return draw_info(sheet);
    case View::kSelect:
      return draw_selection(sheet);
    case View::kExchange:
      return draw_exchange(sheet);
    default:
      return draw_intro(sheet);
  }
}

}  // namespace crewpilot::persephone
