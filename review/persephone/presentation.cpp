#include "review/persephone/presentation.h"

#include <fmt/format.h>

#include "game/persephone/vocabulary.h"
#include "review/bitscreen.h"

namespace crewpilot::persephone {

const Presentation& presentation() {
  using namespace tint;
  // A name is a colour and a shape. The shape is "player" when only the colour was seen.
  const auto players = [] {
    std::vector<PlayerStyle> all;
    for (int i = 0; i < kPlayerColorCount; ++i) {
      for (int k = 0; k <= kShapeCount; ++k) {
        const std::string shape(k < kShapeCount ? kShapeNames[k] : "player");
        all.push_back({fmt::format("{} {}", kPlayerColorNames[i], shape), kPalette[kPlayerColors[i]], shape});
      }
    }
    return all;
  };
  // clang-format off
  static const Presentation kPresentation{
      .screen = {kScreenSize, kScreenSize},
      .draw = review::draw_bitscreen,
      .players = players(),
      .roles = {{"shade", RoleStyle::kMinor}, {"nymph", RoleStyle::kMinor}},
      .stages = {{"meet", kBlue}, {"swap", kGreen}, {"listen", kTeal}, {"usurp", kAmber},
                 {"hand over", kAmber}, {"choose", kRed}, {"summit", kViolet}, {"intro", kIdle}},
      .events = {{"whisper", "It is in a whisper: {text}", kTeal, 1},
                 {"summit", "The summit: {text}", kViolet, 1},
                 {"admitted", "{who} admits {whom}", kTeal, 0},
                 {"role_shown", "{who} shows its role", kAmber, 1},
                 {"color_swap", "A colour swap among {text}", kAmber, 1},
                 {"role_swap", "A role swap among {text}", kGreen, 2},
                 {"qualified", "{who} and {whom} swap: the {text} qualify", kGreen, 2},
                 {"leader", "{who} is the leader", kViolet, 0},
                 {"departs", "{who} leaves the room", kBlue, 0},
                 {"arrives", "{who} comes from the other room", kBlue, 0},
                 {"moved", "It is sent to {text}", kBlue, 2}},
      .counters = {{"whisper", "whisper", "whispers"}, {"role_swap", "role swap", "role swaps"}},
      .play_screen = "world",
      .shows_role_beliefs = true};
  // clang-format on
  return kPresentation;
}

}  // namespace crewpilot::persephone
