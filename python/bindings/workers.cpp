#include "python/bindings/workers.h"

#include "python/bindings/interpreter.h"

#include <mutex>
#include <nlohmann/json.hpp>

#include "base/json_line.h"
#include "python/bindings/forked.h"

namespace crewpilot::python {
namespace {

using Json = nlohmann::ordered_json;

bool has_script(selfplay::Batch& batch) {
  for (selfplay::Setup& setup : batch.setups) {
    for (const selfplay::Contestant* who : setup.contestants()) {
      if (who->make_bot && Json::parse(who->identity).contains("code")) return true;
    }
  }
  return false;
}

class Workers {
 public:
  explicit Workers(const selfplay::Batch& batch)
      : players_(batch.setups.begin(), batch.setups.end()), wrap_(batch.hooks.wrap) {}

  Result<void> add() {
    return Forked::start([this](const std::string& request, const Forked::Abandoned& abandoned) {
             const Json game = Json::parse(request);
             return players_.at(game[0])
                 .play(game[1], {abandoned, wrap_})
                 .map([](const selfplay::Played& played) {
                   return json_line(Json::array({played.line, played.warnings, played.crashes}));
                 });
           })
        .map([this](std::unique_ptr<Forked> worker) { idle_.push_back(std::move(worker)); });
  }

  // As many threads may call it at once as there are workers.
  Result<selfplay::Played> play(const selfplay::ScheduledGame& game, const selfplay::PlayHooks& hooks) {
    std::unique_lock lock(mutex_);
    std::unique_ptr<Forked> worker = std::move(idle_.back());
    idle_.pop_back();
    lock.unlock();
    const Result<std::string> reply =
        worker->ask(Json::array({game.setup, game.seed}).dump(), hooks.abandoned);
    lock.lock();
    idle_.push_back(std::move(worker));
    if (!reply) return error_of(reply);
    if (reply->empty()) return selfplay::Played{};
    const Json played = Json::parse(*reply);
    return selfplay::Played{played[0], played[1], played[2]};
  }

 private:
  std::vector<selfplay::GamePlayer> players_;
  selfplay::Wrapper wrap_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Forked>> idle_;
};

}  // namespace

Result<void> play_with_workers(selfplay::Batch& batch, const engine::Job& play) {
  if (!has_script(batch)) return play();
  // The thread keeps its state in the interpreter, which each decision would otherwise make anew.
  const nb::gil_scoped_acquire known;
  const nb::gil_scoped_release released;
  const std::int64_t jobs = std::min<std::int64_t>(batch.jobs, batch.games);
  if (jobs <= 1) return play();
  Workers workers(batch);
  for (int job = 0; job < jobs; ++job) {
    if (Result<void> added = workers.add(); !added) return added;
  }
  batch.play_elsewhere = std::bind_front(&Workers::play, &workers);
  Result<void> played = play();
  batch.play_elsewhere = nullptr;
  return played;
}

}  // namespace crewpilot::python
