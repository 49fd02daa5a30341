#include "review/replay.h"

#include "base/files.h"
#include "bot/policy_file.h"
#include "bot/recording/recorder.h"
#include "record/log_writer.h"
#include "review/draw/grid_view.h"
#include "review/wording.h"

namespace crewpilot::review {
namespace {

using record::Entry;
using record::FrameRange;
using record::Tick;

std::string describe(std::string_view label, const Tick& tick, bool with_scores) {
  const record::Mind& mind = tick.mind;
  std::string lines = fmt::format("  {:<8}{}", label, names_of(tick.buttons));
  if (!tick.chat.empty()) lines += fmt::format(", and says \"{}\"", printable(tick.chat, 400));
  lines += fmt::format("\n          {}: {}", printable(mind.stage), printable(mind.reason));
  if (mind.position) lines += fmt::format("\n          at {}, {}", mind.position->x, mind.position->y);
  if (mind.aim) lines += fmt::format(", steering for {}, {}", mind.aim->x, mind.aim->y);
  if (!mind.route.empty())
    lines += fmt::format(", bound for {}, {}", mind.route.back().x, mind.route.back().y);
  if (!with_scores) return lines;
  for (const record::Score& score : mind.scores)
    lines += fmt::format("\n          {:>7}  {}", number_text(score.value), printable(score.name));
  return lines;
}

// With `start` as frame 0.
std::vector<record::Event> answers_in(record::Track& track, int start) {
  std::vector<record::Event> answers;
  for (const record::Event& event : track.events()) {
    if (event.kind == kAnswerEvent && event.frame >= start) answers.emplace_back(event).frame -= start;
  }
  return answers;
}

}  // namespace

Result<std::vector<SharedMap>> maps_of(record::Track& track, std::string_view name, BakedMaps& baked_maps,
                                       int from) {
  std::vector<SharedMap> maps;
  for (const auto& [frame, stored] : track.maps()) {
    const Result<SharedMap> map = baked_maps.baked(stored);
    if (!map) return bad_input("{}: its map cannot be baked: {}", name, map.error().message);
    if (frame <= from) maps.clear();
    if (std::ranges::count(maps, *map) == 0) maps.push_back(*map);
  }
  if (maps.empty()) return bad_input("{}: the log is damaged, and has lost its map; copy it again", name);
  return maps;
}

Result<Replayer> Replayer::open(SeatLog seat_log, BakedMaps& baked_maps, std::optional<LoadedPolicy> policy) {
  const Result<LoadedPolicy> chosen =
      policy ? *std::move(policy)
             : parse_policy(*seat_log.game, {seat_log.track->info().settings, "its settings"});
  if (!chosen)
    return bad_input("{}: give --policy, since this crewpilot refuses {}", seat_log.name,
                     chosen.error().message);
  return Replayer(std::move(seat_log), baked_maps, *chosen);
}

Result<std::unique_ptr<Bot>> Replayer::new_bot(int start) {
  return (log_.game->bots_need_maps ? maps_of(*log_.track, log_.name, *baked_maps_, start) : MapList{})
      .map([&](const MapList& maps) {
        std::unique_ptr<Bot> bot = policy_.make_bot(maps, log_.track->info().seed);
        if (auto* scripted = dynamic_cast<ScriptedBot*>(bot.get()))
          scripted->recall(answers_in(*log_.track, start));
        return bot;
      });
}

Result<Replayed> Replayer::run(FrameRange checked, int start) {
  const Result<std::unique_ptr<Bot>> made = new_bot(start);
  if (!made) return error_of(made);
  Bot& bot = **made;
  Replayed replayed;
  for (int frame = start; frame <= checked.to && !replayed.difference; ++frame) {
    const Tick* logged = log_.track->at(frame);
    if (logged == nullptr) break;
    if (frame == start) {
      bot.observe(log_.track->whole_message(frame));
    } else {
      bot.observe(logged->message);
    }
    ++replayed.frames;
    if (!logged->acted) continue;
    const Action action = bot.act();
    if (frame < std::max(checked.from, log_.track->info().lead_in)) continue;
    ++replayed.compared;
    if (action.buttons == logged->buttons && action.chat == logged->chat) continue;
    Entry now{{.number = frame, .buttons = action.buttons, .chat = action.chat}};
    bot.describe(now);
    replayed.difference = {*logged, std::move(now.tick)};
  }
  return replayed;
}

Result<void> Replayer::copy(FrameRange range, record::Sink& sink) {
  const auto& maps = log_.track->maps();
  const record::GridSnapshot first_grid = grid_at(*log_.track, range.from);
  std::int64_t began = 0;
  return log_.track->for_each_message(range, 1, [&](const Tick& tick, Message message) {
    Entry entry{tick};
    entry.tick.message.assign(message.begin(), message.end());
    if (tick.number == range.from) began = tick.ms;
    for (const auto& [frame, map] : maps) {
      if (std::max(frame, range.from) == tick.number) entry.map = map;
    }
    for (const record::Event& event : log_.track->events_in({tick.number, tick.number}))
      entry.events.emplace_back(event).frame -= range.from;
    for (record::Sighting& sighting : entry.tick.mind.sightings) {
      if (sighting.frame) *sighting.frame -= range.from;
    }
    // The frames before the cut may have had the only grid for some time.
    if (tick.number == range.from) entry.tick.mind.grid = first_grid;
    entry.tick.number -= range.from;
    entry.tick.ms -= began;
    sink.add(std::move(entry));
    return Result<void>();
  });
}

Result<void> Replayer::perform(FrameRange range, record::Sink& sink) {
  Result<std::unique_ptr<Bot>> made = new_bot(range.from);
  if (!made) return error_of(made);
  const auto open = [&] {
    std::vector<std::unique_ptr<record::Sink>> sinks;
    sinks.push_back(std::make_unique<record::CallbackSink>([&](Entry entry) {
      if (const Tick* logged = log_.track->at(range.from + entry.tick.number))
        entry.tick.truth = logged->truth;
      sink.add(std::move(entry));
    }));
    return sinks;
  };
  Recorder recorder(*std::move(made), open, false);
  return log_.track->for_each_message(range, 1, [&](const Tick& tick, Message message) {
    const bool acted = tick.acted;
    recorder.observe(StoredMessage(message.begin(), message.end()));
    if (acted) recorder.act();
    return Result<void>();
  });
}

Result<Replayer::Cut> Replayer::cut(FrameRange range, bool fresh, const std::filesystem::path& path,
                                    const std::string& build) {
  Cut cut;
  for (; !fresh; cut.lead_in = std::min(range.from, std::max(kTicksPerSecond, 2 * cut.lead_in))) {
    const Result<Replayed> replayed = run(range, range.from - cut.lead_in);
    if (!replayed) return error_of(replayed);
    cut.replays = !replayed->difference;
    if (cut.replays || cut.lead_in == range.from) break;
  }
  const FrameRange kept{range.from - cut.lead_in, range.to};
  for (int frame = kept.from; frame <= kept.to; ++frame) {
    if (log_.track->at(frame) == nullptr)
      return bad_input("{}: frame {} is damaged; cut another range", log_.name, frame);
  }

  record::LogInfo info = log_.track->info();
  info.server = info.match = info.result = "";  // It is no longer one of a game's logs.
  info.lead_in = fresh ? 0 : std::max(cut.lead_in, info.lead_in - kept.from);
  info.policy = policy_.label;
  info.settings = policy_.json;
  if (fresh) info.build = build;
  record::MapBlobs blobs;
  record::ChunkEncoder encoder;
  record::LogWriter writer(path, std::move(info), blobs);
  Result<void> written;
  record::CallbackSink sink([&](Entry entry) {
    if (!written) return;
    writer.add(std::move(entry));
    if (writer.unwritten() >= record::Chunk::kUsualTicks) written = writer.flush(encoder);
  });
  return (fresh ? perform(kept, sink) : copy(kept, sink))
      .and_then([&] { return written ? writer.finish(encoder) : written; })
      .map([&] { return cut; });
}

std::string describe(const Difference& difference) {
  const Tick& logged = difference.logged;
  return fmt::format("first difference at frame {} ({}), on the {} screen\n{}\n{}", logged.number,
                     clock_text(logged.number), printable(logged.mind.screen),
                     describe("logged", logged, true),
                     describe("now", difference.now, difference.now.mind.scores != logged.mind.scores));
}

}  // namespace crewpilot::review
