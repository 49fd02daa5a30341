#include "perception/persephone/observation_json.h"

#include <nlohmann/json.hpp>

#include "game/persephone/layout.h"
#include "perception/persephone/shape_learner.h"

namespace crewpilot::persephone {
namespace {

using Json = nlohmann::ordered_json;

template <class T>
Json or_null(const std::optional<T>& value) {
  if constexpr (std::is_enum_v<T>) {
    return value ? Json(name_of(*value)) : Json();
  } else {
    return value ? Json(*value) : Json();
  }
}

template <class Items, class Describe>
Json list_json(const Items& items, Describe&& describe) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(describe(item));
  return list;
}

Json color_json(Color color) {
  const int player = first_player_of(color);
  return player < 0 ? Json() : Json(kPlayerColorNames[player]);
}
Json index_json(const Who& who) { return or_null(who.player); }
Json point_json(std::optional<WorldPos> p) { return p ? Json::array({p->x, p->y}) : Json(); }
Json rect_json(Rect r) { return Json::array({r.x, r.y, r.w, r.h}); }

Json person_json(const Who& who, const Badge& badge) {
  const Json plain = badge.role_shown ? Json("plain") : Json();
  return {{"index", index_json(who)},
          {"color", color_json(who.color)},
          {"shape", who.player ? Json(kShapeNames[player_shape(*who.player)]) : Json()},
          {"team", or_null(badge.team)},
          {"badge", badge.key ? or_null(badge.key) : plain}};
}

Json figure_json(const Figure& figure) {
  Json out = person_json(figure.who, figure.badge);
  out["x"] = figure.position.x;
  out["y"] = figure.position.y;
  out["leader"] = figure.leader;
  out["whispering"] = figure.whispering;
  out["waiting"] = figure.waiting;
  out["chosen"] = figure.chosen;
  return out;
}

void add_world(const Observation& seen, Json& out) {
  const WorldView& view = seen.world;
  out["position"] = point_json(view.position);
  out["camera"] = point_json(view.camera);
  out["players"] = view.camera ? list_json(view.players, figure_json) : Json();
  const auto blip = [](const Blip& b) {
    return Json{{"color", color_json(b.color)}, {"area", rect_json(b.area)}};
  };
  out["minimap"] = view.camera && seen.room_size ? list_json(view.blips, blip) : Json();
  out["obstacles"] = list_json(seen.obstacles, rect_json);
  const std::array<Json, 3> notices = {Json(), world::kWaiting.text, world::kOverheard.text};
  out["notice"] = notices[static_cast<int>(view.notice)];
  out["strip"] = view.strip.text.empty() ? Json()
                                         : Json{{"color", color_json(view.strip.sender.value_or(kInk))},
                                                {"text", view.strip.text}};
}

// As the recordings have it: the game's own lines are from -1, with "{n}" for player n's sprite.
Json line_json(const Line& line) {
  if (line.kind == Line::Kind::kChat)
    return {{"from", index_json(line.players[0])},
            {"color", color_json(line.players[0].color)},
            {"text", line.text}};
  std::string text;
  auto who = line.players.begin();
  for (const char c : line.text) {
    if (c != says::kSprite) {
      text += c;
    } else if (who != line.players.end()) {
      text += '{' + (who->player ? std::to_string(*who->player) : "?") + '}';
      ++who;
    }
  }
  return {{"from", -1}, {"color", nullptr}, {"text", text}};
}

Json select_json(const SelectView& view) {
  Json items = Json::array();
  Json chosen = Json::array();
  for (const SelectView::Candidate& item : view.items) {
    items.push_back(index_json(item.who));
    if (item.chosen) chosen.push_back(index_json(item.who));
  }
  const bool was_seen = !view.committed || !view.items.empty();
  return {{"kind", "select"},
          {"cursor", or_null(view.cursor)},
          {"items", was_seen ? items : Json()},
          {"chosen", was_seen ? chosen : Json()},
          {"need", or_null(view.need)},
          {"committed", view.committed}};
}

Json menu_json(const Observation& seen) {
  if (const std::optional<ActionMenu>& menu = seen.whisper.menu) {
    return {{"kind", "actions"},
            {"cursor", menu->cursor.item},
            {"category", menu->cursor.category},
            {"action", kItemTitles[static_cast<int>(item_at(menu->cursor))]},
            {"enabled", menu->enabled}};
  }
  if (seen.whisper.menu_open) return {{"kind", "actions"}, {"cursor", nullptr}};
  if (const std::optional<Picker>& picker = seen.whisper.picker) {
    return {{"kind", "picker"},
            {"cursor", picker->cursor},
            {"mode", picker->swap == Swap::kColor ? "color" : "role"},
            {"items", list_json(picker->items, index_json)}};
  }
  if (const std::optional<Usurp>& usurp = seen.usurp) {
    const std::array<Json, 3> candidates = {-1, index_json(usurp->candidate), or_null(seen.self)};
    return {{"kind", "usurp"},
            {"cursor", or_null(usurp->cursor)},
            {"candidate", candidates[static_cast<int>(usurp->kind)]}};
  }
  return seen.view == View::kSelect ? select_json(seen.select) : Json();
}

void add_page(const Observation& seen, Json& out) {
  const auto listed = [](const Listed& entry) { return person_json(entry.who, entry.badge); };
  const Briefing& briefing = seen.briefing;
  switch (seen.view) {
    case View::kIntroRoster:
      out["roster"] =
          list_json(briefing.roster, [](const auto& room) { return list_json(room, index_json); });
      break;
    case View::kIntroRoles:
      out["roles"] = list_json(briefing.roles, [](Role role) { return name_of(role); });
      break;
    case View::kIntroSchedule:
      out["rounds"] = list_json(briefing.rounds, [](const RoundPlan& round) {
        return Json{{"seconds", or_null(round.seconds)}, {"psychopomps", or_null(round.psychopomps)}};
      });
      break;
    case View::kWhisper:
    case View::kSummit:
      out["occupants"] = list_json(seen.whisper.members, index_json);
      out["wants_in"] = seen.whisper.wants_in ? index_json(*seen.whisper.wants_in) : Json();
      out["offer"] =
          std::array<Json, 4>{Json(), "lead", "role", "color"}[static_cast<int>(seen.whisper.offer)];
      [[fallthrough]];
    case View::kShout:
    case View::kSelect:
      out["chat"] = list_json(seen.lines, line_json);
      break;
    case View::kInfo:
      out["known"] = list_json(seen.info, [](const InfoRow& row) {
        Json entry = person_json(row.who, row.badge);
        entry["role"] = or_null(row.role);
        return entry;
      });
      break;
    case View::kExchange:
      out["leaders"] = Json::array();
      for (const std::optional<Listed>& leader : {seen.exchange.leader, seen.exchange.other_leader}) {
        if (leader) out["leaders"].push_back(listed(*leader));
      }
      out["departing"] = list_json(seen.exchange.departing, listed);
      out["arriving"] = list_json(seen.exchange.arriving, listed);
      break;
    default:
      break;
  }
}

}  // namespace

std::string to_json_line(const Observation& seen) {
  Json out = {{"screen", name_of(seen.view)}};
  if (seen.view == View::kUnknown) return out.dump();
  out["phase"] = or_null(seen.phase);
  out["round"] = or_null(seen.round);
  out["seconds"] = or_null(seen.seconds);
  out["room"] = or_null(seen.room);
  out["room_size"] = or_null(seen.room_size);
  out["self"] = or_null(seen.self);
  out["role"] = or_null(seen.role);
  out["team"] = or_null(seen.team);
  out["leader"] = or_null(seen.leader);
  out["menu"] = menu_json(seen);
  if (seen.view == View::kWorld) add_world(seen, out);
  add_page(seen, out);
  if (seen.outcome) out["outcome"] = name_of(*seen.outcome);
  return out.dump();
}

}  // namespace crewpilot::persephone
