#include "selfplay/recording.h"

#include <random>

#include "bot/recording/recorder.h"

namespace crewpilot::selfplay {
namespace {

// Adds to a seat's log what its bot cannot know: the true state, and at the end the results line.
class TruthSink final : public record::Sink {
 public:
  TruthSink(std::unique_ptr<record::Sink> log, Simulation& simulation, int slot, const std::string& line)
      : log_(std::move(log)), simulation_(simulation), slot_(slot), line_(line) {}
  ~TruthSink() override { log_->set_result(line_); }

  void add(record::Entry entry) override {
    simulation_.describe(slot_, entry);
    log_->add(std::move(entry));
  }

 private:
  std::unique_ptr<record::Sink> log_;
  Simulation& simulation_;
  int slot_;
  const std::string& line_;
};

}  // namespace

Wrapper recorded_into(std::shared_ptr<record::Archive> archive, std::string build) {
  // Two runs may record one seed into one folder, and their logs must not be taken for one game's.
  const unsigned run = std::random_device()();
  return [archive = std::move(archive), build = std::move(build), run](std::unique_ptr<Bot> bot,
                                                                       const Seating& seating) {
    const std::string stem = fmt::format("seed-{}-slot-{}", seating.game_seed, seating.seat.slot);
    const std::string& entrant = seating.contestant.entrant;
    const record::LogInfo info{.game = std::string(seating.game.name),
                               .build = build,
                               .name = entrant.empty() ? fmt::format("slot {}", seating.seat.slot) : entrant,
                               .seed = seating.seat.seed,
                               .policy = seating.contestant.label,
                               .settings = seating.contestant.identity,
                               .match = fmt::format("seed {} of run {:08x}", seating.game_seed, run),
                               .definition = &seating.game,
                               .slot = seating.seat.slot};
    const auto open = [=, &simulation = seating.simulation, &line = seating.line, slot = seating.seat.slot] {
      record::LogInfo started = info;
      started.started_ms = unix_ms();
      std::vector<std::unique_ptr<record::Sink>> sinks;
      sinks.push_back(std::make_unique<TruthSink>(archive->begin(stem, started), simulation, slot, line));
      return sinks;
    };
    return std::make_unique<Recorder>(std::move(bot), open, false);
  };
}

}  // namespace crewpilot::selfplay
