// Perception against the true state, on every frame that Crewrift's real server sent.
#include <gmock/gmock.h>

#include "nav/baking/bake.h"
#include "perception/among_them/observation_json.h"
#include "perception/crewrift/perceiver.h"
#include "tests/support/crewrift_recording.h"
#include "tests/support/paths.h"

namespace crewpilot::crewrift {
namespace {
using nlohmann::json;
using test::CrewriftRecording;

json sorted(json list) {
  std::sort(list.begin(), list.end());  // NOLINT(modernize-use-ranges): its iterators are not a range's.
  return list;
}

const json& with_slot(const json& players, int slot) {
  return *std::find_if(players.begin(), players.end(),  // NOLINT(modernize-use-ranges)
                       [&](const json& player) { return player["slot"] == slot; });
}

// The fields of a `perceive` line that follow from one tick's true state.
class TrueLine {
 public:
  TrueLine(const json& episode, json state, int viewer)
      : episode_(&episode), state_(std::move(state)), viewer_(viewer) {}

  [[nodiscard]] json fields() const {
    const std::string phase = state_["phase"];
    json line = {{"screen", phase}, {"tick", state_["tick"]}};
    if (phase == "game_info") line.update(game_info());
    if (phase == "role_reveal") line.update(reveal());
    if (phase == "playing") line.update(play());
    if (phase == "meeting_call")
      line.update(
          {{"caller", color(state_["meeting"]["caller"])}, {"body", color(state_["meeting"]["body"])}});
    if (phase == "voting") line.update(vote());
    if (phase == "vote_result") line["ejected"] = choice(state_["ejected"]);
    if (phase == "game_over") line.update(game_over());
    return line;
  }

 private:
  [[nodiscard]] const json& dealt(int slot) const { return with_slot((*episode_)["players"], slot); }
  [[nodiscard]] const json& now(int slot) const { return with_slot(state_["players"], slot); }
  [[nodiscard]] int setting(const char* key) const { return (*episode_)["config"][key]; }
  [[nodiscard]] json color(int slot) const { return slot < 0 ? json() : dealt(slot)["color"]; }
  [[nodiscard]] json choice(int index) const {
    if (index == -2 || index == std::ssize(state_["players"])) return "skip";
    return index < 0 ? json() : color(state_["players"][index]["slot"]);
  }

  [[nodiscard]] json game_info() const {
    return {{"kill_cooldown", setting("killCooldownTicks")},
            {"imposters", std::count(begin((*episode_)["results"]["imposter"]),
                                     end((*episode_)["results"]["imposter"]), 1)},
            {"tasks_each", setting("tasksPerPlayer")},
            {"vote_timer", setting("voteTimerTicks")},
            {"game_timer", setting("maxTicks")}};
  }

  [[nodiscard]] json reveal() const {
    const bool is_imposter = dealt(viewer_)["role"] == "imposter";
    json listed = json::array();
    for (const json& player : (*episode_)["players"]) {
      if (is_imposter && player["role"] != "imposter") continue;
      listed.push_back(
          {{"color", player["color"]}, {"role", is_imposter ? player["role"] : json()}, {"alive", true}});
    }
    return {{"role", dealt(viewer_)["role"]}, {"listed", listed}};
  }

  [[nodiscard]] json play() const {
    const json& self = now(viewer_);
    json players = json::array(), bodies = json::array();
    for (const int slot : self["sees"]) {
      players.push_back({{"color", color(slot)},
                         {"x", now(slot)["x"]},
                         {"y", now(slot)["y"]},
                         {"ghost", now(slot)["alive"] == false}});
    }
    for (const int index : self["sees_bodies"]) {
      const json& body = state_["bodies"][index];
      bodies.push_back({{"color", color(body["slot"])}, {"x", body["x"]}, {"y", body["y"]}});
    }
    const json& role = dealt(viewer_)["role"];
    return {{"position", {self["x"], self["y"]}},
            {"alive", self["alive"]},
            {"tasks_left", state_["tasks_left"]},
            {"players", sorted(players)},
            {"bodies", sorted(bodies)},
            {"self", color(viewer_)},
            {"role", role},
            {"kill_ready", role == "imposter" && self["alive"] == true && self["kill_cooldown"] == 0}};
  }

  [[nodiscard]] json vote() const {
    json seats = json::array();
    for (const json& player : state_["players"])
      seats.push_back(
          {{"color", color(player["slot"])}, {"alive", player["alive"]}, {"vote", choice(player["vote"])}});
    const int closing = state_["finalize_timer"];
    const int timer =
        closing > 0 ? 124 * closing / 48 : 124 * state_["vote_timer"].get<int>() / setting("voteTimerTicks");
    return {{"self", color(viewer_)},
            {"cursor", choice(now(viewer_)["cursor"])},
            {"seats", seats},
            {"timer", timer}};
  }

  [[nodiscard]] json game_over() const {
    json listed = json::array();
    for (const json& player : state_["players"]) {
      const json& card = dealt(player["slot"]);
      listed.push_back({{"color", card["color"]}, {"role", card["role"]}, {"alive", player["alive"]}});
    }
    const json& outcome = (*episode_)["outcome"];
    return {{"outcome", outcome == "imposter" ? json("imposters") : outcome}, {"listed", listed}};
  }

