// The arena against the real simulator. The recordings hold only the viewer's buttons, so the other players
// are put where the truth has them, and the arena plays the viewer: it must move alike, open the same
// screens, and draw the same pixels. The real font and shapes are read off the frames as the test runs.
#include <nlohmann/json.hpp>
#include <set>

#include "arena/persephone/game.h"
#include "arena/persephone/renderer.h"
#include "game/persephone/layout.h"
#include "tests/support/paths.h"
#include "tests/support/persephone_recording.h"

namespace crewpilot::persephone {
namespace {

using nlohmann::json;

WorldPos position_in(const json& object) { return {object["x"], object["y"]}; }

// From players that stand alone: a pixel is fill, or outline, if it always is.
void learn_shapes(const test::PersephoneRecording& recording, Art& art) {
  Picture picture;
  for (std::size_t frame = 0; frame < recording.frames.size(); frame += 20) {
    const json truth = json::parse(recording.truth[frame]);
    if (truth["view"] != "world" || truth["phase"] != "playing") continue;
    unpack(recording.frames[frame], picture);
    for (const json& player : truth["players"]) {
      const ScreenPos at = to_screen(position_in(player), {truth["cam_x"], truth["cam_y"]});
      const auto is_close = [&](const json& p) {
        return chebyshev(position_in(p) - position_in(player)) < 8;
      };
      if (player["drawn"] == 0 || !ScreenRect{0, 9, 98, 96}.contains(at) ||
          std::ranges::count_if(truth["players"], is_close) > 1)
        continue;
      Shape& shape = art.shapes[player["shape"]];
      for (int bit = 0; bit < Shape::kSize * Shape::kSize; ++bit) {
        const Color seen = picture.at(at + Offset{bit % Shape::kSize, bit / Shape::kSize});
        if (seen != player["color"]) shape.fill &= ~(std::uint64_t{1} << bit);
        if (seen != kBlack) shape.outline &= ~(std::uint64_t{1} << bit);
      }
    }
  }
}

ChatMessage message_in(const json& object) {
  ChatMessage message{object["from"]};
  const std::string text = object["text"];
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_sprite = message.from == kNobody && text[at] == '{';
    message.text += is_sprite ? says::kSprite : text[at];
    if (!is_sprite) continue;
    message.sprites.push_back(std::stoi(text.substr(at + 1)));
    at = text.find('}', at);
  }
  return message;
}

// The enumerator with this name.
template <class Enum>
Enum named(std::string name) {
  std::ranges::transform(name, name.begin(), [](char c) { return c == ' ' ? '_' : std::tolower(c); });
  int value = 0;
  while (name_of(static_cast<Enum>(value)) != name) ++value;
  return static_cast<Enum>(value);
}

class Replay {
 public:
  Replay(const std::string& episode, const Art& art)
      : episode_(json::parse(episode)),
        viewer_(episode_["viewer"]),
        game_(load_config(episode_["config"].dump()).value()),
        state_(game_.edit_state()),
        renderer_(art) {}

  // Plays the viewer's buttons, and says how the outcome differs from the truth. Empty if it does not.
  std::string step(const json& truth) {
    const bool plays = state_.count() > viewer_;
    const Player before = plays ? self() : Player{};
    const Phase phase_before = state_.phase;
    if (plays) {
      for (int i = 0; i < viewer_; ++i) state_.players[i].motion = {position_in(truth["players"][i])};
      game_.hold(viewer_, Buttons::from_mask(truth["mask"]));
      game_.step();
    }
    const auto phase = named<Phase>(truth["phase"]);
    // Others end the lobby, turn the intro's pages and commit.
    const bool is_timed = phase_before >= Phase::kPlaying && phase_before != Phase::kSelect;
    if (is_timed && (state_.phase != phase || state_.timer != truth["timer"]))
      return "the phase or its timer";

    const Player played = plays ? self() : Player{};
    const bool chose = before.whisper != kNobody && played.held.fresh_since(before.held).any_of(kA);
    const json effects = chose ? whisper_json() : json();
    adopt(truth);
    if (chose && effects != whisper_json()) return "what A did in the whisper";
    const bool is_placed =
        !plays || phase != phase_before || (self().whisper != kNobody && played.whisper == kNobody);
    if (!is_placed && played.motion != self().motion) return "the motion";
    if (state_.view_of(viewer_) != named<View>(truth["view"])) return "the view";
    const WorldPos camera = world::camera_for(self().motion.position, state_.room_size);
    if (truth["view"] == "world" && camera != WorldPos{truth["cam_x"], truth["cam_y"]}) return "the camera";
    steps_ += static_cast<int>(!is_placed && before.motion.position != played.motion.position);
    return "";
  }

