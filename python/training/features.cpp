#include "python/training/features.h"

#include "maps/distance_to_station.h"
#include "python/training/intents.h"

namespace crewpilot::among_them {
namespace {

constexpr std::array kOwnNames = {"playing",    "voting",   "imposter",   "alive",
                                  "kill_ready", "progress", "tasks_done", "clock",
                                  "cooldown",   "timer",    "voted",      "cursor_on_skip"};
constexpr std::array kPlaceNames = {"located",    "x",          "y",       "vx",      "vy",      "button.dx",
                                    "button.dy",  "body.known", "body.dx", "body.dy", "way.x",   "way.y",
                                    "on_station", "free.e",     "free.se", "free.s",  "free.sw", "free.w",
                                    "free.nw",    "free.n",     "free.ne"};
constexpr std::array kTaskNames = {"known", "dx", "dy", "distance"};
constexpr std::array kPlayerNames = {"seated", "self",    "dead",    "teammate", "guilt", "votes",
                                     "cursor", "visible", "recency", "dx",       "dy"};

constexpr int kNearScale = 128, kFarScale = 1024;  // Pixels.
constexpr int kRecentTicks = 240;
constexpr int kRayStep = 4, kRaySteps = 8;

float flag(bool holds) { return holds ? 1.0F : 0.0F; }
float share(int part, int whole) {
  return whole > 0 ? std::clamp(static_cast<float>(part) / static_cast<float>(whole), -1.0F, 1.0F) : 0.0F;
}

// Each group's values are in the order of its names, and there must be as many.
template <std::size_t Count, class... Values>
void put(const std::array<const char*, Count>& /*names*/, float* row, Values... values) {
  static_assert(sizeof...(values) == Count);
  ((*row++ = values), ...);
}

void write_own(const Situation& now, float* row) {
  const Beliefs& beliefs = now.beliefs;
  const PlayView& play = now.seen.play;
  const VoteView& vote = now.seen.vote;
  const bool is_playing = now.seen.screen == Screen::kPlaying;
  const bool is_voting = now.seen.screen == Screen::kVoting;
  put(kOwnNames, row, flag(is_playing), flag(is_voting), flag(beliefs.role == Role::kImposter),
      flag(beliefs.alive), flag(is_playing && play.kill_ready),
      is_playing && play.progress ? share(play.progress->count + 1, play.progress->steps) : 0.0F,
      share(beliefs.tasks_done, beliefs.tasks_done + beliefs.tasks_left.value_or(0)),
      share(beliefs.clock, beliefs.rules.max_ticks),
      share(beliefs.ticks_since_reset(), beliefs.rules.kill_cooldown_ticks),
      is_voting ? share(vote.timer.count, vote.timer.steps) : 0.0F,
      flag(is_voting && vote.own_seat && vote.seats[*vote.own_seat].vote != kNoVote),
      flag(is_voting && vote.cursor == std::ssize(vote.seats)));
}

// The direction of the shortest way to a station, from a few pixels along it.
Offset way_to(const Situation& now, WorldPos from, const ListedTask& task) {
  constexpr int kStepsAhead = 4;
  WorldPos at = from;
  for (int step = 0, left = task.distance; step < kStepsAhead && left > 0; ++step) {
    const WorldPos before = at;
    for (const int turn : {0, 2, 4, 6, 1, 3, 5, 7}) {
      const WorldPos next = before + kCompass[turn];
      if (now.beliefs.alive && now.map.fields && !now.map.floor.at(next)) continue;
      if (const int distance = distance_to_station(now.map, next, task.station, !now.beliefs.alive);
          distance < left) {
        std::tie(at, left) = std::pair{next, distance};
        break;
      }
    }
  }
  return {sign(at.x - from.x), sign(at.y - from.y)};
}

void write_place(const Situation& now, WorldPos here, const ListedTasks& tasks, float* row) {
  const MotionModel& motion = now.navigator.motion();
  const Rect bounds = now.map.source.bounds();
  const Offset button = now.map.source.button.empty() ? Offset{} : now.map.source.button.center() - here;
  const Figure* body = nearest_body(now);
  const Offset to_body = body != nullptr ? body->position - here : Offset{};
  const Offset way = tasks.empty() ? Offset{} : way_to(now, here, tasks.front());
  const auto free = [&](int direction) {
    int steps = 0;
    while (steps < kRaySteps && now.map.floor.at(here + kCompass[direction] * (kRayStep * (steps + 1))))
      ++steps;
    return share(steps, kRaySteps);
  };
  put(kPlaceNames, row, 1.0F, share(here.x, bounds.w), share(here.y, bounds.h),
      share(motion.now().velocity.x, motion.physics().max_speed),
      share(motion.now().velocity.y, motion.physics().max_speed), share(button.x, kFarScale),
      share(button.y, kFarScale), flag(body != nullptr), share(to_body.x, kNearScale),
      share(to_body.y, kNearScale), share(way.x, 1), share(way.y, 1),
      flag(!tasks.empty() && tasks.front().distance == 0), free(0), free(1), free(2), free(3), free(4),
      free(5), free(6), free(7));
}

void write_player(const Situation& now, const WorldPos* here, Color color, float* row) {
  const Beliefs& beliefs = now.beliefs;
  const Person& person = beliefs.people[color];
  const bool is_seated = (beliefs.lineup.seated & only(color)) != 0;
  if (!is_seated && !person.contact) return;
  const VoteView& vote = now.seen.vote;
  const auto seat = std::ranges::find(vote.seats, color, &Seat::color) - vote.seats.begin();
  const bool is_on_ballot = now.seen.screen == Screen::kVoting && seat < std::ssize(vote.seats);
  const int votes = is_on_ballot ? static_cast<int>(std::ranges::count(vote.seats, seat, &Seat::vote)) : 0;
  const Offset to = person.contact && here != nullptr ? person.contact->position - *here : Offset{};
  put(kPlayerNames, row, 1.0F, flag(beliefs.self == color), flag(person.dead), flag(person.teammate),
      std::min(1.0F, static_cast<float>(beliefs.guilt[color])),
      share(votes, static_cast<int>(vote.seats.size())), flag(is_on_ballot && vote.cursor == seat),
      flag(beliefs.sees(color)),
      person.contact ? 1 - share(beliefs.tick - person.contact->tick, kRecentTicks) : 0.0F,
      share(to.x, kNearScale), share(to.y, kNearScale));
}

}  // namespace

ListedTasks listed_tasks(const Situation& now) {
  ListedTasks tasks;
  const Observation& seen = now.seen;
  if (seen.screen != Screen::kPlaying || !seen.play.position) return tasks;
  const bool is_imposter = now.beliefs.role == Role::kImposter;
  for (int station = 0; station < std::ssize(now.map.source.stations); ++station) {
    const bool is_claimed = station < std::ssize(seen.claims) && seen.claims[station] >= Claim::kRadar;
    if (!is_imposter && !is_claimed && std::ranges::count(seen.likely, station) == 0) continue;
    const bool is_full = tasks.size() == tasks.capacity();
    const WorldPos here = *seen.play.position;
    if (is_full &&
        chebyshev(now.map.source.stations[station].area.clamp(here) - here) >= tasks.back().distance)
      continue;
    const ListedTask task{distance_to_station(now.map, here, station, !now.beliefs.alive), station};
    if (is_full && tasks.back() < task) continue;
    if (is_full) tasks.pop_back();
    tasks.insert(std::ranges::upper_bound(tasks, task), task);
  }
  return tasks;
}

int feature_count() {
  return kOwnNames.size() + kPlaceNames.size() + kListedTasks * kTaskNames.size() +
         kColorCount * kPlayerNames.size();
}

std::vector<std::string> feature_names(const Roster& roster) {
  std::vector<std::string> names(kOwnNames.begin(), kOwnNames.end());
  names.insert(names.end(), kPlaceNames.begin(), kPlaceNames.end());
  for (int task = 0; task < kListedTasks; ++task) {
    for (const char* name : kTaskNames) names.push_back(fmt::format("task{}.{}", task, name));
  }
  for (const std::string_view player : roster.names) {
    for (const char* name : kPlayerNames) names.push_back(fmt::format("{}.{}", player, name));
  }
  return names;
}

void write_features(const Situation& now, float* row) {
  std::fill_n(row, feature_count(), 0.0F);
  const bool is_located = now.seen.screen == Screen::kPlaying && now.seen.play.position;
  const WorldPos* here = is_located ? &*now.seen.play.position : nullptr;
  const ListedTasks tasks = listed_tasks(now);
  write_own(now, row);
  row += kOwnNames.size();
  if (here != nullptr) write_place(now, *here, tasks, row);
  row += kPlaceNames.size();
  for (std::size_t i = 0; here != nullptr && i < tasks.size(); ++i) {
    const Offset to = now.map.source.stations[tasks[i].station].area.center() - *here;
    put(kTaskNames, row + i * kTaskNames.size(), 1.0F, share(to.x, kNearScale), share(to.y, kNearScale),
        share(tasks[i].distance, kFarScale));
  }
  row += kListedTasks * kTaskNames.size();
  for (Color color = 0; color < kColorCount; ++color)
    write_player(now, here, color, row + color * kPlayerNames.size());
}

}  // namespace crewpilot::among_them
