#include "review/wording.h"

#include <fmt/format.h>
#include <cmath>

#include "game/among_them/vocabulary.h"
#include "game/persephone/vocabulary.h"

namespace crewpilot::review {
namespace {

constexpr Rgb kRed{255, 92, 110}, kAmber{255, 190, 70}, kGreen{80, 210, 140}, kBlue{92, 180, 255};
constexpr Rgb kViolet{185, 140, 255}, kTeal{70, 200, 205}, kGrey{140, 150, 170}, kSlate{92, 103, 125};

// {0} is who, {1} is whom, {2} is the text, and {3} is " in " and the text.
struct Kind {
  std::string_view name, pattern;
  Mark mark;
};
constexpr Kind kKinds[] = {
    {"start", "Play begins", {kBlue, 1}},
    {"round", "Play resumes", {kBlue, 0}},
    {"task", "Task done: {2}", {kGreen, 1}},
    {"kill", "{0} kills {1}{3}", {kRed, 2}},
    {"killed", "It kills {1}{3}", {kRed, 2}},
    {"kill_seen", "It sees {0} kill {1}{3}", {kRed, 2}},
    {"vent_seen", "It sees {0} vent{3}", {kRed, 2}},
    {"near_body", "It sees {0} beside {1}'s body{3}", {kAmber, 1}},
    {"body", "It finds {0}'s body{3}", {kAmber, 2}},
    {"died", "It is killed{3}", {kRed, 2}},
    {"meeting", "A meeting begins", {kViolet, 2}},
    {"chat", "{0}: {2}", {kViolet, 0}},
    {"said", "It sends: {2}", {kViolet, 0}},
    {"vote", "{0} votes for {1}", {kViolet, 0}},
    {"ejection", "{0} is ejected", {kViolet, 2}},
    {"role", "{0} was {2}", {kGrey, 0}},
    {"game_over", "Game over: the {2} won", {kBlue, 2}},
    {"whisper", "It is in a whisper: {2}", {kTeal, 1}},
    {"summit", "The summit: {2}", {kViolet, 1}},
    {"admitted", "{0} admits {1}", {kTeal, 0}},
    {"role_shown", "{0} shows its role", {kAmber, 1}},
    {"color_swap", "A colour swap among {2}", {kAmber, 1}},
    {"role_swap", "A role swap among {2}", {kGreen, 2}},
    {"qualified", "{0} and {1} swap: the {2} qualify", {kGreen, 2}},
    {"leader", "{0} is the leader", {kViolet, 0}},
    {"departs", "{0} leaves the room", {kBlue, 0}},
    {"arrives", "{0} comes from the other room", {kBlue, 0}},
    {"moved", "It is sent to {2}", {kBlue, 2}},
    {"lost_lock", "It loses its position{3}", {kAmber, 1}},
    {"stuck", "It is stuck{3}", {kAmber, 1}},
    {"stall", "Stall: {2}", {kAmber, 1}},
};

const Kind* kind_of(const record::Event& event) {
  const auto* found = std::ranges::find(kKinds, event.kind, &Kind::name);
  return found == std::end(kKinds) ? nullptr : found;
}

}  // namespace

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
  constexpr double kRuledOut = 1e9;
  if (value >= kRuledOut) return "never";
  return value == std::round(value) ? fmt::format("{:.0f}", value) : fmt::format("{:.2f}", value);
}

std::string sentence(const record::Event& event) {
  if (event.kind == "vote" && event.whom.empty()) return event.who + " skips";
  if (event.kind == "ejection" && event.who.empty()) return "Nobody is ejected";
  if (event.kind == "game_over" && event.text == "draw") return "Game over: a draw";
  const Kind* kind = kind_of(event);
  if (kind == nullptr) return fmt::format("{} {} {} {}", event.kind, event.who, event.whom, event.text);
  const auto name = [](const std::string& who) { return who.empty() ? "someone" : who; };
  return fmt::format(fmt::runtime(kind->pattern), name(event.who), name(event.whom), event.text,
                     event.text.empty() ? "" : " in " + event.text);
}

Mark mark_of(const record::Event& event) {
  const Kind* kind = kind_of(event);
  return kind == nullptr ? Mark{kGrey, 1} : kind->mark;
}

std::optional<Rgb> color_in(std::string_view name) {
  if (const std::optional<Color> color = among_them::color_named(name)) return kPalette[*color];
  // In Persephone's Escape a shape follows the colour.
  const std::size_t space = name.find(' ');
  const std::string_view shape = space == std::string_view::npos ? "" : name.substr(space + 1);
  const auto* found = std::ranges::find(persephone::kPlayerColorNames, name.substr(0, space));
  if (found == persephone::kPlayerColorNames.end() ||
      (shape != "player" && std::ranges::count(persephone::kShapeNames, shape) == 0)) {
    return std::nullopt;
  }
  return kPalette[persephone::kPlayerColors[found - persephone::kPlayerColorNames.begin()]];
}

Rgb player_color(std::string_view name) { return color_in(name).value_or(kGrey); }

std::string spaced(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return name;
}

Rgb stage_color(std::string_view stage) {
  constexpr std::pair<std::string_view, Rgb> kStages[] = {
      {"task", kGreen},    {"sweep", kTeal},  {"fake", kTeal},    {"patrol", kBlue},     {"stalk", kAmber},
      {"kill", kRed},      {"flee", kRed},    {"report", kAmber}, {"button", kAmber},    {"vote", kViolet},
      {"skip", kViolet},   {"wait", kSlate},  {"dead", kSlate},   {"", kSlate},          {"meet", kBlue},
      {"swap", kGreen},    {"listen", kTeal}, {"usurp", kAmber},  {"hand over", kAmber}, {"choose", kRed},
      {"summit", kViolet}, {"intro", kSlate}};
  const auto* found = std::ranges::find(kStages, stage, [](const auto& entry) { return entry.first; });
  return found == std::end(kStages) ? kGrey : found->second;
}

}  // namespace crewpilot::review
