#include "selfplay/analysis/logged_game.h"

#include <charconv>

#include "base/digest.h"
#include "base/json_line.h"
#include "game/presentation.h"
#include "selfplay/results/account_json.h"
#include "selfplay/results/account_keeper.h"
#include "selfplay/results/heat.h"
#include "selfplay/setup.h"

namespace crewpilot::selfplay {
namespace {

using record::Event;

const Event* first_event(record::Track& track, std::string_view kind) {
  const auto found = std::ranges::find(track.events(), kind, &Event::kind);
  return found == track.events().end() ? nullptr : &*found;
}

// Gathers an account from one log after another. Frames are counted as in the first.
class LogMerger {
 public:
  explicit LogMerger(record::Track& first)
      : game_(*first.info().definition),
        map_(first.map()),
        outcome_(game_.team_named(first_event(first, "game_over")->text).value_or(kDraw)) {
    account_.start = first_event(first, "start")->frame;
    account_.end = first_event(first, "game_over")->frame;
    if (map_ && map_->source.bounds().empty()) map_ = nullptr;
    if (map_) heat_.emplace(map_->source.bounds(), 1, 0);
    if (const record::Tick* tick = first.at(account_.start); tick != nullptr && game_.results.has_votes) {
      for (const record::Actor& actor : tick->truth) note_role(actor.who, actor.role);
    }
    for (const Event& event : first.events()) {
      if (event.kind == "role") note_role(event.who, event.text);
      if (game_.results.has_votes) note_meeting(event);
    }
  }

  // Returns its seat.
  int add(record::Track& track) {
    const int start = first_event(track, "start")->frame;
    const int end = first_event(track, "game_over")->frame;
    shift_ = account_.start - start;
    self_ = Account::kNobody;
    // A bot may learn its own name a little after play begins.
    for (int frame = start; frame <= end && self_ < 0; frame += kTicksPerSecond) {
      const record::Tick* tick = track.at(frame);
      if (tick != nullptr)
        self_ = note_role(tick->mind.self, tick->mind.team.empty() ? tick->mind.role : tick->mind.team);
    }
    if (self_ < 0) return self_;
    seats_[self_].policy = track.info().match.starts_with("replay") ? track.info().name : track.info().policy;
    if (shift_ > 0) account_.absences.push_back({self_, 0, shift_});
    for (const Event& event : track.events()) note_event(track, event);
    std::optional<WorldPos> before;
    static_cast<void>(track.for_each({start, end}, 1, [&](const record::Tick& tick) {
      note_tick(tick, std::exchange(before, tick.mind.position));
      return Result<void>();
    }));
    return self_;
  }

  nlohmann::ordered_json line(const record::LogInfo& info, const LoggedPlay& play) {
    finish_account();
    std::uint64_t seed = 0;
    constexpr std::string_view kSeed = "seed ";
    if (info.match.starts_with(kSeed))
      std::from_chars(info.match.data() + kSeed.size(), info.match.data() + info.match.size(), seed);
    nlohmann::ordered_json line = {
        {"seed", seed},
        {"outcome", game_.outcome(outcome_)},
        {"ticks", std::max(0, account_.end - account_.start)},
        {"game", game_.name},
        {"source", hex_digest(fmt::format("{} {}", play.signature, info.match.empty() ? play.began_ms : 0))},
        {"partial", true}};
    const auto column = [&](nlohmann::ordered_json& list, auto&& value_of) {
      list = nlohmann::ordered_json::array();
      for (const LoggedSeat& seat : seats_) list.push_back(value_of(seat));
    };
    const auto zero = [](const LoggedSeat&) { return 0; };
    column(line["results"]["scores"], zero);
    column(line["results"]["win"], [&](const LoggedSeat& seat) { return seat.team == outcome_; });
    for (const Side side : kTeams)
      column(line["results"][game_.role(side)],
             [&](const LoggedSeat& seat) { return seat.team == side ? 1 : 0; });
    column(line["seats"]["policy"], [](const LoggedSeat& seat) { return seat.policy; });
    column(line["seats"]["stalls"], [](const LoggedSeat& seat) { return seat.stalls; });
    for (const char* key : {"crashes", "late_frames"}) column(line["seats"][key], zero);
    nlohmann::ordered_json setup = {{"game", game_.name}, {"from", "logs"}};
    if (map_) setup.update({{"map", map_->source.name}, {"map_id", id_of(map_->source)}});
    setup["id"] = hex_digest(json_line(setup));
    line["setup"] = setup;
    if (heat_) line["heat"] = heat_json(game_, heat_->heat());
    line["account"] = account_json(account_);
    return line;
  }

