#include "bot/persephone/rendezvous.h"

namespace crewpilot::persephone {
namespace {

using Act = Intent::Act;

constexpr int kLane = 4;            // Pixels from the wall.
constexpr int kHandoverApart = 44;  // Puts a handover out of earshot of the swap.
constexpr int kBeside = 11;
constexpr int kCloseRange = kNearRange - 3;
constexpr int kApproachRange = kCloseRange - 2;
constexpr int kSpotRange = 3;
constexpr int kSightMemory = 72;
constexpr int kStillTicks = 24;

// Goal ids. A player's is its index.
constexpr int kSpotGoal = kMaxPlayers;
constexpr int kAsideGoal = kSpotGoal + 1;
constexpr int kFirstLookoutGoal = kSpotGoal + 2;

Intent walk(Goal goal, std::string_view reason) { return {.why = {"meet", reason}, .goal = goal}; }

int size_of(const Situation& now) { return now.seen.room_size.value_or(kMinRoomSize); }

Intent walk_up_to(const Situation& now, int player, std::string_view reason, int range = kApproachRange) {
  const Region around = Region::disc(now.beliefs.people[player].position, range);
  return walk({.id = player, .region = around, .approached = player}, reason);
}

}  // namespace

WorldPos meeting_spot(Team team, MeetingPurpose purpose, int room_size) {
  return {team == Team::kShades ? kLane : room_size - kPlayerSize - kLane,
          room_size / 2 + kBeside - (purpose == MeetingPurpose::kHandover ? kHandoverApart : 0)};
}

Intent Rendezvous::approach(const Situation& now, const Meeting& meeting) {
  const Person& other = now.beliefs.people[meeting.other];
  const WorldPos here = *now.seen.world.position;
  const bool is_seen = now.beliefs.sees(meeting.other);
  const bool was_seen = other.seen_tick >= 0 && now.beliefs.tick - other.seen_tick < kSightMemory;
  const bool is_close = is_seen && in_range(here, other.position, kCloseRange);

  if (was_seen && other.whispering) {
    is_shifting_ = false;
    // B goes to the lowest-numbered member in earshot, of whichever whisper.
    const bool is_ambiguous = std::ranges::any_of(now.seen.world.players, [&](const Figure& figure) {
      return figure.whispering && figure.who.player < meeting.other &&
             in_range(here, figure.position, kNearRange) &&
             !in_range(other.position, figure.position, kNearRange);
    });
    if (is_close && (!is_ambiguous || in_range(here, other.position, kBeside)))
      return {Act::kAskEntry, {"meet", "the other has a whisper open"}};
    return walk_up_to(now, meeting.other, "going to the other's whisper",
                      is_ambiguous ? kBeside - 1 : kApproachRange);
  }
  // Another sprite may be hiding the whisper's mark, and asking to enter when there is none is harmless.
  if (!meeting.opens && is_close &&
      now.beliefs.tick - std::max(other.moved_tick, now.beliefs.round_began) > kStillTicks)
    return {Act::kAskEntry, {"meet", "the other is standing as if in a whisper"}};
  if (meeting.opens && (is_close || is_shifting_)) return open(now, meeting.other);
  if (is_close && !meeting.spot) return {.why = {"meet", "waiting for the other to open a whisper"}};
  if (!meeting.spot) return was_seen ? walk_up_to(now, meeting.other, "going to the other") : search(now);

  if (meeting.opens) {
    if (in_range(here, *meeting.spot, kBeside)) return open(now, meeting.other);
    return walk({kSpotGoal, Region::disc(*meeting.spot, kSpotRange)}, "going to the spot, to open a whisper");
  }
  constexpr int kSouth = 2;  // The mark of a whisper is above the sprite, and this leaves it in view.
  Terrain ground = now.navigator.terrain();
  ground.bodies = {};
  return walk({kSpotGoal, Region::disc(place_beside(ground, *meeting.spot, kSouth, kBeside), kSpotRange)},
              "waiting beside the spot for a whisper to open");
}

// A whisper cannot be opened within earshot of another, so the bot moves away first. The other follows it.
Intent Rendezvous::open(const Situation& now, int other) {
  const WorldPos here = *now.seen.world.position;
  const auto is_overheard_at = [&](WorldPos p, int range) {
    return std::ranges::any_of(now.seen.world.players, [&](const Figure& figure) {
      const bool is_avoided = figure.who.player && figure.who.player != other && avoided_[*figure.who.player];
      return (figure.whispering || is_avoided) && in_range(p, figure.position, range);
    });
  };
  if (is_shifting_ && now.control.progress >= Progress::kArrived) {
    is_shifting_ = false;
    lookout_.reset();
    avoided_.reset();  // Stop avoiding them: a player who follows cannot be shaken off.
  }
  if (!is_shifting_) {
    if (!is_overheard_at(here, kNearRange) && now.seen.world.notice != Notice::kOverheard)
      return {Act::kOpenWhisper, {"meet", "it is the one to open"}};
    const Rect floor = positions_in(size_of(now)).grown(-kLane);
    const int first = now.random.below(8);
    for (int tried = 0; tried < 40; ++tried) {
      lookout_ = floor.clamp(here + kCompass[(first + tried) % 8] * (kBeside * (1 + tried / 8 % 3)));
      // The first two rounds of tries also stay within the other's earshot.
      const bool is_in_reach =
          tried >= 16 || in_range(*lookout_, now.beliefs.people[other].position, kCloseRange);
      if (is_in_reach && !is_overheard_at(*lookout_, kNearRange + kSpotRange) &&
          !in_range(here, *lookout_, kLane))
        break;
    }
    is_shifting_ = true;
    ++trips_;
  }
  return walk({kFirstLookoutGoal + trips_, Region::disc(*lookout_, kSpotRange)}, "moving out of earshot");
}

std::optional<Intent> Rendezvous::wait_and_admit(const Situation& now, Players welcome) {
  const std::optional<Who>& asking = now.seen.whisper.wants_in;
  const bool is_welcome = asking && asking->player && welcome[*asking->player];
  // If the first in the queue leaves while A is on its way, the next is admitted instead. A player who
  // follows the convention stays for a known time, unless the round ends.
  const Company& company = *now.beliefs.company;
  const int landing = now.beliefs.tick + now.control.longest_delay;
  const bool will_stay = is_welcome && now.beliefs.people[*asking->player].speaks &&
                         landing - company.asked_at <
                             std::min(request_patience(now.settings, now.control), kEntryRequestTicks) &&
                         !now.beliefs.may_end_within(now.control.longest_delay);
  if (is_welcome && (will_stay || (company.askers & ~welcome).none()) && now.can_use(Item::kGrant))
    return Intent{.act = Act::kUse, .why = {"meet", "the right one is asking"}, .item = Item::kGrant};
  // A request cannot be refused, and the queue is served in order. Only a new whisper clears it.
  const int patience = now.settings.linger_ticks / (asking && !is_welcome ? 4 : 1) + 4 * now.control.delay;
  if (now.beliefs.tick - company.last_event > patience) {
    if (asking && asking->player && !is_welcome) avoided_.set(*asking->player);
    return std::nullopt;
  }
  return Intent{Act::kStay, {"meet", "lingering for the other to ask"}};
}

// Walks towards a player who is on the minimap but off the screen, or else to a random point.
Intent Rendezvous::search(const Situation& now) {
  if (!lookout_ || now.control.progress >= Progress::kArrived) {
    const Rect floor = positions_in(size_of(now)).grown(-kBeside);
    lookout_ = {floor.x + now.random.below(floor.w), floor.y + now.random.below(floor.h)};
    const std::vector<Blip>& blips = now.seen.world.blips;
    const Blip* blip = blips.empty() ? nullptr : &blips[now.random.below(static_cast<int>(blips.size()))];
    if (blip != nullptr && !blip->in_view) lookout_ = floor.clamp(blip->area.center());
    ++trips_;
  }
  return walk({kFirstLookoutGoal + trips_, Region::disc(*lookout_, kBeside)}, "looking for the other");
}

Intent Rendezvous::stand_clear(const Situation& now) {
  const std::optional<WorldPos> here = now.seen.world.position;
  const Rect inside = positions_in(size_of(now)).grown(-(kSpawnFirst - 1));
  if (!here || (here->x >= inside.x && here->x < inside.right()))
    return {.why = {"wait", "it has nothing to do"}};
  const Rect strip{inside.x + kLane, inside.y, inside.w - 2 * kLane, inside.h};
  return {.why = {"wait", "leaving the lane free for others"}, .goal = Goal{kAsideGoal, {strip}}};
}

}  // namespace crewpilot::persephone
