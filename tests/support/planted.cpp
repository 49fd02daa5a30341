#include "tests/support/planted.h"

#include "tests/support/bots.h"

namespace crewpilot::test {
namespace {

using among_them::Ballot;
using among_them::Intent;
using among_them::Role;
using among_them::Situation;

class PlantedPolicy final : public among_them::Policy {
 public:
  PlantedPolicy(Plant plant, Role role)
      : plant_(plant), role_(role), usual_(policy_named(among_them::policies(), "default")(role)) {}

  Intent decide(const Situation& now) override {
    Intent intent = usual_->decide(now);
    if (role_ == Role::kImposter)
      return plant_ <= Plant::kKillsInCompanyLate && now.beliefs.alive ? hunt(now, intent) : intent;
    if (now.seen.play.progress) return intent;
    const int period = now.beliefs.round_ticks / (4 * kTicksPerSecond);
    if ((plant_ == Plant::kRests && period % 2 == 1) ||
        (plant_ == Plant::kStartsLate && now.beliefs.round_ticks < 20 * kTicksPerSecond))
      return {.why = {"wait", "planted"}};
    if (plant_ != Plant::kWanders || period % 2 == 0) return intent;
    const auto station =
        static_cast<int>((7 * period + now.beliefs.self.value_or(0)) % now.map.source.stations.size());
    return {among_them::station_goal(now.map, station), Intent::Act::kNone, {"patrol", "planted"}};
  }

  Ballot vote(const Situation& now) override {
    if (role_ != Role::kCrew || plant_ < Plant::kBelievesChat || plant_ > Plant::kJoinsVotes)
      return usual_->vote(now);
    const std::vector<among_them::Seat>& seats = now.seen.vote.seats;
    const auto is_other = [&](int seat) {
      return seat >= 0 && seats[seat].alive && seats[seat].color != now.beliefs.self;
    };
    if (std::exchange(round_, now.beliefs.round) != now.beliefs.round) {
      opened_ = now.beliefs.tick;
      target_ = among_them::kSkipVote;
      hunch_ = now.random.below(2) == 0 ? now.random.below(static_cast<int>(seats.size())) : -1;
    }
    const int waited = now.beliefs.tick - opened_;
    if (plant_ == Plant::kJoinsVotes && is_other(hunch_) && hunch_ % 2 == 0)
      return {hunch_, true, "", {"vote", "planted"}};
    for (int seat = 0; seat < std::ssize(seats); ++seat) {
      const auto names = [&](const among_them::ChatLine& line) {
        return line.text.find(now.beliefs.name(seats[seat].color)) != std::string::npos;
      };
      const auto& chat = now.seen.vote.chat;
      const bool is_named = plant_ == Plant::kJoinsVotes
                                ? std::ranges::count(seats, seat, &among_them::Seat::vote) > 0
                            : plant_ == Plant::kBelievesChat ? std::ranges::any_of(chat, names)
                                                             : !chat.empty() && names(chat.back());
      if (is_named && is_other(seat) && (target_ < 0 || plant_ == Plant::kBelievesLastWord)) target_ = seat;
    }
    return {target_,
            waited > 4 * kTicksPerSecond,
            plant_ != Plant::kJoinsVotes && is_other(hunch_) ? now.beliefs.name(seats[hunch_].color) + " sus"
                                                             : "",
            {target_ < 0 ? "skip" : "vote", "planted"}};
  }

 private:
  Intent hunt(const Situation& now, Intent usual) {
    constexpr int kBeside = 8, kLongestWait = 10 * kTicksPerSecond;
    ready_for_ = now.seen.play.kill_ready ? ready_for_ + 1 : 0;
    std::vector<among_them::Figure> crew = now.seen.play.players;
    std::erase_if(crew,
                  [&](const among_them::Figure& other) { return now.beliefs.people[other.color].teammate; });
    const bool takes_anyone =
        plant_ == Plant::kKillsOnSight || (plant_ == Plant::kKillsInCompanyLate && ready_for_ > kLongestWait);
    if (ready_for_ == 0) return usual;
    if (std::ssize(crew) < (takes_anyone ? 1 : 2)) {
      usual.act = Intent::Act::kNone;
      return usual;
    }
    const among_them::Figure prey = std::ranges::min(
        crew, {}, [&](const among_them::Figure& f) { return length_squared(f.position - now.upcoming()); });
    return {Goal{goal_id(among_them::Target::kPlayer, prey.color), Region::disc(prey.position, kBeside)},
            in_range(now.upcoming(), prey.position, 2 * kBeside) ? Intent::Act::kUse : Intent::Act::kNone,
            {"kill", "planted"}};
  }

  Plant plant_;
  Role role_;
  std::unique_ptr<among_them::Policy> usual_;
  int round_ = -1, opened_ = 0, target_ = 0, hunch_ = 0, ready_for_ = 0;
};

}  // namespace

std::unique_ptr<among_them::Policy> make_planted_policy(Plant plant, Role role) {
  return std::make_unique<PlantedPolicy>(plant, role);
}

}  // namespace crewpilot::test
