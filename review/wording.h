// Puts what a log holds into words and colours, for the viewer, the exports and `replay`.
#pragma once

#include "game/presentation.h"
#include "record/tick.h"

namespace crewpilot::review {

inline constexpr double kRuledOut = 1e9;  // A score of this or more means that the option cannot be taken.

// What a log was made from. Only a bot's own has decisions, and a frame dump has no buttons either.
enum class Origin { kOwnLog, kReplay, kFrameDump };
Origin origin_of(const record::LogInfo& info);

// "1:05", at 24 frames a second.
std::string clock_text(int frame);
// "up + A", or "no buttons".
std::string names_of(Buttons buttons);
std::string number_text(double value);
// "some role", from "some_role".
std::string spaced(std::string name);
// The result may hold other players' chat, so escape it before printing.
std::string sentence(const Presentation& game, const record::Event& event);

// These give a default for anything that the game does not list. A default player has an empty name.
const EventStyle& style_of(const Presentation& game, const record::Event& event);
const PlayerStyle& player_style(const Presentation& game, std::string_view name);
RoleStyle role_style(const Presentation& game, std::string_view role);
Rgb stage_color(const Presentation& game, std::string_view stage);
std::string short_name(const Presentation& game, const std::string& player);

}  // namespace crewpilot::review
