// Sets scenes for the arena's renderer by hand.
#pragma once

#include <ostream>

#include "arena/among_them/renderer.h"

namespace crewpilot {

template <class Space>
void PrintTo(Point<Space> p, std::ostream* out) {
  *out << '(' << p.x << ", " << p.y << ')';
}
inline void PrintTo(Offset d, std::ostream* out) { *out << '<' << d.x << ", " << d.y << '>'; }

}  // namespace crewpilot

namespace crewpilot::test {

// The viewer is the first player.
struct Stage {
  explicit Stage(SharedMap on, among_them::Screen phase = among_them::Screen::kPlaying) : map(std::move(on)) {
    state.phase = phase;
    state.timer = rules.vote_timer_ticks;
    state.players.reserve(among_them::kMaxPlayers);  // So that references stay good.
  }

  among_them::Player& add(Color color, WorldPos at = {}) {
    const auto slot = static_cast<int>(state.players.size());
    return state.players.emplace_back(among_them::Player{.slot = slot, .color = color, .motion = {at}});
  }
  [[nodiscard]] Picture picture(int viewer = 0) const {
    Picture drawn;
    render(*map, rules, state, state.in_slot(viewer), drawn);
    return drawn;
  }
  [[nodiscard]] Frame frame(int viewer = 0) const { return packed(picture(viewer)); }
  static Frame packed(const Picture& picture) {
    Frame frame;
    pack(picture, frame);
    return frame;
  }

  SharedMap map;
  among_them::Rules rules;
  among_them::State state;
};

// Palette indices, by their names in chat.
inline constexpr Color kBlack = 0, kWhite = 2, kRed = 3, kPink = 4, kOrange = 7, kYellow = 8, kTeal = 9,
                       kLime = 11, kNavy = 12, kBlue = 13, kLightBlue = 14;

}  // namespace crewpilot::test
