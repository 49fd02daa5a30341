#include "perception/crewrift/play_reader.h"

#include "base/bad_data.h"
#include "game/among_them/layout.h"
#include "game/crewrift/stream_ids.h"
#include "game/crewrift/vocabulary.h"
#include "perception/crewrift/sprite_reading.h"

namespace crewpilot::crewrift {
namespace {

constexpr int kMostBodies = 1000;

// Whether the station's bubble would touch the screen, however it bobs.
bool would_show_bubble(Rect station, WorldPos viewer) {
  return std::ranges::all_of(among_them::play::kBobs, [&](int bob) {
    const WorldPos corner = among_them::play::icon_corner(station, bob);
    return !kViewport.view_from(viewer).intersection({corner.x, corner.y, kSpriteSize, kSpriteSize}).empty();
  });
}

}  // namespace

PlayReader::PlayReader() : own_corner_(kEye + Offset{kViewport.sprite.x, kViewport.sprite.y}) {
  slots_.set();
}

// The viewer's figure never moves on the screen. If none is where it should be, the server draws figures from
// another origin, and the nearest is the viewer's.
const sprite_v1::Object& PlayReader::find_viewer(std::span<const sprite_v1::Object> players, bool alive,
                                                 std::optional<Color> self) {
  const auto misfit = [&](const sprite_v1::Object& figure) {
    const Actor actor = actor_of(figure);
    return std::tuple{alive != (actor.kind == Actor::Kind::kPlayer), length_squared(figure.at - own_corner_),
                      !slots_[figure.id - object::kPlayer], self && actor.color != self};
  };
  const sprite_v1::Object& viewer = *std::ranges::min_element(players, {}, misfit);
  decltype(slots_) as_likely;
  for (const sprite_v1::Object& figure : players)
    as_likely[figure.id - object::kPlayer] = misfit(figure) == misfit(viewer);
  slots_ = as_likely;
  own_corner_ = viewer.at;
  return viewer;
}

void PlayReader::read_figures(const sprite_v1::Scene& scene, among_them::Observation& seen) {
  among_them::PlayView& view = seen.play;
  const std::span<const sprite_v1::Object> players = scene.objects(object::kPlayer, among_them::kMaxPlayers);
  if (players.empty()) throw BadData("its play screen has no player");
  const sprite_v1::Object& viewer = find_viewer(players, view.alive, seen.self);
  if (slots_.count() == 1) seen.self = actor_of(viewer).color;

  const auto figure_of = [&](const sprite_v1::Object& drawn) {
    const Actor actor = actor_of(drawn);
    return among_them::Figure{actor.color, *view.position + (drawn.at - own_corner_),
                              actor.kind == Actor::Kind::kGhost};
  };
  view.players.clear();
  for (const sprite_v1::Object& other : players) {
    if (&other != &viewer) view.players.push_back(figure_of(other));
  }
  view.bodies.clear();
  for (const sprite_v1::Object& body : scene.objects(object::kBody, kMostBodies))
    view.bodies.push_back(figure_of(body));
  // A body's id tells of deaths that the viewer has not seen, so not even their order is passed on.
  std::ranges::sort(view.bodies, {}, &among_them::Figure::color);
}

void PlayReader::read_tasks(const sprite_v1::Scene& scene, const MapSource& map,
                            among_them::Observation& seen) {
  using among_them::Claim;
  among_them::PlayView& view = seen.play;
  const auto stations = static_cast<int>(map.stations.size());
  const std::span<const sprite_v1::Object> arrows = scene.objects(object::kTaskArrow, stations);
  has_arrows_ = has_arrows_ || !arrows.empty();
  const bool shows_all = has_arrows_ || seen.role == among_them::Role::kImposter || view.tasks_left == 0;
  seen.claims.resize(stations, Claim::kUnknown);
  for (int station = 0; station < stations; ++station) {
    if (shows_all || would_show_bubble(map.stations[station].area, *view.position))
      seen.claims[station] = Claim::kRuledOut;
  }
  view.radar.clear();
  for (const sprite_v1::Object& arrow : arrows) {
    seen.claims[arrow.id - object::kTaskArrow] = Claim::kRadar;
    view.radar.push_back(arrow.at - kEye);
  }
  view.icons.clear();
  for (const sprite_v1::Object& bubble : scene.objects(object::kTaskBubble, stations)) {
    seen.claims[bubble.id - object::kTaskBubble] = Claim::kIcon;
    view.icons.push_back(bubble.id - object::kTaskBubble);
  }
  if (!arrows.empty() || !view.icons.empty()) seen.role = among_them::Role::kCrew;

  view.progress.reset();
  if (const sprite_v1::Object* bar = scene.object(object::kTaskProgress)) {
    const int percent = std::min(100, number_after("progress bar ", scene.label(*bar)).value_or(0));
    view.progress = read_bar(sprite_of(scene, *bar), rgba_).value_or(among_them::Fraction{percent, 100});
  }
}

void PlayReader::read(const sprite_v1::Scene& scene, const MapSource& map, among_them::Observation& seen) {
  among_them::PlayView& view = seen.play;
  const ScreenPos origin = scene.object(object::kMap)->at;
  const WorldPos position = WorldPos{} + (kEye - origin);
  if (!map.bounds().contains(position)) throw BadData("it puts this player off the map");
  view.position = position;
  view.fits_map = view.exact = true;

  const sprite_v1::Object* icon = scene.object(object::kRoleIcon);
  view.alive = icon == nullptr || icon->sprite != sprite::kGhostIcon;
  view.kill_ready = icon != nullptr && icon->sprite == sprite::kKillReady;
  if (view.alive) seen.role = icon != nullptr ? among_them::Role::kImposter : among_them::Role::kCrew;
  const sprite_v1::Object* counter = scene.object(object::kTaskCounter);
  view.tasks_left = counter != nullptr ? number_after("task counter ", scene.label(*counter)) : std::nullopt;
  read_figures(scene, seen);
  read_tasks(scene, map, seen);
}

}  // namespace crewpilot::crewrift
