#include "record/log_reader.h"

#include <charconv>
#include <fstream>
#include <set>

#include "base/files.h"
#include "game/bitscreen/frame.h"
#include "maps/packs/pack.h"
#include "record/database.h"
#include "record/draft.h"
#include "record/file_kind.h"
#include "record/schema.h"
#include "record/tick_json.h"
#include "record/zip.h"

namespace crewpilot::record {
namespace {
namespace fs = std::filesystem;

constexpr std::size_t kMostScoresBytes = 1 << 16;
constexpr int kLockWaitMs = 5000;
constexpr std::int64_t kMostFrames = std::int64_t{kTicksPerSecond} * 3600 * 24 * 7;
constexpr std::size_t kMostMaps = 1000, kMostMapPixels = std::size_t{256} << 20;  // In all.

int small(std::int64_t value) { return static_cast<int>(std::clamp(value, -kMostFrames, kMostFrames)); }

std::optional<WorldPos> point_in(const Statement& row, int column) {
  if (row.is_null(column)) return std::nullopt;
  return WorldPos{small(row.integer(column)), small(row.integer(column + 1))};
}

// A writer that was killed during a commit leaves a journal, and only a writer can roll that back.
Database::Mode mode_for(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path.string() + "-journal", ignored) ? Database::Mode::kWrite : Database::Mode::kRead;
}

class LogReader final : public Track {
 public:
  // `name` is for messages.
  LogReader(const fs::path& path, std::string name)
      : path_(path), name_(std::move(name)), db_(path, mode_for(path)) {
    db_.wait_for_locks(kLockWaitMs);
    // Despite its name, the first is what lets SQLite read a file that is shorter than its header says.
    db_.run("PRAGMA writable_schema = ON; PRAGMA cell_size_check = ON; PRAGMA query_only = ON");
  }

  void read_info() {
    std::map<std::string, std::string, std::less<>> meta;
    rows("its settings", "SELECT key, value FROM meta",
         [&](const Statement& row) { meta[row.bytes(0)] = row.bytes(1); });
    for_each_key(info_, [&]<class T>(std::string_view key, T& member) {
      const auto found = meta.find(key);
      if (found == meta.end()) return;
      const std::string& text = found->second;
      if constexpr (std::is_same_v<T, std::string>) {
        member = text;
      } else {
        std::from_chars(text.data(), text.data() + text.size(), member);
      }
    });
    if (number("SELECT count(*) FROM sqlite_master WHERE name = 'result'") > 0)
      rows("its result", "SELECT line FROM result",
           [&](const Statement& row) { info_.result = row.bytes(0); });
  }

  Result<void> read_index() {
    if (number("PRAGMA application_id") != kApplicationId) {
      return bad_input("{}: it is a database, but not a crewpilot log; give one that --record made", name_);
    }
    if (const std::int64_t version = number("PRAGMA user_version"); version > kLogVersion) {
      return bad_input("{}: it is a version {} log, and this crewpilot reads up to {}; use a newer one",
                       name_, version, kLogVersion);
    }
    read_info();
    find_end();
    if (is_cut()) lost_.insert("its end");
    if (frames_ > 0) return {};
    return bad_input("{}: the log is damaged, and no frame can be read; copy it again", name_);
  }

  const std::vector<Event>& events() override {
    if (events_) return *events_;
    events_.emplace();
    rows("some events", "SELECT frame, kind, who, whom, x, y, text, truth FROM events",
         [&](const Statement& r) {
           if (!has(r.integer(0))) return;
           events_->push_back({small(r.integer(0)), r.bytes(1), r.bytes(2), r.bytes(3), point_in(r, 4),
                               r.bytes(6), r.integer(7) != 0});
         });
    std::ranges::stable_sort(*events_, {}, &Event::frame);
    return *events_;
  }

  const std::vector<Decision>& decisions() override {
    if (decisions_) return *decisions_;
    decisions_.emplace();
    rows("some decisions", "SELECT frame, stage, reason, scores, x, y, goal_x, goal_y FROM decisions",
         [&](const Statement& r) {
           if (!has(r.integer(0))) return;
           decisions_->push_back({small(r.integer(0)), r.bytes(1), r.bytes(2),
                                  parse_scores(r.bytes(3).substr(0, kMostScoresBytes)), point_in(r, 4),
                                  point_in(r, 6)});
         });
    std::ranges::stable_sort(*decisions_, {}, &Decision::frame);
    return *decisions_;
  }

  const std::map<int, SharedMap>& maps() override {
    if (maps_) return *maps_;
    maps_.emplace();
    std::size_t pixels = 0;
    bool whole = rows("its map", "SELECT frame, source FROM maps", [&](const Statement& row) {
      if (pixels > kMostMapPixels || maps_->size() >= kMostMaps)
        return void(lost_.insert("some of its maps"));
      Result<MapSource> source = decode_source(row.bytes(1), name_);
      if (source) pixels += source->bounds().area() + source->charts.size();
      (*maps_)[small(row.integer(0))] = source ? std::make_shared<Map>(Map{*std::move(source)}) : nullptr;
    });
    whole = whole && std::ranges::none_of(*maps_, [](const auto& entry) { return !entry.second; });
    if (!whole) maps_->clear();
    if (!whole || (maps_->empty() && info_.definition != nullptr && info_.definition->has_maps))
      lost_.insert("its map");
    return *maps_;
  }

  [[nodiscard]] std::string damage() const override {
    if (lost_.empty()) return {};

    return fmt::format("{}: the log is damaged or cut short, and has lost {}; the rest was read", name_,
                       fmt::join(lost_, ", "));
  }

