#include "arena/among_them/chronicler.h"

#include "base/files.h"
#include "maps/distance_to_station.h"

namespace crewpilot::among_them {
namespace {

constexpr int kNearBodyPixels = 40;

// Whether `name`, which is in lower case, is in the text as a word of its own.
bool mentions(std::string text, std::string_view name) {
  for (char& c : text) c = std::isalpha(static_cast<unsigned char>(c)) != 0 ? static_cast<char>(c | 32) : ' ';
  return fmt::format(" {} ", text).find(fmt::format(" {} ", name)) != std::string::npos;
}

int undone_tasks(const Player& player) {
  return static_cast<int>(std::ranges::count(player.tasks, false, &Task::done));
}

}  // namespace

void Chronicler::note(const Game& game) {
  const State& state = game.state();
  if (state.phase == Screen::kLobby && phase_ != Screen::kLobby)
    *this = Chronicler({.map = map_, .viewport = viewport_});
  ++frame_;
  if (is_over_) return;
  note_absences(game);
  if (!has_begun_ && state.play_began >= 0) {
    has_begun_ = true;
    account_.start = frame_;
  }
  if (game.tally().kills > tally_.kills) note_kills(game);
  if (game.tally().vents > tally_.vents) note_vents(game);
  if (state.phase == Screen::kPlaying) note_company_of_bodies(state);
  note_meeting(game);
  for (const Player& player : state.players) {
    Seat& seat = seats_[player.slot];
    note_time(game, player);
    seat.position = player.motion.position;
    seat.alive = player.alive;
    seat.vent_cooldown = player.vent_cooldown;
  }
  tick_ = state.tick;
  phase_ = state.phase;
  tally_ = game.tally();
  if (state.outcome) finish(game);
}

void Chronicler::note_absences(const Game& game) {
  for (const Player& player : game.state().players) {
    std::optional<int>& since = seats_[player.slot].absent_since;
    if (player.dropped_at.has_value() == since.has_value()) continue;
    if (since && *since < frame_) account_.absences.push_back({player.slot, *since, frame_});
    since = since ? std::nullopt : std::optional(frame_);
  }
}

void Chronicler::note_time(const Game& game, const Player& player) {
  Seat& seat = seats_[player.slot];
  const WorldPos here = player.motion.position;
  if (phase_ != Screen::kPlaying) {
    if (account_.start < frame_ && has_begun_) seat.ticks[kMeetings] += game.state().tick - tick_;
    seat.leg = {here};
    return;
  }
  const int ticks = game.state().tick - tick_;
  if (player.role == Role::kImposter) {
    seat.ticks[!player.alive ? kOut : player.kill_cooldown > 0 ? kCooling : kHunting] += ticks;
    return;
  }
  const int done = game.scores()[player.slot].tasks;
  if (seat.tasks_done >= std::ssize(player.tasks)) {
    seat.ticks[kDone] += ticks;
    return;
  }
  if (player.task_in_hand >= 0 || done > seat.tasks_done) {
    seat.ticks[kWorking] += ticks;
  } else {
    (here == seat.position ? seat.ticks[kStanding] : seat.leg.ticks) += ticks;
  }
  if (done > seat.tasks_done || player.alive != seat.alive || game.state().phase != Screen::kPlaying)
    end_leg(game, player, here);
  seat.tasks_done = done;
}

// A leg is worth the most that it brought the player nearer to any task, at top speed. The rest is a detour.
void Chronicler::end_leg(const Game& game, const Player& player, WorldPos to) {
  Seat& seat = seats_[player.slot];
  const auto distance = [&](int station, WorldPos from) {
    return distance_to_station(*map_, from, station, !seat.alive);
  };
  int gained = 0;
  for (const Task& task : player.tasks) {
    if (task.done && !map_->source.stations[task.station].area.contains(to)) continue;
    gained = std::max(gained, distance(task.station, seat.leg.from) - distance(task.station, to));
  }
  const Physics& physics = game.config().rules.physics;
  // To get up to speed from rest loses half of the time that it takes.
  const std::int64_t needed = std::int64_t{gained} * physics.scale / std::max(1, physics.max_speed) +
                              std::max(0, physics.max_speed) / std::max(1, physics.accel) / 2;
  // With no fields, a straight line would make a detour of every corner.
  const auto walking =
      static_cast<int>(map_->fields ? std::clamp<std::int64_t>(needed, 0, seat.leg.ticks) : seat.leg.ticks);
  seat.ticks[kWalking] += walking;
  seat.ticks[kDetours] += seat.leg.ticks - walking;
  seat.leg = {to};
}

bool Chronicler::sees(const Player& viewer, WorldPos place) const {
  return viewer.alive && viewer.role == Role::kCrew &&
         viewport_.sees(map_->scenery.sight(), viewer.motion.position, place);
}

// Players take their turns in order, so the new bodies and the new points for kills come in the same order.
void Chronicler::note_kills(const Game& game) {
  const State& state = game.state();
  auto body = std::ranges::find_if(state.bodies, [&](const Body& fallen) { return fallen.tick > tick_; });
  for (const Player& killer : state.players) {
    int& counted = seats_[killer.slot].kills;
    for (; counted < game.scores()[killer.slot].kills && body != state.bodies.end(); ++counted, ++body) {
      Account::Deed kill{frame_, killer.slot, body->slot, body->position,
                         printable(map_->source.room_at(body->position))};
      for (const Player& other : state.players) {
        if (!sees(other, body->position) || !sees(other, killer.motion.position)) continue;
        kill.witnesses.push_back(other.slot);
        seats_[other.slot].saw_kill.set(killer.slot);
      }
      account_.kills.push_back(std::move(kill));
    }
    counted = game.scores()[killer.slot].kills;
  }
}

void Chronicler::note_vents(const Game& game) {
  for (const Player& player : game.state().players) {
    const Seat& before = seats_[player.slot];
    if (player.vent_cooldown <= before.vent_cooldown) continue;
    Account::Deed vent{frame_, player.slot, Account::kNobody, before.position,
                       printable(map_->source.room_at(before.position))};
    for (const Player& other : game.state().players) {
      if (!sees(other, before.position) && !sees(other, player.motion.position)) continue;
      vent.witnesses.push_back(other.slot);
      seats_[other.slot].saw_vent.set(player.slot);
    }
    account_.vents.push_back(std::move(vent));
  }
}

void Chronicler::note_company_of_bodies(const State& state) {
  for (const Body& body : state.bodies) {
    for (const Player& near : state.players) {
      if (!near.alive || !in_range(near.motion.position, body.position, kNearBodyPixels)) continue;
      for (const Player& other : state.players) {
        Slots& seen = seats_[other.slot].saw_near_body;
        if (&other != &near && !seen[near.slot] && sees(other, near.motion.position) &&
            sees(other, body.position))
          seen.set(near.slot);
      }
    }
  }
}

void Chronicler::note_meeting(const Game& game) {
  const State& state = game.state();
  if (game.tally().reports + game.tally().button_calls > tally_.reports + tally_.button_calls && state.call) {
    account_.meetings.push_back(
        {frame_, frame_, state.call->caller, state.call->body ? state.call->body->slot : Account::kNobody});
    in_meeting_ = true;
    vote_opened_ = false;
    for (Seat& seat : seats_) seat.has_voted = false;
  }
  if (!in_meeting_) return;
  Account::Meeting& meeting = account_.meetings.back();
  if (phase_ == Screen::kVoting) note_chat(game);
  vote_opened_ = vote_opened_ || state.has_votes();
  if (state.phase == Screen::kVoting || phase_ != Screen::kVoteResult) meeting.end = frame_;
  const bool is_counted = state.phase == Screen::kVoteResult || state.phase == Screen::kPlaying;
  const std::size_t earlier = meeting.votes.size();
  for (const Player& player : state.players) {
    const Seat& seat = seats_[player.slot];
    if (vote_opened_ && seat.alive && !seat.has_voted && (player.vote != kNoVote || is_counted))
      note_vote(state, player);
    if (seat.alive && !player.alive && game.tally().ejections > tally_.ejections)
      meeting.ejected = player.slot;
  }
  // Those who vote on one frame have not seen each other's votes.
  for (const Account::Vote& vote : std::span(meeting.votes).subspan(earlier)) {
    if (vote.target >= 0) seats_[vote.target].named_by.set(vote.seat);
  }
  in_meeting_ = state.has_votes() || state.phase == Screen::kMeetingCall;
}

void Chronicler::note_chat(const Game& game) {
  const State& state = game.state();
  for (const Player& speaker : state.players) {
    if (speaker.last_message_tick < tick_) continue;
    const auto said = std::find_if(state.messages.rbegin(), state.messages.rend(),
                                   [&](const ChatMessage& message) { return message.slot == speaker.slot; });
    if (said == state.messages.rend()) continue;
    account_.meetings.back().chat.push_back({frame_, speaker.slot, said->text});
    for (const Player& other : state.players) {
      if (&other != &speaker && mentions(said->text, game.config().variant.roster->names[other.color]))
        seats_[other.slot].named_by.set(speaker.slot);
    }
  }
}

void Chronicler::note_vote(const State& state, const Player& voter) {
  Seat& seat = seats_[voter.slot];
  seat.has_voted = true;
  Account::Vote vote{frame_, voter.slot, voter.vote == kNoVote ? Account::kNobody : Account::kSkip};
  if (voter.vote >= 0 && voter.vote < std::ssize(state.players)) vote.target = state.players[voter.vote].slot;
  if (vote.target >= 0 && voter.role == Role::kCrew) {
    if (Slots(seats_[vote.target].named_by).reset(voter.slot).any()) vote.evidence = evidence::kHearsay;
    if (seat.saw_near_body[vote.target]) vote.evidence = evidence::kNearBody;
    if (seat.saw_vent[vote.target]) vote.evidence = evidence::kSawVent;
    if (seat.saw_kill[vote.target]) vote.evidence = evidence::kSawKill;
  }
  account_.meetings.back().votes.push_back(std::move(vote));
}

const char* Chronicler::ending_of(const Game& game) const {
  const State& state = game.state();
  const auto living = [&](Role role) {
    return std::ranges::count_if(state.players, [&](const Player& p) { return p.alive && p.role == role; });
  };
  const int limit = game.config().rules.max_ticks;
  const int last_meeting = account_.meetings.empty() ? -1 : account_.meetings.back().frame;
  const int last_kill = account_.kills.empty() ? -1 : account_.kills.back().frame;
  const bool ejected_last =
      last_meeting >= std::max(0, last_kill) && account_.meetings.back().ejected != Account::kNobody;
  if (state.outcome == Outcome::kImposters) {
    if (last_kill == frame_) return ending::kKills;
    if (ejected_last) return ending::kWrongEjection;
    // A meeting that is called on the tick of the winning kill is held first.
    return last_kill >= 0 && last_kill == last_meeting ? ending::kKills : ending::kAbsence;
  }
  if (state.outcome == Outcome::kCrew && ejected_last && living(Role::kImposter) == 0 &&
      tally_.imposters_ejected > 0)
    return ending::kEjections;
  if (state.outcome == Outcome::kCrew && state.tasks_left() == 0) return ending::kTasks;
  return limit > 0 && state.clock >= limit ? ending::kTime : ending::kAbsence;
}

void Chronicler::finish(const Game& game) {
  constexpr std::array<const char*, kCount> kNames = {
      activity::kWorking, activity::kWalking, activity::kDetours, activity::kStanding, activity::kDone,
      activity::kCooling, activity::kHunting, activity::kOut,     activity::kMeetings};
  const std::size_t seats = game.scores().size();
  is_over_ = true;
  account_.ending = ending_of(game);
  account_.end = frame_;
  if (!has_begun_) account_.start = frame_;
  account_.cooldown = std::max(1, game.config().rules.kill_cooldown_ticks);
  account_.players.resize(seats);
  account_.tasks_left.resize(seats);
  for (const Player& player : game.state().players) {
    account_.players[player.slot] = game.config().variant.roster->names[player.color];
    account_.tasks_left[player.slot] = undone_tasks(player);
  }
  for (std::size_t slot = 0; slot < seats; ++slot) {
    const Seat& seat = seats_[slot];
    if (seat.absent_since)
      account_.absences.push_back({static_cast<int>(slot), *seat.absent_since, frame_ + 1});
    for (int k = 0; k < kCount; ++k) {
      if (seat.ticks[k] > 0) account_.time.try_emplace(kNames[k], seats).first->second[slot] = seat.ticks[k];
    }
  }
}

}  // namespace crewpilot::among_them
