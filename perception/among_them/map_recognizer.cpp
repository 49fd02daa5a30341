#include "perception/among_them/map_recognizer.h"

#include "base/files.h"
#include "maps/builtin/builtin.h"
#include "perception/among_them/mapper.h"

namespace crewpilot::among_them {
namespace {

constexpr int kRetryPeriod = 12;                        // Frames between searches of the other maps.
constexpr int kPatience = 2 * kTicksPerSecond;          // With a map that does not fit.
constexpr int kSlowRetryPeriod = 10 * kTicksPerSecond;  // After that.

bool has_ground(const SharedMap& map) { return !map->source.bounds().empty(); }

enum class Reading { kNothing, kScreenOnly, kAll };

Reading reading_of(const Observation& seen) {
  if (seen.screen == Screen::kUnknown) return Reading::kNothing;
  return seen.screen == Screen::kPlaying && !seen.play.fits_map ? Reading::kScreenOnly : Reading::kAll;
}

}  // namespace

MapRecognizer::MapRecognizer(std::vector<SharedMap> maps, bool surveys)
    : maps_(std::move(maps)), surveys_(surveys) {
  for (SharedMap& candidate : maps_) {
    if (candidate->older) older_ = candidate->older;
    // Frames cannot be matched against a map with no picture.
    if (candidate->source.lacks_picture()) candidate = std::make_shared<const Map>(art_only(builtin_art()));
  }
  take_up(0, std::make_unique<Perceiver>(maps_.at(0)));
}

void MapRecognizer::take_up(std::size_t map, std::unique_ptr<Perceiver> perceiver) {
  if (before_change_) before_change_();
  perceiver_ = std::move(perceiver);
  std::swap(maps_[0], maps_[map]);
  if (surveys_ && !has_ground(maps_[0])) perceiver_->begin_survey();
}

void MapRecognizer::give_up_maps(const Frame& frame) {
  given_up_ = names();
  const auto bare = static_cast<std::size_t>(
      std::ranges::find_if(maps_,
                           [&](const SharedMap& other) {
                             return !has_ground(other) && other->source.art == map()->source.art;
                           }) -
      maps_.begin());
  if (bare == maps_.size()) maps_.push_back(std::make_shared<const Map>(art_only(map()->source.art)));
  take_up(bare, std::make_unique<Perceiver>(maps_[bare]));
  perceiver_->see(frame);
}

bool MapRecognizer::is_settled() const { return mapper() != nullptr && unplaced_ >= kPatience; }

// Switches to `rival_map` if that explains more of the frame than the present map does.
bool MapRecognizer::try_map(const SharedMap& rival_map, const Frame& frame) {
  auto rival = std::make_unique<Perceiver>(rival_map);
  const Observation& theirs = rival->see(frame);
  if (reading_of(theirs) <= reading_of(observation())) return false;
  // A plain floor fits many maps, and is no reason to drop a chart.
  if (is_settled() && theirs.screen == Screen::kPlaying && !theirs.play.exact) return false;
  const auto index = static_cast<std::size_t>(std::ranges::find(maps_, rival_map) - maps_.begin());
  if (index == maps_.size()) maps_.push_back(rival_map);
  take_up(index, std::move(rival));
  return true;
}

void MapRecognizer::try_older_maps(const Frame& frame) {
  const auto accepts = [&](const SharedMap& older) {
    return std::ranges::count(maps_, older) == 0 && try_map(older, frame);
  };
  if (reading_of(observation()) == Reading::kNothing) older_->offer(OlderMaps::Need::kArt, frame, accepts);
  if (reading_of(observation()) == Reading::kScreenOnly)
    older_->offer(OlderMaps::Need::kGround, frame, accepts);
}

const Observation& MapRecognizer::see(const Frame& frame, std::optional<WorldPos> expected) {
  const bool is_unread = reading_of(perceiver_->see(frame, expected)) == Reading::kNothing;
  const int misses = is_unread ? unread_ : unplaced_;
  if (misses % (is_settled() && !is_unread ? kSlowRetryPeriod : kRetryPeriod) == 0) {
    for (std::size_t i = 1; i < maps_.size() && reading_of(observation()) != Reading::kAll; ++i)
      try_map(maps_[i], frame);
    // One odd frame, on a map that has fitted before, is not worth reading the disk for.
    if (older_ && (misses > 0 || !placed_any_)) try_older_maps(frame);
  }
  const Screen screen = observation().screen;
  if (older_ && (screen == Screen::kLobby || screen == Screen::kRoleReveal)) older_->start_over();
  const Reading reading = reading_of(observation());
  placed_any_ = placed_any_ || (screen == Screen::kPlaying && reading == Reading::kAll);
  read_any_ = read_any_ || reading != Reading::kNothing;
  unread_ = reading == Reading::kNothing ? unread_ + 1 : 0;
  if (screen == Screen::kPlaying) unplaced_ = reading == Reading::kAll ? 0 : unplaced_ + 1;
  if (surveys_ && unplaced_ >= kPatience && has_ground(map())) give_up_maps(frame);
  was_lost_ = was_lost_ || mismatch(kTicksPerSecond) == Mismatch::kGround;
  return observation();
}

std::string MapRecognizer::warning() const {
  if (surveys_) return why_unmapped();
  const Mismatch worst = was_lost_ ? Mismatch::kGround : mismatch(1);
  return worst == Mismatch::kNone ? "" : describe(worst);
}

std::optional<Error> MapRecognizer::error() const {
  if (!surveys_ || mismatch(kPatience) != Mismatch::kArt) return std::nullopt;
  return Error{Error::Kind::kBadInput, describe(Mismatch::kArt)};
}

std::string MapRecognizer::names() const {
  return std::ranges::count_if(maps_, has_ground) <= 1
             ? fmt::format("the map \"{}\"", printable(map()->source.name))
             : "the built-in map or any cached one";
}

std::string MapRecognizer::why_unmapped() const {
  if (mapper() == nullptr || unplaced_ == 0) return "";
  constexpr std::string_view kSo = "so it learns the ship as it plays";
  if (!map()->source.charts.empty()) {
    if (mapper()->has_recognised() || unplaced_ < kSlowRetryPeriod) return "";
    return fmt::format("the frames do not match what was learned before, {}", kSo);
  }
  if (given_up_.empty()) return fmt::format("it has no map, {}", kSo);
  return fmt::format("the frames do not match {}, {}; it plays better with --map and the game's data folder",
                     given_up_, kSo);
}

MapRecognizer::Mismatch MapRecognizer::mismatch(int frames) const {
  if (!read_any_ && unread_ >= frames) return Mismatch::kArt;
  return unplaced_ >= frames && !map()->source.bounds().empty() ? Mismatch::kGround : Mismatch::kNone;
}

std::string MapRecognizer::describe(Mismatch mismatch) const {
  return fmt::format("the frames do not match {}: {}; give --map the data folder of the game that drew them",
                     names(), mismatch == Mismatch::kArt ? "no screen can be read" : "no position fits them");
}

}  // namespace crewpilot::among_them