 private:
  // The last chunk that starts by that frame. It is empty if there is none, or it cannot be read.
  Chunk chunk_by(int frame) {
    try {
      Statement query = db_.prepare(
          "SELECT first, count, pixels, ticks FROM chunks WHERE first <= ? ORDER BY first DESC LIMIT 1");
      if (!query.with(frame).step()) return {};
      return {small(query.integer(0)), small(query.integer(1)), query.bytes(2), query.bytes(3)};
    } catch (const SqlError&) {
      return {};
    }
  }

  DecodedChunk load(int frame) override {
    const Chunk chunk = chunk_by(frame);
    DecodedChunk decoded;
    if (frame < chunk.first + chunk.count)
      decoded = decoder_.decode(chunk, [this](int first) { return chunk_by(first); });
    const auto is_foreign = [&](const Tick& tick) {
      return !info_.definition->protocol->accepts(tick.message);
    };
    if (info_.definition != nullptr && std::ranges::any_of(decoded.ticks, is_foreign)) decoded = {};
    if (decoded.ticks.empty()) lost_.insert("some frames");
    if (decoded.base && decoded.base->ticks.empty()) lost_.insert("the art in its pictures");
    return decoded;
  }

  void find_end() {
    std::vector<int> ends;
    const auto note_end = [&](const Statement& row) {
      ends.push_back(small(row.integer(0)) + small(row.integer(1)));
    };
    const auto ends_well = [&] { return (frames_ = ends.back()) > 0 && at(frames_ - 1) != nullptr; };
    rows("its end", "SELECT first, count FROM chunks ORDER BY first DESC LIMIT 1", note_end);
    if (!ends.empty() && ends_well()) return;
    lost_.insert("its end");
    rows("its end", "SELECT first, count FROM chunks", note_end);
    while (!ends.empty() && !ends_well()) ends.pop_back();
    if (ends.empty()) frames_ = 0;
  }

  // Without writable_schema, SQLite refuses a file that lacks whole pages.
  bool is_cut() {
    std::error_code error;
    if (static_cast<std::int64_t>(fs::file_size(path_, error)) % number("PRAGMA page_size") != 0) return true;
    db_.run("PRAGMA writable_schema = OFF");
    const bool whole = rows("its end", "SELECT 1 FROM sqlite_master LIMIT 1", [](const Statement&) {});
    db_.run("PRAGMA writable_schema = ON");
    return !whole;
  }

  [[nodiscard]] bool has(std::int64_t frame) const { return frame >= 0 && frame < frames_; }

  std::int64_t number(const char* sql) {
    Statement query = db_.prepare(sql);
    return query.step() ? query.integer(0) : 0;
  }

  // Visits the rows up to any damage, and returns whether there was none.
  bool rows(std::string_view part, const char* sql, const std::function<void(const Statement&)>& visit) {
    try {
      for (Statement query = db_.prepare(sql); query.step();) visit(query);
      return true;
    } catch (const SqlError&) {
      lost_.insert(part);
      return false;
    }
  }

  fs::path path_;
  std::string name_;
  Database db_;
  ChunkDecoder decoder_;
  std::set<std::string_view> lost_;
  std::optional<std::vector<Event>> events_;
  std::optional<std::vector<Decision>> decisions_;
  std::optional<std::map<int, SharedMap>> maps_;
};

// Empty for a pipe, which is left unread.
std::string first_bytes(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return {};
  std::string head(kFrameBytes, '\0');
  head.resize(std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head)).gcount());
  return head;
}

bool is_database(const fs::path& path) { return first_bytes(path).starts_with(kSqliteMagic); }

Result<std::unique_ptr<Track>> open_file(const fs::path& path, const std::string& name) {
  if (!is_database(path)) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (!error && !std::ifstream(path)) error = {errno, std::generic_category()};
    std::string cause = error ? error.message() : size == 0 ? "the file is empty" : "it is not a log";
    const FileKind kind = kind_of(first_bytes(path));
    if (!kind.may_be_frames) cause += fmt::format(", but {}", kind.name);
    return bad_input("{}: {}; {}", name, cause,
                     kind.fix == kImportIt ? kImportIt : "give a log that --record made");
  }
  try {
    auto reader = std::make_unique<LogReader>(path, name);
    if (const Result<void> read = reader->read_index(); !read) return error_of(read);
    return reader;
  } catch (const SqlError& error) {
    if (mode_for(path) == Database::Mode::kWrite) {
      return bad_input("{}: {}; copy it and its -journal file to a folder that can be written", name,
                       printable(error.what()));
    }
    return bad_input("{}: the log cannot be read: {}; copy it again", name, printable(error.what()));
  }
}

}  // namespace

bool is_log(const fs::path& path) { return path.extension() == kLogExtension || is_database(path); }

Result<std::unique_ptr<Track>> open_log(const fs::path& path) {
  const std::optional<ZipPath> zipped = split_at_zip(path);
  if (!zipped || zipped->inside.empty()) return open_file(path, path.string());
  // The copy is unlinked as soon as it is open. With no temporary folder, it is made in the working one.
  std::error_code ignored;
  const Draft copy(fs::temp_directory_path(ignored) / path.filename());
  return extract(*zipped, copy.path()).and_then([&] { return open_file(copy.path(), path.string()); });
}

std::optional<LogInfo> peek_at_log(const fs::path& path) {
  if (split_at_zip(path)) {
    const auto log = open_log(path);
    return log ? std::optional((*log)->info()) : std::nullopt;
  }
  if (!is_database(path)) return std::nullopt;
  try {
    LogReader reader(path, path.string());
    reader.read_info();
    return reader.info();
  } catch (const SqlError&) {
    return std::nullopt;
  }
}

}  // namespace crewpilot::record
