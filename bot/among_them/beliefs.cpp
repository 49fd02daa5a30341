#include "bot/among_them/beliefs.h"

namespace crewpilot::among_them {
namespace {

constexpr std::size_t kRoomsKept = 4;
constexpr int kLeadTicks = 8;

bool is_in_game(Screen screen) {
  return screen == Screen::kPlaying || screen == Screen::kVoting || screen == Screen::kVoteResult;
}

}  // namespace

void Beliefs::forget_game() {
  Beliefs fresh;
  fresh.tick = tick;
  fresh.game = game + 1;
  *this = std::move(fresh);
}

void Beliefs::begin_round() {
  ++round;
  round_began = clock;
  bodies.clear();
  rooms_visited.clear();
  meeting.reset();
  for (Person& person : people) person.contact.reset();
}

void Beliefs::update(const Observation& seen, const Map& map, const Rules& assumed) {
  ++tick;
  if (seen.screen == Screen::kUnknown) return;
  const bool role_changed = role && seen.role && role != seen.role;
  if (role_changed || (!is_in_game(seen.screen) && seen.screen != last_screen_)) forget_game();
  if (meeting && seen.screen == Screen::kPlaying) begin_round();
  if (is_in_game(seen.screen)) ++clock;
  if (seen.role) role = seen.role;
  if (seen.self) self = seen.self;

  if (seen.screen == Screen::kRoleReveal) {
    for (const Listed& listed : seen.listed) people[listed.color].teammate = listed.role == Role::kImposter;
    if (role == Role::kCrew) seated = static_cast<int>(seen.listed.size());
  }
  if (seen.screen == Screen::kPlaying) update_play(seen.play, map, assumed);
  if (seen.screen == Screen::kVoting) update_vote(seen.vote);
  if (seen.screen == Screen::kVoteResult && !meeting) meeting = {tick, {}};
  if (seen.ejected && last_screen_ != Screen::kVoteResult) ++dead_at_meeting;
  if (seen.ejected) people[*seen.ejected].dead = true;
  if (seen.ejected && seen.ejected == self) alive = false;
  last_screen_ = seen.screen;
}

void Beliefs::update_play(const PlayView& view, const Map& map, const Rules& assumed) {
  // The play screen always shows which the viewer is, and two players may share the colour that was ejected.
  alive = view.alive;
  if (last_screen_ != Screen::kPlaying) last_view_ = {};
  if (view.position) {
    find_clues(last_view_, view, bodies, map, assumed, clues);
    const Sight& sight = map.scenery.sight();
    for (const Figure& figure : view.players) {
      Person& person = people[figure.color];
      const bool continues = person.contact && person.contact->tick == tick - 1;
      person.contact = {figure.position, continues ? figure.position - person.contact->position : Offset{},
                        tick};
      person.dead = figure.ghost;
    }
    for (Person& person : people) {
      const bool lost = person.contact && person.contact->tick != tick;
      // They were last seen at the edge of sight, so that place is empty at once: look where they were going.
      if (lost && looked_at(view, sight, person.contact->position + person.contact->step * kLeadTicks)) {
        person.contact.reset();
      }
    }
    std::erase_if(bodies, [&](const Figure& body) {
      return std::ranges::count(view.bodies, body) != 0 || looked_at(view, sight, body.position);
    });
    for (const Figure& body : view.bodies) {
      bodies.push_back(body);
      people[body.color].dead = true;
      people[body.color].contact.reset();
    }
    const std::string_view room = map.source.room_at(*view.position);
    if (!room.empty() && (rooms_visited.empty() || rooms_visited.back() != room))
      rooms_visited.emplace_back(room);
    if (rooms_visited.size() > kRoomsKept) rooms_visited.erase(rooms_visited.begin());
  }
  last_view_ = view;
}

void Beliefs::update_vote(const VoteView& view) {
  if (last_screen_ != Screen::kVoting) meeting = {tick, {}};
  meeting->transcript.update(view.chat);
  for (Person& person : people) person.dead = true;  // Or gone.
  for (const Seat& seat : view.seats) people[seat.color].dead = people[seat.color].dead && !seat.alive;
  seated = static_cast<int>(view.seats.size());
  dead_at_meeting = static_cast<int>(std::ranges::count(view.seats, false, &Seat::alive));
  if (view.own_seat) alive = view.seats[*view.own_seat].alive;
}

}  // namespace crewpilot::among_them
