#include "record/archive.h"

#include <unistd.h>
#include <atomic>
#include <condition_variable>
#include <csignal>
#include <list>
#include <thread>

#include "record/log_writer.h"
#include "record/schema.h"

namespace crewpilot::record {
namespace {

using Clock = std::chrono::steady_clock;

// A little longer than a whole chunk takes to come from a real server.
constexpr std::chrono::milliseconds kLongestUnwritten{1050};

// What both paces share.
class Folder {
 public:
  explicit Folder(Archive::Settings settings) : settings_(std::move(settings)) {}

  LogWriter writer(const std::string& stem, LogInfo info) {
    return {settings_.folder / (stem + std::string(kLogExtension)), std::move(info), maps_,
            settings_.on_created};
  }
  // Returns whether it went well. Logs tend to fail together, so only the first is named.
  bool check(const Result<void>& written) {
    if (!written && !warned_.exchange(true))
      settings_.warn(written.error().message + "; the recording stops, and the game goes on");
    return written.has_value();
  }
  [[nodiscard]] int most_waiting() const { return settings_.most_waiting; }

 private:
  Archive::Settings settings_;
  MapBlobs maps_;
  std::atomic<bool> warned_ = false;
};

class PatientSink final : public Sink {
 public:
  PatientSink(Folder& folder, LogWriter writer) : folder_(folder), writer_(std::move(writer)) {}
  ~PatientSink() override {
    if (good_) folder_.check(writer_.finish(encoder_));
  }

  void add(Entry entry) override {
    if (!good_) return;
    writer_.add(std::move(entry));
    if (writer_.unwritten() < Chunk::kUsualTicks && Clock::now() < due_) return;
    due_ = Clock::now() + kLongestUnwritten;
    good_ = folder_.check(writer_.flush(encoder_));
  }
  void set_result(const std::string& line) override { writer_.set_result(line); }

 private:
  Folder& folder_;
  LogWriter writer_;
  ChunkEncoder encoder_;
  Clock::time_point due_;
  bool good_ = true;
};

class PatientArchive final : public Archive {
 public:
  explicit PatientArchive(Settings settings) : folder_(std::move(settings)) {}
  std::unique_ptr<Sink> begin(const std::string& stem, LogInfo info) override {
    return std::make_unique<PatientSink>(folder_, folder_.writer(stem, std::move(info)));
  }

 private:
  Folder folder_;
};

class LiveArchive final : public Archive {
 public:
  explicit LiveArchive(Settings settings) : folder_(std::move(settings)), thread_([this] { run(); }) {}
  ~LiveArchive() override {
    {
      const std::lock_guard lock(mutex_);
      ending_ = true;
    }
    wake_.notify_one();
    thread_.join();
  }

  std::unique_ptr<Sink> begin(const std::string& stem, LogInfo info) override {
    const std::lock_guard lock(mutex_);
    return std::make_unique<LiveSink>(*this, logs_.emplace_back(Log{folder_.writer(stem, std::move(info))}));
  }

 private:
  static constexpr std::chrono::milliseconds kRound{50};

  struct Log {
    LogWriter writer;  // Only the writing thread uses these two.
    Clock::time_point due;

    std::list<Entry> inbox;  // The mutex guards these four.
    bool closed = false;     // Its sink is gone.
    bool overrun = false;
    bool failed = false;
  };

  class LiveSink final : public Sink {
   public:
    LiveSink(LiveArchive& archive, Log& log) : archive_(archive), log_(log) {}
    ~LiveSink() override {
      const std::lock_guard lock(archive_.mutex_);
      log_.closed = true;
    }

    void add(Entry entry) override {
      std::list<Entry> node;
      node.push_back(std::move(entry));
      const std::lock_guard lock(archive_.mutex_);
      log_.overrun = log_.overrun || archive_.waiting_ >= archive_.folder_.most_waiting();
      if (log_.overrun || log_.failed) return;
      log_.inbox.splice(log_.inbox.end(), node);
      ++archive_.waiting_;
    }

   private:
    LiveArchive& archive_;
    Log& log_;
  };

  // The mutex is never held while the disk is used.
  void run() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
    ChunkEncoder encoder;
    std::unique_lock lock(mutex_);
    while (!ending_ || !logs_.empty()) {
      wake_.wait_for(lock, kRound, [&] { return ending_; });
      for (auto log = logs_.begin(); log != logs_.end();) {
        std::list<Entry> entries = std::exchange(log->inbox, {});
        const auto count = static_cast<int>(entries.size());
        const bool closed = log->closed || ending_;
        const bool overrun = log->overrun;
        const bool failed = log->failed;
        lock.unlock();
        const bool good = !failed && folder_.check(write(*log, entries, closed, overrun, encoder));
        entries.clear();
        lock.lock();
        waiting_ -= count;
        log->failed = !good;
        log = closed ? logs_.erase(log) : std::next(log);
      }
    }
  }

  static Result<void> write(Log& log, std::list<Entry>& entries, bool closed, bool overrun,
                            ChunkEncoder& encoder) {
    const auto flush = [&] {
      log.due = Clock::now() + kLongestUnwritten;
      return log.writer.flush(encoder);
    };
    for (; !entries.empty(); entries.pop_front()) {
      // The first frame is written at once, so that the log is there from the start.
      const bool is_first = entries.front().tick.number == 0;
      log.writer.add(std::move(entries.front()));
      if (!is_first && log.writer.unwritten() < Chunk::kUsualTicks) continue;
      if (Result<void> written = flush(); !written) return written;
    }
    if (!closed && !overrun) return Clock::now() < log.due ? Result<void>() : flush();
    if (Result<void> written = log.writer.finish(encoder); !written || !overrun) return written;
    return failure("{}: frames come faster than they can be written; use a faster disk or fewer bots",
                   log.writer.path().string());
  }

  Folder folder_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::list<Log> logs_;
  int waiting_ = 0;
  bool ending_ = false;
  std::thread thread_;
};

}  // namespace

Result<std::shared_ptr<Archive>> Archive::open(Settings settings) {
  if (settings.folder.empty()) return bad_input("--record needs the name of a folder");
  std::error_code error;
  std::filesystem::create_directories(settings.folder, error);
  if (!error && access(settings.folder.c_str(), W_OK | X_OK) != 0) error = {errno, std::generic_category()};
  if (error) {
    return bad_input("{}: {}; give --record a folder that can be written", settings.folder.string(),
                     error.message());
  }
  // A limit on file size must fail the write, and not end the process.
  std::signal(SIGXFSZ, SIG_IGN);
  if (settings.pace == Pace::kLive) return std::make_shared<LiveArchive>(std::move(settings));
  return std::make_shared<PatientArchive>(std::move(settings));
}

}  // namespace crewpilot::record
