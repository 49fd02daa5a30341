#include "selfplay/recording.h"

#include <random>

#include "bot/recording/recorder.h"

namespace crewpilot::selfplay {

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
                               .started_ms = unix_ms(),
                               .definition = &seating.game};
    const auto open = [=, &simulation = seating.simulation, slot = seating.seat.slot] {
      const std::shared_ptr<record::Sink> log = archive->begin(stem, info);
      std::vector<std::unique_ptr<record::Sink>> sinks;
      sinks.push_back(std::make_unique<record::CallbackSink>([log, &simulation, slot](record::Entry entry) {
        simulation.describe(slot, entry);
        log->add(std::move(entry));
      }));
      return sinks;
    };
    return std::make_unique<Recorder>(std::move(bot), open, false);
  };
}

}  // namespace crewpilot::selfplay