  const json* episode_;
  json state_;
  int viewer_;
};

// Without arrows, a task may only be possible.
void check_tasks(const json& line, const json& episode, const json& self) {
  std::set<int> left = with_slot(episode["players"], self["slot"])["tasks"];
  for (const int done : self["done"]) left.erase(done);
  const std::set<int> sure = line["tasks"];
  std::set<int> possible = line["possible_tasks"];
  ASSERT_TRUE(possible.empty() || episode["config"]["showTaskArrows"] == false || left.empty() ||
              sure == left);
  possible.insert(sure.begin(), sure.end());
  ASSERT_TRUE(std::ranges::includes(left, sure) && std::ranges::includes(possible, left));
  const int length = episode["config"]["taskCompleteTicks"];
  ASSERT_EQ(line["progress"], self["task"] < 0 ? json() : json(14 * self["progress"].get<int>() / length));
}

// The screen has room only for the newest few.
void check_chat(const json& line, const json& episode, const json& state) {
  const json& said = state["messages"];
  const json& shown = line["chat"];
  ASSERT_LE(shown.size(), said.size());
  const bool newest_fits = !said.empty() && said.back()["text"].get<std::string>().size() < 100;
  ASSERT_TRUE(!newest_fits || !shown.empty());
  for (std::size_t age = 1; age <= shown.size(); ++age) {
    const json& message = said[said.size() - age];
    ASSERT_EQ(shown[shown.size() - age],
              json({{"color", with_slot(episode["players"], message["slot"])["color"]},
                    {"text", message["text"]}}));
  }
}

using CrewriftStream = testing::TestWithParam<const char*>;

TEST_P(CrewriftStream, EveryFieldOfEveryFrameIsRight) {
  REQUIRE_GAME_DATA();
  const CrewriftRecording recording(GetParam());
  for (const int viewer : recording.episode["viewers"]) {
    Perceiver perceiver(std::make_shared<MapStore>(bake));
    for (const auto& [tick, message] : recording.stream(viewer)) {
      SCOPED_TRACE(fmt::format("slot {}, tick {}", viewer, tick));
      json line = json::parse(to_json_line(perceiver.see(message, {})));
      for (const char* list : {"players", "bodies"}) {
        if (line.contains(list)) line[list] = sorted(line[list]);
      }
      const json state = recording.tick(tick);
      const json truth = TrueLine(recording.episode, state, viewer).fields();
      for (const auto& [key, value] : truth.items()) ASSERT_EQ(line[key], value) << key;
      if (line["screen"] == "playing")
        check_tasks(line, recording.episode, with_slot(state["players"], viewer));
      if (line["screen"] == "voting") check_chat(line, recording.episode, state);
      if (HasFailure()) return;
    }
    EXPECT_EQ(perceiver.warning(), "");
  }
}

INSTANTIATE_TEST_SUITE_P(, CrewriftStream, testing::ValuesIn(test::kCrewriftRecordings),
                         [](const auto& each) {
                           std::string name = each.param;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

TEST(CrewriftMap, TheFirstMessageGivesWhatTheServerDerivesFromItsFiles) {
  REQUIRE_GAME_DATA();
  const json facts = json::parse(test::bytes_of(test::crewrift_data() / "data/map-facts.json"));
  Perceiver perceiver(std::make_shared<MapStore>(bake));
  perceiver.see(CrewriftRecording("solo").stream(0).front().message, {});
  const MapSource& map = perceiver.map()->source;
  const auto rect = [](const json& r) { return Rect{r["x"], r["y"], r["w"], r["h"]}; };
  const auto expect_areas = [&](const auto& places, const json& expected) {
    ASSERT_EQ(places.size(), expected.size());
    for (std::size_t i = 0; i < places.size(); ++i) EXPECT_EQ(places[i].area, rect(expected[i])) << i;
  };
  expect_areas(map.stations, facts["tasks"]);
  expect_areas(map.vents, facts["vents"]);
  expect_areas(map.rooms, facts["rooms"]);
  EXPECT_EQ(map.button, rect(facts["button"]));
  EXPECT_EQ(perceiver.map()->floor.count(), 166'652);
}

// Whoever is sent is in sight. So where the learned walls say that a place is in sight, and a living player
// is there, that player must have been sent.
TEST(CrewriftMap, LearnedWallsNeverShowAHiddenPlayerAndSeldomHideOneWhoIsShown) {
  REQUIRE_GAME_DATA();
  const CrewriftRecording recording("prime-mixed");
  int shown = 0, thought_shown = 0, hidden = 0;
  for (const int viewer : recording.episode["viewers"]) {
    Perceiver perceiver(std::make_shared<MapStore>(bake));
    for (const auto& [tick, message] : recording.stream(viewer)) {
      const among_them::Observation& seen = perceiver.see(message, {});
      if (seen.screen != among_them::Screen::kPlaying || !seen.play.alive) continue;
      const json players = recording.tick(tick)["players"];
      const std::set<int> sent = with_slot(players, viewer)["sees"];
      for (const json& other : players) {
        const WorldPos at{other["x"], other["y"]};
        if (other["slot"] == viewer || other["alive"] == false || chebyshev(at - *seen.play.position) > 60)
          continue;
        const bool in_sight = looked_at(seen.play, sight_of(seen.play, *perceiver.map()), at);
        ASSERT_TRUE(!in_sight || sent.contains(other["slot"])) << "slot " << viewer << ", tick " << tick;
        ++(sent.contains(other["slot"]) ? shown : hidden);
        thought_shown += static_cast<int>(in_sight);
      }
    }
  }
  EXPECT_GT(hidden, 0);
  EXPECT_GT(thought_shown, 0.97 * shown);
}

}  // namespace
}  // namespace crewpilot::crewrift
