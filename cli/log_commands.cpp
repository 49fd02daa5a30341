#include "cli/options.h"
#include "engine/logs/export.h"
#include "engine/logs/perceive.h"
#include "engine/logs/replay.h"
#include "engine/logs/review.h"
#include "engine/replays/import.h"

namespace crewpilot::cli {
namespace {

constexpr const char* kLoggedGame = "The game that the file must be of (default: whichever it is)";

void add_range_options(CLI::App& c, engine::RangeOptions& range) {
  c.add_option("--from", range.from, "The first frame (default 0)")->transform(whole(0, INT_MAX));
  c.add_option("--to", range.to, "The last frame (default: the log's last)")->transform(whole(0, INT_MAX));
}

void add_dump_options(const Commands& commands, CLI::App& c, review::DumpSettings& dump) {
  ignored_if_empty(c.add_option(
      "--map", dump.map,
      "For a replay or a frame dump: the game's folder or a map (default for a dump: recognised)"));
  c.add_flag("--no-map", dump.no_map, "For a frame dump: use only the sprites and font of the map");
  commands.add_game(c, dump.game, kLoggedGame);
}

void add_seat_option(CLI::App& c, std::optional<int>& seat) {
  c.add_option("--seat", seat, "For a replay: whose view it is, from 0 (default: the first to join)")
      ->transform(whole(0, INT_MAX));
}

void add_import(Commands& commands) {
  const auto o = std::make_shared<engine::ImportOptions>();
  CLI::App& c =
      commands.add("import", "Plays a league's replays again, for their results lines and a log of each seat",
                   "crewpilot import *.bitreplay --map path/to/the/game --results games.jsonl --record logs",
                   [o, &commands] { return engine::import_replays(commands.context, *o, print); });
  c.add_option("REPLAY", o->replays, "Files that a server wrote, as .bitreplay; plain, gzip or zlib")
      ->required();
  ignored_if_empty(c.add_option("--map", o->map, "The game's folder or map file, which a replay only names"));
  not_empty(c.add_option("--results", o->results,
                         "Add a line to this file for each game that it lacks (default: print the lines)"));
  not_empty(c.add_option("--record", o->record, "Write a log for each seat into this folder"));
}

void add_review(Commands& commands) {
  const auto o = std::make_shared<engine::ReviewOptions>();
  CLI::App& c =
      commands.add("review", "Shows a recorded game in a window, with what the bot believed and why it acted",
                   "crewpilot review logs/seed-7-slot-2.sqlite --frame 1500",
                   [o, &commands] { return engine::review_logs(commands.context, *o); });
  c.add_option("LOG", o->logs, "Logs or frame dumps, a replay, or a folder or zip for its newest game")
      ->required();
  c.add_option("--frame", o->frame, "Where to start (default: where play begins)")
      ->transform(whole(0, INT_MAX));
  ignored_if_empty(
      c.add_option("--layers", o->layers, "The map's layers to start with, such as grid,route, or all"));
  add_seat_option(c, o->seat);
  add_dump_options(commands, c, o->dump);
}

void add_export(Commands& commands) {
  const auto o = std::make_shared<engine::ExportOptions>();
  const auto run = [o, &commands] {
    return engine::export_log(commands.context, *o).map([](const std::filesystem::path& path) {
      if (path != "-") progress("wrote " + printable(path.string(), 1000));
    });
  };
  CLI::App& c = commands.add(
      "export", "Writes a recorded game as an HTML story, pictures, a film or data",
      "crewpilot export logs/seed-7-slot-2.sqlite --from 1400 --to 1600 --overlays -o kill.gif", run);
  not_empty(
      c.add_option("LOG", o->log, "A log, a replay or a frame dump, or a folder or zip for its newest game"))
      ->required();
  ignored_if_empty(
      c.add_option("-o,--output", o->output,
                   "A file, a folder for PNG frames, or - for stdout (default: named for the log)"));
  ignored_if_empty(
      c.add_option("--format", o->format,
                   "html, png, sheet, gif, mp4, jsonl or raw (default: by the extension, else html)"));
  c.add_option("--frame", o->frame, "Only this frame")->transform(whole(0, INT_MAX));
  add_range_options(c, o->range);
  c.add_option("--every", o->every, "Only every Nth frame")->transform(whole(1, 100'000'000));
  c.add_flag("--overlays", o->overlays, "Draw the map and the bot's reasons beside each frame");
  ignored_if_empty(
      c.add_option("--layers", o->layers, "The same, with these layers: such as grid,route, or all"));
  c.add_option("--scale", o->scale, "Enlarge the frames (default 1, and 4 for a film)")
      ->transform(whole(1, 16));
  c.add_flag("--force", o->force, "Replace files that are there already");
  add_seat_option(c, o->seat);
  add_dump_options(commands, c, o->dump);
}

void add_replay(Commands& commands) {
  const auto o = std::make_shared<engine::ReplayOptions>();
  CLI::App& c =
      commands.add("replay", "Runs the bot again on a log's frames, and shows the first answer that differs",
                   R"(crewpilot replay logs/seed-7-slot-2.sqlite --policy '{"listen_ticks": 10}')",
                   [o, &commands] { return engine::replay(commands.context, *o, print); });
  c.add_option("LOG", o->logs, "Logs, or folders or zips of them")->required();
  json_text(ignored_if_empty(c.add_option("--policy", o->policy, "Another policy than the log's own")));
  commands.add_game(c, o->game, kLoggedGame);
  add_range_options(c, o->range);
  not_empty(c.add_option("--cut", o->cut, "Write the range as a small log that replays by itself"));
  c.add_flag("--fresh", o->fresh, "Cut with no lead-in, and with the answers that a new bot gives now");
}

void add_perceive(Commands& commands) {
  const auto o = std::make_shared<engine::PerceiveOptions>();
  CLI::App& c =
      commands.add("perceive", "Prints what the bot sees in each frame of a file, as a line of JSON",
                   "crewpilot perceive --map path/to/the/game frames.bin.zst",
                   [o, &commands] { return engine::perceive(commands.context, *o, print); });
  not_empty(
      c.add_option(
          "FILE", o->file,
          "A log or a zip of logs; or a dump of frames or of a stream, plain, zstd or gzip; - for stdin"))
      ->required();
  ignored_if_empty(c.add_option(
      "--map", o->dump.map, "A pack, a map's JSON or the game's folder (default: the log's, or recognised)"));
  c.add_flag("--no-map", o->dump.no_map, "Use only the sprites and font of the map");
  commands.add_game(c, o->dump.game, kLoggedGame);
}

}  // namespace

void add_log_commands(Commands& commands) {
  for (const auto add : {add_import, add_review, add_export, add_replay, add_perceive}) add(commands);
}

}  // namespace crewpilot::cli
