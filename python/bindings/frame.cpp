#include "python/bindings/frame.h"

#include "bot/among_them/deduction/explanation.h"
#include "maps/distance_to_station.h"
#include "nav/planning/graph_planner.h"
#include "python/bindings/interpreter.h"
#include "python/training/agent.h"
#include "python/training/features.h"
#include "python/training/intents.h"

namespace crewpilot::python {
namespace {

using among_them::Beliefs;
using among_them::Screen;
using among_them::Situation;

constexpr std::array<std::string_view, 7> kProgressNames = {"planning", "moving",   "at_vent", "recovering",
                                                            "arrived",  "no_route", "gave_up"};

Turn& turn_of(const FrameView& view) {
  if (view.turn != nullptr) return *view.turn;
  throw std::runtime_error(
      "this `now` is of an earlier tick; keep what you read from it, such as now.seen, instead");
}

Turn& turn_on(const FrameView& view, Screen screen, const char* what) {
  Turn& turn = turn_of(view);
  if (turn.now().seen.screen == screen) return turn;
  throw std::runtime_error(
      fmt::format("{} works only in {}", what, screen == Screen::kVoting ? "vote()" : "decide()"));
}

const Situation& now_of(const FrameView& view) { return turn_of(view).now(); }

// One of the classes in crewpilot/views.py.
nb::object view_class(const char* name) {
  static const nb::handle views = package("views").release();
  return views.attr(name);
}

std::optional<std::string_view> player_name(const Beliefs& beliefs, std::optional<Color> color) {
  return color ? std::optional(beliefs.roster->names[*color]) : std::nullopt;
}

Color player_named(const Beliefs& beliefs, std::string_view name) {
  const auto& names = beliefs.roster->names;
  const auto* found = std::ranges::find(names, name);
  if (found != names.end()) return static_cast<Color>(found - names.begin());
  throw nb::value_error(
      fmt::format("there is no player \"{}\"; use one of {}", printable(name), fmt::join(names, ", "))
          .c_str());
}

int checked_station(const Situation& now, int station) {
  const auto count = std::ssize(now.map.source.stations);
  if (station >= 0 && station < count) return station;
  throw nb::index_error(fmt::format("there is no station {}; the map has {}", station, count).c_str());
}

nb::list figures_view(const Beliefs& beliefs, const std::vector<among_them::Figure>& figures) {
  nb::list list;
  for (const among_them::Figure& figure : figures)
    list.append(
        view_class("Figure")(player_name(beliefs, figure.color), place_of(figure.position), figure.ghost));
  return list;
}

nb::list chat_view(const Beliefs& beliefs, std::span<const among_them::ChatLine> lines) {
  nb::list list;
  for (const among_them::ChatLine& line : lines)
    list.append(view_class("ChatLine")(player_name(beliefs, line.speaker), text_of(line.text)));
  return list;
}

double value_of(among_them::Fraction share) { return static_cast<double>(share.count) / share.steps; }

nb::object seen_view(const FrameView& view) {
  const Situation& now = now_of(view);
  static const among_them::PlayView kNoPlay;
  static const among_them::VoteView kNoVoting;
  const bool is_voting = now.seen.screen == Screen::kVoting;
  const among_them::PlayView& play = is_voting ? kNoPlay : now.seen.play;
  const among_them::VoteView& vote = is_voting ? now.seen.vote : kNoVoting;
  nb::list seats;
  for (const among_them::Seat& seat : vote.seats) {
    const auto cast = seat.vote == among_them::kNoVote ? std::nullopt : std::optional(seat.vote);
    seats.append(view_class("Seat")(player_name(now.beliefs, seat.color), seat.alive, cast));
  }
  nb::list tasks;
  for (int station = 0; station < std::ssize(now.seen.claims); ++station) {
    if (now.seen.claims[station] >= among_them::Claim::kRadar ||
        std::ranges::count(now.seen.likely, station) > 0)
      tasks.append(station);
  }
  return view_class("Observation")(
      figures_view(now.beliefs, play.players), figures_view(now.beliefs, play.bodies), tasks, play.tasks_left,
      play.progress ? std::optional(value_of(*play.progress)) : std::nullopt, play.kill_ready, seats,
      vote.own_seat, chat_view(now.beliefs, vote.chat), value_of(vote.timer),
      std::min(vote.fair_length, among_them::kMaxChatLength));
}

nb::object beliefs_view(const FrameView& view) {
  const Beliefs& beliefs = now_of(view).beliefs;
  nb::dict guilt;
  nb::dict people;
  for (Color color = 0; color < kColorCount; ++color) {
    const among_them::Person& person = beliefs.people[color];
    if ((beliefs.lineup.seated & among_them::only(color)) == 0 && !person.contact) continue;
    const nb::str name = text_of(beliefs.roster->names[color]);
    const std::optional<among_them::Contact>& contact = person.contact;
    guilt[name] = beliefs.guilt[color];
    people[name] = view_class("Person")(person.dead, person.teammate,
                                        contact ? std::optional(place_of(contact->position)) : std::nullopt,
                                        contact ? std::optional(contact->tick) : std::nullopt);
  }
  nb::object meeting = nb::none();
  if (beliefs.meeting) {
    const among_them::MeetingCall call = beliefs.call.value_or(among_them::MeetingCall());
    meeting = view_class("Meeting")(beliefs.meeting->began, player_name(beliefs, call.caller),
                                    player_name(beliefs, call.body),
                                    chat_view(beliefs, beliefs.meeting->transcript.lines()));
  }
  return view_class("Beliefs")(guilt, people, figures_view(beliefs, beliefs.bodies), beliefs.lineup.imposters,
                               beliefs.round, beliefs.ticks_since_reset(), beliefs.tasks_done,
                               beliefs.rooms_visited, meeting);
}

nb::list evidence_view(const FrameView& view) {
  const Beliefs& beliefs = now_of(view).beliefs;
  nb::list list;
  for (const among_them::Explanation& item : explain(beliefs)) {
    list.append(view_class("Evidence")(player_name(beliefs, item.who), name_of(item.evidence.kind),
                                       text_of(item.text), item.evidence.tick, item.weight));
  }
  return list;
}

nb::object map_view(const FrameView& view) {
  const MapSource& map = now_of(view).map.source;
  const auto place = [](std::string_view name, Rect area) {
    return view_class("Place")(text_of(name), place_of(area.center()),
                               std::tuple(area.x, area.y, area.w, area.h));
  };
  nb::list stations;
  nb::list rooms;
  nb::list vents;
  for (const Place& station : map.stations) stations.append(place(station.name, station.area));
  for (const Place& room : map.rooms) rooms.append(place(room.name, room.area));
  for (const Vent& vent : map.vents) vents.append(place(vent.group, vent.area));
  return view_class("Map")(std::pair(map.bounds().w, map.bounds().h), stations, rooms, vents,
                           map.button.empty() ? nb::none() : place("button", map.button));
}

// It plans on a copy of what the bot knows of the ground, so asking changes nothing.
std::optional<int> walk_between(const Situation& now, WorldPos from, WorldPos to) {
  if (!now.beliefs.alive || now.map.graph.size() == 0) return chebyshev(to - from);
  constexpr int kNearEnough = 4;
  const Terrain terrain = now.navigator.terrain();
  Overlay unchanged;
  GraphPlanner planner(now.settings.nav);
  planner.begin(terrain, from, Region::disc(to, kNearEnough), false);
  std::optional<Plan> plan;
  while (!plan) plan = planner.advance(terrain, unchanged);
  return *plan ? std::optional((*plan)->length()) : std::nullopt;
}

std::optional<int> distance_in(const FrameView& view, const std::variant<int, Xy>& to,
                               std::optional<Xy> start) {
  const Situation& now = now_of(view);
  if (!start) turn_on(view, Screen::kPlaying, "distance() with no start");
  const WorldPos from = start ? position_of(*start) : *now.seen.play.position;
  if (const Xy* place = std::get_if<Xy>(&to)) return walk_between(now, from, position_of(*place));
  const int station = checked_station(now, std::get<int>(to));
  if (now.map.fields && now.map.floor.at(from))
    return distance_to_station(now.map, from, station, !now.beliefs.alive);
  return walk_between(now, from, now.map.source.stations[station].area.center());
}

void bind_readings(nb::class_<FrameView>& type) {
  type.def("tick", [](const FrameView& v) { return now_of(v).beliefs.tick; })
      .def("me", [](const FrameView& v) { return player_name(now_of(v).beliefs, now_of(v).beliefs.self); })
      .def("role",
           [](const FrameView& v) {
             return name_of(now_of(v).beliefs.role.value_or(among_them::Role::kCrew));
           })
      .def("alive", [](const FrameView& v) { return now_of(v).beliefs.alive; })
      .def("position",
           [](const FrameView& v) {
             const among_them::Observation& seen = now_of(v).seen;
             return seen.screen == Screen::kPlaying ? std::optional(place_of(*seen.play.position))
                                                    : std::nullopt;
           })
      .def("progress",
           [](const FrameView& v) { return kProgressNames.at(static_cast<int>(now_of(v).progress)); })
      .def("settings", [](const FrameView& v) { return turn_of(v).settings(); })
      .def("seen", seen_view, nb::sig("def seen(self) -> crewpilot.views.Observation"))
      .def("beliefs", beliefs_view, nb::sig("def beliefs(self) -> crewpilot.views.Beliefs"))
      .def("evidence", evidence_view, nb::sig("def evidence(self) -> list[crewpilot.views.Evidence]"))
      .def("map", map_view, nb::sig("def map(self) -> crewpilot.views.Map"))
      .def("room_at",
           [](const FrameView& v, Xy at) { return text_of(now_of(v).map.source.room_at(position_of(at))); })
      .def("distance", distance_in, "to"_a, "start"_a.none())
      .def("random_bits", [](const FrameView& v) { return now_of(v).random.next(); })
      .def("features", [](const FrameView& v) {
        std::vector<float> row(among_them::feature_count());
        write_features(now_of(v), row.data());
        return nb::bytearray(row.data(), row.size() * sizeof(float));
      });
}

std::optional<PythonIntent> as_python(std::optional<among_them::Intent> intent) {
  return intent ? std::optional(PythonIntent{*std::move(intent)}) : std::nullopt;
}

const Situation& walking(const FrameView& view) {
  return turn_on(view, Screen::kPlaying, "making an intent").now();
}

void bind_decisions(nb::class_<FrameView>& type) {
  type.def("usual_intent",
           [](const FrameView& v) {
             return PythonIntent{turn_on(v, Screen::kPlaying, "super().decide()").usual_intent()};
           })
      .def("usual_ballot",
           [](const FrameView& v) {
             return PythonBallot{turn_on(v, Screen::kVoting, "super().vote()").usual_ballot()};
           })
      .def("work",
           [](const FrameView& v, int station) {
             return PythonIntent{work_intent(walking(v), checked_station(walking(v), station))};
           })
      .def("follow",
           [](const FrameView& v, std::string_view name) {
             return as_python(follow_intent(walking(v), player_named(walking(v).beliefs, name)));
           })
      .def("kill",
           [](const FrameView& v, std::string_view name) {
             return as_python(kill_intent(walking(v), player_named(walking(v).beliefs, name)));
           })
      .def("report", [](const FrameView& v) { return as_python(report_intent(walking(v))); })
      .def("call_meeting", [](const FrameView& v) { return as_python(button_intent(walking(v))); })
      .def("choose_intent",
           [](const FrameView& v, const PythonIntent& intent) {
             // One that was kept may be from another map.
             if (const std::optional<Goal>& goal = intent.plain.goal) {
               for (const int station : {goal->station, goal->next_station}) {
                 if (station >= 0) checked_station(now_of(v), station);
               }
             }
             turn_of(v).chosen_intent = intent;
           })
      .def("choose_ballot", [](const FrameView& v, const PythonBallot& ballot) {
        if (const auto seats = std::ssize(now_of(v).seen.vote.seats); ballot.plain.seat >= seats)
          throw nb::index_error(
              fmt::format("there is no seat {}; this meeting has {}", ballot.plain.seat, seats).c_str());
        turn_of(v).chosen_ballot = ballot;
      });
}

// As (subject, kind, victim).
using Claim = std::tuple<std::string_view, int, std::optional<std::string_view>>;
std::vector<Claim> read_chat(std::string_view text, std::string_view game_name) {
  const GameDefinition& game = *value_or_raise(python_context().game(game_name));
  const among_them::Roster* roster = among_them::roster_of(game);
  if (roster == nullptr)
    raise(bad_input("{} has no meetings; use among-them or crewrift", game.title).value());
  std::vector<Claim> claims;
  for (const among_them::Statement& said : among_them::statements_in(text, roster->names)) {
    claims.emplace_back(roster->names[said.subject], static_cast<int>(said.kind),
                        said.victim ? std::optional(roster->names[*said.victim]) : std::nullopt);
  }
  return claims;
}

}  // namespace

void bind_frame(nb::module_& module) {
  nb::class_<FrameView> type(module, "Frame");
  bind_readings(type);
  bind_decisions(type);
  module.def("read_chat", read_chat, "text"_a, "game"_a);
}

}  // namespace crewpilot::python
