#include "game/persephone/vocabulary.h"

namespace crewpilot::persephone {

std::string_view name_of(Phase phase) {
  constexpr std::string_view kNames[] = {
      "lobby",         "roster_reveal",       "role_reveal", "playing",  "psychopomp_select",
      "leader_summit", "psychopomp_exchange", "reveal",      "game_over"};
  return kNames[static_cast<int>(phase)];
}

std::string_view name_of(View view) {
  constexpr std::string_view kNames[] = {"world",          "intro_roster", "intro_role", "intro_roles",
                                         "intro_schedule", "whisper",      "summit",     "shout",
                                         "info",           "select",       "exchange",   "unknown"};
  return kNames[static_cast<int>(view)];
}

std::string_view name_of(Team team) { return team == Team::kShades ? "shades" : "nymphs"; }

std::string_view name_of(Outcome outcome) {
  constexpr std::string_view kNames[] = {"shades", "nymphs", "draw"};
  return kNames[static_cast<int>(outcome)];
}

std::string_view name_of(Role role) {
  constexpr std::string_view kNames[] = {
      "hades",         "cerberus",         "persephone",         "demeter",        "shade", "nymph", "spy",
      "echo_of_hades", "echo_of_cerberus", "echo_of_persephone", "echo_of_demeter"};
  return kNames[static_cast<int>(role)];
}

std::string_view title_of(Team team) { return team == Team::kShades ? "SHADES" : "NYMPHS"; }

std::string_view title_of(Role role) {
  constexpr std::string_view kTitles[] = {
      "HADES",         "CERBERUS",         "PERSEPHONE",         "DEMETER",        "SHADE", "NYMPH", "SPY",
      "ECHO OF HADES", "ECHO OF CERBERUS", "ECHO OF PERSEPHONE", "ECHO OF DEMETER"};
  return kTitles[static_cast<int>(role)];
}

std::string player_label(int player) {
  constexpr std::string_view kInitials = "RBYGOPLN";
  constexpr std::string_view kShapes[] = {"CRCL", "SQR",   "TRI",  "DMOND", "STAR",  "CROSS",
                                          "X",    "HEART", "MOON", "BOLT",  "GLASS", "RING"};
  return std::string{kInitials[player % 8], '.'}.append(kShapes[player_shape(player)]);
}

std::string title_of(MenuCursor cursor) {
  return std::string("(")
      .append(kCategories[cursor.category].title)
      .append(") ")
      .append(kItemTitles[static_cast<int>(item_at(cursor))]);
}

}  // namespace crewpilot::persephone
