#include "arena/crewrift/screens.h"
#include "game/among_them/layout.h"

namespace crewpilot::crewrift {
namespace {

using among_them::Player;
using among_them::State;
namespace play = among_them::play;

constexpr int kTaskZ = 30000, kTaskProgressZ = 30001, kLabelZ = 30002, kCounterZ = 30003;
constexpr Offset kToFigure{kViewport.sprite.x, kViewport.sprite.y};
constexpr Offset kProgressSize{play::kBarWidth, 1};

WorldPos camera_of(const Player& viewer) { return kViewport.view_from(viewer.motion.position).origin(); }

void write_actors(const among_them::Config& config, const State& state, const Player& viewer,
                  FrameWriter& out) {
  constexpr std::size_t kLongestName = 16;
  const Sight& sight = out.art().map().scenery.sight();
  const auto corner_of = [&](WorldPos p) { return to_screen(p, camera_of(viewer)) + kToFigure; };
  for (int number = 0; number < std::ssize(state.bodies); ++number) {
    const among_them::Body& body = state.bodies[number];
    if (is_shown(sight, viewer, body))
      out.place(object::kBody + number, corner_of(body.position), body.position.y,
                body_sprite(body.color, body.slot));
  }
  for (const Player& player : state.players) {
    if (!is_shown(sight, viewer, player)) continue;
    const ScreenPos corner = corner_of(player.motion.position);
    out.place(object::kPlayer + player.slot, corner, player.motion.position.y,
              player.alive ? player_sprite(player.color, player.slot, player.flipped)
                           : ghost_sprite(player.color, player.flipped));
    if (!config.variant.shows_names) continue;
    const int label = object::kNameLabel + player.slot;
    const int width =
        out.define_text(label, "player label|", std::string_view(player.name).substr(0, kLongestName));
    out.place(label, corner + Offset{(kActorSize - width) / 2, -8}, kLabelZ, label);
  }
}

void write_tasks(const among_them::Rules& rules, const State& state, const Player& viewer, FrameWriter& out) {
  const auto bubble_of = [&](int station) {
    const int bob = station == viewer.task_in_hand ? 0 : play::bob_at(state.tick);
    return to_screen(play::icon_corner(out.art().map().source.stations[station].area, bob),
                     camera_of(viewer));
  };
  for (const auto& [station, done] : viewer.tasks) {
    const ScreenPos bubble = bubble_of(station);
    if (done || !play::touches_screen(bubble)) continue;
    out.place(object::kTaskBubble + station, bubble, kTaskZ, sprite::kTaskBubble);
    if (station != viewer.task_in_hand) continue;
    out.define_bar(sprite::kTaskProgress, kProgressSize, viewer.progress, rules.task_complete_ticks);
    out.place(object::kTaskProgress, play::progress_bar(bubble).origin(), kTaskProgressZ,
              sprite::kTaskProgress);
  }
  if (!rules.show_task_arrows) return;
  for (const auto& [station, done] : viewer.tasks) {
    const ScreenPos bubble = bubble_of(station);
    if (!done && !play::touches_screen(bubble))
      out.place(object::kTaskArrow + station, play::radar_dot(bubble, kEye), kTaskZ, sprite::kTaskArrow);
  }
}

void write_status(const among_them::Rules& rules, const State& state, const Player& viewer,
                  FrameWriter& out) {
  if (!viewer.alive) {
    out.place(object::kRoleIcon, play::kStatusIcon, kLabelZ, sprite::kGhostIcon);
  } else if (viewer.role == among_them::Role::kImposter) {
    out.place(object::kRoleIcon, play::kStatusIcon, kLabelZ,
              viewer.kill_cooldown > 0 ? sprite::kKillCooling : sprite::kKillReady);
    out.define_bar(sprite::kKillProgress, kProgressSize, rules.kill_cooldown_ticks - viewer.kill_cooldown,
                   rules.kill_cooldown_ticks);
    out.place(object::kKillProgress, {14, 121}, kCounterZ, sprite::kKillProgress);
  }
  const int width = out.define_text(sprite::kTaskCounter, "task counter ", Digits(state.tasks_left()).text());
  out.place(object::kTaskCounter, {kScreenSize - width, 0}, kCounterZ, sprite::kTaskCounter);
}

}  // namespace

bool is_shown(const Sight& sight, const Player& viewer, const Player& other) {
  const WorldPos eye = viewer.motion.position;
  if (viewer.alive) return other.alive && kViewport.sees(sight, eye, other.motion.position);
  return kViewport.reach.contains(WorldPos{} + (other.motion.position - eye));
}

bool is_shown(const Sight& sight, const Player& viewer, const among_them::Body& body) {
  const WorldPos eye = viewer.motion.position;
  return kViewport.view_from(eye).contains(body.position) &&
         (!viewer.alive || sight.is_clear(eye, body.position));
}

void write_play(const among_them::Config& config, const State& state, const Player& viewer, bool with_shadow,
                FrameWriter& out) {
  out.place(object::kMap, to_screen({}, camera_of(viewer)), kLowestZ, sprite::kMap);
  if (viewer.alive) {
    if (with_shadow) out.define_shadow(viewer.motion.position);
    out.place(object::kShadow, {}, kLowestZ + 1, sprite::kShadow);
  }
  write_actors(config, state, viewer, out);
  write_tasks(config.rules, state, viewer, out);
  write_status(config.rules, state, viewer, out);
}

}  // namespace crewpilot::crewrift
