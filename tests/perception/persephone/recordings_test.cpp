// `perceive`'s lines for the real simulator's frames, against its true state. It prints the table that
// docs/perception.md gives.
#include "bot/persephone/grid_updater.h"
#include "game/persephone/layout.h"
#include "perception/persephone/observation_json.h"
#include "perception/persephone/perceiver.h"
#include "tests/support/paths.h"
#include "tests/support/persephone_recording.h"
#include "tests/support/recording.h"
#include "tests/support/scorecard.h"

namespace crewpilot::persephone {
namespace {

using nlohmann::json;

WorldPos position_of(const json& thing) { return {thing["x"], thing["y"]}; }

// As the screen has it.
std::string shown(std::string text) {
  for (char& c : text) c = static_cast<char>(std::toupper(c));
  return text.erase(text.find_last_not_of(' ') + 1);
}

bool is_covered(ScreenPos p) {
  return !kScreen.contains(p) || p.y < kTopBar.h || p.y >= world::kStrip.y || minimap::kBorder.contains(p);
}

class Judge {
 public:
  void watch(const std::string& name) {
    const test::PersephoneRecording recording(name);
    const json episode = json::parse(recording.episode);
    name_ = name;
    viewer_ = episode["viewer"];
    Perceiver unaided;
    Perceiver aided;  // It is told the buttons.
    Perceiver late;   // It starts afresh every so often, and so has seen no lobby or intro.
    Overlay overlay;
    GridUpdater updater;
    for (frame_ = 0; frame_ < std::ssize(recording.frames); ++frame_) {
      const Frame& frame = recording.frames[frame_];
      truth_ = json::parse(recording.truth[frame_]);
      const int game = truth_["game"];
      game_ = game == 0 ? &episode : &episode["later_games"][game - 1];
      line_ = json::parse(to_json_line(unaided.see(frame)));
      aided.press(Buttons::from_mask(truth_["mask"]));
      aided.see(frame);
      updater.update(aided, overlay, frame_);
      if (frame_ % kLateEvery == 0) late = {};
      judge_latecomer(late.see(frame));

      card.count("known for Persephone's Escape", is_persephone_frame(frame));
      if (!card.count("screen", line_["screen"] == truth_["view"])) continue;
      judge_bars();
      judge_menus();
      if (truth_["view"] != "world" || !is_active()) continue;
      judge_position(frame, aided.observation());
      judge_players();
      if (frame_ % kTicksPerSecond == 0) judge_cells(overlay);
    }
  }

  test::Scorecard card{[this] { return fmt::format("{} frame {}: {}", name_, frame_, line_.dump()); }};

 private:
  static constexpr int kLateEvery = 251;

  [[nodiscard]] bool is_active() const {
    const json& phase = truth_["phase"];
    return phase == "playing" || phase == "psychopomp_select" || phase == "leader_summit";
  }
  [[nodiscard]] WorldPos camera() const { return {truth_["cam_x"], truth_["cam_y"]}; }

  void judge_bars() {
    card.count("phase", line_["phase"] == truth_["phase"]);
    if (truth_["phase"] == "reveal" && truth_["view"] == "world")
      card.count("outcome", line_["outcome"] == outcome());
    if (!is_active()) return;
    std::string role = (*game_)["players"][viewer_]["role"];
    for (char& c : role) c = c == ' ' ? '_' : static_cast<char>(std::tolower(c));
    card.count("own identity, role and room size", line_["self"] == viewer_ && line_["role"] == role &&
                                                       line_["room_size"] == truth_["room_size"]);
    card.count("leader", line_["leader"] == (truth_["players"][viewer_]["leader"] == 1));
    if (truth_["view"] == "info") return;
    card.count("clock", line_["seconds"] == seconds_shown(truth_["timer"]) &&
                            line_["round"] == truth_["round"].get<int>() + 1);
  }

  [[nodiscard]] std::string outcome() const {
    const json& winner = (*game_)["winner"];
    return winner == "Shades" ? "shades" : winner == "Nymphs" ? "nymphs" : "draw";
  }

  void judge_menus() {
    const json& menu = truth_["menu"];
    const json& read = line_["menu"];
    card.count("a menu only where there is one", menu.is_null() == read.is_null());
    if (!menu.is_null()) {
      bool same = read.contains("cursor");
      for (const auto& [key, value] : read.items()) same = same && (key == "candidate" || value == menu[key]);
      card.count("menu cursor, with its other fields", same);
    }
    if (line_.contains("occupants")) {
      const json& pending = truth_["whisper"]["pending"];
      card.count("whisper members, and who wants in",
                 line_["occupants"] == truth_["whisper"]["occupants"] &&
                     line_["wants_in"] == (pending.empty() ? json() : pending[0]));
    }
    const json& message = truth_["last_message"];
    if (!line_.contains("chat") || message.is_null() || truth_["scroll"] != 0) return;
    std::string text = shown(message["text"]);
    const json newest = line_["chat"].empty() ? json{{"text", ""}} : line_["chat"].back();
    const std::string read_text = newest["text"];
    for (std::size_t i = 0; i < std::min(text.size(), read_text.size()); ++i) {
      if (read_text[i] == kUnreadable && std::isalnum(text[i]) == 0) text[i] = kUnreadable;
    }
    card.count("newest line and sender, but for rare signs",
               read_text == text && newest["from"] == message["from"]);
  }

