#include "selfplay/replays/replay_logs.h"

namespace crewpilot::selfplay {
namespace {

struct WatchedSeat {
  bool is_left_out = false;
  std::shared_ptr<record::Sink> log;
  std::unique_ptr<Bot> bot;
  std::optional<record::Entry> newest;  // It waits for the next tick, which shows what the player answered.
  int frames = 0;
  std::int64_t first_ms = 0;

  void see(Message message, std::int64_t ms) {
    newest = record::Entry{{.number = frames++,
                            .message = {message.begin(), message.end()},
                            .acted = true,
                            .ms = ms - first_ms}};
    bot->observe(message);
    bot->describe(*newest);
  }

  void answer(Buttons buttons) {
    if (!newest) return;
    newest->tick.buttons = buttons;
    log->add(*std::move(newest));
    newest.reset();
  }
};

}  // namespace

void log_replay(const Replay& replay, const LoadedPolicy& watcher, const std::string& build,
                const OpenSeatLog& open) {
  const std::unique_ptr<Playback> playback = replay.play();
  std::vector<WatchedSeat> seats(replay.names.size());
  const auto begin = [&](int slot, std::int64_t ms) {
    WatchedSeat& seat = seats[slot];
    seat.log = open(slot, {.game = std::string(replay.game->name),
                           .build = build,
                           .name = replay.names[slot],
                           .seed = replay.result.seed,
                           .policy = std::string(kPolicyInReplays),
                           .settings = watcher.json,
                           .match = fmt::format("seed {} of replay {}", replay.result.seed, replay.id),
                           .started_ms = replay.started_ms + ms,
                           .definition = replay.game});
    seat.is_left_out = seat.log == nullptr;
    seat.first_ms = ms;
    if (seat.is_left_out) return;
    seat.bot =
        watcher.make_bot(replay.game->bots_need_maps ? MapList{replay.map} : MapList{}, replay.result.seed);
  };
  for (std::int64_t tick = 1; playback->step(); ++tick) {
    const std::int64_t ms = tick * 1000 / kTicksPerSecond;
    for (int slot = 0; slot < std::ssize(seats); ++slot) {
      WatchedSeat& seat = seats[slot];
      seat.answer(playback->buttons(slot));
      const Message message = seat.is_left_out ? Message() : playback->view(slot);
      if (!message.empty() && !seat.bot) begin(slot, ms);
      if (message.empty() || seat.is_left_out) continue;
      seat.see(message, ms);
      playback->describe(slot, *seat.newest);
    }
  }
  for (WatchedSeat& seat : seats) seat.answer({});
}

}  // namespace crewpilot::selfplay
