#include "bot/among_them/unmapped/pack_learner.h"

#include <dirent.h>
#include <sys/file.h>

#include "base/bytes.h"
#include "base/files.h"
#include "bot/among_them/policy_bot.h"
#include "bot/script.h"
#include "maps/importing/import.h"
#include "maps/packs/pack.h"
#include "perception/among_them/mapper.h"

namespace crewpilot::among_them {
namespace {
namespace fs = std::filesystem;

// Nothing if there is no file yet, or nothing in it to lose.
Result<std::optional<MapSource>> read_learned(const fs::path& file) {
  std::error_code ignored;
  if (!fs::exists(file, ignored)) return std::nullopt;
  if (!fs::is_regular_file(file, ignored))
    return bad_input("{}: it is not a file; give --learn the name of a pack to keep", file.string());
  if (fs::is_empty(file, ignored)) return std::nullopt;
  const Result<std::string> bytes = read_file(file, kMaxMapFileBytes);
  if (!bytes) return error_of(bytes);
  if (!is_pack(*bytes))
    return bad_input("{}: it exists and is not a map pack; give --learn another name", file.string());
  Result<MapSource> source = decode_source(*bytes, file.string());
  if (!source) return error_of(source);
  if (source->charts.empty())
    return bad_input("{}: it is a whole map, which has nothing to learn; give --learn another name",
                     file.string());
  return *std::move(source);
}

// Keeps other processes from saving there. The pack cannot hold the lock itself, since it is replaced. On a
// file system that has no such locks, it does nothing.
auto lock_folder_of(const fs::path& file) {
  std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir((link_target(file).parent_path() / ".").c_str()),
                                             closedir);
  while (folder && flock(dirfd(folder.get()), LOCK_EX) != 0 && errno == EINTR) continue;
  return folder;
}

// Oldest first, so that the newest ends up first.
void file_all(Atlas charts, Atlas& atlas) {
  for (; !charts.empty(); charts.pop_back()) file_chart(std::move(charts.back()), atlas);
}

}  // namespace

Result<std::shared_ptr<MapLearner>> PackLearner::open(const fs::path& file, std::vector<SharedMap> maps,
                                                      Notify warn) {
  if (file.empty()) return bad_input("--learn is empty; name a pack");
  const auto stored = read_learned(file);
  if (!stored) return error_of(stored);
  auto learner = std::make_shared<PackLearner>();
  if (const Result<void> writable = check_writable(file); !writable) return error_of(writable);
  learner->file_ = file;
  learner->warn_ = std::move(warn);
  learner->maps_ = std::move(maps);

  std::string charts = *stored ? (*stored)->charts : "";
  for (const SharedMap& map : learner->maps_) {
    if (map->source.charts.empty() || map->source.charts == charts) continue;
    Atlas atlas = decode_atlas(map->source.charts);
    file_all(decode_atlas(charts), atlas);
    charts = encode_atlas(atlas);
    learner->is_behind_ = true;
  }
  if (!charts.empty()) learner->offer(*stored ? (*stored)->art : learner->maps_.at(0)->source.art, charts);
  return learner;
}

// Gives new bots the charts, with each set of art that the frames may turn out to have.
void PackLearner::offer(const Art& art, const std::string& charts) {
  charts_ = charts;
  std::vector<SharedMap> offered;
  const auto add = [&](const Art& some) {
    const auto has_it = [&](const SharedMap& map) {
      return !map->source.charts.empty() && map->source.art == some;
    };
    if (std::ranges::none_of(offered, has_it))
      offered.push_back(std::make_shared<const Map>(charted(some, charts)));
  };
  std::ranges::copy_if(maps_, std::back_inserter(offered),
                       [](const SharedMap& map) { return !map->source.bounds().empty(); });
  for (const SharedMap& map : maps_) add(map->source.art);
  add(art);
  maps_ = std::move(offered);
}

// It reads the file again, since another process may have added to it.
void PackLearner::keep(const Art& art, const Mapper& mapper) {
  Atlas learned = mapper.learned();
  if (learned.empty()) return;
  const std::lock_guard lock(mutex_);
  const auto others_wait = lock_folder_of(file_);
  const auto stored = read_learned(file_);
  const bool is_stored = stored && *stored;
  Atlas atlas = decode_atlas(is_stored ? (*stored)->charts : charts_);
  if (is_stored && is_behind_) file_all(decode_atlas(charts_), atlas);
  file_all(std::move(learned), atlas);
  offer(art, encode_atlas(atlas));

  const bool had_failed = !saved_;
  saved_ = stored ? replace_file(file_, encode_pack(charted(art, charts_)))
                  : failure("{}", stored.error().message);
  if (!saved_ && !had_failed) warn_(saved_.error().message);
  is_behind_ = !saved_;
  has_learned_ = true;
}

BotFactory PackLearner::bots_for(const LoadedPolicy& policy) {
  return [learner = shared_from_this(), make = policy.make_bot](std::uint64_t seed) {
    const std::lock_guard lock(learner->mutex_);
    std::unique_ptr<Bot> bot = make(learner->maps_, seed);
    auto* scripted = dynamic_cast<ScriptedBot*>(bot.get());
    dynamic_cast<PolicyBot&>(scripted != nullptr ? scripted->body() : *bot)
        .report_to([learner](const Art& art, const Mapper& mapper) { learner->keep(art, mapper); });
    return bot;
  };
}

std::string PackLearner::id() const {
  const std::lock_guard lock(mutex_);
  return charts_.empty() ? "from nothing" : fmt::format("from {:08x}", checksum(charts_));
}

Result<void> PackLearner::finish() const {
  const std::lock_guard lock(mutex_);
  if (!has_learned_)
    warn_(fmt::format("{} was not written: no bot played a ship that it had no map of", file_.string()));
  return saved_;
}

}  // namespace crewpilot::among_them
