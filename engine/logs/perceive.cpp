#include "engine/logs/perceive.h"

#include "nav/baking/map_loader.h"
#include "record/log_reader.h"
#include "review/replay.h"

namespace crewpilot::engine {
namespace {

// A log brings its own, unless the user names another.
Result<MapList> maps_to_perceive_with(const PerceiveOptions& options, record::Track* log) {
  if (log == nullptr || !options.dump.map.empty())
    return load_candidates(options.dump.map, options.dump.no_map);
  review::BakedMaps baked_maps;
  Result<MapList> maps = review::maps_of(*log, options.file, baked_maps);
  if (maps && options.dump.no_map)
    return MapList{std::make_shared<const Map>(art_only(maps->back()->source.art))};
  return maps;
}

Result<FramesRead> read_log(record::Track& log, const FrameVisitor& visit) {
  return log
      .for_each_message({0, log.frames() - 1}, 1,
                        [&](const record::Tick& /*tick*/, Message message) { return visit(message); })
      .map([&] {
        return FramesRead{log.frames(), log.damage()};
      });
}

}  // namespace

Result<void> perceive(const Context& context, PerceiveOptions options, const LineSink& on_line) {
  const Result<std::filesystem::path> file = review::chosen_file(options.file);
  if (!file) return error_of(file);
  if (*file != options.file) context.progress("reading " + printable(file->string(), 1000));
  options.file = input_name(*file);
  Result<review::SeatLog> log;
  if (record::is_log(*file)) {
    log = review::open_log(context.games, *file, options.dump.game);
    if (!log) return error_of(log);
    options.dump.game = log->game->name;
  }
  Result<review::Observer> observer;
  const FrameVisitor visit = [&](Message message) -> Result<void> {
    if (!observer->bot) {
      observer = review::make_observer(context.games, options.dump, message, options.file,
                                       [&] { return maps_to_perceive_with(options, log->track.get()); });
      if (!observer) return error_of(observer);
    }
    return observer->observe(message, options.file).and_then([&] {
      return on_line(observer->bot->observation_json());
    });
  };
  const Result<FramesRead> read = log->track ? read_log(*log->track, visit)
                                             : review::read_dump(context.games, *file, options.dump, visit);
  if (!read) return error_of(read);
  if (!read->warning.empty()) context.warn(read->warning);
  if (observer->bot && !observer->bot->status().warning.empty())
    context.warn(fmt::format("{}: {}", options.file, observer->bot->status().warning));
  return {};
}

}  // namespace crewpilot::engine
