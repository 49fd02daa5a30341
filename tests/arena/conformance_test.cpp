// The arena against the real simulator: fed the recorded inputs, it must give the same state and pixels.
#include "arena/among_them/game.h"
#include "arena/among_them/renderer.h"
#include "base/bytes.h"
#include "tests/support/maps.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"

namespace crewpilot::among_them {
namespace {

using nlohmann::json;

Config config_with_the_deal(const json& episode) {
  json config = episode["config"];
  for (const json& player : episode["players"]) {
    json& slot = config["slots"][player["slot"].get<std::size_t>()];
    slot["role"] = player["role"];
    slot["tasks"] = player["tasks"];
  }
  return load_config(config.dump()).value();
}

json describe(const Map& map, const Game& game, const Player& p) {
  const State& state = game.state();
  Picture picture;
  Frame frame;
  render(map, game.config().rules, state, &p, picture);
  pack(picture, frame);
  json out = {{"slot", p.slot},
              {"color", kColorNames[p.color]},
              {"input", p.held.mask()},
              {"x", p.motion.position.x},
              {"y", p.motion.position.y},
              {"vx", p.motion.velocity.x},
              {"vy", p.motion.velocity.y},
              {"carry_x", p.motion.carry.x},
              {"carry_y", p.motion.carry.y},
              {"flipped", p.flipped},
              {"alive", p.alive},
              {"kill_cooldown", p.kill_cooldown},
              {"task", p.task_in_hand},
              {"progress", p.progress},
              {"done", json::array()},
              {"sees", json::array()},
              {"sees_bodies", json::array()},
              {"crc", checksum({reinterpret_cast<const char*>(frame.data()), frame.size()})}};
  for (const Task& task : p.tasks) {
    if (task.done) out["done"].push_back(task.station);
  }
  if (state.phase == Screen::kVoting || state.phase == Screen::kVoteResult) {
    out.update({{"cursor", p.cursor}, {"vote", p.vote}});
  }
  if (state.phase != Screen::kPlaying) return out;
  const auto sees = [&](WorldPos there) {
    return p.alive ? kViewport.sees(map.scenery.sight(), p.motion.position, there)
                   : play::view_from(p.motion.position).contains(there);
  };
  for (const Player& other : state.players) {
    if (&other != &p && (other.alive || !p.alive) && sees(other.motion.position))
      out["sees"].push_back(other.slot);
  }
  for (std::size_t body = 0; body < state.bodies.size(); ++body) {
    if (sees(state.bodies[body].position)) out["sees_bodies"].push_back(body);
  }
  return out;
}

json describe(const Map& map, const Game& game) {
  const State& state = game.state();
  json out = {{"tick", state.tick},
              {"phase", name_of(state.phase)},
              {"tasks_left", state.tasks_left()},
              {"players", json::array()},
              {"bodies", json::array()}};
  for (const Player& player : state.players) out["players"].push_back(describe(map, game, player));
  for (const Body& body : state.bodies) {
    out["bodies"].push_back(
        {{"color", kColorNames[body.color]}, {"x", body.position.x}, {"y", body.position.y}});
  }
  if (state.phase == Screen::kVoteResult) out["ejected"] = state.ejected;
  if (state.phase != Screen::kVoting) return out;
  out.update({{"vote_timer", state.timer}, {"messages", json::array()}});
  for (const ChatMessage& message : state.messages) {
    out["messages"].push_back({{"color", kColorNames[message.color]}, {"text", message.text}});
  }
  return out;
}

class Conformance : public testing::TestWithParam<const char*> {};

TEST_P(Conformance, ReproducesEveryStateFieldAndFrame) {
  REQUIRE_GAME_DATA();
  test::Recording recording(GetParam());
  const Config config = config_with_the_deal(recording.episode);
  const SharedMap map = test::real_map(config.map_path);
  const json& results = recording.episode["results"];
  Game game(map->source, config);
  for (json& want : recording.ticks) {
    for (const int slot : want["leaves"]) game.leave(slot);
    for (const int slot : want["joins"]) ASSERT_TRUE(game.join(slot, results["names"][slot]));
    for (const json& chat : want["chats"]) game.chat(chat["slot"], chat["text"].get<std::string>());
    for (const json& player : want["players"]) game.hold(player["slot"], Buttons::from_mask(player["input"]));
    game.step();

    for (const char* input : {"leaves", "joins", "chats"}) want.erase(input);
    const json got = describe(*map, game);
    ASSERT_TRUE(got == want) << "tick " << want["tick"] << " needs " << json::diff(got, want);
  }
  EXPECT_EQ(name_of(game.state().outcome.value()), recording.episode["outcome"].get<std::string>());
  EXPECT_EQ(json::parse(results_json(game.scores())), results);
}

INSTANTIATE_TEST_SUITE_P(Recordings, Conformance, testing::ValuesIn(test::kRecordings));

}  // namespace
}  // namespace crewpilot::among_them
