#include "perception/among_them/map_recognizer.h"

#include "game/files.h"

namespace crewpilot::among_them {
namespace {

constexpr int kRetryPeriod = 12;  // Frames between searches of the other maps.

enum class Reading { kNothing, kScreenOnly, kAll };

Reading reading_of(const Observation& seen) {
  if (seen.screen == Screen::kUnknown) return Reading::kNothing;
  return seen.screen == Screen::kPlaying && !seen.play.fits_map ? Reading::kScreenOnly : Reading::kAll;
}

}  // namespace

MapRecognizer::MapRecognizer(std::vector<SharedMap> maps)
    : maps_(std::move(maps)), perceiver_(std::make_unique<Perceiver>(maps_.at(0))) {}

const Observation& MapRecognizer::see(const Frame& frame, std::optional<WorldPos> expected) {
  Reading reading = reading_of(perceiver_->see(frame, expected));
  const bool is_due = (reading == Reading::kNothing ? unread_ : unplaced_) % kRetryPeriod == 0;
  for (std::size_t i = 1; is_due && i < maps_.size() && reading != Reading::kAll; ++i) {
    auto rival = std::make_unique<Perceiver>(maps_[i]);
    const Reading theirs = reading_of(rival->see(frame));
    if (theirs <= reading) continue;
    reading = theirs;
    perceiver_ = std::move(rival);
    std::swap(maps_[0], maps_[i]);
  }
  read_any_ = read_any_ || reading != Reading::kNothing;
  unread_ = reading == Reading::kNothing ? unread_ + 1 : 0;
  if (observation().screen == Screen::kPlaying) unplaced_ = reading == Reading::kAll ? 0 : unplaced_ + 1;
  return observation();
}

MapRecognizer::Mismatch MapRecognizer::mismatch(int frames) const {
  if (!read_any_ && unread_ >= frames) return Mismatch::kArt;
  return unplaced_ >= frames && !map()->source.bounds().empty() ? Mismatch::kGround : Mismatch::kNone;
}

std::string MapRecognizer::describe(Mismatch mismatch) const {
  const std::string maps = maps_.size() == 1 ? fmt::format("the map \"{}\"", printable(map()->source.name))
                                             : "the built-in map or any cached one";
  return fmt::format("the frames do not match {}: {}; give --map the data folder of the game that drew them",
                     maps, mismatch == Mismatch::kArt ? "no screen can be read" : "no position fits them");
}

}  // namespace crewpilot::among_them
