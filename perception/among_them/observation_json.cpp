#include "perception/among_them/observation_json.h"

#include <nlohmann/json.hpp>

namespace crewpilot::among_them {
namespace {

using Json = nlohmann::ordered_json;

Json color_json(const Observation& seen, std::optional<Color> color) {
  return color ? Json(seen.roster->names[*color]) : Json();
}
Json role_json(std::optional<Role> role) { return role ? Json(name_of(*role)) : Json(); }
Json number_json(std::optional<int> number) { return number ? Json(*number) : Json(); }

template <class Items, class Describe>
Json list_json(const Items& items, Describe&& describe) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(describe(item));
  return list;
}

Json stations_json(const std::vector<Claim>& claims, Claim least, Claim most) {
  Json list = Json::array();
  for (std::size_t station = 0; station < claims.size(); ++station) {
    if (claims[station] >= least && claims[station] <= most) list.push_back(station);
  }
  return list;
}

void add_play(const Observation& seen, Json& out) {
  const PlayView& view = seen.play;
  const auto pair = [](auto p) { return Json::array({p.x, p.y}); };
  const auto body = [&](const Figure& f) {
    return Json{{"color", color_json(seen, f.color)}, {"x", f.position.x}, {"y", f.position.y}};
  };
  const auto player = [&](const Figure& f) {
    Json entry = body(f);
    entry["ghost"] = f.ghost;
    return entry;
  };
  out["position"] = view.position ? pair(*view.position) : Json();
  out["alive"] = view.alive;
  out["tasks_left"] = number_json(view.tasks_left);
  out["tasks"] = stations_json(seen.claims, Claim::kRadar, Claim::kIcon);
  out["players"] = view.position ? list_json(view.players, player) : Json();
  out["bodies"] = view.position ? list_json(view.bodies, body) : Json();
  out["self"] = color_json(seen, seen.self);
  out["role"] = role_json(seen.role);
  out["kill_ready"] = view.kill_ready;
  out["possible_tasks"] = stations_json(seen.claims, Claim::kUnknown, Claim::kUnknown);
  out["icons"] = view.icons;
  out["radar"] = list_json(
      view.radar, [&](Offset bearing) { return pair(WorldPos{} + bearing - view.viewport.view.origin()); });
  out["progress"] = view.progress ? Json(view.progress->count) : Json();
}

void add_told_rules(const ToldRules& told, Json& out) {
  out["kill_cooldown"] = number_json(told.kill_cooldown_ticks);
  out["imposters"] = number_json(told.imposters);
  out["tasks_each"] = number_json(told.tasks_per_player);
  out["vote_timer"] = number_json(told.vote_timer_ticks);
  out["game_timer"] = number_json(told.max_ticks);
}

void add_vote(const Observation& seen, Json& out) {
  const VoteView& view = seen.vote;
  const auto choice = [&](int index) {
    if (index == kNoVote) return Json();
    return index == kSkipVote || index == std::ssize(view.seats) ? Json("skip")
                                                                 : color_json(seen, view.seats[index].color);
  };
  out["self"] = choice(view.own_seat.value_or(kNoVote));
  out["cursor"] = choice(view.cursor.value_or(kNoVote));
  out["seats"] = list_json(view.seats, [&](const Seat& seat) {
    return Json{{"color", color_json(seen, seat.color)}, {"alive", seat.alive}, {"vote", choice(seat.vote)}};
  });
  out["chat"] = list_json(view.chat, [&](const ChatLine& line) {
    return Json{{"color", color_json(seen, line.speaker)}, {"text", line.text}};
  });
  out["timer"] = view.timer.count;
}

}  // namespace

std::string to_json_line(const Observation& seen) {
  Json out = {{"screen", name_of(seen.screen)}};
  if (seen.tick) out["tick"] = *seen.tick;
  if (seen.screen == Screen::kGameInfo) add_told_rules(seen.told, out);
  if (seen.screen == Screen::kMeetingCall) {
    out["caller"] = color_json(seen, seen.call.caller);
    out["body"] = color_json(seen, seen.call.body);
  }
  if (seen.screen == Screen::kPlaying) add_play(seen, out);
  if (seen.screen == Screen::kVoting) add_vote(seen, out);
  if (seen.screen == Screen::kVoteResult) out["ejected"] = color_json(seen, seen.ejected);
  if (seen.screen == Screen::kRoleReveal) out["role"] = role_json(seen.role);
  if (seen.outcome) out["outcome"] = name_of(*seen.outcome);
  if (seen.screen == Screen::kRoleReveal || seen.screen == Screen::kGameOver) {
    out["listed"] = list_json(seen.listed, [&](const Listed& entry) {
      return Json{
          {"color", color_json(seen, entry.color)}, {"role", role_json(entry.role)}, {"alive", entry.alive}};
    });
  }
  return out.dump();
}

}  // namespace crewpilot::among_them