  void judge_position(const Frame& frame, const Observation& aided) {
    const WorldPos position = position_of(truth_);
    Picture picture;
    unpack(frame, picture);
    bool shows = false;
    box_at(position).for_each([&](WorldPos p) {
      const ScreenPos pixel = to_screen(p, camera());
      shows = shows ||
              (!is_covered(pixel) && picture.at(pixel) != world::kGround[truth_["room"].get<int>()].floor);
    });
    const bool right = line_["room"] == truth_["room"] && line_["position"] == json{position.x, position.y};
    if (shows) card.count("room and position, where any of the own sprite shows", right);
    card.count("room and position, on all", right);
    card.count("position not wrong", right || line_["position"].is_null());
    card.count("room and position, on all, with the buttons",
               aided.room == truth_["room"].get<int>() && aided.world.position == position);
  }

  void judge_players() {
    const json& players = truth_["players"];
    std::vector<bool> found(players.size());
    for (const json& figure : line_["players"]) {
      if (figure["index"].is_null()) continue;
      const json& player = players[figure["index"].get<int>()];
      found[figure["index"].get<int>()] = true;
      card.count("players reported are exact",
                 player["drawn"] == 1 && position_of(player) == position_of(figure));
    }
    for (int index = 0; index < std::ssize(players); ++index) {
      const ScreenPos corner = to_screen(position_of(players[index]), camera());
      const bool is_whole =
          !is_covered(corner) && !is_covered(corner + Offset{6, 0}) && !is_covered(corner + Offset{0, 6});
      if (index != viewer_ && players[index]["drawn"] == 1 && is_whole)
        card.count("whole players found and named", found[index]);
    }
  }

  void judge_cells(const Overlay& overlay) {
    const int size = truth_["room_size"];
    Bitmap walls = Bitmap::from(size, size, [&](WorldPos p) {
      return !Rect{1, 1, size - 2, size - 2}.contains(p);
    });
    for (const json& o : (*game_)["obstacles"][truth_["room"].get<int>()])
      Rect{o["x"], o["y"], o["w"], o["h"]}.for_each([&](WorldPos p) { walls.set(p); });
    overlay.bounds().for_each([&](Cell cell) {
      bool is_wall = false;
      pixels_of(cell).for_each([&](WorldPos p) { is_wall = is_wall || walls.at(p); });
      const CellRecord record = overlay.at(cell);
      if (record.source == Evidence::kViewport)
        card.count("cells that the viewport confirmed", is_wall == (record.state == Occupancy::kWall));
      if (is_wall) card.count("wall cells that are confirmed or hinted at", record.state == Occupancy::kWall);
    });
  }

  void judge_latecomer(const Observation& seen) {
    card.count("joining late: screen", name_of(seen.view) == truth_["view"].get<std::string>());
    if (truth_["view"] != "world" || !is_active()) return;
    const WorldPos position = position_of(truth_);
    card.count("joining late: position", seen.world.position == position);
    card.count("joining late: position and identity not wrong",
               seen.world.position.value_or(position) == position && seen.self.value_or(viewer_) == viewer_);
  }

  std::string name_;
  int viewer_ = 0, frame_ = 0;
  const json* game_ = nullptr;
  json truth_, line_;
};

TEST(PerceivePersephone, MeetsItsTargetsOnTheRecordings) {
  REQUIRE_GAME_DATA();
  Judge judge;
  for (const char* name : test::kPersephoneRecordings) judge.watch(name);
  constexpr test::Scorecard::Target kTargets[] = {
      {"known for Persephone's Escape", 1},
      {"screen", 0.995},
      {"room and position, where any of the own sprite shows", 0.99},
      {"room and position, on all", 0.99},
      {"room and position, on all, with the buttons", 0.99},
      {"position not wrong", 1},
      {"menu cursor, with its other fields", 0.99},
      {"a menu only where there is one", 1},
      {"cells that the viewport confirmed", 0.999},
      {"wall cells that are confirmed or hinted at", 0.99},
      {"whole players found and named", 0.995},
      {"players reported are exact", 0.999},
      {"own identity, role and room size", 0.999},
      {"leader", 0.99},
      {"phase", 0.98},
      {"clock", 1},
      {"whisper members, and who wants in", 1},
      {"newest line and sender, but for rare signs", 0.99},
      {"outcome", 1},
      {"joining late: screen", 0.995},
      {"joining late: position", 0.9},
      {"joining late: position and identity not wrong", 0.999},
  };
  judge.card.expect(kTargets);
}

TEST(PerceivePersephone, TakesNoFrameOfAmongThemForOneOfItsOwn) {
  REQUIRE_GAME_DATA();
  for (const char* name : {"eight", "vanta9", "odd-colors"}) {
    const test::Recording recording(name);
    EXPECT_EQ(std::ranges::count_if(recording.frames(recording.episode["viewers"][0]), is_persephone_frame),
              0)
        << name;
  }
}

}  // namespace
}  // namespace crewpilot::persephone
