#include "arena/among_them/renderer.h"

#include <span>

#include "arena/among_them/screens.h"

namespace crewpilot::among_them {
namespace {

// Returns the pixels that are not hidden from the viewer.
ScreenMask draw_scenery(const Scenery& scenery, const Player& viewer, ShadowMemo* memo, Picture& picture) {
  const WorldPos at = viewer.motion.position;
  if (memo == nullptr || !viewer.alive) return scenery.draw(at, viewer.alive, picture);
  if (std::exchange(memo->viewer, at) != at) return memo->visible = scenery.draw(at, true, picture);
  compose(scenery.looks(at), memo->visible, picture);
  return memo->visible;
}

class Menus {
 public:
  Menus(const Art& art, const State& state, Picture& picture) : art_(art), state_(state), picture_(picture) {
    picture_ = art_.backdrop;
  }

  void lobby(const Rules& rules) {
    const bool starting = std::ssize(state_.players) >= rules.min_players;
    captions(starting ? lobby::kStarting : lobby::kWaiting);
    const int wait = state_.timer > 0 ? state_.timer : rules.start_wait_ticks;
    if (starting && wait > 0) {
      caption({fmt::format("IN {}", (wait + kTicksPerSecond - 1) / kTicksPerSecond), lobby::kCountdownY});
    }
    int index = 0;
    for (const Player& each : state_.players) player(each, lobby::player(index++, starting));
  }

  void role_reveal(Role role) {
    caption(reveal::title(role));
    const auto is_shown = [role](const Player& p) {
      return role == Role::kCrew || p.role == Role::kImposter;
    };
    const auto shown = static_cast<int>(std::ranges::count_if(state_.players, is_shown));
    int index = 0;
    for (const Player& each : state_.players) {
      if (is_shown(each)) player(each, reveal::player(index++, shown));
    }
  }

  void vote_result() {
    if (state_.ejected < 0 || state_.ejected >= std::ssize(state_.players)) return captions(result::kNobody);
    caption(result::kEjected);
    player(state_.players[state_.ejected], result::kPlayer);
  }

  void game_over() {
    caption(over::title(state_.outcome.value_or(Outcome::kDraw)));
    int index = 0;
    for (const Player& each : state_.players) {
      const std::string_view text = over::label_text(each.role);
      const ScreenPos label = over::label(index);
      player(each, over::player(index++));
      art_.font.draw(picture_, label, text, kInk);
      if (!each.alive) {
        picture_.fill({label.x, label.y + over::kStrikeRow, art_.font.width(text), 1}, over::kStrikeColor);
      }
    }
  }

  void captions(std::span<const Caption> lines) {
    for (const Caption& line : lines) caption(line);
  }

 private:
  void caption(const Caption& line) {
    art_.font.draw(picture_, line.corner(art_.font.width(line.text)), line.text, kInk);
  }
  void player(const Player& who, ScreenPos corner) { art_.player.tinted(who.color).draw(picture_, corner); }

  const Art& art_;
  const State& state_;
  Picture& picture_;
};

}  // namespace

void render(const Map& map, const Rules& rules, const State& state, const Player* viewer, Picture& picture,
            ShadowMemo* memo) {
  const Screen screen = viewer != nullptr || state.phase == Screen::kLobby ? state.phase : Screen::kSpectator;
  if (screen == Screen::kPlaying)
    return draw_play(map, rules, state, *viewer, draw_scenery(map.scenery, *viewer, memo, picture), picture);
  Menus menus(map.source.art, state, picture);
  switch (screen) {
    case Screen::kLobby:
      return menus.lobby(rules);
    case Screen::kRoleReveal:
      return menus.role_reveal(viewer->role);
    case Screen::kVoting:
      return draw_vote(map.source.art, rules, state, *viewer, picture);
    case Screen::kVoteResult:
      return menus.vote_result();
    case Screen::kGameOver:
      return menus.game_over();
    default:
      return menus.captions(kSpectating);
  }
}

}  // namespace crewpilot::among_them