  // The first pixel that differs. A glyph that is not yet known is taken from the frame.
  std::string compare(const Picture& real, Art& art) {
    draw(renderer_, real, drawn_);
    if (drawn_ == real) return "";
    const Art known = art;
    learn_glyphs(real, known, art);
    // The truth does not order those who were chosen at random in the other room.
    if (state_.phase == Phase::kExchange && art == known)
      std::ranges::reverse(state_.rooms[1 - self().room].chosen);
    renderer_ = Renderer(art);
    draw(renderer_, real, drawn_);
    const std::optional<ScreenPos> p = first_difference(drawn_, real);
    return p ? fmt::format("pixel ({}, {})", p->x, p->y) : "";
  }

  [[nodiscard]] int steps() const { return steps_; }

 private:
  Player& self() { return state_.players[viewer_]; }

  [[nodiscard]] const Whisper* own_whisper() const {
    const int whisper = state_.players[viewer_].whisper;
    return whisper == kNobody ? nullptr : &state_.whispers.at(whisper);
  }

  [[nodiscard]] json whisper_json() const {
    const Whisper* whisper = own_whisper();
    return whisper != nullptr ? json{whisper->members, whisper->offers, whisper->lead_offer} : json();
  }

  // Everything but the viewer's menus, notice and cooldowns.
  void adopt(const json& truth) {
    const int game = truth["game"];
    const json& deal = game == 0 ? episode_ : episode_["later_games"][game - 1];
    const Phase before = state_.phase;
    state_.phase = named<Phase>(truth["phase"]);
    state_.tick = truth["tick"];
    state_.timer = truth["timer"];
    state_.round = std::min(truth["round"].get<int>(), static_cast<int>(game_.config().rounds.size()) - 1);
    state_.room_size = truth["room_size"];
    if (is_intro(state_.phase))
      state_.intro_page = static_cast<int>(named<View>(truth["view"])) - static_cast<int>(View::kIntroRoster);
    if (is_over(state_.phase)) state_.outcome = named<Outcome>(deal["winner"]);
    if (before == Phase::kSelect && state_.phase == Phase::kSummit && self().leader) self().menus = {};
    for (int room = 0; room < 2 && is_intro(state_.phase); ++room) {
      state_.rooms[room].obstacles.clear();
      for (const json& o : deal["obstacles"][room])
        state_.rooms[room].obstacles.push_back({o["x"], o["y"], o["w"], o["h"]});
    }
    adopt_players(truth, deal["players"]);
    adopt_messages(truth);
  }

  void adopt_players(const json& truth, const json& dealt) {
    state_.players.resize(truth["players"].size());
    state_.whispers.clear();
    for (Room& room : state_.rooms)
      std::erase_if(room.chosen, [&](int i) { return truth["players"][i]["chosen"] == 0; });
    for (int i = 0; i < state_.count(); ++i) {
      const json& told = truth["players"][i];
      Player& p = state_.players[i];
      if (is_intro(state_.phase)) p.card = {named<Role>(dealt[i]["role"]), named<Team>(dealt[i]["team"])};
      p.at_summit = told["room"] == 2;  // The game keeps the two leaders in a third room.
      if (!p.at_summit) p.room = told["room"];
      p.motion = {position_in(told)};
      p.leader = told["leader"] == 1;
      p.chosen = told["chosen"] == 1;
      std::vector<int>& chosen = state_.rooms[p.room].chosen;
      if (p.chosen && std::ranges::count(chosen, i) == 0) chosen.push_back(i);
      p.whisper = told["whisper"];
      if (p.whisper != kNobody) state_.whispers[p.whisper].members.push_back(i);
      p.waiting_for = told["waiting"] == 1 ? kElsewhere : kNobody;
      p.request_ends = INT_MAX;
      const int known = told["known"];
      self().knows[i] = {known == 2, {known == 1 || (known > 1 && self().knows[i].swapped[0]), known == 3}};
    }
    state_.whispers[kElsewhere] = {};
    self().motion = {
        self().motion.position, {truth["vx"], truth["vy"]}, {truth["carry_x"], truth["carry_y"]}};
    const json& own = truth["whisper"];
    if (own.is_null()) return;
    state_.whispers[self().whisper] = {
        own["occupants"], own["pending"], {own["color_offers"], own["role_offers"]}, own["leader_offer"]};
  }

  // The truth has only the newest line of the view that is open.
  void adopt_messages(const json& truth) {
    const bool whispered = truth["view"] == "whisper" || truth["view"] == "summit";
    std::vector<ChatMessage>& messages =
        whispered ? state_.whispers[self().whisper].messages : state_.rooms[self().room].messages;
    messages.clear();
    self().room_since = self().whisper_since = 0;
    if (!truth["last_message"].is_null()) messages.push_back(message_in(truth["last_message"]));
    if (state_.phase == Phase::kSummit && !whispered && !messages.empty() &&
        messages[0].text.starts_with(says::kLeaving))
      state_.rooms[self().room].chosen = messages[0].sprites;
  }

