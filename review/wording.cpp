#include "review/wording.h"

#include <cmath>

#include "selfplay/replays/replay_logs.h"

namespace crewpilot::review {

Origin origin_of(const record::LogInfo& info) {
  if (info.policy.empty()) return Origin::kFrameDump;
  return info.policy == selfplay::kPolicyInReplays ? Origin::kReplay : Origin::kOwnLog;
}

std::string clock_text(int frame) {
  const int seconds = frame / kTicksPerSecond;
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string names_of(Buttons buttons) {
  constexpr std::pair<Buttons, std::string_view> kNames[] = {
      {kUp, "up"},         {kDown, "down"}, {kLeft, "left"}, {kRight, "right"},
      {kSelect, "select"}, {kA, "A"},       {kB, "B"}};
  std::string names;
  for (const auto& [button, name] : kNames) {
    if (buttons.any_of(button)) names += fmt::format("{}{}", names.empty() ? "" : " + ", name);
  }
  return names.empty() ? "no buttons" : names;
}

std::string number_text(double value) {
  if (value >= kRuledOut) return "never";
  return value == std::round(value) ? fmt::format("{:.0f}", value) : fmt::format("{:.2f}", value);
}

std::string spaced(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return name;
}

std::string sentence(const Presentation& game, const record::Event& event) {
  if (event.kind == "game_over" && event.text == "draw") return "Game over: a draw";
  const EventStyle& style = style_of(game, event);
  if (style.sentence.empty())
    return fmt::format("{} {} {} {}", event.kind, event.who, event.whom, event.text);
  const bool is_nobody =
      (style.sentence.find("{whom}") == std::string::npos ? event.who : event.whom).empty();
  const auto name = [](const std::string& who) { return who.empty() ? "someone" : who; };
  return fmt::format(fmt::runtime(is_nobody && !style.if_nobody.empty() ? style.if_nobody : style.sentence),
                     fmt::arg("who", name(event.who)), fmt::arg("whom", name(event.whom)),
                     fmt::arg("text", event.text),
                     fmt::arg("place", event.text.empty() ? "" : " in " + event.text));
}

const EventStyle& style_of(const Presentation& game, const record::Event& event) {
  using namespace tint;
  static const EventStyle kUnlisted;
  static const std::vector<EventStyle> kShared = {
      {"start", "Play begins", kBlue, 1},
      {"round", "Play resumes", kBlue, 0},
      {"chat", "{who}: {text}", kViolet, 0},
      {"said", "It sends: {text}", kViolet, 0},
      {"answer", "A slow call ends: {text}", kTeal, 1},
      {"vote", "{who} votes for {whom}", kViolet, 0, "{who} skips"},
      {"role", "{who} was {text}", kGrey, 0},
      {"game_over", "Game over: the {text} won", kBlue, 2},
      {"lost_lock", "It loses its position{place}", kAmber, 1},
      {"stuck", "It is stuck{place}", kAmber, 1},
      {"stall", "Stall: {text}", kAmber, 1}};
  for (const std::vector<EventStyle>* styles : {&game.events, &kShared}) {
    const auto found = std::ranges::find(*styles, event.kind, &EventStyle::kind);
    if (found != styles->end()) return *found;
  }
  return kUnlisted;
}

const PlayerStyle& player_style(const Presentation& game, std::string_view name) {
  static const PlayerStyle kUnlisted{.color = tint::kGrey};
  const auto found = std::ranges::find(game.players, name, &PlayerStyle::name);
  return found == game.players.end() ? kUnlisted : *found;
}

RoleStyle role_style(const Presentation& game, std::string_view role) {
  const auto found = std::ranges::find(game.roles, role, &RoleStyle::name);
  if (found != game.roles.end()) return *found;
  return {.emphasis = role.empty() ? RoleStyle::kPlain : RoleStyle::kKey};
}

Rgb stage_color(const Presentation& game, std::string_view stage) {
  const auto found = std::ranges::find(game.stages, stage, [](const auto& entry) { return entry.first; });
  if (found != game.stages.end()) return found->second;
  return stage.empty() || stage == "wait" ? tint::kIdle : tint::kGrey;
}

std::string short_name(const Presentation& game, const std::string& player) {
  const std::string& name = player_style(game, player).short_name;
  return name.empty() ? player : name;
}

}  // namespace crewpilot::review
