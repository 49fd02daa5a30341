#include "record/log_writer.h"

#include "maps/packs/pack.h"
#include "record/draft.h"
#include "record/schema.h"
#include "record/tick_json.h"

namespace crewpilot::record {
namespace {
namespace fs = std::filesystem;

constexpr int kLastWaitMs = 10'000;

std::optional<std::int64_t> x_of(std::optional<WorldPos> p) {
  return p ? std::optional<std::int64_t>(p->x) : std::nullopt;
}
std::optional<std::int64_t> y_of(std::optional<WorldPos> p) {
  return p ? std::optional<std::int64_t>(p->y) : std::nullopt;
}

}  // namespace

const std::string& MapBlobs::of(const SharedMap& map) {
  const std::lock_guard lock(mutex_);
  // A bot that gets its map from the server has a new one for each game.
  std::erase_if(blobs_, [](const auto& entry) { return entry.first.expired(); });
  std::string& blob = blobs_[map];
  if (blob.empty()) blob = encode_source(map->source);
  return blob;
}

LogWriter::LogWriter(fs::path path, LogInfo info, MapBlobs& maps,
                     std::function<void(const fs::path&)> on_created)
    : path_(std::move(path)), info_(std::move(info)), blobs_(&maps), on_created_(std::move(on_created)) {}

void LogWriter::add(Entry entry) {
  if (entry.map) maps_.emplace_back(entry.tick.number, std::move(entry.map));
  std::ranges::move(entry.events, std::back_inserter(events_));
  ticks_.reserve(Chunk::kUsualTicks);
  ticks_.push_back(std::move(entry.tick));
}

Result<void> LogWriter::flush(ChunkEncoder& encoder) { return write(encoder, false); }

Result<void> LogWriter::finish(ChunkEncoder& encoder) {
  Result<void> written = write(encoder, true);
  db_.reset();
  return written;
}

Result<void> LogWriter::write(ChunkEncoder& encoder, bool wait) {
  try {
    if (!db_ && !ticks_.empty()) create(encoder);
    if (!db_) return {};
    db_->wait_for_locks(wait ? kLastWaitMs : 0);
    if (!ticks_.empty()) {
      if (!db_->in_transaction()) db_->run("BEGIN IMMEDIATE");
      insert(encoder);
    }
    if (wait && !info_.result.empty())
      db_->prepare("INSERT INTO result VALUES (?)").with(info_.result).step();
    if (db_->in_transaction()) db_->run("COMMIT");
    return {};
  } catch (const std::runtime_error& error) {
    const auto* sql = dynamic_cast<const SqlError*>(&error);
    // A reader only holds up the commit. Another writer holds up the ticks, which must fit in one chunk.
    if (sql != nullptr && sql->busy && !wait && unwritten() < Chunk::kMostTicks / 2) return {};
    db_.reset();
    return failure("{}: cannot write it: {}; check the folder and its free space", path_.string(),
                   error.what());
  }
}

// A commit must survive the process, not the machine: syncing 200 logs every second would stall them all.
void LogWriter::open(const fs::path& path, Database::Mode mode) {
  db_.emplace(path, mode);
  db_->wait_for_locks(kLastWaitMs);
  db_->run("PRAGMA page_size = 1024; PRAGMA synchronous = OFF; PRAGMA cache_size = 32");
}

void LogWriter::create(ChunkEncoder& encoder) {
  Draft draft(path_);
  open(draft.path(), Database::Mode::kCreate);
  db_->run(
      fmt::format("PRAGMA journal_mode = MEMORY; BEGIN; PRAGMA application_id = {}; PRAGMA user_version = {}",
                  kApplicationId, stream_.history ? kStreamLogVersion : kFirstLogVersion)
          .c_str());
  db_->run(kSchema);
  for_each_key(info_, [&](std::string_view key, const auto& value) {
    db_->prepare("INSERT INTO meta VALUES (?, ?)").with(key, fmt::format("{}", value)).step();
  });
  insert(encoder);
  db_->run("COMMIT");
  db_.reset();

  const fs::path wanted = path_;
  for (int copy = 2;; ++copy) {
    // SQLite would apply a journal that a deleted log left behind to the new one.
    std::error_code error;
    if (!fs::exists(path_.string() + "-journal", error)) {
      error = draft.publish(path_, false);
      if (!error) break;
      if (error != std::errc::file_exists) throw std::system_error(error);
    }
    path_.replace_filename(fmt::format("{}-{}{}", wanted.stem().string(), copy, wanted.extension().string()));
  }
  if (on_created_) on_created_(path_);
  open(path_, Database::Mode::kWrite);
}

void LogWriter::insert(ChunkEncoder& encoder) {
  for (const auto& [frame, map] : maps_) {
    db_->prepare("INSERT INTO maps VALUES (?, ?)").with(frame, Blob{blobs_->of(map)}).step();
  }
  const Chunk chunk = encoder.encode(ticks_, &stream_);
  db_->prepare("INSERT INTO chunks VALUES (?, ?, ?, ?)")
      .with(chunk.first, chunk.count, Blob{chunk.pixels}, Blob{chunk.ticks})
      .step();
  for (const Event& e : events_) {
    db_->prepare("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?)")
        .with(e.frame, e.kind, e.who, e.whom, x_of(e.at), y_of(e.at), e.text, e.truth ? 1 : 0)
        .step();
  }
  for (const Tick& tick : ticks_) {
    const std::optional<Decision> d = decisions_.see(tick);
    if (!d) continue;
    db_->prepare("INSERT INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?, ?)")
        .with(d->frame, d->stage, d->reason, scores_json(d->scores), x_of(d->at), y_of(d->at), x_of(d->goal),
              y_of(d->goal))
        .step();
  }
  maps_.clear();
  ticks_.clear();
  events_.clear();
}

std::string safe_name(std::string_view name) {
  constexpr std::size_t kLongest = 48;
  std::string safe(name.substr(0, kLongest));
  for (char& c : safe) {
    const bool plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-';
    if (!plain) c = '_';
  }
  return safe.empty() ? "bot" : safe;
}

}  // namespace crewpilot::record