 private:
  struct LoggedSeat {
    std::optional<Side> team;
    std::string policy;  // Empty for a seat with no log.
    int stalls = 0, tasks_left = 0;
    std::map<std::string, int> time;
    std::map<int, std::string> seen;  // The best evidence so far against each seat.
  };

  int seat_of(const std::string& name) {
    const auto found = std::ranges::find(account_.players, name);
    if (name.empty() || found - account_.players.begin() == game_.max_players) return Account::kNobody;
    if (found != account_.players.end()) return static_cast<int>(found - account_.players.begin());
    account_.players.push_back(name);
    seats_.emplace_back();
    return static_cast<int>(seats_.size()) - 1;
  }

  int note_role(const std::string& name, const std::string& role) {
    const int seat = seat_of(name);
    if (seat >= 0 && game_.team_named(role)) seats_[seat].team = game_.team_named(role);
    return seat;
  }

  void note_meeting(const Event& event) {
    if (event.kind == "call") call_ = event;
    if (event.kind == "meeting") {
      const Event call = std::exchange(call_, {}).value_or(event);
      account_.meetings.push_back({event.frame, event.frame, seat_of(call.who), seat_of(call.whom)});
    }
    if (event.kind == "round") last_ejected_ = false;
    if (event.kind == "time_up") is_time_up_ = true;
    if (account_.meetings.empty()) return;
    Account::Meeting& meeting = account_.meetings.back();
    if (event.kind == "chat" && seat_of(event.who) >= 0)
      meeting.chat.push_back({event.frame, seat_of(event.who), event.text});
    if (event.kind != "ejection") return;
    meeting.end = event.frame;
    meeting.ejected = seat_of(event.who);
    last_ejected_ = meeting.ejected >= 0;
  }

  void note_event(record::Track& track, const Event& event) {
    if (event.kind == "stuck") {
      ++seats_[self_].stalls;
      mark(event.at, false);
    }
    if (!game_.results.has_votes) return;
    if (event.kind == "vote") note_vote(track, event);
    if (event.kind == "kill" || event.kind == "killed" || event.kind == "kill_seen" || event.kind == "died")
      note_kill(track, event);
    const char* kind = event.kind == "kill_seen"   ? evidence::kSawKill
                       : event.kind == "vent_seen" ? evidence::kSawVent
                       : event.kind == "near_body" ? evidence::kNearBody
                                                   : nullptr;
    const int suspect = kind != nullptr ? seat_of(event.who) : Account::kNobody;
    if (suspect < 0) return;
    std::string& best = seats_[self_].seen[suspect];
    if (best.empty() || best == evidence::kNearBody) best = kind;
    if (event.kind != "vent_seen") return;
    const int frame = shifted(event.frame);
    auto vent = std::ranges::find_if(account_.vents, [&](const Account::Deed& other) {
      return other.seat == suspect && std::abs(other.frame - frame) < kTicksPerSecond;
    });
    if (vent == account_.vents.end())
      vent = account_.vents.insert(
          vent, {frame, suspect, Account::kNobody, event.at.value_or(WorldPos{}), event.text});
    add_witness(*vent, self_);
  }

  [[nodiscard]] int shifted(int frame) const { return std::max(0, frame + shift_); }

