#include "arena/among_them/screens.h"

namespace crewpilot::among_them {
namespace {

void draw_players(const Art& art, const State& state, const Player& viewer, const ScreenMask& visible,
                  Picture& picture) {
  const WorldPos camera = play::camera_for(viewer.motion.position);
  std::array<const Player*, kMaxPlayers> order{};
  auto* end = order.begin();
  for (const Player& player : state.players) {
    const ScreenPos at = to_screen(player.motion.position, camera);
    if (player.alive ? visible.at(at) : !viewer.alive) *end++ = &player;
  }
  // Sort by y. Ties go by address, which is the order of the player list.
  std::ranges::sort(order.begin(), end, {}, [](const Player* p) {
    return std::pair{p->motion.position.y, p};
  });
  std::for_each(order.begin(), end, [&](const Player* player) {
    const Sprite sprite = (player->alive ? art.player : art.ghost).tinted(player->color);
    (player->flipped ? sprite.mirrored() : sprite)
        .draw(picture, to_screen(player->motion.position, camera) + play::kSpriteOffset);
  });
}

void draw_tasks(const MapSource& map, const Rules& rules, const State& state, const Player& viewer,
                Picture& picture) {
  const auto icon_of = [&](const Task& task) {
    const int bob = task.station == viewer.task_in_hand ? 0 : play::bob_at(state.tick);
    return to_screen(play::icon_corner(map.stations[task.station].area, bob),
                     play::camera_for(viewer.motion.position));
  };
  for (const Task& task : viewer.tasks) {
    const ScreenPos icon = icon_of(task);
    if (task.done || !play::touches_screen(icon)) continue;
    map.art.task_icon.draw(picture, icon);
    if (task.station == viewer.task_in_hand) {
      draw_bar(picture, play::progress_bar(icon), viewer.progress, rules.task_complete_ticks);
    }
  }
  if (!rules.show_task_arrows) return;
  for (const Task& task : viewer.tasks) {
    const ScreenPos icon = icon_of(task);
    if (!task.done && !play::touches_screen(icon)) picture.put(play::radar_dot(icon), play::kRadarColor);
  }
}

}  // namespace

void draw_play(const Map& map, const Rules& rules, const State& state, const Player& viewer,
               const ScreenMask& visible, Picture& picture) {
  const Art& art = map.source.art;
  for (const Body& body : state.bodies) {
    const ScreenPos at = to_screen(body.position, play::camera_for(viewer.motion.position));
    if (visible.at(at)) art.body.tinted(body.color).draw(picture, at + play::kSpriteOffset);
  }
  draw_players(art, state, viewer, visible, picture);
  draw_tasks(map.source, rules, state, viewer, picture);

  if (!viewer.alive) {
    art.ghost_icon.draw(picture, play::kStatusIcon);
  } else if (viewer.role == Role::kImposter) {
    (viewer.kill_cooldown > 0 ? art.kill_icon.shadowed() : art.kill_icon).draw(picture, play::kStatusIcon);
  }
  const std::string left = std::to_string(state.tasks_left());
  art.font.draw(picture, {kScreenSize - art.font.width(left), 0}, left, kInk);
}

}  // namespace crewpilot::among_them