  // Older lines of chat, and whether any is unread, are not in the truth, so those pixels are the real ones.
  void draw(Renderer& renderer, const Picture& real, Picture& picture) {
    renderer.draw(game_.config(), state_, viewer_, picture);
    const View view = state_.view_of(viewer_);
    const Whisper* whisper = own_whisper();
    const Room& room = state_.rooms[self().room];
    int top = 0;
    int bottom = self().menus.scroll > 0 ? kBottomBar.y : chat::kNewest.y;
    if (view == View::kWhisper || view == View::kSummit) {
      top = whisper::kTop;
      bottom -= whisper->waiting.empty() ? 0 : chat::kLineHeight;
    } else if (view == View::kShout) {
      top = shout::rule_y(state_.may_vote(viewer_)) + 1;
    } else if (view == View::kSelect) {
      const auto followers = static_cast<int>(state_.followers_in(self().room).size());
      top = (room.committed ? selection::kCommittedRuleY : selection::rule_y(followers)) + 1;
    }
    if (view == View::kWorld && is_active(state_.phase)) {
      picture.put(world::kUnread, real.at(world::kUnread));
      const bool may_run_on = !room.messages.empty() && !room.messages[0].text.starts_with(says::kLeaving);
      top = may_run_on ? world::kStrip.y : 0;
      bottom = world::kStrip.bottom();
    }
    if (top > 0) std::copy(real.row(top), real.row(bottom), picture.row(top));
  }

  static std::optional<ScreenPos> first_difference(const Picture& a, const Picture& b) {
    if (a == b) return std::nullopt;
    const auto at = static_cast<int>(std::ranges::mismatch(a.pixels, b.pixels).in1 - a.pixels.begin());
    return ScreenPos{at % kScreenSize, at / kScreenSize};
  }

  // A glyph is where drawing it solid changes the picture.
  void learn_glyphs(const Picture& real, const Art& known, Art& art) {
    for (std::size_t index = 0; index < art.font.glyphs.size(); ++index) {
      if (art.font.glyphs[index] != 0) continue;
      Art probe = known;
      probe.font.glyphs[index] = 0x7fff;
      Picture with;
      Renderer renderer(probe);
      draw(renderer, real, with);
      const std::optional<ScreenPos> corner = first_difference(with, drawn_);
      for (int bit = 0; corner && bit < Font::kWidth * Font::kHeight; ++bit) {
        if (real.at(*corner + Offset{bit % Font::kWidth, bit / Font::kWidth}) == with.at(*corner))
          art.font.glyphs[index] |= static_cast<Font::Glyph>(1U << bit);
      }
    }
  }

  static constexpr int kElsewhere = 1 << 20;  // The whisper that anyone waits for.
  json episode_;
  int viewer_;
  Game game_;
  State& state_;
  Renderer renderer_;
  Picture drawn_;
  int steps_ = 0;
};

TEST(PersephoneConformance, MovesOpensAndDrawsAsTheRealGame) {
  REQUIRE_GAME_DATA();
  Art art;
  art.shapes.fill({~std::uint64_t{0} >> 15, ~std::uint64_t{0} >> 15});
  for (const char* name : test::kPersephoneRecordings) learn_shapes(test::PersephoneRecording(name), art);

  int frames = 0;
  int steps = 0;
  for (const char* name : test::kPersephoneRecordings) {
    const test::PersephoneRecording recording(name);
    Replay replay(recording.episode, art);
    Picture real;
    for (std::size_t frame = 0; frame < recording.frames.size(); ++frame, ++frames) {
      unpack(recording.frames[frame], real);
      ASSERT_EQ(replay.step(json::parse(recording.truth[frame])), "") << name << ", frame " << frame;
      ASSERT_EQ(replay.compare(real, art), "") << name << ", frame " << frame;
    }
    steps += replay.steps();
  }
  EXPECT_EQ(frames, 25'942);
  EXPECT_GT(steps, 9'000);

  // Every glyph was read, and none of the real glyphs or shapes is among ours.
  EXPECT_EQ(std::set(art.font.glyphs.begin(), art.font.glyphs.end()).size(), art.font.glyphs.size());
  for (std::size_t i = 0; i < art.font.glyphs.size(); ++i)
    EXPECT_NE(art.font.glyphs[i], builtin_art().font.glyphs[i]) << Font::kCharacters[i];
  for (int i = 0; i < kShapeCount; ++i)
    EXPECT_NE(art.shapes[i].fill, builtin_art().shapes[i].fill) << kShapeNames[i];
}

}  // namespace
}  // namespace crewpilot::persephone
