#include "bot/persephone/rendezvous.h"

namespace crewpilot::persephone {
namespace {

using Act = Intent::Act;

constexpr int kLane = 4;            // From the wall.
constexpr int kHandoverApart = 28;  // Out of earshot of the swap.
constexpr int kBeside = 11;
constexpr int kCloseRange = kNearRange - 3;
constexpr int kSpotRange = 3;
constexpr int kSightMemory = 72;

// Goal ids. A player's is its index.
constexpr int kSpotGoal = kMaxPlayers;
constexpr int kAsideGoal = kSpotGoal + 1;
constexpr int kFirstLookoutGoal = kSpotGoal + 2;

Intent walk(Goal goal, std::string_view reason) { return {.why = {"meet", reason}, .goal = goal}; }

int size_of(const Situation& now) { return now.seen.room_size.value_or(kMinRoomSize); }

Intent walk_up_to(const Situation& now, int player, std::string_view reason) {
  const Region around = Region::disc(now.beliefs.people[player].position, kCloseRange - 2);
  return walk({.id = player, .region = around, .approached = player}, reason);
}

}  // namespace

WorldPos meeting_spot(Team team, Business business, int room_size) {
  return {team == Team::kShades ? kLane : room_size - kPlayerSize - kLane,
          room_size / 2 - kLane + (business == Business::kHandover ? kHandoverApart : 0)};
}

Intent Rendezvous::approach(const Situation& now, const Date& date) {
  const Person& other = now.beliefs.people[date.other];
  const WorldPos here = *now.seen.world.position;
  const bool is_seen = now.beliefs.sees(date.other);
  const bool was_seen = other.seen_tick >= 0 && now.beliefs.tick - other.seen_tick < kSightMemory;
  const bool is_close = is_seen && in_range(here, other.position, kCloseRange);

  if (was_seen && other.whispering) {
    is_shifting_ = false;
    if (is_close) return {Act::kAskEntry, {"meet", "the other has a whisper open"}};
    return walk_up_to(now, date.other, "going to the other's whisper");
  }
  if (date.opens && (is_close || is_shifting_)) return open(now);
  if (is_close && !date.spot) return {.why = {"meet", "waiting for the other to open a whisper"}};
  if (!date.spot) return was_seen ? walk_up_to(now, date.other, "going to the other") : search(now);

  if (date.opens) {
    if (in_range(here, *date.spot, kBeside)) return open(now);
    return walk({kSpotGoal, Region::disc(*date.spot, kSpotRange)}, "going to the spot, to open a whisper");
  }
  // The side that is away from the team's other spot.
  const int side = date.spot->y > size_of(now) / 2 ? 2 : 6;
  Terrain ground = now.navigator.terrain();
  ground.bodies = {};
  return walk({kSpotGoal, Region::disc(place_beside(ground, *date.spot, side, kBeside), kSpotRange)},
              "waiting beside the spot for a whisper to open");
}

// No whisper can be opened within earshot of another, so it moves off; the one who asks follows by sight.
Intent Rendezvous::open(const Situation& now) {
  const WorldPos here = *now.seen.world.position;
  const auto is_overheard_at = [&](WorldPos p, int range) {
    return std::ranges::any_of(now.seen.world.players, [&](const Figure& figure) {
      return figure.whispering && in_range(p, figure.position, range);
    });
  };
  if (is_shifting_ && now.deeds.progress >= Progress::kArrived) {
    is_shifting_ = false;
    lookout_.reset();
    if (!is_overheard_at(here, kNearRange)) return {Act::kOpenWhisper, {"meet", "it is out of earshot"}};
  }
  if (!is_shifting_) {
    if (!is_overheard_at(here, kNearRange) && now.seen.world.notice != Notice::kOverheard)
      return {Act::kOpenWhisper, {"meet", "it is the one to open"}};
    const Rect floor = positions_in(size_of(now)).grown(-kLane);
    const int first = now.random.below(8);
    for (int tried = 0; tried < 24; ++tried) {
      lookout_ = floor.clamp(here + kCompass[(first + tried) % 8] * (kBeside * (1 + tried / 8)));
      if (!is_overheard_at(*lookout_, kNearRange + kSpotRange) && !in_range(here, *lookout_, kLane)) break;
    }
    is_shifting_ = true;
    ++trips_;
  }
  return walk({kFirstLookoutGoal + trips_, Region::disc(*lookout_, kSpotRange)}, "moving out of earshot");
}

// The minimap shows those who are off the screen, by colour.
Intent Rendezvous::search(const Situation& now) {
  if (!lookout_ || now.deeds.progress >= Progress::kArrived) {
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
