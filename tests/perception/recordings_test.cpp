// `perceive`'s lines for the real simulator's frames, against its true state. It prints the table that
// docs/perception.md gives.
#include "arena/among_them/screens.h"
#include "perception/among_them/observation_json.h"
#include "perception/among_them/perceiver.h"
#include "tests/support/maps.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"
#include "tests/support/scorecard.h"

namespace crewpilot::among_them {
namespace {

using nlohmann::json;

WorldPos position_of(const json& thing) { return {thing["x"], thing["y"]}; }
json figure_of(const json& thing) {
  return {{"color", thing["color"]}, {"x", thing["x"]}, {"y", thing["y"]}};
}
json ghost_or_player(const json& player) {
  json figure = figure_of(player);
  figure["ghost"] = player["alive"] == false;
  return figure;
}
bool holds(const json& list, const json& item) {
  return std::find(list.begin(), list.end(), item) != list.end();
}

// The game draws I, l and | as one picture.
std::string folded(const json& chat) {
  std::string text = chat.dump();
  std::ranges::replace_if(
      text, [](char c) { return c == 'I' || c == '|'; }, 'l');
  return text;
}

// What is left of a message after the game's limit of ten lines.
std::string as_shown(const Font& font, const std::string& text) {
  const std::string_view last = wrap_message(font, text).back();
  const std::string shown(text.data(), last.data() + last.size());
  return shown.substr(0, shown.find_last_not_of(' ') + 1);
}

class Judge {
 public:
  void watch(const test::Recording& recording, int slot) {
    const std::string map_file = recording.episode["config"]["mapPath"];
    map_ = test::real_map(map_file);
    map_name_ = map_file == "map.json" ? "Skeld" : "Vanta9";
    Perceiver perceiver(map_);
    const std::vector<Frame> frames = recording.frames(slot);
    auto frame = frames.begin();
    for (const json& tick : recording.ticks) {
      const json* viewer = in_slot(tick, slot);
      if (viewer == nullptr || frame == frames.end()) continue;
      const json line = json::parse(to_json_line(perceiver.see(*frame++)));
      where_ = fmt::format("{} slot {} tick {}: {}", recording.name, slot, tick["tick"].dump(), line.dump());
      if (!count("screen", line["screen"] == tick["phase"])) continue;
      const json& dealt = recording.episode["players"][slot];
      if (line["screen"] == "playing") judge_play(line, tick, *viewer, dealt);
      if (line["screen"] == "voting") judge_vote(line, tick, *viewer);
      if (line["screen"] == "role_reveal") count("role", line["role"] == dealt["role"]);
      if (line["screen"] == "game_over") count("outcome", line["outcome"] == recording.episode["outcome"]);
      if (line["screen"] == "vote_result")
        count("ejection", line["ejected"] == choice(tick, tick["ejected"]));
    }
  }

  test::Scorecard card{[this] { return where_; }};

 private:
  static const json* in_slot(const json& tick, int slot) {
    for (const json& player : tick["players"]) {
      if (player["slot"] == slot) return &player;
    }
    return nullptr;
  }

  static json choice(const json& tick, int index) {
    if (index == kNoVote) return {};
    return index == kSkipVote || index == std::ssize(tick["players"]) ? json("skip")
                                                                      : tick["players"][index]["color"];
  }

  bool count(const std::string& measure, bool right) { return card.count(measure, right); }

  void judge_play(const json& line, const json& tick, const json& viewer, const json& dealt) {
    const bool exact = line["position"] == json{viewer["x"], viewer["y"]};
    count("position exact, " + map_name_, exact);
    count("position not wrong", exact || line["position"].is_null());
    count("task counter", line["tasks_left"] == tick["tasks_left"]);
    count("alive", line["alive"] == viewer["alive"]);
    count("role", line["role"] == dealt["role"]);
    const bool ready = dealt["role"] == "imposter" && viewer["alive"] == true && viewer["kill_cooldown"] == 0;
    count("kill readiness", line["kill_ready"] == ready);

    json unfinished = json::array();
    for (const json& task : dealt["tasks"]) {
      if (!holds(viewer["done"], task)) unfinished.push_back(task);
    }
    for (const json& task : line["tasks"]) count("tasks claimed are its own", holds(unfinished, task));
    for (const json& task : unfinished) {
      count("own tasks not ruled out", holds(line["tasks"], task) || holds(line["possible_tasks"], task));
    }
    judge_figures(line, tick, viewer, unfinished);
  }