  void add_witness(Account::Deed& deed, int seat) {
    if (seat >= 0 && seat != deed.victim && seats_[seat].team == kTeams[0] &&
        std::ranges::count(deed.witnesses, seat) == 0)
      deed.witnesses.push_back(seat);
  }

  // Those whom the killer or the victim had in view are taken to have seen it.
  void note_kill(record::Track& track, const Event& event) {
    const bool is_own_death = event.kind == "died";
    const int victim = seat_of(is_own_death ? event.who : event.whom);
    const int killer = is_own_death ? Account::kNobody : seat_of(event.who);
    if (victim < 0 || std::ranges::count(account_.meetings, victim, &Account::Meeting::ejected) > 0) return;
    auto kill = std::ranges::find(account_.kills, victim, &Account::Deed::victim);
    if (kill == account_.kills.end()) {
      kill = account_.kills.insert(
          kill, {shifted(event.frame), killer, victim, event.at.value_or(WorldPos{}), event.text});
      mark(event.at, true);
    }
    if (killer >= 0 && (kill->seat < 0 || event.kind != "kill_seen")) kill->seat = killer;
    if (event.kind == "kill_seen") add_witness(*kill, self_);
    const record::Tick* before = is_own_death || event.kind == "killed" ? track.at(event.frame - 1) : nullptr;
    if (before == nullptr) return;
    for (const record::Sighting& other : before->mind.sightings) {
      if (other.kind == "player" && !other.frame) add_witness(*kill, seat_of(other.who));
    }
  }

  void note_vote(record::Track& track, const Event& event) {
    const int frame = shifted(event.frame);
    const auto meeting = std::ranges::min_element(account_.meetings, {}, [&](const Account::Meeting& m) {
      return std::max(m.frame - frame, frame - m.end);
    });
    const int voter = seat_of(event.who);
    const int target = event.whom.empty() ? Account::kSkip : seat_of(event.whom);
    if (meeting == account_.meetings.end() || voter < 0) return;
    auto vote = std::ranges::find(meeting->votes, voter, &Account::Vote::seat);
    if (vote == meeting->votes.end()) vote = meeting->votes.insert(vote, {frame, voter, target});
    const record::Tick* before = voter == self_ ? track.at(event.frame - 1) : nullptr;
    if (before == nullptr || !seats_[self_].team) return;
    const auto voted_first = [&](const Account::Vote& other) {
      return other.target == target && other.frame < vote->frame;
    };
    const auto named = [&](const Account::Remark& remark) {
      return remark.seat != voter && remark.frame < frame &&
             remark.text.find(event.whom) != std::string::npos;
    };
    if (target >= 0 && seats_[self_].team == kTeams[0]) {
      vote->evidence = seats_[self_].seen[target];
      if (vote->evidence.empty() &&
          (std::ranges::any_of(meeting->votes, voted_first) || std::ranges::any_of(meeting->chat, named)))
        vote->evidence = evidence::kHearsay;
    }
    add_beliefs(before->mind, account_.players, *seats_[self_].team, *vote);
  }

  void mark(std::optional<WorldPos> at, bool is_kill) {
    if (!heat_ || !at) return;
    heat_->note({.players = {{*at, false, is_kill}}}, 0, false);
    if (!is_kill) heat_->note({.in_play = true, .players = {{*at, false}}}, 0, true);
  }

  void note_tick(const record::Tick& tick, std::optional<WorldPos> before) {
    const record::Mind& mind = tick.mind;
    LoggedSeat& seat = seats_[self_];
    ++seat.time[activity_on(tick, mind.position != before)];
    if (!mind.position) return;
    seat.tasks_left = static_cast<int>(mind.tasks.size());
    if (mind.tasks_left) last_tasks_left_ = *mind.tasks_left;
    if (heat_)
      heat_->note({.clock = tick.number, .in_play = true, .players = {{*mind.position, mind.alive}}}, 0,
                  false);
  }

