#include "tests/robust/frame_targets.h"

#include "arena/persephone/table.h"
#include "arena/selfplay/table.h"
#include "bot/factory.h"
#include "game/random.h"
#include "tests/support/maps.h"

namespace crewpilot::test {
namespace {

constexpr std::size_t kStepBytes = 9;
constexpr std::size_t kMostSteps = 32;
constexpr int kStills = 256;

// A bot and frames for it, picked evenly from a game.
struct Footage {
  BotFactory make_bot;
  std::vector<Picture> stills;

  template <class Table>
  void film(Table& table) {
    std::vector<Frame> frames;
    table.watch([&](const auto& /*game*/, const selfplay::Turn& turn) {
      if (turn.slot == 0 && (frames.empty() || frames.back() != turn.frame)) frames.push_back(turn.frame);
    });
    table.finish_game();
    for (int i = 0; i < kStills; ++i)
      unpack(frames[i * (frames.size() - 1) / (kStills - 1)], stills.emplace_back());
  }
};

// A step is a still, an alteration, its rectangle, and three bytes for what goes there.
void alter(const Footage& footage, const std::uint8_t* step, Picture& picture) {
  const ScreenRect area =
      kScreen.intersection({step[2] % kScreenSize, step[3] % kScreenSize, step[4], step[5]});
  Random noise(step[6]);
  area.for_each([&](ScreenPos p) {
    Color& pixel = picture.row(p.y)[p.x];
    const int kind = step[1] % 4;
    if (kind == 0)
      pixel = footage.stills[step[6]].row((p.y + step[8]) % kScreenSize)[(p.x + step[7]) % kScreenSize];
    if (kind == 1) pixel = step[6] % kColorCount;
    if (kind == 2) pixel = static_cast<Color>(noise.below(kColorCount));
    if (kind == 3 && pixel == step[7] % kColorCount) pixel = step[6] % kColorCount;
  });
}

// A step whose alteration is 128 or more goes on with the last picture.
bool show(const Footage& footage, std::string_view script) {
  const std::unique_ptr<Bot> bot = footage.make_bot(1);
  Picture picture;
  Frame frame;
  script = script.substr(0, kMostSteps * kStepBytes);
  for (; script.size() >= kStepBytes; script.remove_prefix(kStepBytes)) {
    const auto* step = reinterpret_cast<const std::uint8_t*>(script.data());
    if (step[1] < 128) picture = footage.stills[step[0]];
    alter(footage, step, picture);
    pack(picture, frame);
    bot->observe(frame);
    if (bot->act().buttons.mask() >= 128) throw std::logic_error("that mask may restart the match");
  }
  return !bot->status().activity.empty();
}

}  // namespace

SharedMap small_ship() {
  static const SharedMap kMap =
      draw_map({"#########", "#T.....1#", "#...H...#", "#.#.B.o.#", "#2.....T#", "#########"}, 20);
  return kMap;
}

bool show_to_among_them_bot(std::string_view script) {
  static const Footage kFootage = [] {
    Footage footage{make_bot_factory({small_ship()}, among_them::load_policy("default").value()).value()};
    selfplay::Table table(small_ship(), among_them::load_config(kBriefGame).value(),
                          [&](const selfplay::Vacancy& seat) { return footage.make_bot(seat.seed); });
    footage.film(table);
    return footage;
  }();
  return show(kFootage, script);
}

bool show_to_persephone_bot(std::string_view script) {
  static const Footage kFootage = [] {
    Footage footage{make_bot_factory(persephone::PolicySpec{}).value()};
    const persephone::Config config{
        .deck = persephone::standard_deck(6), .rounds = {{.seconds = 10}}, .fast_timers = true};
    persephone::Table table(config,
                            [&](int /*player*/, std::uint64_t seed) { return footage.make_bot(seed); });
    footage.film(table);
    return footage;
  }();
  return show(kFootage, script);
}

// The whole game in brief, and then each part of it, with nothing altered.
std::vector<std::string> frame_seeds() {
  std::vector<std::string> seeds(1 + kStills / kMostSteps);
  for (std::size_t still = 0; still < kStills; ++still) {
    const std::string step = static_cast<char>(still) + std::string(kStepBytes - 1, '\0');
    if (still % (kStills / kMostSteps) == 0) seeds[0] += step;
    seeds[1 + still / kMostSteps] += step;
  }
  return seeds;
}

}  // namespace crewpilot::test
