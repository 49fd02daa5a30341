// How the viewer and the exports show one game's logs. Every field has a usable default.
#pragma once

#include <optional>
#include <string_view>

#include "base/rgb.h"
#include "game/message.h"

namespace crewpilot {
namespace record {
struct Event;
struct Mind;
class Track;
}  // namespace record

// Colours for events and stages that are legible on the viewer's dark page.
namespace tint {
inline constexpr Rgb kRed{255, 92, 110}, kAmber{255, 190, 70}, kGreen{80, 210, 140}, kBlue{92, 180, 255};
inline constexpr Rgb kViolet{185, 140, 255}, kTeal{70, 200, 205}, kGrey{140, 150, 170};
inline constexpr Rgb kLime{190, 225, 90}, kPink{255, 150, 215}, kWhite{225, 230, 240}, kOrange{225, 120, 30};
inline constexpr Rgb kIndigo{105, 105, 240}, kBrown{160, 120, 95};
inline constexpr Rgb kIdle{92, 103, 125};  // For a stage in which the bot does nothing.
}  // namespace tint

struct PlayerStyle {
  std::string name;  // As logs spell it.
  Rgb color;
  std::string short_name;  // Shown beside a dot of the colour where space is tight. Empty to use `name`.
};

struct RoleStyle {
  enum Emphasis {
    kPlain,    // Not worth naming in a list of players.
    kMinor,    // Named in lists, after the key roles.
    kKey,      // Also labelled on a map that is zoomed in.
    kHostile,  // Always labelled, in red.
  };
  std::string_view name;
  Emphasis emphasis = kKey;
  std::string_view phrase;  // What follows "won as", if not the name.
};

struct EventStyle {
  std::string_view kind;
  // A format string. It may use {who}, {whom}, {text}, and {place}, which is " in " and the text, if any.
  std::string_view sentence;
  Rgb color = tint::kGrey;
  int weight = 1;  // 0 for talk, 1 for routine, 2 for a key moment, which gets a card in the story.
  std::string_view if_nobody;  // Replaces `sentence` when its {whom}, or failing that its {who}, is empty.
  std::string_view legend;     // Its entry in the key of the story's route map, if it has one.
  // It gets no card if, within two frames, an event of one of these kinds has the same victim as `whom`.
  std::vector<std::string_view> duplicates;
  int decided_before = 0;  // How many frames before the event the bot chose to cause it.
};

// A count of one kind of event, at the top of the story.
struct EventCounter {
  std::string_view kind, singular, plural;
  std::string_view only_role, except_role;  // If set, these limit it by the bot's role.
};

// What the buttons and the chat do, for a person who takes a seat.
struct ButtonHelp {
  std::string_view pad = "Move", a = "A", b = "B", select = "Select",
                   chat = "Chat";  // Empty if it does nothing.
};

struct Presentation {
  Offset screen{128, 128};  // The size of a message's picture, in pixels.
  // Draws a whole message, which needs no earlier one, on `pixels`, which is `screen` row by row, and starts
  // black. The message may be any bytes, or none. Null leaves every picture blank.
  void (*draw)(Message message, std::span<Rgb> pixels) = nullptr;
  // The picture of the map that a whole message carries, row by row. It is empty unless there is one of that
  // size. Null if a map has its own.
  std::vector<Rgb> (*draw_map)(Message message, Offset size) = nullptr;
  // The bot's route and intent, as an Action's `drawing`. Null if the game's server takes none.
  std::string (*draw_for_server)(const record::Mind& mind) = nullptr;

  // Why the game ended as it did, as far as the log shows. `end` is its "game_over" event. It may be null.
  std::string (*explain_ending)(record::Track& track, const record::Event& end) = nullptr;

  std::vector<PlayerStyle> players;  // Any other player is grey.
  std::vector<RoleStyle> roles;      // Any other role is a key role.
  std::vector<std::pair<std::string_view, Rgb>>
      stages;                      // Each has a colour of its own. Any other gets a spare one.
  std::vector<EventStyle> events;  // Added to those that games share, which review/wording.cpp lists.
  std::vector<EventCounter> counters;

  std::string_view round_event = "round";  // Each one starts a new colour on the story's route map.
  // The story tells the chat and votes between these two events on one card.
  std::string_view meeting_event, verdict_event;
  std::string_view call_event;  // Names the caller, on the frame of a meeting whose own event does not.
  std::string_view play_screen = "playing";  // The screen on which the bot should know its position.
  std::string_view vote_screen;              // Here the highest score wins. Elsewhere scores are costs.
  bool shows_role_beliefs = false;           // The viewer lists believed roles in place of suspicions.

  // Where the bot stands on its own screen, which places the camera when the log does not give it.
  std::optional<ScreenPos> player_on_screen;
  bool unmapped_is_relative = false;  // With no map, positions count from wherever the bot began.
  int longest_step = 12;  // In world pixels a frame. A longer move is a jump, and leaves no trail.
  ButtonHelp help;
};

}  // namespace crewpilot
