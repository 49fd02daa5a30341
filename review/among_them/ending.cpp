#include "review/among_them/ending.h"

#include <set>

namespace crewpilot::among_them {
namespace {

struct EndingFacts {
  std::set<std::string> imposters, ejected;
  const record::Event* last_loss = nullptr;  // The kill or ejection after which play did not go on.
  bool time_is_up = false;
  bool has_truth = false;
  std::optional<int> tasks_left;  // On the last frame of play.
};

EndingFacts facts_before(record::Track& track, const record::Event& end) {
  EndingFacts facts;
  int began = 0;
  for (const record::Event& event : track.events_in({0, end.frame})) {
    if (event.kind == "start") {
      facts = {};  // A frame dump may hold several games.
      began = event.frame;
    }
    const bool ejects = event.kind == "ejection" && !event.who.empty();
    if (ejects) facts.ejected.insert(event.who);
    if (ejects || (event.kind == "kill" && event.frame == end.frame)) facts.last_loss = &event;
    if (event.kind == "round") facts.last_loss = nullptr;
    if (event.kind == "role" && event.text == name_of(Role::kImposter)) facts.imposters.insert(event.who);
    if (event.kind == "time_up") facts.time_is_up = true;
  }
  for (int frame = end.frame; frame >= began && !facts.tasks_left; --frame) {
    const record::Tick* tick = track.at(frame);
    if (tick == nullptr) continue;
    facts.tasks_left = tick->mind.tasks_left;
    facts.has_truth = facts.has_truth || !tick->truth.empty();
  }
  return facts;
}

std::string why_imposters_won(const record::Event* last_loss) {
  if (last_loss == nullptr) return "The living crew no longer outnumbered the imposters.";
  const std::string cause = last_loss->kind == "kill"
                                ? fmt::format("{} killed {}", last_loss->who, last_loss->whom)
                                : fmt::format("{} was ejected", last_loss->who);
  return fmt::format("Once {}, the living crew no longer outnumbered the imposters.", cause);
}

}  // namespace

std::string explain_ending(record::Track& track, const record::Event& end, Outcome on_time) {
  constexpr int kMostDoneAtOnce = 2;  // The tasks that end a game are finished on no frame.
  const EndingFacts facts = facts_before(track, end);
  if (end.text == name_of(Outcome::kImposters)) return why_imposters_won(facts.last_loss);
  const int left = facts.tasks_left.value_or(0);
  std::string out_of_time = left > 0
                                ? fmt::format("Time ran out with {} task{} left.", left, left == 1 ? "" : "s")
                                : "Time ran out.";
  if (end.text == name_of(Outcome::kDraw))
    return on_time == Outcome::kDraw ? out_of_time : "A player did not connect, or come back, in time.";
  if (!facts.imposters.empty() && std::ranges::includes(facts.ejected, facts.imposters))
    return fmt::format("Every imposter was ejected: {}.", fmt::join(facts.imposters, " and "));
  if (facts.time_is_up) return out_of_time;
  if (facts.has_truth) return "The crew finished its tasks.";
  if (!facts.tasks_left) return {};
  if (left <= kMostDoneAtOnce)
    return fmt::format("The crew seems to have finished its tasks: the last frame of play had {} left.",
                       left);
  return on_time == Outcome::kCrew ? out_of_time : "The last imposter left the game.";
}

}  // namespace crewpilot::among_them
