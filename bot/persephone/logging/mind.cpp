#include "bot/persephone/logging/mind.h"

#include "game/persephone/rules.h"
#include "perception/persephone/shape_learner.h"

namespace crewpilot::persephone {
namespace {

// Positions in a log are those of the game: the top left of a player's box.
void add_sightings(const Observation& seen, const Beliefs& beliefs, int frame, record::Mind& mind) {
  constexpr int kRemembered = 5 * kTicksPerSecond;
  Players in_view;
  for (const Figure& figure : seen.world.players) {
    mind.sightings.push_back({log_name(figure.who), "player", figure.position});
    if (figure.who.player) in_view.set(*figure.who.player);
  }
  const Offset to_center = center_of({}) - WorldPos{};
  for (const Blip& blip : seen.world.blips) {
    if (!blip.in_view)
      mind.sightings.push_back({log_name(Who{blip.color}), "blip", blip.area.center() - to_center});
  }
  for (int player = 0; player < kMaxPlayers; ++player) {
    const Person& person = beliefs.people[player];
    const int age = beliefs.tick - person.seen_tick;
    if (player != beliefs.self && !in_view[player] && person.seen_tick >= 0 && age <= kRemembered &&
        beliefs.is_here(player)) {
      mind.sightings.push_back({log_name(player), "player", person.position, frame - age});
    }
  }
}

}  // namespace

std::string log_name(int player) {
  return fmt::format("{} {}", kPlayerColorNames[player % kPlayerColors.size()],
                     kShapeNames[player_shape(player)]);
}

std::string log_name(const Who& who) {
  if (who.player) return log_name(*who.player);
  return fmt::format("{} player", kPlayerColorNames[std::max(0, first_player_of(who.color))]);
}

std::string room_name(std::optional<int> room) {
  if (!room) return {};
  return *room == 0 ? "the Underworld" : "the Mortal Realm";
}

record::Mind mind_of(const Observation& seen, const Beliefs& beliefs, int frame) {
  record::Mind mind{.screen = std::string(name_of(seen.view)), .position = seen.world.position};
  if (seen.self) mind.self = log_name(*seen.self);
  if (seen.role) mind.role = name_of(*seen.role);
  if (seen.team) mind.team = name_of(*seen.team);
  if (seen.phase) mind.phase = name_of(*seen.phase);
  if (seen.phase != Phase::kLobby) mind.room = room_name(seen.room);
  mind.camera = seen.world.camera;
  mind.size = kPlayerSize;
  add_sightings(seen, beliefs, frame, mind);
  for (int player = 0; player < kMaxPlayers; ++player) {
    // By Person::Proof.
    constexpr std::string_view kProofs[] = {"", "hearsay", "its word", "badge", "shown"};
    const Person& person = beliefs.people[player];
    if (!person.role || player == beliefs.self) continue;
    mind.cast.push_back({log_name(player), std::string(name_of(*person.role)),
                         std::string(person.swapped ? "swapped" : kProofs[static_cast<int>(person.proof)])});
  }
  return mind;
}

}  // namespace crewpilot::persephone
