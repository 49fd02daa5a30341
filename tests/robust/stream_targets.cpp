#include "tests/robust/stream_targets.h"

#include <nlohmann/json.hpp>

#include "arena/crewrift/config.h"
#include "base/bad_data.h"
#include "game/sprite_v1/protocol.h"
#include "game/sprite_v1/scene.h"
#include "tests/robust/frame_targets.h"
#include "tests/support/bots.h"
#include "tests/support/maps.h"
#include "tests/support/match.h"

namespace crewpilot::test {
namespace {

Message message_of(std::string_view bytes) {
  return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

struct Moment {
  StoredMessage scene;  // All before it.
  std::string message;
};

// The first two frames of each screen in a game, and some others.
const std::vector<Moment>& moments() {
  static const std::vector<Moment> kMoments = [] {
    const among_them::Parts parts = crewrift_parts(small_ship()->source);
    const BotFactory bots = crewrift_bots();
    nlohmann::json config = nlohmann::json::parse(kBriefGame);
    config.update({{"slots", nlohmann::json::array()}, {"closedRoster", false}, {"gameInfoTicks", 2}});
    AmongThemMatch match(parts, crewrift::load_config(config.dump()).value(),
                         [&](const selfplay::OpenSeat& seat) { return bots(seat.seed); });
    const std::unique_ptr<among_them::Feed> feed = parts.make_feed();
    const among_them::State& state = match.game().state();
    std::vector<Moment> all;
    sprite_v1::Scene scene;
    for (int age = 0; !state.outcome; ++age) {
      const among_them::Screen before = state.phase;
      match.step();
      if (state.phase != before) age = 0;
      const Message message = feed->next(match.game().config(), state, state.in_slot(0));
      if (age % 16 < 2)
        all.push_back(
            {scene.messages() > 0 ? scene.as_message() : StoredMessage(), {message.begin(), message.end()}});
      if (!scene.apply(message)) throw std::logic_error("the arena's stream is whole");
    }
    return all;
  }();
  return kMoments;
}

}  // namespace

bool run_sprites(std::string_view bytes) {
  sprite_v1::kProtocol.decode(bytes, [](const Packet&) {});
  sprite_v1::Scene scene, copy;
  const bool is_whole = scene.apply(message_of(bytes)).has_value();
  std::string rgba;
  for (const sprite_v1::Object& object : scene.objects()) {
    const sprite_v1::Sprite* sprite = scene.sprite(object.sprite);
    if (sprite == nullptr || sprite->data.empty() || !parsing("", "", [&] { sprite->decode(rgba); }))
      continue;
    if (std::ssize(rgba) != std::int64_t{4} * sprite->width * sprite->height)
      throw std::logic_error("a sprite has its size");
  }
  if (!copy.apply(scene.as_message()) || !std::ranges::equal(copy.objects(), scene.objects()))
    throw std::logic_error("a scene can be sent again");
  return is_whole;
}

std::vector<std::string> sprite_seeds() {
  using namespace std::string_literals;
  std::vector<std::string> seeds;
  for (const Moment& moment : std::span(moments()).subspan(1)) seeds.push_back(moment.message);
  ByteWriter palette;
  const std::string data = "\0rgba"s + deflated("\0\0"s);
  palette.put("\x08\1\0\2\0\1\0\2"s);
  palette.u32(data.size());
  palette.put(data + "\0\0\2\1\0\0\0\0\0\0\0\0\1\0"s);
  seeds.push_back(palette.bytes());
  return seeds;
}

bool show_to_crewrift_bot(std::string_view bytes) {
  static const BotFactory kBots = crewrift_bots();
  if (bytes.empty()) return false;
  const Moment& moment = moments()[static_cast<unsigned char>(bytes[0]) % moments().size()];
  const std::unique_ptr<Bot> bot = kBots(1);
  for (const Message message :
       {Message(moment.scene), message_of(bytes.substr(1)), message_of(moment.message)}) {
    if (message.empty()) continue;
    bot->observe(message);
    if (bot->status().error) return false;
    bot->act();
  }
  return bot->status().warning.empty();
}

std::vector<std::string> stream_seeds() {
  std::vector<std::string> seeds;
  for (const Moment& moment : moments()) seeds.push_back(static_cast<char>(seeds.size()) + moment.message);
  return seeds;
}

}  // namespace crewpilot::test
