#include "review/among_them/presentation.h"

#include "game/among_them/layout.h"
#include "game/among_them/vocabulary.h"
#include "review/among_them/ending.h"
#include "review/bitscreen.h"

namespace crewpilot::among_them {

const Presentation& presentation() {
  using namespace tint;
  const auto players = [] {
    std::vector<PlayerStyle> all(kColorCount);
    for (int color = 0; color < kColorCount; ++color)
      all[color] = {std::string(kColorNames[color]), kPalette[color]};
    return all;
  };
  // clang-format off
  static const Presentation kPresentation{
      .screen = {kScreenSize, kScreenSize},
      .draw = review::draw_bitscreen,
      .explain_ending = [](record::Track& track, const record::Event& end) {
        return explain_ending(track, end, Outcome::kDraw);
      },
      .players = players(),
      .roles = {{"crew", RoleStyle::kPlain}, {"imposter", RoleStyle::kHostile, "an imposter"}},
      .stages = {{"task", kGreen}, {"sweep", kTeal}, {"fake", kLime}, {"patrol", kBlue}, {"stalk", kAmber},
                 {"kill", kRed}, {"flee", kPink}, {"report", kWhite}, {"button", kOrange}, {"vote", kViolet},
                 {"skip", kIndigo}, {"dead", kBrown}},
      .events = {
          {.kind = "task", .sentence = "Task done: {text}", .color = kGreen, .legend = "task done"},
          {.kind = "kill", .sentence = "{who} kills {whom}{place}", .color = kRed, .weight = 2,
           .duplicates = {"killed", "kill_seen"}},
          {.kind = "killed", .sentence = "It kills {whom}{place}", .color = kRed, .weight = 2,
           .decided_before = 1},
          {.kind = "body", .sentence = "It finds {who}'s body{place}", .color = kAmber, .weight = 2,
           .duplicates = {"killed", "kill_seen"}},
          {.kind = "died", .sentence = "It is killed{place}", .color = kRed, .weight = 2,
           .duplicates = {"kill"}},
          {"kill_seen", "It sees {who} kill {whom}{place}", kRed, 2},
          {"vent_seen", "It sees {who} vent{place}", kRed, 2},
          {"near_body", "It sees {who} beside {whom}'s body{place}", kAmber, 1},
          {"meeting", "A meeting begins", kViolet, 2},
          {"call", "{who} reports {whom}'s body", kViolet, 2, "{who} calls a meeting"},
          {"time_up", "Time runs out", kBlue, 0},
          {"ejection", "{who} is ejected", kViolet, 2, "Nobody is ejected"}},
      .counters = {{"killed", "kill", "kills", "imposter"}, {"task", "task done", "tasks done", "", "imposter"},
                   {"meeting", "meeting", "meetings"}},
      .round_event = "meeting",
      .meeting_event = "meeting",
      .verdict_event = "ejection",
      .call_event = "call",
      .vote_screen = "voting",
      .player_on_screen = play::kViewer,
      .unmapped_is_relative = true,
      .help = {.pad = "Walk, or move the cursor in a vote",
               .a = "Report, kill or vote; hold it to do a task",
               .b = "Vent, as an imposter",
               .select = "",
               .chat = "Chat, in a meeting"}};
  // clang-format on
  return kPresentation;
}

}  // namespace crewpilot::among_them
