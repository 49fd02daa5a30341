#include "bot/persephone/logging/event_detector.h"

#include "bot/persephone/logging/mind.h"

namespace crewpilot::persephone {
namespace {

// Lines scroll up and out, so those that were there before end somewhere among those that are there now.
std::size_t first_new(const std::vector<Line>& before, const std::vector<Line>& now) {
  for (std::size_t end = now.size(); end > 0 && !before.empty(); --end) {
    const auto shared = static_cast<std::ptrdiff_t>(std::min(end, before.size()));
    if (std::equal(before.end() - shared, before.end(),
                   now.begin() + static_cast<std::ptrdiff_t>(end) - shared))
      return end;
  }
  return 0;
}

std::string names_of(const std::vector<Who>& players) {
  std::string names;
  for (const Who& who : players) names.append(names.empty() ? "" : ", ").append(log_name(who));
  return names;
}

}  // namespace

record::Event& EventDetector::add(std::string kind, std::string who, std::string whom, std::string text) {
  return events_.emplace_back(
      record::Event{0, std::move(kind), std::move(who), std::move(whom), {}, std::move(text)});
}

void EventDetector::note(const Observation& seen, const Overlay& overlay, record::Entry& entry) {
  if (seen.phase == Phase::kLobby && round_ > 0) *this = {};
  if (seen.view != View::kUnknown) {
    note_phase(seen);
    note_whisper(seen);
    if (seen.view == View::kShout || seen.view == View::kSelect) note_lines(seen.lines, shouted_);
    if (seen.view == View::kExchange && view_ != View::kExchange) note_exchange(seen.exchange);
    view_ = seen.view;
  }
  if (seen.view == View::kWorld && seen.phase && is_active(*seen.phase)) {
    if (locked_ && !seen.world.position) add("lost_lock", {}, {}, room_name(room_)).at = position_;
    locked_ = seen.world.position.has_value();
    if (locked_) position_ = seen.world.position;
  }
  // The rules give the outer wall.
  const int size = seen.room_size.value_or(0);
  entry.tick.mind.grid = grid_sampler_.shoot(overlay, cells_of({0, 0, size, size}).grown(-1));
  for (record::Event& event : events_) event.frame = entry.tick.number;
  entry.events = std::exchange(events_, {});
}

void EventDetector::note_phase(const Observation& seen) {
  if (const std::optional<int> before = std::exchange(room_, seen.room); before != room_) {
    if (before && room_ && round_ > 0) add("moved", {}, {}, room_name(room_));
    position_.reset();
    locked_ = false;
    shouted_.clear();
    grid_sampler_.hurry();
  }
  if (seen.phase && is_active(*seen.phase) && seen.round > round_) {
    const bool is_first = std::exchange(round_, *seen.round) == 0;
    add(is_first ? "start" : "round").text = is_first && seen.role ? name_of(*seen.role) : "";
  }
  if (seen.outcome && !std::exchange(over_, true)) {
    add("game_over", {}, {}, std::string(name_of(*seen.outcome))).at = position_;
  }
}

void EventDetector::note_whisper(const Observation& seen) {
  const bool is_shown = seen.view == View::kWhisper || seen.view == View::kSummit;
  // The other two tabs may be open in a whisper or out of one.
  if (!is_shown && seen.view != View::kShout && seen.view != View::kInfo) in_whisper_ = false;
  if (!is_shown) return;
  if (!std::exchange(in_whisper_, true)) {
    whispered_.clear();
    add(seen.view == View::kSummit ? "summit" : "whisper", {}, {}, names_of(seen.whisper.members)).at =
        position_;
  }
  note_lines(seen.lines, whispered_);
}

void EventDetector::note_lines(const std::vector<Line>& lines, std::vector<Line>& before) {
  if (lines == before) return;
  for (const Line& line : std::span(lines).subspan(first_new(before, lines))) {
    const auto name = [&](std::size_t i) { return i < line.players.size() ? log_name(line.players[i]) : ""; };
    if (line.kind == Line::Kind::kChat) add("chat", name(0), {}, line.text);
    if (line.kind == Line::Kind::kNewLeader || line.kind == Line::Kind::kTookLead) add("leader", name(0));
    if (line.kind == Line::Kind::kVoted) add("vote", name(0), name(1));
    if (line.kind == Line::Kind::kGranted) add("admitted", name(0), name(1));
    if (line.kind == Line::Kind::kShowedRole) add("role_shown", name(0));
    if (line.kind == Line::Kind::kColorSwap) add("color_swap", {}, {}, names_of(line.players)).at = position_;
    if (line.kind == Line::Kind::kRoleSwap) add("role_swap", {}, {}, names_of(line.players)).at = position_;
  }
  before = lines;
}

void EventDetector::note_exchange(const ExchangeView& view) {
  for (const Listed& listed : view.departing) add("departs", log_name(listed.who));
  for (const Listed& listed : view.arriving) add("arrives", log_name(listed.who));
}

}  // namespace crewpilot::persephone
