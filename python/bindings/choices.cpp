#include "python/bindings/choices.h"

#include "python/bindings/interpreter.h"

namespace crewpilot::python {
namespace {

using among_them::Intent;
using Avoided = std::vector<std::tuple<Xy, int, int>>;
using NamedScores = std::map<std::string, double>;

constexpr std::array<std::string_view, 3> kActs = {"none", "work", "use"};
constexpr std::string_view kOwnReason = "the Python policy chose it";
constexpr int kFarthest = 20'000, kWidestRadius = 1000;
constexpr std::size_t kLongestWords = 200, kMostDangers = 64;

int within(const char* name, int value, int least, int most) {
  if (value >= least && value <= most) return value;
  throw nb::value_error(fmt::format("{} must be from {} to {}, not {}", name, least, most, value).c_str());
}

void set_act(PythonIntent& intent, std::string_view name) {
  const auto* found = std::ranges::find(kActs, name);
  if (found == kActs.end()) throw nb::value_error(R"(act must be "none", "work" or "use")");
  intent.plain.act = static_cast<Intent::Act>(found - kActs.begin());
}

void set_avoid(PythonIntent& intent, const Avoided& places) {
  within("the number of places to avoid", static_cast<int>(places.size()), 0, kMostDangers);
  std::vector<Danger> dangers;
  for (const auto& [place, radius, cost] : places) {
    dangers.push_back({Region::disc(position_of(place), within("radius", radius, 0, kWidestRadius)),
                       within("cost", cost, 0, Danger::kMostDetour)});
  }
  intent.plain.dangers = std::move(dangers);
}

void set_seat(PythonBallot& ballot, std::optional<int> seat) {
  const bool skips = seat.value_or(among_them::kSkipVote) == among_them::kSkipVote;
  const int chosen = skips ? among_them::kSkipVote
                           : within("seat, unless it is SKIP,", *seat, 0, among_them::kMaxPlayers - 1);
  if (std::exchange(ballot.plain.seat, chosen) == chosen && !ballot.plain.why.stage.empty()) return;
  ballot.plain.why.stage = skips ? "skip" : "vote";
  ballot.plain.why.reason = kOwnReason;
}

// It keeps what the games do, so that the log has what was heard.
void set_say(PythonBallot& ballot, std::optional<std::string_view> text) {
  std::string& say = ballot.plain.say = "";
  for (const char c : text.value_or("")) {
    const char plain = c == '\n' || c == '\t' ? ' ' : c;
    if (plain >= ' ' && plain <= '~' && say.size() < among_them::kMaxChatLength) say += plain;
  }
}

void set_scores(OwnWhy& own, const std::optional<NamedScores>& scores) {
  if (!scores) return own.scores.reset();
  within("the number of scores", static_cast<int>(scores->size()), 0, Scores::static_capacity);
  own.scores.emplace();
  for (const auto& [name, value] : *scores) own.scores->push_back({printable(name, kLongestWords), value});
}

void set_words(std::optional<std::string>& words, std::optional<std::string_view> text) {
  words = text ? std::optional(printable(*text, kLongestWords)) : std::nullopt;
}

OwnWhy own_why(std::optional<std::string_view> stage, std::optional<std::string_view> reason,
               const std::optional<NamedScores>& scores) {
  OwnWhy own;
  set_words(own.stage, stage);
  set_words(own.reason, reason);
  set_scores(own, scores);
  return own;
}

template <class Choice>
void bind_why(nb::class_<Choice>& type) {
  type.def_prop_rw(
          "stage",
          [](const Choice& c) { return text_of(c.own.stage.value_or(std::string(c.plain.why.stage))); },
          [](Choice& c, std::string_view text) { set_words(c.own.stage, text); },
          "One word for what the bot is doing. The log and the viewer show it.")
      .def_prop_rw(
          "reason",
          [](const Choice& c) { return text_of(c.own.reason.value_or(std::string(c.plain.why.reason))); },
          [](Choice& c, std::string_view text) { set_words(c.own.reason, text); }, "Why, in up to 200 bytes.")
      .def_prop_rw(
          "scores",
          [](const Choice& c) {
            NamedScores scores;
            for (const record::Score& score : c.own.scores.value_or(std::vector<record::Score>()))
              scores[score.name] = score.value;
            return scores;
          },
          [](Choice& c, const NamedScores& scores) { set_scores(c.own, scores); },
          "Up to 48 options that the policy weighed, by name. They replace the default policy's in the log.");
}

// The same place is the same goal, so its route is kept from tick to tick.
Goal goal_at(Xy place, int radius, bool vents) {
  constexpr unsigned kOwnIds = 0x8000;  // Above those of the built-in tactics.
  const WorldPos at = position_of(place);
  const int index = static_cast<int>(kOwnIds | static_cast<unsigned>(at.x * 181 + at.y) % kOwnIds);
  return {goal_id(among_them::Target::kPatrol, index),
          Region::disc(at, within("radius", radius, 0, kWidestRadius)), vents};
}

void bind_intent(nb::module_& module) {
  nb::class_<PythonIntent> type(module, "Intent",
                                "Where the bot should go, and what it should do. `Intent()` stands still.");
  type.def(
          "__init__",
          [](PythonIntent* self, std::optional<Xy> to, int radius, std::string_view act, bool vents,
             const Avoided& avoid, std::optional<std::string_view> stage,
             std::optional<std::string_view> reason, const std::optional<NamedScores>& scores) {
            PythonIntent intent{{.why = {to ? "walk" : "wait", kOwnReason}}, own_why(stage, reason, scores)};
            if (to) intent.plain.goal = goal_at(*to, radius, vents);
            set_act(intent, act);
            set_avoid(intent, avoid);
            new (self) PythonIntent(std::move(intent));
          },
          "to"_a = nb::none(), nb::kw_only(), "radius"_a = 4, "act"_a = "none", "vents"_a = false,
          "avoid"_a = Avoided(), "stage"_a = nb::none(), "reason"_a = nb::none(), "scores"_a = nb::none(),
          "Walks to within `radius` pixels of `to`. With `vents`, an imposter's route may use them.")
      .def_prop_ro(
          "to",
          [](const PythonIntent& i) {
            return i.plain.goal ? std::optional(place_of(i.plain.goal->region.core.center())) : std::nullopt;
          },
          "The middle of the goal, or None to stand still.")
      .def_prop_ro(
          "station",
          [](const PythonIntent& i) {
            return i.plain.goal && i.plain.goal->station >= 0 ? std::optional(i.plain.goal->station)
                                                              : std::nullopt;
          },
          "The station that is the goal, if one is.")
      .def_prop_rw(
          "act", [](const PythonIntent& i) { return kActs.at(static_cast<int>(i.plain.act)); }, set_act,
          R"("none"; "work", to do a task at the goal; or "use", to report, kill or press the button now.)")
      .def_prop_rw(
          "avoid",
          [](const PythonIntent& i) {
            Avoided places;
            for (const Danger& d : i.plain.dangers)
              places.emplace_back(place_of(d.region.core.center()), d.region.range, d.detour);
            return places;
          },
          set_avoid,
          "Places as (position, radius, cost). A pixel walked in one costs as much as `cost` more, up to "
          "100.")
      .def("__repr__", [](nb::handle self) {
        return nb::str("Intent(to={0.to}, act={0.act!r}, stage={0.stage!r}, reason={0.reason!r})")
            .format(self);
      });
  bind_why(type);
}

void bind_ballot(nb::module_& module) {
  nb::class_<PythonBallot> type(module, "Ballot", "A vote, and perhaps a line of chat.");
  type.def(
          "__init__",
          [](PythonBallot* self, std::optional<int> seat, bool final, std::optional<std::string_view> say,
             std::optional<std::string_view> stage, std::optional<std::string_view> reason,
             const std::optional<NamedScores>& scores) {
            PythonBallot ballot{{.final = final}, own_why(stage, reason, scores)};
            set_seat(ballot, seat);
            set_say(ballot, say);
            new (self) PythonBallot(std::move(ballot));
          },
          "seat"_a.none() = among_them::kSkipVote, "final"_a = false, "say"_a.none() = "", nb::kw_only(),
          "stage"_a = nb::none(), "reason"_a = nb::none(), "scores"_a = nb::none())
      .def_prop_rw(
          "seat", [](const PythonBallot& b) { return b.plain.seat; },
          [](PythonBallot& b, int seat) { set_seat(b, seat); },
          "An index into `now.seen.seats`, or SKIP. A vote for the dead is a skip.")
      .def_prop_rw(
          "final", [](const PythonBallot& b) { return b.plain.final; },
          [](PythonBallot& b, bool final) { b.plain.final = final; },
          "Whether to cast it now. Otherwise it is cast when time runs short.")
      .def_prop_rw(
          "say", [](const PythonBallot& b) { return text_of(b.plain.say); },
          [](PythonBallot& b, std::string_view text) { set_say(b, text); },
          "Sent when the game next allows, unless it has just been. Only printable ASCII is kept, up to 320 "
          "characters.")
      .def("__repr__", [](nb::handle self) {
        return nb::str("Ballot(seat={0.seat}, final={0.final}, say={0.say!r}, reason={0.reason!r})")
            .format(self);
      });
  bind_why(type);
}

}  // namespace

WorldPos position_of(Xy place) {
  return {within("x", place.first, -kFarthest, kFarthest), within("y", place.second, -kFarthest, kFarthest)};
}

void bind_choices(nb::module_& module) {
  bind_intent(module);
  bind_ballot(module);
  module.attr("SKIP") = among_them::kSkipVote;
}

}  // namespace crewpilot::python
