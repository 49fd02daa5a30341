// Writes one log, on the caller's thread.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>

#include "base/result.h"
#include "record/chunk.h"
#include "record/database.h"
#include "record/decisions.h"

namespace crewpilot::record {

// Encodes each map once, however many logs on however many threads store it.
class MapBlobs {
 public:
  // It lasts as long as the map does.
  const std::string& of(const SharedMap& map);

 private:
  std::mutex mutex_;
  std::map<std::weak_ptr<const Map>, std::string, std::owner_less<>> blobs_;
};

// The file appears with its first chunk, and is a whole log at every moment after that.
class LogWriter {
 public:
  // If `path` is taken, the log gets "-2", "-3" and so on before its extension. `maps` must outlive it.
  // `on_created`, if set, is called with the path that it got.
  LogWriter(std::filesystem::path path, LogInfo info, MapBlobs& maps,
            std::function<void(const std::filesystem::path&)> on_created = {});

  // Only keeps it, until the next flush.
  void add(Entry entry);
  // finish() writes it.
  void set_result(std::string line) { info_.result = std::move(line); }
  [[nodiscard]] int unwritten() const { return static_cast<int>(ticks_.size()); }
  // Writes what was added, as one chunk. If someone is reading the file, it does not wait for them: the
  // commit is left to a later call. After an error the log holds what it did before, and must not be flushed
  // again.
  Result<void> flush(ChunkEncoder& encoder);
  // The last flush, which does wait.
  Result<void> finish(ChunkEncoder& encoder);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  Result<void> write(ChunkEncoder& encoder, bool wait);
  void create(ChunkEncoder& encoder);
  void open(const std::filesystem::path& path, Database::Mode mode);
  void insert(ChunkEncoder& encoder);

  std::filesystem::path path_;
  LogInfo info_;
  MapBlobs* blobs_;
  std::function<void(const std::filesystem::path&)> on_created_;
  std::optional<Database> db_;
  DecisionFinder decisions_;
  StreamState stream_{info_};

  std::vector<Tick> ticks_;
  std::vector<Event> events_;
  std::vector<std::pair<int, SharedMap>> maps_;
};

// A player's name as part of a file's: letters, digits, '-' and '_', and never empty or long.
std::string safe_name(std::string_view name);

}  // namespace crewpilot::record
