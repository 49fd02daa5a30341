// Perception against the arena's true state, in games where everyone presses buttons at random.
#include "arena/persephone/game.h"
#include "arena/persephone/renderer.h"
#include "bot/persephone/grid_updater.h"
#include "perception/persephone/font_learner.h"
#include "perception/persephone/perceiver.h"
#include "tests/support/counting_new.h"
#include "tests/support/scorecard.h"

namespace crewpilot::persephone {
namespace {

constexpr std::array<std::string_view, 2> kPangram = {"THE QUICK BROWN FOX JUMPS",
                                                      "OVER A LAZY DOG, 0123456789."};

// Each player mostly walks in straight lines, and now and then taps a button or talks.
class Monkeys {
 public:
  Monkeys(int players, std::uint64_t seed, const Art& art = builtin_art(), int games = 1)
      : game_(Config{.deck = standard_deck(players),
                     .rounds = {{20, 2}, {10, 1}},
                     .fast_timers = games > 1,
                     .seed = seed}),
        renderer_(art),
        random_(seed),
        walking_(players),
        held_(players),
        games_left_(games) {
    for (int player = 0; player < players; ++player) game_.join(std::to_string(player));
  }

  // Returns false after the last game.
  bool step() {
    for (int player = 0; player < state().count(); ++player) {
      if (random_.below(30) == 0) walking_[player] = Buttons::toward(kCompass[random_.below(8)]);
      const bool walks = state().view_of(player) == View::kWorld;
      const bool taps = random_.below(walks ? 40 : 3) == 0;
      const Buttons tap = Buttons::from_mask(taps ? 1U << random_.below(7) : 0);
      held_[player] = walks ? walking_[player] | tap : tap;
      game_.hold(player, held_[player]);
      if (random_.below(300) == 0) game_.chat(player, kPangram[random_.below(2)]);
    }
    const bool was_over = state().phase == Phase::kGameOver;
    game_.step();
    return !was_over || state().phase == Phase::kGameOver || --games_left_ > 0;
  }

  const Observation& show(int player, Perceiver& eyes) {
    renderer_.draw(game_.config(), state(), player, picture_);
    pack(picture_, frame_);
    eyes.press(held_[player]);
    return eyes.see(frame_);
  }
  [[nodiscard]] const State& state() const { return game_.state(); }
  [[nodiscard]] const Frame& frame() const { return frame_; }

