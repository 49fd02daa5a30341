#include "bot/among_them/logging/event_detector.h"

#include "base/files.h"

namespace crewpilot::among_them {
namespace {

// Of the vote's timer. With more left, it was the votes that ended the meeting.
constexpr Fraction kLastMoments{1, 31};

void place(record::Event& event, WorldPos where, const MapSource& map) {
  event.at = where;
  event.text = printable(map.room_at(where));
}

}  // namespace

std::string EventDetector::color_name(std::optional<Color> color) const {
  return std::string(color ? roster_->names[*color] : "");
}

record::Event& EventDetector::add(std::string kind, std::optional<Color> who, std::optional<Color> whom) {
  return events_.emplace_back(record::Event{0, std::move(kind), color_name(who), color_name(whom)});
}

std::vector<record::Event> EventDetector::see(const Observation& seen, const Beliefs& beliefs,
                                              const MapSource& map, int frame) {
  if (seen.screen == Screen::kUnknown || seen.lost_seat) return {};
  roster_ = seen.roster;
  if (seen.is_first && screen_ != Screen::kUnknown) {
    add("reconnected").at = position_;
    working_ = kill_ready_ = false;  // What it was about to do may have come to nothing.
  }
  if (seen.screen != screen_) note_screen(seen, beliefs);
  if (seen.screen == Screen::kVoting) note_vote(seen.vote, beliefs);
  if (seen.screen == Screen::kPlaying) note_play(seen.play, beliefs, map);
  for (; clues_ < beliefs.clues.size(); ++clues_) {
    const Clue& clue = beliefs.clues[clues_];
    if (clue.kind == Clue::Kind::kKill) place(add("kill_seen", clue.suspect, clue.victim), clue.where, map);
    if (clue.kind == Clue::Kind::kVent) place(add("vent_seen", clue.suspect), clue.where, map);
    if (clue.kind == Clue::Kind::kNearBody)
      place(add("near_body", clue.suspect, clue.victim), clue.where, map);
  }
  clues_ = beliefs.clues.size();
  alive_ = beliefs.alive;
  screen_ = seen.screen;
  for (record::Event& event : events_) event.frame = frame;
  return std::exchange(events_, {});
}

void EventDetector::note_screen(const Observation& seen, const Beliefs& beliefs) {
  const std::optional<WorldPos> last_position = position_;
  if (seen.screen == Screen::kMeetingCall) return;
  position_.reset();
  tasks_left_.reset();
  working_ = kill_ready_ = false;
  if (seen.screen == Screen::kLobby) *this = {};
  if (seen.screen == Screen::kPlaying) {
    const bool is_first = !std::exchange(started_, true);
    add(is_first ? "start" : "round").text = is_first && beliefs.role ? name_of(*beliefs.role) : "";
  }
  if (seen.screen == Screen::kVoting) {
    const MeetingCall call = beliefs.call.value_or(MeetingCall{});
    add("meeting", call.caller, call.body).at = last_position;
    lines_ = 0;
    voted_ = {};
  }
  if (seen.screen == Screen::kVoteResult) {
    if (own_vote_) events_.push_back(*own_vote_);
    add("ejection", seen.ejected);
  }
  own_vote_.reset();
  if (!seen.outcome) return;
  for (const Listed& listed : seen.listed) {
    if (listed.role) add("role", listed.color).text = name_of(*listed.role);
  }
  record::Event& end = add("game_over");
  end.at = last_position;
  end.text = name_of(*seen.outcome);
}

void EventDetector::note_play(const PlayView& view, const Beliefs& beliefs, const MapSource& map) {
  if (position_ && !view.position) place(add("lost_lock"), *position_, map);
  if (alive_ && !view.alive) {
    record::Event& death = add("died", beliefs.self);
    if (view.position) place(death, *view.position, map);
  }
  // Within a round, only a kill starts the cooldown again.
  std::optional<Color> victim;
  if (kill_ready_ && !view.kill_ready && view.alive && view.position) {
    // The game takes the nearest. The body may be hidden under its killer, but the victim is gone from view.
    std::int64_t least = INT64_MAX;
    const auto consider = [&](const Figure& figure) {
      const std::int64_t distance = length_squared(figure.position - *view.position);
      if (!body_seen_[figure.color] && distance < least)
        std::tie(victim, least) = std::pair{figure.color, distance};
    };
    std::ranges::for_each(view.bodies, consider);
    for (const Figure& figure : players_) {
      const bool is_gone = std::ranges::count(view.players, figure.color, &Figure::color) == 0;
      if (is_gone && !beliefs.people[figure.color].teammate) consider(figure);
    }
    if (victim) body_seen_[*victim] = true;
    place(add("killed", beliefs.self, victim), *view.position, map);
  }
  for (const Figure& body : view.bodies) {
    if (!std::exchange(body_seen_[body.color], true) && body.color != victim && view.alive)
      place(add("body", body.color), body.position, map);
  }
  if (working_ && !view.progress && view.position && view.tasks_left && view.tasks_left < tasks_left_) {
    record::Event& task = add("task", beliefs.self);
    task.at = view.position;
    for (const Place& station : map.stations) {
      if (station.area.contains(*view.position)) task.text = printable(station.name);
    }
  }
  position_ = view.position;
  tasks_left_ = view.tasks_left;
  working_ = view.progress.has_value();
  kill_ready_ = view.kill_ready;
  players_ = view.players;
}

void EventDetector::note_vote(const VoteView& view, const Beliefs& beliefs) {
  if (beliefs.meeting) {
    const auto lines = beliefs.meeting->transcript.lines();
    for (; lines_ < lines.size(); ++lines_) add("chat", lines[lines_].speaker).text = lines[lines_].text;
  }
  const auto vote = [&](const Seat& seat, int choice) {
    const bool skips = choice < 0 || choice >= std::ssize(view.seats);
    return record::Event{0, "vote", color_name(seat.color),
                         skips ? "" : color_name(view.seats[choice].color)};
  };
  own_vote_.reset();
  for (int index = 0; index < std::min(std::ssize(view.seats), std::ssize(voted_)); ++index) {
    const Seat& seat = view.seats[index];
    if (seat.vote != kNoVote && !std::exchange(voted_[index], true)) events_.push_back(vote(seat, seat.vote));
    if (index == view.own_seat && seat.alive && !voted_[index] && view.cursor && view.timer > kLastMoments)
      own_vote_ = vote(seat, *view.cursor);
  }
}

}  // namespace crewpilot::among_them
