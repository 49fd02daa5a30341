#include "tests/robust/frame_targets.h"

#include "base/random.h"
#include "tests/support/bots.h"
#include "tests/support/maps.h"
#include "tests/support/match.h"

namespace crewpilot::test {
namespace {

constexpr std::size_t kStepBytes = 9;
constexpr std::size_t kMostSteps = 32;
constexpr int kStills = 256;
constexpr int kMostFrames = 96;  // Enough for a bot to give up its map, and to begin a chart.

// The frames of a game. A script names them by stills, which are spread evenly through it.
struct Footage {
  std::vector<Picture> pictures;

  template <class GameMatch>
  void film(GameMatch& match) {
    Frame last{};
    match.watch([&](const auto& /*game*/, const Turn& turn) {
      if (turn.slot != 0 || (!pictures.empty() && turn.frame == last)) return;
      unpack(last = turn.frame, pictures.emplace_back());
    });
    match.finish_game();
  }

  [[nodiscard]] const Picture& after(std::size_t still, std::size_t frames) const {
    return pictures[(still * (pictures.size() - 1) / (kStills - 1) + frames) % pictures.size()];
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
      pixel = footage.after(step[6], 0).row((p.y + step[8]) % kScreenSize)[(p.x + step[7]) % kScreenSize];
    if (kind == 1) pixel = step[6] % kColorCount;
    if (kind == 2) pixel = static_cast<Color>(noise.below(kColorCount));
    if (kind == 3 && pixel == step[7] % kColorCount) pixel = step[6] % kColorCount;
  });
}

// The alteration's next five bits say how many more frames follow the still, each altered alike. With its top
// bit set, the step goes on with the last picture instead.
bool show(const Footage& footage, const BotFactory& make_bot, std::string_view script) {
  const std::unique_ptr<Bot> bot = make_bot(1);
  Picture picture;
  Frame frame;
  script = script.substr(0, kMostSteps * kStepBytes);
  for (int left = kMostFrames; script.size() >= kStepBytes; script.remove_prefix(kStepBytes)) {
    const auto* step = reinterpret_cast<const std::uint8_t*>(script.data());
    for (int shown = 0; shown <= step[1] / 4 % 32 && left > 0; ++shown, --left) {
      if (step[1] < 128) picture = footage.after(step[0], shown);
      alter(footage, step, picture);
      pack(picture, frame);
      bot->observe(frame);
      if (bot->act().buttons.mask() >= 128) throw std::logic_error("that mask may restart the match");
    }
  }
  return !bot->status().activity.empty();
}

const Footage& among_them_footage() {
  static const Footage kFootage = [] {
    const BotFactory make_bot = among_them_bots(small_ship());
    AmongThemMatch match(small_ship(), among_them::load_config(kBriefGame).value(),
                         [&](const selfplay::OpenSeat& seat) { return make_bot(seat.seed); });
    Footage footage;
    footage.film(match);
    return footage;
  }();
  return kFootage;
}

}  // namespace

SharedMap small_ship() {
  static const SharedMap kMap =
      draw_map({"#########", "#T.....1#", "#...H...#", "#.#.B.o.#", "#2.....T#", "#########"}, 20);
  return kMap;
}

bool show_to_among_them_bot(std::string_view script) {
  static const BotFactory kBots = among_them_bots(small_ship());
  return show(among_them_footage(), kBots, script);
}

bool show_to_unmapped_bot(std::string_view script) {
  static const BotFactory kBots =
      among_them_bots(std::make_shared<const Map>(art_only(small_ship()->source.art)));
  return show(among_them_footage(), kBots, script);
}

bool show_to_persephone_bot(std::string_view script) {
  static const BotFactory kBots = persephone_bots();
  static const Footage kFootage = [] {
    const persephone::Config config{
        .deck = persephone::standard_deck(6), .rounds = {{.seconds = 10}}, .fast_timers = true};
    PersephoneMatch match(config, [&](int /*player*/, std::uint64_t seed) { return kBots(seed); });
    Footage footage;
    footage.film(match);
    return footage;
  }();
  return show(kFootage, kBots, script);
}

// The whole game in brief, and then each part of it, with nothing altered: as stills, and as it was played.
std::vector<std::string> frame_seeds() {
  const auto step = [](std::size_t still, int more_frames) {
    return std::string{static_cast<char>(still), static_cast<char>(4 * more_frames)} +
           std::string(kStepBytes - 2, '\0');
  };
  std::vector<std::string> seeds(1 + kStills / kMostSteps);
  for (std::size_t still = 0; still < kStills; ++still) {
    if (still % (kStills / kMostSteps) == 0) seeds[0] += step(still, 0);
    seeds[1 + still / kMostSteps] += step(still, 0);
    if (still % kMostSteps == 0) seeds.push_back(step(still, 31));
  }
  return seeds;
}

}  // namespace crewpilot::test
