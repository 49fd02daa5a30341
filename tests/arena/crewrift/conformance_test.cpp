// The arena against the real server: fed the same inputs, it must give the same hashes, streams and results.
#include <gmock/gmock.h>

#include "arena/crewrift/state_hash.h"
#include "base/bytes.h"
#include "game/sprite_v1/records.h"
#include "tests/arena/crewrift/ships.h"

namespace crewpilot::crewrift {
namespace {

using among_them::Game;
using nlohmann::json;

// A line for each record, in order. Two encoders may compress one picture differently, so a sprite's line has
// the checksum of its pixels.
std::vector<std::string> records_in(Message message) {
  std::vector<std::string> lines;
  std::string rgba;
  for (ByteReader in({reinterpret_cast<const char*>(message.data()), message.size()}); in.left() > 0;) {
    const int type = in.u8();
    if (type == 1) {
      const int id = in.u16();
      sprite_v1::Sprite sprite{.width = in.u16(), .height = in.u16()};
      sprite.data = in.take(in.u32());
      sprite.decode(rgba);
      lines.push_back(fmt::format("sprite {} {}x{} '{}' {:08x}", id, sprite.width, sprite.height,
                                  in.take(in.u16()), checksum(rgba)));
    } else if (type == 2) {
      const std::array<int, 6> fields{in.u16(), in.i16(), in.i16(), in.i16(), in.u8(), in.u16()};
      lines.push_back(fmt::format("object {}", fmt::join(fields, " ")));
    } else if (type == 3) {
      lines.push_back(fmt::format("delete {}", in.u16()));
    } else {
      constexpr std::array<std::size_t, 3> kLengths = {0, 5, 3};
      lines.push_back(fmt::format("type {} {}", type,
                                  testing::PrintToString(std::string(in.take(kLengths.at(type - 4))))));
    }
  }
  return lines;
}

testing::AssertionResult same_records(Message ours, Message real) {
  const std::vector<std::string> got = records_in(ours), want = records_in(real);
  const auto [a, b] = std::ranges::mismatch(got, want);
  if (a == got.end() && b == want.end()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "ours has " << (a != got.end() ? *a : "no more")
                                     << " where the real one has " << (b != want.end() ? *b : "no more");
}

void feed_inputs(const json& tick, const json& names, Game& game) {
  for (const int slot : tick["leaves"]) game.leave(slot);
  for (const int slot : tick["drops"]) EXPECT_TRUE(game.disconnect(slot));
  for (const int slot : tick["returns"]) game.reconnect(slot);
  for (const int slot : tick["joins"]) EXPECT_TRUE(game.join(slot, names[slot]));
  for (const json& chat : tick["chats"]) game.chat(chat["slot"], chat["text"].get<std::string>());
  for (const json& player : tick["players"]) {
    const unsigned input = player["input"], pressed = player["pressed"];
    for (const unsigned mask : {input & ~pressed, input}) game.hold(player["slot"], Buttons::from_mask(mask));
  }
}

class CrewriftConformance : public testing::TestWithParam<const char*> {};

TEST_P(CrewriftConformance, ReproducesEveryHashAndRecordAndTheResults) {
  REQUIRE_GAME_DATA();
  const test::CrewriftRecording recording(GetParam());
  const Config config = load_config(recording.episode["config"].dump()).value();
  EXPECT_THAT(config.unknown_keys, testing::IsEmpty());
  const among_them::Parts& parts = on_the_real_ship();
  Game game = parts.make_game(config);

  struct Viewer {
    int slot = 0;
    std::vector<test::CrewriftRecording::Received> frames;
    std::unique_ptr<among_them::Feed> feed;
    std::size_t next = 0;
  };
  std::vector<Viewer> viewers;
  for (const int slot : recording.episode["viewers"])
    viewers.push_back({slot, recording.stream(slot), parts.make_feed()});

  const among_them::State& state = game.state();
  for (const std::string& line : recording.ticks) {
    const json tick = json::parse(line);
    feed_inputs(tick, recording.episode["results"]["names"], game);
    game.step();
    ASSERT_EQ(fmt::format("{:016x}", state_hash(game)), tick["hash"].get<std::string>()) << tick;
    for (auto& [slot, frames, feed, next] : viewers) {
      if (std::ranges::count(tick["returns"].get<std::vector<int>>(), slot) > 0) feed = parts.make_feed();
      for (; next < frames.size() && frames[next].tick == state.tick; ++next)
        ASSERT_TRUE(same_records(feed->next(config, state, state.in_slot(slot)), frames[next].message))
            << "slot " << slot << ", tick " << state.tick;
    }
  }
  for (const Viewer& viewer : viewers) EXPECT_EQ(viewer.next, viewer.frames.size());
  EXPECT_EQ(
      parts.result_of(game).seats,
      nlohmann::ordered_json::parse(test::bytes_of(recording.folder / "episode.json"))["results"].dump());
  EXPECT_EQ(parts.result_of(game).ticks, json::parse(recording.ticks.back())["game_tick"]);
}

INSTANTIATE_TEST_SUITE_P(Recordings, CrewriftConformance, testing::ValuesIn(test::kCrewriftRecordings));

TEST(CrewriftVariants, AreThoseThatTheLeaguePlays) {
  REQUIRE_GAME_DATA();
  for (const char* name : {"classic", "prime", "hunt-isolated", "vote-basic", "task-pressure"}) {
    SCOPED_TRACE(name);
    const test::CrewriftRecording recording(name);
    Config config = load_config(recording.episode["variant"]).value();
    if (config.rules.start_wait_ticks > 0)
      config.seed = recording.episode["seed"];  // Only a drill has its own.
    EXPECT_EQ(config.rules.max_ticks, recording.episode["config"]["maxTicks"]);
    EXPECT_EQ(config.rules.button_calls, recording.episode["config"]["buttonCalls"]);
    Game game = on_the_real_ship().make_game(config);
    for (const std::string& line : recording.ticks) {
      feed_inputs(json::parse(line), recording.episode["results"]["names"], game);
      game.step();
    }
    EXPECT_EQ(fmt::format("{:016x}", state_hash(game)),
              json::parse(recording.ticks.back())["hash"].get<std::string>());
  }
}

// A replay has every mask as the server received it, and no stream.
TEST(CrewriftReplay, TheGamesOwnHoldsEveryHash) {
  REQUIRE_GAME_DATA();
  const std::string file = test::bytes_of(test::crewrift_data() / "replays" / "upstream-notsus.bitreplay");
  ByteReader in(file);
  const auto text = [&] { return std::string(in.take(in.u16())); };
  in.take(10);
  ASSERT_EQ(text(), "crewrift");
  ASSERT_EQ(text(), "1");
  in.take(8);
  json settings = {{"gameInfoTicks", 0}, {"buttonResetsKillCooldowns", true}};
  settings.update(json::parse(text()));
  Game game = on_the_real_ship().make_game(load_config(settings.dump()).value());

  enum Type { kHash = 1, kButtons, kJoin, kLeave, kChat };
  struct Input {
    int type = 0, index = 0, number = 0;
    std::string text;
  };
  std::map<int, std::vector<Input>> inputs;  // By the tick count at which they apply.
  std::vector<std::uint64_t> hashes;
  while (in.left() > 0) {
    const int type = in.u8();
    const std::int64_t time = in.u32();
    if (type == kHash) {
      const std::uint64_t low = in.u32();
      hashes.push_back(std::uint64_t{in.u32()} << 32 | low);
      continue;
    }
    ASSERT_LE(type, kChat);
    Input input{type, in.u8()};
    if (type == kJoin || type == kChat) input.text = text();
    if (type == kButtons) input.number = in.u8();
    if (type == kJoin) input.number = in.i16();
    if (type == kJoin) text();
    inputs[static_cast<int>((time * kTicksPerSecond + 999) / 1000)].push_back(input);
  }
  ASSERT_EQ(hashes.size(), 8230);
  for (const std::uint64_t hash : hashes) {
    for (const int type : {kLeave, kJoin, kButtons, kChat}) {
      for (const Input& input : inputs[game.state().tick]) {
        if (input.type != type) continue;
        const auto slot = [&] { return game.state().players.at(input.index).slot; };
        if (type == kLeave) game.leave(slot());
        if (type == kJoin) game.join(input.number >= 0 ? input.number : input.index, input.text);
        if (type == kButtons) game.hold(slot(), Buttons::from_mask(input.number));
        if (type == kChat) game.chat(slot(), input.text);
      }
    }
    game.step();
    ASSERT_EQ(state_hash(game), hash) << "tick " << game.state().tick;
  }
}

TEST(CrewriftDeal, GivesTheSoloDealsOfTheRealServer) {
  REQUIRE_GAME_DATA();
  const json file = json::parse(test::bytes_of(test::crewrift_data() / "solo-par.json"));
  ASSERT_EQ(file.size(), 16);
  for (const json& deal : file) {
    Game game = on_the_real_ship().make_game(
        load_config(json{{"minPlayers", 1}, {"startWaitTicks", 0}, {"seed", deal["seed"]}}.dump()).value());
    game.join(0, "alone");
    game.step();
    std::vector<int> stations;
    for (const among_them::Task& task : game.state().players[0].tasks) stations.push_back(task.station);
    EXPECT_EQ(json(stations), deal["tasks"]) << "seed " << deal["seed"];
  }
}

}  // namespace
}  // namespace crewpilot::crewrift
