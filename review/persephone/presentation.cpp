#include "review/persephone/presentation.h"

#include <fmt/format.h>

#include "game/persephone/vocabulary.h"
#include "record/track.h"
#include "review/bitscreen.h"

namespace crewpilot::persephone {
namespace {

// Only the true state tells whether the losers qualified too.
std::string why_it_ended(record::Track& track, const record::Event& end) {
  if (end.text == "draw") return "Neither key pair swapped roles.";
  const bool shades_won = end.text == name_of(Team::kShades);
  const std::string_view winners = shades_won ? "Shades" : "Nymphs";
  const std::string_view rooms = shades_won ? "the same room" : "different rooms";
  const auto qualified =
      std::ranges::count(track.events_in({0, end.frame}), "qualified", &record::Event::kind);
  if (qualified == 1) return fmt::format("Only the {}' key pair swapped roles.", winners);
  if (qualified > 1)
    return fmt::format("Both key pairs swapped roles, and Hades and Persephone ended in {}.", rooms);
  return fmt::format(
      "The {}' key pair swapped roles. Either the other pair did not, or Hades and Persephone ended in {}.",
      winners, rooms);
}

}  // namespace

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
      .explain_ending = why_it_ended,
      .players = players(),
      .roles = {{"shade", RoleStyle::kMinor}, {"nymph", RoleStyle::kMinor}},
      .stages = {{"meet", kBlue}, {"swap", kGreen}, {"listen", kTeal}, {"usurp", kAmber},
                 {"hand over", kPink}, {"select", kRed}, {"summit", kViolet}, {"intro", kBrown}},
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
      .shows_role_beliefs = true,
      .help = {.pad = "Walk, or move in a menu",
               .a = "Open a whisper, or confirm",
               .b = "Ask to join a whisper, or open its menu",
               .select = "Open the shouts, or close a view",
               .chat = "Shout, or talk in a whisper"}};
  // clang-format on
  return kPresentation;
}

}  // namespace crewpilot::persephone
