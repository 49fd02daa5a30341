#include "selfplay/batch.h"

#include <atomic>
#include <charconv>
#include <future>

#include "base/files.h"

namespace crewpilot::selfplay {
namespace {

constexpr int kCrashesTold = 10;

class Runner {
 public:
  Runner(const Batch& batch, ResultsFile* results)
      : batch_(batch),
        results_(results),
        players_(batch.setups.begin(), batch.setups.end()),
        hooks_(batch.hooks) {
    hooks_.abandoned = [this] { return over_ || batch_.hooks.abandoned(); };
  }

  Result<void> run() {
    std::vector<std::future<void>> others;
    for (int job = 1; job < std::min<std::int64_t>(batch_.jobs, batch_.games); ++job)
      others.push_back(std::async(std::launch::async, [this] { work(); }));
    work();
    for (std::future<void>& other : others) other.get();
    return result_;
  }

 private:
  struct Finished {
    ScheduledGame scheduled;
    GameRecord record;
    std::string line;  // Until it is written.
  };
  using Lock = std::unique_lock<std::mutex>;

  void work() {
    Lock lock(mutex_);
    while (next_to_play_ < batch_.games && !hooks_.abandoned()) {
      Result<void> done;
      try {
        done = settle(next_to_play_++, lock).and_then([this] { return report(); });
      } catch (...) {
        over_ = true;
        throw;
      }
      if (done) continue;
      if (result_) result_ = done;
      over_ = true;
    }
  }

  // Puts game `k` among those waiting, unless it is abandoned. The lock is let go while it is played.
  Result<void> settle(std::int64_t k, Lock& lock) {
    const std::optional<ScheduledGame> scheduled = batch_.scheduled(k);
    if (!scheduled) return wait(k, std::nullopt, Batch::How::kPassedOver);
    auto stored = results_ != nullptr ? results_->find(scheduled->setup, scheduled->seed) : std::nullopt;
    if (!stored) return error_of(stored);
    if (*stored) return wait(k, Finished{*scheduled, **std::move(stored)}, Batch::How::kFound);

    lock.unlock();
    const Result<Played> played = batch_.play_elsewhere
                                      ? batch_.play_elsewhere(*scheduled, hooks_)
                                      : players_[scheduled->setup].play(scheduled->seed, hooks_);
    lock.lock();
    if (!played) return error_of(played);
    if (played->line.empty()) return {};
    tell_of(*played);
    Finished game{*scheduled,
                  parse_game({batch_.setups[scheduled->setup].scenario.game}, played->line, "").value(),
                  played->line};
    // A stream cannot be sorted afterwards, so there a line waits for its turn.
    if (results_ != nullptr && !results_->is_stream()) {
      if (Result<void> written = write(game); !written) return written;
    }
    return wait(k, std::move(game), Batch::How::kPlayed);
  }

  Result<void> wait(std::int64_t k, std::optional<Finished> game, Batch::How how) {
    waiting_.emplace(k, std::move(game));
    batch_.on_progress(how);
    return {};
  }

  Result<void> write(Finished& game) {
    if (results_ == nullptr || game.line.empty()) return {};
    return results_->add(game.record, std::exchange(game.line, {}));
  }

  Result<void> report() {
    while (!over_ && waiting_.contains(next_to_report_)) {
      std::optional<Finished> game = std::move(waiting_.extract(next_to_report_++).mapped());
      if (!game) continue;
      if (Result<void> written = write(*game); !written) return written;
      if (!batch_.on_game(game->scheduled, game->record)) over_ = true;
    }
    return {};
  }

  void tell_of(const Played& played) {
    for (const std::string& warning : played.warnings) {
      if (warned_.insert(warning).second) batch_.warn(warning);
    }
    for (const std::string& crash : played.crashes) {
      if (++crashes_ <= kCrashesTold) batch_.warn(crash);
      if (crashes_ == kCrashesTold) batch_.warn("any further crashes are only counted");
    }
  }

  const Batch& batch_;
  ResultsFile* results_;
  std::vector<GamePlayer> players_;
  PlayHooks hooks_;
  std::atomic<bool> over_ = false;

  std::mutex mutex_;  // For the rest, and for the results and the callbacks.
  std::int64_t next_to_play_ = 0, next_to_report_ = 0, crashes_ = 0;
  std::map<std::int64_t, std::optional<Finished>> waiting_;  // For an earlier game to finish.
  std::set<std::string> warned_;
  Result<void> result_;
};

}  // namespace

Result<Shard> parse_shard(const std::string& text) {
  Shard shard{0, 0};
  const char* end = text.data() + text.size();
  const char* slash = std::from_chars(text.data(), end, shard.index).ptr;
  const bool whole = *slash == '/' && std::from_chars(slash + 1, end, shard.count).ptr == end;
  if (whole && shard.index >= 1 && shard.index <= shard.count) return shard;
  return bad_input("--shard: \"{}\" is not a shard; give I/N with I from 1 to N, such as 2/8",
                   printable(text));
}

Result<void> play_batch(const Batch& batch, ResultsFile* results) { return Runner(batch, results).run(); }

}  // namespace crewpilot::selfplay