 private:
  Game game_;
  Renderer renderer_;
  Random random_;
  std::vector<Buttons> walking_, held_;
  int games_left_;
  Picture picture_;
  Frame frame_{};
};

std::vector<int> indices_of(const std::vector<Who>& players) {
  std::vector<int> indices;
  indices.reserve(players.size());
  for (const Who& who : players) indices.push_back(who.player.value_or(kNobody));
  return indices;
}

void judge_menus(const State& state, int viewer, const Observation& seen, test::Scorecard& card) {
  const Player& me = state.players[viewer];
  if (seen.view == View::kWhisper) {
    const Whisper& whisper = state.whispers.at(me.whisper);
    card.count("members", indices_of(seen.whisper.members) == whisper.members);
    const std::optional<ActionMenu>& menu = seen.whisper.menu;
    card.count("action menu", me.menus.actions
                                  ? menu == ActionMenu{*me.menus.actions,
                                                       state.is_available(viewer, item_at(*me.menus.actions))}
                                  : !menu);
  }
  if (seen.view == View::kShout && state.may_vote(viewer))
    card.count("usurp cursor", seen.usurp && seen.usurp->cursor == me.menus.candidate);
  if (seen.view == View::kSelect && !state.rooms[me.room].committed) {
    std::vector<Who> items;
    items.reserve(seen.select.items.size());
    for (const SelectView::Candidate& item : seen.select.items) items.push_back(item.who);
    card.count("select", indices_of(items) == state.followers_in(me.room) &&
                             seen.select.cursor == state.rooms[me.room].cursor);
  }
  for (const Line& line : seen.lines) {
    const bool is_chat = line.kind == Line::Kind::kChat;
    card.count("lines", is_chat ? std::ranges::count(kPangram, line.text) == 1
                                : line.kind != Line::Kind::kOtherNotice);
  }
}

void judge(const State& state, int viewer, const Observation& seen, test::Scorecard& card) {
  const Player& me = state.players[viewer];
  if (!card.count("screen", seen.view == state.view_of(viewer))) return;
  card.count("phase not wrong", seen.phase.value_or(state.phase) == state.phase);
  if (state.phase == Phase::kGameOver && seen.view == View::kWorld)
    card.count("outcome", seen.outcome == state.outcome);
  if (seen.view == View::kExchange) {
    card.count("exchange", seen.exchange.viewer_departs == me.chosen && seen.exchange.leader &&
                               seen.exchange.leader->who.player == state.leader_of(me.room));
  }
  if (!is_active(state.phase)) return;
  judge_menus(state, viewer, seen, card);
  if (seen.view != View::kWorld) return;
  card.count("self", seen.self == viewer && seen.role == me.card.role && seen.leader == me.leader);
  card.count("position", seen.room == me.room && seen.world.position == me.motion.position);
  card.count("an exact position is right", !seen.world.exact || seen.world.position == me.motion.position);
  for (const Figure& figure : seen.world.players) {
    if (figure.who.player)
      card.count("players", state.players[*figure.who.player].motion.position == figure.position);
  }
  for (const Rect obstacle : seen.obstacles)
    card.count("obstacles", std::ranges::count(state.rooms[me.room].obstacles, obstacle) > 0);
}

TEST(PerceivePersephone, ReadsTheArenaAtEverySize) {
  std::string where;
  test::Scorecard card([&] { return where; });
  for (const int players : {6, 10, 13, 16, 19, 24}) {
    Monkeys monkeys(players, players, builtin_art(), players == 6 ? 3 : 1);
    std::vector<Perceiver> eyes(players);
    while (monkeys.step()) {
      // The odd ones include those with the colours of the floors and of a dot.
      for (int viewer = 1; viewer < players; viewer += 2) {
        where = fmt::format("{} players, viewer {}, tick {}", players, viewer, monkeys.state().tick);
        judge(monkeys.state(), viewer, monkeys.show(viewer, eyes[viewer]), card);
      }
    }
  }
  constexpr test::Scorecard::Target kTargets[] = {{"screen", 1},          {"phase not wrong", 0.995},
                                                  {"outcome", 1},         {"exchange", 1},
                                                  {"members", 1},         {"action menu", 1},
                                                  {"usurp cursor", 0.99}, {"select", 1},
                                                  {"lines", 1},           {"self", 0.99},
                                                  {"position", 0.98},     {"an exact position is right", 1},
                                                  {"players", 0.999},     {"obstacles", 1}};
  card.expect(kTargets);
}

TEST(PerceivePersephone, JoinsTheArenaOnAnyScreenAndMisreadsNothing) {
  Monkeys monkeys(16, 4);
  Perceiver eyes;
  int clocks = 0;
  while (monkeys.step()) {
    const State& state = monkeys.state();
    if (state.tick % 7 == 0) eyes = {};
    const Observation& seen = monkeys.show(5, eyes);
    const Player& me = state.players[5];
    SCOPED_TRACE(state.tick);
    ASSERT_EQ(seen.view, state.view_of(5));
    if (!is_active(state.phase)) continue;
    ASSERT_EQ(seen.seconds.value_or(seconds_shown(state.timer)), seconds_shown(state.timer));
    ASSERT_TRUE(!seen.world.exact || seen.world.position == me.motion.position);
    ASSERT_EQ(seen.role.value_or(me.card.role), me.card.role);
    clocks += static_cast<int>(seen.seconds.has_value());
  }
  EXPECT_GT(clocks, 500);
}

TEST(PerceivePersephone, HintsAtObstaclesOutOfViewUntilTheViewportSettlesThem) {
  Monkeys monkeys(24, 5);
  Perceiver eyes;
  Overlay overlay;
  GridUpdater updater;
  int tick = 0;
  for (; monkeys.step(); ++tick) {
    monkeys.show(0, eyes);
    updater.update(eyes, overlay, tick);
    if (monkeys.state().phase == Phase::kPlaying) break;
    ASSERT_TRUE(overlay.bounds().empty()) << "nothing is kept from a lobby";
  }
  const Observation& seen = eyes.observation();
  const Rect view{seen.world.camera->x, seen.world.camera->y, kScreenSize, kScreenSize};
  int hinted = 0;
  for (const Rect obstacle : monkeys.state().rooms[*seen.room].obstacles) {
    const CellRecord cell = overlay.at(to_cell(obstacle.center()));
    if (view.grown(-30).contains(obstacle.center())) {
      EXPECT_EQ(std::pair(cell.state, cell.source), std::pair(Occupancy::kWall, Evidence::kViewport));
    }
    hinted += static_cast<int>(cell.source == Evidence::kMinimap && !view.contains(obstacle.center()));
  }
  EXPECT_GT(hinted, 0);
  ASSERT_FALSE(seen.world.blips.empty());
  for (const Blip& blip : seen.world.blips) {
    if (blip.in_view) continue;
    EXPECT_EQ(overlay.mover_presence(to_cell(blip.area.center()), tick), Overlay::kMoverFadeTicks);
  }
}

TEST(PerceivePersephone, ASteadyTickAllocatesNothing) {
  Monkeys monkeys(16, 2);
  Perceiver shown;
  Perceiver eyes;
  Overlay overlay;
  GridUpdater updater;
  int steady = 0;
  for (int tick = 0; monkeys.step(); ++tick) {
    const Observation& before = eyes.observation();
    const auto screen =
        std::tuple(before.view, before.phase, before.lines, before.whisper.members, before.info.size());
    const Observation& now = monkeys.show(1, shown);
    const std::size_t allocations = test::allocations();
    eyes.see(monkeys.frame());
    updater.update(eyes, overlay, tick);
    const bool allocated = test::allocations() != allocations;
    if (screen != std::tuple(now.view, now.phase, now.lines, now.whisper.members, now.info.size())) continue;
    ++steady;
    ASSERT_FALSE(allocated) << "tick " << tick << " on " << name_of(now.view);
  }
  EXPECT_GT(steady, 1000);
}

TEST(PerceivePersephone, OutlastsDamagedFrames) {
  Monkeys monkeys(24, 3);
  Perceiver shown;
  Perceiver eyes;
  Overlay overlay;
  GridUpdater updater;
  Random random(1);
  for (int tick = 0; monkeys.step(); ++tick) {
    monkeys.show(3, shown);
    Frame frame = monkeys.frame();
    for (int blots = tick < 900 ? random.below(400) : 0; blots > 0; --blots)
      frame[random.below(kFrameBytes)] = static_cast<std::uint8_t>(random.below(256));
    eyes.see(frame);
    updater.update(eyes, overlay, tick);
  }
  EXPECT_EQ(eyes.observation().outcome, monkeys.state().outcome.value_or(*shown.observation().outcome));
  EXPECT_EQ(eyes.observation().room_size, kMaxRoomSize);
}

// Our font with its letters dealt out differently is one that nobody has seen.
TEST(FontLearner, LearnsAFontFromKnownWordsAndDropsAWrongLesson) {
  Font strange = builtin_art().font;
  std::rotate(strange.glyphs.begin(), strange.glyphs.begin() + 7, strange.glyphs.begin() + 26);
  const auto line = [&](std::string_view text) {
    Picture picture;
    strange.draw(picture, kClock, text, kInk);
    return TextLine(picture, kClock, kInk);
  };
  FontLearner font;
  const auto read = [&](std::string_view text) {
    std::string found;
    font.transcribe(line(text).all(), found);
    return found;
  };
  const auto role = [](int i) { return title_of(static_cast<Role>(i)); };
  EXPECT_EQ(font.choose(line("HADES").all(), kRoleCount, role), std::nullopt) << "SHADE and NYMPH fit too";
  font.teach(line("SHOUT").all(), "WHISP");
  EXPECT_EQ(read("SHOT"), "WHIP");
  font.teach(line(world::kKeys.text).all(), world::kKeys.text);
  EXPECT_EQ(read("SHOT AT"), "SHOT ~T");
  EXPECT_EQ(font.choose(line("HADES").all(), kRoleCount, role), static_cast<int>(Role::kHades));
  EXPECT_EQ(read("SHOT AT"), "SHOT AT");
  EXPECT_FALSE(font.is_builtin());
}

}  // namespace
}  // namespace crewpilot::persephone
