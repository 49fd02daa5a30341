#include "tests/robust/fuzz_targets.h"

#include "arena/among_them/config.h"
#include "arena/among_them/replay_player.h"
#include "arena/crewrift/config.h"
#include "arena/crewrift/parts.h"
#include "arena/crewrift/replay_dialect.h"
#include "arena/persephone/config.h"
#include "base/bad_data.h"
#include "base/bytes.h"
#include "base/files.h"
#include "bot/among_them/deduction/chat.h"
#include "bot/persephone/speech.h"
#include "engine/crewrift/definition.h"
#include "game/bitscreen/protocol.h"
#include "maps/importing/aseprite.h"
#include "maps/packs/pack.h"
#include "maps/packs/pack_sections.h"
#include "nav/baking/bake.h"
#include "net/url.h"
#include "record/log_reader.h"
#include "record/packed_file.h"
#include "record/raw_frames.h"
#include "record/tick_json.h"
#include "tests/robust/frame_targets.h"
#include "tests/robust/stream_targets.h"
#include "tests/support/bots.h"
#include "tests/support/game_folder.h"
#include "tests/support/maps.h"
#include "tests/support/replay_writer.h"

namespace crewpilot::test {
namespace {
using Seeds = std::vector<std::string>;

void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

template <class T>
bool accepted(const Result<T>& result) {
  require(result || result.error().kind == Error::Kind::kBadInput, "a refusal is bad input");
  return result.has_value();
}

bool run_aseprite(std::string_view bytes) {
  const Result<Aseprite> file = read_aseprite(bytes, "file");
  // A large canvas only takes longer.
  if (file && file->width * file->height <= 1 << 14) {
    for (const Color pixel : file->flattened().quantized().pixels)
      require(pixel < kColorCount || pixel == kClear, "pixels are colours");
  }
  return accepted(file);
}

Seeds aseprite_seeds() {
  const std::vector layers = {Image(5, 4, 3), Image(5, 4, kClear)};
  return {aseprite_file(layers),
          aseprite_file(layers, {.depth = 32, .new_palette = true, .raw_cels = true, .cel_offset = {-2, 1}})};
}

// The checksum and the compression would turn away nearly every change, so the first byte names a section
// and the rest replaces its plain contents. Past the last section, it replaces all that the checksum covers.
const std::vector<std::pair<std::string, std::string>>& plain_sections() {
  static const auto kSections = [] {
    const SharedMap map = draw_map({"#######", "#TH1B2#", "#.o..T#", "#######"}, 4);
    return std::vector<std::pair<std::string, std::string>>{{"PICT", encode_layers(map->source)},
                                                            {"SPOT", write_places(map->source)},
                                                            {"ARTS", encode_art(map->source.art)},
                                                            {"GRID", encode_ground(*map)},
                                                            {"WAYS", encode_waypoints(*map)}};
  }();
  return kSections;
}

std::string pack_body(std::size_t replaced, std::string_view bytes) {
  ByteWriter body;
  for (std::size_t index = 0; index < plain_sections().size(); ++index) {
    const std::string_view plain = index == replaced ? bytes : plain_sections()[index].second;
    const std::string stream = deflated(plain);
    body.put(plain_sections()[index].first);
    for (const std::size_t field : {std::size_t{1}, plain.size(), stream.size()}) body.u32(field);
    body.put(stream);
  }
  return body.bytes();
}

bool run_pack(std::string_view bytes) {
  if (bytes.empty()) return false;
  const std::size_t replaced = static_cast<unsigned char>(bytes[0]) % (plain_sections().size() + 1);
  bytes.remove_prefix(1);
  const std::string body =
      replaced < plain_sections().size() ? pack_body(replaced, bytes) : std::string(bytes);
  ByteWriter pack;
  pack.put("CREWPACK");
  pack.u32(kPackVersion);
  pack.u32(checksum(body));
  const Result<Map> map = decode_pack(pack.bytes() + body, "pack");
  if (!accepted(map)) return false;
  require(decode_pack(encode_pack(*map), "pack").value().source == map->source,
          "a pack is saved as it was read");
  // As for a pack with no waypoints, or the map in a log.
  if (replaced < 2) accepted(bake(map->source));
  return true;
}

Seeds pack_seeds() {
  Seeds seeds;
  for (const auto& section : plain_sections())
    seeds.push_back(static_cast<char>(seeds.size()) + section.second);
  seeds.push_back(static_cast<char>(seeds.size()) + pack_body(seeds.size(), {}));
  return seeds;
}

std::filesystem::path sample_log() { return sample("v1-log.sqlite"); }

// A file of frames: a log, or a dump.
bool run_log(std::string_view bytes) {
  const TempDir folder;
  const std::filesystem::path file = folder.write("file", bytes);
  if (!record::is_log(file)) {
    int left = 64;  // A small file may hold any number.
    return accepted(read_raw_frames(file,
                                    [&](Message /*frame*/) -> Result<void> {
                                      if (--left == 0) return bad_input("enough");
                                      return {};
                                    },
                                    {&crewrift::definition()}));
  }
  const auto log = record::open_log(file);
  if (!accepted(log)) return false;
  record::Track& track = **log;
  if (track.info().game == crewrift::definition().name) track.expect(crewrift::definition());
  const record::Tick* last = track.at(track.frames() - 1);
  require(last != nullptr && last->number == track.frames() - 1, "a log ends with a frame that can be read");
  static_cast<void>(track.whole_message(track.frames() - 1));
  for (const record::Event& event : track.events())
    require(event.frame < track.frames(), "events are in the log");
  for (const record::Decision& made : track.decisions())
    require(made.frame < track.frames(), "so are decisions");
  require(track.map() != nullptr || !track.damage().empty(), "a lost map is reported");
  return true;
}

Seeds log_seeds() {
  const std::filesystem::path stream_log = sample("v2-crewrift-log.sqlite");
  const std::string message = stream_record(1, record::open_log(stream_log).value()->at(1)->message);
  return {bytes_of(sample_log()), bytes_of(stream_log), std::string(kFrameBytes, 'x'), message + message};
}

// What a log's checksums keep run_log() from reaching.
bool run_tick(std::string_view line) {
  record::Tick tick, again;
  if (!record::parse_json(line, tick)) return false;
  std::string written;
  record::append_json(tick, written);
  require(record::parse_json(written, again), "a tick that was read can be written");
  return true;
}

Seeds tick_seeds() {
  const auto log = record::open_log(sample_log()).value();
  Seeds seeds;
  for (const int frame : {0, log->frames() / 2, log->frames() - 1})
    record::append_json(*log->at(frame), seeds.emplace_back());
  return seeds;
}

// What a server reads when a player says `text`.
std::string as_heard(std::string_view text) {
  std::string chat;
  kBitscreen.encode({.chat = std::string(text)}, [&](const std::string& packet) {
    kBitscreen.decode(packet, [&](const Packet& read) {
      if (read.kind == Packet::Kind::kChat) chat = read.text;
    });
  });
  return chat;
}

// Short text from strangers: chat in both games, a player's packet and a URL.
bool run_chat(std::string_view text) {
  const std::vector<among_them::Statement> statements =
      among_them::statements_in(text, among_them::kColorNames);
  require(statements.size() <= kColorCount, "there is at most one statement about a colour");
  for (const among_them::Statement& statement : statements)
    require(statement.subject < kColorCount, "it is about a colour");
  const std::string heard = as_heard(text);
  require(as_heard(heard) == heard, "chat survives the wire");
  const Result<net::Url> url = net::parse_url(text);
  if (url) require(url->shown().starts_with(url->server()), "a URL can be shown");
  return persephone::understand(text).has_value() || accepted(url) || !statements.empty();
}

Seeds chat_seeds() {
  return {"saw light blue kill red, lime is not sus. vote pink", "I AM HADES. MEET WEST",
          "wss://[::1]:8080/player?name=a%20b&token=t"};
}

bool run_settings(std::string_view text) {
  const std::string json = "{" + std::string(text);  // So that it is never taken for a file's name.
  const bool theirs = accepted(persephone::load_config(json));
  const bool variant = accepted(crewrift::load_config(json));
  const bool policy = accepted(load_policy(among_them::definition(), json));
  return accepted(among_them::load_config(json)) || theirs || variant || policy;
}

Seeds settings_seeds() {
  return {
      R"("minPlayers": 2, "tokens": ["a", "b"], "slots": [{"role": "imp", "color": "red", "tasks": [1]}]} // x)",
      read_file(sample("v1-policy.json"), 1 << 20).value().substr(1)};
}

const among_them::Parts& parts_for(const among_them::ReplayDialect& dialect) {
  static const among_them::Parts kAmongThem = among_them::replay_parts(petrel());
  static const among_them::Parts kCrewrift = [] {
    const crewrift::Ship ship = crewrift::builtin_ship();
    return crewrift::make_parts(ship, std::make_shared<const Map>(bake_layers(ship.map).value()));
  }();
  return &dialect == &crewrift::kReplayDialect ? kCrewrift : kAmongThem;
}

bool run_replay(std::string_view bytes) {
  const Result<std::string> plain =
      parsing("", "", [&] { return record::unpacked(std::string(bytes), 1 << 20); });
  if (!accepted(plain)) return false;
  const among_them::ReplayDialect& dialect = plain->starts_with(crewrift::kReplayDialect.magic)
                                                 ? crewrift::kReplayDialect
                                                 : among_them::kReplayDialect;
  const Result<among_them::ReplayFile> file = read_replay_file(dialect, *plain, "file");
  if (!accepted(file)) return false;
  if (file->hashes.back().tick > 1000) return true;  // A long game only takes longer.
  const Result<Replay> replay = check_replay(parts_for(dialect), *file, "file");
  if (replay) require(replay->play()->step(), "a replay that was checked can be played");
  return accepted(replay);
}

// A short game of four, with every kind of record.
std::string replay_seed(const among_them::ReplayDialect& dialect, std::string_view more_config = "") {
  ReplayWriter out(dialect, parts_for(dialect),
                   fmt::format(R"({{"seed":5,"minPlayers":4,"imposterCount":0,"startWaitTicks":2,)"
                               R"("roleRevealTicks":2,"maxTicks":9{}}})",
                               more_config));
  for (int slot = 0; slot < 4; ++slot) {
    out.join(slot, "name");
    out.hold(slot, kLeft.mask());
  }
  out.chat(0, "hello");
  out.draw(0);
  const among_them::Variant& variant = out.game().config().variant;
  for (const among_them::State& state = out.game().state(); !state.outcome; out.step()) {
    if (state.clock == 2) out.leave(3);
    if (state.clock == 4 && variant.records_drops) out.join(3, "name");
    if (state.clock == 4 && variant.disconnect_timeout_ticks > 0 && !variant.records_drops)
      out.game().disconnect(1);
  }
  return out.bytes();
}

Seeds replay_seeds() {
  return {replay_seed(crewrift::kReplayDialect), deflated(replay_seed(crewrift::kReplayDialect)),
          replay_seed(among_them::kReplayDialect),
          replay_seed(crewrift::kReplayDialect, R"(,"closedRoster":true,"tokens":["a","b","c","d"],)"
                                                R"("closedRosterSeatAllocation":"configured_slots")")};
}

}  // namespace

const std::vector<FuzzTarget>& fuzz_targets() {
  static const std::vector<FuzzTarget> kTargets = {
      {"aseprite", run_aseprite, aseprite_seeds},
      {"pack", run_pack, pack_seeds},
      {"log", run_log, log_seeds},
      {"tick", run_tick, tick_seeds},
      {"chat", run_chat, chat_seeds},
      {"settings", run_settings, settings_seeds},
      {"replay", run_replay, replay_seeds},
      {"among_them", show_to_among_them_bot, frame_seeds},
      {"unmapped", show_to_unmapped_bot, frame_seeds},
      {"sprites", run_sprites, sprite_seeds},
      {"crewrift", show_to_crewrift_bot, stream_seeds},
      {"persephone", show_to_persephone_bot, frame_seeds},
  };
  return kTargets;
}

}  // namespace crewpilot::test