  void judge_figures(const json& line, const json& tick, const json& viewer, const json& unfinished) {
    json drawn = json::array();
    for (const int slot : viewer["sees"]) drawn.push_back(ghost_or_player(*in_slot(tick, slot)));
    for (const int body : viewer["sees_bodies"]) drawn.push_back(figure_of(tick["bodies"][body]));
    json reported = json::array();
    for (const char* list : {"players", "bodies"}) {
      for (const json& figure : line[list]) reported.push_back(figure);
    }
    for (const json& figure : reported) count("figures reported are exact", holds(drawn, figure));

    std::vector<WorldPos> obstacles = {position_of(viewer)};
    if (line["alive"] == false || line["role"] == "imposter") {
      obstacles.push_back(to_world(play::kStatusIcon, play::camera_for(position_of(viewer))) -
                          play::kSpriteOffset);
    }
    for (const json& figure : drawn) obstacles.push_back(position_of(figure));
    for (const int task : unfinished) {
      obstacles.push_back(play::icon_corner(map_->source.stations[task].area, 0) - play::kSpriteOffset);
    }
    for (const json& figure : drawn) {
      const WorldPos at = position_of(figure);
      const bool alone =
          std::ranges::count_if(obstacles, [&](WorldPos p) { return chebyshev(p - at) < kSpriteSize; }) == 1;
      const ScreenRect box =
          play::sprite_box(to_screen(at, play::camera_for(position_of(viewer))) + play::kSpriteOffset);
      const char* kind = box.intersection(kScreen) == box ? "unobstructed" : "cut-off";
      count(fmt::format("{} figures found", alone ? kind : "overlapping"), holds(reported, figure));
      if (alone && !line["position"].is_null())
        count("lone figures found, given a position", holds(reported, figure));
    }
  }

  void judge_vote(const json& line, const json& tick, const json& viewer) {
    json seats = json::array();
    for (const json& p : tick["players"]) {
      seats.push_back({{"color", p["color"]}, {"alive", p["alive"]}, {"vote", choice(tick, p["vote"])}});
    }
    count("own seat", line["self"] == viewer["color"]);
    count("cursor", line["cursor"] == choice(tick, viewer["cursor"]));
    count("seats and votes", line["seats"] == seats);
    // The newest message always fits; the renderer's own test pins down how many more do.
    const json& said = tick["messages"];
    const auto shown = std::min(std::ssize(said), std::max<std::ptrdiff_t>(1, std::ssize(line["chat"])));
    json newest(said.end() - shown, said.end());
    for (json& message : newest) message["text"] = as_shown(map_->source.art.font, message["text"]);
    count("chat with speakers", folded(line["chat"]) == folded(newest));
    count("chat, telling I from l too", line["chat"] == newest);
  }

  SharedMap map_;
  std::string map_name_, where_;
};

TEST(Perceive, MeetsItsTargetsOnTheRecordings) {
  REQUIRE_GAME_DATA();
  Judge judge;
  for (const char* name : test::kRecordings) {
    const test::Recording recording(name);
    for (const int slot : recording.episode["viewers"]) judge.watch(recording, slot);
  }
  const test::Scorecard::Target targets[] = {
      {"screen", 1},
      {"position exact, Skeld", 0.999},
      {"position exact, Vanta9", 0.9},
      {"position not wrong", 1},
      {"unobstructed figures found", 0.99},
      {"cut-off figures found", 0.9},
      {"lone figures found, given a position", 0.99},
      {"overlapping figures found", 0.85},
      {"figures reported are exact", 0.995},
      {"task counter", 0.999},
      {"alive", 1},
      {"role", 1},
      {"kill readiness", 1},
      {"tasks claimed are its own", 0.999},
      {"own tasks not ruled out", 1},
      {"own seat", 1},
      {"cursor", 1},
      {"seats and votes", 1},
      {"chat with speakers", 0.99},
      {"chat, telling I from l too", 0.9},
      {"ejection", 1},
      {"outcome", 1},
  };
  judge.card.expect(targets);
}

}  // namespace
}  // namespace crewpilot::among_them
