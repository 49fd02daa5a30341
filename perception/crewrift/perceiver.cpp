#include "perception/crewrift/perceiver.h"

#include "base/bad_data.h"
#include "game/crewrift/stream_ids.h"
#include "game/crewrift/vocabulary.h"

namespace crewpilot::crewrift {

// Every frame has the tick marker. A stream that opens in the usual way without one may only be cut short.
Recognition recognise(Message message) {
  constexpr std::int16_t kLowestZ = INT16_MIN;
  const std::string_view bytes(reinterpret_cast<const char*>(message.data()), message.size());
  sprite_v1::RecordWriter records;
  records.place({.id = object::kTick, .z = kLowestZ, .sprite = sprite::kTick});
  if (bytes.find(records.bytes()) != std::string_view::npos) return Recognition::kYes;
  records.clear();
  records.begin({kScreenSize, kScreenSize});
  return bytes.starts_with(records.bytes()) ? Recognition::kMaybe : Recognition::kNo;
}

Perceiver::Perceiver(std::shared_ptr<MapStore> maps)
    : maps_(std::move(maps)), map_(std::make_shared<const Map>()) {
  seen_.roster = &roster_.roster();
  seen_.play.viewport = kViewport;
  seen_.play.reserve();
}

void Perceiver::take_up_map() {
  SharedMap sent = maps_->map_of(scene_);
  roster_.read(scene_);
  if (sent == map_) return;
  map_ = std::move(sent);
  seen_.play.learned_sight = &walls_.emplace(map_->scenery.sight()).sight();
  seen_.claims.clear();
}

void Perceiver::forget_game() {
  seen_.role.reset();
  seen_.self.reset();
  seen_.claims.clear();
  play_ = {};
  has_seat_ = false;
}

void Perceiver::read_tick() {
  const sprite_v1::Object* marker = scene_.object(object::kTick);
  seen_.tick = marker != nullptr ? number_after("tick ", scene_.label(*marker)) : std::nullopt;
  if (!seen_.tick) return;
  const std::optional<int> last = std::exchange(last_tick_, seen_.tick);
  if (last > seen_.tick) forget_game();
  if (last && last < seen_.tick)
    seen_.ticks_missed = std::min(*seen_.tick - *last - 1, kDefaultRules.max_ticks);
}

// It reads a shadow only if it has said beforehand that it will, so that self-play need draw no other.
void Perceiver::learn_walls() {
  const WorldPos here = *seen_.play.position;
  const sprite_v1::Object* shadow = scene_.object(object::kShadow);
  const auto is_wanted = [&] { return shadow != nullptr && !walls_->has_seen_from(here); };
  // An old shadow may be from another place, if the message with the newer one was damaged.
  if (wants_shadow_ && is_wanted() && scene_.defined_in(shadow->sprite) > last_damaged_)
    walls_->see(here, sprite_of(scene_, *shadow));
  // Walls matter only for who can see whom.
  wants_shadow_ = is_wanted() && !(seen_.play.players.empty() && seen_.play.bodies.empty());
}

void Perceiver::read(Message message) {
  using among_them::Screen;
  const Result<void> applied = scene_.apply(message);
  seen_.is_first = scene_.defined_in(sprite::kWalkability) == scene_.messages();
  if (!applied) last_damaged_ = scene_.messages();
  if (!applied) throw BadData("{}", applied.error().message);
  if (seen_.is_first || !walls_) take_up_map();
  read_tick();

  seen_.screen = screen_of(scene_);
  if (seen_.screen == Screen::kLobby) forget_game();
  menus_.read(scene_, seen_);
  if (seen_.screen == Screen::kPlaying) {
    play_.read(scene_, map_->source, seen_);
    learn_walls();
  }
  const bool is_watching = seen_.screen == Screen::kSpectator ||
                           (seen_.screen == Screen::kVoting && !seen_.vote.own_seat && !seen_.vote.cursor);
  seen_.lost_seat = has_seat_ && is_watching;
  has_seat_ = has_seat_ || seen_.role || seen_.self;
}

const among_them::Observation& Perceiver::see(Message message, std::optional<WorldPos> /*expected*/) {
  seen_.tick = std::nullopt;
  seen_.ticks_missed = 0;
  seen_.lost_seat = false;
  seen_.ejected.reset();
  seen_.outcome.reset();
  seen_.listed.clear();
  try {
    read(message);
  } catch (const BadData& bad) {
    seen_.screen = among_them::Screen::kUnknown;
    seen_.outcome.reset();
    if (!walls_ && !error_) {
      error_ = failure(
                   "the first message does not give the map: {}; check that it is from a Crewrift server's "
                   "/player",
                   bad.what())
                   .value();
    } else if (warning_.empty()) {
      warning_ = fmt::format("skipping message {}, and any other that is damaged: {}", scene_.messages(),
                             bad.what());
    }
  }
  return seen_;
}

}  // namespace crewpilot::crewrift