  [[nodiscard]] const char* activity_on(const record::Tick& tick, bool has_moved) const {
    const record::Mind& mind = tick.mind;
    if (!mind.position) {
      const bool is_lost = game_.presentation != nullptr && mind.screen == game_.presentation->play_screen;
      return game_.results.has_votes && !is_lost ? activity::kMeetings : activity::kWaiting;
    }
    if (!game_.results.has_votes || !map_ || seats_[self_].team != kTeams[0])
      return !mind.alive ? activity::kOut : has_moved ? activity::kMoving : activity::kStill;
    if (mind.tasks.empty()) return activity::kDone;
    const std::vector<Place>& stations = map_->source.stations;
    const bool is_at_task = std::ranges::any_of(mind.tasks, [&](int station) {
      return station >= 0 && station < std::ssize(stations) &&
             stations[station].area.contains(*mind.position);
    });
    if (has_moved) return activity::kWalking;
    return is_at_task && tick.buttons.any_of(kA) ? activity::kWorking : activity::kStanding;
  }

  [[nodiscard]] const char* ending_in_logs() const {
    constexpr int kMostDoneAtOnce = 2;  // The tasks that end a game are finished on no frame.
    if (!game_.results.has_votes) return "";
    if (outcome_ == kTeams[1]) return last_ejected_ ? ending::kWrongEjection : ending::kKills;
    if (is_time_up_) return ending::kTime;
    if (outcome_ == kDraw) return "";
    if (last_ejected_) return ending::kEjections;
    return last_tasks_left_ <= kMostDoneAtOnce ? ending::kTasks : "";
  }

  void finish_account() {
    account_.ending = ending_in_logs();
    add_claims(account_);
    std::ranges::stable_sort(account_.kills, {}, &Account::Deed::frame);
    for (std::size_t slot = 0; slot < seats_.size(); ++slot) {
      if (game_.results.has_votes) account_.tasks_left.push_back(seats_[slot].tasks_left);
      for (const auto& [name, ticks] : seats_[slot].time)
        account_.time.try_emplace(name, seats_.size()).first->second[slot] = ticks;
    }
  }

  const GameDefinition& game_;
  SharedMap map_;  // Null unless it has ground.
  Side outcome_;
  Account account_;
  std::vector<LoggedSeat> seats_;
  std::optional<HeatRecorder> heat_;
  std::optional<Event> call_;
  bool last_ejected_ = false, is_time_up_ = false;
  int last_tasks_left_ = INT_MAX;
  int self_ = Account::kNobody, shift_ = 0;  // Of the log in hand.
};

}  // namespace

std::optional<LoggedPlay> play_in(record::Track& track) {
  const Event* start = first_event(track, "start");
  const Event* end = first_event(track, "game_over");
  if (start == nullptr || end == nullptr || end->frame < start->frame) return std::nullopt;
  const record::LogInfo& info = track.info();
  const auto time_of = [&](const Event& event) {
    const record::Tick* tick = track.at(event.frame);
    constexpr std::int64_t kLatest = std::int64_t{1} << 50;
    return std::clamp<std::int64_t>(info.started_ms, 0, kLatest) +
           (tick != nullptr ? std::clamp<std::int64_t>(tick->ms, 0, kLatest) : 0);
  };
  LoggedPlay play{fmt::format("{} {} {} {}", info.game, info.server, info.match, end->text), time_of(*start),
                  time_of(*end)};
  for (const Event& event : track.events()) {
    if (event.kind == "role" && info.match.empty())
      play.signature += fmt::format(" {} {}", event.who, event.text);
  }
  return play;
}

LoggedGame logged_game(std::span<record::Track* const> tracks) {
  // With the latest start, no frame of another log comes before its first.
  record::Track& first = **std::ranges::max_element(
      tracks, {}, [](record::Track* track) { return first_event(*track, "start")->frame; });
  LogMerger merger(first);
  LoggedGame game;
  for (record::Track* track : tracks) game.seats.push_back(merger.add(*track));
  game.line = json_line(merger.line(first.info(), *play_in(first)));
  return game;
}

}  // namespace crewpilot::selfplay
